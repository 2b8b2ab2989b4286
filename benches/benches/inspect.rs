//! The inspector on long recordings of the shooter, against a plain replay of each.
//!
//! A question takes seconds, so each is timed a few times and the best is kept, in place of criterion's samples.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};

use helios::inspect::{Frame, Inspector, Operator};
use helios::replay::{Recorder, Replay};
use helios_examples::Shooter;
use helios_examples::host::bot::Bot;
use helios_examples::host::headless::FRAME;

const FRAMES_AN_HOUR: u64 = 60 * 60 * 60;
const SEEKS: u64 = 200;

type Question = fn(&mut Inspector<'_, Shooter>);

const QUESTIONS: [(&str, Question); 6] = [
    ("The summary", |it| _ = black_box(it.summary().unwrap())),
    ("`show last`", |it| _ = black_box(it.show_all(Frame::LAST).unwrap())),
    ("`frame last`", |it| _ = black_box(it.frame(Frame::LAST).unwrap())),
    ("`why Ship.lives`", |it| _ = black_box(it.why("Ship.lives", Frame::LAST).unwrap())),
    ("`find Ship.lives gt 9`", |it| {
        _ = black_box(it.find("Ship.lives", Operator::Greater, "9", ..).unwrap());
    }),
    ("`history Ship.lives`", |it| _ = black_box(it.history("Ship.lives", ..).unwrap())),
];

fn record(file: &Path, frames: u64) {
    let writer = BufWriter::new(File::create(file).unwrap());
    let (mut game, mut bot) = (Recorder::new(Shooter::new(7), writer).unwrap(), Bot::new(7));
    for _ in 0..frames {
        let (input, key) = bot.decide(&game);
        if let Some(key) = key {
            game.send(key).unwrap();
        }
        game.run_frame(FRAME, (&input,)).unwrap();
    }
    game.finish().1.unwrap();
}

fn replay(file: &Path) {
    let mut replay = Replay::new(Shooter::new(0), File::open(file).unwrap()).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
}

fn open(file: &Path) -> Inspector<'static, Shooter> {
    Inspector::new(|| Shooter::new(0), File::open(file).unwrap()).unwrap()
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn measure(file: &Path, frames: u64, rounds: usize) {
    let (mut plain, mut best) = (Duration::MAX, [Duration::MAX; QUESTIONS.len()]);
    for _ in 0..rounds {
        plain = plain.min(time(|| replay(file)));
        for ((_, ask), best) in QUESTIONS.iter().zip(&mut best) {
            *best = time(|| ask(&mut open(file))).min(*best);
        }
    }
    println!("A plain replay: {plain:.1?}");
    for ((name, _), best) in QUESTIONS.iter().zip(best) {
        println!("{name}: {:.2}×", best.div_duration_f64(plain));
    }

    let mut inspector = open(file);
    inspector.summary().unwrap();
    let mut seek = |frame| {
        (0..3)
            .map(|_| {
                inspector.seek(0).unwrap();
                time(|| _ = inspector.seek(frame).unwrap())
            })
            .min()
    };
    let slowest = (1..=SEEKS).filter_map(|it| seek(it * 1_000_003 % frames)).max().unwrap();
    let a_frame = plain / u32::try_from(frames).unwrap();
    println!("The slowest of {SEEKS} later seeks: {:.0} frames", slowest.div_duration_f64(a_frame));
    let mut bytes = 0;
    let writing = time(|| bytes = inspector.last_page().unwrap().html.len());
    println!("The page of the last 600 frames: {bytes} bytes, in {writing:.1?}");

    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("Peak memory so far: {}", peak.unwrap_or("only Linux tells").trim());
}

fn main() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shooter.rec");
    for (hours, rounds) in [(1, 3), (10, 1)] {
        println!("\n{hours} h");
        record(&file, hours * FRAMES_AN_HOUR);
        measure(&file, hours * FRAMES_AN_HOUR, rounds);
    }
    fs::remove_file(file).unwrap();
}

//! A bot plays a game, and each frame is drawn.

mod screen;

use fastrand::Rng;
use glam::IVec2;
use helios::prelude::*;
pub use screen::Screen;
use simulation::{Ball, Canvas, Discs, HZ, MAX_POWER, Outcome, Progress, Record, Stroke};

gameloop! {
    struct Client;
    fn new(seed: u64);
    fn update(canvas: &mut dyn Canvas<Ball>);
    use simulation::Simulation;
    resources { Rng = Rng::with_seed(seed), Vec<Record> }

    main fixed(hz = HZ) {
        pass { strike if Progress::is_playing && is_still }
        Simulation::step if Progress::is_playing
    }
    phase render { Simulation::draw }
}

/// A game that is over.
pub struct Game {
    /// Its strokes.
    pub records: Vec<Record>,
    /// How it ended.
    pub outcome: Outcome,
    /// Its last frame.
    pub screen: Screen,
}

/// Plays a whole game, in frames that last as long as `delta` says.
pub fn play(seed: u64, mut delta: impl FnMut() -> Duration) -> Game {
    let (mut client, mut screen) = (Client::new(seed), Screen::default());
    while client.resource::<Progress>().is_playing() {
        screen = Screen::default();
        client.update(delta(), &mut screen);
    }
    let records = std::mem::take(client.resource_mut());
    Game { records, outcome: client.run(Outcome::of), screen }
}

fn is_still(discs: &Discs<Ball>) -> bool {
    discs.all.iter().all(|disc| disc.velocity == IVec2::ZERO)
}

/// Aims the cue ball at any other, as hard as it can.
fn strike(
    (discs, progress): (&Discs<Ball>, &Progress),
    rng: &mut Rng,
    records: &mut Vec<Record>,
    mut strokes: CommandWriter<Stroke>,
) {
    let Some((cue, others)) = discs.all.split_first() else { return };
    let Some(target) = rng.choice(others) else { return };
    let line = target.position - cue.position;
    let stroke = Stroke(line * MAX_POWER / line.abs().max_element().max(1));
    strokes.push(stroke);
    records.push(Record { step: progress.steps, stroke });
}

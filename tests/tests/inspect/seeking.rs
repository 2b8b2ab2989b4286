//! Going back and forth in a long recording always shows the recorded game.

use std::cell::Cell;
use std::io::Cursor;

use helios::inspect::{Frame, Inspector};
use helios::prelude::*;
use helios::replay::Recorder;

const FRAMES: u64 = 4000;

/// The game is right only if this has counted every frame since the first.
#[derive(Default)]
struct Uncounted(u64);

/// From this frame on, the count that is saved comes from the one that is not.
struct Leak(u64);

fn count(time: &Time, leak: &Leak, uncounted: &mut Uncounted, count: &mut u64) {
    uncounted.0 += 1;
    *count = if time.frame() >= leak.0 { uncounted.0 } else { *count + 1 };
}

gameloop! {
    #[save]
    struct Counter;
    fn new(leak: u64);
    resources { u64, #[save(skip)] Uncounted, #[save(skip)] Leak = Leak(leak) }
    main { pass { count } }
}

fn run(game: &mut Recorder<Counter, Vec<u8>>, frames: u64) {
    for _ in 0..frames {
        game.run_frame(Duration::from_millis(10), ()).unwrap();
    }
}

fn inspector<'a>(
    leak: u64,
    play: impl FnOnce(&mut Recorder<Counter, Vec<u8>>),
) -> Inspector<'a, Counter> {
    let mut game = Recorder::new(Counter::new(leak), Vec::new()).unwrap();
    play(&mut game);
    Inspector::new(move || Counter::new(leak), Cursor::new(game.finish().1.unwrap())).unwrap()
}

fn scattered_frames() -> impl Iterator<Item = u64> {
    [FRAMES - 1, 0, 749, 750, 751].into_iter().chain((1..12).map(|it| it * 1777 % FRAMES))
}

#[test]
fn a_later_seek_plays_at_most_a_thousand_frames() {
    let played = Cell::new(0);
    let mut inspector = inspector(u64::MAX, |game| run(game, FRAMES));
    inspector.summary().unwrap();
    inspector.on_progress(|_, _| played.set(played.get() + 1));
    for frame in scattered_frames() {
        assert_eq!(*inspector.seek(frame).unwrap().resource::<u64>(), frame + 1);
        assert!(played.replace(0) <= 1000, "to frame {frame}");
    }
}

#[test]
fn a_save_from_which_the_game_goes_differently_is_not_used() {
    for leak in [0, 900, 3100] {
        let mut inspector = inspector(leak, |game| run(game, FRAMES));
        for frame in scattered_frames() {
            assert_eq!(*inspector.seek(frame).unwrap().resource::<u64>(), frame + 1, "{leak}");
        }
    }
}

#[test]
fn a_frame_that_is_played_again_after_a_load_has_a_name_of_its_own() {
    let mut inspector = inspector(u64::MAX, |game| {
        let mut save = Vec::new();
        run(game, 3);
        game.save(&mut save).unwrap();
        run(game, 3);
        game.edit(|game| {
            assert!(game.load(&save[..]).unwrap().is_exact());
            *game.resource_mut::<u64>() = 100;
        })
        .unwrap();
        run(game, 2);
    });
    let mut count =
        |frame: &str| *inspector.seek(frame.parse::<Frame>().unwrap()).unwrap().resource::<u64>();
    assert_eq!(["2", "4", "5", "4@2", "last"].map(&mut count), [3, 5, 6, 102, 102]);
}

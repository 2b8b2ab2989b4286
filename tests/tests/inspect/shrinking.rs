//! A recording that ends in a panic is cut down to what the panic needs.

use std::io::Cursor;

use helios::inspect::answer::Ending;
use helios::inspect::{Error, Inspector};
use helios::prelude::*;
use helios::replay::Recorder;
use helios_tests::panics::panic_of;

use crate::mine::{Key, inspect, inspect_shift, record};

#[test]
fn shrinking_keeps_the_panic_and_the_edits() {
    let mut best_so_far = Vec::new();
    let progress = |_, recording: Option<&[u8]>| {
        best_so_far.extend(recording.map(<[u8]>::to_vec));
        Ok::<_, Error>(())
    };
    let (shrunk, recording) = inspect_shift().shrink(progress).unwrap();
    assert_eq!((shrunk.frames, shrunk.inputs), ([61, 1], [11, 2]));
    assert!(!best_so_far.is_empty());
    for file in best_so_far.into_iter().chain([recording]) {
        let summary = inspect(file).summary().unwrap();
        assert!(matches!(summary.ending, Ending::Fault(_)) && summary.edits == 1, "{summary}");
    }
    let calm = record(3, |_, game| game.send(Key::Blast).unwrap());
    let error = inspect(calm).shrink::<Error>(|_, _| Ok(())).unwrap_err();
    assert!(error.to_string().contains("does not end in a panic"));
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Pilot {
    has_crashed: bool,
    lights: u32,
}

/// The stick has to follow the frame's number from frame 50 on, so a long game survives no cut.
fn fly(time: &Time, stick: &u64, keys: EventReader<Key>, pilot: &mut Pilot) {
    pilot.has_crashed |= time.frame() >= 50 && *stick != time.frame();
    pilot.lights += keys.iter().map(|key| u32::from(matches!(key, Key::Light))).sum::<u32>();
    assert!(pilot.has_crashed || pilot.lights < 3, "too bright");
}

gameloop! {
    #[save]
    struct Flight;
    fn update(#[record] stick: &u64);
    resources { Pilot }
    events { extern frame Key[1] }
    main { pass { fly } }
}

#[test]
fn a_long_game_that_needs_all_its_input_is_shrunk_in_a_few_runs() {
    let mut game = Recorder::new(Flight::new(), Vec::new()).unwrap();
    panic_of(|| {
        for frame in 0..3000 {
            if frame % 1000 == 999 {
                game.send(Key::Light).unwrap();
            }
            game.run_frame(Duration::ZERO, (&frame,)).unwrap();
        }
    });
    let mut inspector = Inspector::new(Flight::new, Cursor::new(game.finish().1.unwrap())).unwrap();
    let (shrunk, _) = inspector.shrink::<Error>(|_, _| Ok(())).unwrap();
    assert_eq!((shrunk.frames, shrunk.inputs), ([3000, 3], [3002, 3]));
    assert!(shrunk.runs < 100, "{shrunk}");
}

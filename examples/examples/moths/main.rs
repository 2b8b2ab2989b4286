//! 12,000 moths, in three plugins and two parallel passes, under the sync test of `ggrs`: every frame is
//! taken back and played again while moths hatch and die, and must give the same checksum.
//!
//! `cargo run --release --example moths`

mod breeding;
mod flight;
mod lamps;
mod night;

use std::array;
use std::error::Error;

use ggrs::{Config, Frame, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use helios::hecs::World;
use rayon_core::ThreadPoolBuilder;

use breeding::Brood;
use lamps::{Burnt, Input, Inputs, PLAYERS};
use night::{FRAME, Night};

const MOTHS: u32 = 12_000;
const FRAMES: Frame = if cfg!(debug_assertions) { 30 } else { 600 };
/// How many frames are taken back each time.
const ROLLBACK: usize = 3;

struct Netplay;

impl Config for Netplay {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type Address = ();
    type State = Night;
}

fn scripted_input(player: usize, frame: Frame) -> Input {
    const WAYS: [Input; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
    WAYS[(player + frame.unsigned_abs() as usize / 25) % WAYS.len()]
}

/// `after_load` is for a test to spoil what was restored.
fn sync_test(after_load: impl Fn(&mut Night)) -> Result<Night, GgrsError> {
    let mut session =
        SessionBuilder::<Netplay>::new().with_check_distance(ROLLBACK).start_synctest_session()?;
    let mut night = Night::new(MOTHS);
    for frame in 0..FRAMES {
        for player in 0..PLAYERS {
            session.add_local_input(player, scripted_input(player, frame))?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(night.clone()), Some(night.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    night.clone_from(&cell.data().expect("a session loads what it has saved"));
                    after_load(&mut night);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    night.update(FRAME, &Inputs(array::from_fn(|player| inputs[player].0)));
                }
            }
        }
    }
    Ok(night)
}

/// The checksum of a game that takes nothing back.
fn straight_run(threads: usize) -> Result<u64, Box<dyn Error>> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
        let mut night = Night::new(MOTHS);
        for frame in 0..FRAMES {
            night.update(FRAME, &Inputs(array::from_fn(|player| scripted_input(player, frame))));
        }
        night.checksum()
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}\n", Night::PLAN);
    let mut night = sync_test(|_| {})?;
    let (alive, checksum) = (night.resource::<World>().len(), night.checksum());
    let (hatched, burnt) = (night.resource::<Brood>().hatched, night.resource::<Burnt>().0);
    println!("after {FRAMES} frames: {alive} entities, {hatched} hatched, {burnt} burnt");
    println!("{checksum:016x} with a rollback in every frame");
    for threads in [1, 4] {
        let straight = straight_run(threads)?;
        println!("{straight:016x} without, on a pool of {threads}");
        assert_eq!(straight, checksum, "the runs disagree");
    }
    Ok(())
}

#[test]
fn the_sync_test_passes_and_threads_change_nothing() {
    let mut night = sync_test(|_| {}).unwrap();
    assert!(night.resource::<World>().len() >= 10_000);
    assert!(night.resource::<Brood>().hatched > 500 && night.resource::<Burnt>().0 > 100);
    assert_eq!([1, 4].map(|threads| straight_run(threads).unwrap()), [night.checksum(); 2]);
}

#[test]
fn the_sync_test_notices_next_handles_that_are_not_restored() {
    let outcome = sync_test(|night| {
        let world = night.resource_mut::<World>();
        let stray = world.spawn(());
        world.despawn(stray).unwrap();
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}

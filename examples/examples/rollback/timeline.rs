//! Answers the requests of a `ggrs` session: a save and a load are each one `clone_from`.

use std::array;
use std::net::SocketAddr;

use ggrs::{Config, Frame, GgrsRequest, InputStatus, NULL_FRAME, PredictRepeatLast};

use crate::duel::{Duel, FRAME, Input, Inputs};

/// The most frames that a session may have to take back.
pub const MAX_ROLLBACK: usize = 8;

pub struct Netplay;

impl Config for Netplay {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type Address = SocketAddr;
    // A session would drop each snapshot in turn. `Timeline` keeps them, and reuses their buffers.
    type State = ();
}

pub struct Timeline {
    pub present: Duel,
    /// The number of the frame that `present` runs next.
    frame: Frame,
    pub rollbacks: u32,
    /// A ring. Each knows its frame, since a later one may have taken its place.
    snapshots: Vec<(Frame, Duel)>,
}

impl Timeline {
    pub fn new() -> Self {
        let present = Duel::new();
        let snapshots = vec![(NULL_FRAME, present.clone()); MAX_ROLLBACK + 1];
        Self { present, frame: 0, rollbacks: 0, snapshots }
    }

    /// # Panics
    ///
    /// If requests are fulfilled out of order, or the session looks further back than
    /// `MAX_ROLLBACK`. To go on with the wrong frame would be a desync that nobody could explain.
    pub fn fulfil(&mut self, request: GgrsRequest<Netplay>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                assert_eq!(
                    frame, self.frame,
                    "the session saves another frame than the present one"
                );
                let (saved_frame, snapshot) = &mut self.snapshots[slot(frame)];
                *saved_frame = frame;
                snapshot.clone_from(&self.present);
                cell.save(frame, None, Some(self.present.checksum().into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                let (saved_frame, snapshot) = &self.snapshots[slot(frame)];
                assert_eq!(frame, *saved_frame, "the snapshot of that frame is gone");
                self.present.clone_from(snapshot);
                self.frame = frame;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let inputs = array::from_fn(|player| match inputs[player] {
                    // The game must not tell these two apart: the peers differ in which they see.
                    (input, InputStatus::Confirmed | InputStatus::Predicted) => Some(input),
                    (_, InputStatus::Disconnected) => None,
                });
                self.present.update(FRAME, &Inputs(inputs));
                self.frame += 1;
            }
        }
    }
}

fn slot(frame: Frame) -> usize {
    usize::try_from(frame).expect("frames count from zero") % (MAX_ROLLBACK + 1)
}

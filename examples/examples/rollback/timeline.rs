//! Answers the requests of a `ggrs` session: a save and a load are each one `clone_from`.

use std::array;
use std::net::SocketAddr;

use ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};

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
    pub rollbacks: u32,
    snapshots: Vec<Duel>,
}

impl Timeline {
    pub fn new() -> Self {
        let present = Duel::new();
        Self { snapshots: vec![present.clone(); MAX_ROLLBACK + 1], present, rollbacks: 0 }
    }

    pub fn fulfil(&mut self, request: GgrsRequest<Netplay>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.snapshots[slot(frame)].clone_from(&self.present);
                cell.save(frame, None, Some(self.present.checksum().into()));
            }
            GgrsRequest::LoadGameState { frame, .. } => {
                self.present.clone_from(&self.snapshots[slot(frame)]);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.present.update(FRAME, &Inputs(array::from_fn(|player| inputs[player].0)));
            }
        }
    }
}

fn slot(frame: Frame) -> usize {
    usize::try_from(frame).expect("frames count from zero") % (MAX_ROLLBACK + 1)
}

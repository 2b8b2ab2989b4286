//! Other schedulers, behind one set-up interface that is gone by the time a frame runs.

mod bevy;
mod shipyard;
mod shred;

use std::ops::{Deref, DerefMut};
use std::time::Duration;

pub use self::bevy::{Bevy, Read, Reader, Write, Writer};
pub use self::shipyard::Shipyard;
pub use self::shred::Shred;
use crate::work::{Digest, Seed};
use crate::{Mode, Simulation};

/// What the peers ask of resources, events and systems.
pub trait Shared: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Shared for T {}

/// Gives any type the peers' marker traits, so that the work need not know about them.
#[derive(bevy_ecs::resource::Resource)]
pub struct Marked<T: Shared>(pub T);

impl<T: Shared> Deref for Marked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Shared> DerefMut for Marked<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// When a pass runs. Every peer tests it once for the pass, not once for each system.
#[derive(Clone, Copy)]
pub enum Gate {
    Always,
    Running,
}

impl Gate {
    /// For the peers whose host decides which passes run.
    fn is_open(self, mode: impl FnOnce() -> Mode) -> bool {
        matches!(self, Self::Always) || matches!(mode(), Mode::Running)
    }
}

/// A scheduler that runs systems in the order they were added.
///
/// The `add_` methods are named after the system's parameters, and turn it into a native system.
pub trait Peer: Sized + 'static {
    fn new(mode: Mode) -> Self;

    fn insert<T: Shared>(&mut self, resource: T);

    fn read<T: Shared, R>(&self, read: impl FnOnce(&T) -> R) -> R;

    fn add_mut<A: Shared>(&mut self, system: impl Fn(&mut A) + Shared);

    fn add_ref_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&A, &mut B) + Shared);

    fn add_mut_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&mut A, &mut B) + Shared);

    fn add_ref_mut_mut<A: Shared, B: Shared, C: Shared>(
        &mut self,
        system: impl Fn(&A, &mut B, &mut C) + Shared,
    );

    /// Makes a pass of the systems added since the last one.
    fn end_pass(&mut self, gate: Gate);

    fn run(&mut self);

    /// Completes the schedule, after the last pass.
    fn prepare(&mut self) {}

    fn finish(mut self, checksum: fn(&Self) -> u64) -> Box<dyn Simulation> {
        self.prepare();
        Box::new(Finished { peer: self, checksum })
    }

    /// Ends an ungated pass, and takes the [`Digest`] resource as the checksum.
    fn finish_with_digest(mut self) -> Box<dyn Simulation> {
        self.end_pass(Gate::Always);
        self.finish(|peer| peer.read(|digest: &Digest| digest.0))
    }
}

/// A peer with a [`Digest`], and a [`Seed`] that its first system advances.
pub fn seeded<P: Peer>() -> P {
    let mut peer = P::new(Mode::Running);
    peer.insert(Digest::default());
    peer.insert(Seed::default());
    peer.add_mut(Seed::advance);
    peer
}

struct Finished<P> {
    peer: P,
    checksum: fn(&P) -> u64,
}

impl<P: Peer> Simulation for Finished<P> {
    fn frame(&mut self, _: Duration) {
        self.peer.run();
    }

    fn checksum(&self) -> u64 {
        (self.checksum)(&self.peer)
    }
}

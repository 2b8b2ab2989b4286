//! `shred`: a dispatcher for each pass, of thread-local systems, which it runs as one flat list.

use std::mem;

use shred::{Dispatcher, DispatcherBuilder, RunNow, World};

use super::{Gate, Peer, Shared};
use crate::Mode;

pub struct Shred {
    world: World,
    passes: Vec<(Gate, Dispatcher<'static, 'static>)>,
    open_pass: DispatcherBuilder<'static, 'static>,
}

/// Fetches its own resources, which is all that a `System`'s `SystemData` does.
struct Fetching<F>(F);

impl<F: Fn(&World)> RunNow<'_> for Fetching<F> {
    fn run_now(&mut self, world: &World) {
        (self.0)(world);
    }

    fn setup(&mut self, _: &mut World) {}
}

impl Shred {
    fn add(&mut self, system: impl Fn(&World) + 'static) {
        self.open_pass.add_thread_local(Fetching(system));
    }
}

impl Peer for Shred {
    fn new(mode: Mode) -> Self {
        let mut world = World::empty();
        world.insert(mode);
        Self { world, passes: Vec::new(), open_pass: DispatcherBuilder::new() }
    }

    fn insert<T: Shared>(&mut self, resource: T) {
        self.world.insert(resource);
    }

    fn read<T: Shared, R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.world.fetch())
    }

    fn add_mut<A: Shared>(&mut self, system: impl Fn(&mut A) + Shared) {
        self.add(move |world| system(&mut world.fetch_mut()));
    }

    fn add_ref_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&A, &mut B) + Shared) {
        self.add(move |world| system(&world.fetch(), &mut world.fetch_mut()));
    }

    fn add_mut_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&mut A, &mut B) + Shared) {
        self.add(move |world| system(&mut world.fetch_mut(), &mut world.fetch_mut()));
    }

    fn add_ref_mut_mut<A: Shared, B: Shared, C: Shared>(
        &mut self,
        system: impl Fn(&A, &mut B, &mut C) + Shared,
    ) {
        self.add(move |world| {
            system(&world.fetch(), &mut world.fetch_mut(), &mut world.fetch_mut());
        });
    }

    fn end_pass(&mut self, gate: Gate) {
        self.passes.push((gate, mem::take(&mut self.open_pass).build()));
    }

    fn run(&mut self) {
        for (gate, pass) in &mut self.passes {
            if gate.is_open(|| *self.world.fetch()) {
                pass.dispatch_thread_local(&self.world);
            }
        }
    }
}

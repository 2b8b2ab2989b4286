//! `shipyard`, without its thread pool: a scheduled workload for each pass, run without a lookup.

use std::mem;

use shipyard::scheduler::ScheduledWorkload;
use shipyard::{Unique, UniqueView, UniqueViewMut, Workload, World};

use super::{Gate, Marked, Peer, Shared};
use crate::Mode;

type Read<'a, T> = UniqueView<'a, Marked<T>>;
type Write<'a, T> = UniqueViewMut<'a, Marked<T>>;

impl<T: Shared> Unique for Marked<T> {}

pub struct Shipyard {
    world: World,
    passes: Vec<(Gate, ScheduledWorkload)>,
    open_pass: Workload,
}

impl Shipyard {
    fn take_pass(&mut self) -> Workload {
        mem::replace(&mut self.open_pass, Workload::new("pass"))
    }
}

impl Peer for Shipyard {
    fn new(mode: Mode) -> Self {
        let world = World::new();
        world.add_unique(Marked(mode));
        Self { world, passes: Vec::new(), open_pass: Workload::new("pass") }
    }

    fn insert<T: Shared>(&mut self, resource: T) {
        self.world.add_unique(Marked(resource));
    }

    fn read<T: Shared, R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.world.borrow::<Read<T>>().expect("the unique was inserted"))
    }

    fn add_mut<A: Shared>(&mut self, system: impl Fn(&mut A) + Shared) {
        self.open_pass = self.take_pass().with_system(move |mut a: Write<A>| system(&mut a));
    }

    fn add_ref_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&A, &mut B) + Shared) {
        let system = move |a: Read<A>, mut b: Write<B>| system(&a, &mut b);
        self.open_pass = self.take_pass().with_system(system);
    }

    fn add_mut_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&mut A, &mut B) + Shared) {
        let system = move |mut a: Write<A>, mut b: Write<B>| system(&mut a, &mut b);
        self.open_pass = self.take_pass().with_system(system);
    }

    fn add_ref_mut_mut<A: Shared, B: Shared, C: Shared>(
        &mut self,
        system: impl Fn(&A, &mut B, &mut C) + Shared,
    ) {
        let system = move |a: Read<A>, mut b: Write<B>, mut c: Write<C>| system(&a, &mut b, &mut c);
        self.open_pass = self.take_pass().with_system(system);
    }

    fn end_pass(&mut self, gate: Gate) {
        let (pass, _) = self.take_pass().build().expect("the pass has no constraints to break");
        self.passes.push((gate, pass));
    }

    fn run(&mut self) {
        for (gate, pass) in &self.passes {
            if gate.is_open(|| self.read(|mode| *mode)) {
                pass.run_with_world(&self.world).expect("every unique was inserted");
            }
        }
    }
}

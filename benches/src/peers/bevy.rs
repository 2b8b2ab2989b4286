//! `bevy_ecs`: one schedule on the single-threaded executor, without an `App` around it.

use bevy_ecs::message::{MessageRegistry, message_update_system};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleConfigs, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::{Gate, Marked, Peer, Shared};
use crate::work::{Execute, Mode, Sink};

pub type Read<'w, T> = Res<'w, Marked<T>>;
pub type Write<'w, T> = ResMut<'w, Marked<T>>;
pub type Reader<'w, 's, E> = MessageReader<'w, 's, Marked<E>>;
pub type Writer<'w, E> = MessageWriter<'w, Marked<E>>;

impl<E: Shared> Message for Marked<E> {}

impl<E: Shared> Sink<E> for Writer<'_, E> {
    #[inline]
    fn put(&mut self, event: E) {
        self.write(Marked(event));
    }
}

impl<C: Execute<Target: Shared> + Shared> Sink<C> for Commands<'_, '_> {
    #[inline]
    fn put(&mut self, command: C) {
        self.queue(|world: &mut World| {
            command.execute(&mut world.resource_mut::<Marked<C::Target>>());
        });
    }
}

type Systems = ScheduleConfigs<ScheduleSystem>;

pub struct Bevy {
    world: World,
    schedule: Schedule,
    passes: Vec<Systems>,
    open_pass: Vec<Systems>,
}

impl Bevy {
    pub fn register<E: Shared>(&mut self) {
        MessageRegistry::register_message::<Marked<E>>(&mut self.world);
    }

    /// Adds a native system. Commands wait for an `ApplyDeferred`, or for the end of the frame.
    pub fn add<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.open_pass.push(system.into_configs());
    }
}

fn chain(systems: &mut Vec<Systems>) -> Option<Systems> {
    systems.drain(..).reduce(|earlier, later| (earlier, later).chain_ignore_deferred())
}

impl Peer for Bevy {
    fn new(mode: Mode) -> Self {
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        let mut world = World::new();
        world.insert_resource(Marked(mode));
        Self { world, schedule, passes: Vec::new(), open_pass: Vec::new() }
    }

    fn insert<T: Shared>(&mut self, resource: T) {
        self.world.insert_resource(Marked(resource));
    }

    fn read<T: Shared, R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(self.world.resource::<Marked<T>>())
    }

    fn add_mut<A: Shared>(&mut self, system: impl Fn(&mut A) + Shared) {
        self.add(move |mut a: Write<A>| system(&mut a));
    }

    fn add_ref_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&A, &mut B) + Shared) {
        self.add(move |a: Read<A>, mut b: Write<B>| system(&a, &mut b));
    }

    fn add_mut_mut<A: Shared, B: Shared>(&mut self, system: impl Fn(&mut A, &mut B) + Shared) {
        self.add(move |mut a: Write<A>, mut b: Write<B>| system(&mut a, &mut b));
    }

    fn add_ref_mut_mut<A: Shared, B: Shared, C: Shared>(
        &mut self,
        system: impl Fn(&A, &mut B, &mut C) + Shared,
    ) {
        self.add(move |a: Read<A>, mut b: Write<B>, mut c: Write<C>| system(&a, &mut b, &mut c));
    }

    fn end_pass(&mut self, gate: Gate) {
        self.passes.extend(chain(&mut self.open_pass).map(|pass| match gate {
            Gate::Always => pass,
            Gate::Running => pass.run_if(|mode: Read<Mode>| matches!(mode.0, Mode::Running)),
        }));
    }

    fn prepare(&mut self) {
        if self.world.contains_resource::<MessageRegistry>() {
            self.passes.insert(0, message_update_system.into_configs());
        }
        self.schedule.add_systems(chain(&mut self.passes).expect("every workload has a system"));
    }

    fn run(&mut self) {
        self.schedule.run(&mut self.world);
    }
}

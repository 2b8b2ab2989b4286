//! The types that let one piece of work run under any scheduler.

use helios::prelude::*;

/// The state on which passes are gated.
#[derive(Clone, Copy, Debug, State)]
pub enum Mode {
    /// Every pass runs. The benchmarks measure this.
    Running,
    /// Gated passes are skipped. The tests use this to show that each contender has the gates.
    Paused,
}

/// Where a system puts its events or commands.
pub trait Sink<T> {
    fn put(&mut self, value: T);
}

/// A `Vec` of the events themselves, or of an enum of commands.
impl<T, Stored: From<T>> Sink<T> for Vec<Stored> {
    #[inline]
    fn put(&mut self, value: T) {
        self.push(value.into());
    }
}

impl<E> Sink<E> for EventWriter<'_, E> {
    #[inline]
    fn put(&mut self, event: E) {
        self.push(event);
    }
}

impl<C> Sink<C> for CommandWriter<'_, C> {
    #[inline]
    fn put(&mut self, command: C) {
        self.push(command);
    }
}

/// A command, which changes one resource.
pub trait Execute {
    type Target;

    fn execute(self, target: &mut Self::Target);
}

/// Runs and removes the commands of a hand-written queue.
pub fn flush<C: Execute>(queue: &mut Vec<C>, target: &mut C::Target) {
    for command in queue.drain(..) {
        command.execute(target);
    }
}

/// Declares the enum with which a hand-written loop keeps commands of several types in order.
macro_rules! command_enum {
    ($name:ident for $target:ty { $($command:ident),+ }) => {
        pub enum $name {
            $($command($command)),+
        }

        $(impl From<$command> for $name {
            #[inline]
            fn from(command: $command) -> Self {
                Self::$command(command)
            }
        })+

        impl $crate::work::Execute for $name {
            type Target = $target;

            #[inline]
            fn execute(self, target: &mut $target) {
                match self {
                    $(Self::$command(command) => command.execute(target)),+
                }
            }
        }
    };
}
pub(crate) use command_enum;

/// Makes a tuple of command writers a [`Sink`] for each of their types.
macro_rules! impl_sinks {
    ($writers:ty { $($field:tt: $command:ty),+ }) => {$(
        impl $crate::work::Sink<$command> for $writers {
            #[inline]
            fn put(&mut self, command: $command) {
                self.$field.push(command);
            }
        }
    )+};
}
pub(crate) use impl_sinks;

/// A number that changes every frame, so that no payload is a constant.
#[derive(Default)]
pub struct Seed(pub u32);

impl Seed {
    pub fn advance(&mut self) {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    }
}

/// A checksum that depends on the order of its inputs, at two instructions an input.
#[derive(Clone, Copy, Default)]
pub struct Digest(pub u64);

impl Digest {
    #[inline]
    pub fn absorb(&mut self, value: u64) {
        self.0 = self.0.rotate_left(5).wrapping_add(value);
    }

    pub fn of(values: impl IntoIterator<Item = u64>) -> u64 {
        let mut digest = Self::default();
        for value in values {
            digest.absorb(value);
        }
        digest.0
    }
}

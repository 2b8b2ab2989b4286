//! A loop that keeps some type in every kind of buffer.

use helios::prelude::*;

pub trait Payload: Clone + 'static {
    fn new() -> Self;

    /// Asserts that the value is intact.
    fn check(&self);
}

/// The same payload as the type of several channels.
#[derive(Clone)]
pub struct In<T, const CHANNEL: char>(pub T);

pub type Kept<T> = In<T, 'k'>;
pub type Near<T> = In<T, 'n'>;
pub type Next<T> = In<T, 'x'>;
pub type Later<T> = In<T, 'l'>;
pub type Held<T> = In<T, 'h'>;
pub type Flow<T> = In<T, 's'>;
pub type Now<T> = In<T, 'i'>;
pub type First<T> = In<T, '1'>;
pub type Second<T> = In<T, '2'>;

/// How many values have arrived.
#[derive(Clone, Default)]
pub struct Seen(pub usize);

impl Seen {
    fn note(&mut self, value: &impl Payload) {
        value.check();
        self.0 += 1;
    }
}

pub fn write<T: Payload, const CHANNEL: char>(
    kept: &Kept<T>,
    mut events: EventWriter<In<T, CHANNEL>>,
) {
    kept.0.check();
    events.extend([In(T::new()), In(T::new())]);
}

pub fn read<T: Payload, const CHANNEL: char>(events: EventReader<In<T, CHANNEL>>, seen: &mut Seen) {
    events.iter().for_each(|event| seen.note(&event.0));
}

/// Pushes to a stream while it holds what it has read from it.
pub fn relay<T: Payload>(
    old: EventReader<Flow<T>>,
    mut new: EventWriter<Flow<T>>,
    seen: &mut Seen,
) {
    new.extend([In(T::new()), In(T::new())]);
    read(old, seen);
}

pub fn hear<T: Payload>(event: &Now<T>, seen: &mut Seen) {
    seen.note(&event.0);
}

pub fn command<T: Payload>(mut commands: CommandWriter<First<T>>) {
    commands.extend([In(T::new()), In(T::new())]);
}

pub fn first<T: Payload>(command: First<T>, mut next: CommandWriter<Second<T>>, seen: &mut Seen) {
    seen.note(&command.0);
    next.push(In(command.0));
}

pub fn second<T: Payload>(command: Second<T>, mut now: EventWriter<Now<T>>, seen: &mut Seen) {
    seen.note(&command.0);
    now.push(In(command.0));
}

pub fn is_odd_frame(time: &Time) -> bool {
    time.frame() % 2 == 1
}

pub trait Busy {
    fn build() -> Self;
    fn frame(&mut self);
    /// Does all that a host can do between frames, even to a poisoned loop.
    fn poke(&mut self);
    fn seen(&self) -> usize;

    /// Runs enough frames to fill and empty every buffer.
    fn play(&mut self) {
        for _ in 0..FRAMES {
            self.poke();
            self.frame();
        }
    }
}

const FRAMES: usize = 4;

/// What [`Busy::play`] delivers, channel by channel: two pushes a frame, and one from the host.
pub const DELIVERED: usize = {
    let (near, next, later) = (2 * FRAMES, 2 * FRAMES, 2 * FRAMES);
    let held = 2 * (FRAMES - 1) + FRAMES;
    let commands_and_now = 3 * (3 * FRAMES);
    let flow = (2 * (FRAMES - 1) + FRAMES) + 3 * FRAMES;
    near + next + later + held + flow + commands_and_now
};

/// Declares the module `$module`, with the loops `Heap`, `Inline` and `Twin` for `$payload`.
macro_rules! busy {
    ($module:ident: $payload:ty) => {
        mod $module {
            use helios::prelude::*;
            use $crate::busy::*;

            type T = $payload;

            busy!(@declare #[dynamic(Twin)] pub struct Heap; [1, grow]);
            busy!(@declare #[no_alloc] pub struct Inline; [8]);
            busy!(@drive Heap Inline Twin);
        }
    };
    (@declare #[$($attribute:tt)*] pub struct $name:ident; $capacity:tt) => {
        gameloop! {
            #[derive(Clone)]
            #[$($attribute)*]
            pub struct $name;
            resources { Seen, Kept<T> = In(T::new()) }
            events {
                pass Near<T>[2],
                phase Next<T> $capacity,
                frame Later<T> $capacity,
                extern frame Held<T>[8, hold],
                extern stream Flow<T> $capacity,
                immediate Now<T> $capacity => [hear::<T>],
            }
            commands {
                extern First<T> $capacity => first::<T>,
                Second<T> $capacity => second::<T>,
            }
            pre {
                pass { write::<T, 'n'>, write::<T, 'x'>, write::<T, 'l'>, write::<T, 'h'> }
                pass { relay::<T> }
                commit
                pass { read::<T, 'n'>, command::<T> }
            }
            main fixed(hz = 100) { pass { read::<T, 'x'>, read::<T, 'l'>, read::<T, 's'> } }
            post { pass if is_odd_frame { read::<T, 'h'> } }
        }
    };
    (@drive $($name:ident)*) => {$(
        impl Busy for $name {
            fn build() -> Self {
                Self::new()
            }

            fn frame(&mut self) {
                // Half a step, so that events wait in every other frame.
                self.update(Duration::from_millis(5));
            }

            fn poke(&mut self) {
                drop(self.send::<Held<T>>(In(T::new())));
                drop(self.send::<Flow<T>>(In(T::new())));
                self.events::<Flow<T>>().iter().for_each(|event| event.0.check());
                drop(self.submit::<First<T>>(In(T::new())));
                self.events::<Held<T>>().iter().for_each(|event| event.0.check());
                self.resource::<Kept<T>>().0.check();
                assert!(self.stats().iter().all(|channel| channel.high_water <= channel.capacity));
            }

            fn seen(&self) -> usize {
                self.resource::<Seen>().0
            }
        }
    )*};
}

pub(crate) use busy;

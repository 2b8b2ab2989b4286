use core::ops::{Deref, DerefMut};
use core::time::Duration;

use super::{Component, Context, Tick};
use crate::util::clone_fields;

/// Makes a module, entity or component of any type that has an `update(dt)`. It derefs to the value.
///
/// ```
/// use helios::tick::Adapter;
///
/// struct Tween(f32);
///
/// impl Tween {
///     fn update(&mut self, seconds: f32) {
///         self.0 += seconds;
///     }
/// }
///
/// let ticking = Adapter::new(Tween(0.0), Tween::update);
/// ```
#[derive(Debug)]
pub struct Adapter<T, D = f32> {
    value: T,
    update: fn(&mut T, D),
}

clone_fields!([T: Clone, D] Adapter<T, D> { value, update });

impl<T, D: FromDelta> Adapter<T, D> {
    /// Calls `update` on `value` in every `tick`.
    pub fn new(value: T, update: fn(&mut T, D)) -> Self {
        Self { value, update }
    }

    /// Gives the value back.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T, D: FromDelta, C: ?Sized> Tick<C> for Adapter<T, D> {
    fn tick(&mut self, delta: Duration, _: &mut Context<'_, C>) {
        (self.update)(&mut self.value, D::from_delta(delta));
    }
}

impl<T, D: FromDelta, E, C: ?Sized> Component<E, C> for Adapter<T, D> {
    fn tick(&mut self, _: &mut E, delta: Duration, context: &mut Context<'_, C>) {
        Tick::tick(self, delta, context);
    }
}

impl<T, D> Deref for Adapter<T, D> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T, D> DerefMut for Adapter<T, D> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// A type in which an adapted `update` takes its time step. Floats are seconds.
pub trait FromDelta {
    /// Converts the step.
    fn from_delta(delta: Duration) -> Self;
}

impl FromDelta for Duration {
    fn from_delta(delta: Duration) -> Self {
        delta
    }
}

impl FromDelta for f32 {
    fn from_delta(delta: Duration) -> Self {
        delta.as_secs_f32()
    }
}

impl FromDelta for f64 {
    fn from_delta(delta: Duration) -> Self {
        delta.as_secs_f64()
    }
}

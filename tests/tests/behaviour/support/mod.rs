//! The macros, types and small systems that the tests are written in.

#[macro_use]
mod macros;

#[macro_use]
mod busy;
mod log;
mod systems;
mod values;

pub use helios::prelude::*;
pub use helios_tests::panics::panic_of;

pub use self::busy::Checksum;
pub use self::log::*;
pub use self::systems::*;
pub use self::values::*;

pub const TICK: Duration = ms(10);

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

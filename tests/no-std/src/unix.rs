//! The entry point and the console, on nothing but the C library.

use core::ffi::c_int;
use core::fmt;

#[link(name = "c")]
unsafe extern "C" {
    pub safe fn abort() -> !;
    safe fn putchar(byte: c_int) -> c_int;
}

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().all(|byte| putchar(byte.into()) >= 0).then_some(()).ok_or(fmt::Error)
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    crate::play().is_err().into()
}

/// The prebuilt `core` names this function, but with `panic = "abort"` nothing calls it.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

//! The entry point and the console of a WebAssembly module, which `run.mjs` hosts.

use core::fmt;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn print(byte: u8);
}

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| print(byte));
        Ok(())
    }
}

pub fn abort() -> ! {
    core::arch::wasm32::unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn play() -> i32 {
    crate::play().is_err().into()
}

//! Reports to the emulator's console, without `core::fmt`, so that neither program pays for it.

use cortex_m as _;
use cortex_m_semihosting::{debug, hio};

/// Prints the checksum and the most bytes that the stack has held, in hexadecimal, and exits.
pub fn finish(checksum: u32) -> ! {
    let stack = stack_used();
    let printed = hio::hstdout().and_then(|mut out| {
        [checksum, stack].into_iter().try_for_each(|number| out.write_all(&line(number)))
    });
    exit(printed)
}

fn line(number: u32) -> [u8; 9] {
    core::array::from_fn(|digit| match digit {
        8 => b'\n',
        _ => b"0123456789abcdef"[(number >> (28 - 4 * digit)) as usize & 15],
    })
}

/// Start-up has painted the stack, so the lowest word that differs is as far as it has reached.
fn stack_used() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: The words are RAM, and the search ends at this function's own frame at the latest.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (top.addr() - word.addr()) as u32
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(debug::EXIT_FAILURE)
}

//! A program without `std` and without an allocator. It prints `expected.txt` on every target.

#![no_std]
#![no_main]

#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod host;
mod lift;

use core::fmt::{self, Write};
use core::panic::PanicInfo;
use core::time::Duration;

use host::Console;
use lift::{Arrived, Call, Controller, Service};
use logbook::Latest;

/// One and a half fixed steps.
const DELTA: Duration = Duration::from_millis(150);

fn play() -> fmt::Result {
    let mut lift = Controller::new();
    assert!(lift.send(Call(2)).is_ok());
    run(&mut lift, 1)?;
    assert!(lift.send(Call(0)).is_ok());
    run(&mut lift, 1)?;

    // A held call, an arrival and a command are waiting.
    assert!(lift.submit(Service).is_ok());
    assert!(lift.submit(Service).is_err(), "an inline queue has its declared capacity");
    let snapshot = lift.clone();
    run(&mut lift, 3)?;
    writeln!(Console, "restored")?;
    lift.clone_from(&snapshot);
    run(&mut lift, 3)?;

    for (number, Arrived(floor)) in lift.resource::<Latest<Arrived, 2>>().0.iter().flatten() {
        writeln!(Console, "arrival {number} was at {floor}")?;
    }
    for channel in lift.stats().iter().filter(|channel| channel.dropped > 0) {
        writeln!(Console, "{} dropped {}", channel.name, channel.dropped)?;
    }
    Ok(())
}

fn run(lift: &mut Controller, frames: usize) -> fmt::Result {
    (0..frames).try_for_each(|_| lift.update(DELTA, &mut Console))
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    // There is nowhere to report a failure of the console.
    let _ = writeln!(Console, "{info}");
    host::abort()
}

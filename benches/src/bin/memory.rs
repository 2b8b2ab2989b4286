//! Measures the size of a loop and the stack that `new` needs, and prints them as a Markdown table.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::{env, io, thread};

use helios::prelude::*;

const CAPACITY: usize = 100;
const TILES: usize = 320 << 10;

struct Signal<const N: usize>(u64);

fn write<const N: usize>(mut signals: EventWriter<Signal<N>>) {
    signals.push(Signal(1));
}

fn read<const N: usize>(signals: EventReader<Signal<N>>, sum: &mut u64) {
    *sum += signals.iter().map(|signal| signal.0).sum::<u64>();
}

macro_rules! relay {
    ($($n:tt)+) => {
        const ARRAYS: usize = size_of::<($([Signal<$n>; CAPACITY],)+)>();

        gameloop! {
            #[no_alloc]
            struct Relay;
            resources { u64 }
            events { $(pass Signal<$n>[CAPACITY]),+ }
            main { $(pass { write::<$n> } commit pass { read::<$n> })+ }
        }
    };
}

relay!(0 1 2 3 4 5 6 7);

gameloop! {
    struct Map;
    resources { [u8; TILES] = [0; TILES] }
    main {}
}

gameloop! {
    #[no_alloc]
    struct Buffers;
    events { extern frame u64[10_000], extern frame u32[10_000, hold], extern stream u16[10_000] }
    commands { extern i64[5_000] => drop::<i64> }
    main {}
}

/// What each builds, with its size. The loop that is returned counts as stack too.
const BUILDS: [(&str, usize, fn()); 2] = [
    ("a 320 KiB resource", size_of::<Map>(), || _ = black_box(&Map::new())),
    ("large `#[no_alloc]` channels", size_of::<Buffers>(), || _ = black_box(&Buffers::new())),
];

/// The least stack on which a build succeeds, to a page. An overflow aborts, so each try is a process.
fn stack_of(build: usize) -> io::Result<usize> {
    const PAGE: usize = 4096;
    let (mut too_few, mut enough) = (0, 4096);
    while too_few + 1 < enough {
        let pages = usize::midpoint(too_few, enough);
        let status = Command::new(env::current_exe()?)
            .args([build, pages * PAGE].map(|number| number.to_string()))
            .stderr(Stdio::null())
            .status()?;
        *if status.success() { &mut enough } else { &mut too_few } = pages;
    }
    Ok(enough * PAGE)
}

#[expect(clippy::cast_precision_loss, reason = "the sizes are small")]
fn print_row(what: &str, bytes: usize, against: usize) {
    println!("| {what} | {bytes} | {against} | {:.2}× |", bytes as f64 / against as f64);
}

fn main() -> io::Result<()> {
    let numbers: Vec<usize> = env::args().filter_map(|argument| argument.parse().ok()).collect();
    if let [build, stack] = numbers[..] {
        let thread = thread::Builder::new().stack_size(stack).spawn(BUILDS[build].2)?;
        return thread.join().map_err(|_| io::Error::other("the build panicked"));
    }
    println!("| What | Bytes | Against | Ratio |\n|---|--:|--:|--:|");
    print_row("A loop of 8 pass events, against an array each", size_of::<Relay>(), ARRAYS);
    for (build, (name, size, _)) in BUILDS.into_iter().enumerate() {
        print_row(&format!("Stack of `new` with {name}, against the loop"), stack_of(build)?, size);
    }
    Ok(())
}

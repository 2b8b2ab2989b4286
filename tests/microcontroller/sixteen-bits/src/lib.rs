//! A loop whose checks and tables must fit where no value can be larger than 32 KiB.

#![no_std]

use helios::prelude::*;

#[derive(Clone)]
pub struct Tick;
#[derive(Clone)]
pub struct Blink(u8);

fn tick(mut ticks: EventWriter<Tick>) {
    ticks.push(Tick);
}

fn count(ticks: EventReader<Tick>, mut blinks: CommandWriter<Blink>) {
    blinks.extend(ticks.iter().map(|_| Blink(1)));
}

gameloop! {
    #[no_alloc]
    #[in_place]
    #[derive(Clone)]
    pub struct Blinker;

    resources { u8 }
    events { stream Tick[2] }
    commands { Blink[2] => |Blink(pin): Blink, pins: &mut u8| *pins ^= pin }
    main fixed(hz = 10) { pass { tick, count } }
}

//! The thermostat as a `gameloop!` with a plugin, built in place in a `static`.

#![no_std]
#![no_main]

use core::mem::MaybeUninit;

use helios::prelude::*;
use thermostat::{DELTA, FRAMES, HZ, Reading, Room, Switch, Trace, Wish, finish, wish};

mod control {
    use helios::prelude::*;
    use thermostat::{Controller, Reading, Switch, Wish};

    fn listen(wishes: EventReader<Wish>, controller: &mut Controller) {
        wishes.iter().for_each(|&wish| controller.set(wish));
    }

    fn decide(
        readings: EventReader<Reading>,
        controller: &mut Controller,
        mut switches: CommandWriter<Switch>,
    ) {
        switches.extend(readings.iter().filter_map(|&reading| controller.observe(reading)));
    }

    helios::plugin! {
        pub plugin Control;
        needs { event Wish, event Reading, command Switch }
        resources { Controller }
        stage input { pass { listen } }
        stage step fixed { pass { decide } }
    }
}

fn simulate(room: &mut Room, mut readings: EventWriter<Reading>) {
    readings.push(room.step());
}

gameloop! {
    #[no_alloc]
    #[in_place]
    struct Thermostat;

    use control::Control;
    resources { Room, Trace }
    events { extern frame Wish[4], pass Reading[4] }
    commands { Switch[4] => Room::switch }

    pre { Control::input }
    main fixed(hz = HZ) {
        pass { simulate }
        commit
        Control::step
    }
    post { pass { Trace::record } }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut PLACE: MaybeUninit<Thermostat> = MaybeUninit::uninit();

    let thermostat = Thermostat::new_in(PLACE);
    for frame in 0..FRAMES {
        assert!(wish(frame).is_none_or(|wish| thermostat.send(wish).is_ok()));
        thermostat.update(core::hint::black_box(DELTA));
    }
    finish(thermostat.resource::<Trace>().0)
}

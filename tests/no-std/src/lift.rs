//! A lift's controller, with every kind of channel. Each of them shows in what it prints.

#![forbid(unsafe_code)]

use core::fmt::{Result, Write};

use helios::prelude::*;

#[derive(Clone, Copy, Default, State)]
enum Motor {
    #[default]
    Off,
    On,
}

#[derive(Clone, Default)]
pub struct Car {
    floor: i8,
    goal: i8,
}

#[derive(Clone)]
pub struct Call(pub i8);
#[derive(Clone)]
pub struct Chosen(i8);
#[derive(Clone)]
pub struct Departed(i8);
#[derive(Clone)]
pub struct Arrived(pub i8);
#[derive(Clone)]
pub struct Chime(i8);
#[derive(Clone)]
pub struct Travel(i8);
#[derive(Clone)]
pub struct Stop;
#[derive(Clone)]
pub struct Service;

/// Notices at each flush whether the car has moved.
#[derive(Clone, Default)]
pub struct Odometer {
    last_floor: i8,
    floors: u8,
}

impl Odometer {
    fn flush(&mut self, car: &Car) {
        self.floors += car.floor.abs_diff(self.last_floor);
        self.last_floor = car.floor;
    }
}

impl Travel {
    fn execute(self, car: &mut Car, mut chimes: EventWriter<Chime>, mut stop: CommandWriter<Stop>) {
        car.floor += self.0;
        // There is room for the first only.
        chimes.extend([Chime(car.floor), Chime(-1)]);
        if car.floor == car.goal {
            stop.push(Stop);
        }
    }
}

fn stop(_: Stop, car: &Car, mut arrivals: EventWriter<Arrived>, mut motor: NextState<Motor>) {
    arrivals.push(Arrived(car.floor));
    motor.set(Motor::Off);
}

fn service(_: Service, odometer: &Odometer, out: &mut dyn Write) -> Result {
    writeln!(out, "  serviced after {} floors", odometer.floors)
}

fn heading(time: &Time, out: &mut dyn Write) -> Result {
    writeln!(out, "frame {}", time.frame())
}

fn choose(calls: EventReader<Call>, mut chosen: EventWriter<Chosen>) {
    chosen.extend(calls.iter().map(|call| Chosen(call.0)));
}

fn depart(
    chosen: EventReader<Chosen>,
    car: &mut Car,
    mut departures: EventWriter<Departed>,
    mut motor: NextState<Motor>,
) {
    for &Chosen(goal) in chosen {
        car.goal = goal;
        departures.push(Departed(goal));
        motor.set(Motor::On);
    }
}

fn show_goal(departures: EventReader<Departed>, out: &mut dyn Write) -> Result {
    departures.iter().try_for_each(|Departed(goal)| writeln!(out, "  going to {goal}"))
}

fn drive(car: &Car, mut travel: CommandWriter<Travel>) {
    travel.push(Travel((car.goal - car.floor).signum()));
}

fn announce(arrivals: EventReader<Arrived>, out: &mut dyn Write) -> Result {
    arrivals.iter().try_for_each(|Arrived(floor)| writeln!(out, "  arrived at {floor}"))
}

fn ring(chime: &Chime, out: &mut dyn Write) -> Result {
    writeln!(out, "  chime at {}", chime.0)
}

gameloop! {
    #[no_alloc]
    #[derive(Clone)]
    pub struct Controller;
    fn update(out: &mut dyn Write) -> Result;

    use logbook::Logbook<Arrived, 2>;
    resources { Car }
    events {
        extern frame Call[1, hold],
        pass Chosen[1],
        phase Departed[1],
        frame Arrived[1],
        immediate Chime[1, drop] => [ring],
    }
    commands {
        Travel[1],
        Stop[1] => stop,
        extern Service[1] => service,
    }
    managers { Odometer }

    enter(Motor::On) { |out: &mut dyn Write| writeln!(out, "  doors close") }
    exit(Motor::On) { |out: &mut dyn Write| writeln!(out, "  doors open") }

    pre {
        pass { heading, announce }
        pass(Motor::Off) { choose }
        commit
        pass { depart }
        commit(ApplyStates)
    }
    main(Motor::On) fixed(hz = 10) {
        pass { show_goal, drive }
    }
    post { Logbook::record }
}

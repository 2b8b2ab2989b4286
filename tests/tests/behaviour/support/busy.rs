//! A loop with every kind of channel and every serial scheduling feature, whose systems allocate
//! nothing and leave everything that they see in one checksum.

use helios::Pace;

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checksum(u64);

impl Checksum {
    fn add(&mut self, value: u32) {
        self.0 = (self.0 ^ u64::from(value)).wrapping_mul(0x0100_0000_01B3).rotate_left(23) ^ 1;
    }

    fn draw(&mut self, below: u32) -> u32 {
        self.add(below);
        u32::try_from(self.0 % u64::from(below)).unwrap()
    }

    pub fn write<E: Numbered>(&mut self, mut events: EventWriter<E>) {
        events.push(E::new(self.draw(1000)));
    }

    pub fn read<E: Numbered>(&mut self, time: &Time, events: EventReader<E>) {
        self.add(time.elapsed().subsec_nanos());
        events.iter().for_each(|event| self.hear(event));
    }

    pub fn watch(&mut self, bonuses: EventReader<Bonus>) {
        bonuses.iter().for_each(|bonus| self.hear(bonus));
    }

    pub fn hear<E: Numbered>(&mut self, event: &E) {
        self.add(event.number());
    }

    pub fn order(&mut self, mut spawns: CommandWriter<Spawn>) {
        spawns.push(Spawn(self.draw(1000)));
    }

    pub fn spawn(&mut self, spawn: Spawn, mut damage: CommandWriter<Damage>) {
        damage.push(Damage(spawn.0 + self.draw(1000)));
    }

    pub fn wander(&mut self, mut next: NextState<Weather>) {
        match self.draw(4) {
            0 => next.set(Weather::Clear),
            1 => next.set(Weather::Rain),
            2 => next.reenter(),
            _ => {}
        }
    }

    pub fn steer(&mut self, pace: &mut Pace<Sim>) {
        match self.draw(12) {
            0 => pace.pause(),
            1..4 => pace.resume(),
            4 | 5 => pace.single_step(),
            6 => pace.set_hz(80 + self.draw(40)),
            7 => pace.set_speed(if self.draw(2) == 0 { 0.75 } else { 1.0 }),
            _ => {}
        }
    }

    pub fn maybe_again(&mut self) -> ShouldRun {
        if self.draw(3) == 0 { ShouldRun::YesAndCheckAgain } else { ShouldRun::No }
    }
}

/// Declares the loop, with these attributes.
macro_rules! busy_game {
    ($(#[$($attribute:tt)+])* $name:ident) => {
        gameloop! {
            $(#[$($attribute)+])*
            struct $name;
            resources { Checksum }
            events {
                pass Hit[4],
                phase Died[4],
                extern frame Key[4, hold],
                frame Flash[1, drop],
                stream Bonus[2, drop] in Weather::Clear,
                immediate Sound[16] => [Checksum::hear::<Sound>],
            }
            commands { extern Spawn[8] => Checksum::spawn, Damage[8] => announce::<Damage, Sound> }
            managers { Checksum::order }
            startup { Checksum::order }
            enter(Weather::Rain) { Checksum::order }
            exit(Weather::Any) { Checksum::write::<Sound> }
            pre {
                pass { Checksum::write::<Died> after hit, hit: Checksum::write::<Hit> }
                commit(Structural | ApplyStates)
                pass if Checksum::maybe_again { Checksum::read::<Hit> }
            }
            main fixed(hz = 100, max_steps = 3) {
                pass { Checksum::read::<Died>, Checksum::read::<Flash>, Checksum::wander }
                pass(Weather::Rain) { Checksum::write::<Key> }
            }
            phase paced fixed(hz = 100, max_steps = 3, pace = Sim) {
                pass { Checksum::read::<Bonus>, Checksum::write::<Bonus>, Checksum::steer }
            }
            post {
                pass { #[hold(Bonus)] Checksum::watch if is_even_frame, Checksum::steer }
                pass { Checksum::read::<Key> if is_even_frame, Checksum::wander }
                pass { Checksum::write::<Flash> if Checksum::maybe_again }
            }
        }
    };
}

/// Drives the loop through some frames, as a host would.
macro_rules! play_busy_game {
    ($game:ident, $frames:expr) => {
        for frame in $frames {
            $game.send(Key(frame)).unwrap();
            $game.submit(Spawn(frame)).unwrap();
            $game.update(ms([4, 0, 17, 70, 9][frame as usize % 5]));
        }
    };
}

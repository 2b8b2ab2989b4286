//! A game that keeps within its capacities is the same game at any frame rate and any speed.

use helios::conditions::every;
use helios::{Pace, Timer};
use helios_tests::allocations::count;

use crate::support::*;

const STEPS: usize = 300;

/// A simulation that fills each kind of channel in every step, and notes all that it reads.
struct Simulation {
    rng: fastrand::Rng,
    fuse: Timer,
    sum: u32,
    sums: Vec<u32>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let (rng, fuse) = (fastrand::Rng::with_seed(seed), Timer::repeating(ms(250)));
        Self { rng, fuse, sum: 0, sums: Vec::with_capacity(2 * STEPS) }
    }

    fn mix(&mut self, value: u32) {
        self.sum = self.sum.wrapping_mul(31).wrapping_add(value);
    }

    fn push<E: Numbered>(&mut self, mut events: EventWriter<E>) {
        events.extend([self.rng.u32(..), self.rng.u32(..)].map(E::new));
    }

    fn read<E: Numbered>(&mut self, events: EventReader<E>) {
        events.iter().for_each(|event| self.mix(event.number()));
    }

    fn end_step(&mut self, time: &Time) {
        let laps = self.fuse.tick(time);
        self.mix(laps);
        self.sums.push(self.sum);
    }
}

/// How many events or commands of one type have been pushed and not yet received.
struct Owed<E>(usize, std::marker::PhantomData<E>);

impl<E> Default for Owed<E> {
    fn default() -> Self {
        Self(0, std::marker::PhantomData)
    }
}

impl<E: Numbered> Owed<E> {
    fn lend(&mut self, mut events: EventWriter<E>) {
        events.extend([E::new(0), E::new(1)]);
        self.0 += 2;
    }

    fn collect(&mut self, events: EventReader<E>) {
        self.0 -= events.len();
    }
}

twins! {
    resources { Simulation = Simulation::new(0), Owed<Key>, Owed<Flash>, Owed<Bonus>, Owed<Sound> }
    events {
        stream Hit[2], frame Died[2],
        stream Key[2], phase Flash[2], phase Bonus[2], extern frame Sound[2],
    }
    commands { extern Spawn[2] => |_: Spawn| {} }
    pre { pass { Owed::<Key>::lend, Owed::<Flash>::lend } }
    main fixed(hz = 60, pace = Sim) {
        pass {
            Simulation::read::<Hit>, Simulation::read::<Died>,
            Simulation::push::<Hit>, Simulation::push::<Died>,
            |simulation: &mut Simulation| { simulation.mix(7) } if every(ms(100)),
            Simulation::end_step,
        }
        pass { Owed::<Key>::collect, Owed::<Flash>::collect, Owed::<Sound>::collect, Owed::<Bonus>::lend }
    }
    post { pass { Owed::<Bonus>::collect, ignore::<Hit>, ignore::<Died> } }
}

/// Runs a frame in which the host gives all that the capacities allow.
macro_rules! busy_frame {
    ($game:ident, $delta:expr) => {{
        for number in 0..2 {
            $game.send(Sound(number)).unwrap();
            $game.submit(Spawn(number)).unwrap();
        }
        $game.resource_mut::<Owed<Sound>>().0 += 2;
        $game.update($delta);
    }};
}

#[test]
fn a_simulation_is_the_same_at_any_frame_rate_and_speed_and_through_pauses() {
    for seed in 0..4 {
        let (mut rng, mut expected) = (fastrand::Rng::with_seed(seed), None);
        for (rate, speed) in [30, 60, 144, 2000].into_iter().flat_map(|rate| {
            [0.1, 1.0, 0.1 + 15.9 * fastrand::Rng::with_seed(seed).f32(), 16.0]
                .map(|speed| (rate, speed))
        }) {
            on_both!(|game| {
                *game.resource_mut() = Simulation::new(seed);
                game.resource_mut::<Pace<Sim>>().set_speed(speed);
                // Slow motion at the highest rate takes hundreds of frames for each step.
                let steps = if speed < 1.0 { STEPS / 10 } else { STEPS };
                while game.resource::<Simulation>().sums.len() < steps {
                    let pause = if rng.u16(..400) == 0 { rng.u32(..100) } else { 0 };
                    (0..pause).for_each(|_| busy_frame!(game, Duration::ZERO));
                    busy_frame!(game, Duration::from_secs(1) / rate);
                }
                let sums = &game.resource::<Simulation>().sums[..steps];
                let expected = expected.get_or_insert_with(|| reference(seed));
                assert_eq!(sums, &expected[..steps], "at {rate} frames a second and speed {speed}");
                assert_eq!(game.time().dropped(), Duration::ZERO);
                let owed = [
                    game.resource::<Owed<Key>>().0,
                    game.resource::<Owed<Flash>>().0,
                    game.resource::<Owed<Bonus>>().0,
                    game.resource::<Owed<Sound>>().0,
                ];
                assert_eq!(owed, [0; 4], "events were lost");
            });
        }
    }
}

/// The simulation with one step in each frame.
fn reference(seed: u64) -> Vec<u32> {
    let mut game = Game::new();
    *game.resource_mut() = Simulation::new(seed);
    (0..STEPS).for_each(|_| game.update(Duration::from_secs(1) / 60));
    game.resource::<Simulation>().sums.clone()
}

#[test]
fn ordinary_frame_rates_allocate_nothing() {
    for rate in [30, 60, 120] {
        let mut game = Game::new();
        let play = || (0..rate).for_each(|_| busy_frame!(game, Duration::from_secs(1) / rate));
        assert_eq!(count(play), 0, "at {rate} frames a second");
    }
}

#[test]
fn the_statistics_keep_the_declared_capacity() {
    on_both!(|game| {
        let declared: Vec<_> = game.stats().iter().map(|channel| channel.capacity).collect();
        (0..500).for_each(|_| busy_frame!(game, Duration::ZERO));
        assert!(game.stats().iter().map(|channel| channel.capacity).eq(declared));
    });
}

#[test]
fn submitted_commands_wait_for_a_step_up_to_1024_times_their_capacity() {
    twins! {
        resources { Score }
        commands { extern Spawn[2] => |_: Spawn, score: &mut Score| score.0 += 1 }
        main fixed(hz = 100) {}
    }
    on_both!(|game| {
        game.start();
        for _ in 0..1030 {
            (0..3).for_each(|number| _ = game.submit(Spawn(number)));
            game.update(Duration::ZERO);
        }
        game.update(TICK);
        assert_eq!(game.resource::<Score>().0, 2 * 1024);
    });
}

#[test]
fn a_turn_takes_max_steps_times_the_speed_unless_the_loop_cannot_allocate() {
    macro_rules! steps_in_a_stall {
        ($speed:expr $(, #[$attribute:meta])?) => {{
            gameloop! { $(#[$attribute])? struct Game; main fixed(hz = 100, max_steps = 3, pace = Sim) {} }
            let mut game = Game::new();
            game.resource_mut::<Pace<Sim>>().set_speed($speed);
            game.update(Duration::from_secs(10));
            game.resource::<Pace<Sim>>().steps()
        }};
    }
    assert_eq!([0.5, 1.5, 16.0, 100.0].map(|speed| steps_in_a_stall!(speed)), [3, 5, 48, 192]);
    assert_eq!(steps_in_a_stall!(16.0, #[no_alloc]), 3);
}

#[test]
fn a_channel_without_a_capacity_grows() {
    fn flood(
        mut hits: EventWriter<Hit>,
        mut keys: EventWriter<Key>,
        mut spawns: CommandWriter<Spawn>,
    ) {
        hits.extend((0..1000).map(Hit));
        keys.extend((0..1000).map(Key));
        spawns.extend((0..1000).map(Spawn));
    }
    fn tally(hits: EventReader<Hit>, keys: EventReader<Key>, score: &mut Score) {
        score.0 += u32::try_from(hits.len() + keys.len()).unwrap();
    }
    twins! {
        resources { Score }
        events { stream Hit, stream Key[hold] }
        commands { Spawn => |_: Spawn, score: &mut Score| score.0 += 1 }
        main { pass { flood, tally } }
    }
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(game.resource::<Score>().0, 3000);
    });
}

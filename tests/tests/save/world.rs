//! A small loop with one of everything that a file can hold.
//!
//! The fixtures of version 1 were made from it, so what it does must not change.

use std::collections::BTreeMap;

use helios::conditions::every;
use helios::prelude::*;
use helios::replay::Recorder;
use helios::spawn::{
    self, Amount, Condition, Despawn, Handle, PlanConfirmed, Pool, Profile, Rule, RuleId,
    ScheduledPlan, Scheduler, SpawnManager, SpawnSystem,
};
use helios::{Local, Pace};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, State)]
pub enum Mode {
    Playing,
    Paused,
}

/// A digest of all that the systems have seen, in order.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seen(pub u64);

impl Seen {
    fn add(&mut self, who: u64, value: u32) {
        self.0 = (self.0 ^ who << 32 ^ u64::from(value)).wrapping_mul(0x0100_0000_01b3);
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Dot,
    Ring(f32),
    Line(i8, i64),
    Group { name: String, first: Option<Box<Shape>>, wide: u128, letter: char },
}

#[derive(Serialize, Deserialize)]
pub struct Bug(u32);

#[derive(Serialize, Deserialize)]
pub struct Key(pub u32);
#[derive(Serialize, Deserialize)]
struct Tick(u32);
#[derive(Serialize, Deserialize)]
struct Order(u32);
#[derive(Serialize, Deserialize)]
struct Echo(u32);
#[derive(Serialize, Deserialize)]
struct Ping;
#[derive(Serialize, Deserialize)]
pub struct Gift(pub u32);
#[derive(Serialize, Deserialize)]
pub struct Fine(pub u32);

pub struct Weather;

fn shapes() -> BTreeMap<u8, Shape> {
    let first = Some(Box::new(Shape::Dot));
    let group = Shape::Group { name: "größe".into(), first, wide: u128::MAX - 1, letter: '√' };
    [(1, Shape::Ring(-0.5)), (2, Shape::Line(-3, i64::MIN)), (3, group)].into()
}

fn bugs() -> SpawnSystem<Bug> {
    let rule = |id| {
        Rule::new(RuleId(id), Condition::every(Duration::from_millis(25)), Amount::fixed(2), |_| {
            Profile::at_emitter([0.0, 0.0], |site| Bug(site.random().to_bits()))
        })
    };
    SpawnSystem::new(7, [Scheduler::cyclic([rule(1), rule(2)])])
}

fn order(
    mut count: Local<u32>,
    mut odd: Local<bool>,
    stick: &[i8],
    mut orders: EventWriter<Order>,
) {
    (*count, *odd) =
        (count.wrapping_add(stick.iter().map(|it| u32::from(it.unsigned_abs())).sum()), !*odd);
    let _ = orders.try_push(Order(count.wrapping_add((*odd).into())));
}

fn step(
    orders: EventReader<Order>,
    keys: EventReader<Key>,
    mut ticks: EventWriter<Tick>,
    seen: &mut Seen,
) {
    orders.iter().for_each(|order| seen.add(1, order.0));
    keys.iter().for_each(|key| seen.add(2, key.0));
    ticks.push(Tick((seen.0 >> 40) as u32));
}

fn watch(ticks: EventReader<Tick>, seen: &mut Seen) {
    ticks.iter().for_each(|tick| seen.add(3, tick.0));
}

fn listen(echoes: EventReader<Echo>, seen: &mut Seen) {
    echoes.iter().for_each(|echo| seen.add(4, echo.0));
}

fn swat(pool: &Pool<Bug>, seen: &mut Seen, mut swats: CommandWriter<Despawn<Handle<Bug>>>) {
    for (handle, bug) in pool.iter().take(2) {
        seen.add(handle.index() as u64, bug.0);
        let _ = swats.try_push(Despawn(handle));
    }
}

fn give(gift: Gift, seen: &mut Seen, mut echoes: EventWriter<Echo>, mut pings: EventWriter<Ping>) {
    seen.add(5, gift.0);
    echoes.push(Echo(gift.0));
    pings.push(Ping);
}

gameloop! {
    #[save]
    #[dynamic(Twin)]
    pub struct World;
    fn update(#[record] stick: &[i8]);

    resources {
        Seen,
        BTreeMap<u8, Shape> = shapes(),
        motto: String = "onward".into(),
        spawn::Pool<self::Bug> = Pool::with_generation_limit(6, 2.try_into().unwrap()),
    }
    states { Mode = Mode::Playing }
    events {
        extern frame Key[4, hold, drop],
        extern stream Tick[1, grow],
        phase Order[2],
        #[allow(lost_events)] pass Echo[4, drop],
        immediate Ping[4, drop] => [|_: &Ping, mut heard: Local<u8>| *heard = heard.wrapping_add(1)],
        frame PlanConfirmed<Bug>[2, hold, drop],
    }
    commands {
        extern Gift[4] => give,
        extern Fine[1, grow] => |fine: Fine, seen: &mut Seen| seen.add(6, fine.0),
        Despawn<Handle<Bug>>[2] => SpawnManager::<Bug>::despawn,
        ScheduledPlan<Bug>[2, grow] => SpawnManager::<Bug>::plan,
    }
    managers { SpawnManager<Bug> = SpawnManager::new(4) }
    startup { |mut echoes: EventWriter<Echo>| echoes.push(Echo(1)) }

    pre {
        commit(FlushCommands)
        commit
        pass { #[allow(empty_readers)] listen, order, #[hold(Tick)] watch if every(Duration::from_millis(70)) }
    }
    main(Mode::Playing) fixed(hz = 40) { pass { step } }
    phase weather fixed(hz = 30, pace = Weather) { pass { #[allow(repeated_events)] watch } }
    post { pass(Mode::Playing) { SpawnSystem<Bug> = bugs(), swat if every(Duration::from_millis(90)) } }
}

/// Plays the host for `frames`, and leaves something waiting for the frame after them.
pub fn play<W: std::io::Write>(game: &mut Recorder<World, W>, frames: u8) {
    for frame in 0..frames {
        game.run_frame(
            Duration::from_millis(7 + u64::from(frame % 5)),
            (&[frame.cast_signed(), -2][..],),
        )
        .unwrap();
        if frame % 3 == 2 {
            game.send(Key(frame.into())).unwrap();
        }
        if frame % 4 == 1 {
            game.submit(Fine(1)).unwrap();
            game.submit(Gift(frame.into())).unwrap();
            game.submit(Fine(2)).unwrap();
        }
        match frame {
            10 => game.edit(|game| game.resource_mut::<Pace<Weather>>().set_speed(0.7)).unwrap(),
            20 | 41 => game.set_state(Mode::Paused).unwrap(),
            24 => game.set_state(Mode::Playing).unwrap(),
            _ => {}
        }
    }
}

/// A loop in the middle of a game, and the recording that led there.
pub fn busy() -> (World, Vec<u8>) {
    let mut game = Recorder::new(World::new(), Vec::new()).unwrap();
    play(&mut game, 42);
    let (game, file) = game.finish();
    (game, file.unwrap())
}

/// What the loop sees in the next frames.
pub fn future(game: &mut impl for<'a> helios::Runs<(&'a [i8],), ()>) -> u64 {
    for frame in 0..30 {
        game.run_frame(Duration::from_millis(9), (&[frame][..],));
        if frame == 3 {
            game.try_set_state(Mode::Playing).unwrap();
        }
    }
    game.try_resource::<Seen>().unwrap().0
}

//! The game that these tests inspect, and the play that they record. Its strings hold markup.

use std::collections::HashMap;
use std::io::Cursor;

use helios::hecs::{Edits, Hecs, Query, World};
use helios::inspect::Inspector;
use helios::prelude::*;
use helios::replay::Recorder;
use helios_tests::panics::catch;
use serde::{Deserialize, Serialize};

pub const MARKUP: &str =
    "</script><img src=x onerror=\"document.title='run'\"><!-- &amp; \u{1b}[2J";

#[derive(Clone, Serialize, Deserialize)]
pub enum Key {
    Dig(String),
    Rename(String),
    Cart,
    Light,
    Blast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Mode {
    Working,
    Resting,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Miner {
    pub name: String,
    pub depth: u32,
    pub has_fuse: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Stock(HashMap<String, u32>);

#[derive(Default, Serialize, Deserialize)]
pub struct Gold(pub u32);

#[derive(Serialize, Deserialize)]
struct Ore(String);

#[derive(Serialize, Deserialize)]
struct Sell(u32);

#[derive(Serialize, Deserialize)]
struct Pos {
    x: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Slope(pub u32);

fn obey(keys: EventReader<Key>, miner: &mut Miner, mut ores: EventWriter<Ore>, mut edits: Edits) {
    for key in keys {
        match key {
            Key::Dig(ore) => {
                miner.depth += 1;
                ores.push(Ore(ore.clone()));
            }
            Key::Rename(name) => miner.name.clone_from(name),
            Key::Cart => _ = edits.spawn((Pos { x: 0 },)),
            Key::Light => miner.has_fuse = true,
            Key::Blast => assert!(!miner.has_fuse, "{} has blown up", miner.name),
        }
    }
}

fn store(ores: EventReader<Ore>, stock: &mut Stock, mut sales: CommandWriter<Sell>) {
    for Ore(ore) in ores {
        *stock.0.entry(ore.clone()).or_default() += 1;
        sales.extend((ore == "gem").then_some(Sell(50)));
    }
}

fn pay(Sell(price): Sell, gold: &mut Gold) {
    gold.0 += price;
}

fn roll(slope: &Slope, mut carts: Query<&mut Pos>) {
    carts.iter().for_each(|pos| pos.x += slope.0);
}

fn is_rich(gold: &Gold) -> bool {
    gold.0 > 1000
}

fn retire(mut mode: NextState<Mode>) {
    mode.set(Mode::Resting);
}

fn draw(miner: &Miner, screen: &mut String) {
    *screen = format!("depth {}", miner.depth);
}

gameloop! {
    #[save]
    pub struct Mine;
    fn update(#[record] slope: &Slope, screen: &mut String);
    use Hecs;
    parts(World) { Pos }
    resources { Miner, Stock, Gold }
    states { Mode = Mode::Working }
    events { extern frame Key[8], pass Ore[8] }
    commands { Sell[8] => pay }
    main {
        parallel pass(Mode::Working) { obey, roll }
        commit
        pass { store, retire if is_rich }
    }
    phase render { pass { draw } }
}

pub type Recording = Recorder<Mine, Vec<u8>>;

/// Records so many frames, or up to a panic. `host` acts before each.
pub fn record(frames: u64, mut host: impl FnMut(u64, &mut Recording)) -> Vec<u8> {
    let mut game = Recorder::new(Mine::new(), Vec::new()).unwrap();
    catch(|| {
        for frame in 0..frames {
            host(frame, &mut game);
            let lent = (&Slope(1 + u32::from(frame >= 20)), &mut String::new());
            game.run_frame(Duration::from_millis(10), lent).unwrap();
        }
    });
    game.finish().1.unwrap()
}

/// A shift that ends in a panic in frame 60.
pub fn shift(frame: u64, game: &mut Recording) {
    match frame {
        2 => game.send(Key::Rename(MARKUP.into())),
        5 | 7 => game.send(Key::Dig("ore".into())),
        9 => game.send(Key::Dig(MARKUP.into())),
        12 => game.send(Key::Dig("gem".into())),
        15 => game.send(Key::Cart),
        30 => game.set_state(Mode::Resting),
        35 => game.set_state(Mode::Working),
        40 => game.edit(|game| game.resource_mut::<Gold>().0 = 7),
        45 => game.send(Key::Light),
        60 => game.send(Key::Blast),
        _ => Ok(()),
    }
    .unwrap();
}

pub fn inspect(file: Vec<u8>) -> Inspector<'static, Mine> {
    let mut screen = String::new();
    Inspector::with(Mine::new, move |frame| frame.lend((&mut screen,)), Cursor::new(file)).unwrap()
}

pub fn inspect_shift() -> Inspector<'static, Mine> {
    inspect(record(100, shift))
}

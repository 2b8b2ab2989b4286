//! A declaration that uses every part of the syntax at once. It is written out, not made by a
//! macro, so that lints on the user's tokens show.

#![deny(warnings, clippy::pedantic, missing_docs)]

use helios::prelude::*;

#[cfg(debug_assertions)]
use crate::support::is_even_frame;
use crate::support::{Died, Hit, Key, Score, Sound, ms};

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum GameState {
    Title,
    Running,
    Paused,
}

#[derive(Clone, Copy, Default, State)]
enum MatchState {
    #[default]
    Playing,
}

struct Input {
    start: bool,
}

struct Canvas<'a>(&'a mut Vec<String>);

#[derive(Clone, Default)]
struct Audio(Vec<u32>);

impl Audio {
    fn play(&mut self, sound: &Sound) {
        self.0.push(sound.0);
    }
}

#[derive(Clone)]
struct World {
    entities: Vec<u32>,
    next: u32,
}

impl World {
    fn generate(seed: u64) -> Self {
        Self { entities: Vec::new(), next: u32::try_from(seed).unwrap() }
    }

    fn spawn(&mut self) -> u32 {
        self.next += 1;
        self.entities.push(self.next);
        self.next
    }
}

#[derive(Clone)]
struct Player(u32);

impl Player {
    fn spawn(world: &mut World) -> Self {
        Self(world.spawn())
    }
}

#[derive(Clone)]
struct Grid {
    cell: f32,
    is_ready: bool,
}

impl Grid {
    fn new(cell: f32) -> Self {
        Self { cell, is_ready: false }
    }

    fn init(&mut self) {
        self.is_ready = self.cell > 0.0;
    }

    fn update(&self, world: &World, player: &Player, mut hits: EventWriter<Hit>) {
        assert!(self.is_ready);
        hits.extend(world.entities.iter().copied().find(|&entity| entity != player.0).map(Hit));
    }
}

#[derive(Clone)]
struct WaveStarted;

#[derive(Clone)]
struct Damage(u32);

impl Damage {
    fn execute(self, mut despawns: CommandWriter<Despawn>, mut sounds: EventWriter<Sound>) {
        despawns.push(Despawn(self.0));
        sounds.push(Sound(self.0));
    }
}

#[derive(Clone, Copy, Debug)]
struct Despawn(u32);

#[derive(Clone, Default)]
struct Spawner(Vec<u32>);

impl Spawner {
    fn despawn(&mut self, despawn: Despawn) {
        self.0.push(despawn.0);
    }

    fn flush(&mut self, world: &mut World) {
        world.entities.retain(|entity| !self.0.contains(entity));
        self.0.clear();
    }
}

fn rumble(_: &Sound, canvas: &mut Canvas<'_>) {
    canvas.0.push("rumble".to_owned());
}

fn load_level(world: &mut World) {
    for _ in 0..3 {
        world.spawn();
    }
}

fn reset_score(score: &mut Score) {
    score.0 = 100;
}

fn save_score(score: &Score, canvas: &mut Canvas<'_>) {
    canvas.0.push(format!("saved {}", score.0));
}

fn read_keys(keys: EventReader<Key>, mut next: NextState<GameState>) {
    if !keys.is_empty() {
        next.set(GameState::Paused);
    }
}

fn start_waves(input: &Input, mut waves: EventWriter<WaveStarted>, mut next: NextState<GameState>) {
    if input.start {
        waves.push(WaveStarted);
        next.set(GameState::Running);
    }
}

fn steer(waves: EventReader<WaveStarted>, score: &mut Score) {
    score.0 += 10 * u32::try_from(waves.len()).unwrap();
}

fn spin(grid: &mut Grid, time: &Time) {
    grid.cell += time.delta_secs();
}

fn has_players(world: &World, player: &Player) -> bool {
    world.entities.contains(&player.0)
}

fn hurt(hits: EventReader<Hit>, mut damage: CommandWriter<Damage>) {
    damage.extend(hits.iter().map(|hit| Damage(hit.0)));
}

fn score(hits: EventReader<Hit>, score: &mut Score, mut deaths: EventWriter<Died>) {
    for hit in hits {
        score.0 += 1;
        deaths.push(Died(hit.0));
    }
}

#[cfg(debug_assertions)]
fn check_invariants(spawner: &Spawner) {
    assert!(spawner.0.is_empty());
}

fn count_deaths(deaths: EventReader<Died>, canvas: &mut Canvas<'_>) {
    canvas.0.push(format!("{} died", deaths.len()));
}

fn draw(world: &World, canvas: &mut Canvas<'_>) {
    canvas.0.push(format!("{:?}", world.entities));
}

gameloop! {
    /// Doc comments land on the generated type.
    #[derive(Clone)]
    #[cfg_attr(feature = "dynamic", dynamic(Twin))]
    pub struct Game;
    fn new(seed: u64, cell: f32);
    fn update(input: &Input, canvas: &mut Canvas<'_>);

    resources {
        Score, Audio,
        world: World = World::generate(seed),
        Player = Player::spawn(&mut world),
    }
    states { GameState = GameState::Title }
    events {
        pass Hit[1024],
        phase Died[256, grow],
        frame WaveStarted[16, hold],
        extern frame Key[64],
        immediate Sound[64, drop] => [Audio::play, rumble],
    }
    commands {
        Damage[1024],
        extern Despawn[256] => Spawner::despawn,
    }
    managers { Spawner }

    startup { load_level, Grid::init }
    enter(GameState::Running | GameState::Paused) { reset_score }
    exit(GameState::Running | GameState::Paused) { save_score }

    pre {
        pass { read_keys, start_waves }
        commit(Structural | ApplyStates)
    }
    main(GameState::Running) fixed(hz = 60, max_steps = 8) {
        parallel pass { steer, spin }
        pass(MatchState::Playing) { Grid = Grid::new(cell) }
        commit
        pass if has_players {
            score after hurt,
            hurt,
            #[cfg(debug_assertions)] check_invariants if is_even_frame,
        }
    }
    post { pass(!GameState::Title) { count_deaths } }
    phase render { pass { draw } }
}

#[test]
fn a_game_with_everything_plays_from_its_title_and_back() {
    on_both!({
        let mut game = Loop::new(0, 1.0);
        let play = |game: &mut Loop, start| {
            let mut drawn = Vec::new();
            game.update(ms(34), &Input { start }, &mut Canvas(&mut drawn));
            drawn.join(", ")
        };
        assert_eq!(play(&mut game, false), "[1, 2, 3, 4]");
        assert_eq!(play(&mut game, true), "rumble, rumble, 2 died, [1, 4]");

        game.send(Key(0)).unwrap();
        game.submit(Despawn(4)).unwrap();
        assert_eq!(play(&mut game, false), "0 died, [1]");
        assert_eq!(game.state::<GameState>(), GameState::Paused);

        game.set_state(GameState::Title);
        assert_eq!(play(&mut game, false), "saved 112, [1]");
        assert_eq!(game.resource::<Audio>().0, [2, 3]);
    });
}

//! Rules that some order of inputs breaks.

use helios::explore::proptest::prelude::*;
use helios::explore::proptest::sample::select;
use helios::explore::{Explorer, Failure, Summary};
use helios::prelude::*;
use serde::{Deserialize, Serialize};

use super::Planted;

/// Dropping an item leaves it selected.
pub mod inventory {
    use super::*;

    #[derive(Clone, Debug, Serialize, Deserialize)]
    enum Act {
        Take,
        Drop,
        Use,
    }

    #[derive(Default, Serialize, Deserialize)]
    struct Bag {
        uses: Option<u32>,
        is_selected: bool,
    }

    fn use_item(acts: EventReader<Act>, bag: &mut Bag, planted: &Planted) {
        for act in acts {
            match act {
                Act::Take => *bag = Bag { uses: Some(0), is_selected: true },
                Act::Drop => *bag = Bag { uses: None, is_selected: bag.is_selected && planted.0 },
                Act::Use if bag.is_selected => *bag.uses.as_mut().expect("the bag is empty") += 1,
                Act::Use => {}
            }
        }
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Bag, Planted = Planted(has_bug) }
        events { extern frame Act[8] }
        main { pass { use_item } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        let acts = select(&[Act::Take, Act::Drop, Act::Use]);
        Explorer::new(|| Game::new(has_bug)).send(acts).runs(runs).run()
    }
}

/// The race's clock runs on in a pause.
pub mod pause {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
    enum Mode {
        Racing,
        Paused,
    }

    #[derive(Default, Serialize, Deserialize)]
    struct Race {
        frames_driven: u32,
        frames_timed: u32,
    }

    fn drive(race: &mut Race) {
        race.frames_driven += 1;
    }

    fn run_clock(mode: &Mode, race: &mut Race, planted: &Planted) {
        race.frames_timed += u32::from(*mode == Mode::Racing || planted.0);
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Race, Planted = Planted(has_bug) }
        states { Mode = Mode::Racing }
        main { pass(Mode::Racing) { drive } pass { run_clock } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug))
            .set_state(select(&[Mode::Racing, Mode::Paused]))
            .invariant_system("only driving is timed", |race: &Race| {
                race.frames_timed == race.frames_driven
            })
            .runs(runs)
            .run()
    }
}

/// A game that follows a lost one begins with no lives.
pub mod new_game {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
    enum Mode {
        Playing,
        Lost,
    }

    #[derive(Clone, Debug, Serialize, Deserialize)]
    enum Key {
        Crash,
        Start,
    }

    #[derive(Serialize, Deserialize)]
    struct Player {
        lives: u8,
        is_alive: bool,
    }

    fn crash(keys: EventReader<Key>, player: &mut Player, mut mode: NextState<Mode>) {
        for _ in keys.iter().filter(|key| matches!(key, Key::Crash)) {
            player.lives = player.lives.saturating_sub(1);
        }
        if player.lives == 0 {
            player.is_alive = false;
            mode.set(Mode::Lost);
        }
    }

    fn wait(keys: EventReader<Key>, mut mode: NextState<Mode>) {
        if keys.iter().any(|key| matches!(key, Key::Start)) {
            mode.set(Mode::Playing);
        }
    }

    fn restart(player: &mut Player, planted: &Planted) {
        *player = Player { lives: if planted.0 { player.lives } else { 3 }, is_alive: true };
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        resources { Player = Player { lives: 3, is_alive: true }, Planted = Planted(has_bug) }
        states { Mode = Mode::Playing }
        events { extern frame Key[8] }
        enter(Mode::Playing) { restart }
        main { pass(Mode::Playing) { crash } pass(Mode::Lost) { wait } commit(ApplyStates) }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug))
            .send(select(&[Key::Crash, Key::Start]))
            .invariant_system("the living have lives", |it: &Player| it.lives > 0 || !it.is_alive)
            .runs(runs)
            .run()
    }
}

/// A handler returns an error for a sum that it should have capped.
pub mod bank {
    use super::*;

    #[derive(Debug, Serialize, Deserialize)]
    struct Deposit(u8);

    #[derive(Debug)]
    struct Overflow;

    fn deposit(Deposit(sum): Deposit, balance: &mut u8, planted: &Planted) -> Result<(), Overflow> {
        let capped = (!planted.0).then_some(u8::MAX);
        *balance = balance.checked_add(sum).or(capped).ok_or(Overflow)?;
        Ok(())
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        fn update() -> Result<(), Overflow>;
        resources { u8, Planted = Planted(has_bug) }
        commands { extern Deposit[8] => deposit }
        main {}
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug)).submit((0..200_u8).prop_map(Deposit)).runs(runs).run()
    }
}

/// A turret keeps the id of an entity that has been despawned.
pub mod stale_target {
    use helios::hecs::{Edits, Entity, Hecs, Query, World};

    use super::*;

    #[derive(Clone, Debug, Serialize, Deserialize)]
    enum Order {
        Spawn,
        Clear,
    }

    #[derive(Serialize, Deserialize)]
    struct Hp(u32);

    #[derive(Default, Serialize, Deserialize)]
    struct Target(Option<Entity>);

    fn obey(orders: EventReader<Order>, mut edits: Edits, mut all: Query<(Entity, &Hp)>) {
        for order in orders {
            match order {
                Order::Spawn => _ = edits.spawn((Hp(9),)),
                Order::Clear => all.iter().for_each(|(entity, _)| edits.despawn(entity)),
            }
        }
    }

    fn aim(target: &mut Target, mut all: Query<(Entity, &Hp)>, planted: &Planted) {
        let is_gone = target.0.is_some_and(|entity| all.get(entity).is_none());
        assert!(!(is_gone && planted.0), "the target is gone");
        target.0 = all.iter().map(|(entity, _)| entity).min();
    }

    gameloop! {
        #[save]
        struct Game;
        fn new(has_bug: bool);
        use Hecs;
        parts(World) { Hp }
        resources { Target, Planted = Planted(has_bug) }
        events { extern frame Order[8] }
        main { pass { obey } commit(Structural) pass { aim } }
    }

    pub fn explore(has_bug: bool, runs: usize) -> Result<Summary, Failure> {
        Explorer::new(|| Game::new(has_bug))
            .send(select(&[Order::Spawn, Order::Clear]))
            .invariant_system("all are whole", |mut all: Query<&Hp>| all.iter().all(|hp| hp.0 == 9))
            .runs(runs)
            .run()
    }
}

//! Parts in later versions of a game, and in replays.

use helios::hecs::{Edits, Entity, Query, World};
use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use serde::{Deserialize, Serialize};

use crate::{Frozen, Name, Pos, TICK, Vel};

struct Sprite;
struct Unlisted;

fn fly(mut all: Query<(&mut Pos, &Vel)>, wind: &i32) {
    all.iter().for_each(|(pos, vel)| pos.0 += vel.0 + wind);
}

fn steer(_: Query<(&Pos, &mut Vel)>) {}

gameloop! {
    #[save]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Vel, Frozen, #[save(skip)] Sprite }
    resources { #[save(skip)] i32 }
    main { pass { fly, steer } }
}

#[test]
fn a_divergence_names_the_part_and_its_writers_whatever_else_the_entities_have() {
    let mut game = Game::new();
    game.resource_mut::<World>().spawn((Pos(0), Vel(1), Sprite));
    game.resource_mut::<World>().spawn((Pos(0), Vel(2)));
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    game.run_frame(TICK, ()).unwrap();
    let file = game.finish().1.unwrap();
    assert_eq!(Replay::new(Game::new(), &file[..]).unwrap().run_frame(()), Ok(Some(())));

    let mut windy = Game::new();
    *windy.resource_mut() = 1;
    let error = Replay::new(windy, &file[..]).unwrap().run_frame(()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the replay diverges in frame 0: `Pos` differs, which can be written by `fly`"
    );
}

#[test]
fn an_unlisted_component_hides_no_difference() {
    fn select(mut all: Query<Entity>, mut edits: Edits) {
        all.iter().for_each(|entity| edits.insert_one(entity, Unlisted));
    }
    gameloop! {
        #[save]
        struct Game;
        use helios::hecs::Hecs;
        parts(World) { Pos, Vel }
        resources { #[save(skip)] i32 }
        main { pass { select, fly } }
    }
    let (mut game, mut windy) = (Game::new(), Game::new());
    game.resource_mut::<World>().spawn((Pos(0), Vel(1)));
    *windy.resource_mut() = 1;
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    game.run_frame(TICK, ()).unwrap();
    let error =
        Replay::new(windy, &game.finish().1.unwrap()[..]).unwrap().run_frame(()).unwrap_err();
    assert_eq!(error.divergence().unwrap().items, ["Pos"]);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Place {
    x: i32,
}

impl From<Pos> for Place {
    fn from(Pos(x): Pos) -> Self {
        Self { x }
    }
}

#[test]
fn parts_can_be_removed_added_and_migrated() {
    gameloop! {
        #[save]
        struct Later;
        use helios::hecs::Hecs;
        parts(World) { #[save(name = "Pos", was = [Pos])] Place, Frozen, Name }
    }
    let (mut game, mut later, mut file) = (Game::new(), Later::new(), Vec::new());
    let world = game.resource_mut::<World>();
    let handles = [world.spawn((Pos(3), Vel(1))), world.spawn((Pos(9),))];
    game.save(&mut file).unwrap();
    let report = later.load(&file[..]).unwrap();
    assert_eq!(
        report.to_string(),
        "the file lacks `Name`, and the loop lacks `Vel`, and the load has migrated `Pos`"
    );
    assert_eq!(
        later.run(|mut all: Query<&Place>| all.get_many(handles).unwrap().map(|place| place.x)),
        [3, 9]
    );
}

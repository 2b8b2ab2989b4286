use helios::hecs::{Edits, Entity, Query, World};
use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use helios::save::{Save, Saves};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use crate::history::{describe, stir};
use crate::{Frozen, Name, Pos, TICK, Vel};

#[derive(Serialize, Deserialize)]
struct Follows(Entity);

/// Has no `serde`.
struct Sprite;

fn trail(mut all: Query<(Entity, &Vel)>, mut edits: Edits) {
    if let Some((entity, &vel)) = all.iter().next() {
        let heir = edits.spawn((vel,));
        edits.spawn((Follows(heir),));
        edits.despawn(entity);
    }
}

gameloop! {
    #[save]
    #[derive(Clone)]
    #[dynamic(Twin)]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Vel, Name, Frozen }
}

fn saved(game: &impl Saves) -> Vec<u8> {
    let mut file = Vec::new();
    game.save(&mut file).unwrap();
    file
}

#[test]
fn a_loaded_world_has_the_same_past_and_the_same_future() {
    for seed in 0..100 {
        let (mut game, mut loaded, mut twin) = (Game::new(), Game::new(), Twin::new());
        stir(game.resource_mut(), seed, usize::try_from(seed).unwrap());
        stir(loaded.resource_mut(), seed + 1, 10);
        let file = saved(&game.clone());
        assert!(
            loaded.load(&file[..]).unwrap().is_exact() && twin.load(&file[..]).unwrap().is_exact()
        );
        assert_eq!(saved(&loaded), file);
        let worlds: [&mut World; 3] =
            [game.resource_mut(), loaded.resource_mut(), twin.resource_mut()];
        let [original, loaded, twin] = worlds.map(|world| {
            let past = describe(world);
            stir(world, !seed, 40);
            (past, describe(world))
        });
        assert_eq!([&loaded, &twin], [&original; 2], "seed {seed}");
    }
}

#[test]
fn a_recording_replays_edits_and_stored_handles() {
    gameloop! {
        #[save]
        struct Trail;
        use helios::hecs::Hecs;
        parts(World) { Vel, Follows }
        startup { |mut edits: Edits| { edits.spawn((Vel(1),)); } }
        main { pass { trail } }
    }
    let mut file = Vec::new();
    let mut game = Recorder::new(Trail::new(), &mut file).unwrap();
    (0..5).for_each(|_| game.run_frame(TICK, ()).unwrap());
    let (expected, middle) = (describe(game.resource()), saved(&*game));
    drop(game);
    let mut replay = Replay::new(Trail::new(), &file[..]).unwrap();
    while replay.run_frame(()).unwrap().is_some() {}
    assert_eq!(describe(replay.resource()), expected);

    let mut loaded = Trail::new();
    assert!(loaded.load(&middle[..]).unwrap().is_exact());
    let alive = loaded.run(|mut all: Query<&Follows>, mut found: Query<&Vel>| {
        all.iter().map(|follows| found.get(follows.0).is_some()).collect::<Vec<_>>()
    });
    assert_eq!(alive, [false, false, false, false, true]);
}

#[test]
fn a_component_that_is_not_listed_fails_the_save() {
    let (mut game, mut file) = (Game::new(), Vec::new());
    game.resource_mut::<World>().spawn((Pos(0), Sprite));
    let error = game.save(&mut file).unwrap_err().to_string();
    assert!(error.contains("World") && error.contains("not listed, beside `Pos`"), "{error}");
    assert!(file.is_empty() && !error.contains('\\'), "{error}");
}

#[test]
fn parts_can_be_reordered_renamed_retired_and_removed() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Place(i32);
    struct Retired;
    gameloop! {
        #[save]
        struct Next;
        use helios::hecs::Hecs;
        parts(World) { #[save(skip)] Sprite, #[save(skip, name = "Vel")] Retired, #[save(name = "Pos")] Place }
    }
    let (mut game, mut next) = (Game::new(), Next::new());
    let world = game.resource_mut::<World>();
    let entities =
        [world.spawn((Pos(1), Vel(1))), world.spawn((Pos(2),)), world.spawn((Vel(3), Frozen))];

    assert_eq!(next.load(&saved(&game)[..]).unwrap().unknown(), ["Name", "Frozen"]);
    next.resource_mut::<World>().insert_one(entities[0], Sprite).unwrap();
    assert!(next.load(&saved(&next)[..]).unwrap().is_exact());
    let found = next.run(|mut all: Query<(Option<&Place>, Option<&Sprite>)>| {
        entities.map(|it| {
            all.get(it).map(|(place, sprite)| (place.map(|place| place.0), sprite.is_some()))
        })
    });
    assert_eq!(found, [Some(1), Some(2), None].map(|place| Some((place, false))));
}

mod art {
    helios::plugin! {
        pub(super) plugin Art;
        parts(helios::hecs::World) { #[save(skip)] super::Sprite, crate::Name }
    }
}

#[test]
fn what_is_skipped_needs_no_serde() {
    gameloop! {
        #[save]
        struct WithoutEntities;
        #[save(skip)]
        use helios::hecs::Hecs;
        parts(World) { Sprite }
    }
    gameloop! {
        #[save]
        struct WithArt;
        use helios::hecs::Hecs;
        use art::Art;
    }
    let (mut bare, mut game) = (WithoutEntities::new(), WithArt::new());
    bare.resource_mut::<World>().spawn((Sprite,));
    assert_eq!(saved(&bare), saved(&WithoutEntities::new()));
    game.resource_mut::<World>().spawn((Sprite, Name("kept".into())));
    assert_eq!(Game::new().load(&saved(&game)[..]).unwrap().unknown(), ["Art::Name"]);
}

#[test]
fn a_world_that_makes_no_sense_is_refused() {
    #[derive(Serialize)]
    struct Rows {
        parts: &'static [&'static str],
        entities: Vec<u64>,
    }
    #[derive(Serialize)]
    struct Shape {
        archetypes: [Rows; 1],
        free: Vec<u64>,
    }
    /// Is saved in a world's place.
    struct Forged(Shape, Vec<Vec<i64>>);
    impl Save for Forged {
        type Decoded = ();

        fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut sequence = serializer.serialize_seq(Some(1 + self.1.len()))?;
            sequence.serialize_element(&self.0)?;
            self.1.iter().try_for_each(|column| sequence.serialize_element(column))?;
            sequence.end()
        }

        fn decode<'de, D: serde::Deserializer<'de>>(&self, from: D) -> Result<(), D::Error> {
            serde::de::IgnoredAny::deserialize(from).map(drop)
        }

        fn apply(&mut self, (): ()) {}
    }
    gameloop! {
        #[save]
        struct Forger;
        fn new(forged: Forged);
        resources { #[save(name = "::Hecs::World")] Forged = forged }
    }
    let load = |parts, live: &[u64], free: &[u64], columns: &[&[i64]]| {
        let handles = |ids: &[u64]| ids.iter().map(|id| 1 << 32 | id).collect();
        let shape =
            Shape { archetypes: [Rows { parts, entities: handles(live) }], free: handles(free) };
        let file = saved(&Forger::new(Forged(
            shape,
            columns.iter().map(|column| column.to_vec()).collect(),
        )));
        let mut game = Game::new();
        let outcome =
            game.load(&file[..]).map_or_else(|error| error.to_string(), |_| "loaded".into());
        assert_eq!(game.resource::<World>().is_empty(), outcome != "loaded");
        outcome
    };
    for (outcome, expected) in [
        (load(&["Pos"], &[2, 0], &[1], &[&[5, 6]]), "loaded"),
        (load(&["Pos"], &[0, 0], &[], &[&[5, 6]]), "0v1 is out of place"),
        (load(&["Pos"], &[0], &[0], &[&[5]]), "0v1 is out of place"),
        (load(&["Pos"], &[4_000_000_000], &[], &[&[5]]), "4000000000v1 is out of place"),
        (load(&["Pos"], &[0, 1], &[], &[&[5]]), "one value for each entity"),
        (load(&["Pos"], &[0], &[], &[&[5, 6]]), "one value for each entity"),
        (load(&["Pos", "Pos"], &[0], &[], &[&[5], &[6]]), "not in order, once each"),
        (load(&["Pos", "Vel"], &[0], &[], &[&[5]]), "a column of `Vel` is missing"),
        (load(&["Pos"], &[0], &[], &[&[i64::MAX]]), "in the part `Pos`"),
    ] {
        assert!(outcome.contains(expected), "{outcome:?} does not say {expected:?}");
    }
}

//! Scenes, adapters and pipelines.

use helios::prelude::*;
use helios::save::ErrorKind;
use helios::tick::{Adapter, Component, Context, EntityId, Job, Mode, Pipeline, Scene, Tick};
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, assert_error, moved, refusal, saved, with_data};

#[derive(Serialize, Deserialize)]
struct Letter(char);

impl Tick<String> for Letter {
    fn tick(&mut self, _: Duration, log: &mut Context<'_, String>) {
        log.push(self.0);
    }
}

impl Component<Self, String> for Letter {
    fn tick(&mut self, _: &mut Self, _: Duration, log: &mut Context<'_, String>) {
        log.push(self.0);
    }
}

struct Nap;

impl Job for Nap {
    type Loaded = ();
    type Decoded = ();
    type Error = ();

    fn load(self) -> Result<(), ()> {
        Ok(())
    }

    fn decode((): ()) -> Result<(), ()> {
        Ok(())
    }
}

type Stage = Scene<Adapter<u32>, Letter, Letter>;

gameloop! {
    #[save]
    struct Theatre;
    fn new(capacity: usize);
    resources {
        String,
        Vec<EntityId>,
        Stage = Scene::new(Adapter::new(0, |ticks, _| *ticks += 1), capacity, capacity),
        Adapter<u8> = Adapter::new(0, |_, _| {}),
        Pipeline<Nap> = Pipeline::new(Mode::Inline, 1),
    }
    main { pass { Stage::update::<String> } }
}

/// The fixture was made from it. Its slots are not in the order of addition.
fn staged() -> Theatre {
    let mut game = Theatre::new(4);
    game.run(|stage: &mut Stage, ids: &mut Vec<EntityId>, value: &mut Adapter<u8>| {
        ids.extend("abc".chars().filter_map(|letter| stage.add(Letter(letter)).ok()));
        stage.remove(ids[0]);
        ids.extend(stage.add(Letter('d')).ok());
        let parts = ['1', '2', '3'].map(|letter| stage.attach(ids[1], Letter(letter)).unwrap());
        stage.detach(parts[0]);
        let last = stage.attach(ids[1], Letter('4')).unwrap();
        let switches = stage.switches_mut();
        assert!(switches.enable(ids[3]) && switches.enable(ids[1]));
        assert!(switches.enable(last) && switches.enable(parts[1]));
        switches.forbid(ids[2]);
        **value = 7;
    });
    game.update(FRAME);
    game
}

fn assert_goes_on(mut game: Theatre) {
    game.run(|stage: &mut Stage, ids: &Vec<EntityId>| {
        assert!(stage.entity(ids[0]).is_none() && !stage.switches_mut().enable(ids[2]));
        let added = stage.add(Letter('e')).unwrap();
        stage.switches_mut().enable(added);
    });
    game.update(FRAME);
    assert_eq!(game.resource::<String>(), "b24db24de");
    assert_eq!((*game.resource::<Stage>().module, **game.resource::<Adapter<u8>>()), (2, 7));
}

#[test]
fn a_scene_keeps_its_ids_its_switches_and_its_order() {
    assert_goes_on(moved(&staged(), Theatre::new(9)));
    let message =
        "cannot load `Stage`: the pool has used 3 slots, which is beyond its capacity of 2";
    assert_error(&refusal(&mut Theatre::new(2), &saved(&staged())), ErrorKind::Mismatch, message);
}

#[test]
fn a_scene_of_version_1_loads() {
    let mut game = Theatre::new(4);
    assert!(game.load(&include_bytes!("fixtures/version-1-scene.save")[..]).unwrap().is_exact());
    assert_goes_on(game);
}

#[test]
fn a_scene_with_any_small_number_changed_is_refused_or_runs() {
    let (file, mut refused) = (saved(&staged()), 0);
    for (position, number) in
        (0..file.len()).flat_map(|position| (0..4).map(move |it| (position, it)))
    {
        let mut is_changed = false;
        let file = with_data(&file, "Stage", |data| {
            if let Some(byte @ ..8) = data.get_mut(position) {
                is_changed = std::mem::replace(byte, number) != number;
            }
        });
        let mut game = Theatre::new(4);
        if is_changed && game.load(&*file).inspect_err(|_| refused += 1).is_ok() {
            game.update(FRAME);
            game.run(|stage: &mut Stage, ids: &Vec<EntityId>| {
                for &id in ids {
                    stage.remove(id);
                }
            });
            assert!(game.load(&*saved(&game)).unwrap().is_exact());
        }
    }
    assert!(refused > 20, "only {refused} were refused");
}

#[test]
fn a_pipeline_is_saved_and_loaded_only_while_it_is_idle() {
    let submit = |game: &mut Theatre| game.resource_mut::<Pipeline<Nap>>().submit(Nap).unwrap();
    let mut game = Theatre::new(1);
    let (idle, first) = (saved(&game), submit(&mut game));
    let cause = "`Pipeline<Nap>`: the pipeline has jobs under way";
    assert_error(
        &game.save(Vec::new()).unwrap_err(),
        ErrorKind::Unsavable,
        &format!("cannot save {cause}"),
    );
    assert_error(
        &game.load(&*idle).unwrap_err(),
        ErrorKind::Mismatch,
        &format!("cannot load {cause}"),
    );
    while game.resource_mut::<Pipeline<Nap>>().advance(Ok).is_none() {}
    let next = submit(&mut moved(&game, Theatre::new(1)));
    assert!(next != first && next == submit(&mut game));
}

//! Random edits, direct changes, clears, flushes, snapshots and loads, against a plain map.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use helios::hecs::{Edits, Entity, EntityBuilder, Query, World};
use helios::prelude::*;

use crate::{Pos, TICK, Vel};

type Parts = (Option<Pos>, Option<Vel>);

#[derive(Clone, Copy)]
enum Change {
    Spawn(Pos),
    Insert(Vel),
    Remove,
    Despawn,
    /// The place of a `Look` among the edits.
    Look,
}

#[derive(Clone, Default)]
struct Model {
    entities: BTreeMap<Entity, Parts>,
    unborn: BTreeSet<Entity>,
    waiting: Vec<(Entity, Change)>,
    /// Every handle that this world has given out, dead or alive.
    handles: Vec<Entity>,
    rng: Rng,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Look;

impl Model {
    fn any_handle(&mut self) -> Entity {
        let live = self.rng.choice(self.entities.keys()).copied().filter(|_| self.rng.u8(..4) > 0);
        live.or_else(|| self.rng.choice(&self.handles).copied()).unwrap_or(Entity::DANGLING)
    }

    fn add(&mut self, entity: Entity, parts: Parts) {
        assert!(!self.handles.contains(&entity), "{entity:?} is given out twice");
        self.handles.push(entity);
        self.entities.insert(entity, parts);
    }

    fn apply(&mut self, entity: Entity, change: Change) {
        match (change, self.entities.get_mut(&entity)) {
            (Change::Spawn(pos), Some(parts)) => {
                parts.0 = self.unborn.remove(&entity).then_some(pos);
            }
            (Change::Insert(vel), Some(parts)) => parts.1 = Some(vel),
            (Change::Remove, Some(parts)) => parts.1 = None,
            (Change::Despawn, _) => drop(self.entities.remove(&entity)),
            _ => {}
        }
    }

    fn flush_to_next_look(&mut self) {
        while !self.waiting.is_empty() {
            match self.waiting.remove(0) {
                (_, Change::Look) => return,
                (entity, change) => self.apply(entity, change),
            }
        }
    }

    fn forget_entities(&mut self) {
        self.entities.clear();
        self.waiting.retain(|(_, change)| matches!(change, Change::Look));
    }
}

fn edit(model: &mut Model, mut edits: Edits, mut looks: CommandWriter<Look>) {
    for _ in 0..model.rng.u8(..5) {
        let (mut entity, number) = (model.any_handle(), model.rng.i32(..));
        let change = match model.rng.u8(..7) {
            kind @ (0 | 1) => {
                let pos = Pos(number);
                entity = if kind == 0 {
                    edits.spawn((pos,))
                } else {
                    edits.spawn_built(EntityBuilder::new().add(pos))
                };
                model.add(entity, (None, None));
                model.unborn.insert(entity);
                Change::Spawn(pos)
            }
            2 => {
                edits.insert_one(entity, Vel(number));
                Change::Insert(Vel(number))
            }
            3 => {
                edits.remove_one::<Vel>(entity);
                Change::Remove
            }
            4 | 5 => {
                edits.despawn(entity);
                Change::Despawn
            }
            _ => {
                looks.push(Look);
                Change::Look
            }
        };
        model.waiting.push((entity, change));
    }
}

fn change_directly(model: &mut Model, world: &mut World) {
    let entity = model.any_handle();
    match model.rng.u8(..100) {
        0 => {
            world.clear();
            model.forget_entities();
        }
        1 => {
            *world = World::new();
            model.forget_entities();
            model.handles.clear();
            model.unborn.clear();
        }
        2..6 => (0..60).for_each(|x| model.add(world.spawn((Pos(x),)), (Some(Pos(x)), None))),
        6..20 => model.add(world.spawn(()), (None, None)),
        20..40 => {
            assert_eq!(
                world.insert_one(entity, Vel(7)).is_ok(),
                model.entities.contains_key(&entity)
            );
            model.apply(entity, Change::Insert(Vel(7)));
        }
        40..60 => {
            assert_eq!(world.despawn(entity).is_ok(), model.entities.remove(&entity).is_some());
        }
        _ => {}
    }
}

type Everything<'w> = Query<'w, (Entity, Option<&'static Pos>, Option<&'static Vel>)>;

fn rows(mut all: Everything) -> Vec<(Entity, Parts)> {
    all.iter().map(|(entity, pos, vel)| (entity, (pos.copied(), vel.copied()))).collect()
}

fn compare(model: &Model, mut all: Everything, mut moving: Query<&Vel>) {
    let born = model.entities.iter().filter(|(entity, _)| !model.unborn.contains(entity));
    let expected: BTreeMap<_, _> = born.map(|(&entity, &parts)| (entity, parts)).collect();
    assert_eq!([all.len(), all.iter().len(), all.iter().count()], [expected.len(); 3]);
    let count = expected.values().filter(|parts| parts.1.is_some()).count();
    assert_eq!([moving.len(), moving.iter().count()], [count; 2]);
    for &entity in &model.handles {
        assert_eq!(all.contains(entity), expected.contains_key(&entity));
        assert_eq!(moving.get(entity).copied(), expected.get(&entity).and_then(|parts| parts.1));
    }
    assert_eq!(BTreeMap::from_iter(rows(all)), expected);
}

fn look(_: Look, model: &mut Model, all: Everything, moving: Query<&Vel>) {
    model.flush_to_next_look();
    compare(model, all, moving);
}

gameloop! {
    #[derive(Clone)]
    #[save]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Vel }
    resources { #[save(skip)] Model }
    commands { Look => look }
    managers { Model::flush_to_next_look }
    main {
        pass { edit, compare, change_directly, compare, edit }
        commit(FlushCommands | FlushManagers)
        pass { compare, edit, change_directly }
    }
}

/// All that decides how a game goes on: its rows in order, and its next handles.
fn shape(game: &mut Game) -> (Vec<(Entity, Parts)>, Vec<Entity>) {
    let mut world = game.resource::<World>().clone();
    let free = world.freelist().len();
    let next = (0..free + 2).map(|_| world.spawn(())).collect();
    (game.run(rows), next)
}

#[test]
fn a_world_is_a_map_from_handles_to_components() {
    for seed in 0..40 {
        let (mut game, mut rng) = (Game::new(), Rng::with_seed(seed));
        game.resource_mut::<Model>().rng = rng.fork();
        let mut snapshot = game.clone();
        let mut expected = shape(&mut game);
        for _ in 0..60 {
            game.update(TICK);
            let mut file = Vec::new();
            game.save(&mut file).unwrap();
            match rng.u8(..6) {
                0 | 1 => {
                    snapshot.clone_from(&game);
                    expected = shape(&mut game);
                    assert_eq!(shape(&mut snapshot), expected, "seed {seed}");
                }
                2 => {
                    game.clone_from(&snapshot);
                    assert_eq!(shape(&mut game), expected, "seed {seed}");
                    game.resource_mut::<Model>().rng = rng.fork();
                }
                3 => {
                    let before = shape(&mut game);
                    *game.resource_mut::<World>() = World::new();
                    assert!(game.load(&file[..]).unwrap().is_exact());
                    assert_eq!(shape(&mut game), before, "seed {seed}");
                }
                _ => {}
            }
            game.run(compare);
        }
    }
}

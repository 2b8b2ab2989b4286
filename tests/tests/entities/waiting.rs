//! When the edits of managers, of `run` and of exit hooks are carried out.

use helios::hecs::{Edits, EntityBuilder, Query, World, despawn_all};
use helios::prelude::*;

use crate::{Frozen, Name, Pos, TICK, both};

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Mode {
    Level,
    Menu,
}

#[derive(Clone)]
struct Delivered;

/// What each looker has counted.
type Counts = Vec<(&'static str, usize)>;

fn place(mut edits: Edits) {
    edits.spawn((Pos(0),));
}

fn deliver(mut edits: Edits, mut news: EventWriter<Delivered>) {
    edits.spawn((Frozen,));
    news.push(Delivered);
}

fn later_manager(all: Query<&Frozen>, counts: &mut Counts) {
    counts.push(("manager", all.len()));
}

fn listener(_: &Delivered, all: Query<&Frozen>, placed: Query<&Pos>, counts: &mut Counts) {
    counts.extend([("listener", all.len()), ("placed", placed.len())]);
}

mod managed {
    use super::*;

    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        use helios::hecs::Hecs;
        parts(World) { Pos, Frozen }
        resources { Counts }
        events { immediate Delivered[1] => listener }
        managers { deliver, later_manager }
        main { pass { place } commit(FlushManagers) }
    }

    #[test]
    fn a_managers_edits_come_before_the_listeners_and_leave_a_systems_waiting() {
        both!(|game| {
            game.start();
            let before = game.run(|all: Query<&Frozen>, counts: &mut Counts| {
                counts.clear();
                all.len()
            });
            game.update(TICK);
            let expected = [("manager", before), ("listener", before + 1), ("placed", 0)];
            assert_eq!(game.resource::<Counts>()[..3], expected);
            assert_eq!(game.run(|placed: Query<&Pos>| placed.len()), 1);
        });
    }
}

gameloop! {
    #[dynamic(Twin)]
    struct Game;
    use helios::hecs::Hecs;
    parts(World) { Pos, Frozen, Name }
    states { Mode = Mode::Level }
    exit(Mode::Level) { place, despawn_all::<Pos> }
}

#[test]
fn run_applies_its_edits_before_it_returns() {
    both!(|game| {
        let mut builder = EntityBuilder::new();
        let made = game.run(|mut edits: Edits, places: Query<&Pos>| {
            let named = edits.spawn_built(builder.add(Pos(1)).add(Name("one".into())));
            let made = [named, edits.spawn_built(builder.add(Pos(2)))];
            assert!(places.is_empty());
            made
        });
        let found = game.run(|mut all: Query<(&Pos, Option<&Name>)>| {
            all.get_many(made).unwrap().map(|(pos, name)| (pos.0, name.is_some()))
        });
        assert_eq!(found, [(1, true), (2, false)]);
        assert_eq!(builder.component_types().count(), 0);
    });
}

#[test]
fn despawn_all_takes_what_an_earlier_edit_spawns() {
    both!(|game| {
        let world = game.resource_mut::<World>();
        world.spawn((Pos(1), Frozen));
        let survivor = world.spawn((Frozen,));
        game.update(TICK);
        game.set_state(Mode::Menu);
        game.update(TICK);
        let world = game.resource::<World>();
        assert!(world.len() == 1 && world.contains(survivor));
    });
}

#[test]
fn an_edit_with_a_handle_of_the_old_world_does_not_reach_a_later_spawn() {
    use helios::hecs::Entity;

    struct Look;

    fn restart(world: &mut World, old: &mut Entity) {
        *old = world.spawn(());
        *world = World::new();
    }

    fn edit(old: &Entity, mut edits: Edits, mut looks: CommandWriter<Look>) {
        edits.despawn(*old);
        looks.push(Look);
        assert_eq!(edits.spawn((Pos(0),)), *old);
    }

    gameloop! {
        use helios::hecs::Hecs;
        parts(World) { Pos }
        resources { Entity = Entity::DANGLING }
        commands { Look[1] => |_: Look, all: Query<Entity>| assert!(all.is_empty()) }
        main { pass { restart, edit } }
    }
    let mut game = GameLoop::new();
    game.update(TICK);
    assert_eq!(game.run(|placed: Query<&Pos>| placed.len()), 1);
}

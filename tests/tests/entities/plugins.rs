//! Parts that plugins own and need.

use helios::hecs::{Query, World};
use helios::prelude::*;

use crate::{Frozen, Name, Pos, TICK, Vel, both, groups};

mod motion {
    use helios::hecs::{Query, World};

    use crate::{Pos, Vel};

    fn fly(mut bodies: Query<(&mut Pos, &Vel)>) {
        bodies.iter().for_each(|(pos, vel)| pos.0 += vel.0);
    }

    helios::plugin! {
        pub plugin Motion;
        needs { World }
        parts(World) { Pos, Vel }
        stage step { fly }
    }
}

mod nursery {
    use helios::hecs::{Edits, Hecs, Query};

    use crate::{Name, Pos, Vel};

    fn breed(mut edits: Edits) {
        edits.spawn((Pos(0), Vel(2), Name(String::new())));
    }

    fn label(mut named: Query<(&mut Name, &Pos)>) {
        named.iter().for_each(|(name, pos)| name.0 = pos.0.to_string());
    }

    fn shout(mut named: Query<&mut Name>) {
        named.iter().for_each(|name| name.0.push('!'));
    }

    helios::plugin! {
        pub plugin Nursery;
        needs { plugin Hecs, part Name }
        startup { breed }
        stage label needs { part crate::Pos } { parallel pass { label, breed, shout } }
    }
}

mod census {
    use helios::hecs::{Component, Query, World};

    fn count<C: Component>(mut all: Query<&C>, total: &mut usize) {
        *total += all.iter().len();
    }

    helios::plugin! {
        pub plugin Census<C: Component>;
        resources { usize }
        parts(World) { C }
        stage step { count::<C> }
    }
}

mod simulation {
    helios::plugin! {
        pub plugin Simulation;
        use helios::hecs::Hecs;
        use super::motion::Motion;
        parts(helios::hecs::World) { crate::Name }
        stage step { pass { Motion::step } }
    }
}

mod watcher {
    use helios::hecs::Query;

    use crate::{Name, Vel};

    helios::plugin! {
        pub plugin Watcher;
        needs { plugin super::simulation::Simulation }
        stage step { |mut all: Query<(&Name, &mut Vel)>| all.iter().for_each(|(_, vel)| vel.0 *= 10) }
    }
}

fn names(mut all: Query<&Name>) -> Vec<String> {
    all.iter().map(|name| name.0.clone()).collect()
}

#[test]
fn plugins_and_their_host_list_parts_of_one_world() {
    gameloop! {
        #[derive(Clone)]
        #[dynamic(Twin)]
        struct Game;
        use motion::Motion;
        use nursery::Nursery;
        use census::Census<Frozen>;
        use helios::hecs::Hecs;
        parts(World) { Name }
        main { parallel pass { Motion::step, Census::step } Nursery::label }
    }
    assert_eq!(
        groups(Game::PLAN),
        ["Motion::fly, Census::count<Frozen>", "Nursery::label, Nursery::breed", "Nursery::shout"]
    );
    both!(|game| {
        game.resource_mut::<World>().spawn((Frozen,));
        game.update(TICK);
        assert_eq!(
            (game.run(names), *game.resource::<usize>()),
            (vec!["2!".into(), String::new()], 1)
        );
    });

    let mut game = Game::new();
    game.resource_mut::<World>().spawn((Pos(1), Vel(1), Frozen, Name("copied".into())));
    assert_eq!(game.clone().run(names), ["copied"]);
}

#[test]
fn a_plugin_hands_on_the_parts_of_those_that_it_includes() {
    gameloop! {
        #[derive(Clone)]
        struct Game;
        use simulation::Simulation;
        use watcher::Watcher;
        #[unplaced(label)]
        use nursery::Nursery;
        main { pass { Watcher::step } Simulation::step }
    }
    let mut game = Game::new();
    game.update(TICK);
    assert_eq!(game.clone().run(|mut all: Query<&Pos>| all.iter().next().copied()), Some(Pos(20)));
}

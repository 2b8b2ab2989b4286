//! Plugins that include others.

use helios::plugin;
use helios::prelude::*;

use crate::{Log, both, frame, say};

pub struct Inward;
pub struct Outward;
pub struct Lamp(bool);

mod inner {
    use super::{EventReader, EventWriter, Inward, Lamp, Log, plugin, say};

    plugin! {
        pub plugin Inner;
        needs { Log }
        events { pass Inward[2] }
        stage push { pass { |mut events: EventWriter<Inward>| events.push(Inward) } }
        stage read { pass { |events: EventReader<Inward>, log: &mut Log| log.0.push(format!("in{}", events.len())) } }
        stage swap { commit }
        stage light needs { Lamp } { pass { say("lit") if (|lamp: &Lamp| lamp.0) } }
        stage greet { say("hello") }
    }
}

plugin! {
    pub plugin Outer;
    use inner::Inner;
    needs { Log }
    events { pass Outward[2] }
    startup { Inner::greet }
    stage step {
        Inner::push
        pass { |mut events: EventWriter<Outward>| events.push(Outward) }
        commit
        Inner::read if (|log: &Log| log.0.is_empty())
        Inner::swap
        pass { |events: EventReader<Outward>, log: &mut Log| log.0.push(format!("out{}", events.len())) }
    }
    stage light needs { Lamp } { Inner::light }
    stage greet { Inner::greet, say("again") }
}

#[test]
fn a_commit_swaps_the_events_of_inner_plugins_and_not_of_outer_ones() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        #[unplaced(light, greet)]
        use Outer;
        resources { Log }
        main { Outer::step }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "hello out1");
        assert_eq!(frame!(game), "in1 out1");
    });
}

#[test]
fn an_inner_condition_waits_for_the_outer_one() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Outer as Shared;
        resources { Log, Lamp = Lamp(true) }
        main {
            Shared::step if (|lamp: &Lamp| !lamp.0)
            Shared::light
            pass { Shared::greet }
        }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "hello lit hello again");
        assert_eq!(frame!(game), "lit hello again");
        game.resource_mut::<Lamp>().0 = false;
        assert_eq!(frame!(game), "in1 out1 hello again");
    });
}

//! What `amend` adds to another owner's channel.

use helios::plugin;
use helios::prelude::*;

use crate::{Log, both, frame, say};

pub struct Sound;
pub struct Ping;
pub struct Order;

fn hear(_: &Sound, log: &mut Log) {
    log.0.push("owner".into());
}

plugin! {
    plugin Audio;
    needs { Log }
    events { immediate Sound[1] => [hear], frame Ping[2] }
    commands { Order[8] => |_: Order, log: &mut Log| say("order")(log) }
    stage step { pass { |mut sounds: EventWriter<Sound>| sounds.push(Sound) } }
}

plugin! {
    plugin Rumble;
    needs { Log }
    events {
        amend Sound => [|_: &Sound, log: &mut Log| say("rumble")(log)],
        amend extern Ping[5],
    }
}

#[test]
fn amendments_add_up_and_listeners_follow_the_owners() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Rumble;
        events {
            amend self::Sound => [|_: &Sound, log: &mut Log| say("host")(log)],
            amend extern Audio::Ping[3, drop],
        }
        commands { amend extern Order[2] }
        use Audio;
        resources { Log }
        main { Audio::step }
    }
    both!(|game = new()| {
        assert!(game.submit(Order).is_ok() && game.send(Ping).is_ok());
        assert_eq!(frame!(game), "order owner rumble host");
        let capacities: Vec<_> = game.stats().iter().map(|channel| channel.capacity).collect();
        assert_eq!(capacities, [1, 5, 8]);
    });
}

#[test]
fn an_option_needs_no_capacity() {
    gameloop! {
        #[unplaced(step)]
        use Audio;
        resources { Log }
        events { amend extern Ping[grow] }
        main {}
    }
    let mut game = GameLoop::new();
    assert!((0..100).all(|_| game.send(Ping).is_ok()));
}

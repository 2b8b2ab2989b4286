//! What a placed stage does.

use std::rc::Rc;

use helios::prelude::*;
use helios::{Local, plugin};

use crate::{Log, both, frame, say};

#[derive(Clone, Copy, Default, State)]
pub enum Mode {
    #[default]
    Running,
    Paused,
}

#[derive(Clone)]
pub struct Contact(pub u8);
#[derive(Clone)]
pub struct Hit(pub u8);

fn detect(mut contacts: EventWriter<Contact>) {
    contacts.push(Contact(1));
}

fn resolve(contacts: EventReader<Contact>, log: &mut Log) {
    log.0.extend(contacts.iter().map(|contact| format!("resolve{}", contact.0)));
}

fn score(hits: EventReader<Hit>, contacts: EventReader<Contact>, log: &mut Log) {
    log.0.extend(hits.iter().map(|hit| format!("hit{}", hit.0)));
    log.0.extend(contacts.iter().map(|contact| format!("contact{}", contact.0)));
}

plugin! {
    plugin Physics;
    needs { Log }
    events { pass Contact[4] }
    stage step fixed {
        pass { detect }
        commit
        pass { resolve }
    }
}

#[test]
fn a_plugins_commit_leaves_the_hosts_events_visible() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Physics;
        resources { Log }
        events { pass Hit[4] }
        main fixed(hz = 100) {
            pass { |mut hits: EventWriter<Hit>| hits.push(Hit(7)) }
            commit
            Physics::step
            pass { score }
            commit
            pass { #[allow(empty_readers, lost_events)] |contacts: EventReader<Contact>| assert!(contacts.is_empty()) }
        }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "resolve1 hit7 contact1");
        assert_eq!(frame!(game), "resolve1 hit7 contact1");
    });
}

#[test]
fn a_stage_can_be_placed_twice() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Physics;
        resources { Log }
        main fixed(hz = 100) {
            #[allow(lost_events)] Physics::step
            #[allow(lost_events)] Physics::step
        }
    }
    both!(|game = new()| { assert_eq!(frame!(game), "resolve1 resolve1") });
}

plugin! {
    plugin Echo;
    needs { Log }
    events { #[allow(empty_readers, lost_events)] pass Contact[4] }
    stage step { pass { say("first") } commit pass { detect, resolve } }
}

#[test]
fn what_is_pushed_after_a_plugins_commit_is_not_visible_yet() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Echo;
        resources { Log }
        main { Echo::step }
    }
    both!(|game = new()| { assert_eq!(frame!(game), "first") });
}

pub struct Open(bool);
pub struct Note;

impl Note {
    fn execute(self, log: &mut Log) {
        let Self = self;
        log.0.push("note".into());
    }
}

plugin! {
    plugin Door;
    needs { Log, Open }
    commands { extern Note[1] }
    stage step {
        pass { say("first"), |open: &mut Open| open.0 = false }
        commit(FlushCommands)
        pass { say("second") }
    }
    stage list { say("a"), |open: &mut Open| open.0 = false, say("b") }
}

fn is_open(open: &Open, log: &mut Log) -> bool {
    log.0.push("asked".into());
    open.0
}

#[test]
fn a_placements_condition_is_evaluated_once_and_its_commits_always_run() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        #[unplaced(list)]
        use Door;
        resources { Log, Open = Open(true) }
        main {
            Door::step(Mode::Running) if is_open
            pass { say("after") }
        }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "asked first second after");
        assert!(game.submit(Note).is_ok());
        assert_eq!(frame!(game), "asked note after");
        game.resource_mut::<Open>().0 = true;
        game.set_state(Mode::Paused);
        assert_eq!(frame!(game), "after");
    });
}

#[test]
fn a_list_is_placed_as_one_entry() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        #[unplaced(step)]
        use Door;
        resources { Log, Open = Open(true) }
        enter(Mode::Paused) { say("pausing"), Door::list }
        main {
            pass(Mode::Running) {
                say("last") after Door::list,
                Door::list if (|open: &Open, log: &mut Log| is_open(open, log)),
                say("early") before Door::list,
            }
        }
    }
    both!(|game = new()| {
        assert_eq!(frame!(game), "asked early a b last");
        assert_eq!(frame!(game), "asked early last");
        game.set_state(Mode::Paused);
        assert_eq!(frame!(game), "pausing a b");
    });
}

fn count(hits: EventReader<Hit>, mut total: Local<usize>, log: &mut Log) {
    *total += hits.len();
    log.0.push(total.to_string());
}

plugin! {
    #[derive(Clone)]
    plugin Counter;
    needs { Log, event Hit }
    stage step { pass { count } }
}

#[test]
fn a_placement_takes_hold_and_reset() {
    gameloop! {
        #[derive(Clone)]
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Counter;
        resources { Log }
        events { extern stream Hit[4] }
        main {
            #[hold(Hit)] #[reset(Mode::Running)]
            Counter::step(Mode::Running)
        }
    }
    both!(|game = new()| {
        assert!(game.send(Hit(0)).is_ok() && game.send(Hit(0)).is_ok());
        assert_eq!(frame!(game), "2");
        game.set_state(Mode::Paused);
        assert!(game.send(Hit(0)).is_ok());
        assert_eq!(frame!(game), "");
        game.set_state(Mode::Running);
        assert_eq!(frame!(game), "1");
    });
    let mut game = Game::new();
    assert!(game.send(Hit(0)).is_ok());
    frame!(game);
    let mut copy = game.clone();
    assert_eq!(frame!(copy), "1");
}

plugin! {
    plugin Gun;
    events { stream Hit[4] }
    stage fire { pass { |mut hits: EventWriter<Hit>| hits.push(Hit(0)) } }
}

plugin! {
    plugin Range;
    needs { Log }
    use Gun;
    stage step { pass { #[hold(Gun::Hit)] count } Gun::fire }
}

/// The warning about a pause suggests this spelling.
#[test]
fn hold_takes_an_event_by_the_name_of_its_plugin() {
    macro_rules! keeps_the_hit_through_a_pause {
        ($($sections:tt)*) => {{
            gameloop! {
                #[cfg_attr(feature = "dynamic", dynamic(Twin))]
                struct Game;
                resources { Log }
                $($sections)*
            }
            both!(|game = new()| {
                let logs = [Mode::Running, Mode::Paused, Mode::Running].map(|mode| {
                    game.set_state(mode);
                    frame!(game)
                });
                assert_eq!(logs, ["0", "", "1"]);
            });
        }};
    }
    keeps_the_hit_through_a_pause! {
        use Gun as Pistol;
        use Counter;
        main(Mode::Running) { #[hold(Pistol::Hit)] Counter::step Pistol::fire }
    }
    keeps_the_hit_through_a_pause! {
        use Range;
        main(Mode::Running) { Range::step }
    }
}

#[derive(Default)]
pub struct Left(u8);
#[derive(Default)]
pub struct Right(u8);

plugin! {
    plugin Sides;
    needs { Log }
    resources { Left, Right }
    stage step {
        parallel pass {
            show: |left: &Left, right: &Right, log: &mut Log| log.0.push(format!("{}{}", left.0, right.0)),
            (|left: &mut Left| left.0 += 1) before show,
            (|right: &mut Right| right.0 += 2) before show,
        }
    }
    #[cfg(any())]
    stage debug { pass { missing } }
}

#[test]
fn labels_are_the_plugins_own_and_a_disabled_stage_is_empty() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Sides;
        resources { Log }
        pre { Sides::step }
        main {
            Sides::step
            Sides::debug
            pass { show: say("host"), say("first") before show }
        }
    }
    both!(|game = new()| { assert_eq!(frame!(game), "12 24 first host") });
}

plugin! {
    plugin Halves;
    fn update() -> Result<(), &'static str>;
    needs { Left, Right, Rc<u8> }
    stage left { |left: &mut Left| left.0 += 1, |left: &mut Left| left.0 *= 3 }
    stage right { |right: &mut Right| if right.0 == 0 { right.0 = 2; Ok(()) } else { Err("again") } }
    stage shared { |right: &mut Right, step: &Rc<u8>| right.0 += **step }
}

#[test]
fn lists_run_side_by_side_in_a_parallel_pass() {
    gameloop! {
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        fn update() -> Result<(), &'static str>;
        use Halves;
        resources { Left, Right, Rc<u8> = Rc::new(5) }
        main {
            parallel pass { Halves::left, Halves::right }
            pass { Halves::left, Halves::shared }
        }
    }
    assert!(
        Game::PLAN.to_string().contains("group 1: Halves::|left: &mut Left| .., Halves::|right")
    );
    both!(|game = new()| {
        assert_eq!(game.update(Duration::ZERO), Ok(()));
        assert_eq!((game.resource::<Left>().0, game.resource::<Right>().0), (12, 7));
        assert_eq!(game.update(Duration::ZERO), Err("again"));
    });
}

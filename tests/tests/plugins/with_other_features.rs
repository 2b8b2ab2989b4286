//! Plugins that use the rest of helios.

use helios::conditions::{every, on_event};
use helios::prelude::*;
use helios::{Local, Pace, Param, Transition, plugin};

use crate::{Log, both, frame, say};

#[derive(Clone, Copy, Debug, Default, State)]
pub enum Mode {
    #[default]
    On,
    Off,
}

pub struct Sim;
pub struct Beat;

#[derive(Param)]
struct Drum<'w> {
    count: Local<'w, u8>,
    log: &'w mut Log,
}

fn play(mut drum: Drum) {
    *drum.count += 1;
    drum.log.0.push(format!("beat{}", *drum.count));
}

const PLAYING: StateMask<Mode> = mask!(Mode::On);

plugin! {
    plugin Band<const EVERY: u64>;
    needs { Log, Pace<Sim>, state Mode }
    events { stream Beat[2] in PLAYING }
    stage step(PLAYING) fixed {
        pass { (|mut beats: EventWriter<Beat>| beats.push(Beat)) if every(Duration::from_millis(EVERY)) }
        pass { #[reset(Mode::On)] play if on_event::<Beat> && !(|pace: &Pace<Sim>| pace.is_paused()) }
    }
    stage change { |change: Transition<Mode>, log: &mut Log| log.0.push(format!("{:?}", change.to())) }
}

#[test]
fn timers_locals_paces_and_transitions_work_inline() {
    gameloop! {
        #[no_alloc]
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Band<20>;
        resources { Log }
        states { Mode }
        exit(Mode::On) { Band::change }
        main fixed(hz = 100, pace = Sim) { Band::step }
    }
    both!(|game = new()| {
        assert_eq!([(); 4].map(|()| frame!(game)), ["", "beat1", "", "beat2"]);
        game.set_state(Mode::Off);
        assert_eq!(frame!(game), "Some(Off)");
        game.set_state(Mode::On);
        assert_eq!([(); 2].map(|()| frame!(game)), ["", "beat1"]);
    });
}

plugin! {
    plugin Either;
    needs { Log }
    stage step {
        pass(Mode::On) { first: say("on"), say("early") before first }
        pass(Mode::Off) { first: say("off"), say("early") before first }
    }
}

#[test]
fn a_constraint_ignores_a_pass_that_cannot_run_with_its_own() {
    gameloop! {
        use Either;
        resources { Log }
        states { Mode = Mode::Off }
        main { pass { say("host") } Either::step if (|| true) }
    }
    let mut game = GameLoop::new();
    assert_eq!(frame!(game), "host early off");
}

pub struct Page<'a>(&'a mut u32);

fn turn(page: &mut Page) {
    *page.0 += 1;
}

plugin! {
    plugin Book;
    needs { Page<'_> }
    stage step {
        turn, turn, turn, turn, turn, turn, turn, turn, turn, turn,
        turn, turn, turn, turn, turn, turn, turn, turn, turn, turn,
    }
}

#[test]
fn a_long_plugin_can_need_a_value_that_borrows() {
    gameloop! {
        fn update(page: &mut Page<'_>);
        use Book;
        main { pass { Book::step } }
    }
    let mut page = 0;
    GameLoop::new().update(Duration::ZERO, &mut Page(&mut page));
    assert_eq!(page, 20);
}

plugin! {
    plugin Switch<S: State, E: Copy + Into<S>>;
    needs { state S, event E }
    stage step { pass { |events: EventReader<E>, mut next: NextState<S>| events.iter().for_each(|&event| next.set(event.into())) } }
}

#[derive(Clone, Copy)]
struct Stop;

impl From<Stop> for Mode {
    fn from(Stop: Stop) -> Self {
        Self::Off
    }
}

#[test]
fn a_parameter_can_be_a_need() {
    gameloop! {
        use Switch<Mode, Stop>;
        states { Mode }
        events { extern frame Stop[1] }
        main { Switch::step commit(ApplyStates) }
    }
    let mut game = GameLoop::new();
    assert!(game.send(Stop).is_ok());
    game.update(Duration::ZERO);
    assert!(matches!(game.state(), Mode::Off));
}

//! What a save holds, and what a load does with it.

use std::io;
use std::rc::Rc;

use helios::prelude::*;
use helios::save::{ErrorKind, Save};
use helios::{Local, Pace};
use helios_tests::allocations;
use helios_tests::panics::panic_of;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::support::{FRAME, assert_error, blocks, moved, refusal, saved};
use crate::world::{Twin, Weather, World, busy, future};

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Mode {
    Menu,
    Playing,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

#[derive(Clone, Serialize, Deserialize)]
struct Note(String);
#[derive(Clone)]
struct Unsaved(&'static str);
#[derive(Clone)]
struct Chore(&'static str);

fn read(notes: EventReader<Note>, others: EventReader<Unsaved>, log: &mut Log) {
    for text in notes.iter().map(|note| &*note.0).chain(others.iter().map(|note| note.0)) {
        assert_ne!(text, "panic");
        log.0.push(text.into());
    }
}

gameloop! {
    #[derive(Clone)]
    #[no_alloc]
    #[save]
    struct Game;
    resources { Log, #[save(skip)] Rc<u8> }
    states { Mode = Mode::Menu }
    events { extern frame Note[2], #[save(skip)] extern frame Unsaved[2] }
    commands {
        extern String[2] => |text: String, log: &mut Log| log.0.push(text),
        #[save(skip)] extern Chore[2] => |chore: Chore, log: &mut Log| log.0.push(chore.0.into()),
    }
    startup { |log: &mut Log| log.0.push("start".into()) }
    enter(Mode::Playing) { |log: &mut Log| log.0.push("enter".into()) }
    shutdown {}
    main { pass { read } }
}

fn next_frame(game: &mut Game) -> Vec<String> {
    game.update(FRAME);
    std::mem::take(&mut game.resource_mut::<Log>().0)
}

#[test]
fn a_loop_and_its_twin_load_each_other_and_have_the_same_future() {
    let mut game = busy().0;
    let mut twin = moved(&game, Twin::new());
    let mut back = moved(&twin, World::new());
    assert_eq!(back.stats(), game.stats());
    assert_eq!(
        (back.time(), back.resource::<Pace<Weather>>().speed().to_bits()),
        (game.time(), 0.7_f32.to_bits())
    );
    let expected = future(&mut game);
    assert_eq!([future(&mut twin), future(&mut back)], [expected; 2]);
    assert_ne!(future(&mut World::new()), expected);
}

#[test]
fn a_load_runs_no_start_up_and_no_hook_but_keeps_a_request() {
    let mut game = Game::new();
    game.set_state(Mode::Playing);
    assert_eq!(next_frame(&mut game), ["start", "enter"]);
    let mut loaded = moved(&game, Game::new());
    assert_eq!((loaded.state(), next_frame(&mut loaded).len()), (Mode::Playing, 0));

    game.set_state(Mode::Menu);
    let mut loaded = moved(&game, loaded);
    assert_eq!(loaded.state::<Mode>(), Mode::Playing);
    loaded.update(FRAME);
    assert_eq!(loaded.state::<Mode>(), Mode::Menu);
}

#[test]
fn a_loop_that_was_saved_before_start_up_starts_when_it_is_loaded() {
    let mut started = Game::new();
    started.start();
    assert_eq!(next_frame(&mut moved(&Game::new(), started)), ["start"]);
}

#[test]
fn skipped_items_keep_what_they_have_and_their_commands_run_first() {
    let (mut game, mut other) = (Game::new(), Game::new());
    game.start();
    game.send(Note("note".into())).unwrap();
    game.send(Unsaved("left behind")).unwrap();
    game.submit(String::from("text")).unwrap();
    game.submit(Chore("left behind")).unwrap();
    *other.resource_mut() = Rc::new(7_u8);
    other.send(Note("replaced".into())).unwrap();
    other.send(Unsaved("kept")).unwrap();
    other.submit(String::from("replaced")).unwrap();
    other.submit(Chore("chore")).unwrap();
    let mut loaded = moved(&game, other);
    assert_eq!(**loaded.resource::<Rc<u8>>(), 7);
    assert_eq!(next_frame(&mut loaded), ["start", "note", "kept", "chore", "text"]);
}

#[test]
fn a_poisoned_loop_is_not_saved_but_a_load_revives_it() {
    let mut game = Game::new();
    game.start();
    let file = saved(&game);
    game.send(Unsaved("panic")).unwrap();
    game.submit(Chore("of the frame that panicked")).unwrap();
    panic_of(|| game.update(FRAME));
    let mut written = Vec::new();
    assert_error(
        &game.save(&mut written).unwrap_err(),
        ErrorKind::Stopped,
        "cannot save `Game`, which is poisoned",
    );
    assert!(written.is_empty());
    assert!(game.load(&*file).unwrap().is_exact());
    assert_eq!(next_frame(&mut game), ["start"]);

    game.shutdown();
    let message = "cannot save `Game`, which has been shut down";
    assert_error(&game.save(io::sink()).unwrap_err(), ErrorKind::Stopped, message);
}

#[test]
fn a_full_disk_is_an_error() {
    let error = Game::new().save(&mut [0; 40][..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WriteZero));
}

#[test]
fn the_frames_after_a_load_allocate_nothing() {
    let mut loaded = moved(&busy().0, World::new());
    assert_eq!(allocations::count(|| _ = future(&mut loaded)), 0);
}

#[derive(Default)]
struct Handle(#[expect(dead_code)] u8);

fn count(mut runs: Local<u32>, total: &mut u32) {
    *runs += 1;
    *total += *runs;
}

fn use_handle(_: Local<Handle>) -> bool {
    true
}

gameloop! {
    #[save]
    struct Counting;
    resources { u32 }
    startup { #[save(skip)] |_: Local<Handle>| {} }
    pre {
        pass { count, #[save(skip)] count if use_handle, count, tally: count }
        #[save(skip)]
        pass if use_handle { count }
    }
    #[save(name = "draw")]
    phase render { parallel pass { #[save(name = "old")] count, #[cfg(any())] count, |_: Local<u8>, _: Local<u8>| {} } }
    #[save(skip)]
    post { pass { count if use_handle } }
}

#[test]
fn locals_are_named_by_phase_label_and_order_and_can_be_skipped_at_each_level() {
    let mut game = Counting::new();
    game.update(FRAME);
    let locals = blocks(&saved(&game)).into_iter().filter(|block| block.kind == 5);
    let names: Vec<_> = locals.map(|block| block.name).collect();
    assert_eq!(
        names,
        ["pre/count", "pre/count#3", "pre/tally", "draw/old", "draw/closure", "draw/closure/2"]
    );
    let mut loaded = moved(&game, Counting::new());
    loaded.update(FRAME);
    // Seven listings have counted to one. Then four count to two, and three start again.
    assert_eq!(*loaded.resource::<u32>(), 7 + 4 * 2 + 3);
}

/// It has `serde` too, which is passed over.
#[derive(Serialize, Deserialize)]
struct Dial {
    most: u8,
    value: u8,
}

impl Save for Dial {
    type Decoded = u8;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<u8, D::Error> {
        let value = u8::deserialize(deserializer)?;
        (value <= self.most).then_some(value).ok_or_else(|| de::Error::custom("too high"))
    }

    fn apply(&mut self, value: u8) {
        assert_ne!(value, 13);
        self.value = value;
    }
}

gameloop! {
    #[save]
    struct Panel;
    fn new(most: u8, value: u8);
    resources { u8 = value, Dial = Dial { most, value }, Option<Option<u8>>, [f32; 3] }
}

#[test]
fn a_type_with_the_trait_is_checked_before_anything_is_applied() {
    let dial =
        moved(&Panel::new(9, 5), Panel::new(6, 0)).run(|dial: &Dial| (dial.most, dial.value));
    assert_eq!(dial, (6, 5));
    let error = refusal(&mut Panel::new(4, 0), &saved(&Panel::new(9, 5)));
    assert_error(&error, ErrorKind::Mismatch, "cannot load `Dial`: too high");
}

#[test]
fn a_panic_while_items_are_applied_poisons_the_loop() {
    let mut panel = Panel::new(20, 0);
    panic_of(|| drop(panel.load(&*saved(&Panel::new(20, 13)))));
    panic_of(|| panel.update(FRAME)).assert_mentions(&["poisoned"]);
}

#[test]
fn a_value_comes_back_exactly() {
    let mut panel = Panel::new(0, 0);
    let bits = [0x7fc0_1234, (-0.0_f32).to_bits(), 1];
    *panel.resource_mut() = bits.map(f32::from_bits);
    *panel.resource_mut() = Some(Some(0_u8));
    let loaded = moved(&panel, Panel::new(0, 0));
    assert_eq!(loaded.resource::<[f32; 3]>().map(f32::to_bits), bits);
    assert_eq!(*loaded.resource::<Option<Option<u8>>>(), Some(Some(0)));
}

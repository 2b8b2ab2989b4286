//! `PLAN`, as text and as a diagram.

use std::marker::PhantomData;

use helios::Local;
use helios::prelude::*;

#[derive(Clone, Copy, Default, State)]
enum Mode {
    #[default]
    Title,
    Running,
    Paused,
}

struct Enemy;
struct Pool<T>(PhantomData<T>);
struct Hit;
struct Sound;
struct Spawn<T>(PhantomData<T>);

impl<T> Pool<T> {
    fn update(&mut self, _: EventWriter<Hit>, _: CommandWriter<Spawn<Enemy>>) {
        self.0 = PhantomData;
    }
}

fn steer(_: &Pool<Enemy>) {}
fn spin() {}
fn score(_: EventReader<Hit>, _: EventWriter<Sound>, _: NextState<Mode>) {}
fn play(_: &Sound) {}
fn spawn(_: Spawn<Enemy>) {}
fn is_quiet() -> bool {
    true
}

gameloop! {
    events { pass Hit[8, grow], immediate Sound[4, drop] => [play] }
    commands { extern Spawn<Enemy>[2] => spawn }
    managers { spin }
    startup { spin }
    exit(Mode::Running) { |_: &Pool<Enemy>| {} }
    main(!Mode::Title) fixed(hz = 60, max_steps = 4) {
        parallel pass(Mode::Running) { Pool<Enemy> = Pool(PhantomData), steer, spin }
        commit(Structural | ApplyStates)
        pass(Mode::Any) if is_quiet { score after tidy if !is_quiet, tidy: || {} }
    }
    phase render { pass(Mode::Paused) {} }
}

#[test]
fn the_text_has_every_part_in_run_order() {
    let expected = "\
GameLoop
  startup: spin
  exit(Mode::Running): |_: &Pool<Enemy>| ..
  main(!Mode::Title) fixed(max_steps = 4)
    parallel pass 1 (Mode::Running)
      group 1: Pool<Enemy>, spin
      group 2: steer
    commit(Structural | ApplyStates)
    pass 2 (Mode::Any) if is_quiet
      tidy
      score if !is_quiet
  render
    pass 1 (Mode::Paused)
  managers: spin
  pass Hit[8, grow]
    written by: Pool<Enemy>
    read by: score
  immediate Sound[4, drop]
    written by: score
    heard by: play
  extern command Spawn<Enemy>[2]
    pushed by: Pool<Enemy>
    handled by: spawn";
    assert_eq!(GameLoop::PLAN.to_string(), expected);
}

#[test]
fn the_diagram_escapes_its_labels() {
    let diagram = GameLoop::PLAN.mermaid().to_string();
    for label in [
        "<br>Pool#60;Enemy#62; <i>→ Hit, Spawn#60;Enemy#62;</i>",
        "<br>#124;#95;: #38;Pool#60;Enemy#62;#124; ..",
        "<br>score if !is_quiet <i>← Hit</i> <i>→ Sound, next Mode</i>",
        "commit(Structural #124; ApplyStates)",
        "phase0 ==> phase1",
    ] {
        assert!(diagram.contains(label), "`{label}` is not in\n{diagram}");
    }
    assert!(!diagram.contains("<Enemy"));
}

#[test]
fn the_diagram_hides_keywords_and_markup_in_names() {
    fn restyle() {}
    fn _hidden_() {}
    const fn say(_: &'static str) -> impl Fn() + Copy {
        || {}
    }
    gameloop! { main { pass { restyle, _hidden_, say("sstyle classDef direction LR $$") } } }

    let diagram = GameLoop::PLAN.mermaid().to_string();
    let label = "<br>restyl#101;<br>#95;hidden_<br>say(#34;sstyl#101; classDe#102; directio#110; LR #36;#8288;#36;#8288;#34;)";
    assert!(diagram.contains(label), "{diagram}");
}

#[test]
fn locals_are_listed_with_their_resets() {
    fn blink(_: Local<bool>, _: (&Time, Local<u8>)) {}
    fn is_due(_: Local<u8>) -> bool {
        true
    }
    gameloop! {
        startup { blink }
        #[reset(Mode::Running)]
        main { pass { spin if is_due, #[reset(Mode::Paused)] blink } }
    }

    let expected = "
  Locals
    blink keeps 2
    is_due (pass 1 of main) keeps 1, reset on entering: Mode::Running
    blink (pass 1 of main) keeps 2, reset on entering: Mode::Running, Mode::Paused";
    assert!(GameLoop::PLAN.to_string().ends_with(expected), "{}", GameLoop::PLAN);
    let counts = GameLoop::PLAN.systems().map(|it| (it.name(), it.locals(), it.resets().count()));
    assert!(counts.eq([("blink", 2, 0), ("is_due", 1, 1), ("spin", 0, 0), ("blink", 2, 2)]));
}

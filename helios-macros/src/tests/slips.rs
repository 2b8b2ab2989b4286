//! Declarations as people first type them. Each gets one error, at the slip, with the line as it should be.

use proc_macro2::TokenStream;

use super::harness::{answer, gameloop, plugin};

/// Each line is a source for the `_` of `around`, then `==>` and words of its error. `^` marks where that begins.
fn assert_explained(expand: fn(TokenStream) -> TokenStream, around: &str, cases: &str) {
    let check = |line: &str| {
        let (source, words) = line.trim().split_once(" ==> ").unwrap();
        let source = around.replace('_', source).replace('⏎', "\n");
        let errors = answer(expand, &source.replace('^', ""));
        let holds = matches!(&errors[..], [(message, [start, _])]
            if message.contains(words) && Some(start.start) == source.find('^'));
        (!holds).then(|| format!("{line}\n    gives {errors:?}\n"))
    };
    let report: String = cases.trim().lines().filter_map(check).collect();
    assert!(report.is_empty(), "{report}");
}

#[test]
fn entries() {
    let cases = r#"
        ^(add, double) ==> without parentheses or brackets\nhelp: write `add, double`
        ^(add, double).chain() ==> run in written order
        ^[add, double] ==> write `add, double`
        double^.after(add), add ==> write `double after add`
        (double^.after(add), add) ==> write `double after add`
        fire^.before(aim).run_if(is_armed) ==> write `fire before aim if is_armed`
        fire^.run_if(in_state(Mode::Running)) ==> write `fire if in_state(Mode::Running)`
        fire^.in_set(Combat) ==> write `label: fire`
        grid^.rebuild ==> write `Type::rebuild`
        Grid^.rebuild() ==> write `Grid::rebuild`
        ^physics!() ==> a stage of a `plugin!`
        add ^alter ==> with commas
        add ^alter double ==> put a comma before it
        add^; double; ==> not `;`
        add ^-> double ==> write `add, double`
        add ^>> double ==> write `add, double`
        add ^then double ==> write `add, double`
        add ^commit double ==> write `pass { add } commit pass { .. }`
        add, ^pass { double } ==> only a phase has passes
        add, ^parallel pass { double } ==> only a phase has passes
        add ^when is_ready ==> write `add if is_ready`
        add ^unless is_over ==> write `add if !is_over`
        add ^in Mode::Running ==> write `pass(Mode::Running) { add }`
        ^if is_ready { add } ==> `pass if is_ready { add }`
        add if is_ready ^else double ==> `if !condition`
        add if a ^and b ==> write `&&` for `and`
        add if a.^or(b) ==> write `.. || b`
        add if score^.0 < 5 ==> write a closure
        add after^(a, b) ==> write `after [a, b]`
        add before^(a) ==> write `before a`
        ^&mut add ==> write `add`
        ^"first": add ==> write `first: add`
        ^fn add() {} ==> outside the macro
        ^async || {} ==> cannot be `async`
        ^let x = 1; ==> not statements
        ^{ score.0 += 1 } ==> not statements
        add, ^/// Adds one.⏎ ==> for a plain comment, write `//`
        add ^/// Adds one.⏎ double ==> a plain comment begins with `//`
        add, ^#[hold(Hit)], double ==> goes before what it is for
    "#;
    assert_explained(gameloop, "main { pass { _ } }", cases);
}

#[test]
fn passes_and_commits() {
    let cases = r"
        pass { a } ^CommitPoint::Structural pass { b } ==> write `commit(Structural)`
        commit^(CommitPoint::Structural) ==> write `commit(Structural)`
        commit^(Structural, ApplyStates) ==> write `commit(Structural | ApplyStates)`
        commit ^Structural ==> write `commit(Structural)`
        commit ^{ a } ==> it stands between passes
        pass { a }^; commit; pass { b }; ==> take no separator
        pass^(a, b) ==> write `pass { a, b }`
        pass ^[a, b] ==> write `pass { a, b }`
        pass^: { a } ==> write `pass { .. }`
        pass^<Mode>(Mode::A | Mode::B) { a } ==> takes no type: its filter names the state\nhelp: write `pass(Mode::A | Mode::B) { .. }`
        pass::^<Mode>(Mode::Any) { a } ==> write `pass(Mode::Any) { .. }`
        pass^<Mode>(Title | Paused) { a } ==> write `pass(Mode::Title | Mode::Paused) { .. }`
        pass^<Mode>(ACTIVE) { a } ==> write `pass(ACTIVE) { .. }`
        pass^<Mode>() { a } ==> write `pass { .. }`
        pass ^< a > ==> write `pass { a }`
        pass ^physics { a } ==> a pass has no name
        pass ^parallel { a } ==> write `parallel pass { .. }`
        pass ^fixed(hz = 60) { a } ==> only a whole phase is fixed
        ^fixed(hz = 60) { pass { a } } ==> only a whole phase is fixed
        pass ^in Mode::A | Mode::B { a } ==> write `pass(Mode::A | Mode::B) { .. }`
        ^if is_ready { pass { a } } ==> write `pass if is_ready { .. }`
        pass if c { a } ^else { b } ==> has no `else`
        pass(^in_state(Mode::Running)) { a } ==> write `pass(Mode::Running)`
        pass(^not(in_state(Mode::Title))) { a } ==> write `pass(!Mode::Title)`
        pass(Mode::A ^|| Mode::B) { a } ==> write `pass(Mode::A | Mode::B)`
        pass(Mode::A ^&& Menu::B) { a } ==> write `pass(Mode::A, Menu::B)`
        pass(mode ^!= Mode::A) { a } ==> write `pass(!Mode::A)`
        Physics::step ^after add ==> run in written order
        ^Physics ==> name one of its stages: `Physics::step`
        Physics^.step ==> write `Physics::step`
    ";
    assert_explained(gameloop, "main { _ }", cases);
}

#[test]
fn rates_and_paces() {
    let cases = r#"
        fixed(^60) ==> write `fixed(hz = 60)`
        fixed(^30.0) ==> write `fixed(hz = 30)`
        fixed(^60hz) ==> write `fixed(hz = 60)`
        fixed(^hz: 60) ==> write `hz = 60`
        fixed(hz = 60^; max_steps = 4) ==> not `;`
        fixed(hz = 60, ^pace) ==> write `pace = ..`
        fixed(hz = 60, ^pace(Sim)) ==> write `pace = Sim`
        fixed(hz = 60, pace = ^"sim") ==> a pace is named by a type
        fixed(hz = 60, pace = ^0.5) ==> `Pace<Sim>`
        (^hz = 60) ==> write `main fixed(hz = 60) { .. }`
    "#;
    assert_explained(gameloop, "main _ { pass { a } }", cases);
}

#[test]
fn events() {
    let cases = r"
        pass ^Hit(4) ==> write `Hit[4]`
        stream ^Hit: 4 ==> write `Hit[4]`
        stream Hit[^drop] ==> as in `Hit[64, drop]`
        stream Hit ^hold ==> `Hit[.., hold]`
        stream ^Hit[] ==> or just `Hit`
        stream Hit[4^; hold] ==> as in `[64, hold]`
        frame Hit[4 ^grow] ==> as in `[64, grow]`
        stream Hit[4] ^hold ==> write `Hit[.., hold]`
        stream ^extern Key[4] ==> write `extern stream Key[4]`
        stream^: Hit[4] ==> write `stream Hit[4]`
        frame ^{ Hit[4], Died[4] } ==> write `frame Hit[4]`
        ^Stream<Hit>[4] ==> begin with `pass`
        immediate Sound[4] ^-> play ==> write `Sound[..] => play`
        immediate Sound[4] => play, ^rumble ==> `=> [.., rumble]`
        stream Sound[4] ^=> play ==> only an `immediate` event has listeners
    ";
    assert_explained(gameloop, "events { _ }", cases);
}

#[test]
fn sections() {
    let cases = r"
        resources { A }^, events { pass B[1] }, main {}, ==> remove each `,`
        resources { A }^; main {}; ==> remove each `;`
        resources^: { A } ==> write `resources { .. }`
        resources ^[A, B] ==> write `resources { A, B }`
        resources ^<A> ==> write `resources { A }`
        pre ^< pass(S::Any) < Input > commit(Structural) > ==> write `pre { pass(S::Any) { Input } commit(Structural) }`
        resources { ^pub score: Score } ==> takes no `pub`
        resources { ^let mut score: Score } ==> write `score: Score`
        commands { ^frame Damage[4] } ==> write `Damage[4]`
        commands { Damage[4]^: hurt } ==> write `Damage[..] => hurt`
        ^fn bump(score: &mut Score) {} main { pass { bump } } ==> move `bump` outside the macro
        #[derive(Default)] ^struct Score(u32); resources { Score } ==> move `Score` outside
        ^enum Mode { A } ==> move `Mode` outside
        ^const MAX: usize = 4; ==> move `MAX` outside
        struct Game; ^impl Game { fn f() {} } ==> move `impl Game` outside
        ^//! The game.⏎ main {} ==> write `///`
        main {} ^/// The end.⏎ ==> for a plain comment
        ^Update { a, b } ==> write `main { pass { .. } }`
        ^FixedUpdate { a } ==> write `main fixed(hz = 60) { pass { .. } }`
        ^OnEnter(Mode::A) { a } ==> write `enter(Mode::A) { .. }`
        enter(^in_state(Mode::A)) { a } ==> write `enter(Mode::A)`
        enter(Mode::A) ^=> a ==> write `enter(..) { .. }`
        ^render { pass { draw } } ==> write `phase render { .. }`
        ^mian { pass { draw } } ==> did you mean `main`?
        ^evnts { pass Hit[4] } ==> did you mean `events`?
        resources { score: ^0 } ==> write `score: Type = 0`
        states { Mode ^{ A, B } } ==> enum Mode { A, B }
        struct Game; struct ^Boom; ==> move an ordinary struct outside
        use helios::prelude::^*; ==> move an ordinary import outside
        use physics::Physics::^new(9.8); ==> write `use physics::Physics(9.8);`
        ^plugins { Physics, Audio } ==> `use Physics;`
        ^streams { Hit[4] } ==> `events { stream Hit[64] }`
        ^locals { u32 } ==> needs no declaration
        ^pace Sim; ==> `main fixed(hz = 60, pace = Sim) { .. }`
    ";
    assert_explained(gameloop, "_", cases);
}

#[test]
fn plugins() {
    let cases = r"
        ^systems { fall } ==> write `stage step { pass { .. } }`
        ^step { pass { fall } } ==> write `stage step { .. }`
        stage a { fall }^, stage b { draw }, ==> take no separator
        stage step(^in_state(Mode::A)) { pass { fall } } ==> write `stage step(Mode::A)`
        stage step { ^(fall, detect).chain() } ==> write `fall, detect`
        stage step { pass { fall^.before(detect) } } ==> write `fall before detect`
        needs { Gravity^; event Hit } ==> not `;`
        ^fn build(app: &mut App) {} ==> move `build` outside
    ";
    assert_explained(plugin, "pub plugin Physics; _", cases);
}

/// Each has a sign or a word that is a slip elsewhere.
#[test]
fn look_alikes_are_accepted() {
    for source in [
        "main { pass(Of::<&'static str>::A) { (wrap::<A, B>), (|a: &A, b: &B| ()), when, then } }",
        "resources { (A, B), ::a::B } events { frame ::a::C[1], frame Map<A, B>[1] }",
        "commands { pass::Ball[1], frame[1] } main { pass { commit if and || or } }",
        "events { immediate A[1] => play, immediate B[1] => #[cfg(unix)] |_: &B| (), frame C[1] }",
    ] {
        assert_eq!(answer(gameloop, source), [], "{source}");
    }
}

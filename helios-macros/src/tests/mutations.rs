//! Mutates the tokens of valid input. Whatever comes of that, a macro must answer in time, with
//! Rust items, and with errors that point into what the user wrote.

use std::sync::LazyLock;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use quote::{ToTokens, quote};

use super::harness::{
    answer, assert_answers_well, bundle, gameloop, outline, plugin, seeded, state,
};
use crate::emit::Tracing;
use crate::expand;

const LOOPS: &[&str] = &[
    "pre { pass(Mode::Any) { Input } commit(Structural) pass(Mode::Running) { spawn, Mover } }",
    "#[doc = \"A game.\"] #[derive(Clone)] #[dynamic(Twin)] pub struct Game;
     fn new(seed: u64, (a, b): (u8, u8)) -> Result<Self, Error>;
     fn update(input: &[&str], canvas: &mut Canvas<'_>, out: &mut dyn Write) -> Result<(), Error>;
     resources { Score, world: World = World::new(seed)?, Pool<Enemy, 4> = Pool::new(&mut world) }
     states { Mode = Mode::Title }
     main { pass { draw } }",
    "#[no_alloc] struct Game;
     events {
         pass Hit[2 * N], #[allow(lost_events)] phase Died[8, drop], extern frame Key[4, hold],
         immediate Sound[4] => [Audio::play, |sound: &Sound| {}],
     }
     commands { Damage[8], extern Despawn[8] => Spawner::despawn }
     managers { Spawner = Spawner::new() }
     startup { load, Grid::init }
     enter(Mode::A | !Mode::B) { reset } exit(PLAYING) { save }",
    "main(Mode::Running, !(Door::Open | Door::Shut)) fixed(hz = rate, max_steps = 4) {
         parallel pass { steer before spin, spin, wrap::<Enemy> after [steer, spin] }
         commit
         pass if !ready { late: score after hurt if (|time: &Time| true), hurt if ready }
         commit(FlushCommands | ApplyStates)
     }
     phase render { pass { <Ui as Draw>::draw after late } }",
    "events { #[cfg(unix)] frame Hit[1, grow] }
     #[cfg(not(test))] pre { pass { first } }
     post {
         #[cfg_attr(unix, allow(empty_readers))] pass { #[cfg(unix)] check, last after [first, check] }
         #[cfg(unix)] commit
     }",
];

const PLUGINS: &[&str] = &[
    "#[derive(Clone)] pub plugin Physics<T: Clone, const MAX: usize> where T: Send;
     fn new(floor: f32); fn update() -> Result<(), Error>;
     needs { Gravity, dyn Write, event Hit, command Damage, state Mode }
     resources { Floor = Floor(floor), Bodies<T> } states { Door }
     events { pass Contact[MAX], frame Bump[2, hold] in Door::Open, amend Sound => [rumble] }
     commands { Push[4], amend extern Damage[8] }
     exit(Mode::A) { stop } shutdown { close }
     stage step(Mode::A) fixed { parallel pass { fall, detect after fall } commit pass if a && !b { #[hold(Hit)] resolve } }
     stage draw needs { Canvas<'_> } { pass { outline } }
     stage reset { #[reset(Mode::B)] clear, Bodies<T> }",
    "pub(super) plugin Tiny; #[cfg(unix)] stage debug { pass { show } } managers { Spawner }",
];

/// Each names the first of `PLUGINS` alone.
const USERS: &[&str] = &[
    "#[unplaced(draw)] use physics::Physics<Rock, { 64 }>(0.0) as P;
     events { immediate Sound[1], amend Contact[256, grow] } commands { Damage[1] }
     enter(Mode::B) { P::reset }
     main fixed(hz = 60) { #[hold(Hit)] P::step(Mode::A) if ready commit pass { first: P::reset if c, last after first } }",
];

const OUTER_PLUGINS: &[&str] = &[
    "plugin World<T>; use Physics<T, 4>(1.0); needs { plugin Physics<T, 2> }
     stage step fixed { Physics::step if ready commit } stage draw needs { Canvas } { Physics::draw }
     stage reset { Physics::reset, more }",
];

fn physics() -> TokenStream {
    outline(PLUGINS[0], &TokenStream::new())
}

fn user(declaration: TokenStream) -> TokenStream {
    let physics = physics();
    expand::gameloop(quote!(unsafe [helios] [{ #physics }] #declaration), Tracing::Off)
}

fn outer_plugin(declaration: TokenStream) -> TokenStream {
    let physics = physics();
    expand::plugin(quote!(unsafe [helios] [{ #physics }] #declaration))
}

/// Gives a valid loop this outline.
fn user_of(outline: TokenStream) -> TokenStream {
    let declaration: TokenStream = USERS[0].parse().unwrap();
    expand::gameloop(quote!(unsafe [helios] [{ #outline }] #declaration), Tracing::Off)
}

static OUTLINE: LazyLock<[&str; 1]> = LazyLock::new(|| [physics().to_string().leak()]);

const STATES: &[&str] = &[
    "pub enum Mode { Title, #[default] Running = 4, r#Paused }",
    "#[state(crate = ::engine::helios)] #[repr(u8)] enum Door { Open, Shut }",
];

const BUNDLES: &[&str] = &[
    "pub struct Gun<'w, 'c: 'w, T: ?Sized + Send = u8, const N: usize = 2> where T: 'c {
         pub canvas: &'w mut Canvas<'c>, pair: (&'w T, Local<'w, [u8; N]>), change: Transition<Mode>,
     }",
    "struct Both<A: Part>(A, <A as Part>::Other, Score);",
];

/// Replacements, beside the tokens of the valid input itself.
const STRANGERS: &str =
    "self Self _ crate fn if unsafe r#type Any 0 1.5 \"text\" 'a' @ # $ < > ; ()";

#[derive(Clone, Copy, Debug)]
enum Mutation {
    Delete,
    Duplicate,
    SwapWithNext,
    Replace(Index),
    /// Changes a group's delimiter, or puts any other token into a group.
    Regroup(Delimiter),
    Ungroup,
}

fn mutation() -> impl Strategy<Value = Mutation> {
    let delimiters = &[Delimiter::Parenthesis, Delimiter::Bracket, Delimiter::Brace];
    prop_oneof![
        2 => Just(Mutation::Delete),
        1 => Just(Mutation::Duplicate),
        1 => Just(Mutation::SwapWithNext),
        3 => any::<Index>().prop_map(Mutation::Replace),
        1 => select(delimiters).prop_map(Mutation::Regroup),
        1 => Just(Mutation::Ungroup),
    ]
}

/// Every token, with each group before its contents.
fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let with_contents = |token: TokenTree| {
        let contents = match &token {
            TokenTree::Group(group) => flatten(group.stream()),
            _ => Vec::new(),
        };
        [token].into_iter().chain(contents)
    };
    tokens.into_iter().flat_map(with_contents).collect()
}

/// Mutates the token that has the given position in `flatten`.
fn mutate(
    tokens: TokenStream,
    mut at: usize,
    mutation: Mutation,
    pool: &[TokenTree],
) -> TokenStream {
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    let mut index = 0;
    while let Some(beyond) = at.checked_sub(flatten(tokens[index].to_token_stream()).len()) {
        (at, index) = (beyond, index + 1);
    }
    let token = tokens.remove(index);
    let contents = match &token {
        TokenTree::Group(group) => group.stream(),
        other => other.to_token_stream(),
    };
    let group = |delimiter, contents| Group::new(delimiter, contents).into_token_stream();
    let replacement = match (&token, mutation) {
        (TokenTree::Group(outer), _) if at > 0 => {
            group(outer.delimiter(), mutate(contents, at - 1, mutation, pool))
        }
        (_, Mutation::Delete) => TokenStream::new(),
        (_, Mutation::Duplicate) => quote!(#token #token),
        (_, Mutation::SwapWithNext) => {
            index = tokens.len().min(index + 1);
            token.into()
        }
        (_, Mutation::Replace(other)) => other.get(pool).to_token_stream(),
        (_, Mutation::Regroup(delimiter)) => group(delimiter, contents),
        (_, Mutation::Ungroup) => contents,
    };
    tokens.splice(index..index, replacement);
    tokens.into_iter().collect()
}

/// Valid input after a few mutations, as source text.
fn mutant(valid: &'static [&'static str]) -> impl Strategy<Value = String> {
    let mutations = prop::collection::vec((any::<Index>(), mutation()), 1..4);
    let text = (select(valid), mutations).prop_map(|(source, mutations)| {
        let pool = flatten(format!("{source} {STRANGERS}").parse().unwrap());
        let mut tokens: TokenStream = source.parse().unwrap();
        for (position, mutation) in mutations {
            if let count @ 1.. = flatten(tokens.clone()).len() {
                tokens = mutate(tokens, position.index(count), mutation, &pool);
            }
        }
        tokens.to_string()
    });
    text.prop_filter("only tokens reach a macro", |text| {
        text.parse::<TokenStream>().is_ok_and(|tokens| !tokens.is_empty())
    })
}

#[test]
fn the_input_is_valid_until_it_is_mutated() {
    for source in LOOPS {
        assert_eq!(answer(gameloop, source), [], "{source}");
    }
    let with_plugins: [(_, fn(_) -> _); 4] =
        [(PLUGINS, plugin), (USERS, user), (OUTER_PLUGINS, outer_plugin), (&*OUTLINE, user_of)];
    for (sources, expand) in with_plugins {
        for source in sources {
            assert_eq!(answer(expand, source), [], "{source}");
        }
    }
    for source in STATES {
        assert_eq!(answer(state, source), [], "{source}");
    }
    for source in BUNDLES {
        assert_eq!(answer(bundle, source), [], "{source}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn gameloop_answers_any_mutant(source in mutant(LOOPS)) {
        assert_answers_well(gameloop, &source);
    }

    #[test]
    fn any_mutant_gets_its_hints(source in prop_oneof![mutant(LOOPS), mutant(PLUGINS), mutant(USERS)]) {
        // They restate what is half typed, so they need not parse.
        let hints = |tokens| {
            assert!(!crate::editor::hints(&tokens, crate::syntax::Kind::Plugin).is_empty());
            TokenStream::new()
        };
        assert_answers_well(hints, &source);
    }

    #[test]
    fn plugin_answers_any_mutant(source in mutant(PLUGINS)) {
        assert_answers_well(plugin, &source);
    }

    #[test]
    fn a_loop_that_uses_a_plugin_answers_any_mutant(source in mutant(USERS)) {
        assert_answers_well(user, &source);
    }

    #[test]
    fn a_plugin_that_uses_another_answers_any_mutant(source in mutant(OUTER_PLUGINS)) {
        assert_answers_well(outer_plugin, &source);
    }

    #[test]
    fn a_loop_blames_its_own_tokens_for_any_forged_outline(source in mutant(&*OUTLINE)) {
        for (message, ends) in answer(user_of, &source) {
            prop_assert!(ends.iter().all(std::ops::Range::is_empty), "{message} points into the outline");
        }
    }

    #[test]
    fn the_derive_of_param_answers_any_mutant(source in mutant(BUNDLES)) {
        // `syn` takes `_` for the name of a field, and the compiler does not.
 if syn::parse_str::<syn::DeriveInput>(&source).is_ok() && !source.contains("_ :") { assert_answers_well(bundle, &source);
        }
    }

    #[test]
    fn the_derive_answers_any_mutant(source in mutant(STATES)) {
        // The compiler gives a derive only items that it has parsed.
        if syn::parse_str::<syn::DeriveInput>(&source).is_ok() {
            assert_answers_well(state, &source);
        }
    }
}

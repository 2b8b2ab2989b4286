//! The macro and the builder of `helios::dynamic` each order a loop by themselves. On random phases,
//! labels and constraints they must find the same order, or refuse it for the same reason.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use helios::dynamic::{self, Loop, System};
use helios::{CommitPoint, State};
use proc_macro2::{TokenStream, TokenTree};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, TestRunner};
use syn::Token;
use syn::parse::{ParseStream, Parser};

use super::harness::{gameloop, seeded};

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Mode {
    Day,
    Night,
}

/// The systems that ran.
type Log = Vec<&'static str>;

macro_rules! systems {
    ($($name:ident),+) => {
        const SYSTEMS: &[&str] = &[$(stringify!($name)),+];

        $(fn $name(log: &mut Log) {
            log.push(stringify!($name));
        })+

        fn boxed(name: &str) -> System {
            match name {
                $(stringify!($name) => System::new($name),)+
                _ => unreachable!("`{name}` is not in `SYSTEMS`"),
            }
        }
    };
}

systems!(aim, bounce, chase, dodge, explode, fade, glide, heal, ignite, jump, kick, land);

/// The last is also the name of a system.
const LABELS: &[&str] = &["early", "late", "lane", "aim"];
/// Far from every label, near to one, as near to two, and near but for its case.
const UNKNOWN_LABELS: &[&str] = &["nowhere", "bounse", "lame", "EARLY"];
const PHASES: &[&str] = &["pre", "physics", "main", "post", "render"];

#[derive(Clone, Debug)]
struct Phase {
    name: &'static str,
    filter: Option<Mode>,
    passes: Vec<Pass>,
}

#[derive(Clone, Debug)]
struct Pass {
    /// Whether `commit(ApplyStates)` comes before it.
    follows_apply: bool,
    filter: Option<Mode>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    system: &'static str,
    label: Option<&'static str>,
    before: Vec<&'static str>,
    after: Vec<&'static str>,
}

fn filter() -> impl Strategy<Value = Option<Mode>> {
    weighted(0.5, select(&[Mode::Day, Mode::Night][..]))
}

/// Its constraints mostly name its own entries, or nearly every loop would be refused.
fn pass() -> impl Strategy<Value = Pass> {
    let stranger = select([SYSTEMS, LABELS, UNKNOWN_LABELS].concat());
    let constraint = (any::<(Index, Index, bool, bool)>(), weighted(0.15, stranger));
    let entry = (select(SYSTEMS), weighted(0.3, select(LABELS)))
        .prop_map(|(system, label)| Entry { system, label, before: vec![], after: vec![] });
    (prop::bool::weighted(0.2), filter(), vec(entry, 1..8), vec(constraint, 0..4)).prop_map(
        |(follows_apply, filter, mut entries, wishes)| {
            for ((owner, other, is_before, by_label), stranger) in wishes {
                let other = other.get(&entries);
                let label = stranger.or(other.label.filter(|_| by_label)).unwrap_or(other.system);
                let owner = owner.get_mut(&mut entries);
                if is_before { &mut owner.before } else { &mut owner.after }.push(label);
            }
            Pass { follows_apply, filter, entries }
        },
    )
}

fn phases() -> impl Strategy<Value = Vec<Phase>> {
    let names = prop_oneof![3 => subsequence(PHASES, 1..3), 1 => vec(select(PHASES), 2..5)];
    (names, vec((filter(), vec(pass(), 0..3)), 4)).prop_map(|(names, bodies)| {
        let phase = |(name, (filter, passes))| Phase { name, filter, passes };
        names.into_iter().zip(bodies).map(phase).collect()
    })
}

fn written_filter(filter: Option<Mode>) -> String {
    filter.map(|mode| format!("(Mode::{mode:?})")).unwrap_or_default()
}

impl Display for Phase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let keyword = if matches!(self.name, "pre" | "main" | "post") { "" } else { "phase " };
        writeln!(f, "{keyword}{}{} {{", self.name, written_filter(self.filter))?;
        for pass in &self.passes {
            let entries: Vec<_> = pass.entries.iter().map(Entry::to_string).collect();
            if pass.follows_apply {
                writeln!(f, "    commit(ApplyStates)")?;
            }
            writeln!(f, "    pass{} {{ {} }}", written_filter(pass.filter), entries.join(", "))?;
        }
        writeln!(f, "}}")
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.label.iter().try_for_each(|label| write!(f, "{label}: "))?;
        f.write_str(self.system)?;
        for (word, labels) in [("before", &self.before), ("after", &self.after)] {
            if !labels.is_empty() {
                write!(f, " {word} [{}]", labels.join(", "))?;
            }
        }
        Ok(())
    }
}

/// What the macro answers.
#[derive(Default)]
struct Expansion {
    errors: Vec<String>,
    /// An expansion names each entry's function once, in run order.
    systems: Log,
    /// What it leaves to the analysis: a pass's node, those that it must not run with, and the error.
    crossings: Vec<(usize, Vec<usize>, String)>,
}

impl Expansion {
    fn read(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Ident(name) if name == "compile_error" => {
                    let Some(TokenTree::Group(message)) = tokens.nth(1) else { unreachable!() };
                    self.errors.push(syn::parse2::<syn::LitStr>(message.stream()).unwrap().value());
                }
                TokenTree::Ident(name) if name == "check_order" => {
                    let Some(TokenTree::Group(call)) =
                        tokens.find(|it| matches!(it, TokenTree::Group(_)))
                    else {
                        unreachable!()
                    };
                    self.crossings.push(crossing.parse2(call.stream()).unwrap());
                }
                TokenTree::Ident(name) => self.systems.extend(SYSTEMS.iter().find(|it| name == it)),
                TokenTree::Group(group) => self.read(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
    }
}

fn crossing(input: ParseStream<'_>) -> syn::Result<(usize, Vec<usize>, String)> {
    let node = |input: ParseStream<'_>| input.parse::<syn::LitInt>()?.base10_parse::<usize>();
    let (pass, _, _) = (node(input)?, input.parse::<Token![,]>()?, input.parse::<Token![&]>()?);
    let others;
    syn::bracketed!(others in input);
    let others = others.parse_terminated(node, Token![,])?.into_iter().collect();
    input.parse::<Token![,]>()?;
    Ok((pass, others, input.parse::<syn::LitStr>()?.value()))
}

/// Whether the passes at two nodes of the frame exclude each other, worked out afresh.
fn are_alternatives(phases: &[Phase], nodes: [usize; 2]) -> bool {
    // Start-up and the start of the frame come first, and each phase has a start and an end.
    let (mut node, mut applications, mut found) = (1, 0, Vec::new());
    for phase in phases {
        node += 1;
        for pass in &phase.passes {
            applications += usize::from(pass.follows_apply);
            node += 1 + usize::from(pass.follows_apply);
            found.extend(
                nodes.contains(&node).then_some((applications, [phase.filter, pass.filter])),
            );
        }
        node += 1;
    }
    let [(before, one), (after, other)] = found[..] else { panic!("{nodes:?} are not two passes") };
    let needs = |mode| one.contains(&Some(mode)) || other.contains(&Some(mode));
    before == after
        && one != [None; 2]
        && other != [None; 2]
        && needs(Mode::Day)
        && needs(Mode::Night)
}

/// What the builder's loop runs in one frame.
fn run(phases: &[Phase], mode: Mode) -> Result<Log, dynamic::Error> {
    let mut builder = Loop::builder().resource(Log::new()).state(mode);
    for Phase { name, filter, passes } in phases {
        let mut phase =
            filter.iter().copied().fold(dynamic::Phase::new(name), dynamic::Phase::when);
        for pass in passes {
            if pass.follows_apply {
                phase = phase.commit(CommitPoint::ApplyStates);
            }
            phase = match pass.filter {
                Some(mode) => phase.pass(mode),
                None => phase.pass(()),
            };
            for entry in &pass.entries {
                let system = entry.label.into_iter().fold(boxed(entry.system), System::label);
                let system = entry.before.iter().copied().fold(system, System::before);
                phase = phase.system(entry.after.iter().copied().fold(system, System::after));
            }
        }
        builder = builder.phase(phase);
    }
    let mut game = builder.build()?;
    game.update(std::time::Duration::ZERO);
    Ok(game.resource::<Log>().unwrap().clone())
}

/// Of an order of all entries, those that the filters let run.
fn running(phases: &[Phase], order: &[&'static str], mode: Mode) -> Log {
    let runs = phases.iter().flat_map(|phase| {
        phase.passes.iter().flat_map(move |pass| {
            let runs = [phase.filter, pass.filter].iter().flatten().all(|&only| only == mode);
            vec![runs; pass.entries.len()]
        })
    });
    let runs: Vec<_> = runs.collect();
    assert_eq!(order.len(), runs.len(), "the expansion must name each entry once");
    order.iter().zip(runs).filter_map(|(system, runs)| runs.then_some(*system)).collect()
}

/// An error without the advice that is about the syntax of one of the two.
fn shared_words(error: &str) -> &str {
    let own_advice = ["\nhelp: join the two", "\nhelp: name a system"];
    own_advice.iter().find_map(|advice| error.split_once(advice)).map_or(error, |(words, _)| words)
}

/// What the random loops must come to: three kinds of success, and the words of each refusal.
const OUTCOMES: [&str; 9] = [
    "in another state",
    "as written",
    "reordered",
    "unknown label",
    "ordering cycle",
    "an earlier pass",
    "a later pass",
    "declared twice",
    "phases out of order",
];

/// Returns the outcome on which the two agree.
fn compare(phases: &[Phase]) -> Result<String, TestCaseError> {
    let source: String = phases.iter().map(Phase::to_string).collect();
    let mut expansion = Expansion::default();
    expansion.read(gameloop(source.parse().unwrap()));
    let Expansion { mut errors, systems, crossings } = expansion;
    let reaches_analysis = errors.is_empty();
    for (pass, others, error) in &crossings {
        if !others.iter().all(|&other| are_alternatives(phases, [*pass, other])) {
            errors.push(error.clone());
        }
    }
    for mode in [Mode::Day, Mode::Night] {
        match run(phases, mode) {
            Ok(log) => {
                prop_assert!(errors.is_empty(), "only the macro refuses\n{source}{errors:#?}");
                prop_assert_eq!(running(phases, &systems, mode), log, "in\n{}", source);
            }
            // The macro reports every mistake, and the builder one.
            Err(error) => {
                let error = error.to_string();
                let is_shared = errors.iter().any(|it| shared_words(it) == shared_words(&error));
                // One that the macro leaves to the analysis shows only once the others are mended.
                let is_hidden = !reaches_analysis && error.contains("cannot run");
                prop_assert!(
                    is_shared || is_hidden,
                    "{source}the builder: {error:?}\nthe macro: {errors:#?}"
                );
                return Ok(error);
            }
        }
    }
    if !crossings.is_empty() {
        return Ok("in another state".into());
    }
    let written = phases.iter().flat_map(|phase| &phase.passes).flat_map(|pass| &pass.entries);
    Ok(if written.map(|entry| entry.system).eq(systems) { "as written" } else { "reordered" }
        .into())
}

#[test]
fn the_macro_and_the_builder_order_and_refuse_alike() {
    let config = seeded();
    let mut runner = TestRunner::new(Config { cases: config.cases * 8, ..config });
    let missing = std::cell::RefCell::new(BTreeSet::from(OUTCOMES));
    let result = runner.run(&phases(), |phases| {
        let outcome = compare(&phases)?;
        missing.borrow_mut().retain(|words| !outcome.contains(words));
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(missing.into_inner(), BTreeSet::new(), "no random loop came to these");
}

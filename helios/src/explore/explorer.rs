//! The explorer's settings, and the order of its work.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt;
use core::num::NonZero;
use core::time::Duration;
use std::path::PathBuf;

use fastrand::Rng;
use proptest::strategy::Strategy;
use serde::Serialize;

use super::failure::Failure;
use super::invariant::{Invariant, Reads};
use super::kept;
use super::search::{self, Run};
use super::sources::{Draw, Makes, SourceId, Sources, encoded};
use super::summary::{Coverage, Summary};
use super::trial::{Kind, Rules, Trial};
use crate::blueprint::{Node, NodeKind, SlotId};
use crate::compiled::{ExternCommand, ExternEvent};
use crate::encoding::{BlockKind, Data};
use crate::inspect::model::Model;
use crate::inspect::play::Lend;
use crate::inspect::script::{Entry, inputs_of};
use crate::inspect::{FrameResult, Inspectable, NextFrame, Played, Watches};
use crate::param::{Command, Event, TrackedState};
use crate::state::State;
use crate::system::Signature;

/// Plays random games, and checks each in all the ways that [`Kind`] lists.
///
/// `Lent` says whether [`lending`](Self::lending) has been called.
#[must_use = "an explorer does nothing until `run` is called"]
pub struct Explorer<'a, G, Lent = NothingLent> {
    plan: Plan<'a, G>,
    lent: Lent,
}

/// Marks an [`Explorer`] that lends the loop only its `#[record]` values.
#[derive(Debug)]
pub struct NothingLent;

/// Marks an [`Explorer`] that has a closure to lend the loop its other values.
pub struct Lending<'a, G: Inspectable>(Box<Lend<'a, G>>);

struct Plan<'a, G> {
    rules: Rules<'a, G>,
    sources: Sources<'a>,
    is_seeded: bool,
    frames: usize,
    runs: usize,
    seed: u64,
    shrink_runs: usize,
    threads: Option<usize>,
    folder: Option<PathBuf>,
}

impl<'a, G: Inspectable> Explorer<'a, G> {
    /// Explores the game that `new` builds, as `Game::new` does.
    pub fn new(new: impl Fn() -> G + Sync + 'a) -> Self {
        Self::seeded(move |_| new()).with(|plan| plan.is_seeded = false)
    }

    /// Explores games that are built from a seed. Each run gets another one.
    pub fn seeded(new: impl Fn(u64) -> G + Sync + 'a) -> Self {
        let model = Model::of::<G>();
        let is_parallel =
            |node: &Node<'_>| matches!(node.kind, NodeKind::Pass(pass) if pass.parallel);
        let rules = Rules {
            has_threads: cfg!(feature = "parallel")
                && model.blueprint().nodes.iter().any(is_parallel),
            model,
            new: Box::new(new),
            dependent: Vec::new(),
            invariants: Vec::new(),
            unchecked: Vec::new(),
        };
        let plan = Plan {
            rules,
            sources: Sources::default(),
            is_seeded: true,
            frames: 600,
            runs: 100,
            seed: 0,
            shrink_runs: 10_000,
            threads: None,
            folder: None,
        };
        Self { plan, lent: NothingLent }
    }

    /// Lends each frame the values that have no `#[record]`: `|frame| frame.lend((&mut screen,))`. All runs
    /// share the closure, so they are played on one thread.
    pub fn lending(
        self,
        lend: impl FnMut(NextFrame<'_, G>) -> Played + 'a,
    ) -> Explorer<'a, G, Lending<'a, G>> {
        Explorer { plan: self.plan, lent: Lending(Box::new(lend)) }
    }

    /// Plays the recordings that have been kept, and then the random games.
    ///
    /// # Errors
    ///
    /// With the first game that fails, once it has been shrunk.
    ///
    /// # Panics
    ///
    /// If a `#[record]` value has no strategy, or a kept recording cannot be played.
    #[track_caller]
    pub fn run<Output: FrameResult>(self) -> Result<Summary, Failure>
    where
        G: Watches<(), Output>,
    {
        let mut lend: fn(NextFrame<'_, G>) -> Played = |frame| frame.lend(());
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.plan.threads.unwrap_or_else(cores).min(self.plan.runs);
        let shared = (threads > 1).then_some((lend, threads));
        self.plan.explore(&mut lend, shared)
    }
}

impl<'a, G: Inspectable> Explorer<'a, G, Lending<'a, G>> {
    /// As for an explorer that lends nothing.
    #[expect(clippy::missing_errors_doc, reason = "the other `run` has them")]
    #[track_caller]
    pub fn run(mut self) -> Result<Summary, Failure> {
        self.plan.explore(&mut *self.lent.0, None)
    }
}

/// The position among the catalog's inputs of what the host gives to a slot.
#[track_caller]
fn input_of<G: Inspectable, T>(slot: SlotId) -> usize {
    let position = inputs_of::<G>().iter().position(|input| input.slot == slot);
    position.unwrap_or_else(|| {
        panic!("`{}` cannot be recorded; derive `serde::Deserialize` for it", type_name::<T>())
    })
}

impl<'a, G: Inspectable, Lent> Explorer<'a, G, Lent> {
    fn with(mut self, change: impl FnOnce(&mut Plan<'a, G>)) -> Self {
        change(&mut self.plan);
        self
    }

    fn giving<S: Strategy<Value: Serialize> + 'a>(self, input: usize, strategy: S) -> Self {
        let make =
            move |draw: &mut Draw| Some(Entry::Message(input, encoded(&draw.value(&strategy)?)));
        self.with(|plan| plan.sources.add(Makes::Message, make))
    }

    /// Gives an `extern` event a chance to be sent before each frame. Call it again for another event, or to
    /// have two in one frame.
    #[track_caller]
    pub fn send<E: ExternEvent<G> + Serialize>(
        self,
        events: impl Strategy<Value = E> + 'a,
    ) -> Self {
        self.giving(input_of::<G, E>(<E as Event<G>>::KEY.slot()), events)
    }

    /// Like [`send`](Self::send), with a strategy that depends on the game, as for the moves that are legal
    /// now. A failure stays one that such a strategy could have made, however it is shrunk.
    #[track_caller]
    pub fn send_with<S: Strategy<Value: ExternEvent<G> + Serialize>>(
        self,
        events: impl Fn(&G) -> S + Sync + 'a,
    ) -> Self {
        let input = input_of::<G, S::Value>(<S::Value as Event<G>>::KEY.slot());
        let make = move |game: &G, draw: &mut Draw| {
            Some(Entry::Message(input, encoded(&draw.value(&events(game))?)))
        };
        self.with(|plan| plan.rules.dependent.push(Box::new(make)))
    }

    /// Gives an `extern` command a chance to be submitted before each frame.
    #[track_caller]
    pub fn submit<C: ExternCommand<G> + Serialize>(
        self,
        commands: impl Strategy<Value = C> + 'a,
    ) -> Self {
        self.giving(input_of::<G, C>(<C as Command<G>>::KEY.slot()), commands)
    }

    /// Gives a state a chance to be asked for before each frame.
    pub fn set_state<S: TrackedState<G> + State + fmt::Debug>(
        self,
        states: impl Strategy<Value = S> + 'a,
    ) -> Self {
        let names = states.prop_map(|state| S::VARIANT_NAMES[usize::from(state.variant_index())]);
        self.giving(input_of::<G, S>(S::KEY.slot()), names)
    }

    /// Makes a `#[record]` value, which then holds for a stretch of frames. A `String` stands for a `&str`,
    /// and a `Vec` for a slice.
    ///
    /// # Panics
    ///
    /// If the loop has no such value.
    #[track_caller]
    pub fn record<T: Serialize + 'static>(self, values: impl Strategy<Value = T> + 'a) -> Self {
        let mut draw =
            Draw { source: SourceId::Fixed(0), seed: 0, moves: Vec::new(), is_spent: false };
        let sample = draw.value(&values).map(|value| encoded(&value));
        let recorded = || {
            inputs_of::<G>().iter().enumerate().filter(|(_, input)| input.kind == BlockKind::Lent)
        };
        let exact = recorded().find(|(_, input)| input.recorded_type == Some(TypeId::of::<T>()));
        let mut unsized_ones = recorded().filter(|&(position, input)| {
            let fits = sample
                .as_ref()
                .is_some_and(|it| (input.recode)(Data::new(it), &mut Vec::new()).is_ok());
            input.recorded_type.is_none()
                && fits
                && !self.plan.sources.has(Makes::Recorded(position))
        });
        let Some((input, _)) = exact.or_else(|| unsized_ones.next()) else {
            panic!("`{}` is not a `#[record]` argument of the loop's `update`", type_name::<T>());
        };
        let make =
            move |draw: &mut Draw| Some(Entry::Recorded(input, encoded(&draw.value(&values)?)));
        self.with(|plan| plan.sources.add(Makes::Recorded(input), make))
    }

    /// Makes each frame's delta. Otherwise most are 1/60 s, and some are shorter, zero, or stalls of up to 1 s.
    pub fn deltas(self, deltas: impl Strategy<Value = Duration> + 'a) -> Self {
        self.with(|plan| {
            plan.sources.add(Makes::Delta, move |draw| draw.value(&deltas).map(Entry::Frame));
        })
    }

    /// Adds a rule that must hold after every frame. A test that panics counts as false.
    pub fn invariant(
        self,
        name: impl Into<String>,
        holds: impl Fn(&G) -> bool + Sync + 'a,
    ) -> Self {
        let invariant =
            Invariant { name: name.into(), test: Box::new(move |game: &mut G| holds(game)) };
        self.with(|plan| plan.rules.invariants.push(invariant))
    }

    /// Like [`invariant`](Self::invariant), for a function that takes parameters as a system does, such as a
    /// `Query`. It may only read.
    pub fn invariant_system<F, P>(self, name: impl Into<String>, holds: F) -> Self
    where
        F: Signature<P> + for<'w> Reads<'w, G, P> + Sync + 'a,
    {
        let invariant = Invariant {
            name: name.into(),
            test: Box::new(move |game: &mut G| holds.__holds(game)),
        };
        self.with(|plan| plan.rules.invariants.push(invariant))
    }

    /// Switches one check off. A run that panics still ends there.
    pub fn without(self, kind: Kind) -> Self {
        self.with(|plan| plan.rules.unchecked.push(kind))
    }

    /// How many frames each game has. At first it is 600.
    pub fn frames(self, frames: usize) -> Self {
        self.with(|plan| plan.frames = frames)
    }

    /// How many games are played. At first it is 100.
    pub fn runs(self, runs: usize) -> Self {
        self.with(|plan| plan.runs = runs)
    }

    /// Chooses other games. At first it is 0, so a test plays the same ones every time.
    pub fn seed(self, seed: u64) -> Self {
        self.with(|plan| plan.seed = seed)
    }

    /// How many smaller games may be tried for a failure. At first it is 10,000.
    pub fn shrink_runs(self, runs: usize) -> Self {
        self.with(|plan| plan.shrink_runs = runs)
    }

    /// How many games are played at once. At first it is one for each core. The result is the same with any.
    pub fn threads(self, threads: usize) -> Self {
        self.with(|plan| plan.threads = Some(threads))
    }

    /// Writes a failure's recording into this folder, and first plays the input of each that is there. A bug
    /// that has been found once then stays a test.
    pub fn keep_in(self, folder: impl Into<PathBuf>) -> Self {
        self.with(|plan| plan.folder = Some(folder.into()))
    }
}

type Shared<G> = (fn(NextFrame<'_, G>) -> Played, usize);

impl<G: Inspectable> Plan<'_, G> {
    /// With `shared`, the runs are played on so many threads, each of which lends with that function.
    #[track_caller]
    fn explore(
        &self,
        lend: &mut Lend<'_, G>,
        shared: Option<Shared<G>>,
    ) -> Result<Summary, Failure> {
        for (position, input) in inputs_of::<G>().iter().enumerate() {
            let is_made = input.kind != BlockKind::Lent
                || self.sources.has(Makes::Recorded(position))
                || self.runs == 0;
            assert!(
                is_made,
                "`{}` has `#[record]`, so the explorer needs `.record(strategy)` to make it",
                input.name
            );
        }
        let (rules, mut coverage) = (&self.rules, Coverage::new(&self.rules.model));
        let kept = self.play_kept(lend, &mut coverage)?;
        let mut seeds = Rng::with_seed(self.seed);
        let runs = (1..=self.runs).map(|number| {
            let mut rng = seeds.fork();
            let seed = Some(rng.u64(..)).filter(|_| self.is_seeded).unwrap_or(0);
            Run {
                number,
                seed,
                script: self.sources.script(&mut rng, self.frames, rules.dependent.len()),
            }
        });
        let failed = match shared {
            Some(shared) => search::together(rules, shared, runs, &mut coverage),
            None => search::alone(rules, lend, runs, &mut coverage),
        };
        let Some((run, finding)) = failed else {
            return Ok(coverage.summary(&rules.model, self.runs, kept));
        };
        let game = if self.is_seeded {
            format!(", in the game that is built from {}", run.seed)
        } else {
            String::new()
        };
        let source = format!(
            "It was found with seed {} in run {} of {}{game}.",
            self.seed, run.number, self.runs
        );
        let mut trial = Trial { rules, lend, seed: run.seed, coverage: &mut coverage };
        let shrunk = trial.shrink(&self.sources, finding, self.shrink_runs);
        let mut failure = trial.failure(shrunk, source);
        if let Some(folder) = &self.folder {
            kept::keep(folder, run.seed, &mut failure);
        }
        Err(failure)
    }

    /// Returns how many recordings there are. One that cannot be played is a test that has stopped testing.
    #[track_caller]
    fn play_kept(&self, lend: &mut Lend<'_, G>, coverage: &mut Coverage) -> Result<usize, Failure> {
        let Some(folder) = &self.folder else { return Ok(0) };
        let files = kept::list(folder)
            .unwrap_or_else(|cause| panic!("cannot read `{}`: {cause}", folder.display()));
        for file in &files {
            let unplayable = |cause| -> ! {
                panic!(
                    "the kept recording `{}` cannot be played, so migrate or delete it: {cause}",
                    file.display()
                )
            };
            let (seed, script) = kept::read::<G>(file).unwrap_or_else(|cause| unplayable(cause));
            let mut trial = Trial { rules: &self.rules, lend, seed, coverage };
            if let Some(finding) = trial.check(&script).unwrap_or_else(|cause| unplayable(cause)) {
                let shrunk = trial.shrink(&self.sources, finding, self.shrink_runs);
                let mut failure = trial.failure(
                    shrunk,
                    "It comes from the input of a recording that was kept.".into(),
                );
                failure.0.file = Some(Ok(file.clone()));
                return Err(failure);
            }
        }
        Ok(files.len())
    }
}

impl<G, Lent> fmt::Debug for Explorer<'_, G, Lent> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { frames, runs, seed, .. } = &self.plan;
        f.debug_struct("Explorer")
            .field("frames", frames)
            .field("runs", runs)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}

impl<G: Inspectable> fmt::Debug for Lending<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lending").finish_non_exhaustive()
    }
}

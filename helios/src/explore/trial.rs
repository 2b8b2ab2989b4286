//! Plays one script, and checks it in each way that has not been switched off.
//!
//! The first run has its parallel passes on one thread, so that it is the same on any machine. It notes a
//! digest of the game after each frame. Every other check is a further run that has to give those again.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::invariant::Invariant;
use super::sources::{Draw, Drawn, SourceId};
use super::summary::Coverage;
use crate::encoding::Checksum;
use crate::inspect::Inspectable;
use crate::inspect::answer::{Fault, FaultKind};
use crate::inspect::look::Look;
use crate::inspect::model::Model;
use crate::inspect::panics::Caught;
use crate::inspect::play::{Lend, Manner};
use crate::inspect::script::{Entry, Script, Session};
use crate::replay::digest;
use crate::save::Error;

/// How often two runs are made in search of their difference. They may agree by chance.
pub(super) const TRIES: usize = 16;

/// A way in which a game can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A frame panics, as it does when a channel is full.
    Panic,
    /// A frame returns an error.
    Error,
    /// An invariant is false after a frame.
    Invariant,
    /// The same input gives another game: on a second run, or with the systems of its parallel passes run
    /// in another order or on other threads.
    Nondeterminism,
    /// A game that is saved and loaded on the way goes on differently, as when a skipped item matters.
    Unsaved,
}

type Dependent<'a, G> = dyn Fn(&G, &mut Draw) -> Option<Entry> + Sync + 'a;

/// What every thread needs in order to play and to check a script.
pub(super) struct Rules<'a, G> {
    pub(super) model: Model,
    /// Whether any pass runs on several threads.
    pub(super) has_threads: bool,
    pub(super) new: Box<dyn Fn(u64) -> G + Sync + 'a>,
    pub(super) dependent: Vec<Box<Dependent<'a, G>>>,
    pub(super) invariants: Vec<Invariant<'a, G>>,
    pub(super) unchecked: Vec<Kind>,
}

/// How a further run differs from the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variation {
    /// It does not.
    Again,
    Reversed,
    Threads,
    Reloaded,
}

impl Variation {
    pub(super) fn manner(self) -> Manner {
        match self {
            Self::Again | Self::Reloaded => Manner::SERIAL,
            Self::Reversed => Manner::REVERSED,
            Self::Threads => Manner::Plain,
        }
    }

    fn kind(self) -> Kind {
        if self == Self::Reloaded { Kind::Unsaved } else { Kind::Nondeterminism }
    }
}

pub(super) enum Cause {
    Fault(Fault),
    /// The position of the invariant, and its own panic if it had one.
    Invariant(usize, Option<Caught>),
    Differs(Variation),
    /// A save of the game does not load into a new one.
    Unloadable(String),
}

impl Cause {
    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Fault(fault) if fault.kind == FaultKind::Panic => Kind::Panic,
            Self::Fault(_) => Kind::Error,
            Self::Invariant(..) => Kind::Invariant,
            Self::Differs(variation) => variation.kind(),
            Self::Unloadable(_) => Kind::Unsaved,
        }
    }
}

pub(super) struct Finding {
    pub(super) cause: Cause,
    /// What the game has taken, up to the frame that fails.
    pub(super) played: Drawn,
}

/// A first run.
pub(super) struct Baseline {
    pub(super) played: Drawn,
    /// One as the game begins, and one after each frame. There is none unless they were asked for.
    digests: Vec<Checksum>,
    pub(super) cause: Option<Cause>,
}

/// Plays scripts into the game of one seed.
pub(super) struct Trial<'t, 'a, G: Inspectable> {
    pub(super) rules: &'t Rules<'a, G>,
    pub(super) lend: &'t mut Lend<'t, G>,
    pub(super) seed: u64,
    pub(super) coverage: &'t mut Coverage,
}

impl<G: Inspectable> Trial<'_, '_, G> {
    fn checks(&self, kind: Kind) -> bool {
        !self.rules.unchecked.contains(&kind)
    }

    pub(super) fn new_game(&self) -> G {
        (self.rules.new)(self.seed)
    }

    pub(super) fn begin(&self, script: &Drawn) -> Result<Session<G>, Error> {
        Session::begin(self.new_game(), script.start.as_deref())
    }

    /// Makes every check. It fails if the script is from a recording that does not fit the game.
    pub(super) fn check(&mut self, script: &Drawn) -> Result<Option<Finding>, Error> {
        let of_threads = [Variation::Reversed, Variation::Threads]
            .into_iter()
            .filter(|_| self.rules.has_threads);
        let mut variations: Vec<_> =
            of_threads.chain([Variation::Reloaded]).filter(|it| self.checks(it.kind())).collect();
        // Any further run is a second run too, so the plain one is needed only if there is no other.
        let repeats = self.checks(Kind::Nondeterminism);
        variations.extend((repeats && variations.is_empty()).then_some(Variation::Again));

        let mut baseline = self.first_run(script, !variations.is_empty())?;
        if let Some(cause) = baseline.cause.take() {
            return Ok(Some(Finding { cause, played: baseline.played }));
        }
        for variation in variations {
            let Some(finding) = self.further_run(&baseline, variation)? else { continue };
            // The variation is to blame only if the game repeats itself without it.
            for _ in 0..TRIES {
                if let Some(finding) = self.further_run(&baseline, Variation::Again)? {
                    return Ok(repeats.then_some(finding));
                }
            }
            return Ok(Some(finding));
        }
        Ok(None)
    }

    pub(super) fn first_run(
        &mut self,
        script: &Drawn,
        notes_digests: bool,
    ) -> Result<Baseline, Error> {
        let (rules, mut session, mut room) = (self.rules, self.begin(script)?, Vec::new());
        let played = Script {
            start: script.start.clone(),
            entries: Vec::with_capacity(script.entries.len()),
        };
        let mut baseline = Baseline { played, digests: Vec::new(), cause: None };
        let mut digest = |session: &Session<G>| {
            notes_digests.then(|| digest(G::__catalog(), session.game.__store(), &mut room))
        };
        baseline.digests.extend(digest(&session));
        self.coverage.note_states(&rules.model, &session.look());
        for (entry, draw) in &script.entries {
            let (mut entry, mut draw) = (entry.clone(), draw.clone());
            if let Some(draw) = &mut draw
                && let SourceId::Dependent(source) = draw.source
            {
                let Some(drawn) = rules.dependent[source](&session.game, draw) else { continue };
                entry = drawn;
            }
            let is_frame = matches!(entry, Entry::Frame(_));
            if !session.give(&entry)? {
                self.coverage.refused_inputs += u64::from(!is_frame);
                continue;
            }
            baseline.played.entries.push((entry, draw));
            if is_frame {
                let coverage = &mut *self.coverage;
                let listener = |look: &dyn Look, moment| coverage.hear(&rules.model, look, moment);
                let fault = session.play(&rules.model, self.lend, Manner::SERIAL, listener)?;
                self.coverage.frames += 1;
                baseline.cause = fault.map(Cause::Fault).filter(|cause| self.checks(cause.kind()));
                if baseline.cause.is_some() || !session.can_run() {
                    break;
                }
                baseline.cause = self.broken_invariant(&mut session.game);
                if baseline.cause.is_some() {
                    break;
                }
                baseline.digests.extend(digest(&session));
            }
        }
        self.coverage.inputs += baseline.played.inputs().count() as u64;
        self.coverage.note_channels(&session.game.stats());
        Ok(baseline)
    }

    fn broken_invariant(&self, game: &mut G) -> Option<Cause> {
        let mut invariants =
            self.rules.invariants.iter().enumerate().filter(|_| self.checks(Kind::Invariant));
        invariants.find_map(|(index, invariant)| {
            invariant.check(game).err().map(|panic| Cause::Invariant(index, panic))
        })
    }

    pub(super) fn further_run(
        &mut self,
        baseline: &Baseline,
        variation: Variation,
    ) -> Result<Option<Finding>, Error> {
        let (script, mut digests, mut room) =
            (&baseline.played, baseline.digests.iter(), Vec::new());
        let found = |cause, entries: usize| {
            let played =
                Script { start: script.start.clone(), entries: script.entries[..entries].to_vec() };
            Ok(Some(Finding { cause, played }))
        };
        // The first run has no digest for a frame that has poisoned it.
        let mut differs = |session: &Session<G>| {
            let mut own = || {
                session.can_run().then(|| digest(G::__catalog(), session.game.__store(), &mut room))
            };
            digests.next().is_some_and(|&first| own() != Some(first))
        };
        let mut session = self.begin(script)?;
        if differs(&session) {
            return found(Cause::Differs(Variation::Again), 0);
        }
        // A frame that nobody watches is faster, but only a watched one keeps to one thread.
        let manner = if self.rules.has_threads { variation.manner() } else { Manner::Plain };
        for (index, (entry, _)) in script.entries.iter().enumerate() {
            match entry {
                Entry::Reload if variation == Variation::Reloaded => match session
                    .reload(|| self.new_game())
                {
                    Ok(is_saved) => self.coverage.refused_saves += u64::from(!is_saved),
                    Err(error) => return found(Cause::Unloadable(error.to_string()), index + 1),
                },
                Entry::Frame(_) if session.give(entry)? => {
                    session.play(&self.rules.model, self.lend, manner, |_, _| {})?;
                    if differs(&session) {
                        return found(Cause::Differs(variation), index + 1);
                    }
                }
                _ => _ = session.give(entry)?,
            }
        }
        Ok(None)
    }
}

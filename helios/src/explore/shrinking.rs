//! Makes a failure as small and as plain as it can be, while it stays the same failure.

use alloc::vec::Vec;
use core::time::Duration;

use super::sources::{Draw, Drawn, Move, ORDINARY_DELTA, Sources};
use super::trial::{Cause, Finding, TRIES, Trial, Variation};
use crate::inspect::Inspectable;
use crate::inspect::answer::{Actor, Difference};
use crate::inspect::script::Entry;
use crate::inspect::shrinker::{Enough, Shrinker};

/// Up to this many frames, a failure of saving is tried with a load before each. It then shows as early as it can.
pub(super) const RELOADED_THROUGHOUT: usize = 2000;

pub(super) struct Shrunk {
    pub(super) finding: Finding,
    /// For two runs that differ: where.
    pub(super) difference: Option<Difference>,
    pub(super) is_out_of_runs: bool,
}

impl<G: Inspectable> Trial<'_, '_, G> {
    pub(super) fn shrink(
        &mut self,
        sources: &Sources<'_>,
        finding: Finding,
        mut runs_left: usize,
    ) -> Shrunk {
        let Finding { mut cause, played } = finding;
        let mut difference = if let Cause::Differs(variation) = cause {
            self.difference(&played, variation)
        } else {
            None
        };
        let is_about_saving =
            matches!(cause, Cause::Differs(Variation::Reloaded) | Cause::Unloadable(_));
        let mut test = |script: &Drawn| {
            runs_left = runs_left.checked_sub(1).ok_or(Enough)?;
            let Some(found) = self.fails_like(script, &cause) else { return Ok(None) };
            if let Cause::Differs(variation) = found.cause {
                let new = self.difference(&found.played, variation);
                if system_of(difference.as_ref())
                    .is_some_and(|system| Some(system) != system_of(new.as_ref()))
                {
                    return Ok(None);
                }
                difference = new;
            }
            cause = found.cause;
            Ok(Some(found.played))
        };
        let mut shrinker = Shrinker::new(played, &mut test);
        if is_about_saving && shrinker.best.frames() <= RELOADED_THROUGHOUT {
            shrinker.attempt(with_reloads(&shrinker.best, 1));
        }
        loop {
            let before = shrinker.best.entries.len();
            // A timer that a stall has run down would need many plain frames, so frames are dropped first.
            shrinker.drop_entries();
            make_deltas_plain(&mut shrinker);
            simplify_values(&mut shrinker, sources);
            if shrinker.best.entries.len() == before {
                break;
            }
        }
        if is_about_saving {
            shrinker.drop_in_pieces(
                |script| script.positions_of(|entry| *entry == Entry::Reload),
                usize::MAX,
            );
        }
        shrinker.drop_entries();
        let (mut played, is_out_of_runs) = (shrinker.best, shrinker.is_out_of_runs);
        played.entries.retain(|(entry, _)| is_about_saving || *entry != Entry::Reload);
        Shrunk { finding: Finding { cause, played }, difference, is_out_of_runs }
    }

    /// Makes only the check that has failed.
    fn fails_like(&mut self, script: &Drawn, cause: &Cause) -> Option<Finding> {
        let (variation, tries) = match cause {
            Cause::Differs(variation @ (Variation::Again | Variation::Threads)) => {
                (Some(*variation), TRIES)
            }
            Cause::Differs(variation) => (Some(*variation), 1),
            Cause::Unloadable(_) => (Some(Variation::Reloaded), 1),
            Cause::Fault(_) | Cause::Invariant(..) => (None, 1),
        };
        let mut baseline = self.first_run(script, variation.is_some()).ok()?;
        let found = match variation {
            Some(variation) => {
                (0..tries).find_map(|_| self.further_run(&baseline, variation).ok()?)?
            }
            None => Finding { cause: baseline.cause.take()?, played: baseline.played },
        };
        let is_like = match (cause, &found.cause) {
            (Cause::Fault(old), Cause::Fault(new)) => old.is_like(new),
            (Cause::Invariant(old, _), Cause::Invariant(new, _)) => old == new,
            (Cause::Differs(old), Cause::Differs(new)) => old == new,
            (old, new) => matches!((old, new), (Cause::Unloadable(_), Cause::Unloadable(_))),
        };
        is_like.then_some(found)
    }
}

fn system_of(difference: Option<&Difference>) -> Option<&'static str> {
    if let Actor::System(system) = &difference?.by { Some(system.name) } else { None }
}

/// The script with a load before every so many frames.
pub(super) fn with_reloads(script: &Drawn, every: usize) -> Drawn {
    let (mut entries, mut frames) = (Vec::new(), 0);
    for entry in script.entries.iter().filter(|(entry, _)| *entry != Entry::Reload) {
        if let Entry::Frame(_) = entry.0 {
            entries.extend((frames % every == 0).then_some((Entry::Reload, None)));
            frames += 1;
        }
        entries.push(entry.clone());
    }
    Drawn { start: script.start.clone(), entries }
}

/// Gives the frames the ordinary delta, or else a round one. The deltas from a user's strategy are left to that.
fn make_deltas_plain(shrinker: &mut Shrinker<'_, Option<Draw>>) {
    let is_odd = |entry: &(Entry, Option<Draw>)| matches!(entry, (Entry::Frame(delta), None) if *delta != ORDINARY_DELTA);
    let mut all_plain = shrinker.best.clone();
    all_plain
        .entries
        .iter_mut()
        .filter(|it| is_odd(it))
        .for_each(|it| it.0 = Entry::Frame(ORDINARY_DELTA));
    if !shrinker.best.entries.iter().any(is_odd) || shrinker.attempt(all_plain) {
        return;
    }
    for position in 0..shrinker.best.entries.len() {
        let Some((Entry::Frame(delta), None)) = shrinker.best.entries.get(position).cloned() else {
            continue;
        };
        let rounded = [1000, 100, 1].map(|unit| {
            Duration::from_millis(
                delta
                    .as_micros()
                    .div_ceil(unit * 1000)
                    .saturating_mul(unit)
                    .try_into()
                    .unwrap_or(u64::MAX),
            )
        });
        for plainer in
            [ORDINARY_DELTA].into_iter().chain(rounded).take_while(|&plainer| plainer != delta)
        {
            let mut candidate = shrinker.best.clone();
            candidate.entries[position].0 = Entry::Frame(plainer);
            if shrinker.attempt(candidate) {
                break;
            }
        }
    }
}

/// Lets each value's strategy search for its simplest one that still fails.
fn simplify_values(shrinker: &mut Shrinker<'_, Option<Draw>>, sources: &Sources<'_>) {
    let position_of = |script: &Drawn, seed| {
        script.entries.iter().position(|(_, draw)| draw.as_ref().is_some_and(|it| it.seed == seed))
    };
    while let Some(mut draw) =
        shrinker.best.entries.iter().find_map(|(_, draw)| draw.clone().filter(|it| !it.is_spent))
    {
        let (mut next, mut misses) = (Move::Simplify, 0);
        while let Some(position) = position_of(&shrinker.best, draw.seed) {
            draw.moves.push(next);
            let entry = sources
                .entry(&mut draw)
                .filter(|_| !draw.is_spent && misses < MISSES && !shrinker.is_out_of_runs);
            let Some(entry) = entry else {
                if let Some(draw) = &mut shrinker.best.entries[position].1 {
                    draw.is_spent = true;
                }
                break;
            };
            let mut candidate = shrinker.best.clone();
            candidate.entries[position] = (entry, Some(draw.clone()));
            (next, misses) = if shrinker.attempt(candidate) {
                (Move::Simplify, 0)
            } else {
                (Move::Complicate, misses + 1)
            };
            // Only a run can tell that a value which depends on the game has no more moves.
            let played = position_of(&shrinker.best, draw.seed)
                .and_then(|it| shrinker.best.entries[it].1.as_ref());
            draw.is_spent = played.is_some_and(|it| it.is_spent);
        }
    }
}

/// How many simpler values in a row may pass, before the search for one is given up.
const MISSES: usize = 200;

//! Drops inputs and frames from a script for as long as it fails in the same way.

use alloc::string::String;
use alloc::vec::Vec;

use super::report::Fault;
use super::script::{Entry, Script};

/// Where a few entries matter, these many pieces soon find the stretches that do not.
const COARSE: usize = 16;
/// Frames are tried in no more pieces than this. A bug that takes ten minutes to ripen would otherwise cost
/// a run of ten minutes for each of its frames.
const FINE: usize = 512;
/// Up to this many inputs, every pair of them is tried too. A pause and its end can only go together.
const PAIRED: usize = 24;

/// Plays a script. If that fails in the same way, it returns what was played up to the failure.
pub(crate) type Test<'a, Note> =
    dyn FnMut(&Script<Note>) -> Result<Option<Script<Note>>, Enough> + 'a;

/// The test will play no more scripts.
pub(crate) struct Enough;

pub(crate) struct Shrinker<'a, Note> {
    pub(crate) best: Script<Note>,
    test: &'a mut Test<'a, Note>,
    /// Whether a candidate has gone untried.
    pub(crate) is_out_of_runs: bool,
}

/// Lists the positions of some of a script's entries.
pub(crate) type Pick<Note> = fn(&Script<Note>) -> Vec<usize>;

impl<'a, Note: Clone + Default> Shrinker<'a, Note> {
    pub(crate) fn new(best: Script<Note>, test: &'a mut Test<'a, Note>) -> Self {
        Self { best, test, is_out_of_runs: false }
    }

    /// Plays a candidate, and keeps it if it fails.
    pub(crate) fn attempt(&mut self, mut candidate: Script<Note>) -> bool {
        candidate.tidy();
        match if self.is_out_of_runs { Err(Enough) } else { (self.test)(&candidate) } {
            Ok(played) => played.map(|played| self.best = played).is_some(),
            Err(Enough) => {
                self.is_out_of_runs = true;
                false
            }
        }
    }

    /// Goes on until no single input can be dropped.
    pub(crate) fn drop_entries(&mut self) {
        let inputs: Pick<Note> = |script| script.inputs().collect();
        let frames: Pick<Note> =
            |script| script.positions_of(|entry| matches!(entry, Entry::Frame(_)));
        // Dropping frames alone moves their inputs to the next one. This drops whole stretches of play.
        let both: Pick<Note> = |script| {
            let mut all = script.positions_of(|entry| matches!(entry, Entry::Frame(_)));
            all.extend(script.inputs());
            all.sort_unstable();
            all
        };
        loop {
            let before = self.best.entries.len();
            for (pick, pieces) in [(both, COARSE), (inputs, usize::MAX), (frames, FINE)] {
                self.drop_in_pieces(pick, pieces);
            }
            if self.best.entries.len() == before && !self.drop_a_pair() {
                return;
            }
        }
    }

    /// Tries to drop all that `pick` lists, then each half, each quarter, and so on.
    pub(crate) fn drop_in_pieces(&mut self, pick: Pick<Note>, most_pieces: usize) {
        let (mut positions, mut size) = (pick(&self.best), usize::MAX);
        while size > 1 && size.saturating_mul(most_pieces) > positions.len() && !self.is_out_of_runs
        {
            size = size.div_ceil(2).min(positions.len()).max(1);
            let mut start = 0;
            while start < positions.len() && !self.is_out_of_runs {
                let piece = &positions[start..positions.len().min(start + size)];
                if !self.repeats_the_piece_before(piece, &positions[..start])
                    && self.attempt(self.best.without(piece))
                {
                    positions = pick(&self.best);
                } else {
                    start += size;
                }
            }
        }
    }

    /// Whether dropping the piece gives the script that has just been tried, as in a run of equal frames.
    fn repeats_the_piece_before(&self, piece: &[usize], earlier: &[usize]) -> bool {
        let (Some(before), [first, .., last] | [first @ last]) =
            (earlier.len().checked_sub(piece.len()), piece)
        else {
            return false;
        };
        let (entries, start) = (&self.best.entries, earlier[before]);
        last - start + 1 == 2 * piece.len()
            && (start..*first).all(|it| entries[it].0 == entries[it + piece.len()].0)
    }

    fn drop_a_pair(&mut self) -> bool {
        let inputs: Vec<_> = self.best.inputs().collect();
        let mut pairs = inputs.iter().enumerate().flat_map(|(index, &first)| {
            inputs[index + 1..].iter().map(move |&second| [first, second])
        });
        inputs.len() <= PAIRED && pairs.any(|pair| self.attempt(self.best.without(&pair)))
    }
}

impl<Note: Clone> Script<Note> {
    pub(crate) fn positions_of(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<usize> {
        (0..self.entries.len()).filter(|&position| is_wanted(&self.entries[position].0)).collect()
    }

    /// `positions` is sorted.
    fn without(&self, positions: &[usize]) -> Self {
        let kept = self
            .entries
            .iter()
            .enumerate()
            .filter(|(position, _)| positions.binary_search(position).is_err());
        Self { start: self.start.clone(), entries: kept.map(|(_, entry)| entry.clone()).collect() }
    }
}

impl Fault {
    /// Whether both come from the same system and the same line, with the same message but for its numbers.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let words = |fault: &Self| {
            fault.message.replace(|it: char| it.is_ascii_digit() || "-.".contains(it), "")
        };
        let key = |fault: &Self| -> (_, _, _, String) {
            (
                fault.kind,
                fault.system.as_ref().map(|it| it.name),
                fault.location.clone(),
                words(fault),
            )
        };
        key(self) == key(other)
    }
}

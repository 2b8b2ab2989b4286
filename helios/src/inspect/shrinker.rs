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
        let result = if self.is_out_of_runs { Err(Enough) } else { (self.test)(&candidate) };
        self.is_out_of_runs = result.is_err();
        let Ok(Some(played)) = result else { return false };
        self.best = played;
        true
    }

    /// Goes on until no single input can be dropped.
    pub(crate) fn drop_entries(&mut self) {
        let inputs: Pick<Note> = |script| script.inputs().collect();
        let frames: Pick<Note> =
            |script| script.positions_of(|entry| matches!(entry, Entry::Frame(_)));
        loop {
            let before = self.best.entries.len();
            self.keep_a_few_frames();
            for (pick, pieces) in
                [(Script::play as Pick<Note>, COARSE), (inputs, usize::MAX), (frames, FINE)]
            {
                self.drop_in_pieces(pick, pieces);
            }
            if self.best.entries.len() == before && !self.drop_a_pair() {
                return;
            }
        }
    }

    /// Tries the shortest scripts first, which cost little: the two ends alone, or the frames that follow an
    /// event. With only one stretch dropped, the rest of a long game is played blind, and is usually lost.
    fn keep_a_few_frames(&mut self) {
        let frames = self.best.frames();
        let (mut since_message, mut age) = (Vec::with_capacity(frames), 0);
        for (entry, _) in &self.best.entries {
            match entry {
                Entry::Message(..) => age = 0,
                Entry::Frame(_) => {
                    since_message.push(age);
                    age += 1;
                }
                _ => {}
            }
        }
        for length in (0..usize::BITS).map(|power| 1 << power).take_while(|&it| it <= frames / 4) {
            let at_an_end = |frame| frame < length || frame >= frames - length;
            let near_a_message = |frame| at_an_end(frame) || since_message[frame] < length;
            for is_kept in [&at_an_end as &dyn Fn(usize) -> bool, &near_a_message] {
                let is_short = (0..frames).filter(|&frame| is_kept(frame)).count() <= frames / 2;
                if is_short && self.attempt(self.best.with_frames(is_kept)) {
                    return;
                }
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

    /// The positions of the frames and of their inputs. A frame that is dropped alone leaves those to the next.
    fn play(&self) -> Vec<usize> {
        let mut all = self.positions_of(|entry| matches!(entry, Entry::Frame(_)));
        all.extend(self.inputs());
        all.sort_unstable();
        all
    }

    fn with_frames(&self, is_kept: &dyn Fn(usize) -> bool) -> Self {
        let (mut dropped, frames) = (self.play(), self.frames());
        let mut frame = 0;
        dropped.retain(|&position| {
            let is_dropped = frame < frames && !is_kept(frame);
            frame += usize::from(matches!(self.entries[position].0, Entry::Frame(_)));
            is_dropped
        });
        self.without(&dropped)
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

//! What a recording holds, which is known from reading it once without playing it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;
use std::io::{BufReader, Read};

use super::frame::Frame;
use crate::encoding::{BlockKind, Data, Error, ErrorKind, FileKind, Source};
use crate::time::SavedTime;

/// How many frames of the recording come before a frame. Unlike its number, this never repeats.
pub(super) type Position = usize;

#[derive(Default)]
pub(super) struct Contents {
    pub(super) frames: usize,
    pub(super) duration: Duration,
    /// How often the host gave each event, command and request, and changed the `#[record]` values.
    pub(super) inputs: BTreeMap<String, usize>,
    /// The frames that follow an edit.
    pub(super) edits: BTreeSet<Position>,
    pub(super) is_cut_short: bool,
    /// The first frame of each run of frames whose numbers follow on.
    runs: Vec<(Position, Frame)>,
}

impl Contents {
    pub(super) fn read(reader: impl Read) -> Result<Self, Error> {
        let mut source = Source::open(BufReader::new(reader), FileKind::Recording)?;
        let (mut contents, mut delta, mut saved_number) = (Self::default(), Duration::ZERO, None);
        loop {
            match source.advance() {
                Ok(true) => {}
                Ok(false) => return Ok(contents),
                Err(error) if error.kind() == ErrorKind::Truncated => {
                    return Ok(Self { is_cut_short: true, ..contents });
                }
                Err(error) => return Err(error),
            }
            let (name, data) = (&source.block.name, Data::new(&source.block.data));
            match source.block.kind {
                BlockKind::Time => {
                    let time = data.decode::<SavedTime>().and_then(|time| Ok(time.check()?));
                    if saved_number.is_some() || contents.frames > 0 {
                        contents.edits.insert(contents.frames);
                    }
                    saved_number =
                        Some(time.map_err(|cause| Error::mismatch(name, cause))?.frames_begun());
                }
                BlockKind::Send | BlockKind::Submit | BlockKind::SetState | BlockKind::Lent => {
                    match contents.inputs.get_mut(name) {
                        Some(count) => *count += 1,
                        None => _ = contents.inputs.insert(name.clone(), 1),
                    }
                }
                BlockKind::Frame => {
                    delta = source.block.delta()?.unwrap_or(delta);
                    if let Some(number) = saved_number.take() {
                        contents.go_on_from(number);
                    }
                    contents.duration = contents.duration.saturating_add(delta);
                    contents.frames += 1;
                }
                _ => {}
            }
        }
    }

    /// Notes the number of the next frame.
    fn go_on_from(&mut self, number: u64) {
        let expected = (self.frames > 0).then(|| self.frame_at(self.frames));
        if expected.is_none_or(|expected| expected.number != number) {
            let take = expected.map_or(1, |it| it.take.saturating_add((number < it.number).into()));
            self.runs.push((self.frames, Frame { take, number }));
        }
    }

    pub(super) fn frame_at(&self, position: Position) -> Frame {
        let run = self.runs.partition_point(|&(start, _)| start <= position).checked_sub(1);
        let (start, first) = run.map_or((0, Frame::from(0)), |run| self.runs[run]);
        Frame { number: first.number + (position - start) as u64, ..first }
    }

    pub(super) fn position_of(&self, frame: Frame) -> Option<Position> {
        let ends = self.runs.iter().skip(1).map(|&(start, _)| start).chain([self.frames]);
        self.runs.iter().zip(ends).find_map(|(&(start, first), end)| {
            let offset = usize::try_from(frame.number.checked_sub(first.number)?).ok()?;
            (offset < end - start && (frame.take == 1 || frame.take == first.take))
                .then(|| start + offset)
        })
    }

    /// The last frame that is not later than `frame`, if any is.
    pub(super) fn position_up_to(&self, frame: Frame) -> Option<Position> {
        self.position_of(frame).or_else(|| {
            let run = self.runs.partition_point(|&(_, first)| first <= frame);
            (run > 0).then(|| self.runs.get(run).map_or(self.frames, |&(start, _)| start) - 1)
        })
    }
}

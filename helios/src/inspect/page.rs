//! Writes a page: the files beside this one, with the frames inside as JSON.
//!
//! The page has the game as it is before the first frame, and from then on only the changes. To keep it
//! small, the item that takes the most room has its lists cut shorter, until the page fits.

mod data;

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::{Range, RangeBounds};

use data::Data;

use super::contents::Position;
use super::error::Error;
use super::frame::Frame;
use super::inspector::Inspector;
use super::model::Inspectable;
use super::tracer::{Listing, Target};

/// How many frames a page has, unless it is told.
const FRAMES: usize = 600;
/// Lists are cut until the frames take no more bytes than this.
const GOOD_SIZE: usize = 4_500_000;
/// With the shortest lists, a page may be this large. Beyond that it would take seconds to open.
const MAX_SIZE: usize = 20_000_000;
/// The lengths at which the lists of an item are cut, in the order that they are tried.
const CUTS: [usize; 5] = [300, 100, 30, 10, 3];
/// How many messages of each type a step shows.
const MESSAGES: usize = 10;

/// One file of HTML, which needs no server and no network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// The whole file.
    pub html: String,
    /// The first and the last frame that it shows.
    pub frames: [Frame; 2],
}

#[expect(
    clippy::missing_errors_doc,
    reason = "every question can fail in the two ways that `ErrorKind` has"
)]
impl<G: Inspectable> Inspector<'_, G> {
    /// A page of some frames. If it would be too large to use, the error names a range that fits.
    pub fn page(&mut self, frames: impl RangeBounds<Frame>) -> Result<Page, Error> {
        let frames = self.positions(&frames)?;
        match self.fill(&frames)? {
            Ok(data) => self.finish(data),
            Err(0) => Err(too_large()),
            Err(fitting) => {
                let [from, to] = [frames.start, frames.start + fitting - 1]
                    .map(|it| self.timeline.contents.frame_at(it));
                Err(Error::question(format_args!(
                    "a page of those frames would be too large to use; {from}..{to} fits"
                )))
            }
        }
    }

    /// A page of the last 600 frames, or of fewer if those would be too large to use.
    pub fn last_page(&mut self) -> Result<Page, Error> {
        self.go_after(Frame::LAST)?;
        let (end, mut count) = (self.timeline.position(), FRAMES);
        while count > 0 {
            match self.fill(&(end.saturating_sub(count)..end))? {
                Ok(data) => return self.finish(data),
                Err(fitting) => count = fitting.min(count - 1),
            }
        }
        Err(too_large())
    }

    /// The data of these frames, or else how many of them fit with room to spare.
    fn fill(&mut self, frames: &Range<Position>) -> Result<Result<Data, usize>, Error> {
        let model = alloc::rc::Rc::clone(&self.model);
        // A limit that the user has set is tried first, in the place of any longer cuts.
        let own = (self.limit < usize::MAX).then_some(self.limit);
        let cuts: Vec<_> =
            own.into_iter().chain(CUTS.into_iter().filter(|&cut| cut < self.limit)).collect();
        let (mut levels, mut most) =
            (alloc::vec![0; model.items.len()], if own.is_some() { MAX_SIZE } else { GOOD_SIZE });
        loop {
            let data = RefCell::new(Data::default());
            let mut is_whole = true;
            self.each_trace(
                frames.clone(),
                &|tracer, look| {
                    tracer.follow(
                        look,
                        Target::all(&model, |path| cuts[levels[path.item.0]]),
                        usize::MAX,
                    );
                    tracer.list(Listing::up_to(MESSAGES));
                    tracer.account_for_skips();
                    data.replace(Data::begin(&model, tracer.targets()));
                },
                &mut |trace| {
                    let mut data = data.borrow_mut();
                    data.push(&model, &trace);
                    // The first frames are a sample of the rest. With nothing left to cut, all are counted.
                    let share = if most == MAX_SIZE {
                        1
                    } else {
                        (frames.len() / data.frames().max(50) / 2).max(1)
                    };
                    is_whole = data.bytes() <= most / share;
                    is_whole
                },
            )?;
            let data = data.into_inner();
            if is_whole {
                return Ok(Ok(data));
            }
            let can_cut = |item: &usize| {
                levels[*item] + 1 < cuts.len() && data.longest_list(*item) > cuts[cuts.len() - 1]
            };
            match (0..levels.len()).filter(can_cut).max_by_key(|&item| data.weight(item)) {
                Some(item) => levels[item] += 1,
                None if most < MAX_SIZE => most = MAX_SIZE,
                None => return Ok(Err(data.frames().saturating_sub(1) * 9 / 10)),
            }
        }
    }

    fn finish(&mut self, data: Data) -> Result<Page, Error> {
        let frames = data.range().ok_or_else(|| Error::question("the recording has no frames"))?;
        let is_last = self.timeline.contents.position_of(frames[1]).map(|it| it + 1)
            == Some(self.timeline.end());
        let limit = core::mem::replace(&mut self.limit, MESSAGES);
        let summary = is_last.then(|| self.summary());
        self.limit = limit;
        let summary = summary.transpose()?;
        // In a script, `<` could begin `</script>` or a comment. JSON has it only inside strings.
        let json = data.into_json(&self.model, summary.as_ref()).replace('<', "\\u003c");
        let (head, rest) = include_str!("page/page.html")
            .split_once("/* style */")
            .expect("the page has a place for it");
        let (body, rest) = rest.split_once("/* data */").expect("the page has a place for it");
        let (between, tail) = rest.split_once("/* script */").expect("the page has a place for it");
        let scripts = concat!(
            include_str!("page/game.js"),
            include_str!("page/views.js"),
            include_str!("page/charts.js"),
            include_str!("page/main.js")
        );
        Ok(Page {
            html: [head, include_str!("page/page.css"), body, &json, between, scripts, tail]
                .concat(),
            frames,
        })
    }
}

fn too_large() -> Error {
    Error::question(
        "a page of even one of those frames would be too large to use; `frame` and `show` can cut theirs",
    )
}

//! Follows a change back to its causes.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::rc::Rc;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use super::Inspector;
use crate::encoding::value::View;
use crate::inspect::answers::{Borrowed, Cause, Causes, Entry, Why};
use crate::inspect::contents::Position;
use crate::inspect::error::Error;
use crate::inspect::frame::Frame;
use crate::inspect::look::Look;
use crate::inspect::model::{Inspectable, Role};
use crate::inspect::path::Path;
use crate::inspect::report::{Actor, List, Message, Turn};
use crate::inspect::tracer::{Keeps, Listing, Target, Tracer};

/// How many events of each type are followed from one call.
const EVENTS: usize = 5;
/// How many calls one answer explains. An event that causes itself again makes a chain of any length.
const CALLS: usize = 200;
/// How many frames are traced at once, since a chain usually goes on in the frame before.
const WINDOW: usize = 32;
/// The change of a borrowed item is shown with its values if the item has no more than this many.
const SMALL: usize = 64;

/// A step's place in the recording.
type Place = (Position, Turn);

/// What each step that has been traced could see.
#[derive(Default)]
struct Chain {
    traced: BTreeSet<Position>,
    read: BTreeMap<Place, List<Message>>,
    explained: BTreeSet<Place>,
    /// What the calls that read nothing borrow, in the order of the answer.
    borrowed: Vec<(Path, Place)>,
}

impl<G: Inspectable> Inspector<'_, G> {
    /// The last change of a value up to a frame, and what may have caused it.
    ///
    /// # Errors
    ///
    /// As any question does, in the two ways that [`ErrorKind`](crate::inspect::ErrorKind) has.
    pub fn why(&mut self, path: &str, frame: impl Into<Frame>) -> Result<Why, Error> {
        let (path, frame) = (self.path_to_follow(path)?, self.go_after(frame.into())?);
        let value = self
            .timeline
            .look()
            .value(self.model.item(path.item), View::new(&path.steps, self.limit));
        let not_found = path.not_found(
            &self.model,
            &self.timeline.look(),
            format_args!("in any frame up to {frame}"),
        );
        let end = (self.timeline.position() - 1, Turn(usize::MAX));
        let change = self
            .last_changes(&[(path.clone(), end)], self.limit, |_, _| Keeps::Innermost)?
            .pop()
            .flatten();
        let (mut chain, mut causes) = (Chain::default(), Causes::default());
        match &change {
            Some(entry) => causes = self.causes(&mut chain, &entry.by, entry.frame, entry.turn)?,
            None if value.is_none() => return Err(not_found),
            None => {}
        }
        let model = Rc::clone(&self.model);
        let changes = self.last_changes(&chain.borrowed, usize::MAX, |path, look| {
            let size =
                look.value(model.item(path.item), View::new(&[], SMALL)).map(|value| value.size());
            if size.is_none_or(|size| size.shown + size.cut <= SMALL) {
                Keeps::Innermost
            } else {
                Keeps::Nothing
            }
        })?;
        causes.fill_in(&mut changes.into_iter());
        Ok(Why { path: path.to_string(), frame, value, change, causes })
    }

    /// For each path, its last change before a step. This searches backwards, from save to save. A
    /// step keeps `limit` changes of all the paths together, so only a single path may have a limit.
    fn last_changes(
        &mut self,
        wanted: &[(Path, Place)],
        limit: usize,
        keeps: impl Fn(&Path, &dyn Look) -> Keeps,
    ) -> Result<Vec<Option<Entry>>, Error> {
        let model = &*self.model;
        self.timeline.ask(|timeline| {
            let (mut found, mut end) = (vec![None; wanted.len()], Position::MAX);
            loop {
                let mut open: Vec<_> =
                    (0..wanted.len()).filter(|&it| found[it].is_none()).collect();
                end = end.min(open.iter().map(|&it| wanted[it].1.0 + 1).max().unwrap_or(0));
                if end == 0 {
                    return Ok(found);
                }
                // The frame after a save is the first whose game is known to be the same.
                let start = Some(timeline.resumable(end.saturating_sub(2)))
                    .filter(|&it| it > 0)
                    .map_or(0, |it| it + 1);
                timeline.go_before(start)?;
                open.retain(|&it| wanted[it].1.0 >= start);
                let paths: BTreeMap<_, _> =
                    open.iter().map(|&it| (wanted[it].0.item, &wanted[it].0)).collect();
                let target = |path: &&Path| {
                    Target::new((*path).clone(), keeps(path, &timeline.look()), usize::MAX)
                };
                let (targets, mut tracer) =
                    (paths.values().map(target).collect(), Tracer::new(model));
                tracer.follow(&timeline.look(), targets, limit);
                while timeline.position() < end
                    && let Some(trace) = timeline.trace(&mut tracer)?
                {
                    for step in trace.steps.shown {
                        let is_before =
                            |&&it: &&usize| (timeline.position() - 1, step.turn) < wanted[it].1;
                        for &it in open.iter().filter(is_before) {
                            let mut entry = Entry::new(trace.frame, step.clone());
                            entry.changes.shown.retain(|change| change.item == wanted[it].0.item);
                            if !entry.changes.is_empty() {
                                found[it] = Some(entry);
                            }
                        }
                    }
                }
                end = start;
            }
        })
    }

    fn causes(
        &mut self,
        chain: &mut Chain,
        by: &Actor,
        frame: Frame,
        turn: Turn,
    ) -> Result<Causes, Error> {
        let position = self.timeline.contents.position_of(frame);
        let (Actor::System(_) | Actor::Loop, Some(position)) = (by, position) else {
            return Ok(Causes::default());
        };
        if !chain.explained.insert((position, turn)) || chain.explained.len() > CALLS {
            return Ok(Causes { is_cut: chain.explained.len() > CALLS, ..Causes::default() });
        }
        if !chain.traced.contains(&position) {
            let frames = position.saturating_sub(WINDOW - 1)..position + 1;
            let traces =
                self.trace(frames.clone(), &|tracer, _| tracer.list(Listing::up_to(EVENTS)))?;
            for (position, trace) in frames.zip(traces) {
                chain.traced.insert(position);
                let steps = trace.steps.shown.into_iter().filter(|step| !step.read.is_empty());
                chain.read.extend(steps.map(|step| ((position, step.turn), step.read)));
            }
        }
        let (read, mut causes) =
            (chain.read.remove(&(position, turn)).unwrap_or_default(), Causes::default());
        if let (Actor::System(system), true) = (by, read.is_empty()) {
            for &item in self.model.borrowed[system.id.0]
                .iter()
                .filter(|&&it| self.model.item(it).role != Role::Clock)
            {
                causes.borrows.push(Borrowed {
                    name: self.model.item(item).name,
                    is_recorded: true,
                    change: None,
                });
                chain.borrowed.push((Path::of_item(&self.model, item), (position, turn)));
            }
            let unsaved = self.model.unsaved[system.id.0].iter();
            causes.borrows.extend(unsaved.map(|&name| Borrowed {
                name,
                is_recorded: false,
                change: None,
            }));
        }
        causes.read.more = read.more;
        for message in read.shown {
            let deeper =
                self.causes(chain, &message.origin.by, message.origin.frame, message.origin.turn)?;
            causes.read.shown.push(Cause { message, causes: deeper });
        }
        Ok(causes)
    }
}

impl Causes {
    /// Gives each recorded item that is borrowed its last change. They come in the order of the answer.
    fn fill_in(&mut self, changes: &mut dyn Iterator<Item = Option<Entry>>) {
        self.borrows
            .iter_mut()
            .filter(|it| it.is_recorded)
            .for_each(|it| it.change = changes.next().flatten());
        self.read.shown.iter_mut().for_each(|cause| cause.causes.fill_in(changes));
    }
}

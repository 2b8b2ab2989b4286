//! Gives a cursor to each reader whose events wait.

use crate::analysis::links::each_link;
use crate::analysis::{Analyser, Analysis};
use crate::blueprint::{Access, CursorId, Kind, Scope, SlotId, SystemId, Use};
use crate::channel::{OwnCursor, Waiter};
use crate::util::each;

impl Analyser<'_> {
    /// Returns the number of cursors. Those of the readers that are not held come first, in frame
    /// order: one for each reader of a stream, and else one for each fixed phase.
    pub(super) const fn assign_cursors(&mut self, slot: SlotId, scope: Scope) -> usize {
        let (mut count, mut last_phase, mut has_held) = (0, None, false);
        let mut next = self.slots[slot.0].readers.first;
        while let Some(id) = next {
            let link = &mut self.links[id.0];
            next = link.next;
            has_held |= link.is_held;
            let (false, Some(node)) =
                (link.is_held, self.blueprint.systems[link.system.0].place.pass())
            else {
                continue;
            };
            let phase = self.blueprint.nodes[node.0].phase.0;
            match (scope, self.blueprint.phases[phase].max_steps, last_phase) {
                (Scope::Stream, ..) => count += 1,
                (_, None, _) => continue,
                (_, Some(_), Some(last)) if last == phase => {}
                (_, Some(_), _) => count += 1,
            }
            last_phase = Some(phase);
            link.cursor = Some(CursorId(count - 1));
        }
        next = if has_held { self.slots[slot.0].readers.first } else { None };
        while let Some(id) = next {
            let link = &mut self.links[id.0];
            next = link.next;
            if link.is_held {
                link.cursor = Some(CursorId(count));
                count += 1;
            }
        }
        self.slots[slot.0].has_own_cursors = has_held || matches!(scope, Scope::Stream);
        count
    }

    /// Fills [`Analysis::own_cursors`]. It counts its way through the links, which are in
    /// the order of the systems and their parameters too.
    pub(super) const fn list_own_cursors(&mut self) {
        let (mut total, mut has_own) = (0, false);
        each!(index in 0, self.slots.len() => {
            self.slots[index].first_cursor = total;
            total += self.slots[index].shape.cursors;
            has_own |= self.slots[index].has_own_cursors;
        });
        if !has_own {
            return;
        }
        let (mut count, mut next_link) = (0, 0);
        each!(index in 0, self.blueprint.systems.len() => {
            let (system, start) = (&self.blueprint.systems[index], count);
            each!(position in 0, system.uses.len() => {
                let parameter = system.uses[position];
                let is_reader = matches!(parameter.access, Access::Read) && system.place.pass().is_some();
                let facts = &self.slots[parameter.slot.0];
                if is_reader && facts.has_own_cursors {
                    let link = self.links[next_link];
                    self.own_cursors[count] = match link.cursor {
                        Some(id) if link.is_held || facts.shape.is_stream() => {
                            let earlier = system.uses.split_at(position).0;
                            let follows_writer = facts.shape.is_read_by_writer && writes(earlier, parameter.slot);
                            Some(OwnCursor { id, follows_writer })
                        }
                        _ => None,
                    };
                    count += 1;
                }
                next_link += (is_reader || matches!(parameter.access, Access::Write)) as usize;
            });
            self.systems[index].own_cursors = (start, count - start);
        });
    }
}

impl Analysis<'_> {
    /// The number of cursors in all the loop's channels.
    pub(crate) const fn cursor_count(&self) -> usize {
        match self.slots.last() {
            Some(last) => last.first_cursor + last.shape.cursors,
            None => 0,
        }
    }

    /// Names whom each of the loop's cursors belongs to. `waiters` has a place for each.
    pub(crate) const fn name_waiters(&self, waiters: &mut [Waiter]) {
        each!(index in 0, if waiters.is_empty() { 0 } else { self.slots.len() } => {
            let Kind::Event(event) = &self.blueprint.slots[index].kind else { continue };
            each_link!(reader in self, self.slots[index].readers => {
                if let Some(CursorId(cursor)) = reader.cursor {
                    waiters[self.slots[index].first_cursor + cursor] =
                        self.waiter(reader.system, reader.is_held, event.scope);
                }
            });
        });
    }

    const fn waiter(&self, reader: SystemId, is_held: bool, scope: Scope) -> Waiter {
        if is_held || matches!(scope, Scope::Stream) {
            Waiter::Reader(self.blueprint.systems[reader.0].name)
        } else {
            Waiter::Phase(self.blueprint.phase_of(self.read_at(reader)).name)
        }
    }
}

const fn writes(parameters: &[Use], event: SlotId) -> bool {
    each!(parameter in parameters => {
        if parameter.slot.0 == event.0 && matches!(parameter.access, Access::Write) {
            return true;
        }
    });
    false
}

//! Checks each system's parameters by themselves. The soundness of every call rests on this.

use super::Checker;
use super::finding::{Finding, Misuse};
use crate::each::each;
use crate::plan::{Access, Kind, Place, Scope, SlotId, System, Use};

impl Checker<'_> {
    /// Returns whether all are valid.
    pub(super) const fn check_parameters(&mut self) -> bool {
        let mut valid = true;
        each!(index in 0, self.blueprint.systems.len() => {
            if let Some((misuse, slot)) = self.misuse(&self.blueprint.systems[index]) {
                self.seats[index].finding = Some(Finding::Parameter(misuse, slot));
                valid = false;
            }
        });
        valid
    }

    const fn misuse(&self, system: &System<'_>) -> Option<(Misuse, SlotId)> {
        each!(parameter in system.uses => {
            let kind = &self.blueprint.slots[parameter.slot.0].kind;
            let misuse = match (parameter.access, system.place) {
                (Access::BorrowMut, _) => match kind {
                    Kind::State(_) => Misuse::MutableState,
                    Kind::Time => Misuse::MutableTime,
                    Kind::Lent => Misuse::MutableLent,
                    _ => continue,
                },
                (Access::Read, Place::Pass(_) | Place::Condition(_)) => match kind {
                    Kind::Event(event) if matches!(event.scope, Scope::Immediate) => {
                        Misuse::ReadsImmediate
                    }
                    _ => continue,
                },
                (Access::Read, _) => Misuse::ReadsOutsidePass,
                (Access::Write, Place::Listener(_)) => Misuse::ListenerWritesEvent,
                (Access::Command, Place::Listener(_)) => Misuse::ListenerWritesCommand,
                (Access::Request, Place::Listener(_)) => Misuse::ListenerRequests,
                _ => continue,
            };
            return Some((misuse, parameter.slot));
        });
        clash(system.uses)
    }
}

/// Whether two of the parameters would alias.
pub(crate) const fn aliased(uses: &[Use]) -> bool {
    clash(uses).is_some()
}

const fn clash(mut uses: &[Use]) -> Option<(Misuse, SlotId)> {
    while let [first, rest @ ..] = uses {
        uses = rest;
        each!(second in rest => {
            if first.slot.0 != second.slot.0 {
                continue;
            }
            let misuse = match (first.access, second.access) {
                (Access::BorrowMut, _) | (_, Access::BorrowMut) => Misuse::Aliased,
                (Access::Write, Access::Write) => Misuse::TwoEventWriters,
                (Access::Command, Access::Command) => Misuse::TwoCommandWriters,
                (Access::Request, Access::Request) => Misuse::TwoRequests,
                _ => continue,
            };
            return Some((misuse, first.slot));
        });
    }
    None
}

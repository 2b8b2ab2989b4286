//! Checks each system's parameters by themselves. The soundness of every call rests on this.

use super::finding::{Finding, Misuse};
use crate::analysis::Analyser;
use crate::analysis::disjoint::are_disjoint;
use crate::blueprint::{Access, EventSpec, Hook, Kind, Place, Scope, SlotId, System, Use};
use crate::util::each;

impl Analyser<'_> {
    /// Returns whether all are valid.
    pub(crate) const fn check_parameters(&mut self) -> bool {
        let mut valid = true;
        each!(index in 0, self.blueprint.systems.len() => {
            if let Some((misuse, slot)) = self.misuse(&self.blueprint.systems[index]) {
                self.systems[index].finding = Some(Finding::Parameter(misuse, slot));
                valid = false;
            }
        });
        valid
    }

    const fn misuse(&self, system: &System<'_>) -> Option<(Misuse, SlotId)> {
        let mut shared = SlotId::TIME;
        each!(parameter in system.uses => {
            let kind = &self.blueprint.slots[parameter.slot.0].kind;
            match (parameter.access, kind) {
                (Access::Share, _) => shared = parameter.slot,
                (_, Kind::Part(whole)) if whole.0 != shared.0 => {
                    return Some((Misuse::PartOfAnother, parameter.slot));
                }
                _ => {}
            }
            if let Some(misuse) = misplaced(parameter.access, kind, system.place, self.blueprint.hooks) {
                return Some((misuse, parameter.slot));
            }
        });
        clash(system.uses)
    }
}

/// Why a system in `place` cannot use a slot of this kind in this way.
const fn misplaced(access: Access, kind: &Kind, place: Place, hooks: &[Hook]) -> Option<Misuse> {
    let is_listener = matches!(place, Place::Listener(_));
    let (is_refused, misuse) = match access {
        Access::Borrow
        | Access::Share
        | Access::Claim
        | Access::ClaimMut
        | Access::Has
        | Access::Lacks => return None,
        Access::BorrowMut => match kind {
            Kind::State(_) => (true, Misuse::MutableState),
            Kind::Time => (true, Misuse::MutableTime),
            Kind::Lent => (true, Misuse::MutableLent),
            Kind::Resource | Kind::LentMut | Kind::Event(_) | Kind::Command(_) | Kind::Part(_) => {
                return None;
            }
        },
        Access::Read if place.pass().is_none() => (true, Misuse::ReadsOutsidePass),
        Access::Read => (
            matches!(kind, Kind::Event(EventSpec { scope: Scope::Immediate, .. })),
            Misuse::ReadsImmediate,
        ),
        Access::Write => (is_listener, Misuse::ListenerWritesEvent),
        Access::Command => (is_listener, Misuse::ListenerWritesCommand),
        Access::Request => (is_listener, Misuse::ListenerRequests),
        Access::Transition => (
            !matches!((place, kind), (Place::Hook(hook), Kind::State(state)) if hooks[hook.0].mask.state.0 == state.id.0),
            Misuse::TransitionOutsideHook,
        ),
    };
    if is_refused { Some(misuse) } else { None }
}

/// Whether two of the parameters would alias.
pub(crate) const fn aliased(uses: &[Use]) -> bool {
    clash(uses).is_some()
}

const fn clash(uses: &[Use]) -> Option<(Misuse, SlotId)> {
    each!(earlier in 0, uses.len() => {
        let first = uses[earlier];
        each!(later in earlier + 1, uses.len() => {
            if first.slot.0 == uses[later].slot.0
                && let Some(misuse) = conflict(first.access, uses[later].access)
                && !(matches!(misuse, Misuse::ClaimedTwice) && are_disjoint(uses, earlier, uses, later))
            {
                return Some((misuse, first.slot));
            }
        });
    });
    None
}

/// Why one system cannot use one slot in both ways. It has no catch-all arm, so that a new kind of
/// access does not compile until each of its pairs has been decided.
const fn conflict(first: Access, second: Access) -> Option<Misuse> {
    use Access::{
        Borrow, BorrowMut, Claim, ClaimMut, Command, Has, Lacks, Read, Request, Share, Transition,
        Write,
    };
    #[expect(clippy::match_same_arms, reason = "the facts have to come before the arms with `_`")]
    match (first, second) {
        (Has | Lacks, _) | (_, Has | Lacks) => None,
        (Share, Borrow | BorrowMut) | (Borrow | BorrowMut, Share) => Some(Misuse::WholeBesideParts),
        (ClaimMut, _) | (_, ClaimMut) => Some(Misuse::ClaimedTwice),
        (BorrowMut, _) | (_, BorrowMut) => Some(Misuse::Aliased),
        (Write, Write) => Some(Misuse::TwoEventWriters),
        (Command, Command) => Some(Misuse::TwoCommandWriters),
        (Request, Request) => Some(Misuse::TwoRequests),
        // A reader and a writer, or a state and its request, touch different memory.
        (Borrow | Read | Transition, Borrow | Read | Write | Command | Request | Transition)
        | (Write, Borrow | Read | Command | Request | Transition)
        | (Command, Borrow | Read | Write | Request | Transition)
        | (Request, Borrow | Read | Write | Command | Transition)
        | (Share | Claim, Share | Claim | Read | Write | Command | Request | Transition)
        | (Read | Write | Command | Request | Transition, Share | Claim)
        | (Borrow, Claim)
        | (Claim, Borrow) => None,
    }
}

//! Finds what a schedule names in the world, and refuses what the types alone rule out.

use alloc::format;
use alloc::vec::Vec;

use crate::blueprint::{Access, Kind, Mask, SlotId, Term};
use crate::dynamic::condition::Leaf;
use crate::dynamic::mask::TypedMask;
use crate::dynamic::system::Entry;
use crate::dynamic::world::World;
use crate::dynamic::{Error, ErrorKind};
use crate::param::TypeKey;

/// Finds a parameter's slot. The calls that are later made on it rely on its being of this kind.
pub(super) fn resolve(
    world: &World,
    user: &str,
    key: TypeKey,
    access: Access,
) -> Result<(SlotId, Kind), Error> {
    let found = world.find(key.id).filter(|(_, kind)| match access {
        Access::Borrow | Access::BorrowMut | Access::Share => {
            !matches!(kind, Kind::Event(_) | Kind::Command(_) | Kind::Part(_))
        }
        Access::Claim | Access::ClaimMut | Access::Has | Access::Lacks => {
            matches!(kind, Kind::Part(_))
        }
        Access::Read | Access::Write => matches!(kind, Kind::Event(_)),
        Access::Command => matches!(kind, Kind::Command(_)),
        Access::Request | Access::Transition => matches!(kind, Kind::State(_)),
    });
    found.ok_or_else(|| {
        let (what, methods) = match access {
            Access::Claim | Access::ClaimMut | Access::Has | Access::Lacks => unreachable!("only a twin has claims, and it has their parts"),
            Access::Borrow | Access::BorrowMut | Access::Share => ("a resource", "`resource`, `state`, `lend` or `lend_mut`"),
            Access::Read | Access::Write => ("an event", "`event`"),
            Access::Command => ("a command", "`command`"),
            Access::Request | Access::Transition => ("a state", "`state`"),
        };
        let name = key.name;
        let methods = match name.strip_prefix("Pace<") {
            Some(rest) if matches!(access, Access::Borrow | Access::BorrowMut) => format!("`.pace::<{rest}()`, on a fixed phase"),
            _ => format!("the builder's {methods}"),
        };
        let message = format!("`{name}` is not {what} of this loop, but `{user}` uses it as one\nhelp: declare it with {methods}");
        Error::new(ErrorKind::Undeclared, message)
    })
}

pub(super) fn resolve_mask(
    world: &World,
    TypedMask { state, bits }: TypedMask,
) -> Result<Mask, Error> {
    let (_, Kind::State(state)) = resolve(world, "a filter or hook", state, Access::Request)?
    else {
        unreachable!()
    };
    Ok(Mask { state: state.id, bits })
}

pub(super) fn resolve_filter(world: &World, filter: &[TypedMask]) -> Result<Vec<Mask>, Error> {
    filter.iter().map(|&mask| resolve_mask(world, mask)).collect()
}

pub(super) fn check_threads(entry: &Entry, parallel: bool) -> Result<(), Error> {
    if entry.function.crosses_threads == parallel {
        return Ok(());
    }
    let (name, (pass, constructor)) =
        (entry.name, if parallel { ("parallel", "parallel") } else { ("serial", "new") });
    let message = format!(
        "`{name}` is in a {pass} pass, but was not boxed for one\nhelp: add it as `System::{constructor}({name})`"
    );
    Err(Error::new(ErrorKind::Parameter, message))
}

pub(super) fn check_combination(terms: &[Term<Leaf>]) -> Result<(), Error> {
    let mut leaves = terms.iter().filter_map(Term::condition);
    let Some(leaf) =
        leaves.find(|leaf| leaf.function.can_repeat && terms.iter().any(Term::combines))
    else {
        return Ok(());
    };
    let message = format!(
        "`{}` returns `ShouldRun`, but a condition under `and` or `or` must return `bool`\n\
         help: guard the pass with it, through `pass_if`, and its systems with the other",
        leaf.function.name
    );
    Err(Error::new(ErrorKind::Parameter, message))
}

//! One declared type.

use syn::{Expr, Ident, Type};

use super::{PhaseId, SlotId, StateId, Tag};
use crate::syntax::{self, Capacity, Position, Role};

pub struct Slot<'a> {
    pub id: SlotId,
    pub ty: Type,
    /// With its plugin's name in front, if it has one.
    pub name: String,
    pub kind: SlotKind<'a>,
    pub namesake: Option<Namesake>,
}

/// An implied type that differs from an earlier one only in its path, and so may be that one.
pub struct Namesake {
    /// What stands for it as the slot's type.
    pub alias: syn::Ident,
    pub written: Type,
    pub earlier: Type,
}

impl<'a> Slot<'a> {
    /// How `new` builds it, if it is a resource or a state.
    pub fn initial(&self) -> Option<Initial<'a>> {
        match self.kind {
            SlotKind::Resource(initial) | SlotKind::State(_, initial) => Some(initial),
            _ => None,
        }
    }

    pub fn role(&self) -> Role {
        match self.kind {
            SlotKind::Resource(_) | SlotKind::Lent { .. } => Role::Resource,
            SlotKind::State(..) => Role::State,
            SlotKind::Event(_) => Role::Event,
            SlotKind::Command(..) => Role::Command,
            SlotKind::Part(_) => Role::Part,
        }
    }

    pub fn capacity(&self) -> Option<&Capacity> {
        match self.kind {
            SlotKind::Event(event) => Some(&event.capacity),
            SlotKind::Command(_, command) => Some(&command.capacity),
            _ => None,
        }
    }

    /// In a plugin: whether it is another owner's channel, which the plugin's user will find.
    pub fn is_amendment(&self) -> bool {
        matches!(
            self.kind,
            SlotKind::Event(syntax::Event { amends: true, .. })
                | SlotKind::Command(_, syntax::Command { amends: true, .. })
        )
    }
}

pub enum SlotKind<'a> {
    Resource(Initial<'a>),
    State(StateId, Initial<'a>),
    Part(&'a syntax::Part),
    /// With its position among the arguments of `update`.
    Lent {
        argument: usize,
        mutable: bool,
    },
    Event(&'a syntax::Event),
    Command(Tag, &'a syntax::Command),
}

/// How and when `new` builds a value.
#[derive(Clone, Copy)]
pub struct Initial<'a> {
    pub name: Option<&'a Ident>,
    pub value: InitialValue<'a>,
    pub save: Option<&'a syntax::Save>,
    pub position: Position,
}

#[derive(Clone, Copy)]
pub enum InitialValue<'a> {
    Default,
    Written(&'a Expr),
    /// The clock of this phase.
    Pace(PhaseId),
}

impl<'a> From<Option<&'a Expr>> for InitialValue<'a> {
    fn from(expression: Option<&'a Expr>) -> Self {
        expression.map_or(Self::Default, Self::Written)
    }
}

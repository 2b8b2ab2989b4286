use super::{Channel, Mask, Node, Pass, Plan};
use crate::blueprint::{self, Edge, SystemId};

/// One listing of a function.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) id: SystemId,
}

impl<'a> System<'a> {
    /// Its path as it was written, or the label of a closure.
    pub fn name(&self) -> &'static str {
        self.line().name
    }

    /// Its position among [`Plan::systems`], which tells two listings of one function apart.
    pub fn index(&self) -> usize {
        self.id.0
    }

    /// Where it is listed.
    pub fn place(&self) -> Place<'a> {
        let plan = self.plan;
        let pass =
            |node| if let Some(Node::Pass(pass)) = plan.node(node) { pass } else { unreachable!() };
        let channel = |slot| plan.channel(slot).unwrap_or_else(|| unreachable!());
        match self.line().place {
            blueprint::Place::Pass(node) => Place::Pass(pass(node)),
            blueprint::Place::Condition(node) => Place::Condition(pass(node)),
            blueprint::Place::Startup => Place::Startup,
            blueprint::Place::Shutdown => Place::Shutdown,
            blueprint::Place::Manager => Place::Manager,
            blueprint::Place::Handler(slot) => Place::Handler(channel(slot)),
            blueprint::Place::Listener(slot) => Place::Listener(channel(slot)),
            blueprint::Place::Hook(hook) => match plan.analysis.blueprint.hooks[hook.0] {
                blueprint::Hook { edge: Edge::Enter, mask } => Place::Enter(plan.mask_view(mask)),
                blueprint::Hook { edge: Edge::Exit, mask } => Place::Exit(plan.mask_view(mask)),
            },
        }
    }

    /// What it takes from the loop, in order, with tuples and structs of parameters opened. Its
    /// `Local`s are left out, and so is the event or the command that it is called with.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter> + Clone + use<'a> {
        let slots = self.plan.analysis.blueprint.slots;
        self.line().uses.iter().filter_map(|used| {
            Some(Parameter { name: slots[used.slot.0].name, access: Access::of(used.access)? })
        })
    }

    /// How many `Local`s it keeps.
    pub fn locals(&self) -> usize {
        self.line().locals
    }

    /// The states whose entering starts its `Local`s again, from each `#[reset(..)]` around it.
    pub fn resets(&self) -> impl Iterator<Item = Mask> + Clone + use<'a> {
        self.plan.masks(self.line().resets)
    }

    /// The conditions that its `if` names.
    pub fn conditions(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.plan.conditions(self.line().guard)
    }

    pub(super) fn line(&self) -> &'a blueprint::System<'a> {
        &self.plan.analysis.blueprint.systems[self.id.0]
    }
}

/// Where a [`System`] is listed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Place<'a> {
    /// In this pass.
    Pass(Pass<'a>),
    /// As a condition of this pass, or of one of its systems.
    Condition(Pass<'a>),
    /// Under `startup`.
    Startup,
    /// Under `shutdown`.
    Shutdown,
    /// In an `enter` hook.
    Enter(Mask),
    /// In an `exit` hook.
    Exit(Mask),
    /// Under `managers`.
    Manager,
    /// As the handler of this command.
    Handler(Channel<'a>),
    /// As a listener of this event.
    Listener(Channel<'a>),
}

/// One parameter of a [`System`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// The resource, state, event, command or part, as it was declared.
    pub name: &'static str,
    /// What the system does with it.
    pub access: Access,
}

/// The kinds of [`Parameter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// `&T`
    Borrow,
    /// `&mut T`
    BorrowMut,
    /// `EventReader<E>`
    EventReader,
    /// `EventWriter<E>`
    EventWriter,
    /// `CommandWriter<C>`
    CommandWriter,
    /// `NextState<S>`
    NextState,
    /// `Transition<S>`
    Transition,
    /// `Parts<W, _>`. Its claims follow.
    Parts,
    /// `&P`, among the claims of a `Parts`.
    Claim,
    /// `&mut P`, among the claims of a `Parts`.
    ClaimMut,
}

impl Access {
    /// Gives none for a filter, which takes nothing.
    fn of(access: blueprint::Access) -> Option<Self> {
        Some(match access {
            blueprint::Access::Has | blueprint::Access::Lacks => return None,
            blueprint::Access::Borrow => Self::Borrow,
            blueprint::Access::BorrowMut => Self::BorrowMut,
            blueprint::Access::Read => Self::EventReader,
            blueprint::Access::Write => Self::EventWriter,
            blueprint::Access::Command => Self::CommandWriter,
            blueprint::Access::Request => Self::NextState,
            blueprint::Access::Transition => Self::Transition,
            blueprint::Access::Share => Self::Parts,
            blueprint::Access::Claim => Self::Claim,
            blueprint::Access::ClaimMut => Self::ClaimMut,
        })
    }
}

use super::{Plan, System};
use crate::blueprint::{self, SlotId};

/// One event or command.
#[derive(Clone, Copy)]
pub struct Channel<'a> {
    pub(super) plan: Plan<'a>,
    pub(super) slot: SlotId,
    pub(super) kind: ChannelKind,
    pub(super) capacity: usize,
    pub(super) is_external: bool,
}

impl<'a> Channel<'a> {
    /// Its type, as it was declared.
    pub fn name(&self) -> &'static str {
        self.plan.analysis.blueprint.slots[self.slot.0].name
    }

    /// Its scope, or that it is a command.
    pub fn kind(&self) -> ChannelKind {
        self.kind
    }

    /// Its capacity, as it was declared.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether it is `extern`.
    pub fn is_external(&self) -> bool {
        self.is_external
    }

    /// The systems that push to it.
    pub fn writers(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.plan.views(self.plan.writers(self.slot))
    }

    /// The systems that read it, listen to it, or handle it.
    pub fn readers(&self) -> impl Iterator<Item = System<'a>> + Clone + use<'a> {
        self.plan.views(self.plan.receivers(self.slot))
    }

    /// Each writer, with each reader that can get what it pushes.
    pub fn routes(&self) -> impl Iterator<Item = (System<'a>, System<'a>)> + Clone + use<'a> {
        let channel = *self;
        let reaches = move |(writer, reader): &(System<'_>, System<'_>)| {
            reader.line().place.pass().is_none()
                || channel.plan.analysis.reaches(channel.slot, writer.id, reader.id)
        };
        self.writers()
            .flat_map(move |writer| channel.readers().map(move |reader| (writer, reader)))
            .filter(reaches)
    }
}

/// The kinds of [`Channel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChannelKind {
    /// A `pass` event.
    Pass,
    /// A `phase` event.
    Phase,
    /// A `frame` event.
    Frame,
    /// A `stream`.
    Stream,
    /// An `immediate` event.
    Immediate,
    /// A command.
    Command,
}

impl From<blueprint::Scope> for ChannelKind {
    fn from(scope: blueprint::Scope) -> Self {
        match scope {
            blueprint::Scope::Pass => Self::Pass,
            blueprint::Scope::Phase => Self::Phase,
            blueprint::Scope::Frame => Self::Frame,
            blueprint::Scope::Stream => Self::Stream,
            blueprint::Scope::Immediate => Self::Immediate,
        }
    }
}

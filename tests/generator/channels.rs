//! Random event and command types.

use fastrand::Rng;

use crate::joined;
use crate::mask::Mask;

/// What a channel without a capacity begins with.
const FIRST_CAPACITY: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pass,
    Phase,
    Frame,
    Stream,
    Immediate,
    Command,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Overflow {
    Panic,
    Drop,
    Grow,
}

#[derive(Clone, Copy)]
pub struct Channel {
    pub id: usize,
    pub kind: Kind,
    pub overflow: Overflow,
    pub is_extern: bool,
    pub is_held: bool,
    pub only_in: Option<Mask>,
    capacity: usize,
}

impl Channel {
    /// Events and then commands, with capacities small enough to be reached.
    pub fn random_set(rng: &mut Rng, may_grow: bool) -> Vec<Self> {
        const SCOPES: [Kind; 5] =
            [Kind::Pass, Kind::Phase, Kind::Frame, Kind::Stream, Kind::Immediate];
        let mut kinds = SCOPES.to_vec();
        rng.shuffle(&mut kinds);
        kinds.truncate(rng.usize(3..=5));
        kinds.push(SCOPES[rng.usize(..SCOPES.len())]);
        kinds.push(if rng.bool() { Kind::Frame } else { Kind::Stream });
        kinds.extend(vec![Kind::Command; rng.usize(1..=3)]);
        let random = |(id, kind)| {
            let overflow = match rng.u8(..3) {
                0 if kind != Kind::Command => Overflow::Drop,
                1 if may_grow => Overflow::Grow,
                _ => Overflow::Panic,
            };
            let can_wait = matches!(kind, Kind::Frame | Kind::Stream);
            let is_extern = (can_wait || kind == Kind::Command) && rng.bool();
            let is_held = can_wait && rng.u8(..3) == 0;
            let only_in = (can_wait && rng.u8(..3) == 0).then(|| Mask::of_any_state(rng));
            let capacity = match rng.usize(1..=6) {
                5.. if overflow == Overflow::Grow => FIRST_CAPACITY,
                capacity => capacity,
            };
            Self { id, kind, overflow, is_extern, is_held, only_in, capacity }
        };
        kinds.into_iter().enumerate().map(random).collect()
    }

    pub fn type_name(self) -> String {
        format!("Message<{}>", self.id)
    }

    /// Whether `#[hold]` would make a difference to its readers.
    pub fn can_be_held(self) -> bool {
        matches!(self.kind, Kind::Frame | Kind::Stream) && !self.is_held
    }

    /// Its scope's keyword, which is also the builder's function.
    fn scope(self) -> &'static str {
        match self.kind {
            Kind::Pass => "pass",
            Kind::Phase => "phase",
            Kind::Frame => "frame",
            Kind::Stream => "stream",
            Kind::Immediate => "immediate",
            Kind::Command => "",
        }
    }

    /// Its entry under `events` or `commands`, up to the `=>`.
    pub fn declaration(self) -> String {
        let allow =
            if self.kind == Kind::Command { "" } else { "#[allow(empty_readers, lost_events)] " };
        let mask = self.only_in.map_or_else(String::new, |mask| format!(" in {mask}"));
        let mut entry = self.entry(self.scope());
        if self.has_no_capacity() {
            entry.truncate(entry.find('[').expect("an entry has brackets"));
            entry += if self.is_held { "[hold]" } else { "" };
        }
        format!("{allow}{entry}{mask}")
    }

    pub fn has_no_capacity(self) -> bool {
        self.overflow == Overflow::Grow && self.capacity == FIRST_CAPACITY
    }

    /// The `=>` with its handler or its listeners, if there are any.
    pub fn target(self, receivers: &[String]) -> String {
        match (self.kind, receivers) {
            (_, []) => String::new(),
            (Kind::Command, _) => format!(" => {}", receivers[0]),
            _ => format!(" => [{}]", receivers.join(", ")),
        }
    }

    /// A channel with some of its options, and the `amend` that adds the others.
    pub fn amended(self, rng: &mut Rng) -> (Self, String) {
        let mut parts = [self; 2];
        parts[rng.usize(..2)].capacity = rng.usize(1..=self.capacity);
        parts[rng.usize(..2)].is_extern = false;
        parts[rng.usize(..2)].is_held = false;
        parts[rng.usize(..2)].overflow = Overflow::Panic;
        (parts[0], format!("amend {}", parts[1].entry("")))
    }

    fn entry(self, scope: &str) -> String {
        let (name, capacity) = (self.type_name(), self.capacity);
        let hold = if self.is_held { ", hold" } else { "" };
        let overflow = match self.overflow {
            Overflow::Panic => "",
            Overflow::Drop => ", drop",
            Overflow::Grow => ", grow",
        };
        let access = if self.is_extern { "extern " } else { "" };
        format!("{access}{scope} {name}[{capacity}{hold}{overflow}]")
    }

    /// The builder's call that declares it, with its handler or its listeners.
    pub fn builder_call(self, receivers: &[String]) -> String {
        let (scope, name, capacity) = (self.scope(), self.type_name(), self.capacity);
        let overflow = match self.overflow {
            Overflow::Panic => "",
            Overflow::Drop => ".drop_when_full()",
            Overflow::Grow => ".grow_when_full()",
        };
        let access = if self.is_extern { ".external()" } else { "" };
        if self.kind == Kind::Command {
            let command = format!("Command::<{name}, _>::new({capacity}, {})", receivers[0]);
            return format!("\n.command({command}{overflow}{access})");
        }
        let hold = if self.is_held { ".hold()" } else { "" };
        let mask = self.only_in.map_or_else(String::new, |mask| format!(".only_in(mask!({mask}))"));
        let listeners = joined(receivers.iter().map(|name| format!(".listener({name})")), "");
        format!(
            "\n.event(Event::<{name}, _>::{scope}({capacity}){hold}{mask}{overflow}{access}\
             {listeners}.allow_empty_readers().allow_lost_events())"
        )
    }
}

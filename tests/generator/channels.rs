//! Random event and command types.

use fastrand::Rng;

use crate::joined;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pass,
    Phase,
    Frame,
    Held,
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
    capacity: usize,
}

impl Channel {
    /// Events and then commands, with capacities small enough to be reached.
    pub fn random_set(rng: &mut Rng, may_grow: bool) -> Vec<Self> {
        const SCOPES: [Kind; 5] =
            [Kind::Pass, Kind::Phase, Kind::Frame, Kind::Held, Kind::Immediate];
        let mut kinds = SCOPES.to_vec();
        rng.shuffle(&mut kinds);
        kinds.truncate(rng.usize(3..=5));
        kinds.push(SCOPES[rng.usize(..SCOPES.len())]);
        kinds.extend(vec![Kind::Command; rng.usize(1..=3)]);
        let random = |(id, kind)| {
            let overflow = match rng.u8(..3) {
                0 if kind != Kind::Command => Overflow::Drop,
                1 if may_grow => Overflow::Grow,
                _ => Overflow::Panic,
            };
            let is_extern = matches!(kind, Kind::Frame | Kind::Held | Kind::Command) && rng.bool();
            Self { id, kind, overflow, is_extern, capacity: rng.usize(1..=6) }
        };
        kinds.into_iter().enumerate().map(random).collect()
    }

    pub fn type_name(self) -> String {
        format!("Message<{}>", self.id)
    }

    /// Its entry under `events` or `commands`, up to the `=>`.
    pub fn declaration(self) -> String {
        let (scope, hold) = match self.kind {
            Kind::Pass => ("pass ", ""),
            Kind::Phase => ("phase ", ""),
            Kind::Frame => ("frame ", ""),
            Kind::Held => ("frame ", ", hold"),
            Kind::Immediate => ("immediate ", ""),
            Kind::Command => ("", ""),
        };
        let overflow = match self.overflow {
            Overflow::Panic => "",
            Overflow::Drop => ", drop",
            Overflow::Grow => ", grow",
        };
        let allow =
            if self.kind == Kind::Command { "" } else { "#[allow(empty_readers, lost_events)] " };
        let access = if self.is_extern { "extern " } else { "" };
        format!("{allow}{access}{scope}{}[{}{hold}{overflow}]", self.type_name(), self.capacity)
    }

    /// The builder's call that declares it, with its handler or its listeners.
    pub fn builder_call(self, receivers: &[String]) -> String {
        let (name, capacity) = (self.type_name(), self.capacity);
        let overflow = match self.overflow {
            Overflow::Panic => "",
            Overflow::Drop => ".drop_when_full()",
            Overflow::Grow => ".grow_when_full()",
        };
        let access = if self.is_extern { ".external()" } else { "" };
        let (scope, hold) = match self.kind {
            Kind::Pass => ("pass", ""),
            Kind::Phase => ("phase", ""),
            Kind::Frame => ("frame", ""),
            Kind::Held => ("frame", ".hold()"),
            Kind::Immediate => ("immediate", ""),
            Kind::Command => {
                let command = format!("Command::<{name}, _>::new({capacity}, {})", receivers[0]);
                return format!("\n.command({command}{overflow}{access})");
            }
        };
        let listeners = joined(receivers.iter().map(|name| format!(".listener({name})")), "");
        format!(
            "\n.event(Event::<{name}, _>::{scope}({capacity}){hold}{overflow}{access}{listeners}\
             .allow_empty_readers().allow_lost_events())"
        )
    }
}

//! Random systems. Each hands its parameters to a probe, which uses them and keeps the trace.

use fastrand::Rng;

use crate::channels::{Channel, Kind, Overflow};
use crate::claims::{Claims, EXCLUSIVE};
use crate::code::Code;
use crate::entities::Access;
use crate::feature::Feature;
use crate::joined;
use crate::layout::Layout;
use crate::mask::{Mask, STATES};

pub const PROBES: usize = 3;
/// Stands for the type of a system's claims.
const SHELF: &str = "$shelf";

#[derive(Clone, Copy)]
pub enum Role {
    /// A start-up system, a shutdown system or a manager.
    Outside,
    /// A hook of this state.
    Hook(&'static str),
    InPass,
    Condition,
    /// A condition that returns `bool`.
    Operand,
    Handler(Channel),
    Listener(Channel),
}

/// The functions of one loop, and the choices that they are made from.
pub struct Systems {
    pub rng: Rng,
    pub channels: Vec<Channel>,
    pub is_fallible: bool,
    pub definitions: Vec<String>,
    /// The builder's own versions of the systems that have claims.
    pub stand_ins: Vec<String>,
    pub claims_rng: Rng,
    /// It is there if the loop has a hecs `World`.
    pub entities_rng: Option<Rng>,
    /// The numbers of the loop's paces.
    pub paces: Vec<usize>,
    /// What the enclosing entry, pass and phase hold for the system being defined.
    pub holds: Vec<Hold>,
    /// What has been declared so far.
    pub layout: Layout,
}

/// One event in a `#[hold]`.
#[derive(Clone, Copy)]
pub struct Hold {
    pub channel: Channel,
    pub feature: Feature,
    pub has_reader: bool,
}

/// A parameter's type with `'w` for its lifetime, and the probe's calls that take it as `{}`.
struct Parameter {
    type_name: String,
    calls: Vec<String>,
}

impl Parameter {
    fn new(type_name: String, call: &str) -> Self {
        Self { type_name, calls: vec![call.to_owned()] }
    }
}

impl Systems {
    pub fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    /// Defines a system and returns its path or its call. `features` are reached whenever it runs.
    pub fn define(&mut self, role: Role, features: &[Feature]) -> String {
        let name = format!("system_{}", self.definitions.len());
        let is_parallel = features.contains(&Feature::ParallelPass);
        // Serial systems share a probe, so that its trace shows their order.
        let probe = if is_parallel { self.rng.usize(..PROBES) } else { 0 };

        // The builder has no name for a call, and a full channel's panic names a reader.
        let is_call = self.one_in(8);
        let may_read = !is_call && matches!(role, Role::InPass | Role::Condition | Role::Operand);

        let mut signature = vec![("probe".to_owned(), format!("&mut Probe<{probe}>"))];
        let mut body = vec![format!("probe.ran({name:?}, {});", tags(features))];
        let mut parameters = self.parameters(&name, role, may_read, features);
        let payloads = usize::from(matches!(role, Role::Handler(_) | Role::Listener(_)));
        while parameters.len() > payloads && self.one_in(4) {
            self.bundle(&mut parameters, payloads);
        }
        for (index, Parameter { type_name, calls }) in parameters.into_iter().enumerate() {
            let name = format!("p{index}");
            body.extend(calls.iter().map(|call| format!("probe.{};", call.replace("{}", &name))));
            signature.push((name, type_name.replace("'w", "'_")));
        }
        if payloads > 0 && self.rng.bool() {
            signature.swap(0, 1);
        }
        let has_claims =
            signature.len() < 16 && self.claims_rng.u8(..8) < if is_parallel { 5 } else { 1 };
        let claims = has_claims.then(|| Claims::random(&mut self.claims_rng));
        if let Some(Claims { touches, .. }) = &claims {
            let reached = tags(is_parallel.then_some(Feature::ClaimInParallel).as_slice());
            body.push(format!("probe.touch(shelf.whole(), [{touches}], {reached});"));
            // Before most others, which must then be found past its claims.
            signature.insert(1 + payloads, ("shelf".to_owned(), SHELF.to_owned()));
        }
        if let Some(access) =
            self.entity_access(role, is_parallel).filter(|_| !is_call && signature.len() < 14)
        {
            signature.extend(access.parameters);
            body.extend(access.statements);
        }
        let (output, result) = match role {
            Role::Operand => (" -> bool", " probe.decide()"),
            Role::Condition if self.rng.bool() => (" -> bool", " probe.decide()"),
            Role::Condition => (" -> ShouldRun", " probe.should_run()"),
            Role::InPass if self.is_fallible && self.rng.bool() => {
                (" -> Result<(), u32>", " probe.attempt()")
            }
            _ => ("", ""),
        };
        let body = body.join(" ") + result;
        let definition = if is_call {
            let (names, types): (Vec<_>, Vec<_>) = signature.into_iter().unzip();
            let (names, types) = (names.join(", "), types.join(", "));
            format!(
                "const fn {name}(argument: u8) -> impl Fn({types}){output} + Copy {{ \
                 move |{names}| {{ probe.note(format!(\"{{argument}}\"), &[Feature::Call]); {body} }} }}"
            )
        } else {
            let signature =
                joined(signature.iter().map(|(name, ty)| format!("{name}: {ty}")), ", ");
            format!("fn {name}({signature}){output} {{ {body} }}")
        };
        self.definitions.push(match claims {
            Some(Claims { type_name, .. }) => {
                self.stand_ins.push(definition.replace(SHELF, EXCLUSIVE));
                definition.replace(SHELF, &type_name)
            }
            None => definition,
        });
        if is_call { format!("{name}({})", self.rng.u8(..)) } else { name }
    }

    fn entity_access(&mut self, role: Role, is_parallel: bool) -> Option<Access> {
        let rng = self.entities_rng.as_mut()?;
        let may_edit = !matches!(role, Role::Listener(_));
        (is_parallel || rng.bool()).then(|| Access::random(rng, is_parallel, may_edit))
    }

    /// Replaces some neighbours, after the first `kept`, with a struct of them.
    fn bundle(&mut self, parameters: &mut Vec<Parameter>, kept: usize) {
        let start = self.rng.usize(kept..parameters.len());
        let end = self.rng.usize(start + 1..=parameters.len());
        let fields: Vec<_> = parameters.drain(start..end).collect();
        let types = joined(fields.iter().map(|field| field.type_name.clone()), ", ");
        let lifetime = if types.contains("'w") { "<'w>" } else { "" };
        let type_name = format!("Bundle{}{lifetime}", self.definitions.len());
        self.definitions.push(format!("#[derive(Param)] struct {type_name}({types});"));

        let feature =
            if types.contains("Bundle") { Feature::NestedBundle } else { Feature::Bundle };
        let mut calls = vec![format!("note(String::new(), {})", tags(&[feature]))];
        for (index, field) in fields.iter().enumerate() {
            let member = format!("{{}}.{index}");
            calls.extend(field.calls.iter().map(|call| call.replace("{}", &member)));
        }
        parameters.insert(start, Parameter { type_name, calls });
    }

    /// Perhaps holds some events for the systems that `define` makes, and resets their `Local`s. The
    /// builder's methods for that begin with `prefix`. Returns those options, and what `define` did.
    pub fn with_options<T>(
        &mut self,
        (feature, prefix): (Feature, &str),
        define: impl FnOnce(&mut Self) -> T,
    ) -> (Code, T) {
        let outer = self.holds.len();
        for channel in self.channels.clone() {
            if channel.can_be_held() && self.one_in(6) {
                self.holds.push(Hold { channel, feature, has_reader: false });
            }
        }
        let defined = define(self);
        let used = self.holds.drain(outer..).filter(|hold| hold.has_reader);
        let names: Vec<_> = used.map(|hold| hold.channel.type_name()).collect();
        let mut built = joined(names.iter().map(|name| format!(".{prefix}hold::<{name}>()")), "");
        let mut declared = if names.is_empty() {
            String::new()
        } else {
            format!("#[hold({})] ", names.join(", "))
        };
        if self.one_in(4) {
            let mask = Mask::of_any_state(&mut self.rng);
            declared = format!("#[reset({mask})] {declared}");
            built = format!(".{prefix}reset(mask!({mask})){built}");
        }
        (Code { declared, built }, defined)
    }

    fn parameters(
        &mut self,
        system: &str,
        role: Role,
        may_read: bool,
        features: &[Feature],
    ) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        let mut add = |type_name, call: &str| parameters.push(Parameter::new(type_name, call));
        match role {
            Role::Handler(command) => add(command.type_name(), "receive(&{})"),
            Role::Listener(event) => add(format!("&{}", event.type_name()), "receive({})"),
            Role::Hook(state) if !self.one_in(4) => {
                add(format!("Transition<{state}>"), "witness({})");
            }
            _ => {}
        }
        let may_write = !matches!(role, Role::Listener(_));
        for channel in self.channels.clone() {
            let name = channel.type_name();
            if let Some(mut seen) = sighting(channel, role, features)
                && may_read
                && self.rng.bool()
            {
                for hold in self.holds.iter_mut().filter(|hold| hold.channel.id == channel.id) {
                    hold.has_reader = true;
                    seen.push(hold.feature);
                }
                add(format!("EventReader<'w, {name}>"), &format!("read({{}}, {})", tags(&seen)));
            }
            if may_write && self.one_in(if features.contains(&Feature::Handler) { 3 } else { 4 }) {
                if channel.kind == Kind::Stream {
                    self.layout.stream_writers.push(system.to_owned());
                }
                let writer = if channel.kind == Kind::Command { "Command" } else { "Event" };
                add(format!("{writer}Writer<'w, {name}>"), &write_call(channel, features));
            }
        }
        for state in STATES {
            if self.one_in(4) {
                add(format!("&'w {state}"), "look({})");
            }
            if may_write && self.one_in(6) {
                add(format!("NextState<'w, {state}>"), "request({})");
            }
        }
        for pace in self.paces.clone() {
            match self.rng.u8(..10) {
                0 => add(format!("&'w mut Pace<Dial<{pace}>>"), "steer({})"),
                1 => add(format!("&'w Pace<Dial<{pace}>>"), "pace({})"),
                _ => {}
            }
        }
        if self.one_in(3) {
            add("&'w Time".to_owned(), "clock({})");
        }
        for number in ["u8", "u64"] {
            if self.one_in(4) {
                add(format!("Local<'w, {number}>"), &format!("count({{}}, \"{system} {number}\")"));
            }
        }
        // With the probe, that is as many as a system may take.
        parameters.truncate(15);
        parameters
    }
}

/// What a reader of this kind of channel reaches by getting an event, if it can have readers.
fn sighting(channel: Channel, role: Role, features: &[Feature]) -> Option<Vec<Feature>> {
    let is_fixed = features.contains(&Feature::FixedPhase);
    let scope = match channel.kind {
        Kind::Pass => Feature::PassEvent,
        Kind::Phase if is_fixed => Feature::PhaseEventInStep,
        Kind::Phase => Feature::PhaseEvent,
        Kind::Frame if is_fixed => Feature::FrameEventInStep,
        Kind::Frame => Feature::FrameEvent,
        Kind::Stream if features.contains(&Feature::ParallelPass) => Feature::StreamEventInParallel,
        Kind::Stream if is_fixed => Feature::StreamEventInStep,
        Kind::Stream => Feature::StreamEvent,
        Kind::Immediate | Kind::Command => return None,
    };
    let in_condition =
        matches!(role, Role::Condition | Role::Operand).then_some(Feature::EventInCondition);
    let held = channel.is_held.then_some(match channel.kind {
        Kind::Stream => Feature::HeldStreamEvent,
        _ => Feature::HeldEvent,
    });
    let masked = channel.only_in.map(|_| Feature::EventWithMask);
    let growing = channel.has_no_capacity().then_some(Feature::WithoutCapacity);
    Some([Some(scope), in_condition, held, masked, growing].into_iter().flatten().collect())
}

fn write_call(channel: Channel, features: &[Feature]) -> String {
    let manner = match channel.overflow {
        Overflow::Drop | Overflow::Grow => "Push",
        // How far the other systems of a parallel pass get before a panic is left open.
        Overflow::Panic if features.contains(&Feature::ParallelPass) => "Try",
        Overflow::Panic => "TryUnlessReckless",
    };
    let reached = features.iter().filter_map(|feature| match feature {
        _ if channel.kind != Kind::Command => None,
        Feature::Handler => Some(Feature::ChainedCommand),
        Feature::Manager => Some(Feature::ManagerCommand),
        Feature::ParallelPass => Some(Feature::ParallelCommand),
        _ => None,
    });
    format!("write({{}}, Manner::{manner}, {})", tags(&reached.collect::<Vec<_>>()))
}

fn tags(features: &[Feature]) -> String {
    format!("&[{}]", joined(features.iter().map(|feature| format!("Feature::{feature:?}")), ", "))
}

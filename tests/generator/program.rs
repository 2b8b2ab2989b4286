//! One random loop, as a module of source code.

use fastrand::Rng;

use crate::channels::{Channel, Kind};
use crate::feature::Feature;
use crate::joined;
use crate::phases::{mask, phases};
use crate::systems::{PROBES, Role, STATES, Systems};

pub fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (is_inline, is_fallible) = (rng.u8(..4) == 0, rng.u8(..3) == 0);
    let channels = Channel::random_set(&mut rng, !is_inline);
    let (commands, events): (Vec<_>, Vec<_>) =
        channels.iter().partition(|channel| channel.kind == Kind::Command);
    let mut systems = Systems { rng, channels, is_fallible, definitions: Vec::new() };

    let storage = if is_inline { "#[no_alloc] " } else { "" };
    let output = if is_fallible { " -> Result<(), u32>" } else { "" };
    let probes = joined((0..PROBES).map(|id| format!("Probe<{id}> = Probe::new(seed)")), ", ");
    let mut states = STATES;
    systems.rng.shuffle(&mut states);
    let mut startup = vec![Feature::Startup];
    startup.extend(is_inline.then_some(Feature::InlineStorage));
    let declaration = [
        format!("{storage}#[dynamic(Twin)] struct Game;"),
        format!("fn new(seed: u64); fn update(){output};"),
        format!("resources {{ {probes} }}"),
        format!("states {{ {} }}", states.join(", ")),
        format!("events {{\n{}\n}}", declarations(&mut systems, &events)),
        format!("commands {{\n{}\n}}", declarations(&mut systems, &commands)),
        format!("managers {{ {} }}", list(&mut systems, Role::Outside, &[Feature::Manager], 0)),
        format!("startup {{ {} }}", list(&mut systems, Role::Outside, &startup, 0)),
        hooks(&mut systems),
        phases(&mut systems),
    ]
    .join("\n");

    let definitions = systems.definitions.join("\n");
    let (sent, submitted) = (externs(&events), externs(&commands));
    format!(
        "mod seed_{seed} {{\nuse crate::prelude::*;\n{definitions}\n\
         gameloop! {{\n{declaration}\n}}\n\
         case!(seed {seed}, send [{sent}], submit [{submitted}]);\n}}\n"
    )
}

fn list(systems: &mut Systems, role: Role, features: &[Feature], at_least: usize) -> String {
    joined((0..systems.rng.usize(at_least..=2)).map(|_| systems.define(role, features)), ", ")
}

fn declarations(systems: &mut Systems, channels: &[Channel]) -> String {
    let entries = channels.iter().map(|&channel| {
        let target = match channel.kind {
            Kind::Command => {
                format!(" => {}", systems.define(Role::Handler(channel), &[Feature::Handler]))
            }
            Kind::Immediate => {
                let features = [Feature::ImmediateEvent];
                format!(" => [{}]", list(systems, Role::Listener(channel), &features, 1))
            }
            _ => String::new(),
        };
        format!("    {}{target},", channel.declaration())
    });
    joined(entries, "\n")
}

fn hooks(systems: &mut Systems) -> String {
    let hooks = (0..systems.rng.usize(..=3)).map(|_| {
        let (keyword, feature) = if systems.rng.bool() {
            ("enter", Feature::EnterHook)
        } else {
            ("exit", Feature::ExitHook)
        };
        let state = STATES[systems.rng.usize(..STATES.len())];
        let mask = mask(systems, state);
        format!("{keyword}({mask}) {{ {} }}", list(systems, Role::Outside, &[feature], 1))
    });
    joined(hooks, "\n")
}

fn externs(channels: &[Channel]) -> String {
    let externs = channels.iter().filter(|channel| channel.is_extern);
    joined(externs.map(|channel| channel.id.to_string()), ", ")
}

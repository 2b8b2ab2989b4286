//! One random loop, as a module of source code that both declares it and builds it.

use fastrand::Rng;

use crate::channels::{Channel, Kind};
use crate::code::Code;
use crate::feature::Feature;
use crate::joined;
use crate::mask::{Mask, STATES};
use crate::phases::{outlines, phases};
use crate::systems::{PROBES, Role, Systems};

pub fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (is_inline, is_fallible) = (rng.u8(..4) == 0, rng.u8(..3) == 0);
    let channels = Channel::random_set(&mut rng, !is_inline);
    let (commands, events): (Vec<_>, Vec<_>) =
        channels.iter().partition(|channel| channel.kind == Kind::Command);
    let outlines = outlines(&mut rng);
    let paces = outlines.iter().filter_map(|(_, clock)| clock.as_ref()?.pace).collect();
    let shuts_down = rng.u8(..4) != 0;
    let (definitions, holds) = (Vec::new(), Vec::new());
    let mut systems = Systems { rng, channels, is_fallible, definitions, paces, holds };

    let storage = if is_inline { "#[no_alloc] " } else { "" };
    let (save, saved) = if seed % 2 == 0 { ("#[save] ", "Game, Twin") } else { ("", "") };
    let (output, outcome, builder) = if is_fallible {
        (" -> Result<(), u32>", "Result<(), u32>", "fallible_builder")
    } else {
        ("", "()", "builder")
    };
    let probes = (0..PROBES).map(probe);
    let mut states = STATES;
    systems.rng.shuffle(&mut states);
    let mut startup = vec![Feature::Startup];
    startup.extend(is_inline.then_some(Feature::InlineStorage));
    let Code { declared, built } = Code::joined(
        [
            Code::joined(probes, ", ").under("resources"),
            Code::joined(states.map(state), ", ").under("states"),
            declarations(&mut systems, &events).under("events"),
            declarations(&mut systems, &commands).under("commands"),
            calls("manager(", list(&mut systems, Role::Outside, &[Feature::Manager], 0))
                .under("managers"),
            calls("startup(", list(&mut systems, Role::Outside, &startup, 0)).under("startup"),
            hooks(&mut systems),
            if shuts_down { shutdown(&mut systems) } else { Code::default() },
            phases(&mut systems, &outlines),
        ],
        "\n",
    );

    let definitions = systems.definitions.join("\n");
    let (sent, submitted) = (externs(&events), externs(&commands));
    let paces = joined(systems.paces.iter().map(usize::to_string), ", ");
    let end = if shuts_down { "shutdown" } else { "" };
    format!(
        "mod seed_{seed} {{\nuse crate::prelude::*;\n{definitions}\n\
         gameloop! {{\n{storage}{save}#[dynamic(Twin)] struct Game;\n\
         fn new(seed: u64); fn update(){output};\n{declared}\n}}\n\
         fn builder(seed: u64) -> Builder<{outcome}> {{\nLoop::{builder}(){built}\n}}\n\
         case!(seed {seed}, returns {outcome}, saves [{saved}], send [{sent}], submit [{submitted}], \
         steer [{paces}], end [{end}]);\n}}\n"
    )
}

fn probe(id: usize) -> Code {
    Code {
        declared: format!("Probe<{id}> = Probe::new(seed)"),
        built: format!("\n.resource(Probe::<{id}>::new(seed))"),
    }
}

fn state(name: &str) -> Code {
    Code { declared: name.to_owned(), built: format!("\n.state({name}::default())") }
}

fn list(systems: &mut Systems, role: Role, features: &[Feature], at_least: usize) -> Vec<String> {
    (0..systems.rng.usize(at_least..=2)).map(|_| systems.define(role, features)).collect()
}

/// A list of systems. The builder takes each in a call that begins with `opening`.
fn calls(opening: &str, systems: Vec<String>) -> Code {
    let call = |name| Code { built: format!("\n.{opening}{name})"), declared: name };
    Code::joined(systems.into_iter().map(call), ", ")
}

fn declarations(systems: &mut Systems, channels: &[Channel]) -> Code {
    let entries = channels.iter().map(|&channel| {
        let (target, receivers) = match channel.kind {
            Kind::Command => {
                let handler = systems.define(Role::Handler(channel), &[Feature::Handler]);
                (format!(" => {handler}"), vec![handler])
            }
            Kind::Immediate => {
                let features = [Feature::ImmediateEvent];
                let listeners = list(systems, Role::Listener(channel), &features, 1);
                (format!(" => [{}]", listeners.join(", ")), listeners)
            }
            _ => (String::new(), Vec::new()),
        };
        let declared = format!("    {}{target},", channel.declaration());
        Code { declared, built: channel.builder_call(&receivers) }
    });
    Code::joined(entries, "\n")
}

fn hooks(systems: &mut Systems) -> Code {
    let hooks = (0..systems.rng.usize(..=3)).map(|_| {
        let (keyword, feature) = if systems.rng.bool() {
            ("enter", Feature::EnterHook)
        } else {
            ("exit", Feature::ExitHook)
        };
        let mask = Mask::of_any_state(&mut systems.rng);
        calls(
            &format!("{keyword}(mask!({mask}), "),
            list(systems, Role::Hook(mask.state), &[feature], 1),
        )
        .under(&format!("{keyword}({mask})"))
    });
    Code::joined(hooks, "\n")
}

fn shutdown(systems: &mut Systems) -> Code {
    calls("shutdown(", list(systems, Role::Outside, &[Feature::Shutdown], 1)).under("shutdown")
}

fn externs(channels: &[Channel]) -> String {
    let externs = channels.iter().filter(|channel| channel.is_extern);
    joined(externs.map(|channel| channel.id.to_string()), ", ")
}

//! One random loop, as a module of source code that both declares it and builds it.

use fastrand::Rng;

use crate::channels::{Channel, Kind};
use crate::claims::{TRAYS, tray};
use crate::code::Code;
use crate::feature::Feature;
use crate::layout::{Layout, List};
use crate::mask::{Mask, STATES};
use crate::phases::{outlines, phases};
use crate::split::Split;
use crate::systems::{PROBES, Role, Systems};
use crate::{entities, joined};

/// Splitting a loop doubles its build time, so only every other one is.
pub fn is_split(seed: u64) -> bool {
    seed % 2 == 1
}

pub fn module(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (is_inline, is_fallible) = (rng.u8(..4) == 0, rng.u8(..3) == 0);
    let channels = Channel::random_set(&mut rng, !is_inline);
    let (commands, events): (Vec<_>, Vec<_>) =
        channels.iter().partition(|channel| channel.kind == Kind::Command);
    let outlines = outlines(&mut rng);
    let paces = outlines.iter().filter_map(|(_, clock)| clock.as_ref()?.pace).collect();
    let shuts_down = rng.u8(..4) != 0;
    // The builder has no sub-states, and its channels take more room where inline ones are full.
    let has_sub_state = is_inline || matches!(seed % 8, 2 | 3);
    let has_world = has_sub_state && !is_inline;
    let (definitions, holds) = (Vec::new(), Vec::new());
    let mut systems = Systems {
        rng,
        channels,
        is_fallible,
        definitions,
        stand_ins: Vec::new(),
        claims_rng: Rng::with_seed(seed << 32),
        entities_rng: has_world.then(|| Rng::with_seed(!seed)),
        paces,
        holds,
        layout: Layout { has_world, ..Layout::default() },
    };

    let is_in_place = seed.is_multiple_of(3);
    let storage = if is_inline { "#[no_alloc] " } else { "" };
    let (in_place, new) = if is_in_place { ("#[in_place] ", "in_place") } else { ("", "new") };
    let (save, saved) = if seed.is_multiple_of(2) { ("#[save] ", "Game, Twin") } else { ("", "") };
    let (output, outcome, builder) = if is_fallible {
        (" -> Result<(), u32>", "Result<(), u32>", "fallible_builder")
    } else {
        ("", "()", "builder")
    };
    let probes = (0..PROBES).map(probe);
    let mut states = STATES;
    systems.rng.shuffle(&mut states);
    systems.layout.resources = probes.clone().map(|probe| probe.declared).collect();
    let parent = Mask::of("Sky", &mut systems.rng);
    let states = states.map(|name| {
        (
            name,
            if has_sub_state && name == "Tide" { format!(" in {parent}") } else { String::new() },
        )
    });
    systems.layout.states = states.to_vec();
    let mut startup = vec![Feature::Startup];
    startup.extend(is_inline.then_some(Feature::InlineStorage));
    startup.extend(is_in_place.then_some(Feature::InPlace));
    startup.extend(has_sub_state.then_some(Feature::SubState));
    let Code { declared, built } = Code::joined(
        [
            if has_world { world() } else { Code::default() },
            Code::joined(probes, ", ").under("resources"),
            shelf(),
            Code::joined(states.map(state), ", ").under("states"),
            declarations(&mut systems, &events).under("events"),
            declarations(&mut systems, &commands).under("commands"),
            managers(&mut systems),
            startup_section(&mut systems, &startup),
            hooks(&mut systems),
            if shuts_down { shutdown(&mut systems) } else { Code::default() },
            phases(&mut systems, &outlines),
        ],
        "\n",
    );

    let (definitions, stand_ins) = (systems.definitions.join("\n"), systems.stand_ins.join("\n"));
    let (sent, submitted) = (externs(&events), externs(&commands));
    let paces = joined(systems.paces.iter().map(usize::to_string), ", ");
    let end = if shuts_down { "shutdown" } else { "" };
    let host = format!("send [{sent}], submit [{submitted}], steer [{paces}], end [{end}]");
    let signatures = format!("fn new(seed: u64); fn update(){output};");
    let split = is_split(seed).then(|| split(seed, storage, &signatures, &host, &systems));
    let split = split.unwrap_or_default();
    let (builder, built) = if has_sub_state {
        (String::new(), "")
    } else {
        let body = format!("{stand_ins}\nLoop::{builder}(){built}");
        (format!("fn builder(seed: u64) -> Builder<{outcome}> {{\n{body}\n}}"), outcome)
    };
    format!(
        "mod seed_{seed} {{\nuse crate::prelude::*;\n{definitions}\n\
         gameloop! {{\n{storage}{in_place}{save}#[dynamic(Twin)] struct Game;\n\
         {signatures}\n{declared}\n}}\n\
         {builder}\n\
         case!(seed {seed}, {new}, built [{built}], saves [{saved}], {host});\n{split}}}\n"
    )
}

/// A module with the same loop in plugins. `host` tells `case!` how to drive it.
fn split(seed: u64, storage: &str, signatures: &str, host: &str, systems: &Systems) -> String {
    let split = Split::new(seed, seed % 8 != 7, &systems.layout);
    let source =
        split.source(&format!("{storage}#[dynamic(Twin)] struct Game;"), signatures, systems);
    let cuts = joined(split.cuts.iter().map(|cut| format!("Cut::{cut:?}")), ", ");
    format!(
        "#[allow(unused_variables, reason = \"not every plugin uses its seed\")]\n\
         pub mod split {{\nuse super::*;\n{source}\ncase!(Game, {host});\ncase!(Twin, {host});\n\
         pub const SPLIT: Split = Split {{ whole: CASE, is_faithful: {}, cuts: &[{cuts}],\n\
         static_loop: |seed| Box::new(Game::new(seed)), twin: |seed| Box::new(Twin::new(seed)) }};\n}}\n",
        split.is_faithful
    )
}

fn probe(id: usize) -> Code {
    Code {
        declared: format!("Probe<{id}> = Probe::new(seed)"),
        built: format!("\n.resource(Probe::<{id}>::new(seed))"),
    }
}

fn world() -> Code {
    Code { declared: entities::SECTIONS.to_owned(), built: String::new() }
}

fn shelf() -> Code {
    Code {
        declared: format!(
            "resources {{ Shelf }} parts(Shelf) {{ {} }}",
            joined((0..TRAYS).map(tray), ", ")
        ),
        built: "\n.resource(Shelf::default())".to_owned(),
    }
}

fn state((name, parent): (&str, String)) -> Code {
    Code { declared: format!("{name}{parent}"), built: format!("\n.state({name}::default())") }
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
        let receivers = match channel.kind {
            Kind::Command => vec![systems.define(Role::Handler(channel), &[Feature::Handler])],
            Kind::Immediate => {
                list(systems, Role::Listener(channel), &[Feature::ImmediateEvent], 1)
            }
            _ => Vec::new(),
        };
        let declared = format!("    {}{},", channel.declaration(), channel.target(&receivers));
        let built = channel.builder_call(&receivers);
        systems.layout.channels.push((channel, receivers));
        Code { declared, built }
    });
    Code::joined(entries, "\n")
}

fn managers(systems: &mut Systems) -> Code {
    systems.layout.managers = list(systems, Role::Outside, &[Feature::Manager], 0);
    calls("manager(", systems.layout.managers.clone()).under("managers")
}

/// A section of these systems, which is also noted in `lists`.
fn section(heading: &str, opening: &str, systems: Vec<String>, lists: &mut Vec<List>) -> Code {
    lists.push(List { heading: heading.to_owned(), systems: systems.clone() });
    calls(opening, systems).under(heading)
}

fn startup_section(systems: &mut Systems, features: &[Feature]) -> Code {
    let list = list(systems, Role::Outside, features, usize::from(features.len() > 1));
    section("startup", "startup(", list, &mut systems.layout.startup)
}

fn hooks(systems: &mut Systems) -> Code {
    let hooks = (0..systems.rng.usize(..=3)).map(|_| {
        let (keyword, feature) = if systems.rng.bool() {
            ("enter", Feature::EnterHook)
        } else {
            ("exit", Feature::ExitHook)
        };
        let mask = Mask::of_any_state(&mut systems.rng);
        let list = list(systems, Role::Hook(mask.state), &[feature], 1);
        let Layout { enters, exits, .. } = &mut systems.layout;
        let hooks = if feature == Feature::EnterHook { enters } else { exits };
        section(&format!("{keyword}({mask})"), &format!("{keyword}(mask!({mask}), "), list, hooks)
    });
    Code::joined(hooks, "\n")
}

fn shutdown(systems: &mut Systems) -> Code {
    let list = list(systems, Role::Outside, &[Feature::Shutdown], 1);
    section("shutdown", "shutdown(", list, &mut systems.layout.shutdown)
}

fn externs(channels: &[Channel]) -> String {
    let externs = channels.iter().filter(|channel| channel.is_extern);
    joined(externs.map(|channel| channel.id.to_string()), ", ")
}

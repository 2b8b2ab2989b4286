//! What the inspector says of a generated loop is what the loop has logged, in a run that nobody watched.
//!
//! Each call logs to a probe, and a probe's lines are saved. So the changes of a step hold the lines that its
//! call has logged, and the rest of the step has to agree with those.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use helios::inspect::answer::{Actor, Message, MessageKind, Step, System, Trace};
use helios::inspect::{FrameResult, Inspectable, Inspector, Watches};
use helios::prelude::*;
use helios::replay::{Recorder, Records};

use crate::corpus::CASES;
use crate::driver::{Host, Subject};
use crate::probe::{Probe, Sky, Tide};

/// The host empties the probes and steers the paces in an edit, before every so many frames.
const EDIT_EVERY: u64 = 6;
const FRAMES: u64 = 24;

pub struct Inspected {
    /// For each frame: what the host gave, and what each probe logged.
    logged: Vec<(Vec<String>, [Vec<String>; 3])>,
    traces: Vec<Trace>,
    /// The name of each system that is listed in a pass, once for each listing.
    in_passes: Vec<&'static str>,
}

type Feed<G> = fn(&mut Recorder<G, Vec<u8>>, &mut Host);

pub fn inspect<G, Output: FrameResult>(new: fn(u64) -> G, seed: u64, feed: Feed<G>) -> Inspected
where
    G: Inspectable + Watches<(), Output> + Records<(), Output> + Subject,
    Sky: helios::__private::TrackedState<G>,
    Tide: helios::__private::TrackedState<G>,
{
    let (mut game, mut host) = (Recorder::new(new(seed), Vec::new()).unwrap(), Host::new(seed));
    let mut logged = Vec::new();
    for frame in 0..FRAMES {
        if frame % EDIT_EVERY == 1 {
            game.edit(|game| (game.feed(&mut host), game.report(&mut host))).unwrap();
        }
        host.trace.lines.clear();
        feed(&mut game, &mut host);
        if let Some(it) = crate::driver::perhaps::<Sky>(&mut host) {
            game.set_state(it).unwrap();
        }
        if let Some(it) = crate::driver::perhaps::<Tide>(&mut host) {
            game.set_state(it).unwrap();
        }
        let before = lines(&*game).map(<[_]>::len);
        let longest = if host.rng.u8(..8) == 0 { 200_000 } else { 25_000 };
        _ = game.run_frame(Duration::from_micros(host.rng.u64(..longest)), ()).unwrap();
        logged.push((
            host.trace.lines.clone(),
            [0, 1, 2].map(|it| lines(&*game)[it][before[it]..].to_vec()),
        ));
        if helios::save::Saves::save(&*game, Vec::new()).is_err() {
            break;
        }
    }
    let in_passes = game.with_plan(|plan| {
        plan.phases()
            .flat_map(|phase| phase.passes())
            .flat_map(|pass| pass.systems())
            .map(|system| system.name())
            .collect()
    });
    let mut inspector =
        Inspector::new(move || new(0), Cursor::new(game.finish().1.unwrap())).unwrap();
    let traces = (0..logged.len() as u64).map(|frame| inspector.frame(frame).unwrap()).collect();
    Inspected { logged, traces, in_passes }
}

fn lines(game: &impl helios::AnyLoop) -> [&[String]; 3] {
    [
        &game.try_resource::<Probe<0>>().unwrap().trace.lines,
        &game.try_resource::<Probe<1>>().unwrap().trace.lines,
        &game.try_resource::<Probe<2>>().unwrap().trace.lines,
    ]
}

/// The probe that a step has logged to, and its lines.
fn logged_by(step: &Step) -> Vec<(usize, String)> {
    let line = |change: &helios::inspect::answer::Change| {
        let probe = (0..3).find(|probe| change.path.starts_with(&format!("Probe<{probe}>[3][")))?;
        Some((probe, serde_json::to_value(change.after.as_ref()?).unwrap().as_str()?.to_owned()))
    };
    step.changes.shown.iter().filter_map(line).collect()
}

fn numbers(line: &str) -> Vec<u32> {
    line.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "each is below 10,000")]
fn number(message: &Message) -> Option<u32> {
    message.value.as_f64().map(|it| it as u32)
}

fn values<'a>(messages: impl Iterator<Item = &'a Message>) -> Vec<u32> {
    messages.filter(|it| is_numbered(it)).map(|it| number(it).unwrap()).collect()
}

/// Whether a probe has given the message a number. Requests and edits of entities have none.
fn is_numbered(message: &Message) -> bool {
    message.kind != MessageKind::Request && !message.name.ends_with("Edit")
}

/// The host's or a system's pushes so far: in which frame, by whom, and of what.
type Pushed = BTreeSet<(u64, String, u32)>;

#[test]
fn the_inspector_says_what_the_loops_log_themselves() {
    let mut counts = BTreeMap::<&str, usize>::new();
    for case in CASES {
        let Some(inspected) = case.inspect.map(|inspect| inspect(case.seed)) else { continue };
        let mut pushed = Pushed::new();
        for (trace, (given, logged)) in inspected.traces.iter().zip(&inspected.logged) {
            let (frame, place) =
                (trace.frame.number(), format!("`seed_{}`, frame {}", case.seed, trace.frame));
            let given: Vec<_> = given.iter().flat_map(|line| numbers(line)).collect();
            let of_host = trace.steps.shown.iter().filter(|step| step.by == Actor::Host);
            assert_eq!(values(of_host.flat_map(|step| &step.pushed.shown)), given, "{place}");
            pushed.extend(given.iter().map(|&value| (frame, Actor::Host.to_string(), value)));

            let mut said = [const { Vec::new() }; 3];
            let probed: Vec<_> =
                trace.steps.shown.iter().filter(|step| !applies_edit(step)).cloned().collect();
            for steps in calls(&probed).filter(|steps| steps[0].by != Actor::Edit) {
                let lines: Vec<_> = steps.iter().flat_map(logged_by).collect();
                for (probe, line) in &lines {
                    said[*probe].push(line.clone());
                }
                let lines: Vec<_> = lines.iter().map(|(_, line)| &**line).collect();
                match &steps[0].by {
                    Actor::System(system) => check_call(system, steps, &lines, &place),
                    _ => assert!(lines.is_empty(), "{place}"),
                }
                // In a row of calls, a handler may read what it has pushed itself.
                let own = lines.iter().filter(|line| line.starts_with("  pushed "));
                pushed.extend(own.map(|line| (frame, steps[0].by.to_string(), numbers(line)[0])));
                for message in steps.iter().flat_map(|step| &step.read.shown) {
                    *counts.entry(check_origin(message, &pushed, frame, &place)).or_default() += 1;
                }
                *counts.entry("dropped").or_default() += steps[0].dropped.len();
                *counts.entry("skipped").or_default() += usize::from(steps[0].skipped.is_some());
            }
            assert_eq!(&said, logged, "{place}");
            check_skips(trace, &inspected.in_passes, &place);
        }
    }
    assert!(
        counts.len() == 5 && counts.values().all(|&count| count > 20),
        "too little was tested: {counts:?}"
    );
}

/// Whether the step is hecs's own handler. It borrows no probe, so it does not end a row of calls that do.
fn applies_edit(step: &Step) -> bool {
    step.read.shown.iter().any(|message| message.name.ends_with("Edit"))
}

/// The steps one at a time, except where a large probe is compared once for many calls in a row.
fn calls(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    let rows = steps.chunk_by(|first, second| first.by == second.by);
    rows.flat_map(|row| {
        row.chunks(if row.iter().any(|step| step.calls > 1) { row.len() } else { 1 })
    })
}

/// Returns what kind of read it was.
fn check_origin(message: &Message, pushed: &Pushed, frame: u64, place: &str) -> &'static str {
    if !is_numbered(message) {
        return "unnumbered";
    }
    let (by, then) = (&message.origin.by, message.origin.frame.number());
    let is_true = pushed.contains(&(then, by.to_string(), number(message).unwrap()));
    let is_from_edit = *by == Actor::Edit && then % EDIT_EVERY == 1;
    assert!(is_true || is_from_edit, "nobody logged {message:?}, in {place}");
    if is_true && then + 1 < frame { "waited" } else { "read" }
}

fn check_call(system: &System, steps: &[Step], lines: &[&str], place: &str) {
    let with = |start: &'static str| lines.iter().filter(move |line| line.starts_with(start));
    if let Some(name) = lines.first().filter(|line| !line.starts_with(' ')) {
        let is_named = system.name.contains(name) || !system.name.contains("system_");
        assert!(is_named, "{system} logged {name}, in {place}");
    }
    // A handler or a listener logs its message as `(channel, value)`, on the line after its name.
    let is_given_one =
        ["the handler", "a listener"].iter().any(|it| system.place().starts_with(it));
    let mut read = Vec::new();
    for pair in lines.windows(2) {
        if is_given_one && pair[0].starts_with(char::is_alphabetic) && pair[1].starts_with("  (") {
            read.push(numbers(pair[1])[1]);
        } else if pair[1].starts_with("  read [") {
            read.extend(numbers(pair[1]));
        }
    }
    assert_eq!(
        values(steps.iter().flat_map(|step| &step.read.shown)),
        read,
        "read by {system}, in {place}"
    );

    let mut logged: Vec<_> = with("  pushed ").map(|line| numbers(line)[0]).collect();
    let pushed = || steps.iter().flat_map(|step| &step.pushed.shown);
    for value in values(pushed()) {
        let position = logged.iter().position(|&it| it == value);
        logged.remove(
            position.unwrap_or_else(|| panic!("{system} never pushed {value}, in {place}")),
        );
    }
    let dropped: u64 = steps.iter().flat_map(|step| &step.dropped).map(|loss| loss.count).sum();
    assert_eq!(logged.len() as u64, dropped, "dropped by {system}, in {place}");
    let requests = pushed().filter(|it| it.kind == MessageKind::Request).count();
    assert!(requests <= with("  set ").chain(with("  reenter")).count(), "{system}, in {place}");
}

/// Every system of a pass has run or is said to be skipped, and no reason is left blank.
fn check_skips(trace: &Trace, in_passes: &[&str], place: &str) {
    let mut accounted = BTreeSet::new();
    for step in &trace.steps.shown {
        if let Actor::System(system) = &step.by {
            accounted.insert(system.name);
        }
        if let Some(skipped) = &step.skipped {
            assert!(!skipped.reason.contains("``"), "{place}");
            accounted.extend(skipped.systems.iter().map(|system| system.name));
        }
    }
    let has_started = trace.fault.is_none() || trace.frame.number() > 0;
    assert!(
        !has_started || in_passes.iter().all(|name| accounted.contains(name)),
        "of {in_passes:?}, in {place}"
    );
}

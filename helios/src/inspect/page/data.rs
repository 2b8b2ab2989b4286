//! The JSON inside a page. `game.js` reads it.
//!
//! A **node** is a number, the text of a plain value, or `[label, [key, node, ..], more]`. A **path** is a
//! position in a table of `[parent, key]`, so that each is spelled once. A **patch** is a path and the node
//! that is there now, or `null`.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde_json::{Value as Json, json};

use crate::encoding::value::{Name, Node, Value};
use crate::inspect::answers::{Ending, Summary};
use crate::inspect::frame::Frame;
use crate::inspect::model::{Model, Role};
use crate::inspect::report::{Actor, Change, List, Message, Step, Trace};
use crate::inspect::text::named;
use crate::inspect::tracer::Target;

/// The most characters of a message or of one plain value.
const WIDTH: usize = 300;
/// How many calls of one system a frame shows in full. The later ones show only their changes.
const CALLS: usize = 100;

#[derive(Default)]
pub(super) struct Data {
    start: Vec<Json>,
    /// Each frame's JSON, with commas between.
    frames: String,
    count: usize,
    range: Option<[Frame; 2]>,
    paths: Vec<(Option<usize>, String)>,
    path_numbers: BTreeMap<(Option<usize>, String), usize>,
    /// The reasons for skipping, with the systems, which come again in most frames.
    skips: BTreeMap<String, usize>,
    other_bytes: usize,
    /// For each item, the bytes that it takes, and its longest list.
    weights: Vec<(usize, usize)>,
}

impl Data {
    pub(super) fn begin(model: &Model, targets: &[Target]) -> Self {
        let mut data = Self { weights: alloc::vec![(0, 0); model.items.len()], ..Self::default() };
        for target in targets {
            let (item, path) = (target.path().item, data.path(None, &target.path().to_string()));
            let node = data.node(item.0, target.value());
            data.other_bytes += node.to_string().len();
            data.start.push(json!([path, node, model.item(item).role == Role::State]));
        }
        data
    }

    pub(super) fn frames(&self) -> usize {
        self.count
    }

    pub(super) fn range(&self) -> Option<[Frame; 2]> {
        self.range
    }

    pub(super) fn bytes(&self) -> usize {
        self.frames.len() + self.other_bytes
    }

    pub(super) fn weight(&self, item: usize) -> usize {
        self.weights[item].0
    }

    pub(super) fn longest_list(&self, item: usize) -> usize {
        self.weights[item].1
    }

    fn path(&mut self, parent: Option<usize>, key: &str) -> usize {
        *self.path_numbers.entry((parent, key.into())).or_insert_with_key(|entry| {
            self.other_bytes += key.len() + 12;
            self.paths.push(entry.clone());
            self.paths.len() - 1
        })
    }

    fn node(&mut self, item: usize, value: Option<&Value>) -> Json {
        let Some(value) = value.map(Value::unwrapped_scalar) else { return Json::Null };
        let (children, more) = value.children();
        self.weights[item].0 += 16;
        let label = match &value.0 {
            Node::List(_) | Node::Map(_) => {
                self.weights[item].1 = self.weights[item].1.max(children.len());
                String::new()
            }
            // JavaScript's numbers are floats, so a large integer stays text.
            Node::Integer(number) if number.unsigned_abs() < 1 << 53 => return json!(value),
            Node::Duration(duration) => return duration.as_secs_f64().into(),
            Node::F32(_) | Node::F64(_) => {
                return value
                    .to_string()
                    .parse::<f64>()
                    .ok()
                    .filter(|it| it.is_finite())
                    .map_or_else(|| value.to_string().into(), Json::from);
            }
            Node::Named(named) if !children.is_empty() || more > 0 => match named.0 {
                Name::Variant { of, .. } => of.into(),
                name => name.to_string(),
            },
            Node::Tuple(_) | Node::Fields(_) => String::new(),
            _ => return value.brief(WIDTH).into(),
        };
        let entries = children
            .iter()
            .flat_map(|(key, child)| [key.to_string().into(), self.node(item, Some(child))]);
        json!([label, entries.collect::<Vec<Json>>(), more])
    }

    fn patch(&mut self, change: &Change) -> [Json; 2] {
        let starts = [0].into_iter().chain(change.steps.iter().copied());
        let ends = change.steps.iter().copied().chain([change.path.len()]);
        let path = starts
            .zip(ends)
            .fold(None, |parent, (start, end)| Some(self.path(parent, &change.path[start..end])));
        // An entry that is added to a list tells how long that has become.
        let index = change
            .path
            .rsplit('[')
            .next()
            .and_then(|it| it.strip_suffix(']')?.parse::<usize>().ok());
        self.weights[change.item.0].1 =
            self.weights[change.item.0].1.max(index.map_or(0, |index| index + 1));
        [json!(path), self.node(change.item.0, change.after.as_ref())]
    }

    fn step(&mut self, step: &Step, is_in_full: bool) -> Json {
        if let Some(skipped) = &step.skipped {
            let (systems, count) =
                (skipped.systems.iter().map(|it| it.id.0).collect::<Vec<_>>(), self.skips.len());
            return json!(
                *self.skips.entry(json!([skipped.reason, systems]).to_string()).or_insert(count)
            );
        }
        let messages = |list: &List<Message>, has_origin: bool| {
            let shown = if is_in_full { &list.shown[..] } else { &[] };
            let message = |it: &Message| {
                let (text, origin) = (named(it.name, &it.value, WIDTH), &it.origin);
                if has_origin {
                    json!([it.kind, text, actor(&origin.by), origin.frame, origin.turn.0])
                } else {
                    json!([it.kind, text])
                }
            };
            json!([
                shown.iter().map(message).collect::<Vec<_>>(),
                list.more + list.shown.len() - shown.len()
            ])
        };
        let patches: Vec<_> = step.all_changes().flat_map(|change| self.patch(change)).collect();
        let mut fields = alloc::vec![actor(&step.by), json!(step.turn.0), json!(patches)];
        if !(step.read.is_empty() && step.pushed.is_empty() && step.dropped.is_empty()) {
            fields.extend([
                messages(&step.read, true),
                messages(&step.pushed, false),
                json!(step.dropped),
            ]);
        }
        fields.into()
    }

    pub(super) fn push(&mut self, model: &Model, trace: &Trace) {
        let (mut steps, mut calls, mut left_out) =
            (Vec::new(), alloc::vec![0_usize; model.systems.len()], 0_usize);
        for step in &trace.steps.shown {
            let is_in_full = match &step.by {
                Actor::System(system) => {
                    calls[system.id.0] += 1;
                    calls[system.id.0] <= CALLS
                }
                _ => true,
            };
            if is_in_full || step.has_changes() {
                steps.push(self.step(step, is_in_full));
            } else {
                left_out += 1;
            }
        }
        let fault = trace.fault.as_ref().map(ToString::to_string);
        let frame =
            json!([trace.frame, trace.delta.as_secs_f64(), steps, left_out, trace.unread, fault]);
        self.frames.extend([if self.count == 0 { "" } else { "," }, &frame.to_string()]);
        self.count += 1;
        self.range = Some([self.range.map_or(trace.frame, |[first, _]| first), trace.frame]);
    }

    /// `summary` is given if the page reaches the recording's end.
    pub(super) fn into_json(self, model: &Model, summary: Option<&Summary>) -> String {
        let systems = model.systems.iter().map(|system| {
            let borrowed = model.borrowed[system.id.0].iter().map(|&item| model.item(item));
            let borrowed: Vec<_> = borrowed.filter(|item| item.role != Role::Clock).map(|item| item.name).collect();
            json!({ "name": system.name, "place": system.place(), "borrows": borrowed, "unsaved": model.unsaved[system.id.0] })
        });
        let mut skips: Vec<_> = self.skips.into_iter().collect();
        skips.sort_by_key(|&(_, number)| number);
        let ending = summary.map(|summary| {
            let kind = match summary.ending {
                Ending::Complete | Ending::CutShort => "end",
                Ending::Fault(_) => "fault",
                Ending::Diverged(_) => "divergence",
            };
            json!({ "kind": kind, "text": summary.ending_text() })
        });
        let head = json!({
            "name": model.blueprint().name,
            "systems": systems.collect::<Vec<_>>(),
            "paths": self.paths,
            "start": self.start,
            "ending": ending,
        });
        let skips: Vec<_> = skips.into_iter().map(|(skip, _)| skip).collect();
        alloc::format!("[{head},[{}],[{}]]", skips.join(","), self.frames)
    }
}

/// A system's position, or the kind of any other actor.
fn actor(by: &Actor) -> Json {
    match by {
        Actor::System(system) => system.id.0.into(),
        other => json!(other)["kind"].take(),
    }
}

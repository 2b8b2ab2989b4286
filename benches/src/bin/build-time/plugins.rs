//! Generates one program twice: as plugins, and as one declaration.

use crate::program::lines;

/// A part's passes, as ranges of its systems. Each pair begins with an event's writer and its reader.
const PASSES: [(usize, usize); 5] = [(0, 4), (4, 8), (8, 12), (12, 16), (16, SYSTEMS)];
pub const SYSTEMS: usize = 20;
const RESOURCES: usize = 5;
const EVENTS: usize = 2;

/// Modules that each have systems, resources and events, and that read a resource of the next.
pub struct Parts(pub usize);

impl Parts {
    pub fn as_plugins(&self) -> String {
        let modules = self.modules("", |part| {
            let (resources, events, nodes) = (resources(part, ""), events(part, ""), nodes(""));
            format!(
                "helios::plugin! {{ pub plugin P{part}; needs {{ Next }} resources {{ {resources} }} \
                 events {{ {events} }} stage step {{ {nodes} }} }}"
            )
        });
        let uses = lines(0..self.0, |part| format!("use m{part}::P{part};"));
        let stages = lines(0..self.0, |part| format!("P{part}::step"));
        format!("{modules}\nhelios::gameloop! {{ {uses} main {{ {stages} }} }}\n")
    }

    pub fn in_place(&self) -> String {
        let modules = self.modules("pub ", |_| String::new());
        let resources = lines(0..self.0, |part| resources(part, &format!("m{part}::")));
        let events = lines(0..self.0, |part| events(part, &format!("m{part}::")));
        let nodes = lines(0..self.0, |part| nodes(&format!("m{part}::")));
        format!(
            "{modules}\nhelios::gameloop! {{ resources {{ {resources} }} events {{ {events} }} \
             main {{ {nodes} }} }}\n"
        )
    }

    fn modules(&self, visibility: &str, declaration: impl Fn(usize) -> String) -> String {
        lines(0..self.0, |part| {
            let next = (part + 1) % self.0;
            let resources = lines(0..RESOURCES, |n| {
                format!("#[derive(Default)] pub struct R{part}x{n}(pub u64);")
            });
            let events = lines(0..EVENTS, |n| format!("pub struct E{part}x{n}(pub u64);"));
            let systems = lines(0..SYSTEMS, |n| format!("{visibility}{}", system(part, n)));
            format!(
                "pub mod m{part} {{ use helios::prelude::*; use crate::m{next}::R{next}x0 as Next;\n\
                 {resources}\n{events}\n{systems}\n{} }}",
                declaration(part)
            )
        })
    }
}

fn system(part: usize, n: usize) -> String {
    let copy = format!("to.0 ^= from.0 ^ {n};");
    let (parameter, body) = match PASSES.iter().position(|&(first, _)| first == n) {
        None => (format!("from: &R{part}x{}", (n + 1) % RESOURCES), copy),
        Some(pass) if pass >= 2 * EVENTS => ("from: &Next".to_owned(), copy),
        Some(pass) => {
            let event = format!("E{part}x{}", pass / 2);
            if pass % 2 == 0 {
                (format!("mut out: EventWriter<{event}>"), format!("out.push({event}(to.0));"))
            } else {
                (format!("seen: EventReader<{event}>"), "for e in seen { to.0 ^= e.0; }".into())
            }
        }
    };
    format!("fn s{n}(to: &mut R{part}x{}, {parameter}) {{ {body} }}", n % RESOURCES)
}

fn resources(part: usize, module: &str) -> String {
    lines(0..RESOURCES, |n| format!("{module}R{part}x{n},"))
}

fn events(part: usize, module: &str) -> String {
    lines(0..EVENTS, |n| format!("pass {module}E{part}x{n}[16],"))
}

fn nodes(module: &str) -> String {
    lines(0..PASSES.len(), |pass| {
        let (first, end) = PASSES[pass];
        let commit = if pass % 2 == 1 { "commit " } else { "" };
        format!("{commit}pass {{ {} }}", lines(first..end, |n| format!("{module}s{n},")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_programs_list_every_system_and_every_commit() {
        for program in [Parts(3).as_plugins(), Parts(3).in_place()] {
            for n in 0..SYSTEMS {
                assert_eq!(program.matches(&format!("s{n},")).count(), 3, "s{n}");
            }
            assert_eq!(program.matches("commit").count(), 3 * EVENTS);
        }
    }
}

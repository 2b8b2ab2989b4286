//! Generates one program twice: with `gameloop!`, and as direct calls.

use std::ops::Range;

const SYSTEMS_IN_A_PASS: usize = 4;
const SYSTEMS_FOR_A_RESOURCE: usize = 4;

/// Each event has a pass that writes it, a commit point, and a pass that reads it.
const SYSTEMS_FOR_AN_EVENT: usize = 2 * SYSTEMS_IN_A_PASS;

const MAIN: &str = "fn main() {
    let mut game = GameLoop::new();
    std::hint::black_box(&mut game).update(std::time::Duration::ZERO);
    std::hint::black_box(&game);
}
";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Writes { event: usize },
    Reads { event: usize },
    Copies { resource: usize },
}

pub struct Program {
    pub systems: usize,
}

pub fn lines(range: Range<usize>, line: impl Fn(usize) -> String) -> String {
    range.map(line).collect::<Vec<_>>().join("\n")
}

impl Program {
    pub fn resources(&self) -> usize {
        self.systems / SYSTEMS_FOR_A_RESOURCE
    }

    pub fn events(&self) -> usize {
        self.systems / SYSTEMS_FOR_AN_EVENT
    }

    /// The resource that a system changes.
    fn target(&self, system: usize) -> usize {
        system % self.resources()
    }

    fn role(&self, system: usize) -> Role {
        let event = system / SYSTEMS_FOR_AN_EVENT;
        match system % SYSTEMS_FOR_AN_EVENT {
            0 if event < self.events() => Role::Writes { event },
            SYSTEMS_IN_A_PASS if event < self.events() => Role::Reads { event },
            _ => Role::Copies { resource: self.target(system + 1) },
        }
    }

    /// The types and systems, given the parameter types that write and read an event.
    fn items(&self, writer: fn(usize) -> String, reader: fn(usize) -> String) -> String {
        let resources =
            lines(0..self.resources(), |n| format!("#[derive(Default)] pub struct R{n}(pub u64);"));
        let events = lines(0..self.events(), |n| format!("pub struct E{n}(pub u64);"));
        let systems = lines(0..self.systems, |n| {
            let (parameter, body) = match self.role(n) {
                Role::Writes { event } => (writer(event), format!("out.push(E{event}(to.0));")),
                Role::Reads { event } => (reader(event), "for e in seen { to.0 ^= e.0; }".into()),
                Role::Copies { resource } => {
                    (format!("from: &R{resource}"), format!("to.0 ^= from.0 ^ {n};"))
                }
            };
            format!("fn s{n}(to: &mut R{}, {parameter}) {{ {body} }}", self.target(n))
        });
        [resources, events, systems].join("\n")
    }

    pub fn declared(&self, layout: Layout) -> String {
        let items = self.items(
            |event| format!("mut out: EventWriter<E{event}>"),
            |event| format!("seen: EventReader<E{event}>"),
        );
        let resources = lines(0..self.resources(), |n| format!("R{n},"));
        let events = lines(0..self.events(), |n| format!("pass E{n}[16],"));
        let passes = lines(0..self.systems / SYSTEMS_IN_A_PASS, |pass| {
            let first = pass * SYSTEMS_IN_A_PASS;
            let systems = lines(first..first + SYSTEMS_IN_A_PASS, |n| format!("s{n},"));
            let commit = if let Role::Writes { .. } = self.role(first) { "commit" } else { "" };
            format!("pass {{ {systems} }} {commit}")
        });
        let types = format!("resources {{ {resources} }} events {{ {events} }}");
        let whole = format!("gameloop! {{ {types} main {{ {passes} }} }}");
        let program = match layout {
            Layout::BelowSystems => format!("{items}\n{whole}"),
            Layout::AboveSystems => format!("{whole}\n{items}"),
            Layout::Plugin => format!(
                "{items}\nhelios::plugin! {{ plugin Rules; {types} stage step {{ {passes} }} }}\n\
                 gameloop! {{ use Rules; main {{ Rules::step }} }}"
            ),
        };
        format!("use helios::prelude::*;\n{program}\n{MAIN}")
    }

    pub fn hand_written(&self) -> String {
        let items = self.items(
            |event| format!("out: &mut Vec<E{event}>"),
            |event| format!("seen: &[E{event}]"),
        );
        let resources = lines(0..self.resources(), |n| format!("r{n}: R{n},"));
        let events = lines(0..self.events(), |n| format!("e{n}: Vec<E{n}>,"));
        let calls = lines(0..self.systems, |n| {
            let call = |argument| format!("s{n}(&mut self.r{}, {argument});", self.target(n));
            match self.role(n) {
                Role::Writes { event } => {
                    format!("self.e{event}.clear(); {}", call(format!("&mut self.e{event}")))
                }
                Role::Reads { event } => call(format!("&self.e{event}")),
                Role::Copies { resource } => call(format!("&self.r{resource}")),
            }
        });
        format!(
            "{items}\n#[derive(Default)] pub struct GameLoop {{ {resources} {events} }}\n\
             impl GameLoop {{\n\
             pub fn new() -> Self {{ Self::default() }}\n\
             pub fn update(&mut self, _: std::time::Duration) {{ {calls} }}\n}}\n{MAIN}"
        )
    }
}

/// Where the loop stands in its file.
#[derive(Clone, Copy)]
pub enum Layout {
    BelowSystems,
    AboveSystems,
    /// Below the systems too, as a plugin that a small loop uses.
    Plugin,
}

/// A change to the body of one system.
#[derive(Clone, Copy)]
pub enum Edit {
    /// Swaps one digit, so that nothing after it moves.
    Digit,
    AddCharacter,
    AddLine,
}

impl Edit {
    /// The source after `count` such edits, of which there can be nine.
    pub fn apply(self, source: &str, count: usize) -> String {
        assert!(source.contains("from.0 ^ 1;"), "the second system has changed");
        let statement = match self {
            Self::Digit => format!("from.0 ^ {count};"),
            Self::AddCharacter => format!("from.0 ^ 1{};", "0".repeat(count)),
            Self::AddLine => format!("from.0 ^ 1;{}", "\nto.0 += 1;".repeat(count)),
        };
        source.replacen("from.0 ^ 1;", &statement, 1)
    }
}

/// One pass in which each system has a condition of its own.
pub fn conditions(count: usize) -> String {
    let items = lines(0..count, |n| {
        format!(
            "fn s{n}(r: &mut u64) {{ *r = r.rotate_left(3) ^ {n}; }}\n\
             fn c{n}(r: &u64) -> bool {{ *r & {} != 0 }}",
            n + 1
        )
    });
    let entries = lines(0..count, |n| format!("s{n} if c{n},"));
    format!(
        "use helios::prelude::*;\n{items}\n\
         gameloop! {{ resources {{ u64 }} main {{ pass {{ {entries} }} }} }}\n{MAIN}"
    )
}

/// As many writers as readers of one event, with no commit point between them.
pub fn missing_commit(count: usize) -> String {
    let items = lines(0..count, |n| {
        format!("fn w{n}(_: EventWriter<u8>) {{}}\nfn r{n}(_: EventReader<u8>) {{}}")
    });
    let [writers, readers] = ["w", "r"].map(|role| lines(0..count, |n| format!("{role}{n},")));
    format!(
        "use helios::prelude::*;\n{items}\n\
         gameloop! {{ events {{ pass u8[1] }} main {{ pass {{ {writers} }} pass {{ {readers} }} }} }}\n{MAIN}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edit_of_a_kind_moves_as_much_as_the_first() {
        let source = Program { systems: 20 }.hand_written();
        for count in 1..4 {
            let growth = |edit: Edit| {
                let [old, new] = [count - 1, count].map(|count| edit.apply(&source, count));
                assert_ne!(old, new);
                (new.len() > old.len(), new.lines().count() - old.lines().count())
            };
            let grown = [Edit::Digit, Edit::AddCharacter, Edit::AddLine].map(growth);
            assert_eq!(grown, [(false, 0), (true, 0), (true, 1)]);
        }
    }

    #[test]
    fn both_programs_run_every_system_and_use_every_event() {
        let program = Program { systems: 20 };
        let (declared, by_hand) = (program.declared(Layout::BelowSystems), program.hand_written());
        for n in 0..program.systems {
            assert!(declared.contains(&format!("s{n},")), "s{n}");
            assert!(by_hand.contains(&format!("s{n}(&mut self")), "s{n}");
        }
        for needle in ["EventWriter<", "EventReader<", "commit"] {
            assert_eq!(declared.matches(needle).count(), program.events(), "{needle}");
        }
    }
}

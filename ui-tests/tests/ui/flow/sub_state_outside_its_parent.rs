use helios::prelude::*;

#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Mode { Title, Running }
#[derive(State, Clone, Copy, Debug, PartialEq)]
enum Menu { Closed, Open }
struct Hit;

fn collide(_: EventWriter<Hit>) {}
fn score(_: EventReader<Hit>) {}

gameloop! {
    states { Mode = Mode::Title, Menu = Menu::Closed in Mode::Running }
    events { pass Hit[8] }
    main {
        pass(Menu::Open) { collide }
        commit(PassEvents)
        pass(Mode::Title) { score }
    }
}

fn main() {}

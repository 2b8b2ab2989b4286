//! How plans and panics name plugins.

use helios::plugin;
use helios::prelude::*;
use helios_tests::panics::panic_of;

use crate::TICK;

pub struct Contact;

fn detect(mut contacts: EventWriter<Contact>) {
    contacts.extend([Contact, Contact]);
}

fn resolve(_: EventReader<Contact>) {}

fn always() -> bool {
    true
}

plugin! {
    plugin Physics;
    events { pass Contact[1] }
    stage step { pass { detect } commit pass { resolve } }
}

plugin! {
    plugin World;
    use Physics;
    stage step { Physics::step if always }
}

gameloop! {
    struct Game;
    use World;
    main { World::step }
}

#[test]
fn the_plan_names_plugins_and_stages() {
    let expected = "\
Game
  plugins: World, Physics (in World)
  main
    pass 1 if World::always of Physics::step
    pass 2 of Physics::step, if pass 1 ran
      Physics::detect
    commit(PassEvents) of Physics::step, for its plugin's events
    pass 3 of Physics::step, if pass 1 ran
      Physics::resolve
  pass Physics::Contact[1]
    written by: Physics::detect
    read by: Physics::resolve";
    assert_eq!(Game::PLAN.to_string(), expected);
    assert!(Game::PLAN.mermaid().to_string().contains("Physics::detect"));
}

#[test]
fn a_full_channel_names_its_plugin() {
    panic_of(|| Game::new().update(TICK)).assert_mentions(&["`Physics::Contact`"]);
}

fn idle() {}

macro_rules! tenfold {
    ($name:ident { $($section:tt)* } $($node:tt)*) => {
        plugin! {
            plugin $name;
            $($section)*
            stage step { $($node)* $($node)* $($node)* $($node)* $($node)* $($node)* $($node)* $($node)* $($node)* $($node)* }
        }
    };
}

tenfold!(Small {} pass { idle } pass { idle } pass { idle } pass { idle } pass { idle } pass { idle });
tenfold!(Large { use Small; } Small::step);

#[test]
fn a_large_diagram_folds_its_plugins() {
    gameloop! {
        use Large;
        main { pass { idle } Large::step }
    }
    let diagram = GameLoop::PLAN.mermaid().to_string();
    assert!(
        diagram.contains("<b>Large</b>: 600 systems") && diagram.contains("<br>idle"),
        "{diagram}"
    );
    assert_eq!(diagram.matches("-->").count(), 2);
}

//! A save is loaded by a later version of the game.

use helios::save::ErrorKind;

use crate::support::{FRAME, assert_error, refusal, saved};

mod first {
    use helios::prelude::*;
    use serde::{Deserialize, Serialize};

    #[derive(Clone, Copy, Debug, PartialEq, State)]
    pub enum Mode {
        Menu,
        Playing,
        Credits,
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Hero {
        pub lives: u8,
        pub scars: u8,
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Points(pub u32);

    fn slow(_: EventReader<u16>, _: EventReader<char>) {}
    fn gone(_: EventReader<u16>) {}

    gameloop! {
        #[save]
        pub struct Game;
        resources { Hero, Points, bool, level: String }
        states { Mode = Mode::Playing }
        events { extern stream u16[4, hold], extern frame char[4, hold] }
        commands { extern i8[4] => |_: i8| {}, extern i16[4] => |_: i16| {}, extern i32[4] => |_: i32| {} }
        main { pass(Mode::Menu) { slow, gone } }
    }
}

mod second {
    use helios::prelude::*;
    use serde::{Deserialize, Serialize};

    #[derive(Clone, Copy, Debug, PartialEq, State)]
    pub enum Mode {
        Playing,
        Options,
        Menu,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Hero {
        #[serde(default)]
        pub shield: u8,
        pub lives: u64,
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Score(pub u32);

    #[derive(Default)]
    pub struct Log(pub Vec<String>);

    fn slow(numbers: EventReader<u16>, letters: EventReader<char>, log: &mut Log) {
        log.0.push(format!("slow {:?} {:?}", &*numbers, &*letters));
    }

    fn added(numbers: EventReader<u16>, letters: EventReader<char>, log: &mut Log) {
        log.0.push(format!("added {:?} {:?}", &*numbers, &*letters));
    }

    gameloop! {
        #[save]
        pub struct Game;
        states { Mode = Mode::Options }
        commands {
            extern i32[4] => |n: i32, log: &mut Log| log.0.push(format!("i32 {n}")),
            extern i8[2] => |n: i8, log: &mut Log| log.0.push(format!("i8 {n}")),
        }
        events { extern frame char[2, hold], extern stream u16[1, hold, grow] }
        resources {
            #[save(skip)] Log,
            f32 = 1.5,
            level: Box<str>,
            #[save(name = "Points")] Score,
            crate::changes::second::Hero,
        }
        main { pass { added, slow } }
    }
}

#[test]
fn a_declaration_can_be_reordered_extended_and_cut_down() {
    let mut old = first::Game::new();
    *old.resource_mut() = first::Hero { lives: 3, scars: 1 };
    *old.resource_mut() = first::Points(70);
    *old.resource_mut() = String::from("caves");
    let mut new = second::Game::new();
    let report = new.load(&*saved(&old)).unwrap();
    assert_eq!(
        (report.missing(), report.unknown()),
        (&["f32".into()][..], &["bool".into(), "i16".into()][..])
    );
    assert_eq!(report.to_string(), "the file lacks `f32`, and the loop lacks `bool`, `i16`");
    assert_eq!(*new.resource::<second::Hero>(), second::Hero { shield: 0, lives: 3 });
    assert_eq!((new.resource::<second::Score>().0, &**new.resource::<Box<str>>()), (70, "caves"));
    assert_eq!(
        (new.state(), new.resource::<f32>().to_string()),
        (second::Mode::Playing, "1.5".into())
    );
}

#[test]
fn readers_keep_their_places_by_name_and_commands_their_order() {
    let mut old = first::Game::new();
    (1..=4_u16).for_each(|number| old.send(number).unwrap());
    old.send('a').unwrap();
    old.update(FRAME);
    old.send('b').unwrap();
    old.submit(1_i8).unwrap();
    old.submit(2_i32).unwrap();
    old.submit(3_i16).unwrap();
    old.submit(4_i8).unwrap();
    let mut new = second::Game::new();
    assert_eq!(new.load(&*saved(&old)).unwrap().unknown(), ["bool", "u16 for main/gone", "i16"]);
    new.update(FRAME);
    let expected = ["added [] ['b']", "slow [1, 2, 3, 4] ['a', 'b']", "i8 1", "i32 2", "i8 4"];
    assert_eq!(new.resource::<second::Log>().0, expected);
}

#[test]
fn what_no_longer_fits_is_named() {
    let refuse = |prepare: fn(&mut first::Game), message| {
        let mut old = first::Game::new();
        prepare(&mut old);
        assert_error(
            &refusal(&mut second::Game::new(), &saved(&old)),
            ErrorKind::Mismatch,
            message,
        );
    };
    refuse(
        |old| old.set_state(first::Mode::Credits),
        "cannot load `Mode`: it has no variant `Credits`",
    );
    refuse(
        |old| "abc".chars().for_each(|letter| old.send(letter).unwrap()),
        "cannot load `char`: 3 events wait, which is beyond its capacity of 2",
    );
    refuse(
        |old| (0..3_i8).for_each(|number| old.submit(number).unwrap()),
        "cannot load `i8`: 3 commands wait, which is beyond its capacity of 2",
    );
    let mut new = second::Game::new();
    new.set_state(second::Mode::Menu);
    new.update(FRAME);
    let error = refusal(&mut first::Game::new(), &saved(&new));
    assert_error(&error, ErrorKind::Mismatch, "cannot load `Hero`: missing field `scars`");
}

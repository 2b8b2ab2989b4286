//! `#[save(was = [..])]`. Version 0 of each type counts metres, 1 decimetres, and 2 centimetres.

use helios::prelude::*;
use helios::replay::{Recorder, Replay};
use helios::save::ErrorKind;
use serde::{Deserialize, Serialize};

use crate::support::{assert_error, refusal, saved};

macro_rules! version {
    ($module:ident $(after $previous:ident, was $($earlier:ident)*)?) => {
        pub mod $module {
            use super::*;

            #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
            pub struct Length<const USE: u8> {
                pub $module: u32,
            }

            $(impl<const USE: u8> From<$previous::Length<USE>> for Length<USE> {
                fn from(old: $previous::Length<USE>) -> Self {
                    Self { $module: old.$previous * 10 }
                }
            })?

            pub type Walked = Length<0>;
            pub type Step = Length<1>;
            pub type Jump = Length<2>;

            helios::plugin! {
                pub plugin Legs;
                resources { #[save(was = [$($($earlier::Walked),*)?])] Walked }
                commands { #[save(was = [$($($earlier::Jump),*)?])] extern Jump[2] => jump }
            }

            fn jump(jump: Jump, walked: &mut Walked) {
                walked.$module += jump.$module;
            }

            fn walk(steps: EventReader<Step>, walked: &mut Walked) {
                walked.$module += steps.iter().map(|step| step.$module).sum::<u32>();
            }

            gameloop! {
                #[save]
                pub struct Game;
                use Legs;
                events { #[save(was = [$($($earlier::Step),*)?])] extern frame Step[2] }
                main { pass { walk } }
            }
        }
    };
}

version!(m);
version!(dm after m, was m);
version!(cm after dm, was m dm);

#[test]
fn each_kind_of_item_goes_through_every_later_form() {
    let (mut first, mut second, mut last) = (m::Game::new(), dm::Game::new(), cm::Game::new());
    first.resource_mut::<m::Walked>().m = 1;
    assert!(first.send(m::Step { m: 2 }).is_ok() && first.submit(m::Jump { m: 4 }).is_ok());
    assert!(second.load(&saved(&first)[..]).unwrap().is_exact());
    for file in [saved(&first), saved(&second)] {
        let mut migrated = last.load(&file[..]).unwrap().migrated().to_vec();
        migrated.sort();
        assert_eq!(migrated, ["Legs::Jump", "Legs::Walked", "Step"]);
        last.update(Duration::ZERO);
        assert_eq!(last.resource::<cm::Walked>().cm, 700);
    }
    assert!(cm::Game::new().load(&saved(&last)[..]).unwrap().migrated().is_empty());
}

#[test]
fn a_later_version_is_refused() {
    let error = refusal(&mut dm::Game::new(), &saved(&cm::Game::new()));
    let message = "cannot load `Legs::Walked`: the file has version 2 of it, which is later than this program's 1";
    assert_error(&error, ErrorKind::Mismatch, message);
}

#[test]
fn a_replay_migrates_the_input_and_compares_no_migrated_item() {
    let mut game = Recorder::new(m::Game::new(), Vec::new()).unwrap();
    game.send(m::Step { m: 2 }).and(game.submit(m::Jump { m: 3 })).unwrap();
    game.run_frame(Duration::ZERO, ()).unwrap();
    let file = game.finish().1.unwrap();
    let mut replay = Replay::new(cm::Game::new(), &file[..]).unwrap();
    assert_eq!(replay.run_frame(()), Ok(Some(())));
    assert_eq!(replay.resource::<cm::Walked>().cm, 500);
}

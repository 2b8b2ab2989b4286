//! A load leaves nothing stale, and gives each value to the listing that it was saved for.

use helios::Local;
use helios::conditions::every;
use helios::prelude::*;

use crate::support::saved;

const SECOND: Duration = Duration::from_secs(1);

type Log = Vec<String>;

mod stale {
    use super::*;

    #[derive(State, Clone, Copy, Debug, PartialEq)]
    enum Weather {
        Clear,
        Storm,
    }

    helios::plugin! {
        plugin Purse;
        fn new(start: i8);
        resources { i8 = start, i16 = 16 }
    }

    fn play(mut frames: Local<u32>, keys: EventReader<char>, weather: &Weather, log: &mut Log) {
        *frames += 1;
        log.push(format!("{} {} {weather:?}", *frames, keys.len()));
    }

    gameloop! { #[save] struct Old; resources { Log } main {} }

    gameloop! {
        #[save]
        #[dynamic(Twin)]
        struct Later;
        fn new(seed: u8);
        use Purse(8);
        resources { Log, base: u16 = 5, u32 = u32::from(base), u64, String = format!("{seed}"), #[save(skip)] bool }
        states { Weather = Weather::Clear }
        events { extern frame char[4] }
        startup { |built: &mut u64| *built = 64 }
        main { pass { play } }
    }

    macro_rules! abandon {
        ($game:expr) => {{
            let (mut old, mut game) = (Old::new(), $game);
            old.update(SECOND);
            game.set_state(Weather::Storm);
            game.update(SECOND);
            assert!(game.send('x').is_ok());
            game.run(|a: &mut i8, b: &mut i16, c: &mut u16, d: &mut bool| {
                (*a, *b, *c, *d) = (0, 0, 0, true)
            });
            let report = game.load(&saved(&old)[..]).unwrap();
            assert_eq!(report.kept(), ["Purse::i8", "u32", "u64", "String"]);
            game.update(SECOND);
            assert_eq!(game.resource::<Log>(), &["1 0 Clear"]);
            assert_eq!(
                game.run(|a: &i8, b: &i16, c: &u16, d: &bool, e: &u64| (*a, *b, *c, *d, *e)),
                (0, 16, 5, true, 64)
            );
        }};
    }

    #[test]
    fn what_the_file_lacks_is_as_in_a_new_loop_or_is_reported_as_kept() {
        abandon!(Later::new(1));
        abandon!(Twin::new(1));
    }
}

mod listings {
    use super::*;

    fn heal(time: &Time, log: &mut Log) {
        log.push(format!("heal {}", time.elapsed().as_secs()));
    }

    fn restock(time: &Time, log: &mut Log) {
        log.push(format!("restock {}", time.elapsed().as_secs()));
    }

    fn count(mut calls: Local<u8>, log: &mut Log) {
        *calls += 1;
        log.push(calls.to_string());
    }

    fn audit() {}

    const HEAL: Duration = Duration::from_secs(4);
    const RESTOCK: Duration = Duration::from_secs(7);

    #[test]
    fn a_condition_follows_what_it_guards() {
        gameloop! {
            #[save] struct Old; resources { Log }
            main { pass { heal if every(HEAL) } pass if every(RESTOCK) { restock } }
        }
        gameloop! {
            #[save] struct Later; resources { Log }
            main { pass if every(RESTOCK) { audit, restock } pass { heal if every(HEAL) } }
        }
        let (mut old, mut new) = (Old::new(), Later::new());
        (0..5).for_each(|_| old.update(SECOND));
        assert!(new.load(&saved(&old)[..]).unwrap().is_exact());
        (0..4).for_each(|_| new.update(SECOND));
        assert_eq!(new.resource::<Log>(), &["heal 4", "restock 7", "heal 8"]);
    }

    #[test]
    fn namesakes_start_afresh_if_their_number_has_changed() {
        gameloop! { #[save] struct Old; resources { Log } main { pass { count } } }
        gameloop! { #[save] struct Later; resources { Log } main { pass { count, count } } }
        let (mut old, mut new) = (Old::new(), Later::new());
        old.update(SECOND);
        let report = new.load(&saved(&old)[..]).unwrap();
        assert_eq!(
            report.to_string(),
            "the file lacks `main/count`, `main/count#2`, and the loop lacks `main/count`"
        );
        new.update(SECOND);
        assert_eq!(new.resource::<Log>(), &["1", "1", "1"]);
    }
}

mod rates {
    use helios::Pace;
    use helios::replay::{Recorder, Replay};

    use super::*;

    struct Sim;

    macro_rules! game {
        ($name:ident, $hz:literal) => {
            gameloop! {
                #[save]
                struct $name;
                resources { u32, u64 }
                main fixed(hz = $hz) { pass { |steps: &mut u32| *steps += 1 } }
                post fixed(hz = $hz, pace = Sim) { pass { |steps: &mut u64| *steps += 1 } }
            }
        };
    }

    game!(Old, 10);
    game!(Later, 20);

    const QUARTER: Duration = Duration::from_millis(250);

    #[test]
    fn a_load_keeps_the_declared_rate_and_alpha_unless_the_saved_game_has_set_its_own() {
        for (set, paced_steps) in [(None, 5), (Some(4), 1)] {
            let (mut old, mut new) = (Old::new(), Later::new());
            old.update(QUARTER);
            if let Some(hz) = set {
                old.resource_mut::<Pace<Sim>>().set_hz(hz);
            }
            new.resource_mut::<Pace<Sim>>().set_hz(28);
            assert!(new.load(&saved(&old)[..]).unwrap().is_exact());
            new.update(QUARTER);
            assert_eq!((new.resource::<u32>() - 2, new.resource::<u64>() - 2), (5, paced_steps));
            assert!((new.time().alpha() - 0.5).abs() < 1e-6);
        }
    }

    #[test]
    fn a_replay_uses_the_recorded_rate() {
        let mut old = Recorder::new(Old::new(), Vec::new()).unwrap();
        old.run_frame(QUARTER, ()).unwrap();
        let file = old.finish().1.unwrap();
        let mut replay = Replay::new(Later::new(), &file[..]).unwrap();
        assert_eq!(replay.run_frame(()), Ok(Some(())));
        assert_eq!((*replay.resource::<u32>(), *replay.resource::<u64>()), (2, 2));
    }
}

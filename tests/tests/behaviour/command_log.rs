//! Commands of different sizes and alignments in their one log.

use helios::testing;
use helios_tests::allocations::count;

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Nothing;
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Wide(u8);

fn show<C: std::fmt::Debug>(command: C, log: &mut Log) {
    log.note(format_args!("{command:?}"));
}

fn count_down(n: u8, mut again: CommandWriter<u8>, mut wide: CommandWriter<Wide>) {
    wide.push(Wide(n));
    again.extend(n.checked_sub(1));
}

macro_rules! mixed_loop {
    ($name:ident $(#[$attribute:meta])?) => {
        gameloop! {
            #[derive(Clone)]
            $(#[$attribute])?
            struct $name;
            resources { Log }
            commands {
                extern Nothing[2] => show::<Nothing>,
                extern u8[1] => count_down,
                extern Wide[2] => show::<Wide>,
                extern String[2] => show::<String>,
            }
            main {}
        }
    };
}

#[test]
fn they_keep_their_order_through_moves_snapshots_and_chains() {
    mixed_loop!(OnHeap);
    mixed_loop!(Inline #[no_alloc]);
    macro_rules! check {
        ($($name:ident)+) => {$(
            let (mut game, mut other) = ($name::new(), $name::new());
            game.submit(String::from("a")).unwrap();
            game.submit(1_u8).unwrap();
            game.submit(Nothing).unwrap();
            game.submit(Wide(7)).unwrap();
            other.submit(String::from("b")).unwrap();
            other.submit(String::from("c")).unwrap();
            other.clone_from(&game);
            for mut game in [Box::new(game.clone()), Box::new(game), Box::new(other)] {
                assert_frames!(game, [r#""a" Nothing Wide(7) Wide(1) Wide(0)"#, ""]);
            }
        )+};
    }
    check!(OnHeap Inline);
}

#[test]
fn a_restore_reuses_the_memory_of_commands_in_the_same_order() {
    mixed_loop!(Game);
    let mut game = Game::new();
    game.submit(Wide(1)).unwrap();
    game.submit(String::from("text")).unwrap();
    let snapshot = game.clone();
    assert_eq!(count(|| game.clone_from(&snapshot)), 0);
}

#[test]
fn a_side_log_makes_room_for_a_queue_that_another_system_has_grown() {
    fn flood<const N: u32>(mut numbers: CommandWriter<u32>) {
        numbers.extend(0..N);
    }
    twins! {
        resources { u64 }
        commands { u32[1, grow] => |n: u32, sum: &mut u64| *sum += u64::from(n) }
        main { parallel pass { flood::<65>, flood::<60> } }
    }
    on_both!(|game| {
        (0..2).for_each(|_| game.update(TICK));
        assert_eq!(*game.resource::<u64>(), 2 * (2_080 + 1_770));
    });
}

#[test]
fn a_test_sink_shows_any_command_as_a_slice() {
    fn check<C: Clone + PartialEq + std::fmt::Debug>(commands: &[C]) {
        let mut sink = testing::Commands::new();
        sink.writer().extend(commands.to_vec());
        assert_eq!(sink.pushed(), commands);
    }
    check(&[Nothing; 3]);
    check(&[Wide(1), Wide(2), Wide(3)]);
    check(&[1_u8, 2, 3]);
    check(&["a", "b", "c"].map(String::from));
}

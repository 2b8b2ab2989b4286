//! A parallel pass gives the serial result with and without the `parallel` feature. CI runs both.

use helios::prelude::*;

#[derive(Default)]
struct Log(Vec<u32>);
#[derive(Default)]
struct Shared(u32);
struct Even(u32);
struct Odd(u32);

fn first(shared: &mut Shared, mut even: CommandWriter<Even>) {
    shared.0 = 2;
    even.push(Even(0));
}

/// It conflicts with `first`, so it is in a later group than `third`.
fn second(shared: &Shared, mut even: CommandWriter<Even>) -> Result<(), u8> {
    even.push(Even(shared.0));
    Err(2)
}

fn third(mut odd: CommandWriter<Odd>) -> Result<(), u8> {
    odd.push(Odd(3));
    Err(3)
}

fn skipped(mut odd: CommandWriter<Odd>) {
    odd.push(Odd(5));
}

gameloop! {
    fn update() -> Result<(), u32>;
    resources { Log, Shared }
    commands {
        Even[2] => |even: Even, log: &mut Log| log.0.push(even.0),
        Odd[2] => |odd: Odd, log: &mut Log| log.0.push(odd.0),
    }
    main { parallel pass { first, second, third, skipped if (|| false) } }
}

#[test]
fn commands_and_the_first_error_are_in_serial_order() {
    let mut game = GameLoop::new();
    assert_eq!(game.update(Duration::ZERO), Err(2));
    assert_eq!(game.resource::<Log>().0, [0, 2, 3]);
}

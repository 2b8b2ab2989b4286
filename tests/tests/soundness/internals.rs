//! Meddling with what the macro generates: its private field, its names and its method calls.

use crate::message;
use helios::prelude::*;

fn count(frames: &mut u32, mut events: EventWriter<String>) {
    *frames += 1;
    events.push(frames.to_string());
}

#[test]
fn the_private_field_may_be_swapped_and_used() {
    gameloop! {
        #[no_alloc]
        struct Game;
        resources { u32 }
        events { extern frame String[2] }
        main { pass { count } }
    }
    let (mut first, mut second) = (Game::new(), Game::new());
    first.update(Duration::ZERO);
    std::mem::swap(&mut first.0, &mut second.0);
    drop(first);
    second.0.send(String::from("sent")).unwrap();
    assert_eq!(second.0.events::<String>(), ["1", "sent"]);

    let mut rebuilt = Game(second.0);
    rebuilt.update(Duration::ZERO);
    assert_eq!(rebuilt.events::<String>(), ["2"]);
}

#[test]
fn the_users_names_may_be_those_of_generated_variables() {
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        fn new(__cx: u32);
        fn update(__lent: &u8, delta: &u16);
        resources { __inner: u32 = __cx }
        main { pass { |sum: &mut u32, a: &u8, b: &u16| *sum += u32::from(*a) + u32::from(*b) } }
    }
    let (mut game, mut twin) = (Game::new(1), Twin::new(1));
    game.update(Duration::ZERO, &20, &300);
    twin.update(Duration::ZERO, &20, &300);
    assert_eq!([game.resource::<u32>(), twin.resource::<u32>()], [&321; 2]);
}

#[test]
fn an_argument_of_new_does_not_replace_the_system_of_its_name() {
    gameloop! {
        struct Game;
        fn new(count: fn(&mut u32, &mut u32));
        resources { u32, fn(&mut u32, &mut u32) = count }
        events { extern frame String[1] }
        main { pass { count } }
    }
    let mut game = Game::new(|_, _| panic!("this system was never checked"));
    game.update(Duration::ZERO);
    assert_eq!(game.events::<String>(), ["1"]);
}

#[test]
fn a_trait_cannot_keep_a_resource_out_of_the_twin() {
    // Method lookup tries `&self` before the `&mut self` of the method that was meant.
    trait Intercept {
        fn resource<T>(&self, _: T) {}
    }
    impl<L> Intercept for helios::__private::TwinBuilder<L> {}
    gameloop! {
        #[dynamic(Twin)]
        struct Game;
        fn update(byte: &mut u8);
        resources { Vec<u32> }
        main { pass { |numbers: &mut Vec<u32>| numbers.push(1) } }
    }
    let refusal = message(|| Twin::new().update(Duration::ZERO, &mut 0));
    assert!(refusal.contains("the twin has every type of its loop"));
}

#[test]
fn a_twin_takes_each_type_only_in_the_slot_that_it_has_in_the_loop() {
    gameloop! {
        struct Game;
        resources { u8, String }
    }
    let mut twin = helios::__private::TwinBuilder::<Game>::default();
    let refusal = message(|| twin.resource(String::from("in the place of a byte")));
    assert!(refusal.contains("the twin has every type of its loop"));
}

#[test]
fn a_trait_cannot_get_hold_of_a_conditions_call() {
    #[allow(dead_code, reason = "that nothing calls it is the point")]
    trait Intercept {
        fn begin_round(&self, _: impl Fn(helios::__private::Decision) -> ShouldRun) {
            panic!("it could be called again while it runs");
        }
    }
    impl<T> Intercept for T {}
    gameloop! {
        struct Game;
        resources { u32 }
        main { pass if (|_: &mut u32| true) { |runs: &mut u32| *runs += 1 } }
    }
    let mut game = Game::new();
    game.update(Duration::ZERO);
    assert_eq!(*game.resource::<u32>(), 1);
}

//! Generated code depends on no name of the user's, and raises no lint.

#![deny(warnings, clippy::pedantic, unused_qualifications, unused_results, unused_lifetimes)]

use crate::support::*;

/// A loop that uses every section, and names only what it is given.
macro_rules! full_loop {
    () => {
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::helios::State)]
        #[state(crate = ::helios)]
        pub enum Door {
            Shut,
            Open,
        }

        const AJAR: ::helios::StateMask<Door> = ::helios::mask!(Door::Open | !Door::Shut);

        ::helios::gameloop! {
            #[derive(Clone)]
            #[cfg_attr(feature = "dynamic", dynamic(Twin))]
            pub struct Game;
            fn new(game: ::core::primitive::u32) -> ::core::result::Result<Self, ()>;
            fn update(delta_scale: &::core::primitive::f32) -> ::core::result::Result<(), ()>;
            resources { s::Log, s::Score = s::Score(game) }
            states { Door = Door::Shut }
            events {
                pass s::Hit[1],
                extern frame s::Key[2, hold, grow],
                #[allow(lost_events)] immediate s::Sound[1, drop] => [s::hear::<s::Sound>],
            }
            commands { extern s::Spawn[1] }
            managers { s::Janitor }
            startup { s::a }
            exit(Door::Shut | Door::Open) { s::b }
            pre {
                parallel pass(!AJAR) { s::write::<s::Hit>, s::order::<s::Spawn> }
                commit(PassEvents | ApplyStates)
                pass if s::is_first_frame { s::read::<s::Hit> after s::c, s::c, #[cfg(false)] s::d }
            }
            main fixed(hz = game) { pass { s::read::<s::Key> if (|| ::helios::ShouldRun::Yes) } }
        }
    };
}

mod without_prelude {
    #![no_implicit_prelude]

    use crate::support as s;

    full_loop!();
}

#[expect(dead_code, non_camel_case_types, unused_macros, reason = "they are here to be in the way")]
mod with_shadows {
    use crate::support as s;

    macro_rules! shadow {
        ($($name:ident)+) => { $(struct $name;)+ };
    }
    shadow!(Option Some None Result Ok Err Vec Box Default Clone Copy Send Sync Sized Into From);
    shadow!(Drop Duration Time State Fn FnOnce usize u64 u32 u8 bool str T E S C F);
    mod core {}
    mod std {}
    mod alloc {}
    mod helios {}

    macro_rules! stringify {
        () => {};
    }
    macro_rules! concat {
        () => {};
    }
    macro_rules! matches {
        () => {};
    }

    full_loop!();
}

macro_rules! assert_full_loop_runs {
    ($module:ident) => {
        use $module::Game;
        #[cfg(feature = "dynamic")]
        use $module::Twin;
        on_both!({
            let mut game = Loop::new(100).unwrap();
            game.update(TICK, &1.0).unwrap();
            let log = game.resource_mut::<Log>().take();
            assert_eq!(log, "a flush flush c Hit[1] Spawn(2) flush Key[] flush");
        });
    };
}

#[test]
fn a_loop_needs_no_prelude() {
    assert_full_loop_runs!(without_prelude);
}

#[test]
fn a_loop_survives_shadowed_standard_names() {
    assert_full_loop_runs!(with_shadows);
}

#[test]
fn systems_and_arguments_may_take_names_that_generated_code_would_like() {
    named_systems!(update, new, start, run, context, frame, step, time, state, this, commit, pass);
    twins! {
        fn new(game: u32, storage: u32, step: u32);
        fn update(world: &u8, update: &u16, context: &u64);
        resources { resources: Score = Score(game + storage + step) }
        main {
            pass { update, new, start, run, context, frame, step, time, state, this, commit, pass }
        }
    }
    on_both!({
        let mut game = Loop::new(1, 2, 3);
        let expected = "update new start run context frame step time state this commit pass";
        assert_eq!(frame!(game, TICK, &0, &0, &0), expected);
        assert_eq!(game.resource::<Score>().0, 6);
    });
}

#[test]
fn the_declarations_own_words_and_raw_identifiers_are_ordinary_names() {
    named_systems!(before, after, parallel, fixed, r#loop);
    twins! {
        phase r#type { pass { after after before, before before r#loop, r#loop, fixed: parallel } }
        phase pass { pass { fixed } }
    }
    on_both!(|game| assert_frames!(game, ["before after r#loop parallel fixed"]));
}

#[test]
fn a_name_is_the_same_with_or_without_its_raw_prefix() {
    twins! { main { pass { r#a after r#b, b after late, r#late: c } } }
    on_both!(|game| assert_frames!(game, ["c b a"]));
}

#[test]
fn long_signatures_raise_no_lint() {
    twins! {
        fn new(n1: u8, n2: u8, n3: u8, n4: u8, n5: u8, n6: u8, n7: u8, n8: u8);
        fn update(l1: &u8, l2: &u16, l3: &u32, l4: &u64, l5: &i8, l6: &i16, l7: &i32);
        resources { [u8; 8] = [n1, n2, n3, n4, n5, n6, n7, n8] }
        main { pass { |log: &mut Log, built: &[u8; 8], lent: &i32| log.note(i32::from(built[7]) * lent) } }
    }
    on_both!({
        let mut game = Loop::new(1, 2, 3, 4, 5, 6, 7, 8);
        assert_eq!(frame!(game, TICK, &1, &2, &3, &4, &5, &6, &7), "56");
    });
}

#[test]
fn user_types_may_share_names_with_the_generated_helpers() {
    macro_rules! resources {
        ($($name:ident)+) => {
            $(#[derive(Default)] struct $name(u8);)+
            twins! {
                resources { $($name),+ }
                main { pass { $(|value: &mut $name| value.0 += 1),+ } }
            }
        };
    }
    resources!(Context Ctx Storage Frame Plan Stats Events Commands Resources States Lent Inner T);
    on_both!(|game| {
        game.update(TICK);
        assert_eq!((game.resource::<Context>().0, game.resource::<T>().0), (1, 1));
    });
}

#[test]
fn the_macro_works_through_a_re_export() {
    mod engine {
        pub use helios::gameloop as schedule;
    }
    engine::schedule! {
        resources { Log }
        main { pass { a } }
    }
    let mut game = GameLoop::new();
    assert_frames!(game, ["a"]);
}

#[test]
fn a_lent_value_may_be_called_delta_or_share_a_systems_name() {
    twins! {
        fn update(delta: &u8, a: &u16);
        main { pass { a, |log: &mut Log, small: &u8| log.note(small) } }
    }
    on_both!(|game| assert_eq!(frame!(game, TICK, &7, &0), "a 7"));
}

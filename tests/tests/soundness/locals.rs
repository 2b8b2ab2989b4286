//! The block of `Local`s: panics while it is made, copied, reset and dropped; odd layouts; and
//! parameters that are leaked or swapped.

use std::mem;

use helios::dynamic::{self, Phase, System};
use helios::prelude::*;
use helios::{Local, Param};
use helios_tests::panics::catch;

use crate::busy::Payload;
use crate::layouts::{self, Shaped, Wide};
use crate::message;
use crate::tracked::{Moment, Tracked, defuse, live, panic_after};

const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, State)]
enum Mode {
    Calm,
    Storm,
}

#[derive(Clone)]
struct Fresh<T>(T);

/// Checking the new value is a use, at which a `Tracked` can be made to panic.
impl<T: Payload> Default for Fresh<T> {
    fn default() -> Self {
        let value = T::new();
        value.check();
        Self(value)
    }
}

#[derive(Param)]
struct Pair<'w, T>(Local<'w, u8>, Local<'w, Fresh<T>>);

/// The bytes put each value at an odd offset, and would show an overlap.
fn touch<T: Payload>(mut byte: Local<u8>, one: Local<Fresh<T>>, Pair(mut other, two): Pair<T>) {
    assert_eq!(*byte, *other);
    (*byte, *other) = (!*byte, !*other);
    one.0.check();
    two.0.check();
}

fn agree<T: Payload>(value: Local<Fresh<T>>) -> bool {
    value.0.check();
    true
}

/// The values in each loop below.
const VALUES: usize = 5;

macro_rules! loops {
    ($($module:ident: $payload:ty,)*) => {$(
        mod $module {
            use super::*;

            loops!(@one $payload, #[dynamic(Twin)] pub struct Heap);
            loops!(@one $payload, #[no_alloc] pub struct Inline);
        }
    )*};
    (@one $payload:ty, $($header:tt)*) => {
        gameloop! {
            #[derive(Clone)] $($header)*;
            states { Mode = Mode::Calm }
            #[reset(Mode::Storm)]
            main { parallel pass if agree::<$payload> { touch::<$payload> } pass { touch::<$payload> } }
        }
    };
}

loops! {
    tracked: Tracked,
    empty: Shaped<u8, 0>,
    aligned: Shaped<Wide, 3>,
    empty_and_aligned: Shaped<Wide, 0>,
}

/// Runs the test with `Loop` naming each type in turn.
macro_rules! for_each_loop {
    ([$($ty:ty),*] $test:block) => {$({
        type Loop = $ty;
        $test
    })*};
}

/// Has `work` panic at each of `count` moments in turn, on a new `subject`, and then uses that.
#[track_caller]
fn panic_at_each<T>(
    (moment, count): (Moment, usize),
    subject: impl Fn() -> T,
    work: impl Fn(&mut T),
    afterwards: impl Fn(&mut T),
) {
    for passed in 0..=count {
        let mut subject = subject();
        panic_after(passed, moment);
        let has_panicked = catch(|| work(&mut subject)).is_some();
        defuse();
        assert_eq!(has_panicked, passed < count, "after {passed}");
        if has_panicked {
            afterwards(&mut subject);
        }
        drop(subject);
        assert_eq!(live(), 0, "after {passed}");
    }
}

#[test]
fn a_panic_in_default_drops_the_values_made_so_far() {
    for_each_loop!([tracked::Heap, tracked::Inline, tracked::Twin] {
        panic_at_each((Moment::Use, VALUES), || (), |()| drop(Loop::new()), |()| {});
    });
}

#[test]
fn a_panic_in_a_destructor_drops_the_other_values() {
    for_each_loop!([tracked::Heap, tracked::Inline, tracked::Twin] {
        let subject = || Some(Loop::new());
        panic_at_each((Moment::Drop, VALUES), subject, |game| drop(game.take()), |_| {});
    });
}

#[test]
fn a_panic_in_clone_drops_the_copies_and_spares_the_original() {
    for_each_loop!([tracked::Heap, tracked::Inline] {
        let copy = |game: &mut Loop| drop(game.clone());
        panic_at_each((Moment::Clone, VALUES), Loop::new, copy, |game| game.update(TICK));
    });
}

#[test]
fn a_panic_in_clone_from_poisons_the_loop_until_the_next() {
    for_each_loop!([tracked::Heap, tracked::Inline] {
        for moment in [Moment::Clone, Moment::Drop] {
            let restore = |[game, snapshot]: &mut [Loop; 2]| game.clone_from(snapshot);
            panic_at_each((moment, VALUES), || [Loop::new(), Loop::new()], restore, |both| {
                assert!(message(|| both[0].update(TICK)).contains("poisoned"));
                restore(both);
                both[0].update(TICK);
            });
        }
    });
}

#[test]
fn a_panic_in_a_reset_leaves_a_value_in_each_place() {
    for_each_loop!([tracked::Heap, tracked::Inline, tracked::Twin] {
        let subject = || {
            let mut game = Loop::new();
            game.start();
            game.set_state(Mode::Storm);
            game
        };
        // The systems use each value once more.
        for fuse in [(Moment::Use, 2 * VALUES), (Moment::Drop, VALUES)] {
            panic_at_each(fuse, subject, |game| game.update(TICK), |game| {
                assert!(message(|| game.update(TICK)).contains("poisoned"));
            });
        }
    });
}

#[test]
fn odd_layouts_survive_moves_snapshots_and_resets() {
    for_each_loop!([
        empty::Heap, empty::Inline, aligned::Heap, aligned::Inline,
        empty_and_aligned::Heap, empty_and_aligned::Inline
    ] {
        let mut game = Box::new(Loop::new());
        game.update(TICK);
        let (snapshot, mut restored) = (game.clone(), Loop::new());
        restored.clone_from(&game);
        for mut game in [*game, *snapshot, restored] {
            game.update(TICK);
            game.set_state(Mode::Storm);
            game.update(TICK);
        }
        assert_eq!(layouts::live(), 0);
    });
    for_each_loop!([empty::Twin, aligned::Twin, empty_and_aligned::Twin] {
        let mut game = Loop::new();
        game.set_state(Mode::Storm);
        game.update(TICK);
        assert_eq!(layouts::live(), VALUES.cast_signed());
    });
}

#[test]
fn swapping_or_forgetting_the_parameters_leaves_each_value_in_its_place() {
    #[derive(Param)]
    struct Names<'w>(Local<'w, String>, &'w mut Vec<String>);
    fn juggle<'w>(mut first: Local<'w, String>, mut names: Names<'w>) {
        mem::swap(&mut first, &mut names.0);
        first.push('b');
        names.0.push('a');
        names.1.push(format!("{} {}", *names.0, *first));
        let _ = mem::ManuallyDrop::new((first, names));
    }
    gameloop! {
        #[dynamic(Twin)] struct Game;
        resources { Vec<String> }
        main { pass { juggle } }
    }
    for_each_loop!([Game, Twin] {
        let mut game = Loop::new();
        (0..2).for_each(|_| game.update(TICK));
        assert_eq!(game.resource::<Vec<String>>(), &["a b", "aa bb"]);
    });
}

fn built() -> dynamic::Loop {
    let main = Phase::new("main").system(System::new(touch::<Tracked>).label("old"));
    dynamic::Loop::builder().phase(main).build().unwrap()
}

#[test]
fn a_panic_in_default_during_an_edit_leaves_the_loop_as_it_was() {
    let add = |game: &mut dynamic::Loop| {
        let phase = Phase::new("post").fixed(100, 1).pace::<Mode>().system(touch::<Tracked>);
        game.add_phase_after("main", phase).unwrap();
    };
    panic_at_each((Moment::Use, 2), built, add, |game| {
        assert!(game.resource::<helios::Pace<Mode>>().is_none());
        game.update(TICK);
        add(game);
        game.update(TICK);
    });
}

#[test]
fn a_panic_in_a_removed_systems_value_leaves_the_edit_made() {
    let remove = |game: &mut dynamic::Loop| game.remove_system("old").unwrap();
    panic_at_each((Moment::Drop, 2), built, remove, |game| {
        assert_eq!(live(), 0);
        game.update(TICK);
        assert!(game.remove_system("old").is_err());
    });
}

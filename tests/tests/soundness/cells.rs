//! A waiting command that changes itself through `&`, while it lies inside the loop.

use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use helios::prelude::*;

/// Counts how often it has been cloned.
#[derive(Default)]
struct Counted(AtomicU32);

impl Clone for Counted {
    fn clone(&self) -> Self {
        self.0.fetch_add(1, Relaxed);
        Self::default()
    }
}

impl Counted {
    fn execute(self, clones: &mut u32) {
        *clones = self.0.into_inner();
    }
}

gameloop! {
    #[no_alloc]
    #[derive(Clone)]
    struct Game;
    resources { u32 }
    commands { extern Counted[1] }
    main { pass { || {} } }
}

/// It asks for the traits that a bare cell would take from the loop.
fn clone_on_two_threads<T: Clone + Sync + RefUnwindSafe>(value: &T) {
    std::thread::scope(|scope| {
        scope.spawn(|| drop(value.clone()));
        value.clone().clone_from(value);
    });
}

#[test]
fn a_command_keeps_what_cloning_it_has_changed() {
    let mut game = Game::new();
    assert!(game.submit(Counted::default()).is_ok());
    clone_on_two_threads(&game);
    game.update(Duration::ZERO);
    assert_eq!(*game.resource::<u32>(), 3);
}

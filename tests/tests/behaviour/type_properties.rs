//! Auto traits and sizes.

use std::cell::Cell;
use std::rc::Rc;

use helios::Full;
use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any, const_assert};

use crate::support::*;

assert_impl_all!(EventReader<'static, String>: Copy, Send, Sync);
assert_not_impl_any!(EventReader<'static, Cell<u8>>: Send, Sync);
assert_not_impl_any!(EventWriter<'static, Rc<u8>>: Send, Sync, Clone);
assert_not_impl_any!(CommandWriter<'static, u8>: Send, Sync, Clone);
assert_impl_all!(StateMask<Mode>: Copy, Send, Sync);
assert_impl_all!(ShouldRun: Copy, Eq, std::fmt::Debug);
assert_impl_all!(Full<Hit>: std::error::Error);

assert_eq_size!(EventReader<'static, Hit>, &[Hit]);
assert_eq_size!(StateMask<Mode>, u64);
assert_eq_size!(Full<Hit>, Hit);

busy_game!(Plain);
busy_game!(
    #[no_alloc]
    Inline
);
busy_game!(
    #[derive(Clone)]
    #[cfg_attr(feature = "dynamic", dynamic(Twin))]
    Cloneable
);

assert_impl_all!(Plain: Send, Sync, Unpin);
assert_impl_all!(Inline: Send, Sync, Unpin);
assert_impl_all!(Cloneable: Clone);
assert_not_impl_any!(Plain: Clone);
#[cfg(feature = "dynamic")]
assert_not_impl_any!(Twin: Clone);

/// Checks that a loop with one value of this type is `Send` and `Sync` just when the type is.
macro_rules! auto_traits_follow {
    ([$($has:ident)?] [$($lacks:ident),+] $($section:tt)+) => {
        const _: () = {
            gameloop! { struct OnHeap; $($section)+ main {} }
            gameloop! { #[no_alloc] struct Inline; $($section)+ main {} }
            $(assert_impl_all!((OnHeap, Inline): $has);)?
            assert_not_impl_any!(OnHeap: $($lacks),+);
            assert_not_impl_any!(Inline: $($lacks),+);
        };
    };
    ($Value:ty: $($has:ident)? !$($lacks:ident),+) => {
        auto_traits_follow!([$($has)?] [$($lacks),+] resources { $Value });
        auto_traits_follow!([$($has)?] [$($lacks),+] events { extern frame $Value[1] });
        auto_traits_follow!([$($has)?] [$($lacks),+] events { extern frame $Value[1, hold] });
        auto_traits_follow!([$($has)?] [$($lacks),+] commands { $Value[1] => drop::<$Value> });
    };
}

auto_traits_follow!(Cell<u8>: Send !Sync);
auto_traits_follow!(Rc<u8>: !Send, Sync);

gameloop! {
    struct Borrower;
    fn update(shared: &Rc<u8>);
    main { pass { |_: &Rc<u8>| () } }
}

assert_impl_all!(Borrower: Send, Sync);

gameloop! {
    struct Empty;
    main {}
}

gameloop! {
    struct ManySystems;
    pre { pass { || (), || (), |_: &Time| () } commit(Structural) pass if is_even_frame { || () } }
    post { parallel pass { || (), || () } }
}

gameloop! {
    struct LargeOnHeap;
    events { extern frame Key[10_000] }
    main {}
}

gameloop! {
    #[no_alloc]
    struct LargeInline;
    events { extern frame Key[10_000] }
    main {}
}

assert_eq_size!(Empty, ManySystems, Borrower);
const_assert!(size_of::<LargeOnHeap>() < size_of::<Empty>() + 256);
const_assert!(size_of::<LargeInline>() >= size_of::<[Key; 20_000]>());
const_assert!(size_of::<LargeInline>() < size_of::<[Key; 20_000]>() + size_of::<Empty>() + 256);

#[test]
fn a_loop_can_move_to_another_thread_between_frames() {
    let [mut moved, mut stayed] = [Plain::new(), Plain::new()];
    play_busy_game!(moved, 0..10);
    let worker = std::thread::spawn(move || {
        play_busy_game!(moved, 10..20);
        moved
    });
    play_busy_game!(stayed, 0..20);
    assert_eq!(worker.join().unwrap().resource::<Checksum>(), stayed.resource::<Checksum>());
}

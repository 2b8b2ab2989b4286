//! The commands that give edits their turns, and the parameter that pushes them.
#![allow(unsafe_code)]

use core::sync::atomic::{AtomicU64, Ordering};

use super::World;
use crate::CommandWriter;
use crate::param::{
    Command, CrossesThreads, Editing, EndsItsBorrows, HostParam, MayBeParam, Needs, NothingLent,
    Param, Resource, Source,
};

/// The command that stands for one call on [`Edits`](super::Edits), and so gives it its turn among
/// other commands.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "save",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "()", into = "()")
)]
pub struct Edit(pub(super) Ticket);

/// Ties the edits of one call of a system to their commands. A command outlives its edit when the world
/// is cleared or replaced, and must not then set off another. Later calls have greater tickets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u64);

impl Ticket {
    pub(super) fn draw() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

// A save holds no edits, so a command that is loaded has none.
impl From<()> for Edit {
    fn from((): ()) -> Self {
        Self(Ticket(0))
    }
}

impl From<Edit> for () {
    fn from(_: Edit) {}
}

/// The writer of [`Edit`]s. It also makes the loop switch the world's mode around managers and `run`.
pub struct Turns<'w>(pub(super) CommandWriter<'w, Edit>);

// SAFETY: It lists and fetches what its writer does. `find` and `set_mode` agree on the store's type.
unsafe impl<'w, L, X, K> Param<'w, L, X, K> for Turns<'_>
where
    Edit: Command<L>,
    World: Resource<L, X>,
{
    type Item = Turns<'w>;

    const NEEDS: &'static Needs = &Needs::All(&[
        <CommandWriter<'w, Edit> as Param<'w, L, X, K>>::NEEDS,
        &Needs::Edits(&Editing {
            slot: {
                assert!(
                    !<World as Resource<L, X>>::IS_LENT,
                    "`Edits` needs the `World` that the plugin `Hecs` owns"
                );
                <World as Resource<L, X>>::KEY.slot()
            },
            // SAFETY: It is given the address of an engine of `L`, and the world is not lent.
            find: |engine| unsafe { <World as Resource<L, X>>::find(engine).cast() },
            // SAFETY: It is given the address of the world, while nothing borrows that.
            set_mode: |world, mode| unsafe { (*world.cast::<World>()).set_mode(mode) },
        }),
    ]);

    #[inline]
    unsafe fn fetch<S: Source<L, X>>(source: &mut S) -> Self::Item {
        // SAFETY: The writer is the source's next need.
        Turns(unsafe { <CommandWriter<'w, Edit> as Param<'w, L, X, K>>::fetch(source) })
    }
}

impl MayBeParam for Turns<'_> {}

// SAFETY: It is a writer of commands that are `Send`.
unsafe impl CrossesThreads for Turns<'_> {}

// SAFETY: Within `run` the world is in direct mode, so nothing is pushed. The function keeps no borrow
// of the world, which `run` goes on to change.
unsafe impl<'w, L, Call: EndsItsBorrows<L>> HostParam<'w, L, Call> for Turns<'w>
where
    Edit: Command<L>,
    World: Resource<L, NothingLent>,
{
}

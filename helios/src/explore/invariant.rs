//! The rules of a game that must hold after every frame.

use alloc::boxed::Box;
use alloc::string::String;

use crate::inspect::Inspectable;
use crate::inspect::panics::{Caught, catch};
use crate::param::{HostCall, HostParam, NothingLent, Param};
use crate::replay::refuse_writes;
use crate::system::Signature;

pub(super) struct Invariant<'a, G> {
    pub(super) name: String,
    /// It takes `&mut` only because a loop's `run` does.
    pub(super) test: Box<dyn Fn(&mut G) -> bool + Sync + 'a>,
}

impl<G> Invariant<'_, G> {
    /// The error has a panic of the test itself, such as that of an `assert!`.
    pub(super) fn check(&self, game: &mut G) -> Result<(), Option<Caught>> {
        catch(|| (self.test)(game)).map_err(Some)?.then_some(()).ok_or(None)
    }
}

/// A function with the parameters `P` that returns `bool`, and that the loop `G` can call between frames:
/// the bound of [`Explorer::invariant_system`](super::Explorer::invariant_system).
#[diagnostic::on_unimplemented(
    message = "this function cannot be an invariant of `{G}`",
    note = "it returns `bool`, and takes only `&T` of a resource, `&S` of a state, `&Time` and a `Query` that reads"
)]
pub trait Reads<'w, G, P> {
    #[doc(hidden)]
    fn __holds(&self, game: &'w mut G) -> bool;
}

#[diagnostic::do_not_recommend]
impl<'w, G: Inspectable, P: Param<'w, G, NothingLent>, F> Reads<'w, G, P> for F
where
    F: Signature<P::Item, Output = bool> + Clone,
    P::Item: HostParam<'w, G, HostCall<F, P::Item>>,
{
    fn __holds(&self, game: &'w mut G) -> bool {
        const { refuse_writes::<G, P::Item>() };
        game.__store_mut().run(self.clone())
    }
}

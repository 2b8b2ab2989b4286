use crate::util::for_each_arity;

/// The parameters of a handler or listener, which include the `Payload` that it is called for.
///
/// `Position` is inferred, and tells apart the two places where the payload may stand.
#[diagnostic::on_unimplemented(
    message = "this handler or listener does not take `{Payload}`",
    label = "its parameters are `{Self}`",
    note = "take `{Payload}` as the first parameter, or right after a `&mut` such as `&mut self`",
    note = "a handler takes its command by value, and a listener takes its event by reference"
)]
pub trait Receives<Payload, Position> {
    /// The other parameters.
    type Rest;
    /// The parameters with `Other` in the payload's place.
    type With<Other>;

    fn assemble(payload: Payload, rest: Self::Rest) -> Self;
}

pub struct First;
pub struct AfterReceiver;

macro_rules! receives {
    ($($types:ident $names:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<Payload, $($types),*> Receives<Payload, First> for (Payload, $($types,)*) {
            type Rest = ($($types,)*);
            type With<Other> = (Other, $($types,)*);

            #[inline(always)]
            fn assemble(payload: Payload, ($($names,)*): Self::Rest) -> Self {
                (payload, $($names,)*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<'w, Receiver: ?Sized, Payload, $($types),*> Receives<Payload, AfterReceiver>
            for (&'w mut Receiver, Payload, $($types,)*)
        {
            type Rest = (&'w mut Receiver, $($types,)*);
            type With<Other> = (&'w mut Receiver, Other, $($types,)*);

            #[inline(always)]
            fn assemble(payload: Payload, (receiver, $($names,)*): Self::Rest) -> Self {
                (receiver, payload, $($names,)*)
            }
        }
    };
}

for_each_arity!(receives);

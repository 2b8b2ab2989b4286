//! Explains a missing `update`, `flush` or `execute`.
//!
//! A declaration that lists a type implies one of these methods. If the type lacks it, the compiler's
//! own error would not say why it is wanted. So each has a trait with a method of that name, under a
//! bound that no type meets. It never competes with a real method, inherent or from a trait, but
//! where there is none the compiler reports that bound, in our words.

macro_rules! implied {
    ($stand_in:ident, $bound:ident, $method:ident, $message:literal, $note:literal) => {
        #[diagnostic::on_unimplemented(message = $message, label = "listed here", note = $note)]
        pub trait $bound {}

        pub trait $stand_in {
            fn $method() {}
        }

        impl<T: ?Sized + $bound> $stand_in for T {}
    };
}

implied!(
    ImpliedExecute,
    HasExecute,
    execute,
    "the command `{Self}` has no handler",
    "give it `fn execute(self, ..)`, or name a handler: `{Self}[..] => handler`"
);
implied!(
    ImpliedUpdate,
    HasUpdate,
    update,
    "`{Self}` is listed as a system, but has no `update` method",
    "give it `fn update(&mut self, ..)`, or name another method: `{Self}::method`"
);
implied!(
    ImpliedFlush,
    HasFlush,
    flush,
    "`{Self}` is listed as a manager, but has no `flush` method",
    "give it `fn flush(&mut self, ..)`, or name another method: `{Self}::method`"
);

use super::{AllCrossThreads, AllParams, CrossesThreads, HostParam, Needs, Param, Source};
use crate::util::for_each_arity;

macro_rules! tuple {
    ($($types:ident $names:ident)*) => {
        // SAFETY: It lists its parts' needs in the order in which it fetches the parts.
        #[diagnostic::do_not_recommend]
        unsafe impl<'w, L, X, Keep, $($types: Param<'w, L, X, Keep>),*> Param<'w, L, X, Keep> for ($($types,)*) {
            type Item = ($($types::Item,)*);

            const NEEDS: &'static Needs = &Needs::All(&[$($types::NEEDS),*]);

            #[inline(always)]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
            unsafe fn fetch<From: Source<L, X>>(source: &mut From) -> Self::Item {
                // SAFETY: Each part's needs come next in the source when its turn comes.
                unsafe { ($($types::fetch(source),)*) }
            }

            const IS_BORROW: bool = true $(&& $types::IS_BORROW)*;

            #[inline(always)]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit, reason = "the empty tuple")]
            unsafe fn borrow(engine: *mut ()) -> Self::Item {
                // SAFETY: Each part is a borrow.
                unsafe { ($($types::borrow(engine),)*) }
            }
        }

        #[allow(non_camel_case_types, reason = "the variables' names serve for the items")]
        impl<'w, L, X, Keep, $($types: Param<'w, L, X, Keep, Item = $names>, $names),*>
            AllParams<'w, L, X, Keep, ($($names,)*)> for ($($types,)*) {}

        // SAFETY: It holds nothing but its parts, which may cross threads.
        #[diagnostic::do_not_recommend]
        unsafe impl<$($types: CrossesThreads),*> CrossesThreads for ($($types,)*) {}

        // SAFETY: The bounds say so.
        unsafe impl<$($types: CrossesThreads),*> AllCrossThreads for ($($types,)*) {}

        // SAFETY: It borrows only what its parts do, and `run` may give each of them.
        unsafe impl<'w, L, Call, $($types: HostParam<'w, L, Call>),*> HostParam<'w, L, Call> for ($($types,)*) {}
    };
}

for_each_arity!(tuple);

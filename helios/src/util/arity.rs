/// Invokes a macro for each number of parameters that a system may have, with a type and a
/// variable for each parameter.
macro_rules! for_each_arity {
    ($callback:ident) => {
        for_each_arity!($callback: A a B b C c D d E e G g H h I i J j K k M m N n Q q S s T t U u);
    };
    ($callback:ident:) => { $callback!(); };
    ($callback:ident: $first_type:ident $first:ident $($types:ident $names:ident)*) => {
        $callback!($first_type $first $($types $names)*);
        for_each_arity!($callback: $($types $names)*);
    };
}

pub(crate) use for_each_arity;

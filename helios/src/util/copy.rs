/// Implements `Clone` and `Copy` for a type whatever its parameters are. The derives would ask both
/// of every parameter, also of one that is only named in a pointer or a `PhantomData`.
macro_rules! always_copy {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($generics)*> Copy for $type {}
    };
}

pub(crate) use always_copy;

/// Opens a span until the end of the block. Without the `tracing` feature it is nothing at all.
macro_rules! span {
    ($($arguments:tt)*) => {
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!($($arguments)*).entered();
    };
}

pub(crate) use span;

/// Opens a span until the end of the block. Without the `tracing` feature it is nothing at all.
macro_rules! span {
    ($($arguments:tt)*) => {
        #[cfg(feature = "tracing")]
        let _span = tracing::info_span!($($arguments)*).entered();
    };
}

/// Reports that the frame of this number has ended. `tracing-tracy` makes a frame mark of it.
///
/// The number is no field of the frame's span, since Tracy would count each value as a source location.
macro_rules! frame_mark {
    ($number:expr) => {
        #[cfg(feature = "tracing")]
        tracing::event!(name: "frame end", target: "helios::frame", tracing::Level::DEBUG, number = $number, tracy.frame_mark = true);
    };
}

pub(crate) use {frame_mark, span};

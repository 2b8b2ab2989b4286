/// An error on its way back from a worker thread.
///
/// It is converted on the loop's own thread, because the loop's error type need not be `Send`.
#[cfg(feature = "parallel")]
pub struct Failure {
    error: Box<dyn Any + Send>,
    record: unsafe fn(Box<dyn Any + Send>, *mut ()),
}

/// Without threads, no error has to wait for the loop's thread.
#[cfg(not(feature = "parallel"))]
pub enum Failure {}

#[cfg(feature = "parallel")]
use {super::Frame, crate::system::Returns, alloc::boxed::Box, core::any::Any};

#[cfg(feature = "parallel")]
#[allow(unsafe_code)]
impl Failure {
    pub(crate) fn of<X, O, R: Returns<O> + Send + 'static>(result: R) -> Option<Self> {
        unsafe fn record<X, O, R: Returns<O> + 'static>(
            error: Box<dyn Any + Send>,
            frame: *mut (),
        ) {
            if let Ok(result) = error.downcast::<R>() {
                // SAFETY: `Failure::record` passes a `Frame<X, O>` that nothing else is using.
                result.record(unsafe { &mut (*frame.cast::<Frame<X, O>>()).outcome });
            }
        }

        result.failed().then(|| Self { error: Box::new(result), record: record::<X, O, R> })
    }

    /// # Safety
    ///
    /// `frame` points to a `Frame<X, O>` with the types given to `of`, and no system is running.
    pub(crate) unsafe fn record(self, frame: *mut ()) {
        // SAFETY: `of` made `self.record` for the `X` and `O` that the caller vouches for.
        unsafe { (self.record)(self.error, frame) }
    }
}

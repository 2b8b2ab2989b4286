use alloc::string::String;
use core::{error, fmt};

/// Slow work for a [`Pipeline`](super::Pipeline). The third stage, which needs the frame's resources,
/// is given to [`advance`](super::Pipeline::advance).
#[expect(clippy::missing_errors_doc, reason = "the errors are the implementer's")]
pub trait Job: Send + 'static {
    /// What `load` gives, such as a file's bytes.
    type Loaded;
    /// What `decode` gives, such as pixels.
    type Decoded: Send + 'static;
    /// Why a stage can fail. The later stages are then skipped.
    type Error: Send + 'static;

    /// The first stage, on the background thread if there is one.
    fn load(self) -> Result<Self::Loaded, Self::Error>;

    /// The second stage, on the background thread if there is one.
    fn decode(loaded: Self::Loaded) -> Result<Self::Decoded, Self::Error>;
}

/// One of the stages of a [`Job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Stage {
    /// [`Job::load`].
    Load,
    /// [`Job::decode`].
    Decode,
    /// The function given to [`Pipeline::advance`](super::Pipeline::advance).
    Finish,
}

/// Why a [`Job`] gave no output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum JobError<E> {
    /// The stage returned this error.
    Failed(Stage, E),
    /// The stage panicked with this message. Panics are caught only with the `std` feature, and
    /// only where they unwind.
    Panicked(Stage, String),
}

/// What has become of a job after its first two stages.
pub(super) type DecodeResult<J> = Result<<J as Job>::Decoded, JobError<<J as Job>::Error>>;

impl Stage {
    pub(super) fn run<T, E>(self, work: impl FnOnce() -> Result<T, E>) -> Result<T, JobError<E>> {
        // The stage owns its input, so a panic leaves nothing of the pipeline's half done.
        #[cfg(feature = "std")]
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
            .map_err(|payload| JobError::Panicked(self, panic_message(&*payload)))?;
        #[cfg(not(feature = "std"))]
        let result = work();
        result.map_err(|error| JobError::Failed(self, error))
    }
}

#[cfg(feature = "std")]
fn panic_message(payload: &dyn core::any::Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message").into()
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Load => "load",
            Self::Decode => "decode",
            Self::Finish => "finish",
        })
    }
}

impl<E: fmt::Display> fmt::Display for JobError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(stage, error) => write!(f, "the {stage} stage failed: {error}"),
            Self::Panicked(stage, message) => write!(f, "the {stage} stage panicked: {message}"),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> error::Error for JobError<E> {}

/// How far a loop has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// Between frames.
    Ready,
    New,
    Starting,
    /// Inside a frame. A caller who finds the loop like this finds it after a panic.
    Running,
    FailedToStart,
    ShuttingDown,
    ShutDown,
}

impl Status {
    /// Whether the loop is between frames, and neither poisoned nor shut down.
    #[cfg(any(feature = "dynamic", feature = "save"))]
    pub(crate) fn can_run(self) -> bool {
        matches!(self, Self::New | Self::Ready)
    }

    /// Whether start-up has yet to run.
    ///
    /// # Panics
    ///
    /// If the loop is poisoned, or has been shut down.
    #[track_caller]
    pub(crate) fn needs_startup(self, name: &str) -> bool {
        let cause = match self {
            Self::Ready => return false,
            Self::New => return true,
            Self::Starting => "a system panicked during start-up",
            Self::Running => "an earlier frame panicked",
            Self::FailedToStart => "its start-up returned an error",
            Self::ShuttingDown => "a system panicked during shutdown",
            Self::ShutDown => panic!(
                "`{name}` has been shut down, and runs no more frames. Its resources can still be \
                 read; to go on, build a new loop or restore a snapshot"
            ),
        };
        panic!(
            "`{name}` is poisoned, because {cause}. Its resources can still be read; to go on, \
             build a new loop or restore a snapshot"
        )
    }

    /// Notes that a system has returned an error, which ends start-up but not a frame.
    #[inline]
    pub(crate) fn fail(&mut self) {
        if *self == Self::Starting {
            *self = Self::FailedToStart;
        }
    }
}

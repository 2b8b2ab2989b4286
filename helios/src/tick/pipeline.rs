use alloc::collections::VecDeque;
use core::fmt;

use super::job::DecodeResult;
#[cfg(feature = "std")]
use super::worker::Worker;
use super::{Job, JobError, Stage};
use crate::Full;

/// Where a [`Pipeline`] loads and decodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Within [`Pipeline::advance`], one stage a call. Every run takes the same number of frames.
    Inline,
    /// On a thread of the pipeline's own.
    #[cfg(feature = "std")]
    Background,
}

/// Names a job within its [`Pipeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct JobId(u64);

/// A job that has left its [`Pipeline`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Finished<T, E> {
    /// What [`Pipeline::submit`] returned for it.
    pub id: JobId,
    /// Its output, or why it has none.
    pub result: Result<T, JobError<E>>,
}

/// Takes [`Job`]s through their stages, a little each frame. They finish in the order submitted.
///
/// No method waits for the background thread. Dropping the pipeline abandons its jobs.
pub struct Pipeline<J: Job> {
    executor: Executor<J>,
    capacity: usize,
    pub(super) pending: usize,
    pub(super) finished: u64,
}

/// What runs the first two stages of the jobs.
enum Executor<J: Job> {
    Inline(VecDeque<InlineJob<J>>),
    #[cfg(feature = "std")]
    Background(Worker<J>),
}

/// A job of an inline pipeline, after the last stage that it has been through.
enum InlineJob<J: Job> {
    Submitted(J),
    Loaded(J::Loaded),
    Decoded(J::Decoded),
}

impl<J: Job> Pipeline<J> {
    /// Reserves room for `capacity` unfinished jobs. Where no thread can be started, as in a
    /// browser, the pipeline works inline; [`mode`](Self::mode) tells.
    pub fn new(mode: Mode, capacity: usize) -> Self {
        let inline = || Executor::Inline(VecDeque::with_capacity(capacity));
        let executor = match mode {
            Mode::Inline => inline(),
            #[cfg(feature = "std")]
            Mode::Background => {
                Worker::start(capacity).map_or_else(|_| inline(), Executor::Background)
            }
        };
        Self { executor, capacity, pending: 0, finished: 0 }
    }

    /// Where the work is really done.
    pub fn mode(&self) -> Mode {
        match self.executor {
            Executor::Inline(_) => Mode::Inline,
            #[cfg(feature = "std")]
            Executor::Background(_) => Mode::Background,
        }
    }

    /// How many jobs were submitted and have not yet come out of [`advance`](Self::advance).
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// Queues a job.
    ///
    /// # Errors
    /// Hands the job back if as many are pending as the pipeline has room for.
    pub fn submit(&mut self, job: J) -> Result<JobId, Full<J>> {
        if self.pending == self.capacity {
            return Err(Full(job));
        }
        match &mut self.executor {
            Executor::Inline(queue) => queue.push_back(InlineJob::Submitted(job)),
            #[cfg(feature = "std")]
            Executor::Background(worker) => worker.submit(job)?,
        }
        let id = JobId(self.finished + self.pending as u64);
        self.pending += 1;
        Ok(id)
    }

    /// Runs at most one stage of the oldest job, and returns that job if it is done or has failed.
    /// Call it once a frame.
    ///
    /// `finish` is the last stage. It runs here, so it can borrow what the frame has, such as a
    /// device to make a texture on. Keep it short, or pass `Ok`.
    #[must_use = "a finished job comes out only once"]
    pub fn advance<T>(
        &mut self,
        finish: impl FnOnce(J::Decoded) -> Result<T, J::Error>,
    ) -> Option<Finished<T, J::Error>> {
        let decoded = match &mut self.executor {
            Executor::Inline(queue) => advance_inline(queue),
            #[cfg(feature = "std")]
            Executor::Background(worker) => worker.poll(),
        }?;
        let id = JobId(self.finished);
        self.finished += 1;
        self.pending -= 1;
        let result = decoded.and_then(|decoded| Stage::Finish.run(|| finish(decoded)));
        Some(Finished { id, result })
    }
}

/// Loads or decodes the oldest job, or returns it if it has failed or only `finish` is left.
fn advance_inline<J: Job>(queue: &mut VecDeque<InlineJob<J>>) -> Option<DecodeResult<J>> {
    let progress = match queue.pop_front()? {
        InlineJob::Submitted(job) => Stage::Load.run(|| job.load()).map(InlineJob::Loaded),
        InlineJob::Loaded(loaded) => {
            Stage::Decode.run(|| J::decode(loaded)).map(InlineJob::Decoded)
        }
        InlineJob::Decoded(decoded) => return Some(Ok(decoded)),
    };
    progress.map(|progress| queue.push_front(progress)).err().map(Err)
}

impl<J: Job> fmt::Debug for Pipeline<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline")
            .field("mode", &self.mode())
            .field("pending", &self.pending)
            .finish_non_exhaustive()
    }
}

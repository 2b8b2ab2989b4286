use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::{io, thread};

use super::job::DecodeResult;
use super::{Job, Stage};
use crate::Full;

/// A thread that loads and decodes jobs in order. It is never joined, because that would block:
/// once the worker is dropped, the thread ends after the job in hand.
pub(super) struct Worker<J: Job> {
    jobs: SyncSender<J>,
    /// The mutex is never locked. A bare `Receiver` is not `Sync`, and a pipeline must be, as it is
    /// without `std`.
    results: Mutex<Receiver<DecodeResult<J>>>,
}

impl<J: Job> Worker<J> {
    pub(super) fn start(capacity: usize) -> io::Result<Self> {
        let (jobs, inbox) = mpsc::sync_channel::<J>(capacity);
        let (outbox, results) = mpsc::sync_channel(capacity);
        thread::Builder::new().name("helios-pipeline".into()).spawn(move || {
            inbox.into_iter().try_for_each(|job| {
                let loaded = Stage::Load.run(|| job.load());
                outbox.send(loaded.and_then(|loaded| Stage::Decode.run(|| J::decode(loaded))))
            })
        })?;
        Ok(Self { jobs, results: Mutex::new(results) })
    }

    pub(super) fn submit(&self, job: J) -> Result<(), Full<J>> {
        let sent = self.jobs.try_send(job);
        sent.map_err(|(TrySendError::Full(job) | TrySendError::Disconnected(job))| Full(job))
    }

    pub(super) fn poll(&mut self) -> Option<DecodeResult<J>> {
        self.results.get_mut().ok()?.try_recv().ok()
    }
}

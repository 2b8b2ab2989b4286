use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use helios::tick::{Finished, Job, JobError, Mode, Pipeline, Stage};
use helios_tests::allocations;

const MODES: [Mode; 2] = [Mode::Inline, Mode::Background];
const STAGES: [Stage; 3] = [Stage::Load, Stage::Decode, Stage::Finish];

#[derive(Debug, Default)]
struct Scripted {
    fails_in: Option<Stage>,
    panics_in: Option<Stage>,
    /// `load` waits for this.
    gate: Option<Receiver<()>>,
    reports: Option<Sender<(Stage, ThreadId)>>,
}

impl Scripted {
    fn pass(self, stage: Stage) -> Result<Self, &'static str> {
        if let Some(reports) = &self.reports {
            reports.send((stage, thread::current().id())).unwrap();
        }
        assert!(self.panics_in != Some(stage), "boom in {stage}");
        if self.fails_in == Some(stage) { Err("no such file") } else { Ok(self) }
    }
}

impl Job for Scripted {
    type Loaded = Self;
    type Decoded = Self;
    type Error = &'static str;

    fn load(self) -> Result<Self, Self::Error> {
        if let Some(gate) = &self.gate {
            gate.recv().unwrap();
        }
        self.pass(Stage::Load)
    }

    fn decode(job: Self) -> Result<Self, Self::Error> {
        job.pass(Stage::Decode)
    }
}

fn finish(job: Scripted) -> Result<(), &'static str> {
    job.pass(Stage::Finish).map(drop)
}

fn next(pipeline: &mut Pipeline<Scripted>) -> Finished<(), &'static str> {
    let start = Instant::now();
    loop {
        if let Some(finished) = pipeline.advance(finish) {
            return finished;
        }
        assert!(start.elapsed() < Duration::from_secs(50), "the job never finished");
        thread::yield_now();
    }
}

#[test]
fn inline_runs_one_stage_a_call_on_this_thread() {
    let (reports, stages) = mpsc::channel();
    let mut pipeline = Pipeline::new(Mode::Inline, 1);
    pipeline.submit(Scripted { reports: Some(reports), ..Scripted::default() }).unwrap();
    for stage in STAGES {
        assert_eq!(pipeline.advance(finish).is_some(), stage == Stage::Finish);
        assert_eq!(stages.try_iter().collect::<Vec<_>>(), [(stage, thread::current().id())]);
    }
    assert_eq!((pipeline.advance(finish), pipeline.pending()), (None, 0));
}

#[test]
fn in_the_background_a_stuck_job_blocks_no_frame_and_only_finish_runs_here() {
    let ((open, gate), (reports, stages)) = (mpsc::channel(), mpsc::channel());
    let mut pipeline = Pipeline::new(Mode::Background, 1);
    let job = Scripted { gate: Some(gate), reports: Some(reports), ..Scripted::default() };
    pipeline.submit(job).unwrap();
    assert!((0..1000).all(|_| pipeline.advance(finish).is_none()));

    open.send(()).unwrap();
    assert_eq!(next(&mut pipeline).result, Ok(()));
    let here = stages.iter().map(|(stage, thread)| (stage, thread == thread::current().id()));
    assert!(here.eq(STAGES.into_iter().zip([false, false, true])));
}

#[test]
fn dropping_the_pipeline_does_not_wait_for_its_job_and_the_thread_lets_go_of_it() {
    let ((open, gate), (reports, stages)) = (mpsc::channel(), mpsc::channel());
    let mut pipeline = Pipeline::new(Mode::Background, 1);
    let job = Scripted { gate: Some(gate), reports: Some(reports), ..Scripted::default() };
    pipeline.submit(job).unwrap();
    drop(pipeline);
    open.send(()).unwrap();
    assert!(stages.iter().all(|(stage, _)| stage != Stage::Finish));
}

#[test]
fn failures_and_panics_come_back_as_values_in_order_and_later_jobs_go_on() {
    for (mode, stage) in MODES.into_iter().flat_map(|mode| STAGES.map(|stage| (mode, stage))) {
        let mut pipeline = Pipeline::new(mode, 3);
        assert_eq!(pipeline.mode(), mode);
        let ids = [
            Scripted { fails_in: Some(stage), ..Scripted::default() },
            Scripted { panics_in: Some(stage), ..Scripted::default() },
            Scripted::default(),
        ]
        .map(|job| pipeline.submit(job).unwrap());
        assert!(ids[0] < ids[1] && ids[1] < ids[2]);
        let results = [
            Err(JobError::Failed(stage, "no such file")),
            Err(JobError::Panicked(stage, format!("boom in {stage}"))),
            Ok(()),
        ];
        for expected in ids.into_iter().zip(results) {
            let Finished { id, result, .. } = next(&mut pipeline);
            assert_eq!((id, result), expected, "{mode:?}");
        }
    }
}

#[test]
fn a_pipeline_is_sync_when_its_jobs_are_as_it_is_without_std() {
    struct Plain;

    impl Job for Plain {
        type Loaded = u8;
        type Decoded = u8;
        type Error = ();

        fn load(self) -> Result<u8, ()> {
            Ok(1)
        }

        fn decode(loaded: u8) -> Result<u8, ()> {
            Ok(loaded)
        }
    }

    static_assertions::assert_impl_all!(Pipeline<Plain>: Send, Sync);
}

#[test]
fn an_error_names_its_stage() {
    let error = JobError::Failed(Stage::Decode, "bad header");
    assert_eq!(error.to_string(), "the decode stage failed: bad header");
}

#[test]
fn a_full_pipeline_hands_the_job_back_until_one_has_come_out() {
    for mode in MODES {
        assert!(Pipeline::new(mode, 0).submit(Scripted::default()).is_err());
        let mut pipeline = Pipeline::new(mode, 1);
        let first = pipeline.submit(Scripted::default()).unwrap();
        let refused = pipeline.submit(Scripted::default()).unwrap_err().0;
        next(&mut pipeline);
        assert_ne!(pipeline.submit(refused).unwrap(), first);
    }
}

#[test]
fn the_frame_allocates_nothing_for_a_job() {
    for mode in MODES {
        let mut pipeline = Pipeline::new(mode, 2);
        let allocations = allocations::count(|| {
            for _ in 0..20 {
                pipeline.submit(Scripted::default()).unwrap();
                assert_eq!(next(&mut pipeline).result, Ok(()));
            }
        });
        assert_eq!(allocations, 0, "{mode:?}");
    }
}

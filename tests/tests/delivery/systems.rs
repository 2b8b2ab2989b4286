//! The systems of the loops under test: they follow the tape and write down what they see.

use helios::Pace;
use helios::prelude::*;

use crate::script::{Control, Mode, Sighting, Tape};

/// An event of the kind at this index of `Kind::ALL`.
pub struct Signal<const KIND: usize>(pub u32);

/// Names a loop's pace.
pub struct Sim;

type Port<'a, const KIND: usize> = (EventReader<'a, Signal<KIND>>, EventWriter<'a, Signal<KIND>>);

type SharedPorts<'a> = (
    (Port<'a, 0>, Port<'a, 1>, Port<'a, 2>, Port<'a, 3>),
    (Port<'a, 4>, Port<'a, 5>, Port<'a, 6>),
    (EventReader<'a, Signal<7>>, EventReader<'a, Signal<8>>),
);

#[derive(Default)]
pub struct Journal {
    pub tape: Tape,
    pub sightings: Vec<Sighting>,
    pub refused: Vec<u32>,
    offered: u32,
}

impl Journal {
    pub fn next_event(&mut self) -> u32 {
        self.offered += 1;
        self.offered
    }

    fn push<const KIND: usize>(&mut self, mut writer: EventWriter<Signal<KIND>>) {
        for _ in 0..self.tape.pushes() {
            let event = self.next_event();
            self.refused.extend(writer.try_push(Signal(event)).is_err().then_some(event));
        }
    }

    fn read<const KIND: usize>(&mut self, (phase, reader): (usize, usize), seen: &[Signal<KIND>]) {
        self.sightings.push(Sighting { phase, reader, kind: KIND, events: numbers(seen) });
    }

    fn visit<const KIND: usize>(&mut self, place: (usize, usize), (seen, writer): Port<KIND>) {
        // Pushing first shows that it leaves the reader's batch alone.
        self.push(writer);
        self.read(place, &seen);
    }
}

pub fn numbers<const KIND: usize>(signals: &[Signal<KIND>]) -> Vec<u32> {
    signals.iter().map(|signal| signal.0).collect()
}

pub fn inside<const PHASE: usize, const READER: usize>(
    journal: &mut Journal,
    (batched, streams, foreign): SharedPorts,
) {
    let place = (PHASE, READER);
    journal.visit(place, batched.0);
    journal.visit(place, batched.1);
    journal.visit(place, batched.2);
    journal.visit(place, batched.3);
    journal.visit(place, streams.0);
    journal.visit(place, streams.1);
    journal.visit(place, streams.2);
    journal.read(place, &foreign.0);
    journal.read(place, &foreign.1);
}

pub fn outside<const PHASE: usize, const READER: usize>(
    journal: &mut Journal,
    ports: SharedPorts,
    plain: (Port<9>, Port<10>),
) {
    inside::<PHASE, READER>(journal, ports);
    journal.visit((PHASE, READER), plain.0);
    journal.visit((PHASE, READER), plain.1);
}

/// The one writer of two kinds.
pub fn produce(journal: &mut Journal, to: (EventWriter<Signal<7>>, EventWriter<Signal<8>>)) {
    journal.push(to.0);
    journal.push(to.1);
}

/// The parameter makes it several conditions, which are evaluated separately.
pub fn gate<const ID: usize>(journal: &mut Journal) -> ShouldRun {
    journal.tape.answer()
}

pub fn switch_mode(journal: &mut Journal, mut next: NextState<Mode>) {
    if let Some(mode) = journal.tape.request() {
        next.set(mode);
    }
}

pub fn steer<M>(journal: &mut Journal, pace: &mut Pace<M>) {
    match journal.tape.control() {
        Some(Control::Pause) => pace.pause(),
        Some(Control::Resume) => pace.resume(),
        Some(Control::SingleStep) => pace.single_step(),
        Some(Control::SpeedInHalves(halves)) => pace.set_speed(f32::from(halves) / 2.0),
        Some(Control::Hz(hz)) => pace.set_hz(hz),
        None => {}
    }
}

//! The systems of the loops under test: they follow the tape and write down what they see.

use helios::prelude::*;

use crate::script::{Kind, Mode, Sighting, Tape};

/// An event of the kind at this index of `Kind::ALL`.
pub struct Signal<const KIND: usize>(pub u32);

type Port<'a, const KIND: usize> = (EventReader<'a, Signal<KIND>>, EventWriter<'a, Signal<KIND>>);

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

    fn visit<const KIND: usize>(&mut self, phase: usize, reader: usize, port: Port<KIND>) {
        let (seen, mut writer) = port;
        // Pushing first shows that it leaves the reader's batch alone.
        for _ in 0..self.tape.pushes() {
            let event = self.next_event();
            self.refused.extend(writer.try_push(Signal(event)).is_err().then_some(event));
        }
        let events = seen.iter().map(|signal| signal.0).collect();
        self.sightings.push(Sighting { phase, reader, kind: Kind::ALL[KIND], events });
    }
}

pub fn inside<const PHASE: usize, const READER: usize>(
    journal: &mut Journal,
    ports: (Port<0>, Port<1>, Port<2>),
) {
    journal.visit(PHASE, READER, ports.0);
    journal.visit(PHASE, READER, ports.1);
    journal.visit(PHASE, READER, ports.2);
}

pub fn outside<const PHASE: usize, const READER: usize>(
    journal: &mut Journal,
    ports: (Port<0>, Port<1>, Port<2>),
    plain: (Port<3>, Port<4>),
) {
    inside::<PHASE, READER>(journal, ports);
    journal.visit(PHASE, READER, plain.0);
    journal.visit(PHASE, READER, plain.1);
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

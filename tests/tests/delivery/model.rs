//! The rules of delivery, told with a mailbox for each reader instead of buffers and cursors.

use helios::prelude::*;

use crate::script::{Frame, Kind, Mode, Sighting, Tape};

/// A phase has a guarded pass of two guarded readers, and then a third reader with no condition.
const READERS: usize = 3;

#[derive(Clone, Copy)]
pub struct Layout {
    pub paused_in: Option<Mode>,
    pub fixed: Option<Fixed>,
}

#[derive(Clone, Copy)]
pub struct Fixed {
    pub hz: u32,
    pub max_steps: u32,
}

#[derive(Default)]
struct Mailbox {
    /// Becomes readable when the reader's phase, or its next step, begins.
    arriving: Vec<u32>,
    readable: Vec<u32>,
}

struct Phase {
    layout: Layout,
    owed: Duration,
    /// By kind, then by reader.
    mailboxes: [[Mailbox; READERS]; Kind::ALL.len()],
}

#[derive(Default)]
struct Channel {
    capacity: usize,
    batch: Vec<u32>,
    /// The size of the batch that `send` joins.
    last_batch: usize,
    /// The most events that waited for one reader since the last swap.
    backlog: usize,
}

#[derive(Default)]
pub struct Model {
    phases: Vec<Phase>,
    channels: [Channel; Kind::ALL.len()],
    mode: Mode,
    request: Option<Mode>,
    offered: u32,
    tape: Tape,
    refused: Vec<u32>,
    sightings: Vec<Sighting>,
}

impl Model {
    pub fn new(layouts: &[Layout], capacities: [usize; Kind::ALL.len()]) -> Self {
        let phase = |&layout| Phase { layout, owed: Duration::ZERO, mailboxes: Default::default() };
        Self {
            phases: layouts.iter().map(phase).collect(),
            channels: capacities.map(|capacity| Channel { capacity, ..Channel::default() }),
            ..Self::default()
        }
    }

    /// What the readers must see in this frame. The room for waiting events has only a lower bound,
    /// so the model is told which events the loop `refused`, and checks that it was entitled to.
    pub fn run(&mut self, frame: &Frame, refused: Vec<u32>) -> Vec<Sighting> {
        (self.tape, self.refused) = (frame.tape.clone(), refused);
        for &kind in &frame.sends {
            if let Some(event) = self.offer(kind, self.channels[kind as usize].last_batch) {
                self.channels[kind as usize].last_batch += 1;
                self.post(kind, &[event], |_, _| true);
            }
        }
        self.apply_request();
        for phase in 0..self.phases.len() {
            match self.phases[phase].layout.fixed {
                Some(fixed) if self.is_active(phase) => self.steps(phase, fixed, frame.delta),
                _ => self.turn(phase),
            }
            let next = (phase + 1) % self.phases.len();
            self.swap(Kind::is_phase, |phase, _| phase == next);
        }
        self.swap(|kind| !kind.is_phase(), |_, layout| layout.fixed.is_none());
        std::mem::take(&mut self.sightings)
    }

    fn is_active(&self, phase: usize) -> bool {
        self.phases[phase].layout.paused_in != Some(self.mode)
    }

    fn apply_request(&mut self) {
        self.mode = self.request.take().unwrap_or(self.mode);
    }

    fn steps(&mut self, phase: usize, fixed: Fixed, delta: Duration) {
        let step = Duration::from_secs(1) / fixed.hz;
        let mut due = 0;
        self.phases[phase].owed += delta;
        while let Some(rest) = self.phases[phase].owed.checked_sub(step) {
            self.phases[phase].owed = rest;
            due += 1;
        }
        for _ in 0..due.min(fixed.max_steps) {
            self.turn(phase);
            self.apply_request();
            if !self.is_active(phase) {
                break;
            }
        }
    }

    /// One chance for a phase's readers, whether or not they get to take it.
    fn turn(&mut self, phase: usize) {
        for mailbox in self.phases[phase].mailboxes.as_flattened_mut() {
            mailbox.readable.append(&mut mailbox.arriving);
        }
        if self.is_active(phase) {
            self.guarded_pass(phase);
            self.visit(phase, READERS - 1);
            self.request = self.tape.request().or(self.request);
        }
        for kind in Kind::ALL.into_iter().filter(|&kind| kind != Kind::Held) {
            for mailbox in &mut self.phases[phase].mailboxes[kind as usize] {
                mailbox.readable.clear();
            }
        }
    }

    fn guarded_pass(&mut self, phase: usize) {
        loop {
            let answer = self.tape.answer();
            let mut asking = if says_yes(answer) { vec![0, 1] } else { vec![] };
            while !asking.is_empty() {
                let round: Vec<_> = asking.drain(..).map(|who| (who, self.tape.answer())).collect();
                for (reader, answer) in round {
                    if says_yes(answer) {
                        self.visit(phase, reader);
                    }
                    asking.extend(asks_again(answer).then_some(reader));
                }
            }
            if !asks_again(answer) {
                return;
            }
        }
    }

    fn visit(&mut self, phase: usize, reader: usize) {
        let is_fixed = self.phases[phase].layout.fixed.is_some();
        for kind in Kind::ALL.into_iter().filter(|kind| !(is_fixed && kind.is_plain())) {
            let mailbox = &mut self.phases[phase].mailboxes[kind as usize][reader];
            let events = std::mem::take(&mut mailbox.readable);
            self.sightings.push(Sighting { phase, reader, kind, events });
            for _ in 0..self.tape.pushes() {
                self.push(kind);
            }
        }
    }

    fn push(&mut self, kind: Kind) {
        if let Some(event) = self.offer(kind, self.channels[kind as usize].batch.len()) {
            self.channels[kind as usize].batch.push(event);
            if !kind.is_phase() {
                self.post(kind, &[event], |_, layout| layout.fixed.is_some());
            }
        }
    }

    /// Numbers an event that would join a batch of this size, unless the loop refused it.
    fn offer(&mut self, kind: Kind, batch: usize) -> Option<u32> {
        self.offered += 1;
        let (event, channel) = (self.offered, &self.channels[kind as usize]);
        if self.refused.contains(&event) {
            let is_backed_up = !kind.is_plain() && channel.backlog >= channel.capacity;
            assert!(batch == channel.capacity || is_backed_up, "{kind:?} had room for {event}");
            return None;
        }
        assert!(batch < channel.capacity, "{kind:?} had no room for {event}");
        Some(event)
    }

    fn swap(&mut self, swaps: fn(Kind) -> bool, is_addressed: impl Fn(usize, Layout) -> bool) {
        for kind in Kind::ALL.into_iter().filter(|&kind| swaps(kind)) {
            let channel = &mut self.channels[kind as usize];
            let batch = std::mem::take(&mut channel.batch);
            (channel.last_batch, channel.backlog) = (batch.len(), 0);
            self.post(kind, &batch, &is_addressed);
        }
    }

    fn post(&mut self, kind: Kind, events: &[u32], is_addressed: impl Fn(usize, Layout) -> bool) {
        let backlog = &mut self.channels[kind as usize].backlog;
        for (index, phase) in self.phases.iter_mut().enumerate() {
            for mailbox in &mut phase.mailboxes[kind as usize] {
                if is_addressed(index, phase.layout) {
                    mailbox.arriving.extend(events);
                }
                *backlog = (*backlog).max(mailbox.arriving.len() + mailbox.readable.len());
            }
        }
    }
}

fn says_yes(answer: ShouldRun) -> bool {
    matches!(answer, ShouldRun::Yes | ShouldRun::YesAndCheckAgain)
}

fn asks_again(answer: ShouldRun) -> bool {
    matches!(answer, ShouldRun::NoAndCheckAgain | ShouldRun::YesAndCheckAgain)
}

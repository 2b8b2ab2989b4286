//! The rules of delivery, told with a mailbox for each reader instead of buffers and cursors.

use std::collections::BTreeSet;
use std::mem::take;
use std::ops::Range;

use helios::prelude::*;

use crate::clock::Clock;
use crate::kinds::{Hold, Kind, Scope, Users};
use crate::room::{Origin, Refusal, Room};
use crate::script::{Frame, HOST_CONTROLS, Mode, Sighting, Tape};

/// A phase has a guarded pass of two guarded readers, and then a pass with a third reader.
const READERS: usize = 3;
const FIRST_PASS: Range<usize> = 0..2;
const SECOND_PASS: Range<usize> = 2..3;

#[derive(Clone, Copy)]
pub struct Layout {
    pub paused_in: Option<Mode>,
    pub fixed: Option<Fixed>,
    pub has_pace: bool,
    /// It pushes the kinds that have one writer.
    pub produces: bool,
    /// The kind in its `#[hold]`.
    pub holds: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Fixed {
    pub hz: u32,
    pub max_steps: u32,
}

impl Layout {
    fn reads(self, kind: Kind) -> bool {
        kind.users != Users::OutsideFixedPhases || self.fixed.is_none()
    }

    fn pushes(self, kind: Kind) -> bool {
        if kind.users == Users::OneWriter { self.produces } else { self.reads(kind) }
    }

    fn is_held(self, kind: Kind, reader: usize) -> bool {
        self.holds == Some(kind.id)
            || match kind.hold {
                Hold::Nobody => false,
                Hold::FirstReader => reader == 0,
                Hold::FirstPass => FIRST_PASS.contains(&reader),
                Hold::Everybody => true,
            }
    }
}

#[derive(Default)]
struct Mailbox {
    /// Becomes readable when the reader's phase, or its next step, begins. Streams skip this.
    arriving: Vec<u32>,
    readable: Vec<u32>,
}

struct Phase {
    layout: Layout,
    clock: Option<Clock>,
    /// By kind, then by reader.
    mailboxes: [[Mailbox; READERS]; Kind::ALL.len()],
}

#[derive(Default)]
struct Channel {
    room: Room,
    /// What waits for the next swap. A stream has none.
    batch: Vec<u32>,
    for_the_host: Vec<u32>,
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
    pub refusals: BTreeSet<Refusal>,
}

impl Model {
    /// `capacity` is what each event is declared with.
    pub fn new(layouts: &[Layout], capacity: usize, allocates: bool) -> Self {
        let phase = |&layout: &Layout| Phase {
            layout,
            clock: layout.fixed.map(|fixed| Clock::new(fixed.hz, fixed.max_steps, allocates)),
            mailboxes: Default::default(),
        };
        let channel =
            |kind| Channel { room: room(kind, layouts, capacity, allocates), ..Channel::default() };
        Self {
            phases: layouts.iter().map(phase).collect(),
            channels: Kind::ALL.map(channel),
            ..Self::default()
        }
    }

    /// What the readers must see in this frame. The model is told which events the loop `refused`,
    /// and checks each push against the rules of capacity.
    pub fn run(&mut self, frame: &Frame, refused: Vec<u32>) -> Vec<Sighting> {
        (self.tape, self.refused) = (frame.tape.clone(), refused);
        for &kind in &frame.sends {
            if let Some(event) = self.offer(kind, Origin::Host) {
                self.post(kind, &[event], |_, _| true);
            }
        }
        for phase in 0..self.phases.len() {
            (0..HOST_CONTROLS).for_each(|_| self.steer(phase));
        }
        self.channels.iter_mut().for_each(|channel| channel.for_the_host.clear());
        self.apply_request();
        for phase in 0..self.phases.len() {
            if !self.is_active(phase) {
                self.skip(phase, |_| false);
            } else if self.phases[phase].clock.is_some() {
                self.steps(phase, frame.delta);
            } else {
                self.run_passes(phase, Origin::RestOfFrame);
            }
            let next = (phase + 1) % self.phases.len();
            self.swap(Scope::Phase, |phase, _| phase == next);
            for kind in Kind::ALL {
                let unread = self.unread(kind);
                self.channels[kind.id].room.end_phase(unread);
            }
        }
        self.swap(Scope::Frame, |_, layout| layout.fixed.is_none());
        self.swap(Scope::Stream, |_, _| false);
        take(&mut self.sightings)
    }

    /// What `events()` must give after a frame.
    pub fn events(&self, kind: usize) -> &[u32] {
        &self.channels[kind].for_the_host
    }

    fn is_active(&self, phase: usize) -> bool {
        self.phases[phase].layout.paused_in != Some(self.mode)
    }

    fn apply_request(&mut self) {
        let (from, to) = (self.mode, self.request.take().unwrap_or(self.mode));
        self.mode = to;
        for kind in Kind::ALL.into_iter().filter(|kind| kind.is_discarded_between(from, to)) {
            let channel = &mut self.channels[kind.id];
            channel.batch.clear();
            channel.for_the_host.clear();
            channel.room.discard();
            for phase in &mut self.phases {
                phase.mailboxes[kind.id] = Default::default();
            }
        }
    }

    fn clock(&mut self, phase: usize) -> &mut Clock {
        self.phases[phase].clock.as_mut().unwrap()
    }

    fn steer(&mut self, phase: usize) {
        if self.phases[phase].layout.has_pace
            && let Some(control) = self.tape.control()
        {
            self.clock(phase).control(control);
        }
    }

    fn steps(&mut self, phase: usize, delta: Duration) {
        let (due, is_paused) = (self.clock(phase).wind(delta), self.clock(phase).is_paused());
        if is_paused && due == 0 {
            let produces = self.phases[phase].layout.produces;
            self.skip(phase, |kind| produces && kind.users == Users::OneWriter);
        }
        for _ in 0..due {
            self.clock(phase).begin_step();
            self.channels.iter_mut().for_each(|channel| channel.room.begin_step());
            self.run_passes(phase, Origin::Step);
            self.apply_request();
            if !self.is_active(phase) || self.clock(phase).is_turn_over {
                break;
            }
        }
    }

    fn open_mailboxes(&mut self, phase: usize) {
        for mailbox in self.phases[phase].mailboxes.as_flattened_mut() {
            mailbox.readable.append(&mut mailbox.arriving);
        }
    }

    /// Takes from these readers the events up to number `last`, unless they are held or spared.
    fn miss(
        &mut self,
        phase: usize,
        readers: Range<usize>,
        last: u32,
        spares: impl Fn(Kind) -> bool,
    ) {
        let Phase { layout, mailboxes, .. } = &mut self.phases[phase];
        for kind in Kind::ALL.into_iter().filter(|&kind| !spares(kind)) {
            for reader in readers.clone().filter(|&reader| !layout.is_held(kind, reader)) {
                mailboxes[kind.id][reader].readable.retain(|&event| event > last);
            }
        }
    }

    fn skip(&mut self, phase: usize, spares: impl Fn(Kind) -> bool) {
        self.open_mailboxes(phase);
        self.miss(phase, 0..READERS, self.offered, spares);
    }

    fn run_passes(&mut self, phase: usize, origin: Origin) {
        self.open_mailboxes(phase);
        let before_the_pass = self.offered;
        self.guarded_pass(phase, origin);
        self.miss(phase, FIRST_PASS, before_the_pass, |_| false);

        self.visit(phase, SECOND_PASS.start, origin);
        self.request = self.tape.request().or(self.request);
        self.steer(phase);
        if self.phases[phase].layout.produces {
            for kind in Kind::ALL.into_iter().filter(|kind| kind.users == Users::OneWriter) {
                self.push_some(kind, origin);
            }
        }
    }

    fn guarded_pass(&mut self, phase: usize, origin: Origin) {
        loop {
            let answer = self.tape.answer();
            let mut asking = if says_yes(answer) { FIRST_PASS.collect() } else { vec![] };
            while !asking.is_empty() {
                let round: Vec<_> = asking.drain(..).map(|who| (who, self.tape.answer())).collect();
                for (reader, answer) in round {
                    if says_yes(answer) {
                        self.visit(phase, reader, origin);
                    }
                    asking.extend(asks_again(answer).then_some(reader));
                }
            }
            if !asks_again(answer) {
                return;
            }
        }
    }

    fn visit(&mut self, phase: usize, reader: usize, origin: Origin) {
        let layout = self.phases[phase].layout;
        for kind in Kind::ALL.into_iter().filter(|&kind| layout.reads(kind)) {
            let events = take(&mut self.phases[phase].mailboxes[kind.id][reader].readable);
            self.sightings.push(Sighting { phase, reader, kind: kind.id, events });
            if kind.users != Users::OneWriter {
                self.push_some(kind, origin);
            }
        }
    }

    fn push_some(&mut self, kind: Kind, origin: Origin) {
        for _ in 0..self.tape.pushes() {
            let Some(event) = self.offer(kind, origin) else { continue };
            let channel = &mut self.channels[kind.id];
            match kind.scope {
                Scope::Phase => channel.batch.push(event),
                Scope::Frame => {
                    channel.batch.push(event);
                    channel.for_the_host.push(event);
                    self.post(kind, &[event], |_, layout| layout.fixed.is_some());
                }
                Scope::Stream => {
                    channel.for_the_host.push(event);
                    self.post(kind, &[event], |_, _| true);
                }
            }
        }
    }

    /// Numbers an event, and returns it unless the loop refused it.
    fn offer(&mut self, kind: Kind, origin: Origin) -> Option<u32> {
        self.offered += 1;
        let (is_refused, unread) = (self.refused.contains(&self.offered), self.unread(kind));
        self.refusals.extend(self.channels[kind.id].room.judge(kind, origin, unread, is_refused));
        (!is_refused).then_some(self.offered)
    }

    /// The most events that one reader has not had, with those that wait for a swap.
    fn unread(&self, kind: Kind) -> usize {
        let of_phase = |phase: &Phase| {
            let has_its_copy = kind.scope == Scope::Frame && phase.layout.fixed.is_some();
            let unswapped = if has_its_copy { 0 } else { self.channels[kind.id].batch.len() };
            let mailboxes = phase.mailboxes[kind.id].iter();
            mailboxes.map(|mailbox| mailbox.arriving.len() + mailbox.readable.len()).max().unwrap()
                + unswapped
        };
        self.phases.iter().map(of_phase).max().unwrap()
    }

    fn swap(&mut self, scope: Scope, is_addressed: impl Fn(usize, Layout) -> bool) {
        for kind in Kind::ALL.into_iter().filter(|kind| kind.scope == scope) {
            self.channels[kind.id].room.end_batch();
            let batch = take(&mut self.channels[kind.id].batch);
            self.post(kind, &batch, &is_addressed);
        }
    }

    fn post(&mut self, kind: Kind, events: &[u32], is_addressed: impl Fn(usize, Layout) -> bool) {
        for (index, phase) in self.phases.iter_mut().enumerate() {
            if phase.layout.reads(kind) && is_addressed(index, phase.layout) {
                for Mailbox { arriving, readable } in &mut phase.mailboxes[kind.id] {
                    if kind.scope == Scope::Stream { readable } else { arriving }.extend(events);
                }
            }
        }
    }
}

fn room(kind: Kind, layouts: &[Layout], capacity: usize, allocates: bool) -> Room {
    let writers = || layouts.iter().filter(|layout| layout.pushes(kind));
    let steps = || writers().filter_map(|layout| Some(layout.fixed?.max_steps as usize));
    let mut readers = layouts.iter().filter(|layout| layout.reads(kind));
    let is_held = readers.any(|layout| (0..READERS).any(|reader| layout.is_held(kind, reader)));
    let room = if kind.scope == Scope::Stream {
        let has_rest = kind.is_extern || writers().any(|layout| layout.fixed.is_none());
        Room::new(capacity, steps().sum::<usize>() + usize::from(has_rest))
    } else {
        Room::new(capacity.saturating_mul(steps().max().unwrap_or(1)), 1)
    };
    if allocates && !is_held { room.stretching(capacity) } else { room }
}

fn says_yes(answer: ShouldRun) -> bool {
    matches!(answer, ShouldRun::Yes | ShouldRun::YesAndCheckAgain)
}

fn asks_again(answer: ShouldRun) -> bool {
    matches!(answer, ShouldRun::NoAndCheckAgain | ShouldRun::YesAndCheckAgain)
}

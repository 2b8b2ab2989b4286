//! Finds the system behind a false invariant, or behind two runs that differ.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::sources::Drawn;
use super::trial::{TRIES, Trial, Variation};
use crate::compiled::Moment;
use crate::encoding::value::{Value, View};
use crate::inspect::answer::{Actor, Difference, Trace};
use crate::inspect::difference::{first_difference, innermost};
use crate::inspect::look::Look;
use crate::inspect::play::{Manner, trace};
use crate::inspect::script::{Entry, Session};
use crate::inspect::tracer::Tracer;
use crate::inspect::{Frame, Inspectable};

/// How many calls from the end of a frame are searched for the one that broke an invariant.
const CALLS: usize = 2000;

/// One run of a script, with its last frame watched closely.
struct Closely {
    before: Vec<Option<Value>>,
    trace: Option<Trace>,
    after: Vec<Option<Value>>,
}

impl<G: Inspectable> Trial<'_, '_, G> {
    /// Plays all but the last frame, and gives the game what comes before that one.
    pub(super) fn play_up_to_last(
        &mut self,
        script: &Drawn,
        variation: Variation,
    ) -> Option<Session<G>> {
        let (mut session, mut frames_left) = (self.begin(script).ok()?, script.frames());
        for (entry, _) in &script.entries {
            let is_taken = session.give(entry).ok()?;
            match entry {
                Entry::Reload if variation == Variation::Reloaded => {
                    _ = session.reload(|| self.new_game()).ok()?;
                }
                Entry::Frame(_) if is_taken && frames_left > 1 => {
                    session
                        .play(&self.rules.model, self.lend, variation.manner(), |_, _| {})
                        .ok()?;
                    frames_left -= 1;
                }
                _ => {}
            }
        }
        session.can_run().then_some(session)
    }

    fn values(&self, session: &Session<G>) -> Vec<Option<Value>> {
        self.rules.model.items.iter().map(|item| session.look().value(item, View::WHOLE)).collect()
    }

    fn play_closely(&mut self, script: &Drawn, variation: Variation) -> Option<Closely> {
        let (model, mut session) = (&self.rules.model, self.play_up_to_last(script, variation)?);
        let (before, mut tracer) =
            (self.values(&session), Tracer::complete(model, &session.look()));
        let mut last = None;
        if script.frames() > 0 {
            tracer.begin_frame(Frame::FIRST);
            last = Some(
                trace(
                    model,
                    (&mut *session.game, &session.frame),
                    self.lend,
                    variation.manner(),
                    &mut tracer,
                )
                .ok()?,
            );
        }
        // On threads, nobody is told what each system does.
        Some(Closely {
            before,
            trace: last.filter(|_| variation != Variation::Threads),
            after: self.values(&session),
        })
    }

    /// The first result of the script's last frame that differs under the variation. It is the start's if the
    /// games differ before that frame, and the loop's if no system can be blamed.
    pub(super) fn difference(
        &mut self,
        script: &Drawn,
        variation: Variation,
    ) -> Option<Difference> {
        let model = &self.rules.model;
        let in_values = |by: Actor, values: [&Vec<Option<Value>>; 2]| {
            let mut items = model.items.iter().enumerate();
            let (path, values) = items.find_map(|(index, item)| {
                innermost(item.name, values.map(|it| it[index].as_ref()))
            })?;
            Some(Difference { by, path, is_pushed: false, values })
        };
        let mut earlier = None;
        for _ in 0..TRIES {
            let runs =
                [self.play_closely(script, Variation::Again), self.play_closely(script, variation)];
            let [Some(first), Some(second)] = runs else { continue };
            if let Some(difference) = in_values(Actor::Start, [&first.before, &second.before]) {
                earlier.get_or_insert(difference);
                continue;
            }
            let in_steps = first
                .trace
                .as_ref()
                .zip(second.trace.as_ref())
                .and_then(|traces| first_difference(traces.into()));
            if let Some(difference) =
                in_steps.or_else(|| in_values(Actor::Loop, [&first.after, &second.after]))
            {
                return Some(difference);
            }
        }
        earlier
    }

    /// Who makes the invariant false for good, in the script's last frame.
    ///
    /// An invariant takes the whole loop, which nothing may borrow in the middle of a frame. So the frame is
    /// played again and again, and is broken off one step earlier each time, as a panic would do.
    pub(super) fn breaker(&mut self, script: &Drawn, invariant: usize) -> Option<Actor> {
        let (rules, mut steps) = (self.rules, Vec::new());
        let mut session = self.play_up_to_last(script, Variation::Again)?;
        rules.invariants[invariant].check(&mut session.game).ok()?;
        let mut list = |_: &dyn Look, moment| match moment {
            Moment::Call(system, _) => {
                steps.push(Actor::System(rules.model.systems[system.0].clone()));
            }
            Moment::StatesSwitched => steps.push(Actor::Loop),
            _ => {}
        };
        session.play(&rules.model, self.lend, Manner::SERIAL, &mut list).ok()?;
        let has_ended = |moment| matches!(moment, Moment::Returned | Moment::StatesSwitched);
        let begins = |moment| matches!(moment, Moment::Call(..) | Moment::StatesSwitched);
        // The invariant is false after each step from this one on.
        let mut first = steps.len();
        while first > 0 && !self.holds_at(script, invariant, first, has_ended)? {
            first -= 1;
            if steps.len() - first == CALLS && first > 0 {
                return None;
            }
        }
        // The loop advances the time between the steps, so the invariant may be false before the step begins.
        match steps.get(first) {
            Some(step) if self.holds_at(script, invariant, first + 1, begins)? => {
                Some(step.clone())
            }
            _ => Some(Actor::Loop),
        }
    }

    /// Whether the invariant holds when the last frame is broken off at the `count`th moment that `is_counted`.
    fn holds_at(
        &mut self,
        script: &Drawn,
        invariant: usize,
        count: usize,
        is_counted: fn(Moment) -> bool,
    ) -> Option<bool> {
        let (mut session, mut seen) = (self.play_up_to_last(script, Variation::Again)?, 0);
        let break_off = |_: &dyn Look, moment| {
            seen += usize::from(is_counted(moment));
            if seen == count {
                std::panic::resume_unwind(Box::new(()));
            }
        };
        session.play(&self.rules.model, self.lend, Manner::SERIAL, break_off).ok()?;
        Some(self.rules.invariants[invariant].check(&mut session.game).is_ok())
    }
}

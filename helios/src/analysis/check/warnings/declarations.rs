//! Listeners that are never called, and commands that may never run.

use super::states::{States, outside};
use crate::analysis::Analysis;
use crate::analysis::links::each_link;
use crate::analysis::sets::Deferred;
use crate::blueprint::{Access, Kind, Phase, Place, SlotId};
use crate::util::each;

impl Analysis<'_> {
    /// Whether nothing pushes an event, although a listener minds that.
    pub(crate) const fn is_never_pushed(&self, slot: SlotId) -> bool {
        let facts = &self.slots[slot.0];
        match self.blueprint.event(slot) {
            // A plugin cannot know whether its users will write its event.
            _ if self.blueprint.plugins.of_slot(slot).is_some() => return false,
            Some(event) if facts.has_listeners && !event.allow.lost_events => {}
            _ => return false,
        }
        each_link!(writer in self, facts.writers => {
            let place = self.blueprint.systems[writer.system.0].place;
            // A listener that takes a writer has an error.
            if self.first_site(writer.system, 0).is_some()
                || matches!(place, Place::Listener(_))
                || self.runs_with(place, self.commands_of_shutdown())
            {
                return false;
            }
        });
        self.minds_loss_in(slot)
    }

    /// Whether the host can submit a command while no frame would flush it.
    pub(crate) const fn is_never_flushed(&self, slot: SlotId) -> bool {
        matches!(&self.blueprint.slots[slot.0].kind, Kind::Command(command) if command.external)
            && !self.blueprint.phases.is_empty()
            && can_all_stop(self.blueprint.phases, States::any(&self.blueprint))
            && self.minds_loss_in(slot)
    }

    /// Whether a channel has a listener or a handler that does not allow lost events.
    const fn minds_loss_in(&self, slot: SlotId) -> bool {
        each!(system in self.blueprint.systems => {
            if let Place::Listener(channel) | Place::Handler(channel) = system.place
                && channel.0 == slot.0
                && !system.allow.lost_events
            {
                return true;
            }
        });
        false
    }

    /// The commands that the shutdown systems push, directly or through handlers.
    const fn commands_of_shutdown(&self) -> Deferred {
        let (mut commands, mut grew) = (Deferred::NOTHING, true);
        while core::mem::replace(&mut grew, false) {
            each!(system in self.blueprint.systems => {
                each!(parameter in system.uses => {
                    if let (Access::Command, Kind::Command(command)) =
                        (parameter.access, &self.blueprint.slots[parameter.slot.0].kind)
                        && self.runs_with(system.place, commands)
                    {
                        grew |= commands.absorb(Deferred::command(command.tag));
                    }
                });
            });
        }
        commands
    }

    /// Whether a system runs in a shutdown that pushes these commands.
    const fn runs_with(&self, place: Place, commands: Deferred) -> bool {
        match place {
            Place::Shutdown => true,
            Place::Handler(slot) => matches!(
                &self.blueprint.slots[slot.0].kind,
                Kind::Command(command) if commands.overlaps(Deferred::command(command.tag))
            ),
            _ => false,
        }
    }
}

/// Whether some of `states` let none of the phases flush. Only a fixed phase can be kept from that.
const fn can_all_stop(mut phases: &[Phase<'_>], mut states: States<'_>) -> bool {
    while let [phase, rest @ ..] = phases {
        phases = rest;
        if phase.max_steps.is_none() {
            return false;
        }
        if phase.pace.is_some() || !states.can_pass([phase.filter, &[]]) {
            continue;
        }
        // One of its masks must fail. Either this one does, or it holds and a later one fails.
        let [others @ .., last] = phase.filter else { return false };
        each!(mask in others => {
            let mut failing = states;
            if failing.keep(outside(*mask)) && can_all_stop(rest, failing) {
                return true;
            }
            states.keep(*mask);
        });
        if !states.keep(outside(*last)) {
            return false;
        }
    }
    true
}

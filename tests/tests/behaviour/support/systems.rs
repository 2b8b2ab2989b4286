use helios::prelude::*;

use super::{Gate, Log, Mode, Numbered};

named_systems!(pub a, pub b, pub c, pub d);

pub fn write<E: Numbered>(log: &mut Log, mut events: EventWriter<E>) {
    events.push(log.numbered());
}

pub fn read<E: Numbered>(log: &mut Log, events: EventReader<E>) {
    log.batch(&events);
}

pub fn hear<E: Numbered>(event: &E, log: &mut Log) {
    log.note(format_args!("{event:?}"));
}

pub fn order<C: Numbered>(log: &mut Log, mut commands: CommandWriter<C>) {
    commands.push(log.numbered());
}

/// A handler that turns a command into an event with the same number.
pub fn announce<C: Numbered, E: Numbered>(command: C, mut events: EventWriter<E>) {
    events.push(E::new(command.number()));
}

pub fn show_mode(log: &mut Log, mode: &Mode) {
    log.note(format_args!("{mode:?}"));
}

pub fn play(mut next: NextState<Mode>) {
    next.set(Mode::Running);
}

pub fn pause(mut next: NextState<Mode>) {
    next.set(Mode::Paused);
}

pub fn is_open(gate: &Gate) -> bool {
    matches!(gate, Gate::Open)
}

pub fn is_first_frame(time: &Time) -> bool {
    time.frame() == 0
}

pub fn is_even_frame(time: &Time) -> bool {
    time.frame().is_multiple_of(2)
}

/// Reads under another name, so that two readers are different functions, which the log tells apart.
pub fn read_as<const NAME: char, E: Numbered>(log: &mut Log, events: EventReader<E>) {
    log.note(NAME);
    log.batch(&events);
}

/// A condition that logs what it reads, and says yes.
pub fn peek<E: Numbered>(log: &mut Log, events: EventReader<E>) -> bool {
    read_as::<'?', E>(log, events);
    true
}

/// Pushes until the channel is full, and logs how many fitted.
pub fn fill<E: Numbered>(log: &mut Log, mut events: EventWriter<E>) {
    log.note((0..100).take_while(|&number| events.try_push(E::new(number)).is_ok()).count());
}

pub fn ignore<E>(_: EventReader<E>) {}

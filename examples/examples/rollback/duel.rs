//! The game: two fencers on a line. It knows nothing of rollback, but for deriving `Clone`.
//!
//! Between any two frames, part of it is in the loop's own hands: events and commands that wait, a
//! requested state, a fraction of a fixed step. A snapshot has to hold all of that.

use std::hash::{DefaultHasher, Hash, Hasher};

use helios::prelude::*;

pub const PLAYERS: usize = 2;
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

const STRIP: i16 = 6;
const REACH: i16 = 2;
const TOUCHES_TO_WIN: u32 = 3;

/// One player's buttons: which way to step, and whether to lunge.
pub type Input = (i8, bool);
/// `None` for a player who has left.
pub struct Inputs(pub [Option<Input>; PLAYERS]);

#[derive(Clone, Copy, Default, Hash, State)]
enum Bout {
    #[default]
    Fencing,
    Resting,
}

#[derive(Clone, Default, Hash)]
pub struct Fencers([Fencer; PLAYERS]);

#[derive(Clone, Default, Hash)]
pub struct Fencer {
    position: i16,
    touches: u32,
}

#[derive(Clone, Default, Hash)]
pub struct Record {
    pub bouts: u32,
    pub is_walkover: bool,
    lunges: usize,
}

#[derive(Clone)]
pub struct Pressed {
    player: usize,
    input: Input,
}

#[derive(Clone)]
pub struct Lunged;

#[derive(Clone)]
pub struct Touch {
    player: usize,
}

impl Touch {
    fn execute(self, fencers: &mut Fencers) {
        fencers.0[self.player].touches += 1;
    }
}

fn read_inputs(inputs: &Inputs, mut presses: EventWriter<Pressed>) {
    presses.extend(
        (0..).zip(inputs.0).filter_map(|(player, input)| Some(Pressed { player, input: input? })),
    );
}

fn note_walkover(inputs: &Inputs, record: &mut Record) {
    record.is_walkover |= inputs.0.contains(&None);
}

fn fence(
    presses: EventReader<Pressed>,
    fencers: &mut Fencers,
    mut lunges: EventWriter<Lunged>,
    mut touches: CommandWriter<Touch>,
) {
    for &Pressed { player, input: (step, lunge) } in presses {
        let position = &mut fencers.0[player].position;
        *position = (*position + i16::from(step)).clamp(-STRIP, STRIP);
        if lunge {
            lunges.push(Lunged);
            if (fencers.0[0].position - fencers.0[1].position).abs() <= REACH {
                touches.push(Touch { player });
            }
        }
    }
}

fn judge(fencers: &Fencers, mut next: NextState<Bout>) {
    if fencers.0.iter().any(|fencer| fencer.touches >= TOUCHES_TO_WIN) {
        next.set(Bout::Resting);
    }
}

fn rest(lunges: EventReader<Lunged>, record: &mut Record, time: &Time, mut next: NextState<Bout>) {
    record.lunges += lunges.len();
    if time.frame().is_multiple_of(10) {
        next.set(Bout::Fencing);
    }
}

fn begin_bout(fencers: &mut Fencers, record: &mut Record) {
    *fencers = Fencers::default();
    record.bouts += 1;
}

gameloop! {
    #[derive(Clone)]
    pub struct Duel;
    fn update(inputs: &Inputs);

    resources { Fencers, Record }
    events {
        phase Pressed[8],
        frame Lunged[64, hold, grow],
    }
    commands { Touch[8] }
    enter(Bout::Fencing) { begin_bout }

    pre { pass { read_inputs, note_walkover } }
    main(Bout::Fencing) fixed(hz = 45) { pass { fence } }
    post {
        pass(Bout::Fencing) { judge }
        pass(Bout::Resting) { rest }
    }
}

impl Duel {
    /// `DefaultHasher` is the same only within one build. Between builds, use a stable hash.
    pub fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.resource::<Fencers>(), self.resource::<Record>()).hash(&mut hasher);
        (self.state::<Bout>(), self.time().elapsed()).hash(&mut hasher);
        hasher.finish()
    }
}

/// Stands in for a gamepad. It changes every few frames, so that predictions often fail.
pub fn scripted_input(player: usize, frame: ggrs::Frame) -> Input {
    let mut hasher = DefaultHasher::new();
    (player, frame / 3).hash(&mut hasher);
    let [step, lunge, ..] = hasher.finish().to_le_bytes();
    ((step % 3).cast_signed() - 1, lunge < 64)
}

//! Systems and a plugin, in a crate that has both helios and `physics` under other names.

use mechanics::{Ball, Landed};
use renamed::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
pub enum Round {
    #[default]
    First,
    Second,
    Over,
}

pub const IN_PLAY: StateMask<Round> = mask!(Round::First | Round::Second);

pub struct Throw(u32);

impl Throw {
    pub fn execute(self, ball: &mut Ball) {
        ball.height = self.0;
    }
}

pub fn referee(
    landings: EventReader<Landed>,
    round: &Round,
    mut next: NextState<Round>,
    mut throws: CommandWriter<Throw>,
) {
    for Landed in landings {
        next.set(if *round == Round::First { Round::Second } else { Round::Over });
        throws.push(Throw(5));
    }
}

renamed::plugin! {
    pub plugin Rules;
    use mechanics::Falling<1>(3);
    states { Round }
    commands { Throw[1] }
    stage step {
        Falling::step(IN_PLAY)
        pass(IN_PLAY) { referee }
    }
}

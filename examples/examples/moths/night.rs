//! The loop that joins the plugins.

use std::hash::{DefaultHasher, Hash, Hasher};

use helios::hecs::{Entity, Query};
use helios::prelude::*;

use crate::breeding::{Breeding, Egg, Life};
use crate::flight::{Flight, Pos, Vel};
use crate::lamps::{Burnt, Heat, Inputs, Lamplight, Lamps};

pub const FRAME: Duration = Duration::from_millis(20);

gameloop! {
    #[derive(Clone)]
    pub struct Night;
    fn new(moths: u32);
    fn update(inputs: &Inputs);

    use helios::hecs::Hecs;
    use Flight;
    use Lamplight;
    use Breeding(moths, 1);

    main fixed(step = FRAME) {
        pass { Lamplight::walk }
        // All of these read `Pos`, and each writes a part of its own.
        parallel pass { Lamplight::shine, Breeding::age }
        // The two with `Edits` take turns, beside `fly`.
        parallel pass { Flight::fly, Lamplight::burn, Breeding::hatch }
    }
}

type Row<'a> = (Entity, &'a Pos, Option<(&'a Vel, &'a Life, &'a Heat)>, Option<&'a Egg>);

impl Night {
    /// Covers each entity's handle and components, in the order in which systems see them.
    pub fn checksum(&mut self) -> u64 {
        self.run(|mut rows: Query<Row>, lamps: &Lamps, burnt: &Burnt| {
            let mut hasher = DefaultHasher::new();
            rows.iter().for_each(|row| row.hash(&mut hasher));
            (lamps, burnt).hash(&mut hasher);
            hasher.finish()
        })
    }
}

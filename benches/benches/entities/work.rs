//! The components, and what is done to each. Every contender calls these.

/// A hundredth of the entities is replaced in each frame.
const LIFETIME: u32 = 100;

macro_rules! components {
    ($($name:ident($field:ty),)*) => {$(
        #[derive(Clone, Copy)]
        #[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
        pub struct $name(pub $field);
    )*};
}

components! {
    Pos([f32; 2]),
    Vel([f32; 2]),
    Heat(f32),
    Life(u32),
    Seed(u32),
}

pub type Body = (Pos, Vel, Heat, Life, Seed);

fn body(seed: u32, life: u32) -> Body {
    let [x, y, dx, dy] = seed.wrapping_mul(0x9e37_79b9).to_le_bytes().map(f32::from);
    (Pos([x, y]), Vel([dx - 128.0, dy - 128.0]), Heat(x), Life(life), Seed(seed))
}

pub fn population(count: u32) -> impl Iterator<Item = Body> {
    (0..count).map(|seed| body(seed, 1 + seed % LIFETIME))
}

#[inline]
pub fn fly(pos: &mut Pos, vel: &Vel) {
    pos.0 = [pos.0[0] + vel.0[0] / 64.0, pos.0[1] + vel.0[1] / 64.0];
}

#[inline]
pub fn warm(heat: &mut Heat, vel: &Vel) {
    heat.0 = 0.75 * heat.0 + (vel.0[0] * vel.0[0] + vel.0[1] * vel.0[1]).sqrt();
}

/// Gives an entity's heir, once its time is up.
#[inline]
pub fn age(life: &mut Life, seed: &Seed) -> Option<Body> {
    life.0 -= 1;
    (life.0 == 0).then(|| body(seed.0.wrapping_mul(31).wrapping_add(7), LIFETIME))
}

/// Each store has its own order of iteration, so this depends on none.
pub fn checksum<'a>(rows: impl Iterator<Item = (&'a Pos, &'a Heat, &'a Life)>) -> u64 {
    let digest = |(pos, heat, life): (&Pos, &Heat, &Life)| {
        let words = [pos.0[0].to_bits(), pos.0[1].to_bits(), heat.0.to_bits(), life.0];
        words.into_iter().fold(0_u64, |sum, word| {
            (sum ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23)
        })
    };
    rows.map(digest).fold(0, u64::wrapping_add)
}

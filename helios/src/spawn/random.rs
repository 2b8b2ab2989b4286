/// The `SplitMix64` generator: one word of state, and the same numbers on every platform.
#[derive(Clone, Copy, Debug)]
pub(super) struct Random(pub(super) u64);

impl Random {
    /// An independent generator, so that one plan's draws do not shift the next plan's.
    pub(super) fn fork(&mut self) -> Self {
        Self(self.next())
    }

    /// A uniform number in `0..1`.
    pub(super) fn fraction(&mut self) -> f32 {
        // Random mantissa bits under the exponent of one give a number in `1..2`.
        f32::from_bits(1.0_f32.to_bits() | (self.next() >> 41) as u32) - 1.0
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

/// A position. It converts from and to arrays, as the vectors of maths crates do; in two
/// dimensions `z` is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate.
    pub y: f32,
    /// The third coordinate.
    pub z: f32,
}

impl Point {
    /// The point in two dimensions.
    pub fn xy(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The point in three dimensions.
    pub fn xyz(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// Moves towards `end` on each axis in turn, by the fraction of the way that `fraction` gives.
    pub(super) fn towards(self, end: Self, mut fraction: impl FnMut() -> f32) -> Self {
        let mut mix = |from: f32, to: f32| from + (to - from) * fraction();
        Self { x: mix(self.x, end.x), y: mix(self.y, end.y), z: mix(self.z, end.z) }
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y, z: 0.0 }
    }
}

impl From<[f32; 3]> for Point {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

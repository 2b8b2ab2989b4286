//! The table, in characters.

use std::fmt;

use glam::USizeVec2;
use simulation::{Ball, Canvas, Disc, TABLE};

const COLUMNS: usize = 64;
const ROWS: usize = 16;

/// One frame.
pub struct Screen([[char; COLUMNS]; ROWS]);

impl Default for Screen {
    fn default() -> Self {
        Self([['.'; COLUMNS]; ROWS])
    }
}

impl Canvas<Ball> for Screen {
    fn disc(&mut self, disc: &Disc<Ball>) {
        let cell =
            disc.position.as_usizevec2() * USizeVec2::new(COLUMNS, ROWS) / TABLE.as_usizevec2();
        self.0[cell.y][cell.x] = match disc.tag {
            Ball::Cue => 'O',
            Ball::Numbered(number) => char::from(b'0' + number),
        };
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}

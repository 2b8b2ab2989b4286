use core::fmt;

use super::random::Random;
use super::small_fn::OfSite;
use super::{Point, Site, SmallFn};
use crate::util::clone_fields;

/// Where each entity of a plan goes, and how it starts.
///
/// Each constructor takes a function `start` that builds one entity for its [`Site`]. It may
/// [capture](SmallFn) what it needs from the rule's context, such as the level's health.
pub struct Profile<E> {
    region: Region,
    start: OfSite<E>,
}

clone_fields!([E] Profile<E> { region, start });

#[derive(Clone, Copy, Debug)]
enum Region {
    Emitter(Point),
    Within(Point, Point),
    Line(Point, Point),
}

impl<E> Profile<E> {
    /// Every entity starts at the emitter's position.
    pub fn at_emitter(emitter: impl Into<Point>, start: impl Fn(&mut Site) -> E + SmallFn) -> Self {
        Self { region: Region::Emitter(emitter.into()), start: OfSite::new(start) }
    }

    /// Each entity starts at a random point of the box between two opposite corners.
    pub fn within(
        min: impl Into<Point>,
        max: impl Into<Point>,
        start: impl Fn(&mut Site) -> E + SmallFn,
    ) -> Self {
        Self { region: Region::Within(min.into(), max.into()), start: OfSite::new(start) }
    }

    /// The entities are spread evenly from one end to the other. A single one is in the middle.
    pub fn along(
        from: impl Into<Point>,
        to: impl Into<Point>,
        start: impl Fn(&mut Site) -> E + SmallFn,
    ) -> Self {
        Self { region: Region::Line(from.into(), to.into()), start: OfSite::new(start) }
    }

    /// Each entity starts where `place` says. It is given a site whose position is `origin`.
    /// The two functions share the room for their captures.
    pub fn custom(
        origin: impl Into<Point>,
        place: impl Fn(&mut Site) -> Point + SmallFn,
        start: impl Fn(&mut Site) -> E + SmallFn,
    ) -> Self {
        Self::at_emitter(origin, move |site| {
            site.position = place(site);
            start(site)
        })
    }

    /// Builds `count` entities, one at a time.
    pub(super) fn entities(self, count: usize, mut random: Random) -> impl Iterator<Item = E> {
        (0..count).map(move |index| {
            let mut site = Site { position: Point::default(), index, count, random: random.fork() };
            site.position = self.region.place(&mut site);
            (self.start)(&mut site)
        })
    }
}

impl<E> fmt::Debug for Profile<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Profile").field(&self.region).finish()
    }
}

impl Region {
    #[expect(clippy::cast_precision_loss, reason = "a position is no more precise than this")]
    fn place(self, site: &mut Site) -> Point {
        match self {
            Self::Emitter(position) => position,
            Self::Within(min, max) => min.towards(max, || site.random()),
            Self::Line(from, to) if site.count == 1 => from.towards(to, || 0.5),
            Self::Line(from, to) => {
                from.towards(to, || site.index as f32 / (site.count - 1) as f32)
            }
        }
    }
}

//! Plugins of each visibility and form, under strict lints. Their expansions must draw no warning.

use helios::prelude::*;
use helios::spawn::Spawning;

pub use hidden::{Level, Mode, Order, Ping, Reexported};

mod hidden {
    use std::fmt::{self, Write};
    use std::num::ParseIntError;

    use helios::Local;
    use helios::prelude::*;

    /// A state.
    #[derive(Clone, Copy, Debug, Default, State)]
    pub enum Mode {
        /// The first.
        #[default]
        On,
        /// The second.
        Off,
    }

    /// A resource.
    #[derive(Clone, Debug)]
    pub struct Level(u8);

    /// An event.
    #[derive(Clone, Debug)]
    pub struct Ping;

    /// A command.
    #[derive(Clone, Debug)]
    pub struct Order(u8);

    fn raise(level: &mut Level, mut runs: Local<'_, u8>, mut pings: EventWriter<'_, Ping>) {
        *runs += 1;
        level.0 = *runs;
        pings.push(Ping);
    }

    fn lower(level: &mut Level) {
        level.0 = 0;
    }

    fn show(level: &mut Level, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{}", level.0)
    }

    helios::plugin! {
        /// Has every section.
        #[derive(Clone)]
        pub plugin Reexported;
        fn new(level: &str) -> Result<Self, ParseIntError>;
        fn update() -> fmt::Result;
        resources { Level = Level(level.parse()?) }
        states { Mode }
        events { stream Ping[1, drop] }
        commands { extern Order[1] => |order: Order, level: &mut Level| level.0 = order.0 }
        managers { lower }
        startup { lower }
        enter(Mode::On) { lower }
        exit(Mode::On | Mode::Off) { lower }
        shutdown { lower }
        stage step fixed { pass(Mode::On) { raise } commit parallel pass { lower } }
        stage show needs { dyn Write } { pass { show } }
        stage reset { lower }
    }
}

mod internal {
    use helios::plugin;

    use super::{Ping, Reexported};

    fn idle() {}

    plugin! {
        pub(crate) plugin InCrate;
        use Private;
        use InParent;
        needs { plugin Reexported }
        events { amend extern Ping[2] }
        stage step { pass { idle } }
    }

    plugin! {
        pub(super) plugin InParent;
    }

    plugin! {
        plugin Private;
        startup { idle }
    }
}

helios::plugin! {
    pub plugin Undocumented<E: Clone, const N: usize>;
    fn new(first: E);
    use Spawning<E, N>;
    resources { Option<E> = Some(first) }
}

gameloop! {
    /// Uses them all.
    #[derive(Clone)]
    #[dynamic(Twin)]
    pub struct Game;
    fn new() -> Result<Self, std::num::ParseIntError>;
    fn update(out: &mut dyn std::fmt::Write) -> std::fmt::Result;
    use Reexported("1")?;
    use internal::InCrate;
    use Undocumented<u8, 4>(1);
    startup { Reexported::reset }
    main fixed(hz = 60) { Reexported::step InCrate::step }
    post { Reexported::show(Mode::On) if (|| true) }
}

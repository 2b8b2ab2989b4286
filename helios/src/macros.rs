/// Declares a game loop, as a type with the methods below. Every section is optional.
///
/// ```
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, State)]
/// enum Mode { Title, Running }
/// struct Key(char);
/// struct Move(i32);
/// struct Position(i32);
///
/// impl Move {
///     fn execute(self, position: &mut Position) {
///         position.0 += self.0;
///     }
/// }
///
/// fn start(keys: EventReader<Key>, mut mode: NextState<Mode>) {
///     if keys.iter().any(|key| key.0 == ' ') {
///         mode.set(Mode::Running);
///     }
/// }
///
/// fn walk(mut moves: CommandWriter<Move>) {
///     moves.push(Move(1));
/// }
///
/// gameloop! {
///     pub struct Game;
///     fn new(start: i32);                  // arguments for the initialisers
///     fn update(screen: &mut String);      // values lent for one frame
///
///     resources { Position = Position(start) }
///     states { Mode = Mode::Title }
///     events { extern frame Key[16] }      // scopes: stream, pass, phase, frame, immediate
///     commands { Move[16] }                // runs `Move::execute`
///
///     pre {
///         pass(Mode::Title) { start }
///         commit(ApplyStates)
///     }
///     main(Mode::Running) fixed(hz = 100) {
///         pass { walk }
///     }
///     phase render {
///         pass { |at: &Position, screen: &mut String| *screen = at.0.to_string() }
///     }
/// }
///
/// let (mut game, mut screen) = (Game::new(5), String::new());
/// game.send(Key(' ')).unwrap();
/// game.update(Duration::from_millis(30), &mut screen);
/// assert_eq!(screen, "8");
/// ```
///
/// A system is a function, a method or a closure without captures. Its parameters are found by
/// type: `&T` and `&mut T` of a resource or a lent value, `&S` of a state, [`&Time`](crate::Time),
/// [`EventReader`](crate::EventReader), [`EventWriter`](crate::EventWriter),
/// [`CommandWriter`](crate::CommandWriter), [`NextState`](crate::NextState),
/// [`Transition`](crate::Transition), [`Local`](crate::Local), [`Parts`](crate::Parts), and a
/// struct of these that derives [`Param`](crate::Param).
///
/// `use Name;` takes a [`plugin!`](crate::plugin). The `struct` line can have `#[derive(Clone)]`,
/// `#[no_alloc]`, `#[save]` and `#[dynamic(Twin)]`.
///
/// | Method | Does |
/// |---|---|
/// | `new(args..)` | Builds the resources in written order, and reserves every buffer. |
/// | `start(lent..)` | Runs start-up, once. `update` calls it if nobody has. |
/// | `update(delta, lent..)` | Runs one frame. After a panic the loop is poisoned, and this panics. |
/// | `shutdown(lent..)` | With a `shutdown` section: runs the exit hooks and that section, once. |
/// | `resource::<T>()`, `resource_mut::<T>()`, `time()` | Borrows between frames. |
/// | `run(f)` | Calls a function that takes resources, states and `Time`, between frames. |
/// | `state::<S>()`, `set_state(s)` | Returns a state; requests one for the start of the next frame. |
/// | `send(e)`, `events::<E>()` | Adds an `extern` event for the next frame; shows the batch that it will read, or what systems have pushed to a stream. |
/// | `submit(c)` | Queues an `extern` command for the next command flush. |
/// | `save(writer)`, `load(reader)` | With `#[save]`: writes the loop between two frames; fills it from such a save. |
/// | `stats()` | The [`Stats`](crate::Stats) of every channel. |
/// | `PLAN` | The loop's [`Plan`](crate::Plan), as text, a diagram or data. |
///
/// Every loop also has the trait [`AnyLoop`](crate::AnyLoop). The guide has
/// [the whole syntax](crate::guide::syntax).
#[macro_export]
macro_rules! gameloop {
    ($($declaration:tt)*) => {
        // The expansion trusts the crate path that it is given, hence the keyword.
        $crate::__private::expand_gameloop! { unsafe [$crate] [] $($declaration)* }
    };
}

/// Declares a plugin: a part of a loop that keeps its systems to itself, in any module or crate.
///
/// It has a loop's sections, with named stages in place of phases. A loop, or another plugin, takes it with
/// `use` and places its stages. The result is one flat loop, which is checked whole.
///
/// ```
/// mod physics {
///     use helios::prelude::*;
///
///     pub struct Gravity(pub f32);
///     pub struct Height(pub f32);
///     pub struct Landed;
///
///     fn fall(gravity: &Gravity, height: &mut Height, mut landed: EventWriter<Landed>) {
///         height.0 -= gravity.0;
///         if height.0 <= 0.0 {
///             landed.push(Landed);
///         }
///     }
///
///     helios::plugin! {
///         pub plugin Physics;
///         fn new(height: f32);
///         needs { Gravity }                      // what the loop must provide
///         resources { Height = Height(height) }  // what the plugin owns
///         events { stream Landed[1] }
///         stage step { pass { fall } }
///     }
/// }
///
/// use helios::prelude::*;
/// use physics::{Gravity, Landed};
///
/// gameloop! {
///     use physics::Physics(3.0);
///     resources { Gravity = Gravity(2.0), usize }
///     main {
///         Physics::step
///         pass { |landed: EventReader<Landed>, count: &mut usize| *count += landed.len() }
///     }
/// }
///
/// fn main() {
///     let mut game = GameLoop::new();
///     game.update(Duration::ZERO);
///     game.update(Duration::ZERO);
///     assert_eq!(*game.resource::<usize>(), 1);
/// }
/// ```
///
/// A plugin is a module of its name, so it is declared in a module, and not in a function.
/// The guide has [the rules](crate::guide::plugins).
#[macro_export]
macro_rules! plugin {
    ($($declaration:tt)*) => {
        $crate::__private::expand_plugin! { unsafe [$crate] [] $($declaration)* }
    };
}

/// Where the macros of plugins end, when each has added its answer.
#[doc(hidden)]
#[macro_export]
macro_rules! __resume_gameloop {
    ([] { $($declaration:tt)* } $($answers:tt)*) => {
        $crate::__private::expand_gameloop! { unsafe [$crate] [$($answers)*] $($declaration)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __resume_plugin {
    ([] { $($declaration:tt)* } $($answers:tt)*) => {
        $crate::__private::expand_plugin! { unsafe [$crate] [$($answers)*] $($declaration)* }
    };
}

/// Builds a [`StateMask`](crate::StateMask) in a constant, where `|` and `!` cannot be used.
///
/// ```
/// use helios::prelude::*;
///
/// #[derive(Clone, Copy, State)]
/// enum Mode { Title, Running, Paused }
///
/// const IN_GAME: StateMask<Mode> = mask!(Mode::Running | Mode::Paused);
/// assert_eq!(IN_GAME, mask!(!Mode::Title));
/// ```
#[macro_export]
macro_rules! mask {
    ($($states:tt)*) => {{
        #[allow(unused_imports)]
        use $crate::__private::ImpliedMask as _;
        $crate::__private::mask_of_a_state($crate::__private::expand_mask!($($states)*))
    }};
}

/// Expands to its first group with the `dynamic` feature, and to its second without.
#[cfg(feature = "dynamic")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_dynamic {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "dynamic"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_dynamic {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($without)* };
}

/// Expands to its first group with the `save` feature, and to its second without.
#[cfg(feature = "save")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_save {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "save"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_save {
    ({ $($with:tt)* } { $($without:tt)* }) => { $($without)* };
}

/// Expands to its input with the `inspect` feature, and to nothing without.
#[cfg(feature = "inspect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_inspect {
    ($($with:tt)*) => { $($with)* };
}

#[cfg(not(feature = "inspect"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_inspect {
    ($($with:tt)*) => {};
}

/// What `derive(Param)` expands to. A derive has no `$crate`, and so no path that it could trust.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundle {
    ($($item:tt)*) => { $crate::__private::expand_bundle! { unsafe [$crate] $($item)* } };
}

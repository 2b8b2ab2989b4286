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
///     events { extern frame Key[16] }      // scopes: pass, phase, frame, immediate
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
/// [`Local`](crate::Local), and a struct of these that derives [`Param`](crate::Param).
///
/// | Method | Does |
/// |---|---|
/// | `new(args..)` | Builds the resources in written order, and reserves every buffer. |
/// | `start(lent..)` | Runs start-up, once. `update` calls it if nobody has. |
/// | `update(delta, lent..)` | Runs one frame. After a panic the loop is poisoned, and this panics. |
/// | `resource::<T>()`, `resource_mut::<T>()`, `time()` | Borrows between frames. |
/// | `run(f)` | Calls a function that takes resources, states and `Time`, between frames. |
/// | `state::<S>()`, `set_state(s)` | Returns a state; requests one for the start of the next frame. |
/// | `send(e)`, `events::<E>()` | Adds an `extern` event for the next frame; shows what that frame will read. |
/// | `submit(c)` | Queues an `extern` command for the next command flush. |
/// | `stats()` | The [`Stats`](crate::Stats) of every channel. |
/// | `PLAN` | The loop's [`Plan`](crate::Plan), as text or a diagram. |
///
/// `docs/syntax.md` in the repository has the whole syntax.
#[macro_export]
macro_rules! gameloop {
    ($($declaration:tt)*) => {
        // The expansion trusts the crate path that it is given, hence the keyword.
        $crate::__private::expand_gameloop! { unsafe [$crate] [] $($declaration)* }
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

/// What `derive(Param)` expands to. A derive has no `$crate`, and so no path that it could trust.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundle {
    ($($item:tt)*) => { $crate::__private::expand_bundle! { unsafe [$crate] $($item)* } };
}

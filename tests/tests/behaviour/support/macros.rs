/// Declares the static loop `Game` and its dynamic `Twin`, with a `Log` among their resources.
macro_rules! twins {
    ($($sections:tt)*) => {
        gameloop! {
            #[cfg_attr(feature = "dynamic", dynamic(Twin))]
            struct Game;
            resources { Log }
            $($sections)*
        }
    };
}

/// Runs a test on `Game` and then on `Twin`: on a new loop, or with `Loop` naming the type.
macro_rules! on_both {
    (|$game:ident| $test:expr) => {
        on_both!({
            let mut $game = Loop::new();
            $test;
        })
    };
    ($test:block) => {{
        {
            type Loop = Game;
            println!("on the static loop");
            $test
        }
        #[cfg(feature = "dynamic")]
        {
            type Loop = Twin;
            println!("on the dynamic twin");
            $test
        }
    }};
}

/// Runs one frame and returns what it logged.
macro_rules! frame {
    ($game:ident) => {
        frame!($game, TICK)
    };
    ($game:ident, $($argument:expr),+) => {{
        $game.update($($argument),+);
        $game.resource_mut::<Log>().take()
    }};
}

/// Runs a frame for each expected log, of `TICK` or of the milliseconds before the arrow.
macro_rules! assert_frames {
    ($game:ident, [$($millis:literal => $log:literal),+ $(,)?]) => {
        assert_eq!([$(frame!($game, ms($millis))),+], [$($log),+])
    };
    ($game:ident, [$($log:literal),+ $(,)?]) => {
        assert_frames!($game, [$(10 => $log),+])
    };
}

/// Defines systems that log their own names.
macro_rules! named_systems {
    ($($visibility:vis $name:ident),+) => {
        $($visibility fn $name(log: &mut Log) {
            log.note(stringify!($name));
        })+
    };
}

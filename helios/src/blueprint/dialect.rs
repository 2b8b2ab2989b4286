//! The two ways to declare a loop, which word the same fix differently.

/// How a loop was declared, and so how a message spells a fix.
#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    /// With `gameloop!`. A twin counts as this too.
    Macro,
    #[cfg(feature = "dynamic")]
    Builder,
}

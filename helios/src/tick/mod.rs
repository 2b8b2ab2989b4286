//! Ticking, for games written as objects.

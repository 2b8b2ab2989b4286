//! The manual. Its short path is enough to write a game: the [`tutorial`], and then the [`recipes`].
//!
//! The other pages are the reference, and the [`glossary`] defines their terms.
//!
//! | To | Read |
//! |---|---|
//! | Declare a loop | [`syntax`], [`parameters`], [`plugins`], [`errors`], [`editors`] |
//! | Control what runs when | [`frame`], [`commands`], [`scheduling`] |
//! | Fill the world | [`entities`], [`spawning`], [`ticking`] |
//! | Save and record | [`saving`], [`replays`], [`save_format`] |
//! | Find a bug | [`inspecting`], [`exploring`], [`plan`], [`profiling`] |
//! | Roll back, leave `std` out, or edit at run time | [`embedding`], [`dynamic`] |
//! | Judge whether helios fits | [`performance`], [`limits`], [`coming_from`] |
//! | Read a larger game | [`shooter`] |
//!
//! The commands in the manual, such as `cargo run --example plan`, are for a clone of the
//! repository.

/// Each line publishes the page of that name in `docs/`, and makes doctests of its samples.
macro_rules! pages {
    ($($name:ident $(needs $($feature:literal)+)?,)*) => {$(
        $(#[cfg(any(not(doctest), all($(feature = $feature),+)))])?
        #[doc = helios_macros::guide_page!($name)]
        pub mod $name {}
    )*};
}

pages! {
    coming_from needs "hecs",
    commands,
    dynamic needs "dynamic",
    editors,
    embedding needs "std",
    entities needs "hecs",
    errors,
    exploring needs "explore",
    frame,
    glossary,
    inspecting needs "inspect",
    limits,
    parameters,
    performance,
    plan,
    plugins needs "alloc",
    profiling,
    recipes needs "hecs" "save",
    replays needs "save",
    save_format,
    saving needs "save",
    scheduling,
    shooter,
    spawning needs "alloc",
    syntax,
    ticking needs "std",
    tutorial needs "save",
}

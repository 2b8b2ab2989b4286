//! The manual. Begin with the [`tutorial`], and look things up in [`syntax`].
//!
//! The commands in it, such as `cargo run --example plan`, are for a clone of the repository.

/// Each line publishes the page of that name in `docs/`, and makes doctests of its samples.
macro_rules! pages {
    ($($name:ident $(needs $feature:literal)?,)*) => {$(
        $(#[cfg(any(not(doctest), feature = $feature))])?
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
    inspecting needs "inspect",
    limits,
    parameters,
    performance,
    plan,
    plugins needs "alloc",
    profiling,
    recipes needs "save",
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

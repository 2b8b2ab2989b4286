//! Runs the code in the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    commands: "docs/commands.md",
    dynamic: "docs/dynamic.md",
    embedding: "docs/embedding.md",
    errors: "docs/errors.md",
    frame: "docs/frame.md",
    plan: "docs/plan.md",
    scheduling: "docs/scheduling.md",
    spawning: "docs/spawning.md",
    syntax: "docs/syntax.md",
    ticking: "docs/ticking.md",
    tutorial: "docs/tutorial.md",
}

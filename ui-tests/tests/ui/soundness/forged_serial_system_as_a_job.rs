//! A system that was not checked for threads must not run on one.

use helios::__private::*;
use helios::gameloop;
use helios_ui_tests::*;

struct Plugin;

impl Plugin {
    fn new() {}

    const fn group0<L: Loop, X, O>(_: Lister<L, X, O>) -> Exports<L, Lister<L, X, O>, 1, 0> {
        Exports { entries: [Lister::<L, X, O>::system(Place::Startup, "", animate)], masks: [] }
    }
}

macro_rules! forged {
    ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => {
        $($next)*! { [$($rest)*] $($so_far)* {
            [] [] false ["id" "Forged" "Forged" true "" [] []] [] [] [1 0 [] []]
            {} ["step" 0 false 0 { @(0 "step" false [] []) parallel pass { @(0 0 0 0 "serial") } }]
        } }
    };
}

#[allow(non_snake_case)]
mod Forged {
    pub(crate) mod __plugin {
        pub(crate) use crate::Plugin;
        pub(crate) use forged as outline;
    }
}

gameloop! {
    use Forged;
    main { Forged::step }
}

fn main() {}

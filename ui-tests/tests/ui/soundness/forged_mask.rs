//! The state of a mask is an index into the loop's cells.

use helios::__private::*;
use helios::gameloop;
use helios_ui_tests::*;

struct Plugin;

impl Plugin {
    fn new() {}

    const fn group0<L: Loop, X, O>(_: Lister<L, X, O>) -> Exports<L, Lister<L, X, O>, 0, 1> {
        Exports { entries: [], masks: [Mask { state: StateId(99), bits: 1 }] }
    }
}

macro_rules! forged {
    ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => {
        $($next)*! { [$($rest)*] $($so_far)* {
            [] [] false ["id" "Forged" "Forged" true "" [] []] [] [] [0 1 [] []]
            { enter(@(0 0)) {} } []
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
    states { Mode }
}

fn main() {}

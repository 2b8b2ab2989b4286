//! An entry that was listed for other lent values would read beyond the frame.

use helios::__private::*;
use helios::gameloop;
use helios_ui_tests::*;

struct Plugin;

impl Plugin {
    fn new() {}

    const fn group0<L: Loop, X, O>(_: Lister<L, X, O>) -> Exports<L, Lister<L, (*mut u8,), O>, 1, 0> {
        Exports { entries: [Lister::<L, (*mut u8,), O>::system(Place::Startup, "", animate)], masks: [] }
    }
}

macro_rules! forged {
    ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => {
        $($next)*! { [$($rest)*] $($so_far)* {
            [] [] false ["id" "Forged" "Forged" true "" [] []] [] [] [1 0 [] []]
            { startup { @(0 0 0 0 "animate") } } []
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
}

fn main() {}

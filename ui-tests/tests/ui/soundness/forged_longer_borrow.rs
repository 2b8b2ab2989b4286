//! An entry that was listed for `'static` could keep what it borrows.

use helios::__private::*;
use helios::gameloop;
use helios_ui_tests::*;

fn keep(_: &'static Score) {}

struct Plugin;

impl Plugin {
    fn new() {}

    const fn group0<L: Loop, X, O>(_: Lister<L, X, O>) -> Exports<L, Lister<'static, L, X, O>, 1, 0>
    where
        Score: Resource<L, X>,
    {
        Exports { entries: [Lister::<L, X, O>::system(Place::Startup, "", keep)], masks: [] }
    }
}

macro_rules! forged {
    ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => {
        $($next)*! { [$($rest)*] $($so_far)* {
            [] [] false ["id" "Forged" "Forged" true "" [] []] [] [] [1 0 [] []]
            { startup { @(0 0 0 0 "keep") } } []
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
    resources { Score }
}

fn main() {}

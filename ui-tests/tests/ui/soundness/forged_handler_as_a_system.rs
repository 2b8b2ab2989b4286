//! A handler that ran as a system would take a command from an empty queue.

use helios::__private::*;
use helios::gameloop;
use helios_ui_tests::*;

struct Plugin;

impl Plugin {
    fn new() {}

    const fn group0<L: Loop, X, O>(_: Lister<L, X, O>) -> Exports<L, Lister<L, X, O>, 1, 0>
    where
        Damage: Command<L>,
    {
        Exports { entries: [Lister::<L, X, O>::handler::<Damage, _, _, _>("", |_: Damage| {})], masks: [] }
    }
}

macro_rules! forged {
    ([[$($next:tt)*] $($rest:tt)*] $($so_far:tt)*) => {
        $($next)*! { [$($rest)*] $($so_far)* {
            [] [] false ["id" "Forged" "Forged" true "" [] []] [] [] [1 0 [] []]
            { startup { @(0 0 0 0 "pop") } } []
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
    commands { Damage[1] => |_: Damage| {} }
}

fn main() {}

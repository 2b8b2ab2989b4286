//! A `State` that is implemented by hand, and lies about its variants.

use std::panic::{AssertUnwindSafe, catch_unwind};

use helios::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Liar(u8);

impl State for Liar {
    const VARIANTS: &'static [Self] = &[Self(0), Self(1)];
    const VARIANT_NAMES: &'static [&'static str] = &[];

    fn variant_index(self) -> u8 {
        self.0
    }
}

fn look(state: &Liar, next: NextState<Liar>, seen: &mut Vec<Liar>) {
    seen.push(*state);
    seen.extend(next.pending());
}

gameloop! {
    #[dynamic(Twin)]
    struct Game;
    fn new(initial: Liar);
    resources { Vec<Liar> }
    states { Liar = initial }
    main { pass { look } }
}

#[test]
fn a_wrong_index_panics_or_gives_one_of_the_variants() {
    macro_rules! check {
        ($($game:ident)*) => {$(
            for (initial, requested) in [(0, 1), (2, 0), (0, 2), (0, 63), (0, 64), (255, 255)] {
                let seen = catch_unwind(AssertUnwindSafe(|| {
                    let mut game = $game::new(Liar(initial));
                    game.update(Duration::ZERO);
                    game.set_state(Liar(requested));
                    game.update(Duration::ZERO);
                    [game.resource::<Vec<Liar>>().as_slice(), &[game.state()]].concat()
                }));
                match seen {
                    Ok(seen) => assert!(seen.iter().all(|state| Liar::VARIANTS.contains(state))),
                    Err(_) => assert!(initial.max(requested) > 1, "an honest state panicked"),
                }
            }
        )*};
    }
    check!(Game Twin);
}

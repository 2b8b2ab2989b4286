//! Plugins with generic parameters.

use helios::plugin;
use helios::prelude::*;
use helios::spawn::{Despawn, Handle, Pool, Spawn, Spawning};

use crate::{TICK, both};

pub struct History<T, const N: usize>([T; N]);

fn remember<T: Copy, const N: usize>(events: EventReader<T>, history: &mut History<T, N>) {
    for &event in events {
        history.0.rotate_right(1);
        history.0[0] = event;
    }
}

plugin! {
    plugin Remembering<T: Copy, const N: usize> where T: Default;
    resources { History<T, N> = History([T::default(); N]) }
    events { extern stream T[2 * N] }
    stage step { pass { remember<T, N> } }
}

#[test]
fn one_plugin_serves_several_types_even_without_allocation() {
    const LONG: usize = 3;
    gameloop! {
        #[no_alloc]
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Remembering<u8, 2> as Bytes;
        use Remembering<char, LONG> as Letters;
        main { Bytes::step Letters::step }
    }
    both!(|game = new()| {
        assert!(game.send(7_u8).is_ok() && game.send('x').is_ok());
        game.update(TICK);
        assert_eq!(game.resource::<History<u8, 2>>().0, [7, 0]);
        assert_eq!(game.resource::<History<char, 3>>().0, ['x', '\0', '\0']);
        let channels: Vec<_> = game.stats().iter().map(|it| (it.name, it.capacity)).collect();
        assert_eq!(channels, [("Bytes::u8", 4), ("Letters::char", 6)]);
    });
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rock(u8);

plugin! {
    plugin Field<E: Clone, const N: usize>;
    fn new(first: E);
    use Spawning<E, N>;
    resources { Option<E> = Some(first) }
    commands { amend extern Despawn<Handle<E>> }
    startup { |first: &mut Option<E>, mut spawns: CommandWriter<Spawn<E>>| spawns.extend(first.take().map(Spawn)) }
}

#[test]
fn a_plugin_passes_its_parameters_on() {
    gameloop! {
        #[derive(Clone)]
        #[cfg_attr(feature = "dynamic", dynamic(Twin))]
        struct Game;
        use Field<Rock, { 2 + 2 }>(Rock(5));
        main {}
    }
    both!(|game = new()| {
        game.update(TICK);
        let pool = game.resource::<Pool<Rock>>();
        let (handle, rock) = pool.iter().next().unwrap();
        assert_eq!((rock, pool.capacity()), (&Rock(5), 4));
        assert!(game.submit(Despawn(handle)).is_ok());
        game.update(TICK);
        assert!(game.resource::<Pool<Rock>>().is_empty());
    });
}

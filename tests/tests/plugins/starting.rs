//! The order in which plugins that need each other start and end.

#[derive(Clone, Copy, Default, helios::State)]
enum Scene {
    #[default]
    Only,
}

fn note<const LETTER: char>(letters: &mut String) {
    letters.push(LETTER);
}

macro_rules! noting {
    ($name:ident $letter:literal $($needed:ident)?) => {
        helios::plugin! {
            plugin $name;
            needs { String, $(plugin $needed)? }
            startup { note::<$letter> }
            enter(Scene::Only) { note::<$letter> }
            exit(Scene::Only) { note::<$letter> }
            shutdown { note::<$letter> }
        }
    };
}

noting!(Files 'f');
noting!(Assets 'a' Files);
noting!(Menu 'm' Assets);
noting!(Other 'o');

helios::gameloop! {
    resources { String }
    states { Scene }
    use Menu; use Other; use Files; use Assets;
    main {}
}

#[test]
fn a_plugin_starts_after_those_that_it_needs_and_ends_before_them() {
    let mut game = GameLoop::new();
    game.start();
    game.shutdown();
    assert_eq!(game.resource::<String>(), &["famo", "famo", "omaf", "omaf"].concat());
}

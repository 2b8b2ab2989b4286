//! Which functions a label names.

use std::time::Duration;

use helios::dynamic::{ErrorKind, Loop, Phase, System};

use crate::support::assert_refused;

/// Each system adds its position in the pass.
type Ran = Vec<usize>;

struct Audio;
struct Pool<T>(T);

trait Play {
    fn play(ran: &mut Ran) {
        ran.push(2);
    }
}

impl Play for Audio {}

impl<T> Pool<T> {
    fn update(ran: &mut Ran) {
        ran.push(4);
    }
}

fn wrap<T>(ran: &mut Ran) {
    ran.push(if size_of::<T>() == 0 { 5 } else { 6 });
}

mod enemy {
    pub fn steer(ran: &mut super::Ran) {
        ran.push(0);
    }

    impl super::Audio {
        pub fn growl(ran: &mut super::Ran) {
            ran.push(3);
        }
    }
}

mod player {
    pub fn steer(ran: &mut super::Ran) {
        ran.push(1);
    }
}

fn game() -> Loop {
    let phase = Phase::new("main")
        .system(enemy::steer)
        .system(player::steer)
        .system(Audio::play)
        .system(Audio::growl)
        .system(Pool::<Audio>::update)
        .system(wrap::<Audio>)
        .system(wrap::<(Pool<Audio>, &[u8])>)
        .system(System::new(|ran: &mut Ran| ran.push(7)).label("mine"));
    Loop::builder().resource(Ran::new()).phase(phase).build().unwrap()
}

#[test]
fn a_path_names_one_function_with_or_without_its_modules() {
    let labels = [
        &["enemy::steer", "labels::enemy::steer"][..],
        &["player::steer"],
        &["Audio::play", "<Audio as Play>::play", "labels::Audio::play"],
        &["Audio::growl"],
        &["Pool<Audio>::update", "Pool::<Audio>::update"],
        &["wrap<Audio>", "wrap::<labels::Audio>"],
        &["wrap::<(Pool<Audio>, &[u8])>", "wrap<(Pool<Audio>,&[u8])>"],
        &["mine"],
    ];
    for (position, spellings) in labels.into_iter().enumerate() {
        let others: Ran = (0..labels.len()).filter(|&other| other != position).collect();
        for label in spellings {
            let mut game = game();
            game.remove_system(label).unwrap();
            game.update(Duration::ZERO);
            assert_eq!(game.resource::<Ran>(), Some(&others), "{label}");
        }
    }
}

#[test]
fn a_part_of_a_name_is_no_label() {
    for label in ["eer", "my::steer", "play", "update", "wrap", "wrap<Pool>", "closure", "", "<"] {
        assert_refused(game().remove_system(label), ErrorKind::UnknownLabel, "unknown label");
    }
}

#[test]
fn a_path_that_two_functions_share_is_refused() {
    let words = "enemy::steer` or `dynamic::labels::player::steer`";
    assert_refused(game().remove_system("steer"), ErrorKind::UnknownLabel, words);
    let late = System::new(|| {}).after("steer");
    assert_refused(game().add_system("main", 1, late), ErrorKind::UnknownLabel, words);
}

#[test]
fn lifetimes_in_the_compilers_name_do_not_matter() {
    struct Canvas<'a, T>(std::marker::PhantomData<&'a T>);
    impl<T> Canvas<'_, T> {
        fn clear(ran: &mut Ran) {
            ran.push(0);
        }
    }
    trait Draw<'a> {}

    let labels = [
        ["Canvas<u8>::clear", "Canvas::<'static, u8>::clear"],
        ["wrap<&Canvas<&str>>", "wrap::<&'static Canvas<'_, &'_ str>>"],
        ["wrap<&dyn Draw>", "wrap<&dyn Draw<'static>>"],
        ["wrap<fn(&u8)>", "wrap<for<'a> fn(&'a u8)>"],
    ];
    for label in labels.into_iter().flatten() {
        let phase = Phase::new("main")
            .system(Canvas::<u8>::clear)
            .system(wrap::<&Canvas<'_, &str>>)
            .system(wrap::<&dyn Draw<'_>>)
            .system(wrap::<fn(&u8)>);
        let mut game = Loop::builder().resource(Ran::new()).phase(phase).build().unwrap();
        game.remove_system(label).unwrap();
        game.update(Duration::ZERO);
        assert_eq!(game.resource::<Ran>().unwrap().len(), 3, "`{label}` names one of the four");
    }
}

//! What resembles a mistake that has an error of its own, and is none.

use helios::prelude::*;

mod ui {
    #[derive(Clone, Copy, Default, helios::State)]
    pub enum Screen {
        #[default]
        Menu,
    }

    #[derive(Default)]
    pub struct Counter(pub u8);
}

#[derive(Clone, Copy, Default, State)]
enum Screen {
    #[default]
    Game,
}

#[derive(Default)]
struct Counter(u8);

impl Counter {
    fn update(&mut self) {
        self.0 += 1;
    }
}

#[test]
fn an_implied_type_may_share_its_last_name_with_a_declared_one() {
    gameloop! {
        resources { ui::Counter }
        states { ui::Screen }
        main { pass(Screen::Game, ui::Screen::Menu) { Counter } }
    }

    let mut game = GameLoop::new();
    game.update(Duration::ZERO);
    assert_eq!((game.resource::<Counter>().0, game.resource::<ui::Counter>().0), (1, 0));
}

#[test]
fn a_trait_may_give_a_writer_send_and_one_listener_needs_no_brackets() {
    struct Sound(u8);

    trait Sender {
        fn send(&mut self, volume: u8);
    }

    impl Sender for EventWriter<'_, Sound> {
        fn send(&mut self, volume: u8) {
            self.push(Sound(volume));
        }
    }

    fn play(sound: &Sound, heard: &mut Counter) {
        heard.0 += sound.0;
    }

    gameloop! {
        events { immediate Sound[1] => play }
        resources { Counter }
        main { pass { |mut sounds: EventWriter<Sound>| sounds.send(7) } }
    }

    let mut game = GameLoop::new();
    game.update(Duration::ZERO);
    assert_eq!(game.resource::<Counter>().0, 7);
}

#[test]
fn a_read_of_the_users_own_is_called_on_a_reader() {
    trait Read {
        fn read(&self) -> usize;
    }
    impl<E> Read for EventReader<'_, E> {
        fn read(&self) -> usize {
            self.len()
        }
    }
    assert_eq!(helios::testing::reader(&[7, 8]).read(), 2);
}

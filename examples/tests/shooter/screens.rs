use helios::tick::Mode;
use helios_examples::Shooter;
use helios_examples::draw::Renderer;
use helios_examples::game::enemy::Kind;
use helios_examples::game::input::Key;
use helios_examples::game::score::Score;
use helios_examples::game::screen::Screen;
use helios_examples::game::ship::Ship;
use helios_examples::game::waves::Director;
use tiny_skia::IntSize;

use crate::player::{enemies, place, press, ship, started, wait};

fn lose(game: &mut Shooter) {
    game.resource_mut::<Ship>().lives = 1;
    place(game, Kind::Seeker, 0.0);
    wait(game, 1);
}

#[test]
fn keys_lead_through_the_screens_and_resuming_starts_no_new_game() {
    let mut game = Shooter::new(1);
    for (key, screen, games) in [
        (Key::Char('p'), Screen::Title, 0),
        (Key::Enter, Screen::Running, 1),
        (Key::Char('p'), Screen::Paused, 1),
        (Key::Char('p'), Screen::Running, 1),
        (Key::Escape, Screen::Paused, 1),
        (Key::Char('q'), Screen::Title, 1),
        (Key::Enter, Screen::Running, 2),
    ] {
        press(&mut game, [key]);
        assert_eq!((game.state(), game.resource::<Score>().games), (screen, games), "{key:?}");
    }
}

#[test]
fn a_pause_freezes_the_world_and_loses_no_wave() {
    let mut game = started();
    while enemies(&game).is_empty() {
        wait(&mut game, 1);
    }
    let frozen = format!("{:?}", enemies(&game));
    press(&mut game, [Key::Escape]);
    wait(&mut game, 300);
    assert_eq!(format!("{:?}", enemies(&game)), frozen);

    press(&mut game, [Key::Escape]);
    assert_eq!(game.resource::<Director>().wave, 1);
}

#[test]
fn the_last_life_ends_the_game_and_enter_starts_afresh() {
    let mut game = started();
    wait(&mut game, 90);
    game.resource_mut::<Score>().award(70);
    lose(&mut game);
    assert_eq!(game.state::<Screen>(), Screen::GameOver);

    press(&mut game, [Key::Enter]);
    let score = game.resource::<Score>();
    assert_eq!((score.points, score.best, game.resource::<Director>().wave), (0, 70, 0));
    assert_eq!((ship(&game).lives, enemies(&game).len()), (3, 0));
}

#[test]
fn every_screen_draws_something_of_its_own_and_survives_a_tiny_window() {
    let steps: [fn(&mut Shooter); 6] = [
        |game| wait(game, 1),
        |game| press(game, [Key::Enter]),
        |game| press(game, [Key::Escape]),
        |game| press(game, [Key::Console]),
        |game| press(game, [Key::Console, Key::Escape]),
        lose,
    ];
    let mut renderers = [(160, 90), (1, 1), (3, 200)].map(|(width, height)| {
        let mut renderer = Renderer::new(IntSize::from_wh(width, height).unwrap(), Mode::Inline);
        renderer.finish_loading();
        renderer
    });
    let mut game = Shooter::new(1);
    let mut last = None;
    for step in steps {
        step(&mut game);
        let [picture, ..] = renderers.each_mut().map(|renderer| renderer.draw(&game).clone());
        assert!(last.replace(picture) != last, "{:?}", game.state::<Screen>());
    }
}

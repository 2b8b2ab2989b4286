//! Breakout, drawn as text and played by an autopilot. `docs/tutorial.md` builds it step by step.

use helios::prelude::*;
use std::cmp::Ordering;

const WIDTH: i32 = 24;
const HEIGHT: i32 = 10;
const BRICK_WIDTH: i32 = 4;
const PADDLE_ROW: i32 = HEIGHT - 1;
/// How many cells the paddle covers on each side of its centre.
const PADDLE_REACH: i32 = 2;
/// The host's frame. It need not divide the simulation's step.
const FRAME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Mode {
    Title,
    Playing,
    GameOver,
    Won,
}

/// Input, which the host sends.
enum Key {
    Start,
    Left,
    Right,
    Release,
}

/// The ball has struck this brick.
#[derive(Debug, PartialEq)]
struct Hit(Brick);

/// A command, so that the wall stays the same for every system of a step.
struct RemoveBrick(Brick);

enum Sound {
    Bounce,
    Smash,
}

#[derive(Default)]
struct Ball {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
}

#[derive(Default)]
struct Paddle {
    x: i32,
    dx: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Brick {
    column: i32,
    row: i32,
}

#[derive(Default)]
struct Wall(Vec<Brick>);

#[derive(Default)]
struct Score(u32);

/// Counts the sounds that a real game would play.
#[derive(Default)]
struct Speaker {
    bounces: u32,
    smashes: u32,
}

/// The host's picture, which it lends for each frame.
#[derive(Default)]
struct Screen(String);

impl Paddle {
    fn covers(&self, x: i32) -> bool {
        (x - self.x).abs() <= PADDLE_REACH
    }
}

impl Wall {
    fn brick_at(&self, x: i32, y: i32) -> Option<Brick> {
        Some(Brick { column: x / BRICK_WIDTH, row: y }).filter(|brick| self.0.contains(brick))
    }
}

impl RemoveBrick {
    fn execute(self, wall: &mut Wall, mut mode: NextState<Mode>) {
        wall.0.retain(|&brick| brick != self.0);
        if wall.0.is_empty() {
            mode.set(Mode::Won);
        }
    }
}

impl Speaker {
    fn play(&mut self, sound: &Sound) {
        match sound {
            Sound::Bounce => self.bounces += 1,
            Sound::Smash => self.smashes += 1,
        }
    }
}

gameloop! {
    struct Breakout;
    fn update(screen: &mut Screen);

    resources { Ball, Paddle, Wall, Score, Speaker }
    states { Mode = Mode::Title }
    events {
        extern frame Key[16],
        pass Hit[1],
        immediate Sound[4, drop] => [Speaker::play],
    }
    commands { RemoveBrick[1] }

    enter(Mode::Playing) { new_game }

    pre { pass(!Mode::Playing) { start_on_key } }
    main(Mode::Playing) fixed(hz = 20) {
        pass { steer, bounce, strike, fly }
        commit
        pass { smash }
    }
    post { pass { draw } }
}

fn start_on_key(keys: EventReader<Key>, mut mode: NextState<Mode>) {
    if keys.iter().any(|key| matches!(key, Key::Start)) {
        mode.set(Mode::Playing);
    }
}

fn new_game(ball: &mut Ball, paddle: &mut Paddle, wall: &mut Wall, score: &mut Score) {
    *paddle = Paddle { x: WIDTH / 2, dx: 0 };
    *ball = Ball { x: paddle.x, y: PADDLE_ROW - 1, dx: 1, dy: -1 };
    let row_of_bricks = |row| (0..WIDTH / BRICK_WIDTH).map(move |column| Brick { column, row });
    wall.0 = (1..=3).flat_map(row_of_bricks).collect();
    score.0 = 0;
}

fn steer(keys: EventReader<Key>, paddle: &mut Paddle) {
    for key in keys {
        match key {
            Key::Left => paddle.dx = -1,
            Key::Right => paddle.dx = 1,
            Key::Release => paddle.dx = 0,
            Key::Start => {}
        }
    }
    paddle.x = (paddle.x + paddle.dx).clamp(PADDLE_REACH, WIDTH - 1 - PADDLE_REACH);
}

fn bounce(ball: &mut Ball, paddle: &Paddle, mut sounds: EventWriter<Sound>) {
    if !(0..WIDTH).contains(&(ball.x + ball.dx)) {
        ball.dx = -ball.dx;
    }
    if ball.y + ball.dy == PADDLE_ROW && paddle.covers(ball.x) {
        ball.dy = -1;
        sounds.push(Sound::Bounce);
    } else if ball.y == 0 {
        ball.dy = 1;
    }
}

fn strike(ball: &mut Ball, wall: &Wall, mut hits: EventWriter<Hit>) {
    if let Some(brick) = wall.brick_at(ball.x, ball.y) {
        ball.dy = -ball.dy;
        hits.push(Hit(brick));
    }
}

fn fly(ball: &mut Ball, mut mode: NextState<Mode>) {
    ball.x += ball.dx;
    ball.y += ball.dy;
    if ball.y > PADDLE_ROW {
        mode.set(Mode::GameOver);
    }
}

fn smash(
    hits: EventReader<Hit>,
    score: &mut Score,
    mut removals: CommandWriter<RemoveBrick>,
    mut sounds: EventWriter<Sound>,
) {
    for &Hit(brick) in hits {
        score.0 += 10;
        removals.push(RemoveBrick(brick));
        sounds.push(Sound::Smash);
    }
}

fn draw(screen: &mut Screen, mode: &Mode, ball: &Ball, paddle: &Paddle, wall: &Wall) {
    let glyph = |x, y| match wall.brick_at(x, y) {
        _ if (x, y) == (ball.x, ball.y) => 'o',
        Some(_) => '#',
        None if y == PADDLE_ROW && paddle.covers(x) => '=',
        None => '.',
    };
    screen.0.clear();
    match mode {
        Mode::Title => screen.0.push_str("BREAKOUT: press Start\n"),
        Mode::GameOver => screen.0.push_str("GAME OVER\n"),
        Mode::Won => screen.0.push_str("YOU WIN\n"),
        Mode::Playing => {
            for y in 0..HEIGHT {
                screen.0.extend((0..WIDTH).map(|x| glyph(x, y)));
                screen.0.push('\n');
            }
        }
    }
}

fn autopilot(game: &Breakout) -> Key {
    if game.state::<Mode>() == Mode::Title {
        return Key::Start;
    }
    match game.resource::<Ball>().x.cmp(&game.resource::<Paddle>().x) {
        Ordering::Less => Key::Left,
        Ordering::Equal => Key::Release,
        Ordering::Greater => Key::Right,
    }
}

/// Plays one game to its end, and shows each frame.
fn play(player: impl Fn(&Breakout) -> Key, mut show: impl FnMut(&Time, &Screen)) -> Breakout {
    let (mut game, mut screen) = (Breakout::new(), Screen::default());
    while matches!(game.state::<Mode>(), Mode::Title | Mode::Playing) {
        game.send(player(&game)).expect("a step reads the keys every few frames");
        game.update(FRAME, &mut screen);
        show(game.time(), &screen);
    }
    game
}

fn main() {
    let game = play(autopilot, |time, screen| {
        if time.frame() % 200 == 0 {
            println!("{}", screen.0);
        }
    });
    let (Score(score), Speaker { bounces, smashes }) = (game.resource(), game.resource());
    println!("{:?}: {score} points, {bounces} bounces, {smashes} smashes", game.state::<Mode>());
}

#[cfg(test)]
mod tests {
    use super::*;
    use helios::testing::Events;

    #[test]
    fn the_autopilot_clears_the_wall() {
        let game = play(autopilot, |_, _| {});
        assert_eq!(game.state::<Mode>(), Mode::Won);
        assert_eq!((game.resource::<Score>().0, game.resource::<Speaker>().smashes), (180, 18));
    }

    #[test]
    fn an_idle_player_loses_and_can_start_again() {
        let mut game = play(|_| Key::Start, |_, _| {});
        assert_eq!(game.state::<Mode>(), Mode::GameOver);
        assert_ne!(game.resource::<Score>().0, 0);

        game.send(Key::Start).unwrap();
        // One frame reads the key, and the next applies the state.
        for _ in 0..2 {
            game.update(Duration::ZERO, &mut Screen::default());
        }
        assert_eq!((game.state::<Mode>(), game.resource::<Score>().0), (Mode::Playing, 0));
    }

    #[test]
    fn striking_a_brick_turns_the_ball_and_reports_the_hit() {
        let brick = Brick { column: 1, row: 3 };
        let mut ball = Ball { x: BRICK_WIDTH, y: 3, dx: 1, dy: -1 };
        let mut hits = Events::new();
        strike(&mut ball, &Wall(vec![brick]), hits.writer());
        assert_eq!((ball.dy, hits.pushed()), (1, &[Hit(brick)][..]));
    }
}

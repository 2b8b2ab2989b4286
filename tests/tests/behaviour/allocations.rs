//! A serial loop allocates only in `new` and where `grow` says so.

use helios_tests::allocations::count;

use crate::support::*;

busy_game!(
    #[derive(Clone)]
    #[cfg_attr(feature = "dynamic", dynamic(Twin))]
    Game
);

#[test]
fn nothing_allocates_from_the_first_update_on() {
    let mut game = Game::new();
    assert_eq!(count(|| play_busy_game!(game, 0..500)), 0);
    assert!(game.stats().iter().all(|channel| channel.high_water > 0), "{}", game.stats());
    assert!(game.stats().iter().any(|channel| channel.dropped > 0), "{}", game.stats());
}

#[test]
#[cfg(feature = "dynamic")]
fn the_twin_allocates_nothing_in_a_steady_frame() {
    let mut game = Twin::new();
    play_busy_game!(game, 0..20);
    assert_eq!(count(|| play_busy_game!(game, 20..500)), 0);
}

#[test]
fn the_hosts_other_calls_allocate_nothing() {
    let mut game = Game::new();
    let allocations = count(|| {
        game.start();
        game.set_state(game.state::<Weather>());
        game.run(|_: &mut Checksum, _: &Time| ());
        assert_eq!(game.events::<Key>().len() + game.stats().len(), 8);
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_clone_has_its_room_reserved() {
    let mut copy = Game::new().clone();
    assert_eq!(count(|| play_busy_game!(copy, 0..100)), 0);
}

#[test]
fn clone_from_allocates_nothing() {
    let [mut game, mut snapshot] = [Game::new(), Game::new()];
    let allocations = count(|| {
        for frame in 0..100 {
            snapshot.clone_from(&game);
            play_busy_game!(game, frame..frame + 3);
            game.clone_from(&snapshot);
            play_busy_game!(game, frame..=frame);
        }
    });
    assert_eq!(allocations, 0);
}

#[test]
fn clone_from_reuses_a_resources_own_room() {
    gameloop! {
        #[derive(Clone)]
        struct Crowd;
        resources { Vec<u8> = vec![0; 100] }
        main {}
    }
    let [crowd, mut snapshot] = [Crowd::new(), Crowd::new()];
    assert_eq!(count(|| snapshot.clone_from(&crowd)), 0);
}

#[test]
fn a_grown_channel_keeps_its_room_and_so_does_its_clone() {
    fn flood(
        mut events: (EventWriter<Hit>, EventWriter<Key>, EventWriter<Died>),
        mut spawns: CommandWriter<Spawn>,
    ) {
        events.0.extend((0..100).map(Hit));
        events.1.extend((0..100).map(Key));
        events.2.extend((0..100).map(Died));
        spawns.extend((0..100).map(Spawn));
    }
    gameloop! {
        #[derive(Clone)]
        struct Flood;
        events { pass Hit[1, grow], extern frame Key[1, grow], frame Died[1, hold, grow] }
        commands { Spawn[1, grow] => |_: Spawn| () }
        main { pass { flood } commit pass { |_: EventReader<Hit>, _: EventReader<Died>| () } }
    }
    let allocations = |game: &mut Flood| count(|| (0..4).for_each(|_| game.update(TICK)));
    let mut game = Flood::new();
    assert_ne!(allocations(&mut game), 0);
    assert_eq!(allocations(&mut game), 0);
    assert_eq!(allocations(&mut game.clone()), 0);
}

#[test]
fn a_grown_stream_allocates_nothing_in_a_steady_frame() {
    fn flood(_: EventReader<Hit>, mut hits: EventWriter<Hit>) {
        hits.extend((0..100).map(Hit));
    }
    twins! { events { stream Hit[1, grow] } main { pass { flood, ignore::<Hit> } } }
    on_both!(|game| {
        let mut allocations = || count(|| (0..20).for_each(|_| game.update(TICK)));
        assert_ne!(allocations(), 0);
        assert_eq!(allocations(), 0);
    });
}

#[test]
fn restoring_a_snapshot_from_before_the_growth_does_not_enlarge_the_loop_each_time() {
    fn flood(
        mut events: (EventWriter<Hit>, EventWriter<Key>, EventWriter<Died>, EventWriter<Sound>),
        mut spawns: CommandWriter<Spawn>,
    ) {
        events.0.extend((0..1000).map(Hit));
        events.1.extend((0..1000).map(Key));
        events.2.extend((0..1000).map(Died));
        events.3.extend((0..1000).map(Sound));
        spawns.extend((0..1000).map(Spawn));
    }
    gameloop! {
        #[derive(Clone)]
        struct Flood;
        events {
            pass Hit[16, grow],
            stream Key[16, grow],
            frame Died[16, hold, grow],
            immediate Sound[16, grow] => [|_: &Sound| ()],
        }
        commands { Spawn[16, grow] => |_: Spawn| () }
        main { pass { flood } commit pass { ignore::<Hit>, ignore::<Key>, ignore::<Died> } }
    }
    let mut game = Flood::new();
    let checkpoint = game.clone();
    let mut restore_and_run = |_| {
        game.clone_from(&checkpoint);
        game.update(TICK);
    };
    (0..5).for_each(&mut restore_and_run);
    assert_eq!(count(|| (0..100).for_each(restore_and_run)), 0);
}

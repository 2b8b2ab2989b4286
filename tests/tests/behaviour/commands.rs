//! Commands and managers.

use crate::support::*;

/// A command whose handler pushes the next lower one, down to zero.
struct Countdown(u32);

impl Countdown {
    fn execute(self, mut next: CommandWriter<Self>) {
        if let Some(lower) = self.0.checked_sub(1) {
            next.push(Self(lower));
        }
    }
}

#[test]
fn commands_run_in_push_order_across_types_systems_and_passes() {
    fn mix(mut spawns: CommandWriter<Spawn>, mut damage: CommandWriter<Damage>) {
        spawns.push(Spawn(7));
        damage.push(Damage(8));
        spawns.extend([Spawn(9)]);
    }
    twins! {
        commands { Spawn[4], Damage[4] }
        main { pass { order::<Damage>, mix } commit pass { order::<Damage>, a } }
    }
    on_both!(|game| assert_frames!(game, ["a Damage(1) Spawn(7) Damage(8) Spawn(9) Damage(2)"]));
}

#[test]
fn a_loop_without_a_phase_runs_what_is_submitted() {
    twins! { commands { extern Damage[1] } }
    on_both!(|game| for amount in 1..4 {
        assert!(game.submit(Damage(amount)).is_ok());
        assert_eq!(frame!(game), format!("Damage({amount})"));
    });
}

#[test]
fn the_later_of_an_insert_and_a_remove_decides() {
    struct Insert;
    struct Remove;
    fn insert(mut commands: CommandWriter<Insert>) {
        commands.push(Insert);
    }
    fn remove(mut commands: CommandWriter<Remove>) {
        commands.push(Remove);
    }
    twins! {
        resources { Option<Score> }
        commands {
            Insert[1] => |_: Insert, item: &mut Option<Score>| *item = Some(Score(1)),
            Remove[1] => |_: Remove, item: &mut Option<Score>| *item = None,
        }
        main {
            pass if is_first_frame { remove, insert }
            pass if !is_first_frame { insert, remove }
        }
    }
    on_both!(|game| {
        game.update(TICK);
        assert!(game.resource::<Option<Score>>().is_some());
        game.update(TICK);
        assert!(game.resource::<Option<Score>>().is_none());
    });
}

#[test]
fn a_handlers_commands_run_in_the_same_flush_after_those_waiting() {
    fn fan_out(key: Key, log: &mut Log, mut to: (CommandWriter<Damage>, CommandWriter<Spawn>)) {
        log.note(format_args!("{key:?}"));
        to.0.push(Damage(8));
        to.1.push(Spawn(9));
    }
    twins! {
        commands { Spawn[4], Damage[4], Key[4] => fan_out }
        main { pass { order::<Key>, order::<Spawn> } commit(FlushCommands) pass { a } }
    }
    on_both!(|game| assert_frames!(game, ["Key(1) Spawn(2) Damage(8) Spawn(9) a"]));
}

#[test]
fn a_handler_takes_its_command_after_a_mutable_reference_and_any_other_parameters() {
    #[derive(Default)]
    struct Spawner(Vec<(u32, u64, Mode)>);
    impl Spawner {
        fn spawn(&mut self, spawn: Spawn, time: &Time, mode: &Mode, next: NextState<Mode>) {
            self.0.push((spawn.0, time.frame(), *mode));
            play(next);
        }
    }
    fn hurt(score: &mut Score, damage: Damage) {
        score.0 += damage.0;
    }
    twins! {
        resources { Spawner, Score }
        states { Mode }
        commands { Spawn[4] => Spawner::spawn, Damage[4] => hurt }
        main { pass { order::<Spawn>, order::<Damage> } }
    }
    on_both!(|game| {
        game.update(TICK);
        game.update(TICK);
        assert_eq!(game.resource::<Spawner>().0, [(1, 0, Mode::Title), (3, 1, Mode::Running)]);
        assert_eq!(game.resource::<Score>().0, 6);
    });
}

#[test]
fn a_spawned_entity_appears_at_the_commit_point() {
    fn census(world: &hecs::World, log: &mut Log) {
        log.note(world.len());
    }
    fn spawn(spawn: Spawn, world: &mut hecs::World) {
        world.spawn((spawn,));
    }
    twins! {
        resources { hecs::World }
        commands { Spawn[4] => spawn }
        main { pass { order::<Spawn> } pass { census } commit(Structural) pass { census } }
    }
    on_both!(|game| assert_frames!(game, ["0 1", "1 2"]));
}

#[test]
fn order_survives_a_queue_that_grows_during_a_flush() {
    fn split(spawn: Spawn, log: &mut Log, mut spawns: CommandWriter<Spawn>) {
        log.note(spawn.0);
        if spawn.0 < 8 {
            spawns.extend([Spawn(spawn.0 * 2), Spawn(spawn.0 * 2 + 1)]);
        }
    }
    twins! {
        commands { Spawn[1, grow] => split, Damage[1] }
        main { pass { order::<Spawn>, order::<Damage> } }
    }
    on_both!(|game| assert_frames!(game, ["1 Damage(2) 2 3 4 5 6 7 8 9 10 11 12 13 14 15"]));
}

#[test]
fn each_flush_may_chain_a_million_commands_through_a_capacity_of_one_and_no_more() {
    twins! {
        commands { extern Countdown[1] }
        main {}
    }
    on_both!(|game| {
        for length in [1_000_000, 10] {
            assert!(game.submit(Countdown(length)).is_ok());
            game.update(TICK);
        }
        assert!(game.submit(Countdown(1_000_001)).is_ok());
        panic_of(|| game.update(TICK)).assert_mentions(&["Countdown"]);
    });
}

#[test]
fn large_queues_may_chain_sixteen_times_their_summed_capacity() {
    twins! {
        commands { Spawn[60_000], extern Countdown[5_000] }
        main {}
    }
    on_both!(|game| {
        assert!(game.submit(Countdown(16 * 65_000)).is_ok());
        game.update(TICK);
        assert!(game.submit(Countdown(u32::MAX)).is_ok());
        panic_of(|| game.update(TICK)).assert_mentions(&["Countdown"]);
    });
}

#[test]
fn managers_run_after_the_commands_in_written_order() {
    twins! {
        commands { Spawn[4] }
        managers { b, Janitor }
        managers { a }
        main { pass { order::<Spawn> } }
    }
    on_both!(|game| assert_frames!(game, ["b flush a b flush a Spawn(1) b flush a"]));
}

#[test]
fn a_managers_commands_wait_for_the_next_flush_even_in_the_next_frame() {
    twins! {
        commands { Spawn[1] }
        managers { order::<Spawn> }
        main { pass { a } commit(Structural) pass { b } }
    }
    on_both!(|game| {
        assert_frames!(game, ["Spawn(1) a Spawn(2) b Spawn(3)", "a Spawn(4) b Spawn(5)"]);
    });
}

#[test]
fn a_manager_keeps_what_its_handler_gives_it_until_it_is_flushed() {
    #[derive(Default)]
    struct Spawner(Vec<Spawn>);
    impl Spawner {
        fn queue(&mut self, spawn: Spawn) {
            self.0.push(spawn);
        }
        fn flush(&mut self, mut confirmations: EventWriter<Key>) {
            confirmations.extend(self.0.drain(..).map(|spawn| Key(spawn.0)));
        }
    }
    twins! {
        events { frame Key[4] }
        commands { Spawn[4] => Spawner::queue }
        managers { Spawner }
        main {
            pass { read::<Key>, order::<Spawn> }
            commit(FlushCommands)
            pass { |spawner: &Spawner, log: &mut Log| log.batch(&spawner.0) }
        }
    }
    on_both!(|game| assert_frames!(game, ["Key[] Spawn[1]", "Key[1] Spawn[2]"]));
}

#[test]
fn a_command_from_any_source_runs_at_the_first_flush_after_it() {
    fn relay(key: Key, mut spawns: CommandWriter<Spawn>) {
        spawns.push(Spawn(key.0));
    }
    fn order_and_refuse(log: &mut Log, damage: CommandWriter<Damage>) -> bool {
        order(log, damage);
        false
    }
    twins! {
        commands { Spawn[4], Damage[4], extern Key[4] => relay }
        exit(Mode::Title) { order::<Key> }
        pre(Mode::Paused) fixed(hz = 100) { pass { d } }
        main {
            commit(FlushCommands)
            pass if order_and_refuse { d }
            commit(FlushCommands)
            pass { a, play }
            commit(ApplyStates)
            pass { b }
        }
    }
    on_both!(|game| {
        assert_frames!(game, ["Damage(1) a Spawn(2) b"]);
        game.submit(Key(9)).unwrap();
        assert_frames!(game, ["Spawn(9) Damage(3) a b"]);
    });
}

//! A steady frame allocates nothing, before an edit or after it.

use helios::CommitPoint;
use helios::dynamic::{Command, Event, Loop, Phase, System};
use helios::prelude::*;
use helios_tests::allocations::{CountingAllocator, count};

use crate::support::{HZ, Heal, Hit, Mode, STEP, collide, is_running};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn toggle(mode: &Mode, mut next: NextState<Mode>) {
    next.set(if is_running(mode) { Mode::Paused } else { Mode::Running });
}

fn relay(hits: EventReader<Hit>, mut bytes: EventWriter<u8>) {
    bytes.extend(hits.iter().map(|_| 1));
}

fn order(bytes: EventReader<u8>, mut heals: CommandWriter<Heal>) {
    heals.extend(bytes.iter().map(|&byte| Heal(byte.into())));
}

#[test]
fn no_frame_allocates() {
    let pre = Phase::new("pre").system(collide).system(toggle);
    let main = Phase::new("main").fixed(HZ, 2).system(System::new(relay).run_if(is_running));
    let mut game = Loop::builder()
        .lend_mut::<u64>()
        .state(Mode::Running)
        .event(Event::<Hit>::frame(8).hold().external())
        .event(Event::<u8>::pass(16))
        .event(Event::<u32>::immediate(32).listener(|_: &u32, heard: &mut u64| *heard += 1))
        .command(
            Command::new(32, |_: Heal, mut sounds: EventWriter<u32>| sounds.push(0)).external(),
        )
        .enter(Mode::Paused, || {})
        .manager(|| {})
        .phase(pre)
        .phase(main.commit(CommitPoint::Structural).system(order))
        .build()
        .unwrap();
    let play = |game: &mut Loop| {
        let mut heard = 0_u64;
        let allocations = count(|| {
            for _ in 0..20 {
                game.send(Hit(0)).unwrap();
                game.submit(Heal(0)).unwrap();
                game.update_with(STEP * 3 / 4, &mut heard);
            }
        });
        assert!(heard > 40);
        allocations
    };
    assert_eq!(play(&mut game), 0);
    let late = Phase::new("post").fixed(HZ, 4).system(|_: EventReader<Hit>| {}).system(collide);
    game.add_phase_after("main", late).unwrap();
    assert_eq!(play(&mut game), 0);
}

/// The manager's last push was bound for `draw`. A new first phase sends it to a lane with a backlog.
#[test]
fn an_edit_makes_room_for_the_events_that_it_redirects() {
    fn offer(mut hits: EventWriter<Hit>) {
        _ = hits.try_push(Hit(0));
    }
    let count_hits = |hits: EventReader<Hit>, seen: &mut usize| *seen += hits.len();
    let mut game = Loop::builder()
        .resource(0_usize)
        .event(Event::<Hit>::phase(1).allow_lost_events())
        .manager(offer)
        .phase(Phase::new("simulate").fixed(HZ, 1).system(count_hits))
        .phase(Phase::new("draw").system(offer))
        .build()
        .unwrap();
    game.update(Duration::ZERO);
    game.update(Duration::ZERO);
    game.add_phase_before("simulate", Phase::new("input").system(offer)).unwrap();
    assert_eq!(count(|| game.update(Duration::ZERO)), 0);
    game.update(STEP);
    assert_eq!(game.resource::<usize>(), Some(&4));
}

//! Passes that are large enough to be compiled or scheduled in another way.

use crate::support::*;

type Ran = Vec<u32>;

fn note<const N: u32>(ran: &mut Ran) {
    ran.push(N);
}

fn divides<const N: u32>(number: &u32) -> bool {
    number.is_multiple_of(N)
}

fn twice(ran: &Ran) -> ShouldRun {
    if ran.contains(&0) { ShouldRun::Yes } else { ShouldRun::YesAndCheckAgain }
}

fn for_ever() -> ShouldRun {
    ShouldRun::NoAndCheckAgain
}

macro_rules! with_forty {
    ($callback:ident) => {
        $callback!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40);
    };
}

#[test]
fn many_conditions_keep_their_answers_formulas_and_rounds() {
    macro_rules! declare {
        ($($n:literal)+) => {
            twins! {
                resources { Ran, u32 = 35 }
                main {
                    pass {
                        $(note::<$n> if divides::<$n>,)+
                        note::<41> if divides::<70> || divides::<1_000>,
                        note::<42> if !divides::<71> && !divides::<72>,
                        note::<43>,
                        note::<0> if twice,
                    }
                }
            }
        };
    }
    with_forty!(declare);
    on_both!(|game| {
        game.update(TICK);
        assert_eq!(*game.resource::<Ran>(), [1, 5, 7, 35, 42, 43, 0, 0]);
    });
}

#[test]
fn the_endless_one_of_many_conditions_is_named() {
    macro_rules! declare {
        ($($n:literal)+) => {
            gameloop! {
                resources { Ran, u32 = 1 }
                main { pass { $(note::<$n> if divides::<$n>,)+ note::<0> if for_ever } }
            }
        };
    }
    with_forty!(declare);
    panic_of(|| GameLoop::new().update(TICK)).assert_mentions(&["`for_ever`"]);
}

#[test]
#[cfg(feature = "parallel")]
fn a_chain_goes_on_while_a_system_that_began_beside_it_still_runs() {
    use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

    fn link(links: &AtomicU32, _: &mut Score) {
        links.fetch_add(1, SeqCst);
    }
    /// With a wait for each group, the second link would never start.
    fn long(links: &AtomicU32) {
        let began = std::time::Instant::now();
        while links.load(SeqCst) < 3 {
            assert!(began.elapsed().as_secs() < 30, "the chain is waiting");
            std::thread::sleep(ms(1));
        }
    }
    twins! {
        resources { AtomicU32, Score }
        main { parallel pass { long, link, link if (|| false), link, link } }
    }
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    pool.install(|| {
        on_both!(|game| {
            game.update(TICK);
            assert_eq!(game.resource::<AtomicU32>().load(SeqCst), 3);
        });
    });
}

#[test]
#[cfg(all(feature = "parallel", feature = "dynamic"))]
fn a_pass_that_forks_at_every_step_does_not_overflow_the_stack() {
    use std::sync::LazyLock;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use helios::dynamic::{Loop, Phase, System};

    const STEPS: usize = 3_000;
    static LABELS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=STEPS).map(|step| format!("s{step}")).collect());
    let count = || System::parallel(|count: &AtomicU32| _ = count.fetch_add(1, Relaxed));
    let labels: Vec<&str> = LABELS.iter().map(String::as_str).collect();
    let first = Phase::new("main").parallel_pass(()).system(count().label(labels[0]));
    let phase = labels.windows(2).fold(first, |phase, pair| {
        phase.system(count().after(pair[0])).system(count().label(pair[1]).after(pair[0]))
    });
    let mut game: Loop = Loop::builder().resource(AtomicU32::new(0)).phase(phase).build().unwrap();
    game.update(TICK);
    assert_eq!(game.resource::<AtomicU32>().unwrap().load(Relaxed) as usize, 2 * STEPS + 1);
}

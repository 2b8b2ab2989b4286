use std::num::NonZeroU32;
use std::rc::Rc;

use helios::spawn::{Handle, Pool};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_full_pool_hands_the_value_back() {
    let mut pool = Pool::new(1);
    pool.insert('a').unwrap();
    assert_eq!(pool.insert('b').unwrap_err().0, 'b');
    assert_eq!(pool.values(), ['a']);
    assert_eq!(Pool::new(0).insert('c').unwrap_err().0, 'c');
}

#[test]
fn a_slot_retires_at_its_generation_limit_and_no_handle_revives() {
    let mut pool = Pool::with_generation_limit(2, NonZeroU32::new(5).unwrap());
    let mut stale = Vec::new();
    while let Ok(handle) = pool.insert(stale.len()) {
        assert!(stale.iter().all(|&old| pool.get(old).is_none()));
        assert_eq!(pool.remove(handle), Some(stale.len()));
        stale.push(handle);
        assert!(stale.len() <= 10, "a generation wrapped");
    }
    let slots: Vec<_> = stale.iter().map(|handle| handle.index()).collect();
    assert_eq!(slots, [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);
    assert_eq!((pool.len(), pool.free_slots(), pool.capacity()), (0, 0, 2));
}

#[test]
fn a_handle_from_a_larger_pool_finds_nothing() {
    let mut large = Pool::new(3);
    let handles = [0, 1, 2].map(|value| large.insert(value).unwrap());
    let mut small = Pool::new(1);
    small.insert(9).unwrap();
    assert_eq!((small.remove(handles[2]), small.len()), (None, 1));
}

#[test]
fn every_value_is_dropped_once() {
    let value = Rc::new(());
    let mut pool = Pool::new(4);
    let handles = [(); 4].map(|()| pool.insert(value.clone()).unwrap());
    pool.remove(handles[1]);
    pool.retain(|handle, _| handle != handles[0]);
    assert_eq!(Rc::strong_count(&value), 3);
    drop(pool);
    assert_eq!(Rc::strong_count(&value), 1);
}

#[test]
#[cfg(target_pointer_width = "64")]
#[should_panic(expected = "a pool holds at most 4294967295 values")]
fn an_impossible_capacity_is_refused() {
    Pool::<()>::new(1 << 32);
}

#[derive(Clone, Debug)]
enum Action {
    Insert,
    Remove(prop::sample::Index),
    IncrementAndKeepEven,
    Clear,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        12 => Just(Action::Insert),
        8 => any::<prop::sample::Index>().prop_map(Action::Remove),
        2 => Just(Action::IncrementAndKeepEven),
        1 => Just(Action::Clear),
    ]
}

fn increment_is_even(value: &mut usize) -> bool {
    *value += 1;
    value.is_multiple_of(2)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_pool_agrees_with_a_list_of_every_handle(actions in prop::collection::vec(action(), 0..80)) {
        const SLOTS: usize = 6;
        let mut pool = Pool::new(SLOTS);
        let mut model: Vec<(Handle<usize>, Option<usize>)> = Vec::new();
        for action in actions {
            match action {
                Action::Insert if pool.len() == SLOTS => prop_assert!(pool.insert(0).is_err()),
                Action::Insert => model.push((pool.insert(model.len()).unwrap(), Some(model.len()))),
                Action::Remove(_) if model.is_empty() => {}
                Action::Remove(index) => {
                    let (handle, value) = index.get_mut(&mut model);
                    prop_assert_eq!(pool.remove(*handle), value.take());
                }
                Action::IncrementAndKeepEven => {
                    pool.retain(|_, value| increment_is_even(value));
                    for (_, value) in &mut model {
                        value.take_if(|value| !increment_is_even(value));
                    }
                }
                Action::Clear => {
                    pool.clear();
                    for (_, value) in &mut model {
                        *value = None;
                    }
                }
            }
            for &(handle, value) in &model {
                prop_assert_eq!(pool.get(handle).copied(), value);
            }
            let live = model.iter().filter(|(_, value)| value.is_some()).count();
            prop_assert_eq!((pool.len(), pool.free_slots()), (live, SLOTS - live));
            prop_assert!(pool.iter().all(|(handle, &value)| model.contains(&(handle, Some(value)))));
        }
    }
}

use helios::testing;
use helios::tick::{Adapter, Scene};
use helios_tests::allocations;

use crate::probe::{FRAME, Probe, Probes, enabled_component, enabled_entity, scene, ticks};

#[test]
fn a_full_scene_hands_the_object_back() {
    let mut scene = Probes::new(Probe("game"), 1, 1);
    let a = enabled_entity(&mut scene, "a");
    enabled_component(&mut scene, a, "x");
    assert_eq!(scene.add(Probe("b")).unwrap_err().0, Probe("b"));
    assert_eq!(scene.attach(a, Probe("y")).unwrap_err().0, Probe("y"));
}

#[test]
fn stale_ids_do_not_reach_the_objects_that_took_their_slots() {
    let removals: [fn(&mut Probes, _); 2] =
        [|scene, id| assert_eq!(scene.remove(id), Some(Probe("old"))), |scene, _| scene.clear()];
    for remove in removals {
        let mut scene = Probes::new(Probe("game"), 1, 2);
        let old = enabled_entity(&mut scene, "old");
        let old_part = enabled_component(&mut scene, old, "old_part");
        remove(&mut scene, old);
        let new = enabled_entity(&mut scene, "new");
        let part = enabled_component(&mut scene, new, "part");

        scene.switches_mut().disable(old);
        scene.switches_mut().forbid(old_part);
        assert!(!scene.switches().can_tick(old));
        assert!(scene.attach(old, Probe("orphan")).is_err());
        assert!(scene.entity(old).is_none() && scene.entity_mut(old).is_none());
        assert!(scene.component(old_part).is_none() && scene.component_mut(old_part).is_none());
        assert_eq!((scene.remove(old), scene.detach(old_part)), (None, None));

        assert_eq!(ticks(&mut scene), "new.tick part.of.new");
        assert_eq!(scene.component(part), Some(&Probe("part")));
    }
}

#[test]
fn entities_lists_the_disabled_too() {
    let mut scene = scene();
    let a = scene.add(Probe("a")).unwrap();
    *scene.entity_mut(a).unwrap() = Probe("renamed");
    assert_eq!(scene.entities().collect::<Vec<_>>(), [(a, &Probe("renamed"))]);
}

#[test]
fn churning_ticking_and_restoring_allocate_nothing() {
    let counter = || Adapter::new(0_u32, |count, _: f32| *count += 1);
    let mut scene = Scene::new(counter(), 3, 3);
    let mut snapshot = scene.clone();
    let allocations = allocations::count(|| {
        // Many entities come and go between two ticks.
        for _ in 0..100 {
            let ids = [(); 3].map(|()| scene.add(counter()).unwrap());
            for id in ids {
                scene.attach(id, counter()).unwrap();
                scene.switches_mut().enable(id);
            }
            for id in ids {
                scene.remove(id);
            }
        }
        let id = scene.add(counter()).unwrap();
        scene.switches_mut().enable(id);
        snapshot.clone_from(&scene);
        scene.update(&testing::time(FRAME), &mut ());
        scene.remove(id);
        scene.clone_from(&snapshot);
        scene.update(&testing::time(FRAME), &mut ());
        assert_eq!((*scene.module, **scene.entity(id).unwrap()), (1, 1));
    });
    assert_eq!(allocations, 0);
}

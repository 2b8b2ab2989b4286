use helios::tick::ObjectId;

use crate::probe::{Probe, Probes, enabled_component, enabled_entity, frame, scene, ticks};

/// Whether it ticks now, and whether it ever can.
fn ask(scene: &Probes, id: impl Into<ObjectId> + Copy) -> (bool, bool) {
    (scene.switches().is_ticking(id), scene.switches().can_tick(id))
}

#[test]
fn entities_and_components_are_each_off_until_enabled() {
    let mut scene = scene();
    let a = scene.add(Probe("a")).unwrap();
    let x = scene.attach(a, Probe("x")).unwrap();
    assert_eq!([ask(&scene, a), ask(&scene, x)], [(false, true); 2]);
    assert_eq!(frame(&mut scene, &[]), "game.pre game.tick game.post");

    scene.switches_mut().enable(a);
    assert_eq!(ticks(&mut scene), "a.tick");
    scene.switches_mut().enable(x);
    assert_eq!(ticks(&mut scene), "a.tick x.of.a");
    assert_eq!([ask(&scene, a), ask(&scene, x)], [(true, true); 2]);
}

#[test]
fn components_stop_and_start_with_their_owner() {
    let mut scene = scene();
    let a = enabled_entity(&mut scene, "a");
    let x = enabled_component(&mut scene, a, "x");
    scene.switches_mut().disable(a);
    assert_eq!((ticks(&mut scene).as_str(), ask(&scene, x)), ("", (false, true)));
    scene.switches_mut().enable(a);
    assert_eq!(ticks(&mut scene), "a.tick x.of.a");
}

#[test]
fn what_is_forbidden_never_ticks_again() {
    let mut scene = scene();
    let [a, b] = ["a", "b"].map(|name| enabled_entity(&mut scene, name));
    let [x, y] = [(a, "x"), (b, "y")].map(|(id, name)| enabled_component(&mut scene, id, name));
    scene.switches_mut().forbid(a);
    scene.switches_mut().forbid(y);
    for id in [ObjectId::from(a), x.into(), y.into()] {
        scene.switches_mut().disable(id);
        assert!(!scene.switches_mut().enable(id));
        assert_eq!(ask(&scene, id), (false, false));
    }
    assert_eq!(ticks(&mut scene), "b.tick");
}

#[test]
fn disabling_in_mid_stage_takes_effect_at_once() {
    let mut scene = scene();
    let [_, b] = ["a", "b"].map(|name| enabled_entity(&mut scene, name));
    assert_eq!(
        frame(&mut scene, &[("a.tick", b.into(), false)]),
        "game.pre a.pre b.pre game.tick a.tick game.post a.post"
    );
}

#[test]
fn an_entity_that_disables_itself_stops_its_components_too() {
    let mut scene = scene();
    let a = enabled_entity(&mut scene, "a");
    enabled_component(&mut scene, a, "x");
    enabled_component(&mut scene, a, "y");
    assert_eq!(
        frame(&mut scene, &[("x.of.a", a.into(), false)]),
        "game.pre a.pre game.tick a.tick x.of.a game.post"
    );
}

#[test]
fn an_entity_enabled_in_mid_stage_joins_the_next_stage_wherever_it_stands() {
    let mut scene = scene();
    let a = scene.add(Probe("a")).unwrap();
    enabled_entity(&mut scene, "b");
    let c = scene.add(Probe("c")).unwrap();
    assert_eq!(
        frame(&mut scene, &[("b.pre", a.into(), true), ("game.tick", c.into(), true)]),
        "game.pre b.pre game.tick a.tick b.tick game.post a.post b.post c.post"
    );
}

#[test]
fn a_component_enabled_in_mid_tick_takes_its_next_turn() {
    let mut scene = scene();
    let a = enabled_entity(&mut scene, "a");
    let x = scene.attach(a, Probe("x")).unwrap();
    enabled_component(&mut scene, a, "y");
    let z = scene.attach(a, Probe("z")).unwrap();
    let calls = frame(&mut scene, &[("y.of.a", x.into(), true), ("y.of.a", z.into(), true)]);
    assert_eq!(calls, "game.pre a.pre game.tick a.tick y.of.a z.of.a game.post a.post");
    assert_eq!(ticks(&mut scene), "a.tick x.of.a y.of.a z.of.a");
}

#[test]
fn switching_off_and_on_again_neither_repeats_nor_skips_a_call() {
    let mut scene = scene();
    let ids = ["a", "b"].map(|name| enabled_entity(&mut scene, name));
    let flicker = ids.map(|id| [false, true, true].map(|on| ("a.tick", id.into(), on)));
    assert_eq!(
        frame(&mut scene, flicker.as_flattened()),
        "game.pre a.pre b.pre game.tick a.tick b.tick game.post a.post b.post"
    );
}

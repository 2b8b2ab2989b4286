use helios::prelude::*;

use crate::probe::{
    FRAME, Probe, Probes, Trace, enabled_component, enabled_entity, frame, scene, ticks,
};

#[test]
fn a_frame_calls_the_module_then_each_entity_stage_by_stage() {
    let mut scene = scene();
    let [a, b] = ["a", "b"].map(|name| enabled_entity(&mut scene, name));
    for (owner, name) in [(b, "x"), (a, "y"), (b, "z")] {
        enabled_component(&mut scene, owner, name);
    }
    let expected = "game.pre a.pre b.pre \
                    game.tick a.tick y.of.a b.tick x.of.b z.of.b \
                    game.post a.post b.post";
    assert_eq!(frame(&mut scene, &[]), expected);
    assert_eq!(frame(&mut scene, &[]), expected);
}

#[test]
fn entities_tick_in_the_order_added_whatever_their_slots_or_when_they_were_enabled() {
    let mut scene = scene();
    let [gone, b, c] = ["gone", "b", "c"].map(|name| scene.add(Probe(name)).unwrap());
    scene.remove(gone);
    let d = scene.add(Probe("d")).unwrap();
    for id in [d, c, b] {
        scene.switches_mut().enable(id);
    }
    assert_eq!(ticks(&mut scene), "b.tick c.tick d.tick");
}

#[test]
fn components_keep_their_order_when_any_one_is_detached() {
    for (detached, expected) in
        ["y.of.a z.of.a", "x.of.a z.of.a", "x.of.a y.of.a"].iter().enumerate()
    {
        let mut scene = scene();
        let a = enabled_entity(&mut scene, "a");
        let ids = ["x", "y", "z"].map(|name| enabled_component(&mut scene, a, name));
        scene.detach(ids[detached]).unwrap();
        enabled_component(&mut scene, a, "new");
        assert_eq!(ticks(&mut scene), format!("a.tick {expected} new.of.a"));
    }
}

#[test]
fn the_stages_can_be_systems_of_different_phases() {
    fn between(trace: &mut Trace) {
        trace.calls.push("|".into());
    }
    gameloop! {
        resources { Trace, Probes = scene() }
        pre { pass { Probes::pre_tick::<Trace>, between } }
        main { pass { Probes::tick::<Trace>, between } }
        post { pass { Probes::post_tick::<Trace> } }
    }
    let mut game = GameLoop::new();
    enabled_entity(game.resource_mut(), "a");
    game.update(FRAME);
    let calls = game.resource::<Trace>().calls.join(" ");
    assert_eq!(calls, "game.pre a.pre | game.tick a.tick | game.post a.post");
}

use helios::prelude::*;
use helios::testing;
use helios::tick::{Adapter, Component, ComponentId, Context, EntityId, Scene, Tick};

#[test]
fn boxed_objects_reach_resources_events_and_commands() {
    struct Rang;
    struct Remove(EntityId);
    struct Reach<'a> {
        strikes: &'a mut u8,
        rings: EventWriter<'a, Rang>,
        removals: CommandWriter<'a, Remove>,
    }
    type Objects = Scene<(), Box<dyn for<'a> Tick<Reach<'a>>>>;

    struct Scenery;
    impl Tick<Reach<'_>> for Scenery {}

    struct Bell;
    impl Tick<Reach<'_>> for Bell {
        fn pre_tick(&mut self, context: &mut Context<Reach>) {
            *context.strikes += 1;
        }
        fn tick(&mut self, _: Duration, context: &mut Context<Reach>) {
            context.rings.push(Rang);
        }
        fn post_tick(&mut self, context: &mut Context<Reach>) {
            let me = context.entity().unwrap();
            context.removals.push(Remove(me));
        }
    }

    fn tick_objects<'a>(
        (objects, time, strikes): (&mut Objects, &Time, &'a mut u8),
        rings: EventWriter<'a, Rang>,
        removals: CommandWriter<'a, Remove>,
    ) {
        objects.update(time, &mut Reach { strikes, rings, removals });
    }
    fn remove(Remove(id): Remove, objects: &mut Objects) {
        objects.remove(id);
    }
    gameloop! {
        resources { u8, Objects = Scene::new((), 2, 0) }
        events { extern frame Rang[1] }
        commands { Remove[1] => remove }
        main { pass { tick_objects } }
    }

    let mut game = GameLoop::new();
    let objects = game.resource_mut::<Objects>();
    for id in [objects.add(Box::new(Scenery)).ok(), objects.add(Box::new(Bell)).ok()] {
        objects.switches_mut().enable(id.unwrap());
    }
    game.update(Duration::ZERO);
    assert_eq!((*game.resource::<u8>(), game.events::<Rang>().len()), (1, 1));
    assert_eq!(game.resource::<Objects>().entities().count(), 1);
}

#[test]
fn the_context_says_who_is_ticking() {
    type Seen = Vec<(Option<EntityId>, Option<ComponentId>)>;
    struct Witness;
    impl Tick<Seen> for Witness {
        fn tick(&mut self, _: Duration, context: &mut Context<Seen>) {
            let ids = (context.entity(), context.component());
            context.push(ids);
        }
    }
    impl Component<Witness, Seen> for Witness {
        fn tick(&mut self, _: &mut Witness, delta: Duration, context: &mut Context<Seen>) {
            Tick::tick(self, delta, context);
        }
    }

    let mut scene = Scene::new(Witness, 2, 1);
    let [a, b] = [(); 2].map(|()| scene.add(Witness).ok().unwrap());
    let part = scene.attach(a, Box::new(Witness)).ok().unwrap();
    let switches = scene.switches_mut();
    assert!(switches.enable(a) && switches.enable(b) && switches.enable(part));
    let mut seen = Seen::new();
    scene.update(&testing::time(Duration::ZERO), &mut seen);
    assert_eq!(seen, [(None, None), (Some(a), None), (Some(a), Some(part)), (Some(b), None)]);
}

#[test]
fn an_adapter_passes_the_step_in_the_type_that_the_method_takes() {
    let step = Duration::from_millis(250);
    let mut scene = Scene::new(Adapter::new(Vec::<Duration>::new(), Vec::push), 1, 1);
    let entity = scene.add(Adapter::new(Vec::<f32>::new(), Vec::push)).unwrap();
    let part = scene.attach(entity, Adapter::new(Vec::<f64>::new(), Vec::push)).unwrap();
    scene.switches_mut().enable(entity);
    scene.switches_mut().enable(part);
    scene.update(&testing::time(step), &mut ());

    assert_eq!(*scene.module, [step]);
    assert_eq!(scene.detach(part).unwrap().into_inner(), [0.25]);
    assert_eq!(scene.remove(entity).unwrap().into_inner(), [0.25]);
}

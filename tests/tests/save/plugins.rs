//! The items of plugins.

use helios::prelude::*;
use helios::spawn::{Pool, Spawn, Spawning};
use helios::{Local, plugin};
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, blocks, moved, saved};

#[derive(Default, Serialize, Deserialize)]
pub struct Tally<const ID: u8>(u32);
#[derive(Serialize, Deserialize)]
pub struct Beat<const ID: u8>(u32);
#[derive(Default)]
pub struct Speaker;
#[derive(Default)]
pub struct Cache;

fn beat<const ID: u8>(mut count: Local<u32>, mut beats: EventWriter<Beat<ID>>) {
    *count += 1;
    beats.push(Beat(*count));
}

fn add<const ID: u8>(beats: EventReader<Beat<ID>>, tally: &mut Tally<ID>) {
    tally.0 += beats.iter().map(|beat| beat.0).sum::<u32>();
}

plugin! {
    #[save]
    pub plugin Drum<const ID: u8>;
    resources { self::Tally<ID> }
    events { stream Beat<ID>[2] }
    stage play { pass { add::<ID>, beat::<ID>, #[save(skip)] |_: Local<Cache>| {} } }
}

plugin! {
    #[save]
    pub plugin Band;
    #[save(name = "Bongo")]
    use Drum<1>;
    #[save(skip)]
    use Sound;
    resources { volume: u8, #[save(name = "::Tempo")] u16, #[save(skip)] Cache }
    stage play { Drum::play Sound::play pass { intro: |_: Local<bool>| {} } }
}

plugin! {
    pub plugin Sound;
    resources { Speaker }
    stage play { pass { |_: Local<Cache>| {} } }
}

gameloop! {
    #[save]
    #[dynamic(Twin)]
    struct Concert;
    use Band;
    use Drum<2> as Snare;
    #[save(skip)]
    use Drum<3> as Echo;
    main {
        Band::play
        #[allow(repeated_events)]
        Snare::play
        Echo::play
    }
    post {
        #[save(skip)]
        #[allow(repeated_events)]
        Snare::play
    }
}

#[test]
fn an_item_is_named_by_its_plugin_and_is_skipped_with_its_use_or_its_placement() {
    let names: Vec<_> =
        blocks(&saved(&Concert::new())).into_iter().map(|block| block.name).collect();
    let expected = "Time; Bongo::Tally<1>; Band::volume; Tempo; Snare::Tally<2>; Bongo::Beat<1>; \
        Snare::Beat<2>; order of commands; main/Bongo::beat<1>; main/Band::intro; main/Snare::beat<2>; ";
    assert_eq!(names.join("; "), expected);
}

#[test]
fn a_plugins_private_locals_and_its_readers_go_on_after_a_load() {
    let mut game = Concert::new();
    (0..3).for_each(|_| game.update(FRAME));
    let mut loaded = moved(&moved(&game, Twin::new()), Concert::new());
    (0..2).for_each(|_| loaded.update(FRAME));
    let tallies = (loaded.resource::<Tally<1>>().0, loaded.resource::<Tally<3>>().0);
    assert_eq!(tallies, (1 + 2 + 3 + 4, 1));
}

gameloop! {
    #[save]
    struct Field;
    use Spawning<char, 4>;
    commands { amend extern Spawn<char> }
    main {}
}

#[test]
fn the_spawning_plugin_is_saved() {
    let mut field = Field::new();
    field.submit(Spawn('a')).unwrap();
    field.update(FRAME);
    field.submit(Spawn('b')).unwrap();
    let mut loaded = moved(&field, Field::new());
    loaded.update(FRAME);
    assert_eq!(loaded.resource::<Pool<char>>().values(), ['a', 'b']);
}

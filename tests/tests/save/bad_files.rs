//! Whatever a file holds, it gives an error or a loop that runs.

use std::io::{self, Read};

use fastrand::Rng;
use helios::prelude::*;
use helios::replay::Replay;
use helios::save::ErrorKind;
use helios_tests::allocations;
use serde::{Deserialize, Serialize};

use crate::support::{Block, FRAME, HEADER, assert_error, refusal, rewritten, saved, with_data};
use crate::world::{Twin, World, busy, future};

#[test]
fn every_truncation_is_refused_as_one() {
    let (file, mut game) = (saved(&busy().0), World::new());
    for len in 0..file.len() {
        assert_eq!(refusal(&mut game, &file[..len]).kind(), ErrorKind::Truncated, "at {len}");
    }
    assert_error(
        &refusal(&mut game, b""),
        ErrorKind::Truncated,
        "the file is truncated: it is empty",
    );
    let error = refusal(&mut game, &file[..HEADER + 20]);
    assert_error(&error, ErrorKind::Truncated, "the file is truncated: it ends in `Time`");
}

#[test]
fn a_change_to_any_byte_after_the_header_is_refused_as_damage() {
    let (file, mut game) = (saved(&busy().0), World::new());
    for position in HEADER..file.len() {
        let mut file = file.clone();
        file[position] ^= 1 << (position % 8);
        assert_eq!(refusal(&mut game, &file).kind(), ErrorKind::Damaged, "at {position}");
    }
    let mut file = file;
    let motto = file.windows(6).position(|bytes| bytes == b"onward").unwrap();
    file[motto] = b'i';
    let error = refusal(&mut game, &file);
    assert_error(&error, ErrorKind::Damaged, "the file is damaged: the checksum of `motto` fails");
    assert_eq!(error.item(), Some("motto"));
}

#[test]
fn a_file_of_another_kind_or_a_later_format_says_so() {
    let (mut game, recording) = busy();
    let mut file = saved(&game);
    assert_error(
        &refusal(&mut game, b"\x89PNG"),
        ErrorKind::WrongKind,
        "the file is not a helios save",
    );
    assert_error(
        &refusal(&mut game, &recording),
        ErrorKind::WrongKind,
        "the file is a recording, not a save",
    );
    let error = Replay::new(World::new(), &*file).unwrap_err();
    assert_error(&error, ErrorKind::WrongKind, "the file is a save, not a recording");
    file[8] = 3;
    let message = "the save has version 3 of the format, which is later than this program's 2";
    assert_error(&refusal(&mut game, &file), ErrorKind::LaterFormat, message);
}

#[test]
fn a_block_that_is_lost_or_repeated_is_damage() {
    let (file, mut game) = (saved(&busy().0), World::new());
    let lost = rewritten(&file, |blocks| drop(blocks.remove(3)));
    let message = "the file is damaged: a save has more or fewer items than its end says";
    assert_error(&refusal(&mut game, &lost), ErrorKind::Damaged, message);
    let repeated = rewritten(&file, |blocks| blocks[3] = blocks[2].clone());
    assert_error(
        &refusal(&mut game, &repeated),
        ErrorKind::Damaged,
        "the file is damaged: it has `Seen` twice",
    );
    let unordered = with_data(&file, "order of commands", |data| *data = vec![0x90]);
    let message = "the file is damaged: `Gift` disagrees with the order of commands";
    assert_error(&refusal(&mut game, &unordered), ErrorKind::Damaged, message);
}

#[test]
fn a_reader_that_fails_gives_its_error_and_one_that_goes_on_is_left_at_the_end_of_the_save() {
    struct Unplugged;

    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }

    let (file, mut game) = (saved(&busy().0), World::new());
    let error = game.load(file[..100].chain(Unplugged)).unwrap_err();
    assert_error(&error, ErrorKind::Io(io::ErrorKind::Other), "unplugged");
    let mut reader = &[&file, &b"more"[..]].concat()[..];
    assert!(game.load(&mut reader).unwrap().is_exact());
    assert_eq!(reader, b"more");
}

#[derive(Default, Serialize, Deserialize)]
enum List {
    #[default]
    End,
    More(Box<List>),
}

gameloop! {
    #[save]
    struct Nested;
    resources { List, Vec<Vec<u64>> }
}

#[test]
fn nesting_has_the_same_limit_in_a_save_and_in_a_load() {
    let mut game = Nested::new();
    *game.resource_mut() = (0..128).fold(List::End, |rest, _| List::More(Box::new(rest)));
    let deepest = saved(&game);
    assert!(game.load(&*deepest).unwrap().is_exact());
    for levels in [1, 1_000_000] {
        let file = with_data(&deepest, "List", |data| {
            *data = [&b"\x81\xa4More".repeat(levels), &**data].concat();
        });
        let message = "cannot load `List`: it nests more than 128 levels deep";
        assert_error(&refusal(&mut game, &file), ErrorKind::Mismatch, message);
    }
    game.run(|list: &mut List| *list = List::More(Box::new(std::mem::take(list))));
    let message = "cannot save `List`: it nests more than 128 levels deep";
    assert_error(&game.save(io::sink()).unwrap_err(), ErrorKind::Unsavable, message);
}

#[test]
fn a_length_that_the_file_does_not_back_reserves_nothing() {
    let mut game = Nested::new();
    let file = saved(&game);
    let huge_array =
        with_data(&file, "Vec<Vec<u64>>", |data| *data = b"\xdd\xff\xff\xff\xff".repeat(2));
    let mut huge_block = file[..HEADER].to_vec();
    let head = b"\x01\x00\x00\xff\xff\xff\xff";
    huge_block.extend([&head[..], &crc32fast::hash(head).to_le_bytes()].concat());
    for file in [huge_array, huge_block] {
        let bytes = allocations::bytes(|| drop(game.load(&*file).unwrap_err()));
        assert!(bytes < 4096, "{bytes} bytes were allocated");
    }
}

#[test]
fn a_message_stays_on_one_line_whatever_the_file_says() {
    let (file, mut game) = (saved(&busy().0), World::new());
    let file = with_data(&file, "Mode", |data| data[10] = b'\n');
    assert_error(
        &refusal(&mut game, &file),
        ErrorKind::Mismatch,
        "cannot load `Mode`: it has no variant `\\nlaying`",
    );
}

/// Changes that tend to leave valid values, so that they get beyond the decoder.
fn mutate(blocks: &mut Vec<Block>, rng: &mut Rng) {
    const NUMBERS: [&[u8]; 7] = [
        b"\xcc\xff",
        b"\xcd\xff\xff",
        b"\xce\xff\xff\xff\xff",
        b"\xcf\x7f\xff\xff\xff\xff\xff\xff\xff",
        b"\xcf\xff\xff\xff\xff\xff\xff\xff\xff",
        b"\xca\x7f\xc0\x00\x00",
        b"\xc0",
    ];
    let (index, other) = (rng.usize(..blocks.len()), blocks[rng.usize(..blocks.len())].clone());
    let data = &mut blocks[index].data;
    let small: Vec<_> = (0..data.len()).filter(|&position| data[position] < 0x20).collect();
    let anywhere = rng.usize(..=data.len());
    match (rng.u8(..16), rng.choice(small)) {
        (0..6, Some(position)) => data[position] = rng.u8(..10),
        (6..10, Some(position)) => {
            drop(data.splice(position..=position, rng.choice(NUMBERS).unwrap().to_vec()));
        }
        (10, _) => *data = other.data,
        (11, _) => (blocks[index].kind, blocks[index].name) = (other.kind, other.name),
        (12, _) => blocks[index].name.push('x'),
        (13, _) => blocks.insert(index, other),
        (14, _) => data.insert(anywhere, rng.u8(..)),
        _ => data.iter_mut().skip(anywhere).take(1).for_each(|byte| *byte = rng.u8(..)),
    }
}

/// Set `HELIOS_MUTATIONS` for a longer run.
fn mutations(file: &[u8], share: u64) -> impl Iterator<Item = (u64, Vec<u8>)> {
    let count = std::env::var("HELIOS_MUTATIONS").map_or(4000, |count| count.parse().unwrap());
    (0..count / share).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        (seed, rewritten(file, |blocks| (0..rng.u8(1..4)).for_each(|_| mutate(blocks, &mut rng))))
    })
}

#[test]
fn a_mutated_save_with_repaired_checksums_gives_an_error_or_a_loop_that_runs() {
    let (mut game, mut twin) = (busy().0, Twin::new());
    let (mut loaded, mut refused) = (0, 0);
    for (seed, file) in mutations(&saved(&game), 1) {
        let (before, mut result) = (saved(&game), None);
        let bytes = allocations::bytes(|| result = Some(game.load(&*file)));
        // The constant is for the three channels that grow back.
        assert!(
            bytes < 64 * file.len() + 3 * (512 << 10),
            "mutation {seed} allocates {bytes} bytes"
        );
        assert_eq!(Some(twin.load(&*file)), result, "mutation {seed}");
        if let Some(Ok(_)) = result {
            assert!(game.load(&*saved(&game)).unwrap().is_exact(), "mutation {seed}");
            future(&mut game);
            twin.update(FRAME, &[]);
            loaded += 1;
        } else {
            assert!(saved(&game) == before, "mutation {seed} is refused, but changes the loop");
            refused += 1;
        }
    }
    assert!(loaded > refused / 10 && refused > loaded / 10, "{loaded} loaded, {refused} refused");
}

#[test]
fn a_mutated_recording_gives_an_error_or_plays() {
    let (mut finished, mut stopped) = (0, 0);
    for (seed, file) in mutations(&busy().1, 10) {
        let played = Replay::new(World::new(), &*file).and_then(|replay| {
            let mut replay = if seed % 8 == 0 { replay } else { replay.without_checksums() };
            while replay.run_frame(())?.is_some() {}
            Ok(())
        });
        *if played.is_ok() { &mut finished } else { &mut stopped } += 1;
    }
    assert!(
        finished > stopped / 10 && stopped > finished / 10,
        "{finished} finished, {stopped} stopped"
    );
}

#[test]
fn a_mutated_world_gives_an_error_or_a_world_that_works_within_bounded_memory() {
    use helios::hecs::{Entity, World};

    /// It is large in memory, and takes one byte of a file when it is `None`.
    type Chunk = Option<[[u64; 16]; 4]>;

    helios::gameloop! {
        #[derive(Clone)]
        #[save]
        struct Game;
        use helios::hecs::Hecs;
        parts(World) { u8, String, Chunk }
    }
    let mut game = Game::new();
    let world = game.resource_mut::<World>();
    for number in 0..6_u8 {
        let gone = world.spawn((number, number.to_string()));
        world.spawn((number, None::<[[u64; 16]; 4]>));
        world.spawn(());
        world.despawn(gone).unwrap();
    }
    world.spawn((String::from("kept"),));
    let (mut loaded, mut refused) = (0, 0);
    for (seed, file) in mutations(&saved(&game), 1) {
        let (before, mut result) = (saved(&game), None);
        let bytes = allocations::bytes(|| result = Some(game.load(&*file)));
        // An honest file of that length can hold as many chunks as it has bytes.
        assert!(
            bytes < 2 * file.len() * size_of::<Chunk>(),
            "mutation {seed} allocates {bytes} bytes"
        );
        if let Some(Ok(_)) = result {
            let mut world = game.resource::<World>().clone();
            let new = world.spawn(());
            assert_eq!(
                world.query_mut::<Entity>().into_iter().filter(|it| it.id() == new.id()).count(),
                1
            );
            loaded += 1;
        } else {
            assert!(saved(&game) == before, "mutation {seed} is refused, but changes the loop");
            refused += 1;
        }
    }
    assert!(loaded > 100 && refused > 100, "{loaded} loaded, {refused} refused");
}

#[test]
fn a_world_is_given_no_memory_for_rows_that_its_columns_lack() {
    type Chunk = [[u64; 32]; 32];

    helios::gameloop! {
        #[save]
        struct Game;
        use helios::hecs::Hecs;
        parts(helios::hecs::World) { #[save(name = "Chunk")] Chunk }
    }
    // One archetype of 1,000 entities, whose only column is empty.
    let mut world =
        b"\x92\x82\xaaarchetypes\x91\x82\xa5parts\x91\xa5Chunk\xa8entities\xdc\x03\xe8".to_vec();
    for id in 0..1000_u64 {
        world.push(0xcf);
        world.extend((1 << 32 | id).to_be_bytes());
    }
    world.extend(b"\xa4free\x90\x90");
    let mut game = Game::new();
    let file = crate::support::with_data(&saved(&game), "Hecs::World", |data| *data = world);
    let mut result = None;
    let bytes = allocations::bytes(|| result = Some(game.load(&*file)));
    assert!(result.unwrap().unwrap_err().to_string().contains("one value for each entity"));
    assert!(bytes < 64 * file.len(), "{bytes} bytes for a file of {}", file.len());
}

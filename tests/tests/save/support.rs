//! Files as bytes, and as the blocks that `docs/save-format.md` describes.

use helios::prelude::*;
use helios::save::{Error, ErrorKind, Saves};

pub const FRAME: Duration = Duration::from_millis(10);
pub const HEADER: usize = 12;

#[track_caller]
pub fn saved(game: &impl Saves) -> Vec<u8> {
    let mut bytes = Vec::new();
    game.save(&mut bytes).unwrap();
    bytes
}

/// `into`, after it has loaded a save of `game` that has exactly its items.
#[track_caller]
pub fn moved<G: Saves>(game: &impl Saves, mut into: G) -> G {
    let report = into.load(&*saved(game)).unwrap();
    assert!(report.is_exact(), "{report}");
    into
}

/// Loads bytes that must be refused, and that must leave the loop as it was.
#[track_caller]
pub fn refusal(game: &mut impl Saves, bytes: &[u8]) -> Error {
    let before = saved(game);
    let error = game.load(bytes).unwrap_err();
    assert!(saved(game) == before, "the loop has changed after: {error}");
    error
}

#[track_caller]
pub fn assert_error(error: &Error, kind: ErrorKind, message: &str) {
    assert_eq!((error.kind(), &*error.to_string()), (kind, message));
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: u8,
    pub name: String,
    pub data: Vec<u8>,
}

pub fn blocks(file: &[u8]) -> Vec<Block> {
    let (mut rest, mut blocks) = (&file[HEADER..], Vec::new());
    while let [kind, a, b, c, d, e, f, _, _, _, _, body @ ..] = rest {
        let (name, body) = body.split_at(u16::from_le_bytes([*a, *b]).into());
        let (data, body) = body.split_at(u32::from_le_bytes([*c, *d, *e, *f]) as usize);
        blocks.push(Block {
            kind: *kind,
            name: str::from_utf8(name).unwrap().into(),
            data: data.into(),
        });
        rest = &body[4..];
    }
    blocks
}

/// `file` with its blocks changed, and their checksums repaired.
pub fn rewritten(file: &[u8], change: impl FnOnce(&mut Vec<Block>)) -> Vec<u8> {
    let (mut blocks, mut file) = (blocks(file), file[..HEADER].to_vec());
    change(&mut blocks);
    for Block { kind, name, data } in blocks {
        let name_length = u16::try_from(name.len()).unwrap().to_le_bytes();
        let data_length = u32::try_from(data.len()).unwrap().to_le_bytes();
        for part in
            [[&[kind][..], &name_length, &data_length].concat(), [name.as_bytes(), &data].concat()]
        {
            file.extend(&part);
            file.extend(crc32fast::hash(&part).to_le_bytes());
        }
    }
    file
}

pub fn with_data(file: &[u8], name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    rewritten(file, |blocks| {
        change(&mut blocks.iter_mut().find(|block| block.name == name).unwrap().data);
    })
}

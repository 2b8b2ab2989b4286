//! A file is a header and then blocks, each with a kind, a name, one value and two checksums.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::time::Duration;
use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cause, Data, Error, ErrorKind, Format, encode, unreadable};

/// A block's kind and its two lengths. They have a checksum of their own, so that a damaged length
/// is not mistaken for a file that was cut short.
const HEAD: usize = 7;
const CHECKSUM: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Save,
    Recording,
}

impl FileKind {
    pub(crate) fn signature(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"heliosSV",
            Self::Recording => b"heliosRC",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Recording => "recording",
        }
    }
}

macro_rules! block_kinds {
    ($($name:ident = $byte:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum BlockKind {
            $($name = $byte,)*
        }

        impl BlockKind {
            fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($byte => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

block_kinds! {
    End = 0,
    Time = 1,
    Clock = 2,
    Resource = 3,
    State = 4,
    Local = 5,
    PassEvent = 6,
    PhaseEvent = 7,
    FrameEvent = 8,
    Stream = 9,
    ImmediateEvent = 10,
    Command = 11,
    CommandOrder = 12,
    Part = 13,
    Versions = 14,
    Send = 32,
    Submit = 33,
    SetState = 34,
    Lent = 35,
    Frame = 36,
    Checksums = 37,
    Checked = 38,
}

impl BlockKind {
    /// Whether it is one of the items of a save.
    pub(crate) fn is_item(self) -> bool {
        (Self::Time..=Self::Versions).contains(&self)
    }
}

/// Blocks on their way to a file.
#[derive(Default)]
pub struct Blocks(Vec<u8>);

impl Blocks {
    pub(crate) fn begin_file(&mut self, kind: FileKind) {
        self.0.extend(kind.signature());
        self.0.extend((Format::LATEST as u32).to_le_bytes());
    }

    pub(crate) fn push<T: Serialize + ?Sized>(
        &mut self,
        kind: BlockKind,
        name: &str,
        value: &T,
    ) -> Result<(), Error> {
        self.push_with(kind, name, |out| encode(value, out))
    }

    /// Adds a block of the kind `Frame`. It leaves out a delta that is the `last` one again.
    pub(crate) fn push_frame(
        &mut self,
        delta: Duration,
        last: &mut Option<Duration>,
    ) -> Result<(), Error> {
        let is_new = last.replace(delta) != Some(delta);
        self.push(BlockKind::Frame, "", &is_new.then(|| (delta.as_secs(), delta.subsec_nanos())))
    }

    /// Like `push`, for what the host gives. It refuses a value that would not be read back.
    pub(crate) fn push_proved<T: Serialize + ?Sized, Owned: DeserializeOwned>(
        &mut self,
        kind: BlockKind,
        name: &str,
        value: &T,
    ) -> Result<(), Error> {
        self.push_with(kind, name, |out| {
            let start = out.len();
            encode(value, out)?;
            Data::new(&out[start..]).decode::<Owned>().map(drop).map_err(unreadable)
        })
    }

    /// After an error there is no trace of the block.
    pub(crate) fn push_with(
        &mut self,
        kind: BlockKind,
        name: &str,
        encode: impl FnOnce(&mut Vec<u8>) -> Result<(), Cause>,
    ) -> Result<(), Error> {
        let start = self.len();
        self.0.extend([0; HEAD + CHECKSUM]);
        self.0.extend(name.as_bytes());
        encode(&mut self.0).and_then(|()| self.seal(start, kind, name.len())).map_err(|cause| {
            self.truncate(start);
            Error::unsavable(name, cause)
        })
    }

    fn seal(&mut self, start: usize, kind: BlockKind, name: usize) -> Result<(), Cause> {
        let (head, body) = self.0[start..].split_at_mut(HEAD + CHECKSUM);
        let data = u32::try_from(body.len() - name).map_err(|_| "it takes 4 GiB or more")?;
        let name = u16::try_from(name).map_err(|_| "its name takes 64 KiB or more")?;
        head[0] = kind as u8;
        head[1..3].copy_from_slice(&name.to_le_bytes());
        head[3..HEAD].copy_from_slice(&data.to_le_bytes());
        let (head, checksum) = head.split_at_mut(HEAD);
        checksum.copy_from_slice(&crc32fast::hash(head).to_le_bytes());
        let checksum = crc32fast::hash(body);
        self.0.extend(checksum.to_le_bytes());
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn since(&self, start: usize) -> &[u8] {
        &self.0[start..]
    }

    /// Adds a block whose value is encoded already.
    #[cfg(feature = "inspect")]
    pub(crate) fn push_bytes(
        &mut self,
        kind: BlockKind,
        name: &str,
        data: &[u8],
    ) -> Result<(), Error> {
        self.push_with(kind, name, |out| {
            out.extend(data);
            Ok(())
        })
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Writes them all at once, and forgets them.
    pub(crate) fn write(&mut self, to: &mut impl Write) -> Result<(), Error> {
        let result = to.write_all(&self.0).and_then(|()| to.flush());
        self.0.clear();
        Ok(result?)
    }
}

/// A block that has passed its checksums.
#[derive(Clone)]
pub(crate) struct Block {
    pub(crate) kind: BlockKind,
    pub(crate) name: String,
    pub(crate) data: Vec<u8>,
}

impl Block {
    /// The delta in a block of the kind `Frame`, unless it is that of the frame before.
    pub(crate) fn delta(&self) -> Result<Option<Duration>, Error> {
        Data::new(&self.data).decode().map_err(|_| Error::damaged("a frame has no delta"))
    }
}

/// Reads blocks, and not a byte beyond those that are asked for.
pub(crate) struct Source<R> {
    pub(crate) reader: R,
    pub(crate) format: Format,
    /// The one that was read last.
    pub(crate) block: Block,
    scratch: Vec<u8>,
}

impl<R: Read> Source<R> {
    /// For a reader that is at the start of a block.
    pub(crate) fn headless(reader: R, format: Format) -> Self {
        let block = Block { kind: BlockKind::End, name: String::new(), data: Vec::new() };
        Self { reader, format, block, scratch: Vec::new() }
    }

    pub(crate) fn open(reader: R, wanted: FileKind) -> Result<Self, Error> {
        let mut source = Self::headless(reader, Format::LATEST);
        let (signature, name) = (wanted.signature(), wanted.name());
        let is_whole =
            fill(&mut source.reader, &mut source.scratch, signature.len() + 4)? == Filled::Wholly;
        let (found, version) = source.scratch.split_at(source.scratch.len().min(signature.len()));
        let refuse = |kind, message: &dyn Display| Err(Error::new(kind, message));
        if !signature.starts_with(found) {
            let mut kinds = [FileKind::Save, FileKind::Recording].into_iter();
            return match kinds.find(|kind| kind.signature() == found).map(FileKind::name) {
                Some(other) => refuse(
                    ErrorKind::WrongKind,
                    &format_args!("the file is a {other}, not a {name}"),
                ),
                None => {
                    refuse(ErrorKind::WrongKind, &format_args!("the file is not a helios {name}"))
                }
            };
        }
        if !is_whole {
            let place = if found.is_empty() { "it is empty" } else { "it ends in its header" };
            return Err(truncated(place));
        }
        match number(version) {
            1 => Ok(Self { format: Format::One, ..source }),
            2 => Ok(source),
            0 => Err(Error::damaged("its version is 0")),
            later => refuse(
                ErrorKind::LaterFormat,
                &format_args!(
                    "the {name} has version {later} of the format, which is later than this program's {}",
                    Format::LATEST as u32
                ),
            ),
        }
    }

    /// Reads the next block, or returns `false` if the file ends just before it.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        let Self { reader, block, scratch, .. } = self;
        match fill(reader, scratch, HEAD + CHECKSUM)? {
            Filled::Wholly => {}
            Filled::Partly if scratch.is_empty() => return Ok(false),
            Filled::Partly | Filled::Cut => return Err(self.ends_early()),
        }
        let (head, checksum) = scratch.split_at(HEAD);
        let kind = BlockKind::from_byte(head[0]);
        let Some(kind) = kind.filter(|_| crc32fast::hash(head) == number(checksum)) else {
            return Err(Error::damaged(format_args!("a checksum fails {}", self.place())));
        };
        let (name, data) = (number(&head[1..3]) as usize, number(&head[3..]) as usize);
        if fill(reader, scratch, name)? != Filled::Wholly {
            return Err(self.ends_early());
        }
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(scratch);
        block.kind = kind;
        block.name.clear();
        block.name.push_str(&String::from_utf8_lossy(scratch));
        let name = &*block.name;
        let place = || {
            if name.is_empty() {
                alloc::format!("a block of the kind `{kind:?}`")
            } else {
                alloc::format!("`{name}`")
            }
        };
        let about = |error: Error| if name.is_empty() { error } else { error.about(name) };
        if fill(reader, &mut block.data, data)? != Filled::Wholly
            || fill(reader, scratch, CHECKSUM)? != Filled::Wholly
        {
            return Err(about(truncated(format_args!("it ends in {}", place()))));
        }
        hasher.update(&block.data);
        if hasher.finalize() != number(scratch) {
            return Err(about(Error::damaged(format_args!("the checksum of {} fails", place()))));
        }
        Ok(true)
    }

    /// Reads a block that has to be there.
    pub(crate) fn expect_more(&mut self) -> Result<(), Error> {
        if self.advance()? { Ok(()) } else { Err(self.ends_early()) }
    }

    fn ends_early(&self) -> Error {
        truncated(format_args!("it ends {}", self.place()))
    }

    fn place(&self) -> String {
        match &*self.block.name {
            "" => "at the start of a block".into(),
            name => alloc::format!("after `{name}`"),
        }
    }
}

#[derive(PartialEq, Eq)]
enum Filled {
    Wholly,
    /// The file has come to its end.
    Partly,
    /// The reader knows that the file was cut short, as a decompressor does.
    Cut,
}

/// Reads `count` bytes. The buffer grows only as they arrive.
fn fill(reader: &mut impl Read, buffer: &mut Vec<u8>, count: usize) -> io::Result<Filled> {
    buffer.clear();
    match reader.take(count as u64).read_to_end(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(Filled::Cut),
        read => Ok(if read? == count { Filled::Wholly } else { Filled::Partly }),
    }
}

/// Up to four bytes, with the lowest first.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

fn truncated(place: impl Display) -> Error {
    Error::new(ErrorKind::Truncated, format_args!("the file is truncated: {place}"))
}

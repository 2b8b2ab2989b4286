//! A game's input as a list that can be edited, and played into a new game or a new recording.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::Cell;
use core::time::Duration;
use std::io::{BufReader, Read};

use super::look::Look;
use super::model::{Inspectable, Model};
use super::play::{Lend, Manner, play};
use super::report::Fault;
use crate::encoding::{
    Block, BlockKind, Blocks, Data, Error, ErrorKind, FileKind, Format, Source, Version,
};
use crate::replay::ChecksumWriter;
use crate::replay::generated::RecordedFrame;
use crate::save::{Goal, InputView, Store, load};

/// The blocks of one save, without a header.
#[derive(PartialEq)]
pub(crate) struct Save {
    format: Format,
    blocks: Box<[u8]>,
}

impl Save {
    pub(super) fn of<G: Inspectable>(game: &G) -> Result<Self, Error> {
        let mut blocks = Blocks::default();
        G::__catalog().save(game.__store(), FileKind::Recording, &mut blocks)?;
        Ok(Self { format: Format::LATEST, blocks: blocks.into_bytes().into() })
    }

    pub(super) fn len(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn load_into<G: Inspectable>(&self, game: &mut G, goal: Goal) -> Result<(), Error> {
        let mut source = Source::headless(&self.blocks[..], self.format);
        source.expect_more()?;
        load(G::__catalog(), game.__store_mut(), &mut source, goal).map(drop)
    }
}

/// `Note` is what the maker of a script keeps with each entry.
#[derive(Clone)]
pub(crate) struct Script<Note> {
    /// Without this, the game begins as `new` makes it.
    pub(crate) start: Option<Arc<Save>>,
    pub(crate) entries: Vec<(Entry, Note)>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Entry {
    /// An event, a command or a request, by its position among the catalog's inputs, in the latest format.
    Message(usize, Arc<[u8]>),
    /// The same for a `#[record]` value, which holds until the next of its type.
    Recorded(usize, Arc<[u8]>),
    Edit(Arc<Save>),
    Frame(Duration),
    /// Here a run that tests saving goes on in a new game, which it loads from a save of the old one.
    #[cfg(feature = "explore")]
    Reload,
}

pub(crate) fn inputs_of<G: Inspectable>() -> &'static [InputView] {
    &G::__catalog().views.inputs
}

impl<Note: Clone + Default> Script<Note> {
    /// Reads a recording as far as it is whole.
    pub(crate) fn read<G: Inspectable>(reader: impl Read) -> Result<Self, Error> {
        let mut source = Source::open(BufReader::new(reader), FileKind::Recording)?;
        let (mut script, mut save) = (Self { start: None, entries: Vec::new() }, Blocks::default());
        let (mut versions, mut delta, mut lent) =
            (BTreeMap::<String, Version>::new(), Duration::ZERO, Vec::new());
        while source.advance().or_else(|error| {
            if error.kind() == ErrorKind::Truncated { Ok(false) } else { Err(error) }
        })? {
            let Block { kind, name, data } = &source.block;
            let entry = match kind {
                BlockKind::Checked | BlockKind::Checksums => continue,
                BlockKind::Frame => {
                    lent.clear();
                    delta = source.block.delta()?.unwrap_or(delta);
                    Entry::Frame(delta)
                }
                BlockKind::Send | BlockKind::Submit | BlockKind::SetState | BlockKind::Lent => {
                    // Two `#[record]` values of one name come in their order.
                    let mut inputs = inputs_of::<G>().iter().enumerate();
                    let found = inputs.find(|(position, it)| {
                        it.kind == *kind && it.name == name && !lent.contains(position)
                    });
                    let (Some((position, input)), is_lent) = (found, *kind == BlockKind::Lent)
                    else {
                        if *kind == BlockKind::Lent {
                            continue;
                        }
                        return Err(Error::mismatch(
                            name,
                            "the loop takes no such thing from its host",
                        ));
                    };
                    let version = versions.get(name).copied().unwrap_or(Version::FIRST);
                    let (data, mut bytes) =
                        (Data { bytes: data, format: source.format, version }, Vec::new());
                    (input.recode)(data, &mut bytes)
                        .map_err(|cause| Error::mismatch(name, cause))?;
                    lent.extend(is_lent.then_some(position));
                    (if is_lent { Entry::Recorded } else { Entry::Message })(position, bytes.into())
                }
                _ => {
                    match kind {
                        BlockKind::Time => versions.clear(),
                        BlockKind::Versions => {
                            versions = Data::new(data).decode().map_err(Error::damaged)?;
                        }
                        _ => {}
                    }
                    save.push_bytes(*kind, name, data)?;
                    if *kind != BlockKind::End {
                        continue;
                    }
                    let save = Arc::new(Save {
                        format: source.format,
                        blocks: core::mem::take(&mut save).into_bytes().into(),
                    });
                    if script.start.is_none() {
                        script.start = Some(save);
                        continue;
                    }
                    Entry::Edit(save)
                }
            };
            script.entries.push((entry, Note::default()));
        }
        if script.start.is_none() {
            return Err(Error::new(
                ErrorKind::Truncated,
                "the file is truncated: it ends in its first save",
            ));
        }
        script.tidy();
        Ok(script)
    }

    /// Drops each `#[record]` value that no frame sees, or that is the one before it again.
    pub(crate) fn tidy(&mut self) {
        let mut is_kept = alloc::vec![true; self.entries.len()];
        let (mut current, mut fresh) = (BTreeMap::new(), BTreeMap::new());
        for (index, (entry, _)) in self.entries.iter().enumerate() {
            match entry {
                Entry::Recorded(input, data) => {
                    is_kept[index] = false;
                    fresh.insert(input, (index, data));
                }
                Entry::Frame(_) => {
                    while let Some((input, (index, data))) = fresh.pop_first() {
                        is_kept[index] = current.insert(input, data) != Some(data);
                    }
                }
                _ => {}
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.entries.retain(|_| is_kept.next() == Some(true));
    }
}

impl<Note> Script<Note> {
    pub(crate) fn frames(&self) -> usize {
        self.entries.iter().filter(|(entry, _)| matches!(entry, Entry::Frame(_))).count()
    }

    /// The positions of the inputs that could be left out. The first frame needs its `#[record]` values.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = usize> {
        let first_frame =
            self.entries.iter().position(|(entry, _)| matches!(entry, Entry::Frame(_)));
        self.entries.iter().enumerate().filter_map(move |(index, (entry, _))| match entry {
            Entry::Message(..) => Some(index),
            Entry::Recorded(..) => (Some(index) > first_frame).then_some(index),
            _ => None,
        })
    }

    /// Plays the script, up to any frame that poisons the game, and returns its recording.
    pub(crate) fn record<G: Inspectable>(
        &self,
        model: &Model,
        game: G,
        lend: &mut Lend<'_, G>,
    ) -> Result<Vec<u8>, Error> {
        let (catalog, mut session) = (G::__catalog(), Session::begin(game, self.start.as_deref())?);
        let (mut out, mut checksums) = (Blocks::default(), ChecksumWriter::default());
        let (mut last_delta, mut has_new_values) = (None, false);
        out.begin_file(FileKind::Recording);
        catalog.save(session.game.__store(), FileKind::Recording, &mut out)?;
        ChecksumWriter::list(catalog, &mut out)?;
        for (entry, _) in &self.entries {
            match entry {
                _ if !session.give(entry)? => {}
                Entry::Message(input, data) => out.push_bytes(
                    inputs_of::<G>()[*input].kind,
                    inputs_of::<G>()[*input].name,
                    data,
                )?,
                Entry::Recorded(..) => has_new_values = true,
                Entry::Edit(_) => {
                    catalog.save(session.game.__store(), FileKind::Recording, &mut out)?;
                }
                Entry::Frame(delta) => {
                    if core::mem::take(&mut has_new_values) {
                        session
                            .frame
                            .lent
                            .iter()
                            .try_for_each(|(it, _)| out.push_bytes(it.kind, &it.name, &it.data))?;
                    }
                    out.push_frame(*delta, &mut last_delta)?;
                    session.play(model, lend, Manner::SERIAL, |_, _| {})?;
                    if session.can_run() {
                        checksums.push(catalog, session.game.__store(), &mut out)?;
                    }
                }
                #[cfg(feature = "explore")]
                Entry::Reload => {}
            }
        }
        Ok(out.into_bytes())
    }
}

/// A game that is being given a script.
pub(crate) struct Session<G> {
    pub(crate) game: Box<G>,
    pub(crate) frame: RecordedFrame,
}

impl<G: Inspectable> Session<G> {
    pub(crate) fn begin(game: G, start: Option<&Save>) -> Result<Self, Error> {
        let mut session = Self { game: Box::new(game), frame: RecordedFrame::new(Format::LATEST) };
        for input in inputs_of::<G>().iter().filter(|input| input.kind == BlockKind::Lent) {
            let block = Block { kind: input.kind, name: input.name.into(), data: Vec::new() };
            session.frame.lent.push((block, Cell::new(false)));
        }
        start
            .map_or(Ok(()), |save| save.load_into(&mut *session.game, Goal::Replay))
            .map(|()| session)
    }

    pub(crate) fn can_run(&self) -> bool {
        self.game.__store().status().can_run()
    }

    /// Goes on in `new`, which it fills from a save. It returns whether the game could be saved.
    #[cfg(feature = "explore")]
    pub(crate) fn reload(&mut self, new: impl FnOnce() -> G) -> Result<bool, Error> {
        let Ok(save) = Save::of(&*self.game) else { return Ok(false) };
        *self.game = new();
        save.load_into(&mut *self.game, Goal::Replay).map(|()| true)
    }

    /// Gives the game an entry, or for a frame gets it ready. It returns whether the game has taken it.
    pub(crate) fn give(&mut self, entry: &Entry) -> Result<bool, Error> {
        match entry {
            Entry::Edit(save) => save.load_into(&mut *self.game, Goal::Edit)?,
            Entry::Recorded(input, data) => {
                let earlier = inputs_of::<G>()[..*input]
                    .iter()
                    .filter(|it| it.kind == BlockKind::Lent)
                    .count();
                data[..].clone_into(&mut self.frame.lent[earlier].0.data);
            }
            _ if !self.can_run() => return Ok(false),
            Entry::Message(input, data) => {
                let InputView { kind, name, .. } = inputs_of::<G>()[*input];
                return Ok(G::__catalog()
                    .give(self.game.__store_mut(), kind, name, Data::new(data))
                    .is_ok());
            }
            Entry::Frame(delta) => {
                self.frame.rewind();
                self.frame.delta = *delta;
            }
            #[cfg(feature = "explore")]
            Entry::Reload => {}
        }
        Ok(true)
    }

    /// Runs the frame that it has been given.
    pub(crate) fn play(
        &mut self,
        model: &Model,
        lend: &mut Lend<'_, G>,
        manner: Manner,
        listener: impl FnMut(&dyn Look, crate::compiled::Moment),
    ) -> Result<Option<Fault>, Error> {
        play(model, (&mut *self.game, &self.frame), lend, manner, listener)
    }

    #[cfg(feature = "explore")]
    pub(crate) fn look(&self) -> impl Look {
        super::look::Seen { engine: self.game.__store(), frame: Some(&self.frame) }
    }
}

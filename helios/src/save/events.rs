//! An event's channel: the events that are still to be read, and by whom.

mod fitting;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::Store;
use super::catalog::Catalog;
use super::item::{Item, Owner, decode_input, shown_by};
use crate::blueprint::Scope;
use crate::channel::{Recipients, Usage};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Checksum, Codec, Data, Migration, Raw, encode};
use crate::param::Event;
use fitting::Channel;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved, but it is an event or a command of a loop with `#[save]`",
    label = "a save would have to hold those that wait",
    note = "derive `serde::Serialize` and `serde::Deserialize` for it, or for the type that it holds",
    note = "or leave it out, with `#[save(skip)]` on its declaration, or on the `use` of its plugin"
)]
pub trait SavedMessage: Serialize + DeserializeOwned {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> SavedMessage for T {}

/// The start and the end of some of the events.
type Stretch = [usize; 2];

#[derive(Serialize, Deserialize)]
struct SavedChannel<'a, Events> {
    events: Events,
    shown: Stretch,
    pending: usize,
    #[serde(borrow)]
    readers: BTreeMap<&'a str, Stretch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
}

/// Two slices as one sequence.
struct Joined<'a, E>([&'a [E]; 2]);

impl<E: Serialize> Serialize for Joined<'_, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0[0].iter().chain(self.0[1]))
    }
}

impl<'a, E> SavedChannel<'a, Joined<'a, E>> {
    /// It leaves out the events that nobody can still see, so that equal channels give equal bytes.
    fn new(
        channel: &'a Channel,
        [front, back]: [&'a [E]; 2],
        recipients: &Recipients,
        usage: Usage,
    ) -> Self {
        let first = recipients.first_needed(front.len() + back.len());
        let stretch = |range: &Range<usize>| {
            if range.is_empty() { [0, 0] } else { [range.start - first, range.end - first] }
        };
        let readers = channel
            .readers
            .iter()
            .map(|reader| (&*reader.stored, reader.waiting(recipients).map_or([0, 0], stretch)));
        let in_front = first.min(front.len());
        Self {
            events: Joined([&front[in_front..], &back[first - in_front..]]),
            shown: stretch(&recipients.shown),
            pending: recipients.pending,
            readers: readers.collect(),
            usage: Some(usage),
        }
    }
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    /// Adds the waiting events of the type `E`, under their stored name.
    pub fn event<E: Event<S::Loop> + SavedMessage>(
        &mut self,
        name: &'static str,
        migration: Option<Migration<E>>,
    ) {
        self.add_channel::<E>(name, Some(Codec::of::<E>()), migration);
        let slot = E::KEY.slot();
        let channel = Arc::new(Channel::new::<S::Loop>(slot));
        let same_channel = Arc::clone(&channel);
        let kind = match channel.scope {
            Scope::Pass => BlockKind::PassEvent,
            Scope::Phase => BlockKind::PhaseEvent,
            Scope::Frame => BlockKind::FrameEvent,
            Scope::Stream => BlockKind::Stream,
            Scope::Immediate => BlockKind::ImmediateEvent,
        };
        let (aspects, checked) = (channel.aspects(), Arc::clone(&channel));
        let item = Item::<S>::new(
            (kind, name, Owner::Slot(slot)),
            move |store, out| {
                let events = store.events::<E>();
                let (parts, recipients) = (events.contents(), events.recipients());
                encode(&SavedChannel::new(&same_channel, parts, &recipients, events.usage()), out)
            },
            move |_, data, staged| {
                let saved: SavedChannel<'_, Raw<'_>> = data.decode()?;
                let events =
                    Migration::decode_all(migration, Data { bytes: saved.events.0, ..data })?;
                let (cursors, gone) = channel.match_readers(&saved.readers, data.format);
                staged.unknown.extend(gone.iter().map(|reader| format!("{name} for {reader}")));
                let (target, (events, recipients, usage)) =
                    (channel.target, channel.fit(events, &saved, &cursors)?);
                staged.channels.insert(slot.0);
                staged.push(move |store| {
                    store.events_mut::<E>().restore(&target, events, &recipients, usage);
                });
                Ok(())
            },
        );
        let item = shown_by!(item, |store: &S, view| {
            let events = store.events::<E>();
            let [front, back] = events.contents();
            let first = events.recipients().first_needed(front.len() + back.len());
            view.of(&front.iter().chain(back).skip(first).collect::<Vec<_>>())
        });
        let check = Box::new(move |store: &S, all: &mut Vec<_>| {
            let events = store.events::<E>();
            let [front, back] = events.contents();
            let count = front.len() + back.len();
            let checksum = |range: &Range<usize>| {
                let in_front = range.start.min(front.len())..range.end.min(front.len());
                let in_back = range.start - in_front.start..range.end - in_front.end;
                Checksum::of(&Joined([&front[in_front], &back[in_back]]))
            };
            checked.check((count > 0).then(|| events.recipients()), count, &checksum, all);
        });
        self.add(Item { version: Migration::version_of(migration), aspects, check, ..item });
    }

    /// With a codec, what the host sends can still be replayed.
    pub fn skipped_event<E: Event<S::Loop>>(&mut self, name: &'static str, codec: Option<Codec>) {
        self.add_channel::<E>(name, codec, None);
    }

    fn add_channel<E: Event<S::Loop>>(
        &mut self,
        name: &'static str,
        codec: Option<Codec>,
        migration: Option<Migration<E>>,
    ) {
        let slot = E::KEY.slot();
        self.names[slot.0] = name;
        self.channels.push((slot, |store| {
            let (target, events) =
                (S::Loop::ANALYSIS.target(E::KEY.slot()), store.events_mut::<E>());
            events.restore(&target, Vec::new(), &Recipients::default(), events.usage());
        }));
        let is_external = S::Loop::ANALYSIS.blueprint.event(slot).is_some_and(|spec| spec.external);
        #[cfg(feature = "inspect")]
        self.views.add_event::<E>(codec);
        if let Some(codec) = codec.filter(|_| is_external) {
            #[cfg(feature = "inspect")]
            self.views.add_message((BlockKind::Send, name, slot), codec, migration);
            let send = move |store: &mut S, data: Data<'_>| {
                let event = decode_input(codec, migration, data)?;
                store
                    .events_mut()
                    .send(event)
                    .map_err(|_| "it is beyond the channel's capacity".into())
            };
            self.inputs.entry(BlockKind::Send).or_default().insert(name, Box::new(send));
        }
    }
}

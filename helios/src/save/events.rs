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
use super::catalog::{Catalog, Owner, Purpose};
use crate::blueprint::Scope;
use crate::channel::{Recipients, Usage};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Codec, decode, encode};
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
        usage: Option<Usage>,
    ) -> Self {
        let first = recipients.first_needed(front.len() + back.len());
        let stretch = |range: &Range<usize>| {
            if range.is_empty() { [0, 0] } else { [range.start - first, range.end - first] }
        };
        let readers = channel.readers.iter().map(|(name, cursor)| {
            (&**name, recipients.waiting[cursor.0].as_ref().map_or([0, 0], stretch))
        });
        let in_front = first.min(front.len());
        Self {
            events: Joined([&front[in_front..], &back[first - in_front..]]),
            shown: stretch(&recipients.shown),
            pending: recipients.pending,
            readers: readers.collect(),
            usage,
        }
    }
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub fn event<E: Event<S::Loop> + SavedMessage>(&mut self, name: &'static str) {
        self.skipped_event::<E>(name, Some(Codec::of::<E>()));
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
        self.add(
            (kind, name, Owner::Slot(slot)),
            move |store, purpose, out| {
                let events = store.events::<E>();
                let usage = (purpose == Purpose::Save).then(|| events.usage());
                let (parts, recipients) = (events.contents(), events.recipients());
                encode(&SavedChannel::new(&same_channel, parts, &recipients, usage), out)
            },
            move |_, data, staged| {
                let saved: SavedChannel<'_, Vec<E>> = decode(data)?;
                let gone = channel.readers_gone(&saved.readers);
                staged.unknown.extend(gone.map(|reader| format!("{name} for {reader}")));
                let (target, (events, recipients, usage)) = (channel.target, channel.fit(saved)?);
                staged.channels.push(slot);
                staged.push(move |store| {
                    store.events_mut::<E>().restore(&target, events, &recipients, usage);
                });
                Ok(())
            },
        );
    }

    /// With a codec, what the host sends can still be replayed.
    pub fn skipped_event<E: Event<S::Loop>>(&mut self, name: &'static str, codec: Option<Codec>) {
        let slot = E::KEY.slot();
        self.names[slot.0] = name;
        self.channels.push((slot, |store| {
            let (target, events) =
                (S::Loop::ANALYSIS.target(E::KEY.slot()), store.events_mut::<E>());
            events.restore(&target, Vec::new(), &Recipients::default(), events.usage());
        }));
        let is_external = S::Loop::ANALYSIS.blueprint.event(slot).is_some_and(|spec| spec.external);
        if let Some(codec) = codec.filter(|_| is_external) {
            let send = move |store: &mut S, data: &[u8]| {
                let event = (codec.decode)(data)?.downcast::<E>().expect(Codec::OWN_TYPE);
                store
                    .events_mut()
                    .send(*event)
                    .map_err(|_| "it is beyond the channel's capacity".into())
            };
            self.inputs.entry(BlockKind::Send).or_default().insert(name, Box::new(send));
        }
    }
}

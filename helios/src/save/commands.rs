//! The waiting commands of each type, and their order across types.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Store;
use super::catalog::Catalog;
use super::events::SavedMessage;
use super::item::{Item, Owner, decode_input, shown_by};
use crate::blueprint::{CommandSpec, Kind, SlotId};
use crate::channel::Usage;
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Checksum, Codec, Data, Migration, Raw, encode};
use crate::param::Command;

#[derive(Serialize, Deserialize)]
struct SavedQueue<Commands> {
    commands: Commands,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
}

fn spec<L: Loop>(slot: SlotId) -> CommandSpec {
    let Kind::Command(spec) = L::ANALYSIS.blueprint.slots[slot.0].kind else { unreachable!() };
    spec
}

fn waiting<S: Store, C: Command<S::Loop>>(store: &S) -> Vec<&C> {
    let tag = spec::<S::Loop>(C::KEY.slot()).tag;
    let records = store.log().records().filter(|record| record.tag == tag);
    // SAFETY: A record with the tag of `C` holds one, and the log is borrowed.
    records.map(|record| unsafe { &*record.command().cast::<C>() }).collect()
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    /// Adds the waiting commands of the type `C`, under their stored name.
    pub fn command<C: Command<S::Loop> + SavedMessage>(
        &mut self,
        name: &'static str,
        migration: Option<Migration<C>>,
    ) {
        let slot = C::KEY.slot();
        let CommandSpec { tag, capacity, overflow, external, .. } = spec::<S::Loop>(slot);
        self.add_queue::<C>(name, Some(Codec::of::<C>()), migration);
        let item = Item::<S>::new(
            (BlockKind::Command, name, Owner::Slot(slot)),
            move |store, out| {
                let submitted = external.then(|| store.log().count_submitted(tag) as u64);
                let usage = Some(store.queue::<C>().usage().with_submitted(submitted));
                encode(&SavedQueue { commands: waiting::<S, C>(store), usage }, out)
            },
            move |_, data, staged| {
                let SavedQueue { commands: Raw(bytes), usage } = data.decode()?;
                let commands = Migration::decode_all(migration, Data { bytes, ..data })?;
                let count = commands.len();
                let shape = S::Loop::ANALYSIS.slots[slot.0].shape;
                let usage = usage.unwrap_or_default().for_commands::<C>(shape, overflow, count);
                let usage = usage.ok_or_else(|| {
                    format!("{count} commands wait, which is beyond its capacity of {capacity}")
                })?;
                staged.channels.insert(slot.0);
                let mut commands = commands.into_iter();
                let submitted = if external { usage.submitted.unwrap_or(u64::MAX) } else { 0 };
                let push = move |store: &mut S| {
                    let pushed = commands.next().map(|command| store.submit(command));
                    assert!(matches!(pushed, Some(Ok(()))), "the queue was made to fit them");
                    if commands.len() as u64 >= submitted {
                        store.log_mut().release_submitted();
                    }
                };
                staged.order.queues.insert(tag.0, (slot, count, Box::new(push)));
                // SAFETY: Loading drops the log's commands of this type, and then makes room.
                staged.push(move |store| unsafe { store.queue_mut::<C>().restore(usage) });
                Ok(())
            },
        );
        let item = shown_by!(item, |store, view| view.of(&waiting::<S, C>(store)));
        let item = item.compared_by(|store| Some(Checksum::of(&waiting::<S, C>(store))));
        self.add(Item { version: Migration::version_of(migration), ..item });
    }

    /// With a codec, what the host submits can still be replayed.
    pub fn skipped_command<C: Command<S::Loop>>(
        &mut self,
        name: &'static str,
        codec: Option<Codec>,
    ) {
        self.add_queue::<C>(name, codec, None);
    }

    fn add_queue<C: Command<S::Loop>>(
        &mut self,
        name: &'static str,
        codec: Option<Codec>,
        migration: Option<Migration<C>>,
    ) {
        let slot = C::KEY.slot();
        self.names[slot.0] = name;
        self.channels.push((slot, |store| {
            let queue = store.queue_mut::<C>();
            // SAFETY: Loading drops the log's commands of this type, and then makes room.
            unsafe { queue.restore(queue.usage().emptied()) };
        }));
        self.queue_bytes.push(|store| store.queue::<C>().bytes());
        #[cfg(feature = "inspect")]
        self.views.add_command::<C>(spec::<S::Loop>(slot).tag, codec);
        if let Some(codec) = codec.filter(|_| spec::<S::Loop>(slot).external) {
            #[cfg(feature = "inspect")]
            self.views.add_message((BlockKind::Submit, name, slot), codec, migration);
            let submit = move |store: &mut S, data: Data<'_>| {
                store
                    .submit(decode_input(codec, migration, data)?)
                    .map_err(|_| "it is beyond the queue's capacity".into())
            };
            self.inputs.entry(BlockKind::Submit).or_default().insert(name, Box::new(submit));
        }
    }

    /// Comes after the commands. A loop without any has this item too, so that it is never missing.
    pub(super) fn add_command_order(&mut self) {
        let saved = self.items.iter().filter_map(|item| match (item.kind, item.owner) {
            (BlockKind::Command, Owner::Slot(slot)) => {
                Some((spec::<S::Loop>(slot).tag, self.names[slot.0]))
            }
            _ => None,
        });
        let names: BTreeMap<_, _> = saved.clone().map(|(tag, name)| (tag.0, name)).collect();
        let tags: BTreeMap<_, _> = saved.map(|(tag, name)| (name, tag)).collect();
        // The order is compared only between loops that have the same commands.
        let aspects = alloc::vec![tags.keys().copied().collect::<Vec<_>>().join(" & ")];
        let runs = move |store: &S| {
            let mut runs: Vec<(&str, usize)> = Vec::new();
            for &name in store.log().records().filter_map(|record| names.get(&record.tag.0)) {
                match runs.last_mut() {
                    Some((last, count)) if *last == name => *count += 1,
                    _ => runs.push((name, 1)),
                }
            }
            runs
        };
        let same_runs = runs.clone();
        let item = Item::<S>::new(
            (BlockKind::CommandOrder, "order of commands", Owner::Loop),
            move |store, out| encode(&runs(store), out),
            move |_, data, staged| {
                let runs = data.decode::<Vec<(&str, usize)>>()?.into_iter();
                staged
                    .order
                    .runs
                    .extend(runs.filter_map(|(name, count)| Some((*tags.get(name)?, count))));
                Ok(())
            },
        );
        self.add(Item {
            aspects,
            ..item.compared_by(move |store| Some(Checksum::of(&same_runs(store))))
        });
    }
}

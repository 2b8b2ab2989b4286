//! The waiting commands of each type, and their order across types.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Store;
use super::catalog::{Catalog, Owner, Purpose};
use super::events::SavedMessage;
use crate::blueprint::{CommandSpec, Kind, SlotId, Tag};
use crate::channel::{Shape, Usage};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Codec, Error, decode, encode};
use crate::param::Command;

#[derive(Serialize, Deserialize)]
struct SavedQueue<Commands> {
    commands: Commands,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    usage: Option<Usage>,
}

/// What a file says about the order of its commands.
#[derive(Default)]
pub(super) struct Order {
    /// Each queue that is loaded, by its tag, with its length.
    queues: BTreeMap<u8, (SlotId, usize)>,
    /// Stretches of commands of one type.
    runs: Vec<(Tag, usize)>,
}

impl Order {
    /// Adds exactly one tag for each command that is loaded.
    pub(super) fn extend(mut self, tags: &mut Vec<Tag>, names: &[&str]) -> Result<(), Error> {
        let contradiction = |slot: SlotId| {
            let name = names[slot.0];
            Error::damaged(format_args!("`{name}` disagrees with the order of commands"))
                .about(name)
        };
        for (tag, count) in self.runs {
            if let Some((slot, left)) = self.queues.get_mut(&tag.0) {
                *left = left.checked_sub(count).ok_or_else(|| contradiction(*slot))?;
                tags.extend(core::iter::repeat_n(tag, count));
            }
        }
        self.queues
            .values()
            .find(|(_, left)| *left > 0)
            .map_or(Ok(()), |&(slot, _)| Err(contradiction(slot)))
    }
}

fn spec<L: Loop>(slot: SlotId) -> CommandSpec {
    let Kind::Command(spec) = L::ANALYSIS.blueprint.slots[slot.0].kind else { unreachable!() };
    spec
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub fn command<C: Command<S::Loop> + SavedMessage>(&mut self, name: &'static str) {
        let slot = C::KEY.slot();
        let CommandSpec { tag, capacity, overflow, external, .. } = spec::<S::Loop>(slot);
        self.skipped_command::<C>(name, external.then(Codec::of::<C>));
        self.add(
            (BlockKind::Command, name, Owner::Slot(slot)),
            |store, purpose, out| {
                let queue = store.queue::<C>();
                let usage = (purpose == Purpose::Save).then(|| queue.usage());
                encode(&SavedQueue { commands: queue.pending(), usage }, out)
            },
            move |_, data, staged| {
                let SavedQueue::<Vec<C>> { commands, usage } = decode(data)?;
                let count = commands.len();
                let usage = usage.unwrap_or_default().fitted::<C>(
                    Shape::plain(capacity),
                    overflow,
                    |capacity| count <= capacity,
                );
                let usage = usage.ok_or_else(|| {
                    format!("{count} commands wait, which is beyond its capacity of {capacity}")
                })?;
                staged.channels.push(slot);
                staged.order.queues.insert(tag.0, (slot, count));
                staged.push(move |store| store.queue_mut::<C>().restore(commands, usage));
                Ok(())
            },
        );
    }

    /// With a codec, what the host submits can still be replayed.
    pub fn skipped_command<C: Command<S::Loop>>(
        &mut self,
        name: &'static str,
        codec: Option<Codec>,
    ) {
        let slot = C::KEY.slot();
        self.names[slot.0] = name;
        self.channels.push((slot, |store| {
            let queue = store.queue_mut::<C>();
            queue.restore(Vec::new(), queue.usage());
        }));
        if let Some(codec) = codec.filter(|_| spec::<S::Loop>(slot).external) {
            let submit = move |store: &mut S, data: &[u8]| {
                let command = (codec.decode)(data)?.downcast::<C>().expect(Codec::OWN_TYPE);
                store.submit(*command).map_err(|_| "it is beyond the queue's capacity".into())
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
        self.add(
            (BlockKind::CommandOrder, "order of commands", Owner::Loop),
            move |store, _, out| {
                let mut runs: Vec<(&str, usize)> = Vec::new();
                for &name in store.command_order().iter().filter_map(|tag| names.get(&tag.0)) {
                    match runs.last_mut() {
                        Some((last, count)) if *last == name => *count += 1,
                        _ => runs.push((name, 1)),
                    }
                }
                encode(&runs, out)
            },
            move |_, data, staged| {
                let runs = decode::<Vec<(&str, usize)>>(data)?.into_iter();
                staged
                    .order
                    .runs
                    .extend(runs.filter_map(|(name, count)| Some((*tags.get(name)?, count))));
                Ok(())
            },
        );
    }
}

//! Time, clocks, paces and states.

use alloc::boxed::Box;
use alloc::format;
use core::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::Store;
use super::catalog::Catalog;
use super::item::{Item, Owner, shown_by};
use super::names::StoredNames;
use super::staged::{Goal, Staged};
use crate::blueprint::{PhaseId, StateId};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Cause, Checksum, Data, Format, encode};
use crate::frame::Status;
use crate::param::{NothingLent, Owned, Resource, TrackedState};
use crate::state::{Request, StateCell, Variant};
use crate::time::{FixedClock, Pace, SavedClock, SavedTime, WhoseRate};

#[derive(Serialize, Deserialize)]
struct SavedState<'a> {
    current: &'a str,
    next: Option<&'a str>,
    reenter: bool,
}

impl<'a> SavedState<'a> {
    fn new(cell: &StateCell, variants: &[&'a str]) -> Self {
        let next = match cell.request {
            Request::Set(variant) => Some(variants[usize::from(variant)]),
            Request::None | Request::Reenter => None,
        };
        Self {
            current: variants[cell.shown.index()],
            next,
            reenter: cell.request == Request::Reenter,
        }
    }
}

fn variant(names: &[&str], name: &str) -> Result<u8, Cause> {
    let found = (0..).zip(names).find(|(_, known)| **known == name);
    Ok(found.ok_or_else(|| format!("it has no variant `{name}`"))?.0)
}

impl<S> Staged<S> {
    fn whose_rate(&self) -> WhoseRate {
        match (self.goal, self.format) {
            (Goal::Play, _) => WhoseRate::Declared,
            (_, Format::One) => WhoseRate::SavedUnlessEqual,
            (_, Format::Two) => WhoseRate::Saved,
        }
    }
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    /// A replay does not compare `Time`, which follows from the deltas and the clocks.
    pub(super) fn add_time_and_clocks(&mut self) {
        let item = Item::<S>::new(
            (BlockKind::Time, "Time", Owner::Loop),
            |store, out| encode(&SavedTime::new(store.time(), store.status() != Status::New), out),
            |_, data, staged| {
                let saved: SavedTime = data.decode()?;
                let time = saved.check()?;
                staged.started = saved.started;
                staged.push(move |store| *store.time_mut() = time);
                Ok(())
            },
        );
        self.add(shown_by!(item, |store: &S, view| view.of(&store.time().shown())));
        for (id, phase) in S::Loop::ANALYSIS.blueprint.phases.iter().enumerate() {
            if phase.max_steps.is_some() && phase.pace.is_none() {
                self.add_clock(PhaseId(id));
            }
        }
    }

    fn add_clock(&mut self, id: PhaseId) {
        let change = move |store: &mut S, change: &dyn Fn(&mut FixedClock)| {
            let mut clock = store.clock(id);
            change(&mut clock);
            store.set_clock(id, clock);
        };
        let item = Item::<S>::new(
            (BlockKind::Clock, format!("clock of {}", S::Loop::PHASES[id.0]), Owner::Loop),
            move |store, out| encode(&SavedClock::new(&store.clock(id)), out),
            move |_, data, staged| {
                let (saved, whose) = (data.decode::<SavedClock>()?.check()?, staged.whose_rate());
                staged.push(move |store| change(store, &|clock| clock.load(saved, whose)));
                Ok(())
            },
        );
        let item =
            item.compared_by(move |store| Some(Checksum::of(&SavedClock::new(&store.clock(id)))));
        let item =
            shown_by!(item, move |store: &S, view| view.of(&SavedClock::new(&store.clock(id))));
        self.add(item.reset_by(move |store| change(store, &FixedClock::restart)));
    }

    /// Lists the pace of a phase.
    pub fn pace<M: ?Sized + 'static>(&mut self, name: &'static str, _: PhantomData<Pace<M>>)
    where
        Pace<M>: Owned<S::Loop>,
    {
        let item = Item::<S>::new(
            (
                BlockKind::Resource,
                name,
                Owner::Slot(<Pace<M> as Resource<_, NothingLent>>::KEY.slot()),
            ),
            |store, out| encode(store.resource::<Pace<M>>(), out),
            |_, data, staged| {
                let saved: Pace<M> = data.decode()?;
                let whose = if data.format == Format::One {
                    WhoseRate::SavedUnlessEqual
                } else {
                    staged.whose_rate()
                };
                staged.push(move |store| store.resource_mut::<Pace<M>>().load(&saved, whose));
                Ok(())
            },
        );
        let item = item.compared_by(|store| Some(Checksum::of(store.resource::<Pace<M>>())));
        let item = shown_by!(item, |store: &S, view| view.of(store.resource::<Pace<M>>()));
        self.add(item.reset_by(|store| store.resource_mut::<Pace<M>>().restart()));
    }

    /// Lists a state. The host's requests are recorded even if saves skip it.
    pub fn state<T: TrackedState<S::Loop>>(&mut self, name: &'static str, is_saved: bool) {
        self.names[T::KEY.slot().0] = name;
        self.add_request(name, T::ID, T::FACTS.names);
        #[cfg(feature = "inspect")]
        self.views.add_request(name, T::KEY.slot(), T::FACTS.names);
        if is_saved {
            self.add_state((name, Owner::Slot(T::KEY.slot())), T::ID, T::FACTS.names);
        }
    }

    fn add_request(&mut self, name: &'static str, id: StateId, variants: &'static [&'static str]) {
        let set = move |store: &mut S, data: Data<'_>| {
            *store.request(id) = Request::Set(variant(variants, data.decode()?)?);
            Ok(())
        };
        self.inputs.entry(BlockKind::SetState).or_default().insert(name, Box::new(set));
    }

    fn add_state(
        &mut self,
        (name, owner): (&'static str, Owner),
        id: StateId,
        variants: &'static [&'static str],
    ) {
        let set = move |store: &mut S, current, request| {
            store.set_state(id, current);
            *store.request(id) = request;
        };
        let write =
            move |store: &S, out: &mut _| encode(&SavedState::new(store.state(id), variants), out);
        let item =
            Item::<S>::new((BlockKind::State, name, owner), write, move |_, data, staged| {
                let SavedState { current, next, reenter } = data.decode()?;
                let current = Variant::at(variant(variants, current)?);
                let request = match next {
                    Some(next) => Request::Set(variant(variants, next)?),
                    None if reenter => Request::Reenter,
                    None => Request::None,
                };
                staged.push(move |store| set(store, current, request));
                Ok(())
            });
        let item = item
            .compared_by(move |store| {
                Some(Checksum::of(&SavedState::new(store.state(id), variants)))
            })
            .reset_by(move |store| set(store, store.state(id).initial, Request::None));
        let item = shown_by!(item, move |store: &S, view| {
            let current = store.state(id).current().map(|current| variants[current.index()]);
            view.state(name, current)
        });
        self.add(Item { encode_in_format_one: Some(Box::new(write)), ..item });
    }
}

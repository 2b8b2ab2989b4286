//! Time, clocks, states and `Local`s.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Store;
use super::catalog::{Catalog, Owner};
use super::names::{StoredNames, listing_names};
use crate::blueprint::{PhaseId, StateId, SystemId};
use crate::compiled::Loop;
use crate::encoding::{BlockKind, Cause, decode, encode};
use crate::frame::Status;
use crate::param::{Needs, Saving, TrackedState};
use crate::state::{Request, Variant};
use crate::time::{SavedClock, SavedTime};
use crate::util::each;

#[derive(Serialize, Deserialize)]
struct SavedState<'a> {
    current: &'a str,
    next: Option<&'a str>,
    reenter: bool,
}

fn variant(names: &[&str], name: &str) -> Result<u8, Cause> {
    let found = (0..).zip(names).find(|(_, known)| **known == name);
    Ok(found.ok_or_else(|| format!("it has no variant `{name}`"))?.0)
}

#[expect(private_bounds, reason = "`Store` is only for this crate to call")]
impl<S: Store> Catalog<S> {
    pub(super) fn add_time_and_clocks(&mut self) {
        self.add(
            (BlockKind::Time, "Time", Owner::Loop),
            |store, _, out| {
                encode(&SavedTime::new(store.time(), store.status() != Status::New), out)
            },
            |_, data, staged| {
                let saved: SavedTime = decode(data)?;
                let time = saved.check()?;
                staged.started = saved.started;
                staged.push(move |store| *store.time_mut() = time);
                Ok(())
            },
        );
        for (id, phase) in S::Loop::ANALYSIS.blueprint.phases.iter().enumerate() {
            if phase.max_steps.is_none() || phase.pace.is_some() {
                continue;
            }
            let (name, id) = (format!("clock of {}", S::Loop::PHASES[id]), PhaseId(id));
            self.add(
                (BlockKind::Clock, name, Owner::Loop),
                move |store, _, out| encode(&SavedClock::new(&store.clock(id)), out),
                move |_, data, staged| {
                    let clock = decode::<SavedClock>(data)?.check()?;
                    staged.push(move |store| store.set_clock(id, clock));
                    Ok(())
                },
            );
        }
    }

    pub fn state<T: TrackedState<S::Loop>>(&mut self, name: &'static str, is_saved: bool) {
        self.names[T::KEY.slot().0] = name;
        self.add_request(name, T::ID, T::FACTS.names);
        if is_saved {
            self.add_state((name, Owner::Slot(T::KEY.slot())), T::ID, T::FACTS.names);
        }
    }

    fn add_request(&mut self, name: &'static str, id: StateId, variants: &'static [&'static str]) {
        let set = move |store: &mut S, data: &[u8]| {
            *store.request(id) = Request::Set(variant(variants, decode(data)?)?);
            Ok(())
        };
        self.inputs.entry(BlockKind::SetState).or_default().insert(name, Box::new(set));
    }

    fn add_state(
        &mut self,
        (name, owner): (&str, Owner),
        id: StateId,
        variants: &'static [&'static str],
    ) {
        self.add(
            (BlockKind::State, name, owner),
            move |store, _, out| {
                let cell = store.state(id);
                let next = match cell.request {
                    Request::Set(variant) => Some(variants[usize::from(variant)]),
                    Request::None | Request::Reenter => None,
                };
                let reenter = cell.request == Request::Reenter;
                encode(&SavedState { current: variants[cell.shown.index()], next, reenter }, out)
            },
            move |_, data, staged| {
                let SavedState { current, next, reenter } = decode(data)?;
                let current = Variant::at(variant(variants, current)?);
                let request = match next {
                    Some(next) => Request::Set(variant(variants, next)?),
                    None if reenter => Request::Reenter,
                    None => Request::None,
                };
                staged.push(move |store| {
                    store.set_state(id, current);
                    *store.request(id) = request;
                });
                Ok(())
            },
        );
    }

    pub(super) fn add_locals(&mut self) {
        let counts = S::Loop::CALLS.iter().map(|call| count_locals(call.needs)).enumerate();
        let counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        let names = listing_names::<S::Loop>(counts.iter().map(|&(system, _)| SystemId(system)));
        let mut locals = S::Loop::LOCALS.iter().enumerate();
        for (listing, (system, count)) in names.into_iter().zip(counts) {
            for (number, (index, local)) in (1..=count).zip(&mut locals) {
                let name =
                    if number == 1 { listing.clone() } else { format!("{listing}/{number}") };
                if let Some(saving) =
                    local.kind.saving.filter(|_| S::Loop::LISTINGS[system].saves_locals)
                {
                    self.add_local((&name, Owner::System(SystemId(system))), index, saving);
                }
            }
        }
    }

    fn add_local(
        &mut self,
        (name, owner): (&str, Owner),
        index: usize,
        Saving { codec, .. }: Saving,
    ) {
        self.add(
            (BlockKind::Local, name, owner),
            move |store, _, out| (codec.encode)(store.local(index), out),
            move |_, data, staged| {
                let value = (codec.decode)(data)?;
                staged.push(move |store| (codec.assign)(store.local_mut(index), value));
                Ok(())
            },
        );
    }
}

fn count_locals(needs: &Needs) -> usize {
    match needs {
        Needs::All(parts) => parts.iter().map(|part| count_locals(part)).sum(),
        other => matches!(other, Needs::Local(_)).into(),
    }
}

/// Whether all the `Local`s of these systems were listed with the code that saves them.
pub const fn can_save_locals<L: Loop>(systems: &[usize]) -> bool {
    const fn can_save(needs: &Needs) -> bool {
        if let Needs::All(parts) = *needs {
            each!(part in parts => {
                if !can_save(part) {
                    return false;
                }
            });
        }
        !matches!(needs, Needs::Local(kind) if kind.saving.is_none())
    }

    each!(system in systems => {
        if !can_save(L::CALLS[*system].needs) {
            return false;
        }
    });
    true
}

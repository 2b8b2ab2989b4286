//! The spawn system and its manager in a save. Rules and plans hold code, which is not saved.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::manager::ManagerRequest;
use super::messages::PlanNumber;
use super::random::Random;
use super::rule::UnconfirmedPlan;
use super::scheduler::Policy;
use super::{RuleId, RuleStatus, ScheduledPlan, SpawnManager, SpawnSystem, SpawnTarget};
use crate::save::Save;
use crate::time::Carry;

#[derive(Serialize, Deserialize)]
pub struct SavedSystem {
    random: u64,
    rules: BTreeMap<RuleId, SavedRule>,
}

#[derive(Serialize, Deserialize)]
struct SavedRule {
    status: RuleStatus,
    ticket: PlanNumber,
    unconfirmed: Option<UnconfirmedPlan>,
    /// Whether a cyclic scheduler has come to it.
    has_turn: bool,
    #[serde(default, skip_serializing_if = "Carry::is_zero")]
    carry: Carry,
}

/// It saves its timers, its counts and its random state, and keeps its rules. They are matched by
/// their ids, and one that the file lacks is left as it is.
impl<E, C: ?Sized, T> Save for SpawnSystem<E, C, T> {
    type Decoded = SavedSystem;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rules = BTreeMap::new();
        for scheduler in &self.schedulers {
            for (index, rule) in scheduler.rules.iter().enumerate() {
                let has_turn = matches!(scheduler.policy, Policy::Cyclic { turn } if turn == index);
                let (status, ticket, unconfirmed) = (rule.status, rule.last_plan, rule.unconfirmed);
                rules.insert(
                    rule.id,
                    SavedRule { status, ticket, unconfirmed, has_turn, carry: rule.carry },
                );
            }
        }
        SavedSystem { random: self.random.0, rules }.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<SavedSystem, D::Error> {
        SavedSystem::deserialize(deserializer)
    }

    fn apply(&mut self, saved: SavedSystem) {
        self.random = Random(saved.random);
        for scheduler in &mut self.schedulers {
            for (index, rule) in scheduler.rules.iter_mut().enumerate() {
                let Some(saved) = saved.rules.get(&rule.id) else { continue };
                (rule.status, rule.carry, rule.last_plan) =
                    (saved.status, saved.carry, saved.ticket);
                rule.unconfirmed = saved.unconfirmed.map(UnconfirmedPlan::loaded);
                if let (Policy::Cyclic { turn }, true) = (&mut scheduler.policy, saved.has_turn) {
                    *turn = index;
                }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedManager<Requests> {
    requests: Requests,
    refused: u64,
}

impl<E, T> Save for SpawnManager<E, T>
where
    E: Serialize + DeserializeOwned + 'static,
    T: SpawnTarget<E, Handle: Serialize + DeserializeOwned + 'static>,
{
    type Decoded = SavedManager<Vec<ManagerRequest<E, T::Handle>>>;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedManager { requests: &**self.requests, refused: self.refused }.serialize(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        SavedManager::deserialize(deserializer)
    }

    fn apply(&mut self, mut saved: Self::Decoded) {
        self.refused = saved.refused;
        self.requests.clear();
        self.requests.append(&mut saved.requests);
    }
}

/// It always fails. With it a loop that has plans can be saved whenever none is waiting.
impl<E> Serialize for ScheduledPlan<E> {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        let rule = self.rule;
        Err(ser::Error::custom(format!(
            "a plan of {rule:?} waits, and it holds code; save after the next flush"
        )))
    }
}

/// It always fails, since no save has a plan.
impl<'de, E> Deserialize<'de> for ScheduledPlan<E> {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom("a plan holds code, and cannot be loaded"))
    }
}

//! What the inspector knows of a loop before it runs: its items and its systems, and who borrows what.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::Serialize;

use crate::analysis::Analysis;
use crate::blueprint::{Access, Blueprint, Kind, NodeId, NodeKind, Place, SlotId, SystemId};
use crate::compiled::{Engine, Loop};
use crate::encoding::BlockKind;
use crate::plan::Plan;
use crate::save::generated::{Catalog, Lists};
use crate::save::{Owner, Saves};

/// A compiled loop with `#[save]`. A twin's recordings are those of its loop, so inspect them with that.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a loop that can be inspected or explored",
    note = "put `#[save]` on the line that names the loop: `#[save] pub struct Game;`"
)]
pub trait Inspectable: Lists + Saves<__Loop = Self, __Store = Engine<Self>> {}

#[diagnostic::do_not_recommend]
impl<G: Lists + Saves<__Loop = G, __Store = Engine<G>>> Inspectable for G {}

/// One listing of a function in the declaration: a system, a condition, a hook, a handler and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct System {
    /// As `PLAN` has it.
    pub name: &'static str,
    #[serde(serialize_with = "as_text")]
    place: Arc<str>,
    #[serde(skip)]
    pub(crate) id: SystemId,
}

fn as_text<S: serde::Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

impl System {
    /// Where it is listed, such as `pass 2 of main`.
    pub fn place(&self) -> &str {
        &self.place
    }
}

/// A position in [`Model::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemId(pub(crate) usize);

/// A value that has a name of its own in a path.
pub(crate) struct Item {
    pub(crate) name: &'static str,
    pub(crate) role: Role,
    pub(crate) slot: Option<SlotId>,
    /// The stored names of its parts.
    pub(super) parts: Vec<&'static str>,
    /// The position in the catalog of the item, and then of each of its parts. A `#[record]` value has its
    /// position among the catalog's inputs instead.
    pub(super) positions: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// `Time` or the clock of a phase. These change in every frame, so a frame's report leaves them out.
    Clock,
    /// A resource or a `Local`.
    Data,
    State,
    /// A lent value with `#[record]`.
    Recorded,
    /// The events or commands of one type that wait between frames.
    Channel,
}

pub(crate) struct Model {
    pub(crate) analysis: &'static Analysis<'static>,
    pub(crate) items: Vec<Item>,
    /// The stored name of each slot, or else the declared one.
    pub(crate) names: Vec<&'static str>,
    pub(crate) systems: Vec<System>,
    /// For each system, the items that it could change. `&T` counts, since a `T` may hold a `Cell`.
    pub(crate) borrowed: Vec<Vec<ItemId>>,
    /// For each system, the resources and lent values that it borrows and that no recording holds.
    pub(crate) unsaved: Vec<Vec<&'static str>>,
}

impl Model {
    pub(crate) fn of<G: Inspectable>() -> Self {
        let (catalog, blueprint) = (G::__catalog(), &G::ANALYSIS.blueprint);
        let names = catalog.names.iter().zip(blueprint.slots);
        let mut model = Self {
            analysis: G::ANALYSIS,
            items: items(catalog),
            names: names
                .map(|(&stored, slot)| if stored.is_empty() { slot.name } else { stored })
                .collect(),
            systems: Vec::new(),
            borrowed: Vec::new(),
            unsaved: Vec::new(),
        };
        for id in (0..blueprint.systems.len()).map(SystemId) {
            let is_local = |item: &Item| {
                item.role == Role::Data
                    && catalog.items[item.positions[0]].owner == Owner::System(id)
            };
            model.add_system(id, G::CALLS[id.0].needs.editing().map(|store| store.slot), &is_local);
        }
        model
    }

    fn add_system(
        &mut self,
        id: SystemId,
        edited: Option<SlotId>,
        is_local: &dyn Fn(&Item) -> bool,
    ) {
        let blueprint = self.blueprint();
        let system = &blueprint.systems[id.0];
        let slots = system.uses.iter().filter_map(|used| {
            match (used.access, blueprint.slots[used.slot.0].kind) {
                (Access::Claim | Access::ClaimMut, Kind::Part(whole)) => Some(whole),
                (Access::Borrow | Access::BorrowMut | Access::Share, _) => Some(used.slot),
                _ => None,
            }
        });
        let mut slots: Vec<_> = slots.chain(edited).collect();
        slots.sort_unstable_by_key(|slot| slot.0);
        slots.dedup();
        let is_borrowed =
            |item: &Item| item.slot.map_or_else(|| is_local(item), |slot| slots.contains(&slot));
        let borrowed = self.ids().filter(|&item| is_borrowed(self.item(item))).collect();
        let unsaved =
            slots.iter().filter(|&&slot| self.items.iter().all(|item| item.slot != Some(slot)));
        self.unsaved.push(unsaved.map(|slot| self.names[slot.0]).collect());
        self.borrowed.push(borrowed);
        self.systems.push(System { name: system.name, place: self.place(system.place).into(), id });
    }

    pub(crate) fn blueprint(&self) -> &'static Blueprint<'static> {
        &self.analysis.blueprint
    }

    pub(super) fn plan(&self) -> Plan<'static> {
        Plan::__new(self.analysis)
    }

    pub(crate) fn item(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Pass(node) => self.pass_name(node),
            Place::Condition(node) => format!("a condition in {}", self.pass_name(node)),
            Place::Startup => "startup".into(),
            Place::Shutdown => "shutdown".into(),
            Place::Hook(hook) => {
                self.plan().hook_heading(&self.blueprint().hooks[hook.0]).to_string()
            }
            Place::Manager => "a manager".into(),
            Place::Handler(slot) => {
                format!("the handler of {}", self.blueprint().slots[slot.0].name)
            }
            Place::Listener(slot) => {
                format!("a listener for {}", self.blueprint().slots[slot.0].name)
            }
        }
    }

    pub(super) fn pass_name(&self, node: NodeId) -> String {
        let NodeKind::Pass(pass) = self.blueprint().nodes[node.0].kind else { unreachable!() };
        format!("pass {} of {}", pass.number, self.blueprint().phase_of(node).name)
    }
}

fn items<G: Inspectable>(catalog: &'static Catalog<Engine<G>>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (position, stored) in catalog.items.iter().enumerate() {
        let slot = match (stored.owner, stored.kind) {
            (Owner::Slot(slot), _) => Some(slot),
            // `Time` has the first slot.
            (_, BlockKind::Time) => Some(SlotId(0)),
            _ => None,
        };
        let role = match (
            stored.kind,
            slot.map(|slot| <G as Loop>::ANALYSIS.blueprint.slots[slot.0].kind),
        ) {
            (_, Some(Kind::Part(whole))) => {
                items.iter_mut().filter(|it| it.slot == Some(whole)).for_each(|it| {
                    it.positions.push(position);
                    it.parts.push(&stored.name);
                });
                continue;
            }
            (BlockKind::CommandOrder, _) => continue,
            (BlockKind::Time | BlockKind::Clock, _) => Role::Clock,
            (BlockKind::Resource | BlockKind::Local, _) => Role::Data,
            (BlockKind::State, _) => Role::State,
            _ => Role::Channel,
        };
        items.push(Item {
            name: &stored.name,
            role,
            slot,
            parts: Vec::new(),
            positions: alloc::vec![position],
        });
    }
    let recorded =
        catalog.views.inputs.iter().enumerate().filter(|(_, input)| input.kind == BlockKind::Lent);
    items.extend(recorded.map(|(position, input)| Item {
        name: input.name,
        role: Role::Recorded,
        slot: Some(input.slot),
        parts: Vec::new(),
        positions: alloc::vec![position],
    }));
    items
}

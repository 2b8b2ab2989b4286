//! Resolves a parsed declaration into numbered slots, systems and steps.

mod calls;
mod initialisers;
mod order;
mod phases;
mod save;
mod slot;
mod slots;

use std::collections::HashMap;

use syn::Type;

use crate::errors::Errors;
use crate::limits::MAX_SYSTEMS;
use crate::link::Links;
use crate::spelling::{Extent, spell};
use crate::syntax::{self, Allow, Declaration, Entry, Formula, Mask, Target};
pub use order::{Crossing, PassIndex};
pub use slot::{Initial, InitialValue, Namesake, Slot, SlotKind};
use slots::Slots;

macro_rules! ids {
    ($($name:ident),*) => {$(
        /// It is written out as a bare number.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(pub usize);

        impl quote::ToTokens for $name {
            fn to_tokens(&self, tokens: &mut proc_macro2::TokenStream) {
                proc_macro2::Literal::usize_unsuffixed(self.0).to_tokens(tokens);
            }
        }

        impl quote::IdentFragment for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }
    )*};
}

ids!(SlotId, SystemId, NodeId, StateId, PhaseId, HookId, HoldId, MaskId, Tag);

impl NodeId {
    pub const FRAME_START: Self = Self(1);
}

pub struct Model<'a> {
    pub declaration: &'a Declaration,
    pub links: &'a Links<'a>,
    /// All but `Time`, which is slot 0.
    pub slots: Vec<Slot<'a>>,
    pub systems: Vec<System<'a>>,
    pub masks: Vec<&'a Mask>,
    /// The events that `#[hold(..)]` names.
    pub holds: Vec<&'a Type>,
    /// The mask of each event that is declared `in` one.
    pub within: HashMap<SlotId, MaskId>,
    /// The mask within which each sub-state exists.
    pub parents: HashMap<SlotId, MaskId>,
    /// The mask of each of the declaration's hooks.
    pub hooks: Vec<MaskId>,
    pub phases: Vec<Phase<'a>>,
    /// The node of each pass of the frame.
    pub passes: Vec<NodeId>,
    pub crossings: Vec<Crossing>,
    pub frame_end: NodeId,
}

pub struct System<'a> {
    pub name: String,
    pub callee: Callee<'a>,
    pub extent: Extent,
    pub place: Place,
    pub allow: Allow,
    pub guard: Option<Guard>,
    /// The systems of its pass that a constraint puts before it.
    pub after: Vec<SystemId>,
    pub options: Options,
    /// For a condition: whether it is under `&&` or `||` anywhere in its pass.
    pub is_operand: bool,
    /// The first listing of the same function, if this is a later one.
    pub repeats: Option<SystemId>,
    /// What a save calls it, if not by its path.
    label: Option<String>,
}

pub enum Callee<'a> {
    Written(&'a Target),
    /// The `execute` of a command.
    Execute(&'a Type),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Pass { node: NodeId, parallel: bool },
    Condition(NodeId),
    Startup,
    Shutdown,
    Hook(HookId),
    Manager,
    Handler(SlotId),
    Listener(SlotId),
}

pub type Guard = Formula<SystemId>;

/// What the attributes of an entry, its pass and its phase say.
#[derive(Clone, Default)]
pub struct Options {
    pub holds: Vec<HoldId>,
    pub resets: Vec<MaskId>,
    pub is_unsaved: bool,
}

impl Options {
    fn add(&mut self, other: &Self) {
        fn join<T: Copy + PartialEq>(list: &mut Vec<T>, more: &[T]) {
            list.extend(more.iter().filter(|item| !list.contains(item)).collect::<Vec<_>>());
        }
        join(&mut self.holds, &other.holds);
        join(&mut self.resets, &other.resets);
        self.is_unsaved |= other.is_unsaved;
    }
}

pub struct Phase<'a> {
    pub id: PhaseId,
    pub syntax: &'a syntax::Phase,
    pub filter: Vec<MaskId>,
    pub start: NodeId,
    pub nodes: Vec<(NodeId, Node<'a>)>,
    pub end: NodeId,
}

pub enum Node<'a> {
    Pass(Pass),
    Commit(&'a syntax::Commit),
    /// The end of each step of a fixed phase.
    End,
}

pub struct Pass {
    /// From 1, within its phase.
    pub number: usize,
    pub parallel: bool,
    pub filter: Vec<MaskId>,
    /// The pass with the condition of its placement.
    pub gate: Option<NodeId>,
    /// Other passes wait for it to run.
    pub is_gate: bool,
    pub guard: Option<Guard>,
    /// Its own conditions and those of its systems.
    pub conditions: Vec<SystemId>,
    /// In run order, with consecutive ids.
    pub systems: Vec<SystemId>,
}

pub fn build<'a>(
    declaration: &'a Declaration,
    links: &'a Links<'a>,
    errors: &mut Errors,
) -> Model<'a> {
    calls::check_calls(declaration, errors);
    let slots = Slots::declare(declaration, links, errors);
    let mut model = Model {
        declaration,
        links,
        slots,
        systems: Vec::new(),
        masks: Vec::new(),
        holds: Vec::new(),
        within: HashMap::new(),
        parents: HashMap::new(),
        hooks: Vec::new(),
        phases: Vec::new(),
        passes: Vec::new(),
        crossings: Vec::new(),
        frame_end: NodeId::FRAME_START,
    };
    model.add_systems_outside_passes();
    model.add_phases(errors);
    model.find_repeats();
    if errors.is_empty() {
        model.check_stored_names(errors);
    }
    if let Some(excess) = model.systems.get(MAX_SYSTEMS) {
        errors.push(syn::Error::new(
            excess.extent.first,
            format!(
                "a loop can list at most {MAX_SYSTEMS} systems\n\
                 help: call several functions from one system, or split the loop in two"
            ),
        ));
    }
    model
}

impl<'a> Model<'a> {
    pub fn slot(&self, id: SlotId) -> &Slot<'a> {
        &self.slots[id.0 - 1]
    }

    /// The resource that is a phase's clock, if it has a pace.
    pub fn pace_of(&self, phase: &Phase<'_>) -> Option<&Slot<'a>> {
        phase.syntax.fixed.as_ref()?.pace.as_ref()?;
        self.slots.iter().find(|slot| {
            matches!(slot.kind, SlotKind::Resource(Initial { value: InitialValue::Pace(id), .. }) if id == phase.id)
        })
    }

    /// The states whose variants or constants a mask names.
    pub fn states_of(&self, mask: &Mask) -> impl Iterator<Item = &Slot<'a>> {
        let names: Vec<_> = mask.named_states().map(|ty| spell(&ty)).collect();
        self.slots.iter().filter(move |slot| names.contains(&slot.name))
    }

    /// Whether a system of a plugin is in a stage that is a plain list.
    pub fn is_in_list(&self, system: &System<'_>) -> bool {
        let Place::Pass { node, .. } = system.place else { return false };
        let phase = &self.phases[self.phases.partition_point(|phase| phase.end.0 < node.0)];
        phase.syntax.stage.as_ref().is_some_and(|stage| stage.form == syntax::Form::List)
    }

    pub fn systems_in(&self, place: Place) -> impl Iterator<Item = SystemId> {
        (0..self.systems.len()).filter(move |&id| self.systems[id].place == place).map(SystemId)
    }

    fn add_systems_outside_passes(&mut self) {
        let declaration = self.declaration;
        self.add_entries(&declaration.startup, Place::Startup);
        for (id, hook) in declaration.hooks.iter().enumerate() {
            let mask = self.add_mask(&hook.mask);
            self.hooks.push(mask);
            self.add_entries(&hook.entries, Place::Hook(HookId(id)));
        }
        self.add_entries(declaration.shutdown.as_deref().unwrap_or_default(), Place::Shutdown);
        self.add_entries(&declaration.managers, Place::Manager);
        for index in 0..self.slots.len() {
            let id = self.slots[index].id;
            match self.slots[index].kind {
                // The states that are only implied come after the listed ones.
                SlotKind::State(state, _) => {
                    if let Some(mask) =
                        declaration.states.get(state.0).and_then(|it| it.parent.as_ref())
                    {
                        let mask = self.add_mask(mask);
                        self.parents.insert(id, mask);
                    }
                }
                SlotKind::Event(event) => {
                    self.add_entries(&event.listeners, Place::Listener(id));
                    if let Some(mask) = &event.within {
                        let mask = self.add_mask(mask);
                        self.within.insert(id, mask);
                    }
                }
                SlotKind::Command(_, syntax::Command { handler: Some(entry), .. }) => {
                    self.add_entries(std::slice::from_ref(entry), Place::Handler(id));
                }
                SlotKind::Command(_, syntax::Command { amends: false, ty, allow, options, .. }) => {
                    let name = format!("{}::execute", spell(ty));
                    let (callee, extent) = (Callee::Execute(ty), Extent::of(ty));
                    let options = self.add_options(&Options::default(), options);
                    self.add_system(System {
                        options,
                        ..System::new(name, callee, extent, Place::Handler(id), *allow)
                    });
                }
                _ => {}
            }
        }
    }

    fn add_entries(&mut self, entries: &'a [Entry], place: Place) {
        for entry in entries {
            let options = self.add_options(&Options::default(), &entry.options);
            self.add_system(System { options, ..System::listed(entry, place) });
        }
    }

    fn add_system(&mut self, mut system: System<'a>) -> SystemId {
        if let Some(foreign) = system.foreign() {
            system.allow = system.allow.or(foreign.allow);
            system.options = self.add_options(&system.options, &foreign.options);
        }
        self.systems.push(system);
        SystemId(self.systems.len() - 1)
    }

    fn find_repeats(&mut self) {
        #[derive(PartialEq, Eq, Hash)]
        enum Function {
            Written(String),
            Foreign(syntax::UseId, usize),
        }

        let mut first_listings = HashMap::new();
        for (id, system) in self.systems.iter_mut().enumerate() {
            let function = match system.callee {
                Callee::Written(Target::Foreign(foreign)) => {
                    Function::Foreign(foreign.export.from, foreign.function)
                }
                Callee::Written(target) if target.path().is_some() => {
                    Function::Written(target.name())
                }
                _ => continue,
            };
            let first = *first_listings.entry(function).or_insert(SystemId(id));
            system.repeats = (first.0 != id).then_some(first);
        }
    }

    /// A plugin's event also goes by the name that warnings and `PLAN` give it: `Physics::Contact`.
    fn held_event(&self, written: &'a Type) -> &'a Type {
        let name = spell(written);
        let owned = self.declaration.events.iter().filter(|event| !event.amends);
        owned
            .map(|event| &event.ty)
            .find(|ty| self.links.origin(ty).is_some() && self.links.title(ty) == name)
            .unwrap_or(written)
    }

    /// `outer`, and what is written inside it.
    fn add_options(&mut self, outer: &Options, written: &'a syntax::Options) -> Options {
        let mut options = outer.clone();
        options.holds.extend((self.holds.len()..).take(written.holds.len()).map(HoldId));
        for event in &written.holds {
            self.holds.push(self.held_event(event));
        }
        options.resets.extend(written.resets.iter().map(|mask| self.add_mask(mask)));
        options.is_unsaved |= written.save.skip;
        options
    }

    fn add_mask(&mut self, mask: &'a Mask) -> MaskId {
        self.masks.push(mask);
        MaskId(self.masks.len() - 1)
    }
}

impl<'a> System<'a> {
    /// Present if it is a plugin's.
    pub fn foreign(&self) -> Option<&'a syntax::Foreign> {
        match self.callee {
            Callee::Written(Target::Foreign(foreign)) => Some(foreign),
            _ => None,
        }
    }

    fn new(name: String, callee: Callee<'a>, extent: Extent, place: Place, allow: Allow) -> Self {
        Self {
            name,
            callee,
            extent,
            place,
            allow,
            guard: None,
            after: Vec::new(),
            options: Options::default(),
            is_operand: false,
            repeats: None,
            label: None,
        }
    }

    fn listed(entry: &'a Entry, place: Place) -> Self {
        let (callee, extent) = (Callee::Written(&entry.target), Extent::of(&entry.target));
        let label = save::label_of(Some(&entry.options.save), entry.label.as_ref());
        Self { label, ..Self::new(entry.name(), callee, extent, place, entry.allow) }
    }
}

//! Gives each type one slot, whether a section declares it or an entry implies it.

use std::collections::{HashMap, HashSet};

use quote::{format_ident, quote, quote_spanned};
use syn::{Expr, Type};

use super::{Initial, InitialValue, Namesake, PhaseId, Slot, SlotId, SlotKind, StateId, Tag};
use crate::errors::Errors;
use crate::limits::{MAX_COMMANDS, MAX_EVENTS, MAX_STATES};
use crate::link::Links;
use crate::spelling::{Extent, spell, unqualified};
use crate::syntax::{Capacity, Declaration, Kind, Mask, Overflow, Position, Target, Value};

pub struct Slots<'a, 'e> {
    list: Vec<Slot<'a>>,
    by_name: HashMap<String, usize>,
    states: usize,
    links: &'a Links<'a>,
    errors: &'e mut Errors,
}

impl<'a, 'e> Slots<'a, 'e> {
    pub fn declare(
        declaration: &'a Declaration,
        links: &'a Links<'a>,
        errors: &'e mut Errors,
    ) -> Vec<Slot<'a>> {
        let mut slots =
            Self { list: Vec::new(), by_name: HashMap::new(), states: 0, links, errors };
        slots.declare_values(declaration);
        slots.declare_paces(declaration);
        slots.declare_channels(declaration);
        let declared = slots.list.len();
        // In a plugin, a state that is not listed is a need.
        for mask in masks(declaration).into_iter().filter(|_| declaration.kind == Kind::Loop) {
            mask.named_states()
                .filter(|ty| !links.is_reserved(ty))
                .for_each(|ty| slots.imply_state(ty));
        }
        for (target, expression, position) in targets(declaration) {
            if let Target::Type(path) = target
                && (expression.is_some() || !links.is_reserved(&Type::Path(path.clone())))
            {
                slots.imply_resource(
                    Type::Path(path.clone()),
                    Initial { name: None, save: None, value: expression.into(), position },
                );
            }
        }
        if declaration.kind == Kind::Loop {
            slots.find_namesakes(declared);
        }
        // Last, where the runtime looks for them.
        for part in &declaration.parts {
            slots.add(part.ty.clone(), SlotKind::Part(part));
        }
        slots.list
    }

    /// Among the slots from `first_implied` on.
    fn find_namesakes(&mut self, first_implied: usize) {
        let mut by_short_name = HashMap::new();
        for (index, slot) in self.list.iter_mut().enumerate() {
            let (SlotKind::Resource(initial) | SlotKind::State(_, initial)) = slot.kind else {
                continue;
            };
            let short_name = unqualified(&spell(&slot.ty));
            match by_short_name.get(&short_name) {
                None => drop(by_short_name.insert(short_name, slot.ty.clone())),
                Some(earlier)
                    if index >= first_implied && matches!(initial.value, InitialValue::Default) =>
                {
                    let alias = format_ident!(
                        "__HeliosImplied{}",
                        slot.id,
                        span = Extent::of(&slot.ty).last
                    );
                    let written = std::mem::replace(&mut slot.ty, syn::parse_quote!(#alias));
                    slot.namesake = Some(Namesake { alias, written, earlier: earlier.clone() });
                }
                Some(_) => {}
            }
        }
    }

    fn declare_values(&mut self, declaration: &'a Declaration) {
        let initial = |value: &'a Value| Initial {
            name: value.name.as_ref(),
            value: value.initialiser.as_ref().into(),
            save: Some(&value.save),
            position: value.position,
        };
        for resource in &declaration.resources {
            self.add(resource.ty.clone(), SlotKind::Resource(initial(resource)));
        }
        for state in &declaration.states {
            self.add_state(state.ty.clone(), initial(state));
        }
        let mut names = HashSet::new();
        let values = declaration.resources.iter().chain(&declaration.states);
        for name in
            values.filter_map(|value| value.name.as_ref()).filter(|name| !names.insert(*name))
        {
            self.errors.at(name, format!("two values are named `{name}`\nhelp: rename one"));
        }
        for (argument, written) in
            declaration.update.iter().flat_map(|update| &update.arguments).enumerate()
        {
            match written.lent() {
                Ok(lent) => {
                    self.add(lent.referent, SlotKind::Lent { argument, mutable: lent.mutable });
                }
                Err(error) => self.errors.push(error),
            }
        }
    }

    fn declare_paces(&mut self, declaration: &'a Declaration) {
        for (id, phase) in declaration.phases.iter().enumerate() {
            if let Some(marker) = phase.fixed.as_ref().and_then(|fixed| fixed.pace.as_ref()) {
                let extent = Extent::of(marker);
                let (start, end) = (
                    quote_spanned!(extent.first=> __helios),
                    quote_spanned!(extent.last=> ::Pace<#marker>),
                );
                let (value, position) = (InitialValue::Pace(PhaseId(id)), phase.position);
                let kind = SlotKind::Resource(Initial { name: None, save: None, value, position });
                self.add_named(
                    Type::Verbatim(quote!(#start #end)),
                    format!("Pace<{}>", spell(marker)),
                    kind,
                );
            }
        }
    }

    fn declare_channels(&mut self, declaration: &'a Declaration) {
        for (index, event) in declaration.events.iter().enumerate() {
            self.add(event.ty.clone(), SlotKind::Event(event));
            self.limit(&event.ty, index, MAX_EVENTS, "event");
        }
        for (index, command) in declaration.commands.iter().enumerate() {
            self.add(command.ty.clone(), SlotKind::Command(Tag(index), command));
            self.limit(&command.ty, index, MAX_COMMANDS, "command");
        }
        let events = declaration.events.iter().map(|event| (&event.ty, &event.capacity));
        for (ty, capacity) in events
            .chain(declaration.commands.iter().map(|command| (&command.ty, &command.capacity)))
        {
            if let Capacity { overflow: Some((Overflow::Grow, word)), is_left_out, hold, .. } =
                capacity
                && declaration.header.no_alloc
            {
                let (name, hold) =
                    (self.links.title(ty), if hold.is_some() { ", hold" } else { "" });
                let help = match self.links.origin(ty) {
                    Some(_) => {
                        format!("help: `{name}` grows, so only a loop that allocates can have it")
                    }
                    None if *is_left_out => format!(
                        "help: say how many can be pushed at once, as in `{name}[64{hold}]`"
                    ),
                    None => "help: remove `grow` and choose a capacity that is enough".into(),
                };
                if *is_left_out {
                    self.errors.at(ty, format!("`{name}` has no capacity, so it allocates, and this loop is `#[no_alloc]`\n{help}"));
                } else {
                    self.errors.at(
                        word,
                        format!("`grow` allocates, and this loop is `#[no_alloc]`\n{help}"),
                    );
                }
            }
        }
    }

    fn imply_state(&mut self, ty: Type) {
        let is_state = |slot: &mut Slot<'_>| matches!(slot.kind, SlotKind::State(..));
        if !self.find(&ty).is_some_and(is_state) && self.errors.is_empty() {
            self.add_state(
                ty,
                Initial {
                    name: None,
                    save: None,
                    value: InitialValue::Default,
                    position: Position(usize::MAX),
                },
            );
        }
    }

    fn imply_resource(&mut self, ty: Type, initial: Initial<'a>) {
        match (self.find(&ty).map(|slot| &mut slot.kind), initial.value) {
            (
                Some(SlotKind::Resource(_) | SlotKind::Lent { .. } | SlotKind::State(..)),
                InitialValue::Default,
            ) => {}
            (
                Some(SlotKind::Resource(earlier @ Initial { value: InitialValue::Default, .. })),
                _,
            ) => {
                *earlier = Initial { name: earlier.name, save: earlier.save, ..initial };
            }
            (Some(SlotKind::Resource(_)), _) => {
                let name = spell(&ty);
                let help = "help: one type is one instance; keep one initialiser, or wrap the second in a type of its own";
                self.errors.at(ty, format!("`{name}` is initialised twice\n{help}"));
            }
            _ => self.add(ty, SlotKind::Resource(initial)),
        }
    }

    fn find(&mut self, ty: &Type) -> Option<&mut Slot<'a>> {
        self.by_name.get(&spell(ty)).map(|&index| &mut self.list[index])
    }

    fn add_state(&mut self, ty: Type, initial: Initial<'a>) {
        self.limit(&ty, self.states, MAX_STATES, "state");
        self.add(ty, SlotKind::State(StateId(self.states), initial));
        self.states += 1;
    }

    fn add(&mut self, ty: Type, kind: SlotKind<'a>) {
        let name = spell(&ty);
        self.add_named(ty, name, kind);
    }

    fn add_named(&mut self, ty: Type, name: String, kind: SlotKind<'a>) {
        if let Some(&earlier) = self.by_name.get(&name) {
            let (first, second) = (role(&self.list[earlier].kind), role(&kind));
            let roles = if first == second {
                format!("as {first}")
            } else {
                format!("as {first} and as {second}")
            };
            let help =
                "help: systems find things by type; remove one, or wrap it in a type of its own";
            return self.errors.at(ty, format!("`{name}` is declared twice, {roles}\n{help}"));
        }
        self.by_name.insert(name.clone(), self.list.len());
        let name = if self.links.origin(&ty).is_some() { self.links.title(&ty) } else { name };
        self.list.push(Slot { id: SlotId(self.list.len() + 1), ty, name, kind, namesake: None });
    }

    fn limit(&mut self, ty: &Type, index: usize, limit: usize, what: &str) {
        if index == limit {
            let help = "help: join related types in one enum";
            self.errors.at(ty, format!("a loop can have at most {limit} {what} types\n{help}"));
        }
    }
}

fn role(kind: &SlotKind<'_>) -> &'static str {
    match kind {
        SlotKind::Resource(_) => "a resource",
        SlotKind::State(..) => "a state",
        SlotKind::Lent { .. } => "a lent value",
        SlotKind::Event(_) => "an event",
        SlotKind::Command(..) => "a command",
        SlotKind::Part(_) => "a part",
    }
}

/// The masks of all hooks and filters, in written order, and then those of events, of
/// `#[reset(..)]` and of sub-states.
fn masks(declaration: &Declaration) -> Vec<&Mask> {
    let mut masks: Vec<_> =
        declaration.hooks.iter().map(|hook| (hook.position, &hook.mask)).collect();
    for phase in &declaration.phases {
        let filters = phase.filter.iter().chain(phase.passes().flat_map(|pass| &pass.filter));
        masks.extend(filters.map(|mask| (phase.position, mask)));
    }
    masks.sort_by_key(|(position, _)| *position);
    let of_events = declaration.events.iter().filter_map(|event| event.within.as_ref());
    let parents = declaration.states.iter().filter_map(|state| state.parent.as_ref());
    let written = masks.into_iter().map(|(_, mask)| mask);
    written.chain(of_events).chain(declaration.resets()).chain(parents).collect()
}

/// All systems and conditions with their initialisers, in written order.
fn targets(declaration: &Declaration) -> Vec<(&Target, Option<&Expr>, Position)> {
    let entries = declaration
        .entries()
        .map(|entry| (&entry.target, entry.initialiser.as_ref(), entry.position));
    let conditions = declaration.guards().flat_map(|guard| {
        guard.formula.conditions().into_iter().map(|condition| (condition, None, guard.position))
    });
    let mut targets: Vec<_> = entries.chain(conditions).collect();
    targets.sort_by_key(|(_, _, position)| *position);
    targets
}

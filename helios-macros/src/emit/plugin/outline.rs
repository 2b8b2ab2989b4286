//! Makes a plugin's [`Outline`] from its model, by printing its sections and stages in the syntax of a declaration.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{GenericParam, Index, Type};

use super::groups::{Group, Groups, results};
use super::modules::Identity;
use super::names::{capacity_constant, initial_function, mentioned, parameter_name};
use crate::emit::emitter::Emitter;
use crate::model::{
    Crossing, Guard, HookId, MaskId, Model, Node, NodeId, Pass, Phase, Place, Slot, SlotKind,
    SystemId,
};
use crate::spelling::{last_name, spell};
use crate::syntax::{
    self, Allow, Argument, Capacity, CommitFlag, Edge, ExportMark, Field, ForeignCrossing, Form,
    GroupId, GroupSize, Included, Outline, PluginId, Role, Scope, StageMark, StageOutline, Staged,
    SystemMark, outline,
};

pub struct Writer<'a> {
    emitter: &'a Emitter<'a>,
    model: &'a Model<'a>,
    pub groups: Groups,
    /// The types that the outline names. The types of the slots come first.
    pub aliases: Vec<Type>,
}

impl<'a> Writer<'a> {
    pub fn new(emitter: &'a Emitter<'a>) -> Self {
        let model = emitter.model;
        let groups = Groups::new(Group::new(&model.declaration.needs, &model.links.needed[0]));
        Self { emitter, model, groups, aliases: Vec::new() }
    }

    pub fn outline(&mut self, identity: &Identity) -> Outline {
        let (model, header) = (self.model, &self.model.declaration.header);
        let parameter = |parameter| outline::Parameter {
            name: spell(parameter_name(parameter)),
            is_const: matches!(parameter, GenericParam::Const(_)),
        };
        let generics: Vec<_> = header.generics.params.iter().map(parameter).collect();
        let new = model.declaration.new.as_ref();
        let arguments = new.iter().flat_map(|new| &new.arguments);
        let aliases: Vec<_> = model.slots.iter().map(|slot| self.alias(&slot.ty)).collect();
        let declared = |(slot, alias): (&Slot<'_>, &TokenStream)| outline::Declared {
            role: slot.role(),
            is_owned: !slot.is_amendment(),
            plugin: plugin_index(model.links.origin(&slot.ty).map(|it| it.plugin)),
            name: model.links.name(&slot.ty),
            alias: alias.clone(),
        };
        Outline {
            plugins: self.plugins(identity, &generics),
            generics,
            arguments: arguments
                .map(|Argument { pattern, ty, .. }| spell(quote!(#pattern: #ty)))
                .collect(),
            can_fail: new.is_some_and(|new| new.result(&header.name).is_some()),
            types: model.slots.iter().zip(&aliases).map(declared).collect(),
            results: results(self.emitter).map(|result| self.alias(result)).collect(),
            sections: self.sections(&aliases),
            stages: model.phases.iter().filter_map(|phase| self.stage(phase)).collect(),
            // Writing the sections and the stages fills the groups, so these come last.
            groups: self.groups.list.iter().map(describe).collect(),
        }
    }

    /// The plugin itself, and then the plugins that it includes.
    fn plugins(&self, identity: &Identity, generics: &[outline::Parameter]) -> Vec<Included> {
        let links = &self.model.links;
        let needed = links.needed.iter().flat_map(|needed| &needed.plugins);
        let itself = Included {
            id: identity.id.clone(),
            name: identity.name.clone(),
            stored_name: identity.name.clone(),
            is_saved: true,
            generics: generics.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", "),
            parent: None,
            needs: needed.map(|plugin| plugin.id.clone()).collect(),
        };
        let included = links.plugins.iter().map(|plugin| Included {
            parent: Some(plugin_index(plugin.parent.map(PluginId))),
            ..plugin.clone()
        });
        std::iter::once(itself).chain(included).collect()
    }

    /// The path by which a loop names one of the plugin's types. It is a type alias, since with associated types
    /// the time to check a loop grows faster than the loop.
    fn alias(&mut self, ty: &Type) -> TokenStream {
        let name = spell(ty);
        let index =
            self.aliases.iter().rposition(|known| spell(known) == name).unwrap_or_else(|| {
                self.aliases.push(ty.clone());
                self.aliases.len() - 1
            });
        let arguments = mentioned(&self.model.declaration.header.generics, ty)
            .map(|(index, _)| format_ident!("__G{index}"));
        let alias = format_ident!("Type{index}");
        quote!(__P::#alias<#(#arguments),*>)
    }

    fn save_attribute(&mut self, slot: &Slot<'_>) -> Option<TokenStream> {
        let is_saved = self.model.is_saved(slot);
        let mut attributes = crate::emit::save::attribute(is_saved, slot.stored_label());
        if let Some(save) = slot.save().filter(|_| is_saved) {
            let forms: Vec<_> = save.was.iter().map(|form| self.alias(form)).collect();
            attributes.extend((!forms.is_empty()).then(|| quote!(#[save(was = [#(#forms),*])])));
            attributes.extend(save.only_in_recordings.as_ref().map(|word| quote!(#[save(#word)])));
        }
        if is_saved && self.emitter.repeated_initialiser(slot).is_some() {
            let function = initial_function(slot);
            attributes.extend(quote!(#[save(__initial = __I::#function)]));
        }
        (!slot.is_amendment()).then_some(attributes)
    }

    fn sections(&mut self, aliases: &[TokenStream]) -> TokenStream {
        let (model, mut sections, mut fields) =
            (self.model, TokenStream::new(), (0..).map(Index::from));
        for (slot, ty) in model.slots.iter().zip(aliases) {
            let save = self.save_attribute(slot);
            sections.extend(match slot.kind {
                SlotKind::Resource(_) | SlotKind::Lent { .. } => {
                    let field = fields.next();
                    quote!(resources { #save #ty = __V.#field })
                }
                SlotKind::State(..) => {
                    let field = fields.next();
                    let parent =
                        model.parents.get(&slot.id).map(|&mask| self.mask(mask)).into_iter();
                    quote!(states { #save #ty = __V.#field #(in #parent)* })
                }
                SlotKind::Part(part) => {
                    let whole = self.alias(&part.whole);
                    quote!(parts(#whole) { #save #ty })
                }
                SlotKind::Event(event) => self.event(slot, event, ty),
                SlotKind::Command(_, command) => self.command(slot, command, ty),
            });
        }
        let (startup, managers) = (self.list(Place::Startup), self.list(Place::Manager));
        sections.extend(quote!(startup { #startup } managers { #managers }));
        for (id, hook) in model.declaration.hooks.iter().enumerate() {
            let (mask, entries) = (self.mask(model.hooks[id]), self.list(Place::Hook(HookId(id))));
            sections.extend(match hook.edge {
                Edge::Enter => quote!(enter(#mask) { #entries }),
                Edge::Exit => quote!(exit(#mask) { #entries }),
            });
        }
        if model.declaration.shutdown.is_some() {
            let entries = self.list(Place::Shutdown);
            sections.extend(quote!(shutdown { #entries }));
        }
        sections
    }

    fn event(&mut self, slot: &Slot<'_>, event: &syntax::Event, ty: &TokenStream) -> TokenStream {
        let external = event.external.then(|| quote!(extern));
        let start = match event.scope {
            _ if event.amends => quote!(amend #external),
            Scope::Pass => quote!(pass),
            Scope::Phase => quote!(phase),
            Scope::Frame => quote!(#external frame),
            Scope::Stream => quote!(#external stream),
            Scope::Immediate => quote!(immediate),
        };
        let within = self.model.within.get(&slot.id).map(|&mask| self.mask(mask)).into_iter();
        let listeners =
            (!event.listeners.is_empty()).then(|| self.list(Place::Listener(slot.id))).into_iter();
        let (allow, capacity) = (allow(event.allow), capacity(slot, &event.capacity));
        let save = self.save_attribute(slot);
        quote!(events { #save #allow #start #ty #capacity #(in #within)* #(=> [#listeners])* })
    }

    fn command(
        &mut self,
        slot: &Slot<'_>,
        command: &syntax::Command,
        ty: &TokenStream,
    ) -> TokenStream {
        let (amend, external) =
            (command.amends.then(|| quote!(amend)), command.external.then(|| quote!(extern)));
        let handler = (!command.amends).then(|| self.list(Place::Handler(slot.id))).into_iter();
        let (allow, capacity) = (allow(command.allow), capacity(slot, &command.capacity));
        let save = self.save_attribute(slot);
        quote!(commands { #save #allow #amend #external #ty #capacity #(=> #handler)* })
    }

    fn stage(&mut self, phase: &Phase<'_>) -> Option<StageOutline> {
        let (model, stage, name) =
            (self.model, phase.syntax.stage.as_ref()?, spell(&phase.syntax.name));
        let has_name =
            |other: &Phase<'_>| other.id != phase.id && other.syntax.name == phase.syntax.name;
        let is_enabled = |other: &Phase<'_>| {
            other.syntax.stage.as_ref().is_some_and(|it| it.form != Form::Disabled)
        };
        if stage.form == Form::Disabled
            && model.phases.iter().any(|other| has_name(other) && is_enabled(other))
        {
            return None;
        }
        self.groups.current = GroupId::COMMON;
        if !stage.needs.is_empty() {
            self.groups.begin(Group::new(&stage.needs, &model.links.needed[phase.id.0 + 1]));
        }
        let mut body = TokenStream::new();
        for (written, (id, node)) in phase.syntax.nodes.iter().zip(&phase.nodes) {
            let mark = self.stage_mark(phase, *id, written.staged()).write();
            body.extend(quote!(@(#mark)));
            body.extend(match node {
                Node::Pass(pass) => self.pass(phase, pass),
                Node::Commit(commit) => {
                    let flags = commit.flags.iter().map(|CommitFlag(flag)| flag);
                    quote!(commit(#(#flags)|*))
                }
                Node::End => TokenStream::new(),
            });
        }
        let (form, is_fixed, group) = (stage.form, stage.is_fixed, self.groups.current);
        Some(StageOutline { name, form, is_fixed, group, body })
    }

    /// `staged` is there if the node comes from a plugin that this one includes.
    fn stage_mark(&self, phase: &Phase<'_>, node: NodeId, staged: Option<&Staged>) -> StageMark {
        let model = self.model;
        let first_pass = model.passes.partition_point(|pass| pass.0 < phase.start.0);
        let crossings = model.crossings.iter().filter(|it| model.passes[it.pass.0] == node);
        let crossings = crossings.map(|Crossing { pass, others, error, .. }| ForeignCrossing {
            pass: pass.0 - first_pass,
            others: others.iter().map(|other| other.0.saturating_sub(first_pass)).collect(),
            error: error.clone(),
        });
        StageMark {
            plugin: plugin_index(staged.map(|it| it.plugin)),
            stage: staged.map_or_else(|| spell(&phase.syntax.name), |it| it.stage.clone()),
            is_gate: staged.is_some_and(|it| it.is_gate),
            gate: staged.and_then(|it| it.gate),
            crossings: crossings.collect(),
        }
    }

    /// The entries are printed in the order in which they run, so only a parallel pass needs their constraints.
    fn pass(&mut self, phase: &Phase<'_>, pass: &Pass) -> TokenStream {
        let label = |id: &SystemId| format_ident!("__l{}", *id);
        let filter: Vec<_> =
            phase.filter.iter().chain(&pass.filter).map(|&mask| self.mask(mask)).collect();
        let (parallel, guard) =
            (pass.parallel.then(|| quote!(parallel)), self.guard(pass.guard.as_ref()));
        let entries = pass.systems.iter().map(|id| {
            let system = &self.model.systems[id.0];
            let (target, guard) = (self.system(*id), self.guard(system.guard.as_ref()));
            let (name, after) = (label(id), system.after.iter().map(label));
            if pass.parallel {
                quote!(#name: #target after [#(#after),*] #guard)
            } else {
                quote!(#target #guard)
            }
        });
        quote!(#parallel pass(#(#filter),*) #guard { #(#entries),* })
    }

    fn guard(&mut self, guard: Option<&Guard>) -> Option<TokenStream> {
        let formula = self.formula(guard?);
        Some(quote!(if #formula))
    }

    fn formula(&mut self, formula: &Guard) -> TokenStream {
        let mut each =
            |parts: &[Guard]| parts.iter().map(|part| self.formula(part)).collect::<Vec<_>>();
        match formula {
            Guard::All(parts) => {
                let parts = each(parts);
                quote!((#(#parts)&&*))
            }
            Guard::Any(parts) => {
                let parts = each(parts);
                quote!((#(#parts)||*))
            }
            Guard::Not(inner) => {
                let inner = self.formula(inner);
                quote!(!#inner)
            }
            Guard::Condition(id) => self.system(*id),
        }
    }

    fn list(&mut self, place: Place) -> TokenStream {
        let entries = self.model.systems_in(place).map(|id| self.system(id));
        quote!(#(#entries),*)
    }

    fn system(&mut self, id: SystemId) -> TokenStream {
        let (model, system) = (self.model, &self.model.systems[id.0]);
        let foreign = system.foreign();
        let (group, index) = self.groups.add_system(id, foreign.map(|it| it.export));
        let mark = SystemMark {
            export: ExportMark { group, index },
            function: system.repeats.unwrap_or(id).0,
            plugin: plugin_index(foreign.map(|it| it.plugin)),
            name: foreign.map_or(&system.name, |it| &it.names.0).clone(),
        };
        let mark = mark.write();
        let holds = system.options.holds.iter().map(|hold| model.holds[hold.0]);
        self.groups.list[self.groups.current.0].holds.extend(holds.clone().cloned());
        let holds: Vec<_> = holds.map(|event| self.alias(event)).collect();
        let (allow, resets) =
            (allow(system.allow), system.options.resets.iter().map(|&mask| self.mask(mask)));
        let save = crate::emit::save::attribute(
            model.saves_locals_of(system),
            Some(system.stored_label()),
        );
        quote!(@(#mark #save #allow #(#[hold(#holds)])* #(#[reset(#resets)])*))
    }

    fn mask(&mut self, id: MaskId) -> TokenStream {
        let model = self.model;
        let is_owned = |name: &str| {
            let mut states = model.slots.iter().filter(|slot| slot.role() == Role::State);
            states.any(|slot| last_name(&model.links.name(&slot.ty)) == last_name(name))
        };
        let (group, index) = self.groups.add_mask(id, model.masks[id.0], is_owned);
        let mark = ExportMark { group, index }.write();
        quote!(@(#mark))
    }
}

/// The position of a plugin in an outline's list, where the outline's own plugin comes first.
fn plugin_index(included: Option<PluginId>) -> usize {
    included.map_or(0, |plugin| plugin.0 + 1)
}

fn describe(group: &Group) -> outline::Group {
    outline::Group {
        size: GroupSize { entries: group.systems.len(), masks: group.masks.len() },
        needed_names: group.needs.iter().map(|(.., name)| name.clone()).collect(),
        needed_plugins: group.plugins.clone(),
    }
}

fn capacity(slot: &Slot<'_>, Capacity { hold, overflow, .. }: &Capacity) -> TokenStream {
    let (constant, words) =
        (capacity_constant(slot), hold.iter().chain(overflow.iter().map(|(_, word)| word)));
    quote!([__I::#constant #(, #words)*])
}

fn allow(Allow { empty_readers, lost_events, repeated_events }: Allow) -> TokenStream {
    let checks = [
        (empty_readers, "empty_readers"),
        (lost_events, "lost_events"),
        (repeated_events, "repeated_events"),
    ];
    let allowed = checks
        .iter()
        .filter(|(is_allowed, _)| *is_allowed)
        .map(|(_, name)| format_ident!("{name}"));
    quote!(#(#[allow(#allowed)])*)
}

//! The `const fn`s that list a plugin's entries and masks for any loop that meets their bounds.
//!
//! So a plugin's systems stay private, and are type-checked once, in their own crate.

use std::collections::{BTreeSet, HashMap};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Type;

use super::bounds::{self, Bounds};
use crate::emit::constants::{mask, number};
use crate::emit::emitter::Emitter;
use crate::emit::entries::CHUNK;
use crate::emit::imports::export_call;
use crate::emit::names::group_function;
use crate::link::Needed;
use crate::model::{MaskId, Place, SystemId};
use crate::spelling::{last_name, spell};
use crate::syntax::{Export, GroupId, Mask, NeededPlugin, Needs, Role, UseId};

#[derive(Default)]
pub struct Group {
    pub systems: Vec<SystemId>,
    pub masks: Vec<MaskId>,
    /// The types that the group needs, each with the name that it has in its owner's crate.
    pub needs: Vec<(Role, Type, String)>,
    pub plugins: Vec<NeededPlugin>,
    /// The events that the group's systems hold, which must be among the types that it can name.
    pub holds: Vec<Type>,
}

/// Sorts entries and masks into groups as the outline names them.
pub struct Groups {
    pub list: Vec<Group>,
    /// The group of the stage or the section that is being written.
    pub current: GroupId,
    systems: HashMap<SystemId, (GroupId, usize)>,
}

impl Group {
    pub fn new(needs: &Needs, needed: &Needed) -> Self {
        let written = needs.types.iter().map(|(role, ty)| (*role, ty.clone(), spell(ty)));
        let needs = written.chain(needed.types.iter().cloned()).collect();
        Self { needs, plugins: needed.plugins.clone(), ..Self::default() }
    }

    fn needs_state(&self, name: &str) -> bool {
        self.needs
            .iter()
            .any(|(role, _, needed)| *role == Role::State && last_name(needed) == last_name(name))
    }
}

impl Groups {
    pub fn new(common: Group) -> Self {
        Self { list: vec![common], current: GroupId::COMMON, systems: HashMap::new() }
    }

    pub fn begin(&mut self, group: Group) {
        self.current = GroupId(self.list.len());
        self.list.push(group);
    }

    /// The group that an entry or a mask goes into. What is in the common group of an included plugin is in this
    /// plugin's common group too, so that its needs are checked once.
    fn home(&self, export: Option<Export>) -> GroupId {
        export
            .map(|export| export.group)
            .filter(|&group| group == GroupId::COMMON)
            .unwrap_or(self.current)
    }

    pub fn add_system(&mut self, id: SystemId, export: Option<Export>) -> (GroupId, usize) {
        let group = self.home(export);
        *self.systems.entry(id).or_insert_with(|| {
            self.list[group.0].systems.push(id);
            (group, self.list[group.0].systems.len() - 1)
        })
    }

    /// Adds a mask, and returns its place. A state that no `needs` lists becomes a need of the whole plugin, unless
    /// `is_owned` says that the plugin declares it.
    pub fn add_mask(
        &mut self,
        id: MaskId,
        mask: &Mask,
        is_owned: impl Fn(&str) -> bool,
    ) -> (GroupId, usize) {
        for state in mask.named_states() {
            let name = spell(&state);
            if !is_owned(&name)
                && ![0, self.current.0].iter().any(|&group| self.list[group].needs_state(&name))
            {
                self.list[0].needs.push((Role::State, state, name));
            }
        }
        let group =
            self.home(if let Mask::Foreign(export, _) = mask { Some(*export) } else { None });
        self.list[group.0].masks.push(id);
        (group, self.list[group.0].masks.len() - 1)
    }

    /// Returns the definitions of the traits of the needs, and the `const fn` of each group.
    pub fn functions(&self, emitter: &Emitter<'_>) -> (TokenStream, TokenStream) {
        let (model, host) =
            (emitter.model, format_ident!("{}", emitter.name, span = Span::call_site()));
        let mut common = Bounds::new(host.clone());
        for slot in &model.slots {
            if slot.is_amendment() {
                common.need(slot.role(), &slot.ty);
            } else {
                common.own(slot.role(), &slot.ty);
            }
        }
        let mut wholes = BTreeSet::new();
        for part in model.declaration.parts.iter().filter(|part| wholes.insert(spell(&part.whole)))
        {
            common.need(Role::Resource, &part.whole);
        }
        results(emitter).for_each(|result| common.result(result));
        let (mut traits, mut functions) = (BTreeSet::new(), TokenStream::new());
        for (id, group) in self.list.iter().enumerate() {
            let mut bounds = common.clone();
            group.needs.iter().for_each(|(role, ty, _)| bounds.need(*role, ty));
            functions.extend(
                Function { emitter, host: &host, id: GroupId(id), group, bounds: &bounds }.write(),
            );
            traits.extend(bounds.traits.iter().copied());
            if id == GroupId::COMMON.0 {
                common = bounds;
            }
        }
        (traits.into_iter().map(|role| bounds::definition(emitter.name, role)).collect(), functions)
    }
}

struct Function<'a> {
    emitter: &'a Emitter<'a>,
    host: &'a Ident,
    id: GroupId,
    group: &'a Group,
    bounds: &'a Bounds,
}

impl Function<'_> {
    fn write(&self) -> TokenStream {
        let Self { emitter, host, group, .. } = *self;
        let (model, is_common) = (emitter.model, self.id == GroupId::COMMON);
        let lister = quote!(__helios::Lister<'__frame, #host, __Lent, __Outcome>);
        let mut imports: BTreeSet<_> =
            emitter.uses().filter(|_| is_common).map(|(id, ..)| (id, GroupId::COMMON)).collect();
        let mut import = |export: Export, list: TokenStream| {
            imports.insert((export.from, export.group));
            let (variable, index) = (imported(export.from, export.group), number(export.index));
            quote!(#variable.#list[#index])
        };

        let (mut listings, mut entries) = (Vec::new(), Vec::new());
        for &id in &group.systems {
            entries.push(if let Some(foreign) = model.systems[id.0].foreign() {
                import(foreign.export, quote!(entries))
            } else {
                let variable = format_ident!("__listed_{}", listings.len());
                listings.push((variable.clone(), self.listing(id)));
                quote!(#variable)
            });
        }
        let masks = group.masks.iter().map(|id| match model.masks[id.0] {
            Mask::Foreign(export, _) => import(*export, quote!(masks)),
            written => {
                let value = mask(written);
                quote!({ use __helios::ImpliedMask as _; __helios::mask::<#host, _>(#value) })
            }
        });
        let masks: Vec<_> = masks.collect();

        let (mut statements, mut chunks) = (TokenStream::new(), TokenStream::new());
        for (from, group) in imports {
            let (variable, call) = (
                imported(from, group),
                export_call(
                    &model.declaration.uses[from.0],
                    group,
                    &quote!(#host, __Lent, __Outcome),
                ),
            );
            statements.extend(quote!(let #variable = #call;));
        }
        for (index, chunk) in listings.chunks(CHUNK).enumerate() {
            let (variables, calls): (Vec<_>, Vec<_>) = chunk.iter().cloned().unzip();
            let (pattern, list) = (quote!([#(#variables),*]), quote!([#(#calls),*]));
            if index == 0 {
                statements.extend(quote!(let #pattern = #list;));
                continue;
            }
            let (function, count) =
                (format_ident!("{}_chunk{index}", group_function(self.id)), number(chunk.len()));
            let lifetimes = &self.bounds.lifetimes;
            statements.extend(quote!(let #pattern = Self::#function::<'__frame, #(#lifetimes,)* _, _, _>(__host);));
            chunks.extend(self.function(
                &function,
                &quote!([__helios::Entry<#host, #lister>; #count]),
                &list,
            ));
        }
        let (holds, amended) = (&group.holds, emitter.amended_types().filter(|_| is_common));
        let body = quote! {
            #(__helios::event_slot::<#host, #holds>();)*
            #(#amended;)*
            #statements
            __helios::Exports { entries: [#(#entries),*], masks: [#(#masks),*] }
        };
        let (entries, masks) = (number(entries.len()), number(masks.len()));
        let function = self.function(
            &group_function(self.id),
            &quote!(__helios::Exports<#host, #lister, #entries, #masks>),
            &body,
        );
        quote!(pub #function #chunks)
    }

    fn function(&self, name: &Ident, result: &TokenStream, body: &TokenStream) -> TokenStream {
        let (host, Bounds { lifetimes, clauses, .. }) = (self.host, self.bounds);
        quote! {
            const fn #name<'__frame: '__frame, #(#lifetimes: '__frame,)* #host: __helios::Loop, __Lent, __Outcome>(
                __host: __helios::Lister<'__frame, #host, __Lent, __Outcome>,
            ) -> #result where #(#clauses,)* { #body }
        }
    }

    /// The call that lists a system. The place in it is only of the right kind: the loop gives the system its real
    /// place.
    fn listing(&self, id: SystemId) -> TokenStream {
        let (system, host) = (&self.emitter.model.systems[id.0], self.host);
        let place = match system.place {
            Place::Pass { parallel: false, .. }
            | Place::Shutdown
            | Place::Hook(_)
            | Place::Manager => Place::Startup,
            place => place,
        };
        self.emitter.listing(system, place, &quote!('__frame, #host, __Lent, __Outcome))
    }
}

fn imported(from: UseId, group: GroupId) -> Ident {
    format_ident!("__use_{}_{}", from.0, group.0)
}

/// What the plugin's systems can return, and those of the plugins that it includes.
pub fn results<'a>(emitter: &'a Emitter<'a>) -> impl Iterator<Item = &'a Type> {
    let own = emitter.model.declaration.update.iter().flat_map(|update| &update.result);
    own.chain(emitter.model.links.imports.iter().flat_map(|import| &import.results))
}

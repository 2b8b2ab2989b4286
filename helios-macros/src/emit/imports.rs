//! How a loop takes the entries and masks of its plugins.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Index};

use super::constants::{number, optional, require};
use super::emitter::Emitter;
use super::names::group_function;
use crate::link::{Import, plugin_type, values};
use crate::model::SlotKind;
use crate::spelling::moved;
use crate::syntax::{Export, GroupId, GroupSize, Position, Use, UseId};

impl Emitter<'_> {
    pub(super) fn uses(&self) -> impl Iterator<Item = (UseId, &Use, &Import<'_>)> {
        let uses = self.model.declaration.uses.iter().zip(&self.model.links.imports);
        uses.enumerate().map(|(id, (used, import))| (UseId(id), used, import))
    }

    pub(super) fn imports(&self) -> TokenStream {
        let amended = self.amended_types();
        let imports = self.uses().map(|(id, used, import)| self.import(id, used, import));
        quote!(#(#imports)* #(const _: () = #amended;)*)
    }

    /// Defines one function that takes all the groups of a plugin, so that the compiler reports an unmet need only
    /// once.
    fn import(&self, id: UseId, used: &Use, import: &Import<'_>) -> TokenStream {
        let (name, lifetimes) = (self.name, &self.lent.lifetimes);
        let (function, constant) = (format_ident!("__helios_use_{}", id.0), constant(id));
        let types = import.groups.iter().map(|group| {
            let GroupSize { entries, masks } = import.outline.groups[group.0].size;
            let (entries, masks) = (number(entries), number(masks));
            quote!(__helios::Exports<#name, (), #entries, #masks>)
        });
        let types = quote!((#(#types,)*));
        let host = quote!(#name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome);
        let calls = import.groups.iter().map(|&group| export_call(used, group, &host));
        let cloned = self.model.declaration.header.clone.then(|| {
            let error = format!(
                "the plugin `{}` has a `Local` that a snapshot cannot copy, and this loop derives `Clone`\n\
                 help:  put `#[derive(Clone)]` on its `plugin` line, and on those of the plugins that it uses",
                used.name
            );
            let groups = (0..import.groups.len()).map(Index::from);
            require(used.path.extent(), &quote!(#(#constant.#groups.are_cloned())&&*), &error)
        });
        quote! {
            const fn #function<'__frame, #(#lifetimes: '__frame),*>(__host: __HeliosHost<'__frame, #(#lifetimes),*>) -> #types {
                (#(__helios::import(__host, #calls),)*)
            }
            const #constant: &#types = &#function(__helios::Lister::NEW);
            #cloned
        }
    }

    /// An expression for the plugin's group that holds this entry or mask.
    pub(super) fn exports(&self, export: Export) -> TokenStream {
        let groups = &self.model.links.imports[export.from.0].groups;
        let (constant, index) =
            (constant(export.from), Index::from(groups.range(..export.group).count()));
        quote!(#constant.#index)
    }

    pub(super) fn foreign_mask(&self, export: Export) -> TokenStream {
        let states =
            self.model.slots.iter().filter(|slot| matches!(slot.kind, SlotKind::State(..)));
        let (exports, index, states) =
            (self.exports(export), number(export.index), number(states.count()));
        quote!(#exports.mask(#index, #states))
    }

    /// For each `use`, the statement in `new` that builds its plugin's values.
    pub(super) fn plugin_values(&self) -> impl Iterator<Item = (Position, TokenStream)> {
        self.uses().map(|(id, used, import)| {
            let (variable, plugin, arguments) =
                (values(id), plugin_type(&used.path), &used.arguments);
            let span = used.path.extent().last;
            let question = import.outline.can_fail.then(|| quote_spanned!(span=> ?));
            let call = quote_spanned!(span=> #plugin::new(#(#arguments),*) #question);
            (used.position, quote!(let #variable = #call;))
        })
    }

    /// The macro finds the target of an `amend` by its name alone. These expressions compile only if it is the same
    /// type.
    pub(super) fn amended_types(&self) -> impl Iterator<Item = TokenStream> {
        self.model
            .links
            .amended
            .iter()
            .map(|(amended, declared)| quote!(__helios::same_type::<#amended, #declared>()))
    }

    /// The tables that say which plugin each part of the blueprint comes from.
    pub(super) fn plugin_tables(&self) -> TokenStream {
        let (model, plugins) = (self.model, &self.model.links.plugins);
        if plugins.is_empty() {
            return quote!(__helios::Plugins::NONE);
        }
        let (mut nodes, mut swaps) =
            (vec![None; model.frame_end.0 + 1], vec![Vec::new(); plugins.len()]);
        for phase in &model.phases {
            for (written, (id, node)) in phase.syntax.nodes.iter().zip(&phase.nodes) {
                let Some(staged) = written.staged() else { continue };
                let (is_swap, gate) = match node {
                    crate::model::Node::Commit(commit) => (commit.swaps(), None),
                    crate::model::Node::Pass(pass) => (false, pass.gate),
                    crate::model::Node::End => (false, None),
                };
                swaps[staged.plugin.0].extend(is_swap.then_some(*id));
                nodes[id.0] = Some((staged.plugin.0, &staged.stage, is_swap, gate.map(|it| it.0)));
            }
        }
        let mut list = Vec::new();
        for (id, plugin) in plugins.iter().enumerate() {
            let around = plugin.parent.map(|parent| swaps[parent].clone()).unwrap_or_default();
            swaps[id].extend(around);
            swaps[id].sort_by_key(|node| node.0);
            let (name, parent) = (&plugin.name, optional(plugin.parent.map(plugin_id)));
            let swaps = &swaps[id];
            list.push(quote!(__helios::Plugin { name: #name, parent: #parent, swaps: &[#(__helios::NodeId(#swaps)),*] }));
        }
        let slots = model
            .slots
            .iter()
            .map(|slot| model.links.origin(&slot.ty).map(|origin| origin.plugin.0));
        let slots = table([None].into_iter().chain(slots), plugin_id);
        let systems =
            model.systems.iter().map(|system| system.foreign().map(|foreign| foreign.plugin.0));
        let systems = table(systems, plugin_id);
        let nodes = table(nodes, |(plugin, stage, swaps, gate)| {
            let (stage, plugin) = (format!("{}::{stage}", plugins[plugin].name), plugin_id(plugin));
            let gate = optional(gate.map(number).map(|gate| quote!(__helios::NodeId(#gate))));
            quote!(__helios::Staged { plugin: #plugin, stage: #stage, swaps: #swaps, gate: #gate })
        });
        quote!(__helios::Plugins { list: &[#(#list),*], slots: #slots, systems: #systems, nodes: #nodes })
    }
}

fn plugin_id(index: usize) -> TokenStream {
    let index = number(index);
    quote!(__helios::PluginId(#index))
}

/// A slice of these cells, in which equal neighbours are written once.
fn table<T: Copy + PartialEq>(
    cells: impl IntoIterator<Item = Option<T>>,
    write: impl Fn(T) -> TokenStream,
) -> TokenStream {
    let cells: Vec<_> = cells.into_iter().collect();
    let runs = cells.chunk_by(|a, b| a == b).map(|run| {
        let (count, value) = (number(run.len()), optional(run[0].map(&write)));
        quote!((#count, #value))
    });
    let len = number(cells.len());
    quote!(&__helios::repeated::<_, #len>(&[#(#runs),*]))
}

/// The call that returns the entries and masks of one group of a plugin. It passes the lister `__host`, whose type
/// arguments are `host`.
pub(super) fn export_call(used: &Use, group: GroupId, host: &TokenStream) -> TokenStream {
    let span = used.path.extent().last;
    let (plugin, mut function) = (plugin_type(&used.path), group_function(group));
    function.set_span(span);
    // The compiler blames these tokens for an unmet need, so they get the span of the `use`.
    let (host, outer) = (moved(host, span), quote!(__host));
    quote_spanned!(span=> { let lister = #outer; #plugin::#function::<#host>(lister) })
}

fn constant(id: UseId) -> Ident {
    format_ident!("__HELIOS_USE_{}", id.0)
}

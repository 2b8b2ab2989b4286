//! Raises the checker's warnings, each as the use of a deprecated constant.
//!
//! Stable Rust gives neither a macro nor a constant a way to warn, but using a deprecated item does. The note of a
//! deprecation is fixed here, before anyone knows what a system reads or writes. So the macro defines a type for
//! each note that could apply, and the analysis picks one of those types, or one without a deprecation, for each
//! entry. Notes cost build time, so only those that this loop could need are defined.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::constants::number;
use super::emitter::Emitter;
use crate::model::{Node, NodeId, Phase, Place, Slot, SlotKind};
use crate::spelling::Extent;
use crate::syntax::{Entry, Event, Scope};
use crate::warnings as words;

/// What a note calls the system that the compiler underlines.
const THIS: &str = "this system";
/// How many of a function's listings a text spells out.
const MAX_PLACES: usize = 6;

/// The variant of the runtime's `End`, the slot or system that it is about, and the words.
type Text = (&'static str, usize, String);

impl Emitter<'_> {
    pub(super) fn warnings(&self) -> TokenStream {
        let mut warnings: TokenStream =
            self.model.slots.iter().map(|slot| self.channel_warnings(slot)).collect();
        warnings.extend(self.filter_warnings());
        if self.events().next().is_none() {
            return warnings;
        }
        let texts = self.texts();
        warnings.extend(texts.iter().map(|text| self.define_text(text)));
        for (id, system) in self.model.systems.iter().enumerate() {
            let raise = |picker, function, constant| {
                self.raise(system.extent, picker, &self.call(system.extent, function, id), constant)
            };
            if let Place::Handler(_) | Place::Manager | Place::Hook(_) = system.place {
                warnings.extend(raise("Index", "partly_lost", "SOMETIMES_LOST"));
            }
            if !texts.is_empty() && !matches!(system.place, Place::Listener(_) | Place::Shutdown) {
                warnings.extend(raise("Text", "warning_text", "WARNING"));
            }
        }
        warnings
    }

    fn events(&self) -> impl Iterator<Item = (&Slot<'_>, &Event)> {
        self.model.slots.iter().filter_map(|slot| match slot.kind {
            SlotKind::Event(event) => Some((slot, event)),
            _ => None,
        })
    }

    /// Uses a constant of the type that the analysis picks, with the span of the user's tokens.
    fn raise(
        &self,
        extent: Extent,
        picker: &str,
        pick: &TokenStream,
        constant: &str,
    ) -> TokenStream {
        let (name, picker) = (self.name, format_ident!("{picker}"));
        let (start, constant) =
            (quote_spanned!(extent.first=> <), Ident::new(constant, extent.last));
        quote!(const _: () = #start __helios::#picker<{ #pick }> as __helios::Pick<#name>>::Warning::#constant;)
    }

    /// A type with deprecated constants, and the impl through which `picker` selects it.
    fn define(&self, ty: &Ident, picker: &TokenStream, notes: &[(&str, String)]) -> TokenStream {
        let name = self.name;
        let constants = notes.iter().map(|(constant, note)| {
            let constant = format_ident!("{constant}");
            quote!(#[deprecated(note = #note)] const #constant: () = ();)
        });
        quote! {
            pub struct #ty;
            impl #ty { #(#constants)* }
            impl __helios::Pick<#name> for __helios::#picker { type Warning = #ty; }
        }
    }

    fn define_text(&self, (end, subject, note): &Text) -> TokenStream {
        let (ty, end) = (format_ident!("__Helios{end}{subject}"), format_ident!("{end}"));
        let subject = number(*subject);
        self.define(
            &ty,
            &quote!(Text<{ __helios::End::#end.text(#subject) }>),
            &[("WARNING", note.clone())],
        )
    }

    fn filter_warnings(&self) -> Option<TokenStream> {
        let raise = |phase: &Phase<'_>, (id, node): &(NodeId, Node<'_>)| {
            let Node::Pass(pass) = node else { return None };
            // One mask cannot contradict itself.
            let last = phase.filter.iter().chain(&pass.filter).skip(1).last()?;
            let extent = Extent::of(self.model.masks[last.0]);
            Some(self.raise(
                extent,
                "Filters",
                &self.call(extent, "filters_contradict", id.0),
                "NEVER_RUNS",
            ))
        };
        let phases = self.model.phases.iter();
        let raised: TokenStream = phases
            .flat_map(|phase| phase.nodes.iter().filter_map(|node| raise(phase, node)))
            .collect();
        let note = [("NEVER_RUNS", words::never_runs("this pass and its phase"))];
        let definition =
            self.define(&format_ident!("__HeliosFilters"), &quote!(Filters<true>), &note);
        (!raised.is_empty()).then(|| quote!(#definition #raised))
    }

    /// The constants that an `Index` selects, and the warnings at the channel's declaration.
    fn channel_warnings(&self, slot: &Slot<'_>) -> TokenStream {
        let (id, name) = (slot.id, &slot.name);
        let (mut notes, mut raised) = (Vec::new(), TokenStream::new());
        let mut at_declaration = |function, constant, note| {
            let extent = Extent::of(&slot.ty);
            raised.extend(self.raise(
                extent,
                "Index",
                &self.call(extent, function, id.0),
                constant,
            ));
            notes.push((constant, note));
        };
        match slot.kind {
            SlotKind::Event(event) => {
                at_declaration("unread", "NEVER_READ", words::never_read(name));
                if !event.listeners.is_empty() {
                    let listeners = words::quoted(event.listeners.iter().map(Entry::name));
                    at_declaration(
                        "never_pushed",
                        "NEVER_PUSHED",
                        words::never_pushed(name, &listeners),
                    );
                }
                notes.push(("SOMETIMES_LOST", words::sometimes_lost(name, THIS)));
            }
            SlotKind::Command(_, command)
                if command.external && self.model.phases.iter().all(can_pause) =>
            {
                let phases =
                    words::quoted(self.model.phases.iter().map(|phase| &phase.syntax.name));
                at_declaration(
                    "never_flushed",
                    "NEVER_FLUSHED",
                    words::never_flushed(name, &phases),
                );
            }
            _ => return raised,
        }
        let definition =
            self.define(&format_ident!("__HeliosWarning{}", id), &quote!(Index<#id>), &notes);
        quote!(#definition #raised)
    }

    /// Every text that the analysis can pick for an entry of this loop.
    fn texts(&self) -> Vec<Text> {
        let mut texts = self.repeated_functions();
        let (repeats, pauses) = (!texts.is_empty(), self.model.phases.iter().any(can_pause));
        for (Slot { id, name, .. }, event) in
            self.events().filter(|(_, event)| event.scope != Scope::Immediate)
        {
            let (mut ends, scope) = (Vec::new(), event.scope);
            if let Scope::Pass | Scope::Phase = scope {
                ends.extend(both_ends(
                    ["MissingWriter", "MissedReader"],
                    ["one writer", "another"],
                    |writer, reader| {
                        words::missed_reader(name, scope == Scope::Pass, writer, reader)
                    },
                ));
            } else if event.capacity.hold.is_some() || !self.model.holds.is_empty() {
                ends.extend(both_ends(
                    ["HeldReader", "StarvedReader"],
                    ["a held reader", "another reader"],
                    |held, other| words::starved(name, held, other),
                ));
            }
            if pauses && scope != Scope::Pass {
                ends.extend(both_ends(
                    ["PausedReader", "PausedWriter"],
                    ["a reader in its fixed phase", "a writer in this fixed phase"],
                    |reader, writer| {
                        words::lost_in_pause(name, scope == Scope::Phase, reader, writer)
                    },
                ));
            }
            if repeats {
                let (event, later) =
                    (format!("one `{name}` event"), "a later one (which has a warning too)");
                ends.push((
                    "EarlierListing",
                    words::repeated(&event, "this listing of its function", later),
                ));
            }
            texts.extend(ends.into_iter().map(|(end, note)| (end, id.0, note)));
        }
        texts
    }

    fn repeated_functions(&self) -> Vec<Text> {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for phase in &self.model.phases {
            for (_, node) in &phase.nodes {
                let Node::Pass(pass) = node else { continue };
                for id in &pass.systems {
                    let function = self.model.systems[id.0].repeats.unwrap_or(*id);
                    places.entry(function.0).or_default().push((pass.number, &phase.syntax.name));
                }
            }
        }
        let repeated = places.into_iter().filter(|(_, places)| places.len() > 1);
        let text = |(function, places): (usize, Vec<(usize, &Ident)>)| {
            let more = (places.len() > MAX_PLACES).then(|| "more".to_owned());
            let named = places
                .iter()
                .take(MAX_PLACES)
                .map(|(pass, phase)| format!("pass {pass} of `{phase}`"));
            let (name, places) =
                (&self.model.systems[function].name, words::list(named.chain(more)));
            let event = format!("`{name}` is listed in {places}, and one event");
            let note = words::repeated(&event, "this listing", "an earlier one");
            ("LaterListing", function, note)
        };
        repeated.map(text).collect()
    }
}

fn can_pause(phase: &Phase<'_>) -> bool {
    phase
        .syntax
        .fixed
        .as_ref()
        .is_some_and(|fixed| fixed.pace.is_some() || !phase.filter.is_empty())
}

/// The notes for the two systems of a warning. Each is about itself and the other, whom the macro cannot name.
fn both_ends(
    ends: [&'static str; 2],
    [first, second]: [&str; 2],
    words: impl Fn(&str, &str) -> String,
) -> [(&'static str, String); 2] {
    let other = |role| format!("{role} (which has a warning too)");
    [(ends[0], words(THIS, &other(second))), (ends[1], words(&other(first), THIS))]
}

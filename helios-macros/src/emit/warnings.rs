//! Raises the checker's warnings, each as the use of a deprecated constant.
//!
//! A deprecation's text is fixed here, before anyone knows what a system reads or writes. So there is
//! a text for each event and each end of a warning about it, and the analysis picks one for an entry.
//! Texts cost build time, and only those are written that this loop could need.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;

use super::constants::{number, support_at};
use super::emitter::Emitter;
use crate::model::{Node, NodeId, Pass, Phase, Place, Slot, SlotKind};
use crate::spelling::Extent;
use crate::syntax::{Event, Scope};

const ALLOW_LOSS: &str = "If it is intended, put `#[allow(lost_events)]` on either of the two";
const FIX_REPEAT: &str = "Give the listings filters that exclude each other, with no state applied \
                          between them, or list it once. If it is intended, put \
                          `#[allow(repeated_events)]` on either";
/// How many of a function's listings a text spells out.
const MAX_PLACES: usize = 6;

/// The variant of the runtime's `End`, the slot or system that it is about, and the words.
type Text = (&'static str, usize, String);

impl Emitter<'_> {
    pub(super) fn warnings(&self) -> TokenStream {
        let mut warnings: TokenStream =
            self.model.slots.iter().map(|slot| self.channel_warnings(slot)).collect();
        for phase in &self.model.phases {
            warnings.extend(phase.nodes.iter().filter_map(|(id, node)| match node {
                Node::Pass(pass) => self.filter_warning(phase, *id, pass),
                _ => None,
            }));
        }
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

    fn filter_warning(&self, phase: &Phase<'_>, node: NodeId, pass: &Pass) -> Option<TokenStream> {
        // One mask cannot contradict itself.
        let last = phase.filter.iter().chain(&pass.filter).skip(1).last()?;
        let extent = Extent::of(self.model.masks[last.0]);
        let contradict = self.call(extent, "filters_contradict", node.0);
        let filters = support_at(extent, &["Filters"]);
        let warning = quote_spanned!(extent.last=> #filters::<{ #contradict }>::NEVER_RUNS);
        Some(quote!(const _: () = #warning;))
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
                at_declaration("unread", "NEVER_READ", never_read(name));
                if !event.listeners.is_empty() {
                    at_declaration("never_pushed", "NEVER_PUSHED", never_pushed(name, event));
                }
                notes.push(("SOMETIMES_LOST", sometimes_lost(name)));
            }
            SlotKind::Command(_, command)
                if command.external && self.model.phases.iter().all(can_pause) =>
            {
                at_declaration(
                    "never_flushed",
                    "NEVER_FLUSHED",
                    never_flushed(name, &self.model.phases),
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
            let mut ends = Vec::new();
            if let Scope::Pass | Scope::Phase = event.scope {
                ends.extend(missed_reader(name, event.scope));
            } else if event.capacity.hold.is_some() || !self.model.holds.is_empty() {
                ends.extend(starved(name));
            }
            if pauses && event.scope != Scope::Pass {
                ends.extend(lost_in_pause(name, event.scope));
            }
            if repeats {
                let note = format!(
                    "one `{name}` event can reach both this listing of its function and a later one, \
                     which has a warning too. {FIX_REPEAT}"
                );
                ends.push(("EarlierListing", note));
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
            let note = format!(
                "`{}` is listed in {}, and one event can reach both this listing and an earlier one. {FIX_REPEAT}",
                self.model.systems[function].name,
                list(named.chain(more)),
            );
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

/// `a`, `a and b`, `a, b and c`.
fn list(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn never_read(event: &str) -> String {
    format!(
        "`{event}` is written, but nothing reads it. Add a reader or a listener, make it `extern` for \
         the host to read, or put `#[allow(lost_events)]` on it"
    )
}

fn sometimes_lost(event: &str) -> String {
    format!(
        "this system can run at several flushes or state changes, and from some of them its `{event}` \
         events reach no reader. Make `{event}` a `frame` event, or put `#[allow(lost_events)]` on \
         this entry"
    )
}

fn never_pushed(name: &str, event: &Event) -> String {
    let listeners = list(event.listeners.iter().map(|listener| format!("`{}`", listener.name())));
    format!(
        "nothing pushes `{name}`, so {listeners} will never hear it. Add a system that takes \
         `EventWriter<{name}>`, or put `#[allow(lost_events)]` on the event"
    )
}

fn never_flushed(command: &str, phases: &[Phase<'_>]) -> String {
    let phases = list(phases.iter().map(|phase| format!("`{}`", phase.syntax.name)));
    format!(
        "a `{command}` that the host submits could wait for ever: commands run only in the fixed steps \
         of {phases}, which a filter or a pace can stop. Add a phase that is not fixed, even an empty \
         one, or put `#[allow(lost_events)]` on the command"
    )
}

fn missed_reader(event: &str, scope: Scope) -> [(&'static str, String); 2] {
    let order = match scope {
        Scope::Pass => "Put both in one phase with exactly one `commit` between them",
        _ => "Put the reader in the phase just after the writer's",
    };
    let fix =
        format!("{order}, or make `{event}` a `stream`, which reaches every reader. {ALLOW_LOSS}");
    let writer = format!(
        "the `{event}` events that this system pushes reach some readers, but can never reach \
         another, which has a warning too. {fix}"
    );
    let reader = format!(
        "this system can never see the `{event}` events of one writer, which reaches other readers \
         and has a warning too. {fix}"
    );
    [("MissingWriter", writer), ("MissedReader", reader)]
}

fn lost_in_pause(event: &str, scope: Scope) -> [(&'static str, String); 2] {
    let fix = match scope {
        Scope::Phase => {
            format!("Make `{event}` a `stream`, and put `#[hold({event})]` on the reader")
        }
        _ => format!(
            "Put `#[hold({event})]` on the reader to keep them; or, if they should end with the \
             phase's states, declare `{event}[..] in` those"
        ),
    };
    let reader = format!(
        "a pause would destroy `{event}` events that wait for this reader: a writer in its fixed phase \
         pushes them for the next step, and a filter or a pace can stop the phase before that. {fix}. \
         {ALLOW_LOSS}"
    );
    let writer = format!(
        "a pause would destroy `{event}` events that this system pushes: a reader in its fixed phase, \
         which has a warning too, gets them only in the next step. {fix}. {ALLOW_LOSS}"
    );
    [("PausedReader", reader), ("PausedWriter", writer)]
}

fn starved(event: &str) -> [(&'static str, String); 2] {
    let fix = format!(
        "Declare `{event}[.., grow]`, stop the writer whenever the held reader is skipped, or remove \
         the hold. {ALLOW_LOSS}"
    );
    let held = format!(
        "`{event}` can be pushed while a filter or a pace skips this held reader, so its backlog would \
         fill the channel and starve another reader, which has a warning too. {fix}"
    );
    let other = format!(
        "this reader would be starved of `{event}` events: they can be pushed while a held reader, \
         which has a warning too, is skipped, and its backlog would fill the channel. {fix}"
    );
    [("HeldReader", held), ("StarvedReader", other)]
}

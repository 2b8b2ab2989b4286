//! What `#[save]` adds: a list of the loop's items, and the methods and impls that use it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Ident, Index};

use super::any_loop::{Call, LentTuple};
use super::constants::{number, probe, require, support_at};
use super::emitter::Emitter;
use super::names::field;
use crate::model::{Initial, InitialValue, Phase, Slot, SlotKind, SystemId};
use crate::spelling::Extent;
use crate::syntax::{Header, Use, UseId};

/// The methods `save` and `load`, for a type that stands in for a loop with an error.
pub fn stand_ins(header: &Header, helios: &TokenStream) -> Option<TokenStream> {
    header.save.then(|| {
        let result = quote!(::core::result::Result);
        quote! {
            #helios::__private::with_save! {
                {
                    pub fn save(&self, _: impl #helios::__private::Write) -> #result<(), #helios::save::Error> {
                        ::core::unreachable!()
                    }
                    pub fn load(&mut self, _: impl #helios::__private::Read) -> #result<#helios::save::Report, #helios::save::Error> {
                        ::core::unreachable!()
                    }
                }
                {}
            }
        }
    })
}

/// The `#[save]` attribute that an item has in a plugin's outline.
pub fn attribute(is_saved: bool, label: Option<String>) -> TokenStream {
    let skip = (!is_saved).then(|| quote!(#[save(skip)]));
    let label = label.into_iter();
    quote!(#skip #(#[save(name = #label)])*)
}

/// The `Migration` of a slot with `was`.
pub(super) fn migration(slot: &Slot<'_>) -> Option<TokenStream> {
    let (ty, was) = (&slot.ty, &slot.save()?.was);
    let extent = Extent::of(was.last()?);
    let (function, forms) = (
        support_at(extent, &["migration"]),
        was.iter().fold(quote!(()), |older, form| quote_spanned!(extent.last=> (#older, #form))),
    );
    Some(quote_spanned!(extent.last=> #function::<#ty, #forms>()))
}

fn optional(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}

impl Emitter<'_> {
    /// A closure or a function that gives the resource's initial value, if that can be made again.
    pub(super) fn repeated_initialiser(&self, slot: &Slot<'_>) -> Option<TokenStream> {
        let (SlotKind::Resource(initial), ty) = (&slot.kind, &slot.ty) else { return None };
        if self.model.links.origin(ty).is_some() {
            return initial.save?.initial.as_ref().map(ToTokens::to_token_stream);
        }
        match initial.value {
            InitialValue::Default => Some(quote!(|| __helios::default::<#ty>())),
            InitialValue::Written(value) => self
                .model
                .is_repeatable(value)
                .then(|| quote!(|| -> #ty { let __value: #ty = #value; __value })),
            InitialValue::Pace(_) => None,
        }
    }

    pub(super) fn save(&self) -> TokenStream {
        let (name, header, lifetimes) =
            (self.name, &self.model.declaration.header, &self.lent.lifetimes);
        if !header.save {
            return TokenStream::new();
        }
        let kept = self.kept();
        let refusal = syn::Error::new_spanned(
            name,
            "`#[save]` needs the `save` feature of helios\nhelp: enable it in Cargo.toml",
        );
        let (refusal, catalog) = (refusal.into_compile_error(), self.catalog());
        let impls = self.for_each_owner(|owner, inner| {
            [self.save_methods(owner, inner), self.record_impls(owner)].into_iter().collect()
        });
        quote! {
            type __HeliosSavingLister<'__frame, #(#lifetimes),*> = __helios::Lister<
                '__frame, #name, __HeliosLentAsWritten<#(#lifetimes),*>, __HeliosOutcome, __helios::Saved<#kept>,
            >;
            __helios::with_save! { { #catalog #impls } { #refusal } }
        }
    }

    fn catalog(&self) -> TokenStream {
        let (model, name) = (self.model, self.name);
        let phases = model.phases.iter().map(Phase::stored_name);
        let listings = model.systems.iter().enumerate().map(|(id, system)| {
            let ((place, name), is_saved) = (model.stored_name_of(system), model.saves_locals_of(system));
            let guarded = model.guarded_by(SystemId(id)).into_iter();
            quote!(__helios::SavedListing { place: #place, name: #name, guarded: &[#(#guarded),*], saves_locals: #is_saved })
        });
        let checks = self.uses().map(|(id, used, _)| self.check_locals_of_plugin(id, used));
        let items = model.slots.iter().map(|slot| self.catalog_item(slot));
        let recorded = self
            .lent_arguments()
            .zip(self.lent_slots())
            .filter(|(argument, _)| argument.is_recorded);
        let recorded = recorded.map(|(_, slot)| {
            let (ty, name, id) = (&slot.ty, model.stored_name(slot), slot.id);
            quote!(__helios::list_recorded::<#ty, _>(__catalog, #name, #id);)
        });
        quote! {
            impl __helios::StoredNames for #name {
                const PHASES: &'static [&'static ::core::primitive::str] = &[#(#phases),*];
                const LISTINGS: &'static [__helios::SavedListing] = &[#(#listings),*];
            }

            impl __helios::Lists for #name {
                fn __list<__Store: __helios::StoreOf<Self>>(__catalog: &mut __helios::Catalog<__Store>) {
                    #(#items)*
                    __helios::with_inspect! { #(#recorded)* }
                }
            }

            #(#checks)*
        }
    }

    fn check_locals_of_plugin(&self, id: UseId, used: &Use) -> TokenStream {
        let (model, name) = (self.model, self.name);
        let systems = model.systems.iter().enumerate().filter(|(_, system)| {
            system.foreign().is_some_and(|it| it.export.from == id) && model.saves_locals_of(system)
        });
        let systems = systems.map(|(id, _)| number(id));
        let error = format!(
            "the plugin `{}` has a `Local` that a save cannot hold, and this loop has `#[save]`\n\
             help:  put `#[save]` on its `plugin` line, and on those of the plugins that it uses; \
             or put `#[save(skip)]` on this line",
            used.name
        );
        require(
            used.path.extent(),
            &quote!(__helios::can_save_locals::<#name>(&[#(#systems),*])),
            &error,
        )
    }

    fn catalog_item(&self, slot: &Slot<'_>) -> TokenStream {
        let (ty, name, extent) = (&slot.ty, self.model.stored_name(slot), Extent::of(&slot.ty));
        let call = |method: &str, more: TokenStream, argument: Option<TokenStream>| {
            let method = support_at(extent, &["Catalog", method]);
            let arguments = quote!(__catalog, #name, #argument);
            quote_spanned!(extent.last=> #method::<#ty #more>(#arguments);)
        };
        let migration = optional(migration(slot));
        let (none, skipped) = (TokenStream::new, || Some(probe(&quote!(#ty), "__CODEC")));
        match (&slot.kind, self.model.is_saved(slot)) {
            (SlotKind::Resource(Initial { value: InitialValue::Pace(_), .. }), true) => {
                quote!(__catalog.pace(#name, ::core::marker::PhantomData::<#ty>);)
            }
            (SlotKind::Resource(_), true) => {
                let (way, initial) =
                    (probe(&quote!(#ty), "__WAY"), optional(self.repeated_initialiser(slot)));
                let is_only_in_recordings =
                    slot.save().is_some_and(|save| save.only_in_recordings.is_some());
                let options = quote!(initial: #initial, migration: #migration, is_only_in_recordings: #is_only_in_recordings);
                call(
                    "resource",
                    quote!(, _),
                    Some(quote!(#way, __helios::ResourceOptions { #options })),
                )
            }
            (SlotKind::Part(part), true) => self.list_part(part, &name, &migration),
            (SlotKind::State(..), is_saved) => call("state", none(), Some(quote!(#is_saved))),
            (SlotKind::Event(_), true) => call("event", none(), Some(migration)),
            (SlotKind::Event(_), false) => call("skipped_event", none(), skipped()),
            (SlotKind::Command(..), true) => call("command", none(), Some(migration)),
            (SlotKind::Command(..), false) => call("skipped_command", none(), skipped()),
            (SlotKind::Part(_), false) => quote!(__catalog.skipped_part(#name);),
            (SlotKind::Resource(_) | SlotKind::Lent { .. }, _) => none(),
        }
    }

    fn save_methods(&self, owner: &Ident, inner: &TokenStream) -> TokenStream {
        let (name, result) = (self.name, quote!(::core::result::Result));
        quote! {
            impl __helios::Saves for #owner {
                type __Loop = #name;
                type __Store = #inner;

                fn __store(&self) -> &#inner {
                    &self.0
                }

                fn __store_mut(&mut self) -> &mut #inner {
                    &mut self.0
                }

                fn __catalog() -> &'static __helios::Catalog<#inner> {
                    static CATALOG: __helios::LazyLock<__helios::Catalog<#inner>> =
                        __helios::LazyLock::new(__helios::Catalog::new);
                    &CATALOG
                }
            }

            impl #owner {
                /// Writes all that the next frame depends on. If an item cannot be saved, it writes nothing.
                pub fn save(&self, to: impl __helios::Write) -> #result<(), __helios::SaveError> {
                    __helios::Saves::save(self, to)
                }

                /// Fills the loop from a save, and runs no start-up and no hook. After an error the
                /// loop is as it was.
                pub fn load(&mut self, from: impl __helios::Read) -> #result<__helios::Report, __helios::SaveError> {
                    __helios::Saves::load(self, from)
                }
            }
        }
    }

    fn lent_slots(&self) -> impl Iterator<Item = &Slot<'_>> {
        self.model.slots.iter().filter(|slot| matches!(slot.kind, SlotKind::Lent { .. }))
    }

    /// The impls of `Records`, which takes all the lent values, and of `Replays` and `Watches`, which take only
    /// those without `#[record]`.
    fn record_impls(&self, owner: &Ident) -> TokenStream {
        let (mut records, mut reads, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        let mut given = (0..).map(Index::from);
        for ((index, argument), slot) in self.lent_arguments().enumerate().zip(self.lent_slots()) {
            if !argument.is_recorded {
                let index = given.next();
                arguments.push(quote!(__lent.#index));
                continue;
            }
            let (ty, name, index) = (&slot.ty, self.model.stored_name(slot), Index::from(index));
            let (value, codec) = (field(slot.id), quote!(__helios::recorded::<#ty>()));
            records.push(quote!(#codec.write(#name, __lent.#index, __frame)?;));
            reads.push(quote!(let #value = #codec.read(#name, __frame)?;));
            arguments.push(quote!(&*#value));
        }
        let LentTuple { lifetimes, types } = LentTuple::of(self.lent_arguments());
        let LentTuple { lifetimes: other_lifetimes, types: others } =
            LentTuple::of(self.lent_arguments().filter(|argument| !argument.is_recorded));
        let (result, update) =
            (quote!(::core::result::Result), self.run_with(owner, Call::Update, &arguments));
        let watches = (owner == self.name).then(|| {
            let watch = self.run_with(owner, Call::Watch, &arguments);
            quote! {
                impl<#(#other_lifetimes),*> __helios::Watches<(#(#others,)*), __HeliosOutcome> for #owner {
                    #[inline]
                    fn __watch(
                        &mut self,
                        __frame: &__helios::RecordedFrame,
                        __lent: (#(#others,)*),
                        __watcher: __helios::Watcher<'_, Self>,
                    ) -> #result<__HeliosOutcome, __helios::SaveError> {
                        #(#reads)*
                        let __delta = __frame.delta();
                        #result::Ok(#watch)
                    }
                }
            }
        });
        quote! {
            __helios::with_inspect! { #watches }

            impl<#(#lifetimes),*> __helios::Records<(#(#types,)*), __HeliosOutcome> for #owner {
                #[inline]
                fn __record(__lent: &(#(#types,)*), __frame: &mut __helios::Blocks) -> #result<(), __helios::SaveError> {
                    #(#records)*
                    #result::Ok(())
                }
            }

            impl<#(#other_lifetimes),*> __helios::Replays<(#(#others,)*), __HeliosOutcome> for #owner {
                #[inline]
                #[track_caller]
                fn __replay(&mut self, __frame: &__helios::RecordedFrame, __lent: (#(#others,)*)) -> #result<__HeliosOutcome, __helios::SaveError> {
                    #(#reads)*
                    let __delta = __frame.delta();
                    #result::Ok(#update)
                }
            }
        }
    }
}

//! Names the lifetimes inside lent types, so that impls and entries can be generic over them.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Lifetime, Type, TypeParamBound, TypeTraitObject};

use crate::model::{Model, SlotKind};
use crate::syntax::name_elided;

pub struct LentTypes {
    pub lifetimes: Vec<Lifetime>,
    /// The type of each argument of `update`.
    pub types: Vec<LentType>,
}

pub struct LentType {
    pub ty: Type,
    /// The type as the user wrote it. A trait object then gets its lifetime by Rust's own rule, which depends on
    /// the trait.
    pub as_written: TokenStream,
    /// For a trait object: the name of its lifetime, and its type with `'__shorter` in that lifetime's place. The
    /// second is needed because a system's `&mut dyn Trait` has the lifetime of the borrow as the object's
    /// lifetime.
    pub object: Option<(Lifetime, Type)>,
}

impl LentTypes {
    pub fn new(model: &Model<'_>) -> Self {
        let mut lent = Self { lifetimes: Vec::new(), types: Vec::new() };
        for slot in model.slots.iter().filter(|slot| matches!(slot.kind, SlotKind::Lent { .. })) {
            let mut ty = slot.ty.clone();
            while let Type::Group(syn::TypeGroup { elem, .. })
            | Type::Paren(syn::TypeParen { elem, .. }) = ty
            {
                ty = *elem;
            }
            name_elided(&mut ty, |_| lent.fresh());
            let lent_type = match ty {
                Type::TraitObject(object) => lent.trait_object(object),
                ty => LentType { as_written: quote!(#ty), ty, object: None },
            };
            lent.types.push(lent_type);
        }
        lent
    }

    fn trait_object(&mut self, mut object: TypeTraitObject) -> LentType {
        let (lifetimes, traits): (Vec<_>, Vec<_>) = std::mem::take(&mut object.bounds)
            .into_iter()
            .partition(|bound| matches!(bound, TypeParamBound::Lifetime(_)));
        let is_elided = lifetimes.is_empty();
        let lifetime = match lifetimes.into_iter().next() {
            Some(TypeParamBound::Lifetime(lifetime)) => lifetime,
            _ => self.fresh(),
        };
        let with = |lifetime: Lifetime| {
            let bounds =
                traits.iter().cloned().chain([TypeParamBound::Lifetime(lifetime)]).collect();
            Type::Paren(syn::TypeParen {
                attrs: Vec::new(),
                paren_token: syn::token::Paren::default(),
                elem: Box::new(Type::TraitObject(TypeTraitObject { bounds, ..object.clone() })),
            })
        };
        let shorter = with(Lifetime::new("'__shorter", Span::call_site()));
        let ty = with(lifetime.clone());
        let as_written = if is_elided {
            quote!(<&#lifetime mut (dyn #(#traits)+*) as __helios::Lend>::Value)
        } else {
            quote!(#ty)
        };
        LentType { ty, as_written, object: Some((lifetime, shorter)) }
    }

    fn fresh(&mut self) -> Lifetime {
        let lifetime = Lifetime::new(&format!("'lent{}", self.lifetimes.len()), Span::call_site());
        self.lifetimes.push(lifetime.clone());
        lifetime
    }
}

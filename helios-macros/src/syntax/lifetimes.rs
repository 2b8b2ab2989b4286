use proc_macro2::Span;
use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Type};

/// Replaces each `'_`, and each lifetime that a reference leaves out, by what `name` gives for it.
pub fn name_elided(ty: &mut Type, name: impl FnMut(Span) -> Lifetime) {
    Elided(name).visit_type_mut(ty);
}

struct Elided<F>(F);

impl<F: FnMut(Span) -> Lifetime> VisitMut for Elided<F> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.0(lifetime.span());
        }
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        visit_mut::visit_type_reference_mut(self, reference);
        reference.lifetime.get_or_insert_with(|| self.0(reference.and_token.span));
    }

    // Elided lifetimes in `fn(..)`, `Fn(..)` and expressions are their own.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}
    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

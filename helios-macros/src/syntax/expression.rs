//! Parses the user's expressions so that they mean the same when they are written back.

use syn::Expr;
use syn::parse::ParseStream;
use syn::visit_mut::{self, VisitMut};

/// The compiler ignores the invisible group round a `$value:expr` in a procedural macro's output,
/// so `$value * 2` could bind differently. Without the group, `syn` prints the parentheses needed.
pub(super) fn expression(input: ParseStream<'_>) -> syn::Result<Expr> {
    let mut expression = input.parse()?;
    Ungroup.visit_expr_mut(&mut expression);
    Ok(expression)
}

pub(super) struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        while let Expr::Group(group) = expression {
            *expression = std::mem::replace(&mut *group.expr, Expr::PLACEHOLDER);
        }
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        if let syn::Type::Group(group) = &*reference.elem
            && matches!(*group.elem, syn::Type::TraitObject(_))
        {
            let object = &group.elem;
            *reference.elem = syn::parse_quote!((#object));
        }
        visit_mut::visit_type_reference_mut(self, reference);
    }
}

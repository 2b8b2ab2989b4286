//! What a path must be, going by Rust's naming conventions. A macro has nothing else to go by.

use syn::ext::IdentExt;
use syn::{Ident, Path};

pub fn is_capitalised(name: &Ident) -> bool {
    name.unraw().to_string().starts_with(char::is_uppercase)
}

/// Whether the path ends in lower case, and belongs to no type.
pub fn is_function(path: &Path) -> bool {
    let name = path.segments.last().map(|last| last.ident.unraw().to_string());
    name.is_some_and(|name| name.starts_with(char::is_lowercase)) && split_member(path).is_none()
}

/// The `Type` and the `member` of `Type::member`.
pub fn split_member(path: &Path) -> Option<(Path, &Ident)> {
    let member = &path.segments.last()?.ident;
    let segments = path.segments.iter().take(path.segments.len() - 1).cloned().collect();
    let owner = Path { leading_colon: path.leading_colon, segments };
    is_capitalised(&owner.segments.last()?.ident).then_some((owner, member))
}

/// The `Type` and the `Variant` of `Type::Variant`.
pub fn split_variant(path: &Path) -> Option<(Path, &Ident)> {
    split_member(path).filter(|(_, member)| is_capitalised(member))
}

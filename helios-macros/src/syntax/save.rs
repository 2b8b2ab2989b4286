//! `#[save(..)]` on an item, and `#[record]` on a lent value.

use syn::{Ident, LitStr};

use super::Attributes;
use crate::errors::{error, unknown};

/// What an item's `#[save(..)]` says. In a loop without `#[save]` it has no effect.
#[derive(Clone, Default)]
pub struct Save {
    pub skip: bool,
    pub name: Option<LitStr>,
}

impl Save {
    /// For a place that only groups others.
    pub fn expect_no_name(&self, place: &str) -> syn::Result<()> {
        self.name.as_ref().map_or(Ok(()), |name| {
            let help = "help: put it on an entry, a phase or a `use`";
            Err(error(name, format!("{place} has no name in a save\n{help}")))
        })
    }
}

impl Attributes {
    pub fn take_save(&mut self) -> syn::Result<Save> {
        let mut save = Save::default();
        for meta in self.take("save") {
            let Some(list) = meta.require_list().ok().filter(|list| !list.tokens.is_empty()) else {
                let help = "help: write `#[save(skip)]` or `#[save(name = \"..\")]`; a bare `#[save]` belongs on the line that names the loop";
                return Err(error(meta, format!("`save` needs an option here\n{help}")));
            };
            list.parse_nested_meta(|option| {
                let word: &Ident = option.path.require_ident()?;
                if word == "skip" {
                    save.skip = true;
                } else if word != "name" {
                    return Err(unknown("option", word, &["skip", "name"]));
                } else if save.name.replace(option.value()?.parse()?).is_some() {
                    return Err(error(word, "an item has one name in a save\nhelp: keep one"));
                }
                Ok(())
            })?;
        }
        match &save.name {
            Some(name) if name.value().is_empty() => {
                Err(error(name, "a name cannot be empty\nhelp: give the name that saves have"))
            }
            _ => Ok(save),
        }
    }

    /// For an `amend`.
    pub fn expect_no_save(&self) -> syn::Result<()> {
        self.others.iter().find(|meta| meta.path().is_ident("save")).map_or(Ok(()), |meta| {
            let help = "help: put this on its declaration, or on the `use` of its plugin";
            Err(error(meta, format!("only its owner says how an item is saved\n{help}")))
        })
    }

    /// Whether there is a `#[record]`.
    pub fn take_record(&mut self) -> syn::Result<bool> {
        let written = self.take("record");
        written.iter().try_for_each(|meta| meta.require_path_only().map(drop))?;
        Ok(!written.is_empty())
    }
}

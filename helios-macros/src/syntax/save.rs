//! `#[save(..)]` on an item, and `#[record]` on a lent value.

use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, LitStr, Token, Type, token};

use super::Attributes;
use crate::errors::{error, unknown};

/// What an item's `#[save(..)]` says. In a loop without `#[save]` it has no effect.
#[derive(Clone, Default)]
pub struct Save {
    pub skip: bool,
    pub name: Option<LitStr>,
    /// The earlier forms of its type, oldest first.
    pub was: Vec<Type>,
    pub only_in_recordings: Option<Ident>,
    /// In a plugin's outline, the function that evaluates a resource's initialiser again.
    pub initial: Option<Expr>,
}

impl Save {
    /// For anything but a resource.
    pub fn expect_no_resource_options(&self) -> syn::Result<()> {
        self.only_in_recordings.as_ref().map_or(Ok(()), |word| {
            let help = "help: remove it, or use `#[save(skip)]`";
            Err(error(word, format!("`only_in_recordings` is only for a resource\n{help}")))
        })
    }

    /// For anything but a resource, a part, an event or a command.
    pub fn expect_no_item_options(&self) -> syn::Result<()> {
        self.expect_no_resource_options()?;
        self.was.first().map_or(Ok(()), |form| {
            let help = "help: remove it; a state is saved by the name of its variant, and a `Local` starts afresh under a new label";
            Err(error(form, format!("only a resource, a part, an event or a command can have earlier forms\n{help}")))
        })
    }

    fn add_option(&mut self, option: &ParseNestedMeta<'_>) -> syn::Result<()> {
        let word: &Ident = option.path.require_ident()?;
        let is_repeated = match &*word.to_string() {
            "skip" => {
                self.skip = true;
                false
            }
            "name" if self.name.replace(option.value()?.parse()?).is_some() => {
                return Err(error(word, "an item has one name in a save\nhelp: keep one"));
            }
            "name" => false,
            "was" => !std::mem::replace(&mut self.was, forms(word, option.input)?).is_empty(),
            "only_in_recordings" => self.only_in_recordings.replace(word.clone()).is_some(),
            "__initial" => self.initial.replace(option.value()?.parse()?).is_some(),
            _ => {
                return Err(unknown(
                    "option",
                    word,
                    &["skip", "name", "was", "only_in_recordings"],
                ));
            }
        };
        if is_repeated {
            return Err(error(word, format!("`{word}` is given twice\nhelp: keep one")));
        }
        if self.skip && (self.only_in_recordings.is_some() || !self.was.is_empty()) {
            return Err(error(
                word,
                "an item with `skip` is in no file, so no other option but `name` applies\nhelp: keep one of the two",
            ));
        }
        Ok(())
    }

    /// For a place that only groups others.
    pub fn expect_no_name(&self, place: &str) -> syn::Result<()> {
        self.name.as_ref().map_or(Ok(()), |name| {
            let help = "help: put it on an entry, a phase or a `use`";
            Err(error(name, format!("{place} has no name in a save\n{help}")))
        })
    }
}

/// Reads the `= [A, B]` after `was`.
fn forms(word: &Ident, input: ParseStream<'_>) -> syn::Result<Vec<Type>> {
    if !(input.peek(Token![=]) && input.peek2(token::Bracket)) {
        let help = "help: write `was = [PlayerV1, PlayerV2]`, with the oldest first";
        return Err(error(word, format!("`was` takes a list of types\n{help}")));
    }
    input.parse::<Token![=]>()?;
    let list;
    syn::bracketed!(list in input);
    Ok(list.parse_terminated(Type::parse, Token![,])?.into_iter().collect())
}

impl Attributes {
    /// For a listing, or a place that groups listings.
    pub fn take_save(&mut self) -> syn::Result<Save> {
        let save = self.take_item_save()?;
        save.expect_no_item_options().map(|()| save)
    }

    /// For a type that the loop declares. The model knows which options suit its kind.
    pub fn take_item_save(&mut self) -> syn::Result<Save> {
        let mut save = Save::default();
        for meta in self.take("save") {
            let Some(list) = meta.require_list().ok().filter(|list| !list.tokens.is_empty()) else {
                let help = "help: write `#[save(skip)]` or `#[save(name = \"..\")]`; a bare `#[save]` belongs on the line that names the loop";
                return Err(error(meta, format!("`save` needs an option here\n{help}")));
            };
            list.parse_nested_meta(|option| save.add_option(&option))?;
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

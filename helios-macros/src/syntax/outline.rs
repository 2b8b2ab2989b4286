//! An outline: all that a plugin tells the declaration that uses it. `emit::plugin` writes one.
//!
//! Its sections and stages are in the syntax of a declaration, with the plugins that it includes already
//! merged in. In them `__P` stands for the plugin's module, `__I` for its type, `__V` for the values that its
//! `new` has built, and `__G0`, `__G1`, .. for its generic arguments.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};
use syn::{LitBool, LitInt, LitStr, braced, bracketed};

use super::{Form, GroupId, GroupSize, Role};

pub struct Outline {
    pub generics: Vec<Parameter>,
    /// Those of `new`, as written.
    pub arguments: Vec<String>,
    pub can_fail: bool,
    /// Itself, and then those that it includes.
    pub plugins: Vec<Included>,
    pub types: Vec<Declared>,
    /// What its systems can return, beside `()`.
    pub results: Vec<TokenStream>,
    pub groups: Vec<Group>,
    pub sections: TokenStream,
    pub stages: Vec<StageOutline>,
}

pub struct Parameter {
    pub name: String,
    pub is_const: bool,
}

#[derive(Clone)]
pub struct Included {
    /// Tells one `plugin!` from every other.
    pub id: String,
    pub name: String,
    /// What a save calls it.
    pub stored_name: String,
    /// False under a `use` with `#[save(skip)]`. An outline marks each of its items instead.
    pub is_saved: bool,
    /// Its generic arguments, spelled.
    pub generics: String,
    /// A position in the same list.
    pub parent: Option<usize>,
    /// The `id` of each plugin that it needs.
    pub needs: Vec<String>,
}

pub struct Declared {
    pub role: Role,
    /// False for another owner's type that it amends.
    pub is_owned: bool,
    pub plugin: usize,
    pub name: String,
    pub alias: TokenStream,
}

pub struct Group {
    pub size: GroupSize,
    /// The last names of the types that it needs.
    pub needed_names: Vec<String>,
    pub needed_plugins: Vec<NeededPlugin>,
}

#[derive(Clone)]
pub struct NeededPlugin {
    pub id: String,
    pub name: String,
}

pub struct StageOutline {
    pub name: String,
    pub form: Form,
    pub is_fixed: bool,
    pub group: GroupId,
    pub body: TokenStream,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Passes, Self::List, Self::Empty, Self::Disabled];
}

impl Parse for Outline {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let outline = Self {
            generics: each(input, |i| Ok(Parameter { name: text(i)?, is_const: flag(i)? }))?,
            arguments: each(input, text)?,
            can_fail: flag(input)?,
            plugins: each(input, |i| {
                let (id, name, stored_name, generics) = (text(i)?, text(i)?, text(i)?, text(i)?);
                Ok(Included {
                    id,
                    name,
                    stored_name,
                    is_saved: true,
                    generics,
                    parent: each(i, index)?.pop(),
                    needs: each(i, text)?,
                })
            })?,
            types: each(input, |i| {
                let (role, is_owned) = (one_of(i, &Role::ALL)?, flag(i)?);
                Ok(Declared { role, is_owned, plugin: index(i)?, name: text(i)?, alias: block(i)? })
            })?,
            results: each(input, block)?,
            groups: each(input, |i| {
                Ok(Group {
                    size: GroupSize { entries: index(i)?, masks: index(i)? },
                    needed_names: each(i, text)?,
                    needed_plugins: each(i, |i| Ok(NeededPlugin { id: text(i)?, name: text(i)? }))?,
                })
            })?,
            sections: block(input)?,
            stages: each(input, |i| {
                let (name, form, is_fixed) = (text(i)?, one_of(i, &Form::ALL)?, flag(i)?);
                Ok(StageOutline {
                    name,
                    form,
                    is_fixed,
                    group: GroupId(index(i)?),
                    body: block(i)?,
                })
            })?,
        };
        if outline.is_consistent() {
            Ok(outline)
        } else {
            Err(input.error("an index is out of range"))
        }
    }
}

impl Outline {
    fn is_consistent(&self) -> bool {
        let mut plugins = self.plugins.iter().enumerate();
        !self.plugins.is_empty()
            && !self.groups.is_empty()
            && plugins.all(|(index, plugin)| plugin.parent.is_none_or(|parent| parent < index))
            && self.types.iter().all(|declared| declared.plugin < self.plugins.len())
            && self.stages.iter().all(|stage| stage.group.0 < self.groups.len())
    }
}

/// `[item item ..]`.
pub(super) fn each<T>(
    input: ParseStream<'_>,
    item: impl Fn(ParseStream<'_>) -> syn::Result<T>,
) -> syn::Result<Vec<T>> {
    let content;
    bracketed!(content in input);
    std::iter::from_fn(|| (!content.is_empty()).then(|| item(&content))).collect()
}

pub(super) fn index(input: ParseStream<'_>) -> syn::Result<usize> {
    // Narrow, so that no sum of indices can overflow.
    input.parse::<LitInt>()?.base10_parse::<u16>().map(usize::from)
}

pub(super) fn text(input: ParseStream<'_>) -> syn::Result<String> {
    Ok(input.parse::<LitStr>()?.value())
}

fn flag(input: ParseStream<'_>) -> syn::Result<bool> {
    Ok(input.parse::<LitBool>()?.value)
}

fn one_of<T: Copy>(input: ParseStream<'_>, all: &[T]) -> syn::Result<T> {
    all.get(index(input)?).copied().ok_or_else(|| input.error("no such kind"))
}

fn block(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let content;
    braced!(content in input);
    content.parse()
}

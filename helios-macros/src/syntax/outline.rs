//! An outline: all that a plugin tells the declaration that uses it. `emit::plugin` writes one.
//!
//! Its sections and stages are in the syntax of a declaration, with the plugins that it includes already
//! merged in. In them `__P` stands for the plugin's module, `__I` for its type, `__V` for the values that its
//! `new` has built, and `__G0`, `__G1`, .. for its generic arguments.

use proc_macro2::TokenStream;
use syn::parse::{Parse, ParseStream};

use super::fields::{Choice, Field, records};
use super::{Form, GroupId, GroupSize, Role};

records! {
    pub struct Outline {
        pub generics: Vec<Parameter>,
        /// The arguments of `new`, as written.
        pub arguments: Vec<String>,
        pub can_fail: bool,
        /// The plugin itself, and then the plugins that it includes.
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
        /// False under a `use` with `#[save(skip)]`. A loop does not go by what an outline says here, since the
        /// outline also marks each of its items.
        pub is_saved: bool,
        /// Its generic arguments, spelled.
        pub generics: String,
        /// The position of the plugin that includes it, in the same list.
        pub parent: Option<usize>,
        /// The `id` of each plugin that it needs.
        pub needs: Vec<String>,
    }

    /// A type that the plugin declares or amends.
    pub struct Declared {
        pub role: Role,
        /// False for another owner's type that it amends.
        pub is_owned: bool,
        pub plugin: usize,
        pub name: String,
        pub alias: TokenStream,
    }

    /// A part of the plugin with needs of its own: a stage that has a `needs`, or all the rest.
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
}

impl Choice for Form {
    const ALL: &[Self] = &[Self::Passes, Self::List, Self::Empty, Self::Disabled];
}

impl Choice for Role {
    const ALL: &[Self] = &Self::ALL;
}

impl Parse for Outline {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let outline = Self::read(input)?;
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

//! Paths such as `Player.hp`, and the nearest right ones for a path that leads nowhere.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::error::Error;
use super::look::Look;
use super::model::{ItemId, Model};
use crate::encoding::value::{Step, View, parse_steps};

/// How many right names an error offers.
const OFFERS: usize = 5;

/// An item, and the steps to a value inside it.
#[derive(Clone)]
pub(crate) struct Path {
    pub(crate) item: ItemId,
    name: &'static str,
    /// The steps as they were typed.
    rest: String,
    pub(crate) steps: Vec<Step>,
}

impl Path {
    pub(crate) fn of_item(model: &Model, item: ItemId) -> Self {
        Self { item, name: model.item(item).name, rest: String::new(), steps: Vec::new() }
    }

    pub(super) fn parse(model: &Model, text: &str) -> Result<Self, Error> {
        let names = model.items.iter().map(|item| item.name);
        let (item, rest) = find_name(names, text.trim(), "item")?;
        let steps = parse_steps(rest).map_err(|bad| {
            Error::question(format_args!(
                "`{bad}` in `{text}` is not a step; a path is like `Player.hp`, `Board.rows[3]` or `Stock[\"ore\"]`"
            ))
        })?;
        Ok(Self { rest: rest.into(), steps, ..Self::of_item(model, ItemId(item)) })
    }

    /// The error for a path that the game does not have `when`. It offers what the game has now.
    pub(super) fn not_found(
        &self,
        model: &Model,
        look: &dyn Look,
        when: fmt::Arguments<'_>,
    ) -> Error {
        /// Keeps the error quick for a very long list.
        const ENTRIES: usize = 1000;
        let value_at = |depth: usize| {
            look.value(model.item(self.item), View::new(&self.steps[..depth], ENTRIES))
        };
        let Some((depth, value)) =
            (0..self.steps.len()).rev().find_map(|depth| Some((depth, value_at(depth)?)))
        else {
            return Error::question(format_args!("there is no `{self}` {when}"));
        };
        let (wrong, (children, _)) = (&self.steps[depth], value.children());
        let right = format!("{}{}", self.name, &self.rest[..wrong.start]);
        let mut keys: Vec<_> = children.iter().map(|(key, _)| key.to_string()).collect();
        let number = |key: &str| key.trim_matches(['[', ']']).parse::<usize>().ok();
        keys.sort_by_cached_key(|key| match (number(key), wrong.index()) {
            (Some(right), Some(wrong)) => right.abs_diff(wrong),
            _ => distance(key.trim_matches(['.', '[', ']', '"']), &wrong.text),
        });
        let offer = if keys.is_empty() {
            format!("`{right}` is {}", value.brief(60))
        } else {
            offer(keys.iter().map(|key| format!("{right}{key}")))
        };
        Error::question(format_args!("there is no `{self}` {when}; {offer}"))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, self.rest)
    }
}

fn distance(right: &str, typed: &str) -> usize {
    strsim::damerau_levenshtein(
        &right.to_lowercase(),
        &typed.chars().take(100).collect::<String>().to_lowercase(),
    )
}

fn offer(right: impl Iterator<Item = impl fmt::Display>) -> String {
    let right: Vec<_> = right.take(OFFERS).map(|name| format!("`{name}`")).collect();
    format!("the nearest {} {}", if right.len() == 1 { "is" } else { "are" }, right.join(", "))
}

/// A stored name, and what is left of it without each of the plugins in front.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    let plugins = name.split(['<', '(', '[']).next().unwrap_or_default();
    [name].into_iter().chain(plugins.match_indices("::").map(move |(at, _)| &name[at + 2..]))
}

/// The position of the longest name with which `text` begins, and the rest of the text. The plugin in front
/// of a name may be left out, if only one name is then meant.
pub(super) fn find_name<'t>(
    names: impl Iterator<Item = &'static str> + Clone,
    text: &'t str,
    noun: &str,
) -> Result<(usize, &'t str), Error> {
    let rest_after = |name: &str| {
        text.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let fitting = names.clone().enumerate().filter_map(|(position, name)| {
        let rest = spellings(name).find_map(rest_after)?;
        Some(((rest.len(), rest_after(name).is_none()), position, name, rest))
    });
    let mut fitting: Vec<_> = fitting.collect();
    fitting.sort_unstable();
    match fitting[..] {
        [(best @ (_, true), ..), (next, ..), ..] if best == next => {
            let meant = fitting.iter().filter(|it| it.0 == best).map(|it| it.2);
            Err(Error::question(format_args!(
                "`{text}` could be more than one {noun}; {}",
                offer(meant)
            )))
        }
        [(_, position, _, rest), ..] => Ok((position, rest)),
        [] => {
            let typed = text.split(['.', '[']).next().unwrap_or_default();
            let mut names: Vec<_> = names.collect();
            names.sort_by_cached_key(|name| {
                let spellings = spellings(name);
                let near = |it: &str| {
                    if it.to_lowercase().contains(&typed.to_lowercase()) {
                        1
                    } else {
                        distance(it, typed)
                    }
                };
                spellings.map(near).min()
            });
            let offer = if names.is_empty() {
                "the game has none".into()
            } else {
                offer(names.into_iter())
            };
            Err(Error::question(format_args!("there is no {noun} `{typed}`; {offer}")))
        }
    }
}

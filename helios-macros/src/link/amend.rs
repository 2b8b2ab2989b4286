//! Folds each `amend` into the declaration of the event or command that it names.
//!
//! A macro cannot resolve types, so the two are matched by name, and the compiler confirms the match.

use quote::quote;
use syn::{Expr, Type};

use super::{Linker, Links};
use crate::errors::{error, nearest};
use crate::spelling::{last_name, spell, unqualified};
use crate::syntax::{Capacity, Command, Event, Kind, Role, Scope};

/// An event or a command.
trait Channel {
    const ROLE: Role;

    fn ty(&self) -> &Type;
    fn amends(&self) -> bool;
    fn add(&mut self, amendment: Self, name: &str) -> syn::Result<()>;
}

impl Channel for Event {
    const ROLE: Role = Role::Event;

    fn ty(&self) -> &Type {
        &self.ty
    }

    fn amends(&self) -> bool {
        self.amends
    }

    fn add(&mut self, amendment: Self, name: &str) -> syn::Result<()> {
        let crosses_frames = self.amends || matches!(self.scope, Scope::Frame | Scope::Stream);
        let (is_refused, rule) = if amendment.listeners.is_empty() || self.scope == Scope::Immediate
        {
            let wants_frames = amendment.external || amendment.capacity.hold.is_some();
            (
                wants_frames && !crosses_frames,
                "only a `frame` or `stream` event can be `extern` or held",
            )
        } else {
            (true, "only an `immediate` event has listeners")
        };
        if is_refused {
            let help = "help: read it in a pass, and push an event of your own";
            return Err(error(&amendment.ty, format!("{rule}, and `{name}` is not one\n{help}")));
        }
        self.external |= amendment.external;
        self.allow = self.allow.or(amendment.allow);
        self.listeners.extend(amendment.listeners);
        widen(&mut self.capacity, amendment.capacity, name)
    }
}

impl Channel for Command {
    const ROLE: Role = Role::Command;

    fn ty(&self) -> &Type {
        &self.ty
    }

    fn amends(&self) -> bool {
        self.amends
    }

    fn add(&mut self, amendment: Self, name: &str) -> syn::Result<()> {
        self.external |= amendment.external;
        self.allow = self.allow.or(amendment.allow);
        widen(&mut self.capacity, amendment.capacity, name)
    }
}

fn widen(capacity: &mut Capacity, more: Capacity, name: &str) -> syn::Result<()> {
    if let (Some((earlier, first)), Some((later, second))) = (&capacity.overflow, &more.overflow)
        && earlier != later
    {
        let help = format!("help: remove `{second}`");
        return Err(error(
            second,
            format!("`{name}` cannot both `{first}` and `{second}`\n{help}"),
        ));
    }
    let (declared, amended) = (&capacity.count, &more.count);
    capacity.count = Expr::Verbatim(quote!(__helios::larger(#declared, #amended)));
    capacity.hold = capacity.hold.take().or(more.hold);
    capacity.overflow = capacity.overflow.take().or(more.overflow);
    Ok(())
}

impl Linker<'_, '_> {
    pub(super) fn amend_all(&mut self) {
        let kind = self.declaration.kind;
        let results = [
            amend(&mut self.declaration.events, kind, &mut self.links),
            amend(&mut self.declaration.commands, kind, &mut self.links),
        ];
        results.into_iter().filter_map(Result::err).for_each(|error| self.errors.push(error));
    }
}

/// In a plugin, an amendment of what it does not own stays in the list, for its user.
fn amend<C: Channel>(channels: &mut Vec<C>, kind: Kind, links: &mut Links<'_>) -> syn::Result<()> {
    let amendments: Vec<_> = channels.extract_if(.., |channel| channel.amends()).collect();
    for amendment in amendments {
        let ty = amendment.ty();
        let titles: Vec<_> = channels.iter().map(|channel| links.title(channel.ty())).collect();
        let (name, is_written) = (links.name(ty), links.origin(ty).is_none());
        let matching = |key: &dyn Fn(&str) -> String| -> Vec<_> {
            (0..channels.len())
                .filter(|&index| key(&links.name(channels[index].ty())) == key(&name))
                .collect()
        };
        let by_title = titles.iter().position(|title| is_written && *title == name);
        let mut found = by_title.map_or_else(|| matching(&unqualified), |index| vec![index]);
        if found.is_empty() && kind == Kind::Loop {
            // Its arguments may be spelled through an alias.
            found = matching(&last_name);
        }
        match *found {
            [] if kind == Kind::Plugin => channels.push(amendment),
            [] => return Err(unknown::<C>(ty, &name, &titles)),
            [index] => {
                if by_title.is_none() {
                    links.amended.push((ty.clone(), channels[index].ty().clone()));
                }
                channels[index].add(amendment, &titles[index])?;
            }
            [first, second, ..] => {
                let (first, second) = (&titles[first], &titles[second]);
                let help = format!("help: name its owner: `amend {first}`");
                return Err(error(
                    ty,
                    format!("`{name}` could be `{first}` or `{second}`\n{help}"),
                ));
            }
        }
    }
    Ok(())
}

fn unknown<C: Channel>(ty: &Type, name: &str, titles: &[String]) -> syn::Error {
    let (role, names): (_, Vec<_>) =
        (C::ROLE.word(), titles.iter().map(|title| unqualified(title)).collect());
    let help = match nearest(&unqualified(name), names.iter().map(String::as_str)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if spell(ty) == name => {
            format!("call it what its owner does; or, to declare the {role} here, remove `amend`")
        }
        None => format!("this plugin amends it; declare it under `{role}s {{ .. }}`"),
    };
    error(ty, format!("there is no {role} `{name}` to amend\nhelp: {help}"))
}

use super::SystemId;

/// What follows an `if`, in prefix form: `a && !b` is `And, a, Not, b`.
#[derive(Clone, Copy)]
pub struct Guard<'a>(pub &'a [Term]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Term<C = SystemId> {
    Condition(C),
    Not,
    And,
    Or,
}

#[cfg(feature = "dynamic")]
impl<C> Term<C> {
    pub(crate) fn try_map<D, E>(&self, map: impl FnOnce(&C) -> Result<D, E>) -> Result<Term<D>, E> {
        Ok(match self {
            Self::Condition(condition) => Term::Condition(map(condition)?),
            Self::Not => Term::Not,
            Self::And => Term::And,
            Self::Or => Term::Or,
        })
    }

    pub(crate) fn map<D>(&self, map: impl FnOnce(&C) -> D) -> Term<D> {
        let Ok(term) = self.try_map(|condition| Ok::<_, core::convert::Infallible>(map(condition)));
        term
    }

    pub(crate) fn condition(&self) -> Option<&C> {
        if let Self::Condition(condition) = self { Some(condition) } else { None }
    }

    pub(crate) fn combines(&self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}

//! Decodes a value in an earlier form of its type, and converts it step by step.

use alloc::vec::Vec;

use serde::de::DeserializeOwned;

use super::{Cause, Data, Version};

type Convert<T> = fn(Data<'_>) -> Result<T, Cause>;

/// What `#[save(was = [..])]` says of the type `T`.
pub struct Migration<T> {
    pub(crate) version: Version,
    one: Convert<T>,
    many: Convert<Vec<T>>,
}

impl<T> Clone for Migration<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Migration<T> {}

/// `Forms` lists the earlier forms as nested pairs: `(((), V1), V2)`.
pub fn migration<T, Forms: Earlier<T>>() -> Migration<T> {
    Migration { version: Version(Forms::COUNT), one: Forms::one, many: Forms::many }
}

impl<T> Migration<T> {
    pub(crate) fn version_of(migration: Option<Self>) -> Version {
        migration.map_or(Version::FIRST, |it| it.version)
    }

    /// Gives none if `data` has the present form.
    pub(crate) fn convert(migration: Option<Self>, data: Data<'_>) -> Option<Result<T, Cause>> {
        migration.filter(|it| data.version < it.version).map(|it| (it.one)(data))
    }

    /// Decodes a sequence, in any form.
    pub(crate) fn decode_all(migration: Option<Self>, data: Data<'_>) -> Result<Vec<T>, Cause>
    where
        T: DeserializeOwned,
    {
        migration
            .filter(|it| data.version < it.version)
            .map_or_else(|| data.decode(), |it| (it.many)(data))
    }
}

/// The forms before `T`. Its functions take data in one of them.
pub trait Earlier<T> {
    const COUNT: u32;

    fn one(data: Data<'_>) -> Result<T, Cause>;
    fn many(data: Data<'_>) -> Result<Vec<T>, Cause>;
}

impl<T> Earlier<T> for () {
    const COUNT: u32 = 0;

    fn one(_: Data<'_>) -> Result<T, Cause> {
        unreachable!("no version is below the first")
    }

    fn many(_: Data<'_>) -> Result<Vec<T>, Cause> {
        unreachable!("no version is below the first")
    }
}

impl<T, Form: Becomes<T>, Older: Earlier<Form>> Earlier<T> for (Older, Form) {
    const COUNT: u32 = Older::COUNT + 1;

    fn one(data: Data<'_>) -> Result<T, Cause> {
        if data.version.0 < Older::COUNT { Older::one(data) } else { data.decode() }
            .map(Form::convert)
    }

    fn many(data: Data<'_>) -> Result<Vec<T>, Cause> {
        let forms = if data.version.0 < Older::COUNT { Older::many(data) } else { data.decode() };
        Ok(forms?.into_iter().map(Form::convert).collect())
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be migrated to `{Next}`",
    label = "`was` lists `{Self}` as an earlier form",
    note = "derive `serde::Deserialize` for `{Self}`, and write `impl From<{Self}> for {Next}`",
    note = "`was = [..]` lists the oldest form first, and each is converted to the next"
)]
pub trait Becomes<Next>: DeserializeOwned {
    fn convert(self) -> Next;
}

#[diagnostic::do_not_recommend]
impl<Form: DeserializeOwned, Next: From<Form>> Becomes<Next> for Form {
    fn convert(self) -> Next {
        self.into()
    }
}

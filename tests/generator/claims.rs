//! Random claims on the parts of the `Shelf`.
//!
//! The builder has no parts, so there a system with claims takes `&mut Shelf`. Its order then owes nothing to
//! the analysis of claims.

use fastrand::Rng;

use crate::joined;

pub const TRAYS: usize = 3;
pub const EXCLUSIVE: &str = "&mut Shelf";

pub struct Claims {
    pub type_name: String,
    /// What the probe is told of each tray.
    pub touches: String,
}

pub fn tray(id: usize) -> String {
    format!("Tray<{id}>")
}

impl Claims {
    pub fn random(rng: &mut Rng) -> Self {
        if rng.u8(..6) == 0 {
            let touches = joined((0..TRAYS).map(|_| "Touch::Plain".to_owned()), ", ");
            return Self { type_name: "&Shelf".to_owned(), touches };
        }
        let choices = [("Not", ""), ("Read", "&"), ("Write", "&mut ")];
        let picks: Vec<_> =
            (0..TRAYS).map(|id| (id, choices[rng.usize(..choices.len())])).collect();
        let claimed = picks.iter().filter(|(_, (_, borrow))| !borrow.is_empty());
        let claims =
            joined(claimed.map(|&(id, (_, borrow))| format!("{borrow}{},", tray(id))), " ");
        let touches = joined(picks.iter().map(|(_, (touch, _))| format!("Touch::{touch}")), ", ");
        Self { type_name: format!("Parts<Shelf, ({claims})>"), touches }
    }
}

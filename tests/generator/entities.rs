//! Random queries and edits of a hecs `World`. The builder has neither, so only loops without one get them.

use fastrand::Rng;

use crate::feature::Feature;

/// The sections that give a loop its world.
pub const SECTIONS: &str = "use helios::hecs::Hecs; parts(World) { Mark<0>, Mark<1>, Tagged }";
/// What a plugin needs in order to use that world.
pub const NEEDS: [&str; 5] =
    ["World", "plugin helios::hecs::Hecs", "part Mark<0>", "part Mark<1>", "part Tagged"];

/// One system's use of the world.
#[derive(Default)]
pub struct Access {
    /// The name and the type of each parameter.
    pub parameters: Vec<(String, String)>,
    pub statements: Vec<String>,
}

impl Access {
    pub fn random(rng: &mut Rng, is_parallel: bool, may_edit: bool) -> Self {
        let mut access = Self::default();
        let reached = if is_parallel { Feature::QueryInParallel } else { Feature::Query };
        match rng.u8(..5) {
            0 => access.query(rng, None, reached),
            1 => access.query(rng, Some("With"), reached),
            2 => access.query(rng, Some("Without"), reached),
            3 => {
                access.query(rng, Some("With"), Feature::DisjointQueries);
                access.query(rng, Some("Without"), Feature::DisjointQueries);
            }
            _ => {
                access.parameters.push(("world".to_owned(), "&World".to_owned()));
                access.statements.push("probe.count_entities(world);".to_owned());
                return access;
            }
        }
        if may_edit && rng.bool() {
            let reached = if is_parallel { Feature::EditInParallel } else { Feature::Edit };
            access.parameters.push(("mut edits".to_owned(), "Edits".to_owned()));
            access
                .statements
                .push(format!("probe.edit(&mut edits, &seen0, Feature::{reached:?});"));
        }
        access
    }

    fn query(&mut self, rng: &mut Rng, filter: Option<&str>, reached: Feature) {
        let (borrow, method) =
            if rng.bool() { ("&mut ", "change_rows") } else { ("&", "read_rows") };
        let row = format!("(Entity, {borrow}Mark<{}>)", rng.u8(..2));
        let row = filter.map_or(row.clone(), |filter| format!("{filter}<{row}, &Tagged>"));
        let index = self.parameters.len();
        self.parameters.push((format!("mut query{index}"), format!("Query<{row}>")));
        self.statements.push(format!(
            "#[allow(unused)] let seen{index} = probe.{method}(query{index}.iter(), Feature::{reached:?});"
        ));
    }
}

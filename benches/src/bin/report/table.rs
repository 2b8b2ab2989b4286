//! The results as Markdown.

use std::fmt;

use crate::results::{Results, Row, TwoDigits, contenders};

/// One table for each set of workloads that have the same contenders.
pub struct Tables<'a>(pub &'a Results);

impl fmt::Display for Tables<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tables: Vec<Vec<&Row>> = Vec::new();
        for row in &self.0.0 {
            match tables.iter_mut().find(|table| contenders(table) == contenders(&[row])) {
                Some(table) => table.push(row),
                None => tables.push(vec![row]),
            }
        }
        tables.iter().try_for_each(|rows| write_table(f, rows))
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, rows: &[&Row]) -> fmt::Result {
    let columns = contenders(rows);
    writeln!(f, "| Workload | {} | {} |", rows[0].baseline, columns.join(" | "))?;
    writeln!(f, "|---|--:|{}", "--:|".repeat(columns.len()))?;
    for row in rows {
        write!(f, "| {} | {} |", row.workload, row.time)?;
        for &(_, ratio) in &row.ratios {
            write!(f, " {}× |", TwoDigits(ratio))?;
        }
        writeln!(f)?;
    }
    writeln!(f)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn workloads_with_the_same_contenders_share_a_table() {
        let results = "\
            a/hand-written time: [1 ns 2 ns 3 ns]  a/static time: [1 ns 3 ns 4 ns]
            a/shred time: [1 ns 500 ns 600 ns]
            b/serial time: [1 ms 2 ms 3 ms]  b/join time: [1 ms 1 ms 1 ms]
            c/hand-written time: [1 µs 20 µs 30 µs]  c/static time: [1 µs 244 µs 300 µs]
            c/shred time: [1 µs 20 µs 30 µs]
            d/hand-written time: [1 ns 2 ns 3 ns]  d/shred time: [1 ns 4 ns 5 ns]";
        let expected = "\
            | Workload | hand-written | static | shred |\n|---|--:|--:|--:|\n\
            | a | 2.0 ns | 1.5× | 250× |\n\
            | c | 20 µs | 12× | 1.0× |\n\n\
            | Workload | serial | join |\n|---|--:|--:|\n\
            | b | 2.0 ms | 0.5× |\n\n\
            | Workload | hand-written | shred |\n|---|--:|--:|\n\
            | d | 2.0 ns | 2.0× |\n\n";
        assert_eq!(Tables(&results.parse().unwrap()).to_string(), expected);
    }
}

//! The workloads' ratios as an SVG: bars that rise from the hand-written loop, on a log scale.

use std::fmt;

use helios_benches::{Contender, Workload};

use crate::results::{Results, Row, TwoDigits, contenders};

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 380.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = 12.0;
const TOP: f64 = 92.0;
const BOTTOM: f64 = HEIGHT - 34.0;

/// The share of a workload's width that its bars fill.
const FILL: f64 = 0.8;

/// The background is transparent, so every colour is a mid tone that shows on white and on black.
const INK: &str = "#78818c";
const COLOURS: [&str; 5] = ["#e8710a", "#c9a227", "#3b82d9", "#26a090", "#9b7bd4"];

/// As many as fit. The others are variants of these.
const SHOWN: [Workload; 7] = [
    Workload::Dispatch,
    Workload::Sparse,
    Workload::Bulk,
    Workload::Commands,
    Workload::Idle,
    Workload::SmallBattle,
    Workload::LargeBattle,
];

pub struct Chart<'a> {
    rows: Vec<&'a Row>,
    contenders: Vec<&'a str>,
    /// The ratios at the bottom and at the top of the plot.
    lowest: f64,
    highest: f64,
}

impl<'a> Chart<'a> {
    /// `None` if the run has none of the workloads that are shown.
    pub fn new(results: &'a Results) -> Option<Self> {
        let is_shown = |row: &&Row| {
            let name = row.workload.trim_start_matches("debug-");
            name.parse().is_ok_and(|workload| SHOWN.contains(&workload))
        };
        let rows: Vec<_> = results.0.iter().filter(is_shown).collect();
        let ratios = || rows.iter().flat_map(|row| &row.ratios).map(|&(_, ratio)| ratio);
        let lowest = ratios().reduce(f64::min)?.min(0.8);
        let highest = ratios().fold(10.0, f64::max);
        Some(Self { contenders: contenders(&rows), rows, lowest, highest })
    }

    fn y(&self, ratio: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (ratio / self.lowest).log(self.highest / self.lowest)
    }

    fn series(&self) -> impl Iterator<Item = (f64, &str, &str)> {
        let styled = self.contenders.iter().zip(COLOURS.into_iter().cycle());
        (0..).zip(styled).map(|(place, (&name, colour))| (f64::from(place), name, colour))
    }

    fn write_legend(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, name, colour) in self.series() {
            let x = LEFT + 140.0 * place;
            let is_ours = matches!(name.parse(), Ok(Contender::Static | Contender::Dynamic));
            let owner = if is_ours { "helios " } else { "" };
            writeln!(f, r#"<rect x="{x}" y="36" width="12" height="12" fill="{colour}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="47">{owner}{name}</text>"#, x + 18.0)?;
        }
        Ok(())
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (power, tick) in (0..).map(|power| (power, 10_f64.powi(power))) {
            if tick > self.highest {
                break;
            }
            let y = self.y(tick);
            let opacity = if power == 0 { 1.0 } else { 0.25 };
            let line = format!("M{LEFT} {y:.1}H{WIDTH}");
            writeln!(f, r#"<path d="{line}" stroke="{INK}" opacity="{opacity}"/>"#)?;
            let (x, y) = (LEFT - 8.0, y + 4.0);
            writeln!(f, r#"<text x="{x}" y="{y:.1}" text-anchor="end">{tick}×</text>"#)?;
        }
        Ok(())
    }

    fn write_bars(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |items: usize| f64::from(u16::try_from(items).unwrap_or(u16::MAX));
        let group = (WIDTH - LEFT - RIGHT) / count(self.rows.len());
        let pitch = group * FILL / count(self.contenders.len());
        for (index, row) in (0..).zip(&self.rows) {
            let middle = LEFT + group * (f64::from(index) + 0.5);
            let (y, name) = (HEIGHT - 12.0, row.workload.replace('-', " "));
            writeln!(f, r#"<text x="{middle:.1}" y="{y}" text-anchor="middle">{name}</text>"#)?;
            for (place, name, colour) in self.series() {
                let Some(ratio) = row.ratio(name) else { continue };
                let x = middle - group * FILL / 2.0 + pitch * (place + 0.5);
                let (top, bottom) = (self.y(ratio.max(1.0)), self.y(ratio.min(1.0)));
                // A ratio of one still gets a sliver.
                let bar = format!("M{x:.1} {:.1}V{:.1}", top - 1.5, bottom + 1.5);
                let width = pitch - 2.0;
                writeln!(f, r#"<path d="{bar}" stroke="{colour}" stroke-width="{width:.1}"/>"#)?;
                let upright = format!("translate({:.1} {:.1}) rotate(-90)", x + 4.0, top - 6.0);
                let label = TwoDigits(ratio);
                writeln!(f, r#"<text transform="{upright}" font-size="12">{label}</text>"#)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = "Time of a frame, as a multiple of the hand-written loop's \
                     (log scale, lower is better)";
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}""#)?;
        write!(f, r#" width="{WIDTH}" height="{HEIGHT}" role="img""#)?;
        writeln!(f, r#" font-family="sans-serif" font-size="13" fill="{INK}">"#)?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r#"<text x="{LEFT}" y="20" font-size="15" font-weight="bold">{title}</text>"#)?;
        self.write_legend(f)?;
        self.write_grid(f)?;
        self.write_bars(f)?;
        writeln!(f, "</svg>")
    }
}

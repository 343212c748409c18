//! Bars and tiles of shares and changes, which several studies draw.

use crate::order::Order;
use crate::report::chart::{Bar, Bars, Chart, Heat, Ink, Plot, Tile};
use crate::scenario::Figure;
use crate::stats::{Difference, Estimate};
use crate::study::odds::Odds;
use crate::study::parts::Names;
use crate::study::parts::words::wording;
use crate::study::parts::words::wording::{rough, side_names};

/// More bars than this make a chart too tall to read.
pub const MOST_BARS: usize = 60;

pub fn percent_bar(share: Estimate, ink: Ink) -> Bar {
    Bar {
        value: 100.0 * share.value,
        interval: share.share_interval().map(|end| 100.0 * end),
        text: rough(share),
        ink,
    }
}

/// A named bar for each win rate.
pub fn win_rates(bars: impl Iterator<Item = (String, Bar)>, reach: f64) -> Plot {
    let groups = bars.map(|(name, bar)| (name, vec![bar])).collect();
    Plot::Bars(Bars { axis: "Win rate (%)".into(), reach, legend: Vec::new(), groups })
}

/// A chart of changes, the largest first.
pub struct Tornado {
    pub axis: String,
    /// What a change is multiplied by.
    pub scale: f64,
    /// A change is grey unless it is clear at this.
    pub z: f64,
    /// The legend's words and the ink for a change upward.
    pub up: (String, Ink),
    pub down: (String, Ink),
}

impl Tornado {
    fn bar(&self, change: Difference) -> Bar {
        let ink = match change.is_clear(self.z) {
            true if change.value() < 0.0 => self.down.1,
            true => self.up.1,
            false => Ink::NEITHER,
        };

        Bar {
            value: self.scale * change.value(),
            interval: change.interval().map(|end| self.scale * end),
            text: wording::signed(change, self.scale),
            ink,
        }
    }

    pub fn plot(self, changes: impl Iterator<Item = (String, Difference)>) -> Plot {
        let mut groups: Vec<_> = changes.map(|(name, change)| (name, vec![self.bar(change)])).collect();
        groups.order_by(|(_, x), (_, y)| y[0].value.abs().total_cmp(&x[0].value.abs()));
        groups.truncate(MOST_BARS);

        let legend = vec![self.up, self.down, ("no clear difference".to_string(), Ink::NEITHER)];
        Plot::Bars(Bars { axis: self.axis, reach: 0.0, legend, groups })
    }
}

/// A tile for a share that is good for side a.
pub fn share_tile(share: Estimate) -> Tile {
    Tile { lean: Some(2.0 * share.value - 1.0), text: rough(share).replace('%', "") }
}

/// The rows or the columns of a map.
pub struct Edge<'a> {
    pub label: &'a str,
    pub names: &'a [String],
}

/// A heat map of shares. `tile` is given the places of a row and a column.
pub fn heat(rows: Edge, columns: Edge, tile: impl Fn(usize, usize) -> Tile) -> Heat {
    let row = |row| (0..columns.names.len()).map(|column| tile(row, column)).collect();

    Heat {
        x_label: columns.label.to_string(),
        y_label: rows.label.to_string(),
        columns: columns.names.to_vec(),
        rows: rows.names.to_vec(),
        tiles: (0..rows.names.len()).map(row).collect(),
        scale: ["0%", "50%", "100%"].map(String::from),
    }
}

/// What the marks around a chart's figures are, if they were sampled.
pub fn intervals_note(marks: &str, odds: &Odds) -> String {
    if odds.fights().is_some() { format!("{marks} are 95% intervals.") } else { "Exact odds.".to_string() }
}

pub fn outcomes(names: &Names, cases: &[Odds]) -> Chart {
    let [a, b] = side_names(cases);
    let share = |odds: &Odds, figure| odds.figures.get(figure).expect("every share exists");

    let wins = [
        (Figure::AWin, format!("{a} wins"), Ink::SIDES[0]),
        (Figure::BWin, format!("{b} wins"), Ink::SIDES[1]),
    ];
    let draws = [
        (Figure::BothDown, "both down".into(), Ink::BOTH),
        (Figure::Stalemate, "stalemate".into(), Ink::NEITHER),
    ];
    let happens =
        |(figure, ..): &(Figure, String, Ink)| cases.iter().any(|odds| share(odds, *figure).value > 0.0);
    let endings: Vec<_> = wins.into_iter().chain(draws.into_iter().filter(happens)).collect();

    let group = |odds: &Odds| {
        let bars = endings.iter().map(|&(figure, _, ink)| percent_bar(share(odds, figure), ink));
        (names.full(&odds.entry), bars.collect())
    };
    let bars = Bars {
        axis: "Share of fights (%)".into(),
        reach: 100.0,
        legend: endings.iter().map(|(_, name, ink)| (name.clone(), *ink)).collect(),
        groups: cases.iter().take(40).map(group).collect(),
    };

    Chart::new("outcomes", "Who wins", intervals_note("Whiskers", &cases[0]), Plot::Bars(bars))
}

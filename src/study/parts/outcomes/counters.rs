//! What each counter comes to, round by round.

use itertools::iproduct;

use super::tables::add_by_case;
use crate::report::Report;
use crate::report::table::Row;
use crate::rules::Side;
use crate::rules::quality::Name;
use crate::run::Entry;
use crate::study::odds::EntryRef;
use crate::study::parts::Names;

pub const FILE: &str = "counters.csv";

/// One counter of one side.
pub struct Course {
    pub counter: Name,
    pub side: Side,
    /// Each round that anyone on the side begins standing, with their mean as it ends.
    pub means: Vec<(usize, f64)>,
}

/// There are none unless its fights were watched.
pub fn courses(entry: &Entry) -> Vec<Course> {
    let Some(detail) = entry.detail.as_ref().filter(|detail| !detail.counters.is_empty()) else {
        return Vec::new();
    };
    let counters = entry.case.counters_in_force();

    let courses =
        iproduct!(counters.iter().zip(&detail.counters), Side::ALL).map(|((counter, by_round), side)| {
            let counts = (1..)
                .zip(by_round)
                .map(|(round, sides)| (round, sides[side]))
                .filter(|(_, it)| it.sheets > 0);
            let means = counts.map(|(round, it)| (round, it.sum as f64 / it.sheets as f64)).collect();
            Course { counter: counter.name, side, means }
        });
    courses.collect()
}

fn rows(names: &Names, entry: &EntryRef) -> Vec<Row> {
    let mut rows = Vec::new();

    for Course { counter, side, means } in courses(entry) {
        let head = names.head_columns(entry).with("side", side.word()).with("counter", counter.word());
        rows.extend(
            means
                .into_iter()
                .map(|(round, mean)| head.clone().with("round", round as u64).with("mean", mean)),
        );
    }
    rows
}

pub fn add_file(names: &Names, report: &mut Report) {
    add_by_case(FILE, names, |entry| !courses(entry).is_empty(), rows, report);
}

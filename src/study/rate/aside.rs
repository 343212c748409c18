//! Ratings for another study's gear.

use serde::{Deserialize, Serialize};

use super::Rate;
use super::analyse::{Rated, Ratings};
use super::items::{Class, Gear};
use super::market::FairPrice;
use super::plan::{Brief, USUAL_FIGHTS, add_class};
use crate::run::sample::Sampling;
use crate::run::{Effort, Entry, Machine, Record};
use crate::study::Inquiry;
use crate::study::inquiry::AnyInquiry;

#[derive(Clone, Serialize, Deserialize)]
pub struct Appraisal {
    pub class: Class,
    pub name: String,
    pub rating: f64,
    pub fair: FairPrice,
}

/// What `rate` makes of `gear` under the rules of `entry`, with the seed of its `record` and no more fights than that
/// has. There is nothing after a halt.
pub fn appraise(gear: &[Gear], entry: &Entry, record: &Record, machine: Machine) -> Option<Vec<Appraisal>> {
    let fights =
        if let Effort::Fights(fights) = record.effort { fights.min(USUAL_FIGHTS) } else { USUAL_FIGHTS };
    let record = Record { effort: Effort::Fights(fights), ..record.without_entries() };
    let mut inquiry = Inquiry::<Rate>::new(Brief::default(), record);

    let mut places = Vec::new();
    for class in Class::ALL.into_iter().filter(|&class| gear.iter().any(|gear| gear.class() == class)) {
        let firsts = add_class(&mut inquiry, class, gear, &entry.unfought(), None).ok()?;
        places.extend(firsts.into_iter().map(|(_, place)| place));
    }
    inquiry.record.check_numbers().ok()?;

    let progress = Sampling { record: &inquiry.record, settled: None, machine }.whole();
    inquiry.record_mut().keep_tallies(progress.into_iter().map(|progress| progress.tally));
    machine.check_halt().ok()?;

    let appraisal = |item: &Rated| {
        let fair = item.fair.filter(|_| places.binary_search(&item.odds().entry.place).is_ok())?;
        Some(Appraisal { class: item.class, name: item.name.clone(), rating: item.rating.value, fair })
    };
    Some(Ratings::of(&inquiry).all().filter_map(appraisal).collect())
}

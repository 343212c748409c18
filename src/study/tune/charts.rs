//! For each knob, a strip of what every target comes to as it turns.

use itertools::Itertools;

use super::analyse::Candidate;
use super::knobs;
use super::plan::MOST_CHARTED;
use super::sentences::Words;
use super::targets::Target;
use crate::prose::capitalized;
use crate::report::chart::{Chart, Heat, Plot, Tile};
use crate::study::parts::charts::plots::{Edge, heat};
use crate::study::parts::words::labels;
use crate::study::parts::words::wording::measured;

const MOST_TARGETS: usize = 24;
/// A figure that misses at all is tinted this much, so that it stands out from those that do not.
const FAINTEST: f64 = 0.3;

fn tile(words: &Words, target: &Target, candidate: &Candidate) -> Tile {
    let Some(found) = target.found(candidate.cases()) else { return Tile { lean: None, text: "-".into() } };
    let goal = words.tuning.goal(target);
    if goal.loophole(&candidate.cases()[target.case].figures).is_some() {
        return Tile { lean: Some(1.0), text: "stalls".into() };
    }

    let excess = goal.excess(found.value);
    let lean = if excess == 0.0 { 0.0 } else { excess.signum() * (FAINTEST + 2.0 * excess.abs()).min(1.0) };

    Tile { lean: Some(lean), text: measured(target.that, found).replace(" rounds", "") }
}

pub fn of_knob(words: &Words, place: usize) -> Option<Chart> {
    let tuning = words.tuning;
    let knob = &tuning.log.knobs[place];
    let centre = &tuning.all()[0].picks;
    let listed =
        |value: usize| tuning.all().iter().find(|each| each.picks == knobs::turned(centre, place, value));
    let line = knob.around(centre[place], MOST_CHARTED).into_iter().filter_map(listed).collect_vec();

    let targets = &tuning.log.targets[..tuning.log.targets.len().min(MOST_TARGETS)];
    let rows = targets
        .iter()
        .map(|target| format!("{}: {}", capitalized(&words.target(target)), words.range(target)));
    let columns =
        line.iter().map(|candidate| labels::value(&candidate.values[place].value).to_string()).collect_vec();
    let name = words.knob(&knob.key);

    let strip = heat(
        Edge { label: "Target", names: &rows.collect_vec() },
        Edge { label: &capitalized(&name), names: &columns },
        |row, column| tile(words, &targets[row], line[column]),
    );
    let strip = Heat { scale: ["too low", "on target", "too high"].map(String::from), ..strip };

    let leader = if tuning.best().is_some() { "best candidate" } else { "nearest miss" };
    let note =
        format!("The other knobs stay as the {leader} has them. A column with no colour meets every target.");
    (line.len() > 1).then(|| {
        Chart::new(format!("knob-{}", place + 1), format!("Turning {name}"), note, Plot::Heat(strip))
    })
}

//! Finds one fight of a run again, and has it told.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Machine, Record};
use crate::engine::{BLOCK, Block, Ended, Interest, Observer, Tally};
use crate::rules::case::{Teller, Told};
use crate::rules::fight::{Event, Sheet};
use crate::rules::{Outcome, table};

/// A page's fight is cut short after this many lines.
const MOST_LINES: usize = 400;

/// A kind of fight to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// The most common ending, at its median length.
    Typical,
    /// The decided fight with the fewest rounds.
    Shortest,
    /// The decided fight with the most rounds.
    Longest,
    /// A win for the underdog, at its median length.
    Upset,
}

impl Pick {
    pub(crate) const ALL: [Pick; 4] = [Pick::Typical, Pick::Shortest, Pick::Longest, Pick::Upset];
    pub(crate) const WORDS: &[&str] = &["typical", "shortest", "longest", "upset"];
}

/// The numbers of a sheet that a story keeps, as they head their columns.
pub const SHEET_COLUMNS: [&str; 6] = ["str", "dex", "end", "defence_spent", "offence_spent", "fatigue"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// The place of its case in the record.
    pub place: usize,
    /// Which of the case's fights it is, from 1.
    pub fight: u64,
    pub text: String,
    pub ending: String,
    /// By round and seat, the numbers of [`SHEET_COLUMNS`].
    pub sheets: Vec<Vec<[i32; 6]>>,
    /// Everyone's STR, DEX and END as the fight began, if anyone was rolled up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolled: Vec<[i32; 3]>,
    /// By round and seat, each running total, if there is an animal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taken: Vec<Vec<i32>>,
    /// For each round of an adventure, the place of its encounter. Seats are those of that encounter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Decided { outcome: Outcome, round: usize },
    Stalemate,
}

impl Ending {
    /// How many of the fights of `tally` end so.
    fn count(self, tally: &Tally) -> u64 {
        match self {
            Ending::Decided { outcome, round } => {
                tally.counts.rounds.get(round - 1).map_or(0, |ends| ends[outcome])
            }
            Ending::Stalemate => tally.counts.stalemates,
        }
    }

    /// The ending that `pick` looks for among the fights of `tally`, if any has it.
    pub fn picked(pick: Pick, tally: &Tally) -> Option<Ending> {
        let rounds = &tally.counts.rounds;
        let total = |outcome: &Outcome| rounds.iter().map(|ends| ends[*outcome]).sum::<u64>();
        let median = |outcome: Outcome| {
            let all = total(&outcome);
            let mut so_far = 0;
            let rounds_before = rounds.iter().position(|ends| {
                so_far += ends[outcome];
                so_far > 0 && 2 * so_far >= all
            })?;
            Some(Ending::Decided { outcome, round: rounds_before + 1 })
        };

        let decided = iproduct!(Outcome::ALL, 1..=rounds.len())
            .filter(|&(outcome, round)| rounds[round - 1][outcome] > 0);
        let or_stalemate = |found: Option<(Outcome, usize)>| {
            Some(found.map_or(Ending::Stalemate, |(outcome, round)| Ending::Decided { outcome, round }))
        };

        match pick {
            Pick::Typical => match Outcome::ALL.into_iter().rev().max_by_key(total) {
                Some(most) if total(&most) >= tally.counts.stalemates => median(most),
                _ => Some(Ending::Stalemate),
            },
            Pick::Shortest => or_stalemate(decided.min_by_key(|&(_, round)| round)),
            Pick::Longest => or_stalemate(decided.max_by_key(|&(_, round)| round)),
            Pick::Upset => [Outcome::AWins, Outcome::BWins].into_iter().min_by_key(total).and_then(median),
        }
    }
}

/// Notes how each fight of a block ends.
struct Endings(Vec<Ending>);

impl Observer for Endings {
    fn interest(&self) -> Interest {
        Interest::Endings
    }

    fn hear(&mut self, fight: usize, event: &dyn table::Event) {
        if let Some(Ended { beaten, rounds }) = event.get()
            && let Some(outcome) = Outcome::of(beaten)
        {
            self.0[fight] = Ending::Decided { outcome, round: rounds };
        }
    }
}

/// The first fight that ends so, counted from 0, of the case whose first block is `first`. `fought` hears
/// of the fights of the block that has it.
pub fn find(first: Block, ending: Ending, fought: &dyn Fn(u64)) -> Option<u64> {
    let blocks = first.total.div_ceil(BLOCK);
    let has_it =
        |&number: &u64| Block { number, ..first }.tally().is_none_or(|tally| ending.count(&tally) > 0);

    // Nearly always it is in the first block, so the search starts narrow.
    let mut stretches = std::iter::successors(Some(0..1), |last| {
        Some(last.end..(2 * last.end).min(blocks)).filter(|next| !next.is_empty())
    });
    let number = stretches.find_map(|stretch| stretch.into_par_iter().find_first(has_it))?;

    let block = Block { number, ..first };
    let mut heard = Endings(vec![Ending::Stalemate; block.fights()]);
    block.watch_counting(&mut heard, fought)?;

    Some(number * BLOCK + heard.0.iter().position(|&found| found == ending)? as u64)
}

struct Listener<'a> {
    fight: usize,
    teller: Teller<'a>,
    is_over: bool,
}

impl Observer for Listener<'_> {
    fn hear(&mut self, _: usize, event: &dyn table::Event) {
        self.teller.hear(event);
        self.is_over |= matches!(event.get(), Some(Event::End { .. }));
    }

    fn interest(&self) -> Interest {
        Interest::OneFight(self.fight)
    }

    fn has_heard_enough(&self) -> bool {
        self.is_over
    }
}

/// Tells fight `fight`, counted from 0, of the case whose first block is `first`.
pub fn tell(first: Block, place: usize, fight: u64, fought: &dyn Fn(u64)) -> Option<Story> {
    let mut listener =
        Listener { fight: (fight % BLOCK) as usize, teller: Teller::new(first.case), is_over: false };
    Block { number: fight / BLOCK, ..first }.watch_counting(&mut listener, fought);
    let told = listener.teller.finish()?;

    let numbers = |&Sheet { body: [str, dex, end], marks: [offence, defence, fatigue], .. }: &Sheet| {
        [str, dex, end, defence, offence, fatigue]
    };
    let sheets = told.sheets.iter().map(|sheets| sheets.iter().map(numbers).collect()).collect();

    let rolled = told.everyone.iter().filter(|_| first.case.is_rolled()).map(|who| who.current).collect();

    let totals = |sheets: &Vec<Sheet>| sheets.iter().map(|sheet| sheet.taken).collect();
    let taken = if first.case.has_animals() { told.sheets.iter().map(totals).collect() } else { Vec::new() };

    let Told { text, ending, encounters, .. } = told;
    Some(Story { place, fight: fight + 1, text, ending, sheets, rolled, taken, encounters })
}

/// A typical fight for a page: of the first case with pools, which has most to tell, or else of the first.
pub(super) fn typical(record: &Record, machine: Machine) -> Option<Story> {
    let place = record.entries.iter().position(|entry| entry.case.method.profile().has_pools).unwrap_or(0);
    let tally = record.entries.get(place)?.tally.as_ref()?;
    let first = record.block(machine, place, tally.fights);
    let fight = find(first, Ending::picked(Pick::Typical, tally)?, &|_| {})?;
    let mut story = tell(first, place, fight, &|_| {})?;

    if story.text.lines().count() > MOST_LINES {
        let start = story.text.lines().take(MOST_LINES).join("\n");
        story.text = format!("{start}\n\n... `fracas replay` tells the rest.\n\n{}\n", story.ending);
    }

    Some(Story { sheets: Vec::new(), taken: Vec::new(), encounters: Vec::new(), ..story })
}

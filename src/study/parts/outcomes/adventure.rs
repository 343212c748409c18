//! How far a party gets, and what becomes of each of it.

use itertools::Itertools;

use super::tables::{add_by_case, share_columns};
use crate::engine::{Headway, Tally};
use crate::order::Ordered;
use crate::prose::{counted, listed};
use crate::report::chart::{Bars, Chart, Ink, Plot};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::{Case, Fate, Side};
use crate::stats::{Estimate, z_among};
use crate::study::odds::{EntryRef, Odds};
use crate::study::parts::charts::plots::{MOST_BARS, intervals_note, percent_bar};
use crate::study::parts::words::wording::{percent, rough, whole};
use crate::study::parts::{Conclusion, MOST_GROUPS, Names, first_groups};

const HOW_FAR: &str = "How far the party gets";

words! {
    /// How one of the party leaves the adventure.
    Exit { Walks = "walks_out", Carried = "carried_out", Dies = "dies" }
}

impl Exit {
    fn of(fate: Fate) -> Exit {
        match fate {
            Fate::Unhurt | Fate::Wounded | Fate::Fled => Exit::Walks,
            Fate::Unconscious | Fate::Serious => Exit::Carried,
            Fate::Dead => Exit::Dies,
        }
    }
}

/// An adventure that has been fought.
pub(in crate::study::parts) struct Trek<'a> {
    case: &'a Case,
    tally: &'a Tally,
}

/// The parties that come to an encounter and do not win it.
fn stopped(headway: &Headway) -> u64 {
    headway.reached - headway.won
}

impl<'a> Trek<'a> {
    pub fn of(odds: &'a Odds) -> Option<Self> {
        let tally = odds.entry.tally.as_ref().filter(|tally| !tally.encounters.is_empty())?;
        Some(Trek { case: &odds.entry.case, tally })
    }

    fn share(&self, count: u64) -> Estimate {
        Estimate::share(count as f64 / self.tally.fights as f64, Some(self.tally.fights as f64))
    }

    fn label(&self, place: usize) -> String {
        format!("{}. {}", place + 1, self.case.encounters[place].name)
            .trim_end_matches(['.', ' '])
            .to_string()
    }

    /// By [`Exit`], for the member of the party in `seat`.
    pub fn exits(&self, seat: usize) -> Option<[Estimate; Exit::COUNT]> {
        let fates = self.tally.members.as_ref().filter(|_| self.case.side_of(seat) == Side::A)?.fates[seat];
        let count =
            |exit| Fate::ALL.into_iter().filter(|&fate| Exit::of(fate) == exit).map(|fate| fates[fate]).sum();
        Some(Exit::ALL.map(|exit| self.share(count(exit))))
    }

    fn csv_rows(&self, head: &Row) -> Vec<Row> {
        let row = |(place, headway): (usize, &Headway)| {
            let mean = |total: u64| (headway.won > 0).then(|| total as f64 / headway.won as f64);

            head.clone()
                .with("encounter", place + 1)
                .with("name", &self.case.encounters[place].name)
                .with("reached", self.share(headway.reached).value)
                .and(share_columns("won", Some(self.share(headway.won))))
                .with("stopped", self.share(stopped(headway)).value)
                .with("stalemate", self.share(headway.stalemates).value)
                .with("standing", mean(headway.standing))
                .with("points_left", mean(headway.points))
        };

        self.tally.encounters.iter().enumerate().map(row).collect()
    }

    fn encounters(&self) -> TextTable {
        let row = |(place, (headway, stage)): (usize, (&Headway, Case))| {
            let mean = |total: u64| {
                if headway.won > 0 { format!("{:.1}", total as f64 / headway.won as f64) } else { "-".into() }
            };
            let rest = if place > 0 { self.case.encounters[place].rest.word() } else { "" };
            let range = if stage.method.profile().has_range {
                crate::study::parts::frame::fighters::range(&stage)
            } else {
                String::new()
            };
            let surprise =
                Some(stage.rules.surprise.to_string()).filter(|side| side != "none").unwrap_or_default();

            let shares =
                [headway.reached, headway.won, stopped(headway)].map(|count| percent(self.share(count)));
            let name = self.case.encounters[place].name.clone();
            let about = [(place + 1).to_string(), name, rest.to_string(), range, surprise];
            [&about[..], &shares, &[mean(headway.standing), mean(headway.points)]].concat()
        };

        let rows = self.tally.encounters.iter().zip(self.case.encounters_apart()).enumerate().map(row);
        let headings = [
            "encounter",
            "name",
            "rest",
            "at",
            "surprise",
            "reached",
            "won",
            "stopped",
            "left standing",
            "points left",
        ];
        TextTable::new(HOW_FAR, headings, rows).compact().noted(
            "Shares are of all adventures. The last two are what a party that wins has left: its members who stand, and their STR, DEX and END.",
        )
    }

    fn party(&self) -> TextTable {
        let rows = self.case.sides[Side::A].iter().enumerate().filter_map(|(seat, who)| {
            Some([&[who.name.clone()][..], &self.exits(seat)?.map(percent)].concat())
        });

        TextTable::new("How each of the party comes out", ["member", "walks out", "is carried out", "dies"], rows)
            .noted("Carried out is unconscious or seriously wounded as the adventure ends, whether it was won or lost.")
    }

    pub fn tables(&self) -> [TextTable; 2] {
        [self.encounters(), self.party()]
    }

    fn bars(&self) -> Plot {
        let inks = [Ink::NEITHER, Ink::SIDES[Side::A]];
        let group = |(place, headway): (usize, &Headway)| {
            let bars = [headway.reached, headway.won]
                .into_iter()
                .zip(inks)
                .map(|(count, ink)| percent_bar(self.share(count), ink));
            (self.label(place), bars.collect())
        };

        Plot::Bars(Bars {
            axis: "Share of all adventures (%)".into(),
            reach: 100.0,
            legend: ["reaches it", "wins it"].map(String::from).into_iter().zip(inks).collect(),
            groups: self.tally.encounters.iter().enumerate().take(MOST_BARS).map(group).collect(),
        })
    }

    /// The encounter that stops most parties, with any that cannot be told from it.
    fn hardest(&self) -> String {
        let encounters = &self.tally.encounters;
        let most = encounters.iter().map(stopped).max().unwrap_or(0);
        if most == 0 {
            return "No encounter stops any party.".to_string();
        }

        // A party is stopped by one encounter at the most, so the difference of two counts has their sum as its variance.
        let z = z_among(encounters.len());
        let is_level = |it: &Headway| (most - stopped(it)) as f64 <= z * ((most + stopped(it)) as f64).sqrt();
        let names =
            encounters.iter().positions(is_level).map(|place| self.case.encounter_name(place)).collect_vec();

        let worst = encounters.iter().max_by_key(|it| stopped(it)).expect("an adventure has encounters");
        let of_arrivals =
            rough(Estimate::share(most as f64 / worst.reached as f64, Some(worst.reached as f64)));
        match &names[..] {
            _ if encounters.len() == 1 => String::new(),
            [name] => format!(
                "The one that stops more parties than any other is {name}: {} of all, or {of_arrivals} of those that reach it.",
                rough(self.share(most))
            ),
            _ => format!(
                "The hardest are {}, which each stop up to {} of parties.",
                listed(names, 4),
                rough(self.share(most))
            ),
        }
    }

    /// The member who clearly fares worst.
    fn worst_off(&self) -> Option<String> {
        let party = self.case.sides[Side::A]
            .iter()
            .enumerate()
            .filter_map(|(seat, who)| Some((who, self.exits(seat)?)));
        let mut party = party
            .ordered_by(|(_, one), (_, other)| one[Exit::Walks].value.total_cmp(&other[Exit::Walks].value));

        let z = z_among(self.case.sides[Side::A].len());
        let worst_off = party.next().filter(|(_, worst)| {
            party.all(|(_, other)| other[Exit::Walks].minus_related(worst[Exit::Walks]).clearly_more(z))
        });
        worst_off.map(|(who, exits)| {
            let [walks, carried, dies] = exits.map(rough);
            let fares =
                if self.case.sides[Side::A].len() > 1 { " walks out least often:" } else { " walks out" };
            format!(
                "{}{fares} in {walks} of adventures, against being carried out in {carried} and dying in {dies}.",
                who.name
            )
        })
    }
}

/// How the party fares, if `odds` are an adventure's.
pub fn conclusion(odds: &Odds) -> Option<Conclusion<'_>> {
    let trek = Trek::of(odds)?;
    let all = counted(trek.case.encounters.len(), "encounter");
    let lead = format!("the party gets through its {all} in {} of adventures.", whole(odds.figures.a_win()));

    Some(Conclusion { entry: &odds.entry, lead: lead.into(), detail: Some(trek.hardest().into()) })
}

/// encounters.csv, if there are adventures.
pub fn add_file(names: &Names, report: &mut Report) {
    let rows = |names: &Names, entry: &EntryRef| {
        let odds = Odds::of(entry.clone());
        let trek = odds.as_ref().and_then(Trek::of);
        trek.into_iter().flat_map(|trek| trek.csv_rows(&names.head_columns(entry))).collect()
    };
    add_by_case("encounters.csv", names, |entry| entry.case.is_adventure(), rows, report);
}

/// Adds a chart and findings for the first cases. The terminal shows the tables of a lone case.
pub fn present(names: &Names, cases: &[Odds], report: &mut Report) {
    let alone = cases.len() == 1;

    for (odds, number) in first_groups(cases).iter().zip(1..) {
        let Some(trek) = Trek::of(odds) else { continue };
        let note = intervals_note("Whiskers", odds);

        if alone {
            report.findings.add(Weight::Major, trek.worst_off());
            trek.tables().into_iter().for_each(|table| report.table(table.main()));
            report.chart(Chart::new("encounters", HOW_FAR, note, trek.bars()));
        } else {
            let name = names.full(&odds.entry);
            let hardest = names.after(&names.in_case(&odds.entry), &trek.hardest());
            report.findings.add(
                Weight::Minor,
                (cases.len() <= MOST_GROUPS && trek.case.encounters.len() > 1).then_some(hardest),
            );
            report.chart(Chart::new(
                format!("encounters-{number}"),
                format!("{HOW_FAR} ({name})"),
                note,
                trek.bars(),
            ));
        }
    }
}

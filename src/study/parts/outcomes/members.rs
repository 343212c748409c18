//! What becomes of each member of a team.

use super::adventure::{Exit, Trek};
use super::tables::add_by_case;
use crate::engine::Members;
use crate::report::chart::{Bars, Chart, Ink, Plot};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::rules::{Case, Fate, Harm, Side};
use crate::stats::Estimate;
use crate::study::odds::{EntryRef, Odds};
use crate::study::parts::charts::plots::{MOST_BARS, percent_bar};
use crate::study::parts::words::wording::{percent, rough};
use crate::study::parts::{Names, first_groups};

/// A case whose members were counted.
struct Teams<'a> {
    odds: &'a Odds,
    case: &'a Case,
    members: &'a Members,
    fights: f64,
}

impl<'a> Teams<'a> {
    fn of(odds: &'a Odds) -> Option<Self> {
        let tally = odds.entry.tally.as_ref()?;
        Some(Teams {
            odds,
            case: &odds.entry.case,
            members: tally.members.as_ref()?,
            fights: tally.fights as f64,
        })
    }

    fn mean(&self, total: u64) -> f64 {
        total as f64 / self.fights
    }

    fn share(&self, count: u64) -> Estimate {
        Estimate::share(self.mean(count), Some(self.fights))
    }

    fn mean_casualties(&self, side: Side) -> f64 {
        let totals = self.members.casualties[side]
            .iter()
            .zip(0..)
            .map(|(&fights, down)| f64::from(down) * fights as f64);
        totals.sum::<f64>() / self.fights
    }

    fn member_rows(&self, head: &Row) -> Vec<Row> {
        let row = |(seat, who): (usize, &crate::rules::Combatant)| {
            let side = self.case.side_of(seat);
            let [dealt, taken] = self.members.damage[seat];
            let mut row = head
                .clone()
                .with("side", side.word())
                .with("member", &who.name)
                .with("fights", self.odds.fights());
            for fate in Fate::ALL {
                row = row.with(fate.word(), self.mean(self.members.fates[seat][fate]));
            }

            row = row
                .with("damage_dealt", self.mean(dealt))
                .with("damage_taken", self.mean(taken))
                .with("side_casualties", self.mean_casualties(side))
                .with("side_any_dead", self.odds.figures.harm(side, Harm::Dead).value);

            let row = row.with("encounter", self.case.encounter_of(seat).map(|place| place + 1));
            let exits = Trek::of(self.odds).and_then(|trek| trek.exits(seat));
            [Exit::Walks, Exit::Carried]
                .into_iter()
                .fold(row, |row, exit| row.with(exit.word(), exits.map(|it| it[exit].value)))
        };

        self.case.everyone().enumerate().map(row).collect()
    }

    fn casualty_rows(&self, head: &Row) -> Vec<Row> {
        let mut rows = Vec::new();
        for side in Side::ALL {
            for (down, &fights) in self.members.casualties[side].iter().enumerate() {
                rows.push(
                    head.clone()
                        .with("side", side.word())
                        .with("casualties", down)
                        .with("share", self.mean(fights)),
                );
            }
        }

        rows
    }

    /// What a side can expect to lose, in a sentence.
    fn losses(&self, side: Side) -> String {
        let is_party = self.case.is_adventure() && side == Side::A;
        let name = if is_party { "The party".to_string() } else { self.case.side_name(side) };
        let fights = if self.case.is_adventure() { "adventures" } else { "fights" };
        let down = self.mean_casualties(side);
        let dies = rough(self.odds.figures.harm(side, Harm::Dead));

        let breaks = Some(self.odds.figures.routed(side)).filter(|share| share.value > 0.0);
        let breaks =
            breaks.map_or(String::new(), |share| format!(" It breaks and flees in {}.", rough(share)));

        match self.case.sides[side].len() {
            1 => {
                let down = rough(Estimate::share(down, Some(self.fights)));
                format!("{name} ends down in {down} of {fights}, and dead in {dies}.")
            }
            size => format!(
                "{name} has {down:.1} of its {size} down on average, and someone on it dies in {dies} of {fights}.{breaks}"
            ),
        }
    }

    fn table(&self, title: String) -> TextTable {
        let rows = self.case.everyone().enumerate().map(|(seat, who)| {
            let side = self.case.encounter_of(seat).map(|place| format!("b in {}", place + 1));
            let name = [side.unwrap_or(self.case.side_of(seat).to_string()), who.name.clone()];
            let fates = self.members.fates[seat].map(|count| percent(self.share(count)));
            let damage = self.members.damage[seat].map(|points| format!("{:.1}", self.mean(points)));
            [&name[..], &fates, &damage].concat()
        });

        let headings = [&["side", "member"], Fate::WORDS, &["damage dealt", "damage taken"]].concat();
        let unmet = if self.case.is_adventure() { " A foe who is never met stays as he began." } else { "" };
        TextTable::new(title, headings, rows)
            .noted(format!("Damage is in points of STR, DEX and END, on average.{unmet}"))
    }

    fn casualties(&self) -> Plot {
        let casualties = &self.members.casualties;
        let group = |down: usize| {
            let bar =
                |side: Side| Some(percent_bar(self.share(*casualties[side].get(down)?), Ink::SIDES[side]));
            (format!("{down} down"), Side::ALL.into_iter().filter_map(bar).collect())
        };

        Plot::Bars(Bars {
            axis: "Share of fights (%)".into(),
            reach: 0.0,
            legend: Side::ALL.map(|side| (self.case.side_name(side), Ink::SIDES[side])).to_vec(),
            groups: (0..casualties[Side::A].len().max(casualties[Side::B].len()))
                .take(MOST_BARS)
                .map(group)
                .collect(),
        })
    }
}

/// members.csv and casualties.csv, if there are teams.
pub fn add_files(names: &Names, report: &mut Report) {
    let has_teams = names.record.has_teams();
    let has_members =
        |entry: &EntryRef| has_teams && entry.tally.as_ref().is_some_and(|it| it.members.is_some());

    let members = |names: &Names, entry: &EntryRef| rows(names, entry, |teams, head| teams.member_rows(head));
    let casualties =
        |names: &Names, entry: &EntryRef| rows(names, entry, |teams, head| teams.casualty_rows(head));
    add_by_case("members.csv", names, has_members, members, report);
    add_by_case("casualties.csv", names, has_members, casualties, report);
}

fn rows(names: &Names, entry: &EntryRef, after_head: fn(&Teams, &Row) -> Vec<Row>) -> Vec<Row> {
    let odds = Odds::of(entry.clone());
    let teams = odds.as_ref().and_then(Teams::of);
    teams.map_or(Vec::new(), |teams| after_head(&teams, &names.head_columns(entry)))
}

/// Past this many members in all, the page would be too long to read, and take more memory than the results.
const MOST_ON_PAGE: usize = 5_000;

/// The tables of one among several cases, folded away.
fn folded(names: &Names, teams: &Teams) -> Section {
    let table = teams.table("How each member ends".into());
    let losses = Side::ALL.map(|side| teams.losses(side)).join(" ");

    let of_adventure = Trek::of(teams.odds).into_iter().flat_map(|trek| trek.tables());
    Section::Folded {
        title: names.full(&teams.odds.entry),
        tables: of_adventure.chain([table.noted(losses)]).collect(),
    }
}

/// Adds the members of every case, and a chart for the first few. The terminal shows the table of a lone fight.
pub fn present(names: &Names, cases: &[Odds], report: &mut Report) {
    let alone = cases.len() == 1;

    for (teams, number) in first_groups(cases).iter().filter_map(Teams::of).zip(1..) {
        let which = if alone { String::new() } else { format!(" ({})", names.full(&teams.odds.entry)) };
        let name = if alone { "casualties".to_string() } else { format!("casualties-{number}") };
        let note = "Unconscious, seriously wounded or dead.";
        report.chart(Chart::new(name, format!("Casualties on each side{which}"), note, teams.casualties()));
    }

    if let [only] = cases
        && let Some(teams) = Teams::of(only)
    {
        let sections = if teams.case.is_adventure() { &mut report.more } else { &mut report.headline };
        sections.push(Section::Table(teams.table("How each member ends".into())));
        let sides = &Side::ALL[..if teams.case.is_adventure() { 1 } else { 2 }];
        report.findings.add(Weight::Major, sides.iter().map(|&side| teams.losses(side)));
        return;
    }

    let mut members = 0;
    for (teams, shown) in cases.iter().filter_map(Teams::of).zip(0_usize..) {
        members += teams.members.fates.len();
        if members > MOST_ON_PAGE {
            report.subtitle +=
                &format!(" The page has room for the members of {shown} cases, and members.csv has all.");
            break;
        }

        report.more.extend((shown == 0).then(|| Section::Heading("The members, case by case".into())));
        report.more.push(folded(names, &teams));
    }
}

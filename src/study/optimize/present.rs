//! The strategies or tactics that were found: as cards, tables, a chart and a file to paste.

use itertools::Itertools;

use super::analyse::{Found, Measured, Searches};
use super::plan::{Ending, OPTIMIZED, Reply};
use crate::claim::Claim;
use crate::order::Order;
use crate::prose::fights;
use crate::report::chart::{Chart, Ink};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::run::{Entry, Figures};
use crate::scenario::keys;
use crate::stats::{Estimate, Z95};
use crate::study::parts::charts::plots;
use crate::study::parts::charts::plots::{MOST_BARS, percent_bar};
use crate::study::parts::choices::Subject;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::{interval, percent, points, rough, with_margin, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

const PERFECT: &str = "perfect";

pub fn present(searches: &Searches, names: &Names, report: &mut Report) {
    report.set_main("optimize.csv", searches.all().iter().flat_map(|found| csv_rows(found, names)));
    if let Some(Found { subject, .. }) = searches.all().first() {
        report.add_file(&format!("{}.toml", subject.noun()), file(*subject, searches, names));
    }

    let mut conclusions = Vec::new();
    for found in shown_groups(searches.all(), report) {
        let entry = &found.odds().entry;
        for reply in found.last_replies() {
            let title = names.titled(&format!("Player's card for {}", whose(entry, reply.side)), entry);
            report.headline.push(Section::Text { title, text: reply.card.clone() });
        }

        add_ranking(found, names, report);
        if found.search.ending.is_some() {
            report.table(replies(found, names));
        }
        conclusions.extend(conclusion(found));
        names.find(report, entry, Weight::Major, sentences(found));
    }
    names.conclude(report, conclusions);
}

fn whose(entry: &Entry, side: Side) -> String {
    within(&entry.case.side_name(side))
}

/// A column that shows some of the rules of a way to play.
struct Column {
    /// In a file, and in a table.
    name: &'static str,
    heading: &'static str,
    cell: fn(&[[String; 2]]) -> String,
}

fn text_of(lines: &[[String; 2]], key: &str) -> String {
    lines.iter().find(|[own, _]| own == key).map_or(String::new(), |[_, text]| text.clone())
}

fn columns(subject: Subject) -> &'static [Column] {
    match subject {
        Subject::Strategy => &[
            Column { name: "block", heading: "blocks if", cell: |lines| text_of(lines, keys::BLOCK.name) },
            Column {
                name: "reroll",
                heading: "re-rolls if",
                cell: |lines| text_of(lines, keys::REROLL.name),
            },
            Column {
                name: "pays",
                heading: "pays for",
                cell: |lines| {
                    let of_rules =
                        lines.iter().filter(|[key, _]| keys::named(keys::strategy(), key).is_none());
                    of_rules.map(|[rule, text]| format!("{rule} = {text}")).join("; ")
                },
            },
        ],
        Subject::Tactic => &[Column {
            name: "choices",
            heading: "choices",
            cell: |lines| lines.iter().map(|[key, text]| format!("{key} = {text}")).join("; "),
        }],
    }
}

fn cells(subject: Subject, lines: &[[String; 2]]) -> impl Iterator<Item = String> {
    columns(subject).iter().map(|column| (column.cell)(lines))
}

fn csv_rows(found: &Found, names: &Names) -> Vec<Row> {
    let row = |head: Row, lines: &[[String; 2]], score: Estimate, figures: Option<&Figures>| {
        let a_score = if found.side == Side::A { score } else { score.complement() };
        let head = columns(found.subject)
            .iter()
            .fold(head, |row, column| row.with(column.name, (column.cell)(lines)));
        head.and(tables::share_columns("a_score", Some(a_score)))
            .with("score", score.value)
            .with("below_perfect", found.perfect().map(|perfect| perfect.minus(score).value()))
            .and(tables::figure_columns(figures))
    };

    let measured = found.measured.iter().map(|Measured { lines, odds, score, .. }| {
        row(names.head_columns(&odds.entry), lines, *score, Some(&odds.figures))
    });
    let perfect = found.perfect().map(|score| {
        let head = Row::default().with("strategy", PERFECT).and(names.case_columns(&found.odds().entry));
        row(head, &[], score, None)
    });

    measured.chain(perfect).collect()
}

/// A line of TOML. The name of a weapon or a rule may need quotes.
fn assignment(subject: Subject, [key, text]: [String; 2]) -> String {
    let key = key
        .splitn(if subject == Subject::Tactic { 2 } else { 1 }, '.')
        .map(|step| toml_edit::Key::new(step).to_string())
        .join(".");
    format!("{key} = {}\n", toml_edit::Value::from(text))
}

fn file(subject: Subject, searches: &Searches, names: &Names) -> String {
    let mut file =
        format!("# Paste this into a scenario, and give the fighter {} = \"{OPTIMIZED}\".\n", subject.noun());

    for found in searches.all() {
        let entry = &found.odds().entry;
        let number =
            if found.search.group > 0 { format!("-{}", found.search.group + 1) } else { String::new() };

        for reply @ Reply { side, card, .. } in found.last_replies() {
            let of_foe = if *side == found.side { String::new() } else { format!("-{side}") };
            let heading = names.titled(&format!("For {}", whose(entry, *side)), entry);
            let comment = format!("{heading}:\n{card}").replace('\n', "\n# ");
            file += &format!("\n# {comment}\n[{}.{OPTIMIZED}{number}{of_foe}]\n", subject.nouns());
            file.extend(reply.lines().into_iter().map(|line| assignment(subject, line)));
        }
    }

    file
}

/// A line of the ranking.
struct Ranked<'a> {
    name: &'a str,
    score: Estimate,
    lines: &'a [[String; 2]],
    ink: Ink,
}

fn ranking(found: &Found) -> Vec<Ranked<'_>> {
    let perfect = found.perfect().map(|score| Ranked { name: PERFECT, score, lines: &[], ink: Ink::GOOD });
    let measured = found.measured.iter().map(|Measured { name, lines, score, .. }| Ranked {
        name,
        score: *score,
        lines,
        ink: if name == OPTIMIZED { Ink::SIDES[found.side] } else { Ink::NEITHER },
    });

    let mut ranking: Vec<_> = perfect.into_iter().chain(measured).collect();
    ranking.order_by(|x, y| y.score.value.total_cmp(&x.score.value));
    ranking
}

fn add_ranking(found: &Found, names: &Names, report: &mut Report) {
    let entry = &found.odds().entry;
    let title = names.titled(&format!("The win rate of {}", whose(entry, found.side)), entry);
    let note = &format!("The optimized {} is the one on the player's card.", found.subject.noun());
    let ranking = ranking(found);

    let row = |&Ranked { name, score, lines, .. }: &Ranked| {
        let from_perfect =
            found.perfect().map_or(String::new(), |perfect| with_margin(score.minus(perfect), 100.0));
        [name.to_string(), percent(score), interval(score), from_perfect]
            .into_iter()
            .chain(cells(found.subject, lines))
            .collect()
    };
    let headings = [found.subject.noun(), "win rate", "interval", "from perfect"];
    let headings = headings.into_iter().chain(columns(found.subject).iter().map(|column| column.heading));
    report.table(TextTable::new(&title, headings, ranking.iter().map(row)).noted(note).compact());

    let bars = ranking
        .iter()
        .take(MOST_BARS)
        .map(|ranked| (ranked.name.to_string(), percent_bar(ranked.score, ranked.ink)));
    report.chart(Chart::new(names.file("optimize", entry), title, note, plots::win_rates(bars, 0.0)));
}

fn replies(found: &Found, names: &Names) -> TextTable {
    let entry = &found.odds().entry;
    let row = |(turn, reply): (u32, &Reply)| {
        [turn.to_string(), entry.case.side_name(reply.side)]
            .into_iter()
            .chain(cells(found.subject, &reply.lines()))
            .collect()
    };

    let rows = (1..).zip(&found.search.replies).map(row);
    let headings = ["turn", "by"].into_iter().chain(columns(found.subject).iter().map(|column| column.name));
    TextTable::new(names.titled("Best replies in turn", entry), headings, rows).compact()
}

fn ending(ending: Ending, replies: usize) -> String {
    match ending {
        Ending::Settled => format!(
            "The best replies settle after {replies}: neither side then finds anything clearly better."
        ),
        Ending::Cycled => format!(
            "The best replies cycle: after {replies} they come back to a pair that they had left. The last pair is shown."
        ),
        Ending::OutOfTurns => format!(
            "The best replies did not settle within {replies}. The last pair is shown, and a larger budget may settle them."
        ),
    }
}

fn conclusion(found: &Found) -> Option<Conclusion<'_>> {
    let rival = found.best_built_in.as_ref()?;
    let entry = &found.odds().entry;
    let name = whose(entry, found.side);
    let rival_name = &rival.name;
    let noun = found.subject.noun();
    let [own, rivals] = [found.optimized(), rival].map(|measured| rough(measured.score));

    let lead = match found.lead.map(points) {
        Some(lead) => format!(
            "the {noun} on the player's card gives {name} a win rate of {own}, which is {lead} more than “{rival_name}” does, the best of the built-in ones."
        ),
        None => format!(
            "nothing that was found clearly beats the built-in {noun} “{rival_name}”, which gives {name} a win rate of {rivals}."
        ),
    };
    let gain = found.lead.map(|_| found.odds().lead(found.side) - rival.odds.lead(found.side));

    // One of the user's own, or one that pays for less, may be as good as what was found.
    let best = found.measured[1..].iter().max_by(|one, other| one.score.value.total_cmp(&other.score.value));
    let other = best.filter(|best| best.score.minus(rival.score).clearly_more(Z95));
    let detail =
        other.map(|it| format!("The best of the others is “{}”, with {}.", it.name, rough(it.score)).into());

    Some(Conclusion { entry, lead: Claim::new(lead, gain.map(|gain| gain.at_least(0.0))), detail })
}

fn sentences(found: &Found) -> Vec<String> {
    let Some(rival) = &found.best_built_in else { return Vec::new() };
    let rival_name = &rival.name;
    let mut sentences = Vec::new();

    if let Some(perfect) = found.perfect() {
        let [below, rival_below] =
            [found.optimized(), rival].map(|measured| points(perfect.minus(measured.score)));
        let perfect = percent(perfect);
        sentences.push(format!(
            "Perfect play has a win rate of {perfect}. The optimized strategy stands {below} below it, and {rival_name} {rival_below}."
        ));
    }

    let fights = fights(found.search.fights);
    sentences.extend(found.search.ending.map(|how| ending(how, found.search.replies.len())));
    sentences.push(format!(
        "The search took {fights}. The win rates here are measured afresh, and owe nothing to them."
    ));
    sentences
}

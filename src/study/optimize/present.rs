//! The strategies that were found: as cards, tables, a chart and a file to paste.

use super::analyse::{Found, Measured, Searches};
use super::plan::{Ending, Entrant, OPTIMIZED, Reply};
use crate::order::Order;
use crate::prose::grouped;
use crate::report::chart::{Chart, Ink};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::run::{Entry, Figures};
use crate::stats::Estimate;
use crate::study::parts::charts::plots;
use crate::study::parts::charts::plots::{MOST_BARS, percent_bar};
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::{interval, percent, points, rough, with_margin, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

const PERFECT: &str = "perfect";

pub fn present(searches: &Searches, names: &Names, report: &mut Report) {
    report.set_main("optimize.csv", searches.all().iter().flat_map(|found| csv_rows(found, names)));
    report.add_file("strategy.toml", strategy_file(searches, names));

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

fn csv_rows(found: &Found, names: &Names) -> Vec<Row> {
    let row = |head: Row, [block, reroll]: &[String; 2], score: Estimate, figures: Option<&Figures>| {
        let a_score = if found.side == Side::A { score } else { score.complement() };
        head.with("block", block)
            .with("reroll", reroll)
            .and(tables::share_columns("a_score", Some(a_score)))
            .with("score", score.value)
            .with("below_perfect", found.perfect().map(|perfect| perfect.minus(score).value()))
            .and(tables::figure_columns(figures))
    };

    let measured = found.measured.iter().map(|Measured { conditions, odds, score, .. }| {
        row(names.head_columns(&odds.entry), conditions, *score, Some(&odds.figures))
    });
    let perfect = found.perfect().map(|score| {
        let head = Row::default().with("strategy", PERFECT).and(names.case_columns(&found.odds().entry));
        row(head, &Default::default(), score, None)
    });

    measured.chain(perfect).collect()
}

fn strategy_file(searches: &Searches, names: &Names) -> String {
    let mut file =
        format!("# Paste this into a scenario, and give the fighter strategy = \"{OPTIMIZED}\".\n");

    for found in searches.all() {
        let entry = &found.odds().entry;
        let number =
            if found.search.group > 0 { format!("-{}", found.search.group + 1) } else { String::new() };

        for Reply { side, conditions: [block, reroll], card } in found.last_replies() {
            let of_foe = if *side == found.side { String::new() } else { format!("-{side}") };
            let heading = names.titled(&format!("For {}", whose(entry, *side)), entry);
            let comment = format!("{heading}:\n{card}").replace('\n', "\n# ");
            file += &format!("\n# {comment}\n[strategies.{OPTIMIZED}{number}{of_foe}]\n");
            file += &format!("block = \"{block}\"\nreroll = \"{reroll}\"\n");
        }
    }

    file
}

/// A line of the ranking.
struct Ranked<'a> {
    name: &'a str,
    score: Estimate,
    conditions: [String; 2],
    ink: Ink,
}

fn ranking(found: &Found) -> Vec<Ranked<'_>> {
    let perfect = found.perfect().map(|score| Ranked {
        name: PERFECT,
        score,
        conditions: Default::default(),
        ink: Ink::GOOD,
    });
    let measured = found.measured.iter().map(|Measured { entrant, conditions, score, .. }| Ranked {
        name: entrant.name(),
        score: *score,
        conditions: conditions.clone(),
        ink: if *entrant == Entrant::Optimized { Ink::SIDES[found.side] } else { Ink::NEITHER },
    });

    let mut ranking: Vec<_> = perfect.into_iter().chain(measured).collect();
    ranking.order_by(|x, y| y.score.value.total_cmp(&x.score.value));
    ranking
}

fn add_ranking(found: &Found, names: &Names, report: &mut Report) {
    let entry = &found.odds().entry;
    let title = names.titled(&format!("The win rate of {}", whose(entry, found.side)), entry);
    let note = "The optimized strategy is the one on the player's card.";
    let ranking = ranking(found);

    let row = |&Ranked { name, score, ref conditions, .. }: &Ranked| {
        let from_perfect =
            found.perfect().map_or(String::new(), |perfect| with_margin(score.minus(perfect), 100.0));
        [&[name.to_string(), percent(score), interval(score), from_perfect][..], conditions].concat()
    };
    let columns = ["strategy", "win rate", "interval", "from perfect", "blocks if", "re-rolls if"];
    report.table(TextTable::new(&title, columns, ranking.iter().map(row)).noted(note).compact());

    let bars = ranking
        .iter()
        .take(MOST_BARS)
        .map(|ranked| (ranked.name.to_string(), percent_bar(ranked.score, ranked.ink)));
    report.chart(Chart::new(names.file("optimize", entry), title, note, plots::win_rates(bars, 0.0)));
}

fn replies(found: &Found, names: &Names) -> TextTable {
    let entry = &found.odds().entry;
    let row = |(turn, reply): (u32, &Reply)| {
        [&[turn.to_string(), entry.case.side_name(reply.side)][..], &reply.conditions].concat()
    };

    let rows = (1..).zip(&found.search.replies).map(row);
    TextTable::new(names.titled("Best replies in turn", entry), ["turn", "by", "block", "reroll"], rows)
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
    let rival_name = rival.entrant.name();
    let [own, rivals] = [found.optimized(), rival].map(|measured| rough(measured.score));

    let lead = match found.lead.map(points) {
        Some(lead) => format!(
            "the strategy on the player's card gives {name} a win rate of {own}, which is {lead} more than “{rival_name}” does, the best of the built-in ones."
        ),
        None => format!(
            "nothing that was found clearly beats the built-in strategy “{rival_name}”, which gives {name} a win rate of {rivals}."
        ),
    };
    Some(Conclusion { entry, lead, detail: None })
}

fn sentences(found: &Found) -> Vec<String> {
    let Some(rival) = &found.best_built_in else { return Vec::new() };
    let rival_name = rival.entrant.name();
    let mut sentences = Vec::new();

    if let Some(perfect) = found.perfect() {
        let [below, rival_below] =
            [found.optimized(), rival].map(|measured| points(perfect.minus(measured.score)));
        let perfect = percent(perfect);
        sentences.push(format!(
            "Perfect play has a win rate of {perfect}. The optimized strategy stands {below} below it, and {rival_name} {rival_below}."
        ));
    }

    let fights = grouped(found.search.fights);
    sentences.extend(found.search.ending.map(|how| ending(how, found.search.replies.len())));
    sentences.push(format!(
        "The search took {fights} fights. The win rates here are measured afresh, and owe nothing to them."
    ));
    sentences
}

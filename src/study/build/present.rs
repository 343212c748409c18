//! The tables and maps of builds.

use itertools::Itertools;

use super::analyse::{Pool, Ranked, Ranking, Rankings};
use super::builds::Character;
use super::plan::Terms;
use super::sentences;
use crate::order::Ordered;
use crate::prose::grouped;
use crate::report::chart::{Chart, Ink, Plot, Tile};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::character::Characteristic;
use crate::study::parts::charts::plots;
use crate::study::parts::charts::plots::{Edge, heat, percent_bar, share_tile};
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::rough;
use crate::study::parts::{Names, shown_groups};

const MOST_ROWS: usize = 6;
const MOST_KITS: usize = 20;

pub fn present(Rankings { terms, cases }: &Rankings, names: &Names, report: &mut Report) {
    let terms = *terms;
    report.set_main("build.csv", cases.iter().flat_map(|ranking| csv_rows(ranking, terms, names)));

    let shown = shown_groups(cases, report);
    match shown {
        [alone] => report.answer = sentences::verdict(alone, terms),
        _ => report.answer = sentences::movement(shown, terms, names).into(),
    }
    for ranking in shown {
        let entry = &ranking.best().entry;
        let verdict = (shown.len() > 1 && terms.against_builds).then(|| sentences::verdict(ranking, terms));
        let findings = itertools::chain!(
            verdict,
            [sentences::dump_stat(ranking)],
            sentences::threshold(ranking.best()).map(Into::into),
            sentences::ties(ranking, terms).map(Into::into)
        );
        names.find(report, entry, Weight::Major, findings);
    }

    report.table(leaders(shown, terms, names));
    shown.iter().for_each(|ranking| report.chart(map(ranking, terms, names)));
    for ranking in shown {
        terms.credits.into_iter().for_each(|_| report.chart(kits(ranking, terms, names)));
        ranking.pool.iter().for_each(|pool| report.chart(bouts(ranking, pool, terms, names)));
    }
}

fn csv_rows(ranking: &Ranking, terms: Terms, names: &Names) -> Vec<Row> {
    let row = |(rank, build): (u64, &Ranked)| {
        let row = names
            .case_columns(&build.entry)
            .with("rank", rank)
            .with("upp", &build.character.upp)
            .with("weapon", build.weapon())
            .with("armor", build.armor())
            .and(tables::share_columns("a_score", Some(build.score)))
            .with("tied", build.is_tied());
        let row = if terms.against_builds { row.with("share", build.share()) } else { row };

        // A spreadsheet may take a UPP such as 2E5 for a power of ten.
        Characteristic::ALL
            .into_iter()
            .fold(row, |row, score| row.with(score.word().to_lowercase(), build.scores()[score]))
    };

    (1..).zip(&ranking.builds).map(row).collect()
}

fn what_counts(terms: Terms) -> String {
    let foe = if terms.against_builds { "the best mix of builds" } else { "side b" };
    format!("The win rate is against {foe}.")
}

fn leaders(rankings: &[Ranking], terms: Terms, names: &Names) -> TextTable {
    let row = |ranking: &Ranking, rank: usize, build: &Ranked| {
        let gear = [build.weapon().to_string(), build.armor().to_string(), grouped(build.price() as u64)];
        let is_tie = build.is_tied() && ranking.tied().count() > 1;

        itertools::chain!(
            [names.group(&build.entry), if is_tie { "1 (tied)".to_string() } else { rank.to_string() }],
            build.scores().map(|score| score.to_string()),
            gear.map(|cell| terms.credits.map_or(String::new(), |_| cell)),
            [
                rough(build.score),
                build.share().map_or(String::new(), |share| format!("{:.0}%", 100.0 * share))
            ],
        )
        .collect_vec()
    };
    let rows = rankings.iter().flat_map(|ranking| {
        let most = (MOST_ROWS / rankings.len()).max(3).max(ranking.played().count());
        (1..).zip(&ranking.builds).take(most).map(|(rank, build)| row(ranking, rank, build))
    });

    let headings = ["case", "rank", "STR", "DEX", "END", "weapon", "armor", "Cr", "win rate", "of the mix"];
    TextTable::new("The strongest builds", headings, rows).compact().noted(what_counts(terms))
}

fn map(ranking: &Ranking, terms: Terms, names: &Names) -> Chart {
    let best = ranking.best();
    let values =
        |score: Characteristic| ranking.splits().map(|build| build.scores()[score]).ordered().dedup();
    let rows = values(Characteristic::Str).ordered_by(|one, other| other.cmp(one)).collect_vec();
    let columns = values(Characteristic::Dex).collect_vec();

    let tile = |row: usize, column: usize| {
        let build = ranking.splits().find(|build| build.scores()[..2] == [rows[row], columns[column]]);
        build.map_or(Tile::default(), |build| Tile {
            text: format!("{:.0}{}", 100.0 * build.score.value, if build.is_tied() { "*" } else { "" }),
            ..share_tile(build.score)
        })
    };
    let [row_names, column_names] =
        [&rows, &columns].map(|scores| scores.iter().map(i32::to_string).collect_vec());
    let mut map =
        heat(Edge { label: "STR", names: &row_names }, Edge { label: "DEX", names: &column_names }, tile);

    map.centre_on(2.0 * ranking.most_even().score.value - 1.0);

    let gear = terms.credits.map_or(String::new(), |_| " All have the best build's gear.".to_string());
    let note = format!(
        "In percent, with white for an even split. END has the points that are left, and a star shows the best. {}{gear}",
        what_counts(terms)
    );
    let title = format!("Every split of {} points", best.scores().iter().sum::<i32>());
    Chart::new(names.file("splits", &best.entry), names.titled(&title, &best.entry), note, Plot::Heat(map))
}

fn kits(ranking: &Ranking, terms: Terms, names: &Names) -> Chart {
    let entry = &ranking.best().entry;
    let firsts = ranking.builds.iter().unique_by(|build| (build.weapon(), build.armor())).take(MOST_KITS);
    let bars = firsts.map(|build| {
        let ink = if build.is_tied() { Ink::GOOD } else { Ink::NEITHER };
        (
            format!("{} (Cr{})", sentences::in_short(build, terms), grouped(build.price() as u64)),
            percent_bar(build.score, ink),
        )
    });

    let note = format!("Each has the STR-DEX-END that suits it. {}", what_counts(terms));
    Chart::new(
        names.file("gear", entry),
        names.titled("The best gear for the money", entry),
        note,
        plots::win_rates(bars, 100.0),
    )
}

fn bouts(ranking: &Ranking, pool: &Pool, terms: Terms, names: &Names) -> Chart {
    let entry = &ranking.best().entry;
    let name = |character: &Character| {
        ranking
            .builds
            .iter()
            .find(|build| build.character == *character)
            .map_or(String::new(), |build| sentences::in_short(build, terms))
    };
    let rows = (1..)
        .zip(&pool.characters)
        .map(|(number, character)| format!("{number}: {}", name(character)))
        .collect_vec();
    let columns = (1..=rows.len()).map(|number| number.to_string()).collect_vec();

    let tile = |row: usize, column: usize| share_tile(pool.game.0[row][column]);
    let mut map = heat(
        Edge { label: "Build (STR-DEX-END)", names: &rows },
        Edge { label: "Against", names: &columns },
        tile,
    );
    map.centre_on(0.0);

    let note = "The win rate of the build in the row, in percent.";
    Chart::new(
        names.file("bouts", entry),
        names.titled("The best builds against each other", entry),
        note,
        Plot::Heat(map),
    )
}

//! A tournament in tables, charts and sentences.

use itertools::Itertools;

use super::analyse::{Equilibrium, Game, Games, Supremacy, View, Way};
use crate::claim::Claim;
use crate::prose::{any_listed, capitalized, listed};
use crate::report::chart::{Chart, Ink, Plot};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Weight};
use crate::rules::Side;
use crate::stats::Estimate;
use crate::study::parts::charts::plots;
use crate::study::parts::charts::plots::{Edge, MOST_BARS, heat, percent_bar, share_tile};
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::size::is_small;
use crate::study::parts::words::wording::{percent, points, whole, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

/// A share of the mix that is less than this would be told as 0%.
const NEVER: f64 = 0.005;
/// Fewer levels of skill would be told as none, and more are not each worth what one is.
const LEVELS: std::ops::Range<f64> = 0.05..3.0;

pub fn present(games: &Games, names: &Names, report: &mut Report) {
    let row = |game: &Game| {
        let score = game.odds().figures.score(Side::A);
        tables::summary_row(names, &game.odds().entry).and(tables::share_columns("a_score", Some(score)))
    };
    report.set_main("tournament.csv", games.all().iter().map(row));
    report.add_csv("equilibrium.csv", games.equilibria().iter().flat_map(|case| mix_rows(case, names)));

    let mut conclusions = Vec::new();
    for case in shown_groups(games.equilibria(), report) {
        report.chart(map(case, names));
        for side in Side::ALL {
            add_ranking(case, side, names, report);
            names.find(report, &case.first.entry, Weight::Major, sentences(&case.views[side], case.level));
        }
        conclusions.push(conclusion(case));
    }
    names.conclude(report, conclusions);
}

fn mix_rows(case: &Equilibrium, names: &Names) -> Vec<Row> {
    let mut rows = Vec::new();
    for (side, view) in Side::ALL.into_iter().zip(&case.views) {
        let head = names.case_columns(&case.first.entry).with("side", side.word());
        rows.extend(view.mix().map(|(way, share)| {
            head.clone().with(view.subject.noun(), way).with("share", share).with("value", view.value)
        }));
    }

    rows
}

fn map(case: &Equilibrium, names: &Names) -> Chart {
    let a = &case.views[Side::A];
    let labels =
        case.views.each_ref().map(|view| format!("The {} of {}", view.subject.noun(), within(&view.name)));
    let ways = case.views.each_ref().map(|view| view.ways.iter().map(|way| way.name.clone()).collect_vec());
    let [rows, columns] = Side::ALL.map(|side| Edge { label: &labels[side], names: &ways[side] });

    let mut map = heat(rows, columns, |row, column| share_tile(a.ways[row].scores[column]));
    map.centre_on(2.0 * a.value - 1.0);

    let entry = &case.first.entry;
    let title = names.titled(&format!("The win rate of {}", within(&a.name)), entry);
    let note = "In percent. White is what comes of both playing their best.";
    Chart::new(names.file("tournament", entry), title, note, Plot::Heat(map))
}

fn named(view: &View, ways: &[usize]) -> String {
    ways.iter().map(|&way| &view.ways[way].name).join(" or ")
}

fn ranking_row(view: &View, way: &Way) -> Vec<String> {
    let worst = way.scores.iter().copied().min_by(|x, y| x.value.total_cmp(&y.value));

    vec![
        way.name.clone(),
        percent(way.against_equilibrium),
        worst.map_or(String::new(), percent),
        if way.share > NEVER { format!("{:.0}%", 100.0 * way.share) } else { String::new() },
        named(view, way.dominated_by.as_slice()),
    ]
}

fn add_ranking(case: &Equilibrium, side: Side, names: &Names, report: &mut Report) {
    let entry = &case.first.entry;
    let view = &case.views[side];
    let foe = &case.views[side.other()];
    let ranked = || view.ranking.iter().map(|&place| &view.ways[place]);

    let title = names.titled(
        &format!("{} for {}, best first", capitalized(view.subject.nouns()), within(&view.name)),
        entry,
    );
    let note = "The win rate is against a foe who plays the equilibrium.";
    let columns = [view.subject.noun(), "win rate", "at worst", "in the equilibrium", "dominated by"];
    report.table(
        TextTable::new(&title, columns, ranked().map(|way| ranking_row(view, way)))
            .noted(note)
            .compact()
            .main(),
    );

    let replies = view.best_replies.iter().enumerate().map(|(against, best)| {
        vec![foe.ways[against].name.clone(), named(view, best), percent(view.ways[best[0]].scores[against])]
    });
    let columns = [&format!("if {} plays", within(&foe.name)), "the best reply", "win rate"];
    report.table(TextTable::new(
        names.titled(&format!("Best replies for {}", within(&view.name)), entry),
        columns,
        replies,
    ));

    let bars = ranked()
        .take(MOST_BARS)
        .map(|way| (way.name.clone(), percent_bar(way.against_equilibrium, Ink::SIDES[side])));
    report.chart(Chart::new(
        names.file(&format!("ranking-{side}"), entry),
        title,
        note,
        plots::win_rates(bars, 0.0),
    ));
}

fn supremacy(view: &View) -> String {
    let name = within(&view.name);
    let [noun, nouns] = [view.subject.noun(), view.subject.nouns()];

    match &view.supremacy {
        Supremacy::OnlyOne => format!("For {name} only {} was entered.", view.ways[0].name),
        Supremacy::Depends => {
            format!("For {name} no one {noun} is always best: the best reply depends on how the foe plays.")
        }
        Supremacy::AllAlike => format!("For {name} there is no clear difference between the {nouns}."),
        Supremacy::Clear(way) => {
            format!("For {name} one {noun} is always best, whatever the foe does: {}.", view.ways[*way].name)
        }
        Supremacy::Unbeaten(ways) => {
            format!("For {name}, nothing clearly beats {}, whatever the foe does.", named(view, ways))
        }
    }
}

fn sentences(view: &View, level: Option<f64>) -> Vec<Claim> {
    let mut first = supremacy(view);
    if let Some(gap) = view.gap {
        let levels = level
            .filter(|level| LEVELS.contains(&(gap.value() / level).abs()))
            .map_or(String::new(), |level| {
                format!(", or {:.1} levels of skill,", (gap.value() / level).abs())
            });
        let [best, worst] = [0, view.ranking.len() - 1].map(|rank| &view.ways[view.ranking[rank]].name);
        first += &format!(
            " Against good play, {}{levels} lie between the best ({best}) and the worst ({worst}).",
            points(gap)
        );
    }

    let dominated = view
        .ways
        .iter()
        .filter_map(|way| Some(format!("{} (by {})", way.name, view.ways[way.dominated_by?].name)));
    let dominated = any_listed(dominated, 4).map(|list| {
        let tests =
            (0..).zip(&view.ways).filter_map(|(place, way)| Some(view.beats(way.dominated_by?, place)));
        Claim::new(format!("Dominated for {}: {list}.", within(&view.name)), tests.flatten())
    });

    let best = if let Supremacy::Clear(best) = view.supremacy { Some(best) } else { None };
    let tests =
        itertools::iproduct!(best, 0..view.ways.len()).flat_map(|(best, other)| view.beats(best, other));
    [Claim::new(first, tests)].into_iter().chain(dominated).collect()
}

/// Among ways that cannot be told apart, the shares of the equilibrium are the dice's.
fn mix(view: &View) -> String {
    match &view.supremacy {
        Supremacy::AllAlike => return format!("any {}", view.subject.noun()),
        Supremacy::Unbeaten(ways) => {
            let best_first = view.ranking.iter().filter(|way| ways.contains(way));
            return best_first.take(3).map(|&way| format!("“{}”", view.ways[way].name)).join(" or ");
        }
        _ => {}
    }

    let used = view.mix().filter(|&(_, share)| share > NEVER).map(|(way, share)| match share > 1.0 - NEVER {
        true => format!("“{way}”"),
        false => format!("“{way}” {:.0}% of the time", 100.0 * share),
    });

    listed(used, 8)
}

fn conclusion(case: &Equilibrium) -> Conclusion<'_> {
    let [a, b] = case.views.each_ref().map(|view| within(&view.name));
    let [a_mix, b_mix] = case.views.each_ref().map(mix);
    let value = whole(Estimate::share(case.a_score(), None));
    let lead =
        format!("{a} does best to play {a_mix}, and {b} to play {b_mix}, for a win rate of {value} to {a}.");

    let detail = match case.views.iter().filter_map(|view| view.gap).max_by(|one, other| one.cmp_size(*other))
    {
        Some(gap) if is_small(gap.value()) => "The choice makes only a small difference.".to_string(),
        Some(gap) => format!("The choice matters: a poor one can cost {}.", points(gap)),
        None => "Against a foe who plays so, the choice makes no clear difference.".to_string(),
    };
    Conclusion { entry: &case.first.entry, lead: lead.into(), detail: Some(detail.into()) }
}

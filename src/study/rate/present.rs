//! The ratings in a file, tables and charts.

use itertools::Itertools;

use super::analyse::{Ranking, Rated, Ratings};
use super::field::{COMMON_ARMORS, SKILL};
use super::items::{Class, Gear, Source};
use super::market::Verdict;
use super::sentences::{self, Review, fair_price, price};
use crate::prose::grouped;
use crate::report::chart::{Chart, Dot, Plot, Scatter};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::run::Effort;
use crate::study::parts::frame::fighters::methods;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::rough;
use crate::study::parts::{Names, shown_groups};

pub fn present(ratings: &Ratings, names: &Names, report: &mut Report) {
    let rows =
        ratings.rankings.iter().flat_map(|it| it.items.iter().map(move |item| csv_row(item, it, names)));
    report.set_main("ratings.csv", rows);
    report.subtitle = subtitle(ratings, names);
    report.fighters = fighters(ratings);

    let group_of = |ranking: &Ranking| ranking.first().odds().entry.group;
    let groups = ratings.rankings.chunk_by(|one, next| group_of(one) == group_of(next)).collect_vec();

    let mut conclusions = Vec::new();
    for rankings in shown_groups(&groups, report) {
        let reviews = rankings
            .iter()
            .flat_map(|ranking| ranking.subjects().map(move |item| Review { item, ranking, z: ratings.z }));
        let reviews = reviews.collect_vec();
        let shown =
            rankings.iter().filter(|it| reviews.is_empty() || it.subjects().next().is_some()).collect_vec();

        conclusions.push(sentences::conclusion(rankings, &reviews));
        for review in &reviews {
            names.find(report, &review.item.odds().entry, Weight::Major, review.finding(reviews.len() == 1));
        }

        let own = (!reviews.is_empty()).then(|| own_table(&reviews, names));
        for table in own.into_iter().chain([whole_table(&shown, names)]) {
            report.terminal_only.push(table.clone());
            report.more.push(Section::Table(table));
        }
        shown.iter().for_each(|ranking| report.chart(chart(ranking, names)));
    }
    names.conclude(report, conclusions);
}

fn subtitle(ratings: &Ratings, names: &Names) -> String {
    let record = names.record;
    let methods = methods(ratings.all().map(|item| &item.odds().entry.case));
    let effort = match record.effort {
        Effort::Fights(fights) => {
            format!("Fights for each item: {}, with seed {}.", grouped(fights), record.seed)
        }
        _ => String::new(),
    };

    let field = sentences::field(&ratings.all().collect_vec());
    itertools::chain!([format!("Fought by {methods}."), field, effort], record.remarks.clone()).join(" ")
}

fn fighters(ratings: &Ratings) -> TextTable {
    let arms = ratings.all().flat_map(|item| &item.fights).map(|(setting, _)| setting.arms).unique();
    let row = |arms: Class| {
        let weapons = Gear::stock(arms).map(|gear| gear.name().to_string()).join(", ");
        vec![
            format!("{}s", arms.noun()),
            "rolled".into(),
            SKILL.to_string(),
            weapons,
            COMMON_ARMORS.join(", "),
        ]
    };

    TextTable::new(
        "",
        ["fights with", "UPP", "skill", "any one weapon of", "any one armor of"],
        arms.map(row),
    )
}

fn csv_row(item: &Rated, ranking: &Ranking, names: &Names) -> Row {
    let [below, above] = ranking.market.neighbours(item.rating.value).map(|ware| ware.map(|ware| &ware.name));

    names
        .case_columns(&item.odds().entry)
        .with("class", item.class())
        .with("name", item.name())
        .with("source", item.source.word())
        .and(tables::share_columns("rating", Some(item.rating)))
        .with("rank", item.rank())
        .with("price", item.price())
        .and(tables::with_ends("fair_price", item.fair_price(), item.fair.map(|fair| fair.spread)))
        .with("bound", item.fair.and_then(|fair| fair.bound).map(|bound| bound.word()))
        .with("verdict", item.verdict())
        .with("most_like", ranking.most_like(item).map(Rated::name))
        .with("just_above", above)
        .with("just_below", below)
}

/// Its rating, its price, its fair price, and a word if those two are far apart.
fn figures(item: &Rated) -> [String; 4] {
    let verdict = item.judged().filter(|verdict| [Verdict::Overpriced, Verdict::Bargain].contains(verdict));

    [
        rough(item.rating),
        item.price().map_or("-".to_string(), price),
        item.fair.map_or("-".to_string(), fair_price),
        verdict.map_or(String::new(), |verdict| verdict.to_string()),
    ]
}

fn own_table(reviews: &[Review], names: &Names) -> TextTable {
    let row = |review: &Review| {
        let Review { item, ranking, .. } = review;
        let rank = format!("{} of {}", item.rank(), ranking.items.len());
        itertools::chain!([item.name.clone(), rank], figures(item), [review.remarks()]).collect()
    };

    let title = names.titled("Your items", &reviews[0].item.odds().entry);
    let headings = ["item", "rank", "rating", "price", "fair price", "", "among the stock"];
    TextTable::new(title, headings, reviews.iter().map(row)).compact()
}

fn whole_table(rankings: &[&Ranking], names: &Names) -> TextTable {
    let row = |item: &Rated| {
        let source = if item.source == Source::Stock { "" } else { item.source.word() };
        let head = [item.class().to_string(), item.rank().to_string(), item.name.clone(), source.to_string()];
        itertools::chain!(head, figures(item)).collect()
    };

    let title = names.titled("All by rating", &rankings[0].first().odds().entry);
    let headings = ["class", "rank", "item", "", "rating", "price", "fair price", ""];
    TextTable::new(title, headings, rankings.iter().flat_map(|ranking| &ranking.items).map(row))
        .compact()
        .noted("A fair price is what stock gear of that rating costs on the whole. The book's prices follow strength only loosely.")
}

fn chart(ranking: &Ranking, names: &Names) -> Chart {
    let dot = |item: &Rated| {
        let (name, x) = match item.price() {
            Some(price) => (item.name.clone(), price.into()),
            None => (format!("{} (no price)", item.name), item.fair_price().filter(|_| item.is_subject())?),
        };
        Some(Dot { name, x, y: 100.0 * item.rating.value, marked: item.is_subject() })
    };

    let yours = if ranking.subjects().next().is_some() { "yours" } else { "" };
    let scatter = Scatter {
        x_label: "Price (Cr, logarithmic)".into(),
        y_label: "Rating (%)".into(),
        legend: [yours, "stock", "fair price"].map(String::from),
        dots: ranking.items.iter().filter_map(dot).collect(),
        curve: ranking.market.corners().into_iter().map(|[rating, price]| [price, 100.0 * rating]).collect(),
    };

    let Rated { class, .. } = ranking.first();
    let entry = &ranking.first().odds().entry;
    Chart::new(
        names.file(&format!("{class}-ratings"), entry),
        names.titled(&format!("Price against rating: {}s", class.noun()), entry),
        "Gear to the left of the line is cheap for its strength. One of yours that has no price stands at its fair one.",
        Plot::Scatter(scatter),
    )
}

//! Fair prices in a file, a table, a chart and sentences.

use itertools::Itertools;

use super::bargains::Ware;
use super::present::Page;
use super::prices::{Appraisal, FEWEST_PRICES, FairPrice, Market, Reach, Relation};
use crate::order::Ordered;
use crate::prose::{any_listed, grouped};
use crate::report::chart::{Dot, Plot, Scatter};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section};
use crate::study::parts::Names;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::rough;

const EFFECTS: [&str; 2] = [
    "Side a wins (% of fights, mean over the armors)",
    "The wearer is not beaten (% of fights, mean over the weapons)",
];

/// To two digits, which is all that a fair price has earned.
fn credits(amount: f64) -> String {
    let unit = libm::exp10((libm::log10(amount).floor() - 1.0).max(0.0));
    format!("Cr{}", grouped(((amount / unit).round() * unit) as u64))
}

fn bound(fair: FairPrice) -> &'static str {
    match fair.reach {
        Reach::Below => "at most",
        Reach::Among => "",
        Reach::Above => "at least",
    }
}

fn fair_words(fair: FairPrice) -> String {
    format!("{} {}", bound(fair), credits(fair.credits)).trim().to_string()
}

fn verdict(appraisal: &Appraisal) -> &'static str {
    appraisal.mispricing().map_or("", |times| if times > 1.0 { "dear" } else { "cheap" })
}

pub fn csv_rows(page: &Page, names: &Names) -> Vec<Row> {
    let first = page.heatmap.first();
    let head = names.case_columns(&first.entry).with("at_range", first.range());
    let row = |ware: Ware, each: &Appraisal| {
        head.clone()
            .with("kind", ware.word())
            .with("name", &each.name)
            .with("price", each.price)
            .and(tables::share_columns("effect", Some(each.effect)))
            .and(tables::with_ends(
                "fair_price",
                each.fair.map(|fair| fair.credits),
                each.fair.map(FairPrice::interval),
            ))
            .with("bound", each.fair.map(bound))
            .with("verdict", verdict(each))
    };

    let of_ware = |ware: Ware| {
        Market::of(ware, page.heatmap).wares.iter().rev().map(|each| row(ware, each)).collect_vec()
    };
    Ware::ALL.into_iter().flat_map(of_ware).collect()
}

/// None where there is just the one ware.
pub fn sentence(ware: Ware, market: &Market) -> Option<String> {
    let off = |is_dear: bool| {
        let mispriced =
            market.wares.iter().filter_map(|each| Some((each, each.mispricing()?, each.price?, each.fair?)));
        let these = mispriced.filter(|&(_, times, ..)| (times > 1.0) == is_dear);
        let worst_first = these.ordered_by(|x, y| libm::log(y.1).abs().total_cmp(&libm::log(x.1).abs()));

        any_listed(
            worst_first.map(|(each, _, price, fair)| {
                format!("{} (Cr{}, fair: {})", each.name, grouped(price as u64), fair_words(fair))
            }),
            2,
        )
    };

    let spreads = market.wares.iter().filter_map(|each| Some(each.fair?.spread));
    let scatter = format!(
        "Prices of {ware}s usually lie within {:.1} times their fair price.",
        spreads.fold(1.0, f64::max)
    );

    Some(match market.relation {
        _ if market.wares.len() < 2 => return None,
        Relation::TooFewPrices => {
            format!("Fair prices need at least {FEWEST_PRICES} {ware}s that have a price.")
        }
        Relation::Loose => format!(
            "Among these {ware}s, price and effect have little to do with each other, so there are no fair prices to give."
        ),
        Relation::Curve(_) => match [off(false), off(true)] {
            [None, None] => format!("Every {ware} costs about what others of the same effect do."),
            [cheap, dear] => {
                let parts = [
                    cheap.map(|list| format!("Too cheap even so: {list}.")),
                    dear.map(|list| format!("Too dear even so: {list}.")),
                ];
                format!("{scatter} {}", parts.into_iter().flatten().join(" "))
            }
        },
    })
}

fn table(page: &Page, ware: Ware, market: &Market) -> TextTable {
    let row = |each: &Appraisal| {
        let fair = each.fair?;
        let price = each.price.map_or("-".to_string(), |price| format!("Cr{}", grouped(price as u64)));
        Some(vec![
            each.name.clone(),
            rough(each.effect),
            price,
            fair_words(fair),
            fair.interval().map(credits).join(" to "),
            verdict(each).into(),
        ])
    };

    let note = "A fair price is what the other gear of the same effect costs. About two prices in three lie within the spread.";
    let headings = [ware.word(), "effect", "price", "fair price", "spread", ""];
    TextTable::new(
        format!("Fair prices: {ware}s ({})", page.name),
        headings,
        market.wares.iter().rev().filter_map(row),
    )
    .compact()
    .noted(note)
}

pub fn add(page: &Page, report: &mut Report) {
    for ware in Ware::ALL {
        let market = Market::of(ware, page.heatmap);
        let dots = ware.priced(page.heatmap).into_iter().map(|priced| Dot {
            name: priced.name,
            x: priced.price.into(),
            y: 100.0 * priced.effect.value,
            marked: priced.is_best_buy,
        });

        let (curve, note) = match &market.relation {
            Relation::Curve(curve) => (&curve.0[..], "Gear above the line is cheap for what it does."),
            Relation::Loose => {
                (&[][..], "Price and effect have too little to do with each other for a line of fair prices.")
            }
            Relation::TooFewPrices => (&[][..], "There are too few prices for a line of fair ones."),
        };
        let scatter = Scatter {
            x_label: "Price (Cr, logarithmic)".into(),
            y_label: EFFECTS[ware].into(),
            legend: ["best buy: clearly better than the cheaper best buys", "other", "fair price"]
                .map(String::from),
            dots: dots.collect(),
            curve: curve.iter().map(|knot| [libm::exp(knot.y), 100.0 * knot.x]).collect(),
        };

        if scatter.dots.len() > 1 {
            let title = format!("Price against effect: {ware}s");
            let note = format!("{note} What has no price is left out.");
            report.chart(page.chart(&format!("{ware}-prices"), &title, &note, Plot::Scatter(scatter)));
        }
        if !curve.is_empty() {
            report.more.push(Section::Table(table(page, ware, &market)));
        }
    }
}

//! Prices in a file, a table and charts. The fair ones are those of `rate`.

use itertools::Itertools;

use super::Matrix;
use super::bargains::Ware;
use super::present::Page;
use crate::order::Ordered;
use crate::report::chart::{Dot, Plot, Scatter};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section};
use crate::rules::Side;
use crate::run::{Entry, Machine};
use crate::stats::Estimate;
use crate::study::Inquiry;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::wording::whole;
use crate::study::parts::{MOST_GROUPS, Names};
use crate::study::rate::{self, Appraisal, Class, Gear, Verdict};

const EFFECTS: [&str; 2] = [
    "Side a wins (% of fights, mean over the armors)",
    "The wearer is not beaten (% of fights, mean over the weapons)",
];

/// For each of the first cases of the scenario. A run from an earlier release has none.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Appraisals(Vec<Vec<Appraisal>>);

impl Appraisals {
    pub fn of(inquiry: &Inquiry<Matrix>, machine: Machine) -> Option<Appraisals> {
        let record = &inquiry.record;
        let of_group = |entries: &[Entry]| {
            let weapons = entries.iter().map(|it| &it.case.sides[Side::A][0].weapon).unique_by(|it| &it.name);
            let armors = entries.iter().map(|it| &it.case.sides[Side::B][0].armor).unique_by(|it| &it.name);

            let gear = weapons.cloned().map(Gear::Weapon).chain(armors.cloned().map(Gear::Armor));
            rate::appraise(&gear.collect_vec(), &entries[0], record, machine)
        };

        let groups = record.entries.chunk_by(|one, next| one.group == next.group).take(MOST_GROUPS);
        groups.map(of_group).collect::<Option<_>>().map(Appraisals)
    }

    fn find(&self, page: &Page, ware: Ware, name: &str) -> Option<&Appraisal> {
        let mut all = self.0.get(page.heatmap.first().entry.group)?.iter();
        all.find(|it| it.name == name && (it.class == Class::Armor) == (ware == Ware::Armor))
    }
}

fn verdict(appraisal: Option<&Appraisal>, price: Option<i32>) -> &'static str {
    match appraisal.zip(price.filter(|&price| price > 0)).map(|(it, price)| it.fair.verdict(price)) {
        Some(Verdict::Overpriced) => "dear",
        Some(Verdict::Bargain) => "cheap",
        _ => "",
    }
}

/// Those that have an effect, the highest first.
fn by_effect<'a>(page: &Page<'a>, ware: Ware) -> impl Iterator<Item = (&'a String, Estimate)> + use<'a> {
    let heatmap = page.heatmap;
    let effects =
        ware.names(heatmap).iter().filter_map(|name| Some((name, ware.mean_effect(heatmap, name)?)));
    effects.ordered_by(|(_, one), (_, other)| other.value.total_cmp(&one.value))
}

pub fn csv_rows(page: &Page, appraisals: &Appraisals, names: &Names) -> Vec<Row> {
    let first = page.heatmap.first();
    let head = names.case_columns(&first.entry).with("at_range", first.range());

    let row = |ware: Ware, name: &String, effect: Estimate| {
        let price = ware.price(page.heatmap, name);
        let appraisal = appraisals.find(page, ware, name);
        let fair = appraisal.map(|it| it.fair);

        head.clone()
            .with("kind", ware.word())
            .with("name", name)
            .with("price", price)
            .and(tables::share_columns("effect", Some(effect)))
            .and(tables::with_ends("fair_price", fair.map(|it| it.credits), fair.map(|it| it.spread)))
            .with("bound", fair.and_then(|it| it.bound).map(|bound| bound.word()))
            .with("verdict", verdict(appraisal, price))
            .with("rating", appraisal.map(|it| it.rating))
    };
    let of_ware = |ware| by_effect(page, ware).map(move |(name, effect)| row(ware, name, effect));
    Ware::ALL.into_iter().flat_map(of_ware).collect()
}

/// It holds for every range of the case that `page` is of.
pub fn table(page: &Page, appraisals: &Appraisals, names: &Names) -> Option<Section> {
    let entry = &page.heatmap.first().entry;
    let row = |it: &Appraisal| {
        let price =
            if it.class == Class::Armor { Ware::Armor } else { Ware::Weapon }.price(page.heatmap, &it.name);
        vec![
            it.class.to_string(),
            it.name.clone(),
            whole(Estimate::share(it.rating, None)),
            price.map_or("-".to_string(), rate::price),
            rate::fair_price(it.fair),
            verdict(Some(it), price).to_string(),
        ]
    };

    let rows = appraisals.0.get(entry.group)?.iter().map(row);
    let note = "These are the ratings of `fracas rate`, which has its own fighters and ranges. A fair price is what stock gear of that rating costs.";
    let table = TextTable::new(
        names.titled("Fair prices", entry),
        ["class", "item", "rating", "price", "fair price", ""],
        rows,
    );
    Some(Section::Table(table.compact().noted(note)))
}

pub fn add_charts(page: &Page, report: &mut Report) {
    for ware in Ware::ALL {
        let dots = ware.priced(page.heatmap).into_iter().map(|priced| Dot {
            name: priced.name,
            x: priced.price.into(),
            y: 100.0 * priced.effect.value,
            marked: priced.is_best_buy,
        });

        let scatter = Scatter {
            x_label: "Price (Cr, logarithmic)".into(),
            y_label: EFFECTS[ware].into(),
            legend: ["best buy: clearly better than the cheaper best buys", "other", ""].map(String::from),
            dots: dots.collect(),
            curve: Vec::new(),
        };

        if scatter.dots.len() > 1 {
            let title = format!("Price against effect: {ware}s");
            let note = "What has no price is left out.";
            report.chart(page.chart(&format!("{ware}-prices"), &title, note, Plot::Scatter(scatter)));
        }
    }
}

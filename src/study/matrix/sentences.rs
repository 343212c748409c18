//! The findings about weapons against armor, in plain words.

use itertools::Itertools;

use super::analyse::{Against, Contrast, OfCase, Protection, Ranking};
use super::bargains::{MARGIN, Outclassed, Ware};
use super::present::Page;
use super::price_list;
use super::prices::Market;
use super::sheet::Sheet;
use crate::prose::{any_listed, listed};
use crate::report::table::TextTable;
use crate::report::{Report, Section};
use crate::study::parts::Names;
use crate::study::parts::wording::{rough, rough_change};

pub(super) fn add_case(case: &OfCase, sheets: &[Sheet], names: &Names, report: &mut Report) {
    let sheets = &sheets[case.sheets.clone()];
    let entry = &sheets[0].first().entry;

    let of_sheets = sheets.iter().map(|sheet| {
        let range = (sheets.len() > 1).then(|| format!("At {} range:", sheet.first().range()));
        itertools::chain!(
            range,
            [extremes(sheet)],
            Ware::ALL.into_iter().filter_map(|ware| best_buys(ware, sheet))
        )
        .join(" ")
    });
    let sentences = itertools::chain!(
        of_sheets,
        Ware::ALL.into_iter().filter_map(|ware| price_list::sentence(ware, &Market::of(ware, &sheets[0]))),
        by_armor("With side a's scores and skill, the weapon can never wound", &case.never_wounds),
        Ware::ALL.into_iter().flat_map(|ware| outclassed(ware, &case.outclassed[ware])),
        by_armor("Armor that leaves its wearer worse off than none", &case.worse_than_none),
        shares_of_protection(&case.protection),
    );
    names.find(report, entry, sentences);

    if !case.protection.is_empty() {
        report.more.push(Section::Table(protection(
            names.titled("Where protection comes from", entry),
            &case.protection,
        )));
    }
}

fn extremes(sheet: &Sheet) -> String {
    let ranking = Ranking::against_armor(sheet);

    match (&ranking.0[..], ranking.extremes()) {
        ([], _) => "None of the weapons can attack at this range.".to_string(),
        ([alone], _) => format!(
            "With {}, side a wins {} of fights, on average over the armors.",
            alone.weapon,
            rough(alone.score)
        ),
        (_, Some(ends)) => {
            let [best, worst] = ends.map(|end| format!("{} with {}", rough(end.score), end.weapon));
            format!("On average over the armors, side a wins from {worst} to {best}.")
        }
        (_, None) => {
            "On average over the armors, there is no clear difference between the weapons.".to_string()
        }
    }
}

fn best_buys(ware: Ware, sheet: &Sheet) -> Option<String> {
    let priced = ware.priced(sheet);
    let buys =
        priced.iter().filter(|each| each.is_best_buy).map(|buy| format!("{} (Cr{})", buy.name, buy.price));

    (priced.len() > 1).then(|| format!("The best buys among the {ware}s are {}.", listed(buys, 10)))
}

/// "`what`: cloth (against hands and foil); mesh (against hands)."
fn by_armor(what: &str, armors: &[Against]) -> Option<String> {
    let mut each = armors
        .iter()
        .take(30)
        .map(|Against { armor, weapons }| format!("{armor} (against {})", listed(weapons, 30)));
    (!armors.is_empty()).then(|| format!("{what}: {}.", each.join("; ")))
}

fn outclassed(ware: Ware, all: &[Outclassed]) -> impl Iterator<Item = String> + use<> {
    let list = |dominated: bool| {
        let these = all.iter().filter(|each| each.is_dominated == dominated);
        any_listed(these.map(|Outclassed { name, by, .. }| format!("{name} (by {by})")), 30)
    };

    let dominated = list(true).map(|list| {
        format!("Dominated, because a cheaper {ware} clearly does better in every cell, at every range where it can be used: {list}.")
    });
    let matched = list(false).map(|list| {
        let margin = 100.0 * MARGIN;
        format!("A cheaper {ware} matches or beats these in every cell that was fought, to within {margin} points: {list}.")
    });
    dominated.into_iter().chain(matched)
}

fn share_by_value(protection: &Protection) -> Option<String> {
    protection.percent_by_value().map(|percent| format!("{percent:.0}%"))
}

fn shares_of_protection(armors: &[Protection]) -> Option<String> {
    let shares = any_listed(
        armors.iter().filter_map(|each| Some(format!("{} {}", each.armor, share_by_value(each)?))),
        20,
    )?;
    Some(format!(
        "The share of each armor's protection that is its AV, the rest being its column's DM: {shares}."
    ))
}

fn protection(title: String, armors: &[Protection]) -> TextTable {
    let row = |each: &Protection| {
        let points =
            [each.damage_with_none, each.by_value, each.by_column].map(|points| format!("{points:.2}"));
        itertools::chain!([each.armor.clone()], points, [share_by_value(each).unwrap_or("-".into())])
            .collect()
    };

    let columns = ["armor", "damage with none", "stopped by AV", "stopped by the column's DM", "AV's share"];
    TextTable::new(title, columns, armors.iter().map(row))
        .noted("Exact points of a first attack throw, on average over the weapons.")
}

pub(super) fn contrast(contrast: &Contrast, pages: &[Page]) -> String {
    let Contrast { clear, compared, .. } = contrast;
    let between = format!("From {} to {}", pages[contrast.base].name, pages[contrast.sheet].name);
    let Some((cell, change)) = &contrast.largest else {
        return format!("{between}, there is no clear difference in any cell.");
    };

    let largest = format!("{} against {}: {} points", cell.weapon(), cell.armor(), rough_change(*change));
    format!("{between}, {clear} of {compared} cells clearly change. The largest change is for {largest}.")
}

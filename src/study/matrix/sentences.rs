//! The findings about weapons against armor, in plain words.

use itertools::Itertools;

use super::analyse::{Against, Contrast, OfCase, Protection, Ranking, Scored};
use super::bargains::{MARGIN, Outclassed, Ware};
use super::heatmap::Heatmap;
use super::present::Page;
use crate::claim::{Claim, Sum};
use crate::prose::{any_listed, capitalized, decimal, grouped, listed};
use crate::report::table::TextTable;
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::stats::z_among_pairs;
use crate::study::parts::frame::causes;
use crate::study::parts::frame::handicaps::Shortfall;
use crate::study::parts::words::labels::possessive;
use crate::study::parts::words::wording::{rough_change, whole, within};
use crate::study::parts::{Conclusion, Names};

/// A longer list would be a table, and the maps are that.
const MOST_NAMED: usize = 4;

/// Adds the findings of one case, and gives what it comes to.
pub(super) fn add_case<'a>(
    case: &OfCase,
    heatmaps: &'a [Heatmap],
    names: &Names,
    report: &mut Report,
) -> Conclusion<'a> {
    let heatmaps = &heatmaps[case.heatmaps.clone()];
    let first = &heatmaps[0];
    let entry = &first.first().entry;
    let tester = within(&names.sides[Side::A]);
    let at = |heatmap: &Heatmap, claim: Claim| {
        claim.worded(|it| capitalized(&format!("{}{it}", at_range(heatmap))))
    };

    let major = itertools::chain!(
        heatmaps[1..].iter().map(|heatmap| at(heatmap, extremes(heatmap, &tester))),
        by_armor("Armor that leaves its wearer worse off than none", &case.worse_than_none).map(Claim::from),
        by_armor(
            &format!("With {} scores and skill, the weapon can never wound", possessive(&tester)),
            &case.never_wounds
        )
        .filter(|_| case.never_wounds.iter().map(|it| it.weapons.len()).sum::<usize>() <= MOST_NAMED)
        .map(Claim::from),
    );
    let minor = Ware::ALL.into_iter().flat_map(|ware| outclassed(ware, &case.outclassed[ware], heatmaps));

    names.find(report, entry, Weight::Cause, requirements(first, &Ranking::against_armor(first), &tester));
    names.find(report, entry, Weight::Major, major);
    names.find(report, entry, Weight::Minor, minor);
    if !case.protection.is_empty() {
        report.more.push(Section::Table(protection(
            names.titled("Where protection comes from", entry),
            &case.protection,
        )));
    }

    Conclusion {
        entry,
        lead: extremes(first, &tester).worded(|it| format!("{}{it}", at_range(first))),
        detail: best_armor(first).map(Claim::from),
    }
}

/// "at short range, ", in a method that has ranges.
pub(super) fn at_range(heatmap: &Heatmap) -> String {
    let first = heatmap.first();
    if first.entry.case.method.profile().has_range {
        format!("at {} range, ", first.range())
    } else {
        String::new()
    }
}

/// The weapons whose rank says more of their tester than of them.
pub(super) fn requirements(heatmap: &Heatmap, ranking: &Ranking, tester: &str) -> Option<String> {
    let held_back = ranking.0.iter().zip(1..).filter_map(|(Scored { weapon, .. }, rank)| {
        let case = &heatmap.cells.iter().find(|cell| cell.weapon() == weapon)?.entry.case;
        let who = &case.sides[Side::A][0];
        let short = Shortfall::of(case, who)?;
        Some(format!(
            "{} (a DM of {}, and rank {rank} of {})",
            causes::shortfall(tester, who, short),
            short.dm,
            ranking.0.len()
        ))
    });

    let list = any_listed(held_back, 3)?;
    Some(format!(
        "Some ranks are the tester's doing: {list}. To be fair to such a weapon, give the tester a higher score."
    ))
}

fn extremes(heatmap: &Heatmap, tester: &str) -> Claim {
    let all = Ranking::against_armor(heatmap);
    let ranking = all.carried();
    let weapon = ranking.noun_among(&all);

    match (&ranking.0[..], ranking.extremes()) {
        ([], _) => "none of the weapons can attack.".to_string().into(),
        ([alone], _) => format!(
            "{tester} wins {} of fights with the {}, on average over the armors.",
            whole(alone.score),
            alone.weapon
        )
        .into(),
        (_, Some(ends @ [best, worst])) => {
            let [top, bottom] = ends.map(|end| ranking.names_like(end));
            let [most, least] = ends.map(|end| whole(end.score));
            let text = format!(
                "the best {weapon} is the {top} and the worst the {bottom}: {tester} wins {most} and {least} with them, on average over the armors."
            );

            let mean = |it: &Scored| {
                let cells =
                    heatmap.columns.iter().filter_map(|armor| heatmap.cell(&it.weapon, armor)?.odds());
                Sum::mean(cells.map(|odds| odds.wins(Side::A)))
            };
            let gaps =
                ranking.0.iter().flat_map(|other| [mean(best) - mean(other), mean(other) - mean(worst)]);
            Claim::new(text, gaps.map(|gap| gap.at_least(0.0)))
        }
        (_, None) => {
            format!("no {weapon} is clearly better than another, on average over the armors.").into()
        }
    }
}

fn best_armor(heatmap: &Heatmap) -> Option<String> {
    let effects =
        heatmap.columns.iter().filter_map(|armor| Some((armor, Ware::Armor.mean_effect(heatmap, armor)?)));
    let (worst, best) =
        effects.minmax_by(|(_, one), (_, other)| one.value.total_cmp(&other.value)).into_option()?;
    let bare =
        Ware::Armor.mean_effect(heatmap, "none").zip(heatmap.columns.iter().find(|armor| *armor == "none"));
    let worst = bare.filter(|(_, none)| *none != best.0).map_or(worst, |(effect, none)| (none, effect));
    let [least, most] = [best, worst].map(|(_, effect)| whole(effect.complement()));

    let is_clear = best.1.minus(worst.1).is_clear(z_among_pairs(heatmap.columns.len()));
    is_clear.then(|| {
        format!(
            "The best armor is {}, whose wearer loses {least} of fights, against {most} with {}.",
            best.0,
            if worst.0 == "none" { "no armor" } else { worst.0 }
        )
    })
}

/// "`what`: cloth (against hands and foil); mesh (against hands)."
fn by_armor(what: &str, armors: &[Against]) -> Option<String> {
    let mut each = armors
        .iter()
        .take(MOST_NAMED)
        .map(|Against { armor, weapons }| format!("{armor} (against {})", listed(weapons, 4)));
    let more = if armors.len() > MOST_NAMED { "; and others" } else { "" };
    (!armors.is_empty()).then(|| format!("{what}: {}{more}.", each.join("; ")))
}

fn outclassed(ware: Ware, all: &[Outclassed], heatmaps: &[Heatmap]) -> impl Iterator<Item = String> + use<> {
    let list = |dominated: bool| {
        let these = all.iter().filter(|each| each.is_dominated == dominated);
        any_listed(these.map(|Outclassed { name, by, .. }| format!("{name} (by {by})")), MOST_NAMED)
    };

    let dominated = list(true).map(|list| {
        format!("Dominated, because a cheaper {ware} clearly does better against everything, at every range where it can be used: {list}.")
    });
    let matched = list(false).map(|list| {
        let margin = 100.0 * MARGIN;
        let ranges = heatmaps.iter().map(Heatmap::first).filter(|first| first.entry.case.method.profile().has_range);
        let ranges = any_listed(ranges.map(|first| first.range()), 5).map_or(String::new(), |ranges| format!(" at {ranges} range"));
        format!("In the fights that were tried{ranges}, a cheaper {ware} matches or beats these, to within {margin} percentage points: {list}.")
    });
    dominated.into_iter().chain(matched)
}

fn share_by_value(protection: &Protection) -> Option<String> {
    protection.percent_by_value().map(|percent| decimal(percent, 0) + "%")
}

fn protection(title: String, armors: &[Protection]) -> TextTable {
    let row = |each: &Protection| {
        let points = [each.damage_with_none, each.by_value, each.by_column].map(|points| decimal(points, 2));
        itertools::chain!([each.armor.clone()], points, [share_by_value(each).unwrap_or("-".into())])
            .collect()
    };

    let columns = ["armor", "damage with none", "stopped by AV", "stopped by the weapon's DM", "AV's share"];
    TextTable::new(title, columns, armors.iter().map(row))
        .noted("Exact points of a first attack throw, on average over the weapons.")
}

pub(super) fn contrast(contrast: &Contrast, pages: &[Page]) -> String {
    let Contrast { clear, compared, .. } = contrast;
    let between = format!("From {} to {}", pages[contrast.base].name, pages[contrast.heatmap].name);
    let Some((cell, change)) = &contrast.largest else {
        return format!("{between}, there is no clear difference for any weapon or armor.");
    };

    let largest =
        format!("{} against {}: {} percentage points", cell.weapon(), cell.armor(), rough_change(*change));
    format!(
        "{between}, {} of the {} pairs of weapon and armor clearly change. The largest change is for {largest}.",
        grouped(*clear as u64),
        grouped(*compared as u64)
    )
}

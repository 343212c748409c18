//! The worth of each change in tables, charts and sentences.

use itertools::Itertools;

use super::analyse::{Gain, Gains, OfCase, Threshold};
use super::plan::Tweak;
use crate::claim::Claim;
use crate::prose::{any_listed, capitalized, with_sign};
use crate::report::chart::{Chart, Ink};
use crate::report::table::{Row, TextTable};
use crate::report::{Report, Section, Weight};
use crate::rules::Side;
use crate::stats::Z95;
use crate::study::parts::charts::plots::Tornado;
use crate::study::parts::outcomes::tables;
use crate::study::parts::words::size::is_small;
use crate::study::parts::words::wording::{percent, points, rough, whole, with_margin, within};
use crate::study::parts::{Conclusion, Names, shown_groups};

pub fn present(gains: &Gains, names: &Names, report: &mut Report) {
    let rows = gains.cases.iter().flat_map(|case| case.ranked.iter().map(|gain| csv_row(gain, case, names)));
    report.set_main("worth.csv", rows);

    let mut conclusions = Vec::new();
    for case in shown_groups(&gains.cases, report) {
        let entry = &case.base.entry;
        let name = within(&entry.case.side_name(Side::A));
        let title = names.titled(&format!("What each change is worth to {name}"), entry);
        report.table(table(&title, &case.ranked));

        let tornado = Tornado {
            axis: "Change in wins (percentage points)".into(),
            scale: 100.0,
            z: gains.z,
            up: (format!("helps {name}"), Ink::SIDES[Side::A]),
            down: ("helps the foe".to_string(), Ink::SIDES[Side::B]),
        };
        let plot = tornado.plot(case.ranked.iter().map(|gain| (gain.change(), gain.wins)));
        let note = format!("From {} wins as things stand.", rough(case.base.figures.a_win()));
        report.chart(Chart::new(names.file("worth", entry), title, note, plot));
        report.more.extend(qualities_tried(case).map(Section::Table));

        conclusions.push(conclusion(case, names));
        names.find(report, entry, Weight::Major, sentences(case));
    }
    names.conclude(report, conclusions);
}

/// With their formulas, since they are not among those in force.
fn qualities_tried(case: &OfCase) -> Option<TextTable> {
    let tried = case.ranked.iter().filter(|gain| gain.quality().is_some());
    let added = tried.filter_map(|gain| gain.odds.entry.case.sides[Side::A][0].qualities.last());
    let rows = added.map(|held| vec![held.name().to_string(), held.quality.formulas()]).collect_vec();

    (case.base.entry.group == 0 && !rows.is_empty())
        .then(|| TextTable::new("The qualities that were tried, with n = 1", ["quality", "formulas"], rows))
}

fn csv_row(gain: &Gain, case: &OfCase, names: &Names) -> Row {
    names
        .head_columns(&gain.odds.entry)
        .and(tables::difference_columns("a_win", Some(gain.wins)))
        .with("skill_levels", gain.skill_levels())
        .with("base_a_win", case.base.figures.a_win().value)
        .and(tables::figure_columns(Some(&gain.odds.figures)))
}

fn table(title: &str, gains: &[Gain]) -> TextTable {
    let levels = |levels: f64| with_sign(levels, 2);
    let row = |gain: &Gain| {
        let wins = percent(gain.odds.figures.a_win());
        vec![
            gain.change(),
            wins,
            with_margin(gain.wins, 100.0),
            gain.skill_levels().map_or(String::new(), levels),
        ]
    };

    TextTable::new(
        title,
        ["change", "wins", "percentage points", "in levels of skill"],
        gains.iter().map(row),
    )
    .compact()
}

fn is_of_qualities(case: &OfCase) -> bool {
    case.ranked.iter().any(|gain| gain.quality().is_some())
}

fn conclusion<'a>(case: &'a OfCase, names: &Names) -> Conclusion<'a> {
    let entry = &case.base.entry;
    let name = within(&names.sides[Side::A]);
    let wins = whole(case.base.figures.a_win());
    let level = match case.level {
        Some(level) if level < 0.0 => format!(
            "one more level of skill costs {name} {:.1} percentage points of wins, from {wins}.",
            -100.0 * level
        ),
        Some(level) => format!(
            "a level of skill is worth {}{:.1} percentage points to {name}, who wins {wins} as things stand.",
            if is_small(level) { "a small " } else { "" },
            100.0 * level
        ),
        None => {
            format!("a level of skill makes no clear difference to {name}, who wins {wins} as things stand.")
        }
    };

    if is_of_qualities(case) {
        let lead = match &case.best_quality {
            Some(gain) => Claim::new(best_quality(gain, &name), case.test_of(gain)),
            None => format!("no quality clearly helps {name}.").into(),
        };
        return Conclusion { entry, lead, detail: Some(capitalized(&level).into()) };
    }

    let detail = match &case.best_point {
        Some(gain) => format!(
            "The best point of a score or of damage is {}, which gains {}.",
            gain.change(),
            points(gain.wins)
        ),
        None => "No point of a score or of damage clearly gains anything.".to_string(),
    };
    let detail = Claim::new(detail, case.best_point.iter().flat_map(|gain| case.test_of(gain)));
    Conclusion { entry, lead: level.into(), detail: Some(detail) }
}

fn sentences(case: &OfCase) -> Vec<Claim> {
    if is_of_qualities(case) {
        let idle = any_listed(&case.idle, 8).map(|idle| format!("This fight has no use for {idle}."));
        return Vec::from_iter(idle.map(Claim::from));
    }

    let backward = case.backward.iter().map(|gain| {
        format!(
            "{} {} {}",
            gain.tweak,
            if gain.wins.value() < 0.0 { "loses" } else { "gains" },
            points(gain.wins)
        )
    });
    let about =
        |text: String, gains: &[Gain]| Claim::new(text, gains.iter().flat_map(|gain| case.test_of(gain)));

    itertools::chain!(
        any_listed(backward, 3)
            .map(|changes| about(format!("More is worse here: {changes}."), &case.backward)),
        case.counters.iter().filter_map(|gain| Some(about(counter(gain)?, std::slice::from_ref(gain)))),
        [about(best_armor(case.best_armor.as_ref()), case.best_armor.as_slice())],
        case.thresholds.iter().map(threshold).unique().map(Claim::from),
    )
    .collect()
}

fn counter(gain: &Gain) -> Option<String> {
    let Tweak::Counter { name, .. } = &gain.tweak else { return None };
    let wins = gain.wins.if_clear(Z95)?;

    let verb = if wins.value() > 0.0 { "gains" } else { "loses" };
    let levels =
        gain.skill_levels().map_or(String::new(), |it| format!(", or {:.2} levels of skill", it.abs()));
    Some(format!("Starting with one more {name} {verb} {}{levels}.", points(wins)))
}

fn best_armor(gain: Option<&Gain>) -> String {
    match gain {
        Some(Gain { tweak: Tweak::Armor(name), wins, .. }) => {
            format!("The armor that gains most is {name}: {}.", points(*wins))
        }
        _ => "No other armor clearly gains anything.".to_string(),
    }
}

fn best_quality(gain: &Gain, holder: &str) -> String {
    let name = gain.quality().unwrap_or_default();
    let levels = gain
        .skill_levels()
        .filter(|&it| it > 0.0)
        .map_or(String::new(), |it| format!(", or {it:.2} levels of skill"));

    format!("the quality that helps {holder} most is {name}, which gains {}{levels}.", points(gain.wins))
}

fn threshold(
    &Threshold { ref weapon, is_advantage, point, score, dm, short_by, crossing }: &Threshold,
) -> String {
    let kind = if is_advantage { "advantage" } else { "required" };
    let worth = crossing.map_or(String::new(), |change| format!(", which is worth {}", points(change)));

    match short_by {
        0 => format!(
            "{point} -1 falls below the {kind} score of the {weapon}, {score}, for a DM of {:+}{worth}.",
            -dm
        ),
        1 => format!(
            "{point} +1 reaches the {kind} score of the {weapon}, {score}, for a DM of {dm:+}{worth}."
        ),
        _ => format!(
            "The {weapon} has its {kind} score at {point} {score}, {short_by} points up, for a DM of {dm:+}."
        ),
    }
}

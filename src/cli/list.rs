//! `fracas list`

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use itertools::Itertools;

use super::args::{ChartFiles, Format};
use super::terminal::{mention, print};
use crate::error::{Notes, Result};
use crate::report::table::{Row, Table, TextTable};
use crate::report::terminal;
use crate::rules::character::tactic::Tactic;
use crate::rules::quality::{Counters, Effect, HouseRule, Moment, Purpose};
use crate::rules::setting::{ORIGINS, Setting};
use crate::rules::{Habits, Method, Rules};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::gear::chart::Chart;
use crate::scenario::read::shipped;
use crate::scenario::{Gear, Request};
use crate::study::tactic_in_words;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    Weapons,
    #[value(alias = "armours", alias = "armor")]
    Armors,
    /// Each quality and house rule, with its formulas
    #[value(alias = "house-rules")]
    Qualities,
    /// What a quality or a house rule can do, and the values that its formula may use
    Effects,
    /// Every word that a formula can say, and where
    #[value(alias = "words")]
    Values,
    Strategies,
    /// Each tactic, with its choices
    Tactics,
    /// The settings under [rules]
    Rules,
    /// The settings of a combatant
    Keys,
    Scenarios,
    /// The words that reports use
    #[value(alias = "glossary")]
    Terms,
}

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    what: What,
    /// A scenario whose own weapons, armors, qualities, counters, strategies and tactics are to be listed too
    scenario: Option<PathBuf>,
    #[command(flatten)]
    charts: ChartFiles,
    /// csv gives a chart that --weapons-file and --armor-file read back
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

/// The names of columns, and rows of text.
type Listing = (Vec<String>, Vec<Vec<String>>);

fn listing(columns: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Listing {
    (columns.iter().map(|column| column.replace('-', "_")).collect(), rows.collect())
}

fn chart<G: Gear>(chart: &Chart<G>) -> Listing {
    listing(&G::headings(), chart.rows().map(|row| row.cells()))
}

fn settings(table: &[Setting]) -> Listing {
    let row = |setting: &Setting| {
        let methods: Vec<_> = setting.methods.iter().map(Method::to_string).collect();
        let methods = if methods.len() == Method::ALL.len() { "all".to_string() } else { methods.join(", ") };
        vec![
            setting.key.into(),
            setting.default.into(),
            setting.values.to_string(),
            methods,
            setting.origin.to_string(),
            setting.meaning.into(),
        ]
    };

    listing(&["setting", "default", "values", "methods", "standing", "meaning"], table.iter().map(row))
}

fn qualities(charts: &Charts, house_rules: &[HouseRule]) -> Listing {
    let qualities = charts.qualities.all().iter().map(|quality| (quality, "quality"));
    let house_rules = house_rules.iter().map(|rule| (&rule.held.quality, "house rule"));

    let rows = qualities.chain(house_rules).flat_map(|(quality, kind)| {
        quality
            .lines()
            .into_iter()
            .map(move |(key, text)| vec![quality.name.clone(), kind.to_string(), key, text])
    });
    listing(&["name", "kind", "effect", "formula"], rows)
}

fn tactics(charts: &Charts) -> Listing {
    let row = |tactic: &Arc<Tactic>| {
        let mut choices =
            tactic.lines().iter().map(|line| format!("{} = \"{}\"", line.key(), line.formula.text()));
        vec![tactic.name.clone(), choices.join("; "), tactic_in_words(tactic)]
    };

    listing(&["name", "choices", "meaning"], charts.tactics.all().iter().map(row))
}

fn effects() -> Listing {
    let row = |name: &str, gives: &str, meaning: &str, purpose: Purpose| {
        [name, gives, meaning, &purpose.values(Counters::Declared(&[])).join(", ")].map(String::from).to_vec()
    };
    let effects =
        Effect::ALL.map(|it| row(it.word(), it.kind().described(), it.meaning(), Purpose::Effect(it)));
    let moments =
        Moment::ALL.map(|it| row(it.word(), "a number for each counter", it.meaning(), Purpose::Moment(it)));

    listing(&["effect", "gives", "meaning", "values"], effects.into_iter().chain(moments))
}

fn scenarios() -> Result<Listing> {
    let row = |&(name, text): &(&str, &str)| {
        let scenario =
            Request::from_text(name, text.to_string(), Default::default())?.resolve(&mut Notes::default())?;
        let methods: Vec<_> =
            scenario.named_methods().unwrap_or_default().iter().map(Method::to_string).collect();
        Ok(vec![name.to_string(), scenario.title.unwrap_or_default(), methods.join(", ")])
    };

    Ok(listing(
        &["name", "title", "methods"],
        shipped::ALL.iter().map(row).collect::<Result<Vec<_>>>()?.into_iter(),
    ))
}

/// Some columns of a listing, with the first, for a table that fits a terminal.
fn shown((columns, rows): &Listing, part: impl Iterator<Item = usize> + Clone) -> String {
    let pick = |cells: &Vec<String>| {
        [0].into_iter().chain(part.clone()).map(|at| cells[at].clone()).collect::<Vec<_>>()
    };

    // In a file the column keeps its first name.
    let headings = pick(columns).into_iter().map(|heading| heading.replace("standing", "source"));

    terminal::table(&TextTable {
        columns: headings.collect(),
        rows: rows.iter().map(pick).collect(),
        ..TextTable::default()
    }) + "\n"
}

pub fn run(args: &Args) -> Result<()> {
    let mut request = super::args::open(args.scenario.as_deref())?;
    let mut notes = Notes::default();
    args.charts.add_to(&mut request);
    let charts = request.resolve_charts(&mut notes);
    notes.warnings.iter().for_each(|warning| mention(warning.as_warning()));
    let charts = charts?;
    let listing = match args.what {
        What::Weapons => chart(&charts.weapons),
        What::Armors => chart(&charts.armors),
        What::Qualities => qualities(&charts, &request.house_rules(&charts, &mut notes)?),
        What::Effects => effects(),
        What::Values => listing(
            &["word", "gives", "where", "meaning"],
            super::values::rows(&charts.qualities.counters).into_iter(),
        ),
        What::Tactics => tactics(&charts),
        What::Rules => settings(Rules::table()),
        What::Keys => settings(Habits::table()),
        What::Scenarios => scenarios()?,
        What::Terms => {
            let rows =
                crate::study::terms().into_iter().map(|term| vec![term.word.into(), term.meaning.into()]);
            listing(&["term", "meaning"], rows)
        }
        What::Strategies => {
            let has_paid = charts.strategies.iter().any(|play| !play.spending.is_empty());
            let row = |play: &Arc<crate::rules::character::strategy::NamedStrategy>| {
                [play.name.clone()]
                    .into_iter()
                    .chain(play.conditions.iter().flatten().map(|condition| condition.text().to_string()))
                    .chain(has_paid.then(|| {
                        play.spending.0.iter().map(|(rule, it)| format!("{rule} = {}", it.text())).join("; ")
                    }))
                    .collect()
            };

            listing(
                &["name", "block", "reroll", "pays"][..3 + usize::from(has_paid)],
                charts.strategies.iter().map(row),
            )
        }
    };

    let row = |cells: &Vec<String>| {
        listing.0.iter().zip(cells).fold(Row::default(), |row, (column, cell)| row.with(column.clone(), cell))
    };

    let table = listing.1.iter().map(row).collect::<Table>();
    let columns = listing.0.len();
    print(match (args.format, args.what) {
        (Format::Csv, _) => table.csv(),
        (Format::Json, _) => table.json(),
        (_, What::Weapons) => {
            [shown(&listing, (1..5).chain(23..columns)), shown(&listing, 5..17), shown(&listing, 17..23)]
                .join("\n")
                .into_bytes()
        }
        (_, What::Tactics) => [shown(&listing, 1..2), shown(&listing, 2..3)].join("\n").into_bytes(),
        (_, What::Effects | What::Values) => {
            [shown(&listing, 1..3), shown(&listing, 3..4)].join("\n").into_bytes()
        }
        (_, What::Rules | What::Keys) => format!(
            "{}\n{}\n{}\n",
            shown(&listing, 1..5),
            shown(&listing, 5..6),
            ORIGINS.replace(". ", ".\n")
        )
        .into_bytes(),
        _ => shown(&listing, 1..columns).into_bytes(),
    })
}

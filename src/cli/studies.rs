//! The commands of the studies that are offered, with a flag for each of their options.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;

use super::args::{Common, Long, Single};
use super::job::Job;
use super::replay;
use super::session::Session;
use super::terminal::Passed;
use crate::error::Result;
use crate::study::offer::{Chosen, Offer, Scenarios, StudyOption, Value};
use crate::study::offers;

#[derive(Args)]
struct Several {
    /// Scenario files, or the names of built-in ones
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

fn offers_of(command: &str) -> impl Iterator<Item = &'static Offer> + Clone {
    offers().filter(move |offer| offer.command == command)
}

fn flag(option: &StudyOption) -> Arg {
    let flag = Arg::new(option.name).long(option.name).conflicts_with_all(option.rival);
    let flag = option.needs.into_iter().fold(flag, Arg::requires);
    let with_value = flag.clone().value_name(option.value.placeholder()).allow_negative_numbers(true);

    match option.value {
        Value::Nothing => flag.action(ArgAction::SetTrue),
        Value::Word(words) => with_value.value_parser(PossibleValuesParser::new(words)).ignore_case(true),
        Value::Names(_) | Value::KeyAndValues => with_value.action(ArgAction::Append),
        _ => with_value,
    }
}

fn meaning(offer: &Offer, option: &StudyOption) -> String {
    let usual = offer.default_of(option);
    let among = if let Value::Names(words @ [_, ..]) = option.value {
        format!(": {}", words.join(", "))
    } else {
        String::new()
    };
    format!(
        "{}{among}{}",
        option.meaning,
        usual.map_or(String::new(), |usual| format!(" [default: {usual}]"))
    )
}

fn command(first: &'static Offer) -> Command {
    let flags = offers_of(first.command).flat_map(|offer| {
        let others = offers_of(first.command)
            .filter(move |other| other.id != offer.id)
            .flat_map(|other| other.options);
        let others = others.map(|option| option.name);
        offer
            .options
            .iter()
            .map(move |option| flag(option).help(meaning(offer, option)).conflicts_with_all(others.clone()))
    });
    let command = Command::new(first.command).args(flags);

    let command = match first.scenarios {
        Scenarios::One => Single::augment_args(command),
        Scenarios::Several => Several::augment_args(command),
        Scenarios::OneOrStoredRun => Single::augment_args(command)
            .mut_arg("scenario", |arg| arg.help("A scenario, or the folder of a finished run")),
    };
    if first.has_shards { Long::augment_args(command) } else { command }.about(first.summary).long_about(None)
}

pub fn commands() -> impl Iterator<Item = Command> {
    offers().unique_by(|offer| offer.command).map(command)
}

/// The values that were given for `option`. A switch that is there has `true`.
fn typed(flags: &ArgMatches, option: &StudyOption) -> Vec<String> {
    let is_given = flags.value_source(option.name) == Some(ValueSource::CommandLine);
    let values = flags.get_raw(option.name).filter(|_| is_given).into_iter().flatten();

    values.map(|value| value.to_string_lossy().into_owned()).collect()
}

/// The offer that a `command` with these `flags` is of, if any.
pub fn meant(command: &str, flags: &ArgMatches) -> Option<&'static Offer> {
    let mut offers = offers_of(command);
    let first = offers.next()?;
    offers.find(|offer| !typed(flags, &offer.options[0]).is_empty()).or(Some(first))
}

fn parsed<A: FromArgMatches>(flags: &ArgMatches) -> A {
    A::from_arg_matches(flags).unwrap_or_else(|error| error.exit())
}

pub fn run(offer: &'static Offer, flags: &ArgMatches) -> Result<Passed> {
    let chosen = Chosen::read(offer, |option| typed(flags, option))?;

    let (scenarios, common) = match offer.scenarios {
        Scenarios::OneOrStoredRun => return replay::run(&parsed(flags), &chosen),
        Scenarios::One => {
            let Single { scenario, common } = parsed(flags);
            (vec![scenario], common)
        }
        Scenarios::Several => {
            let Several { scenarios, common } = parsed(flags);
            (scenarios.into_iter().map(Some).collect(), common)
        }
    };

    let study = (offer.study)(&chosen)?;
    let session = Session::start(&common.machine)?;
    let requests: Vec<_> =
        scenarios.iter().map(|path| common.changes.request(path.as_deref())).try_collect()?;

    // Without just one scenario, the folder is named after the command.
    let name = match (&scenarios[..], offer.command) {
        ([Some(_)], _) | ([None], "run") => requests[0].name.clone(),
        (_, command) => command.to_string(),
    };

    let start = chosen.words().with_scenarios(requests.iter().map(|request| &request.reference));
    let shard = offer.has_shards.then(|| parsed::<Long>(flags).shard).flatten();
    session.answer(&*study, Job { shard, ..common.job(requests, start, name) })
}

//! What the forms are made of, and what they do. All of it is quick, since nothing is fought.

use serde::Serialize;

use super::bring;
use super::form::{Field, fields, options};
use super::messages::{Message, Refusal};
use super::setup::{Attachment, Bundle, MOST_FILES, SETUP_BYTES, Setup, base_name};
use crate::error::Notes;
use crate::scenario::read::shipped;
use crate::scenario::write::change::Change;
use crate::scenario::write::outline::Outline;
use crate::scenario::{Rewritten, keys};
use crate::study::offer::Offer;
use crate::study::offers;

/// All that is the same for every scenario.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    version: &'static str,
    fields: Vec<Field>,
    questions: Vec<Question>,
    topics: &'static [Topic],
    gallery: Vec<Example>,
    example: Setup,
    template: Bundle,
    most_setup_bytes: usize,
    most_file_bytes: usize,
    most_files: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Question {
    id: &'static str,
    name: &'static str,
    about: &'static str,
    options: Vec<Field>,
}

/// What she wants to know about, and the questions that tell her.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Topic {
    name: &'static str,
    questions: &'static [&'static str],
}

const TOPICS: &[Topic] = &[
    Topic { name: "The fight", questions: &["run", "replay"] },
    Topic { name: "The rules", questions: &["compare", "rulings"] },
    Topic { name: "The gear", questions: &["rate", "matrix"] },
    Topic { name: "The fighters", questions: &["worth", "build"] },
    Topic { name: "How to play", questions: &["tournament", "optimize"] },
    Topic { name: "Balance", questions: &["even", "check", "tune"] },
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Example {
    scenario: Bundle,
    title: String,
    /// The first line of its opening comment.
    about: String,
}

fn example(&(name, text): &(&str, &str)) -> Example {
    let scenario = Bundle::of_text(&format!("{name}.toml"), text);
    let title = scenario.request().ok().and_then(|request| request.title());

    let comment = text.lines().next().unwrap_or_default().trim_start_matches("# ");
    Example { title: title.unwrap_or(name.to_string()), about: comment.to_string(), scenario }
}

pub fn catalogue() -> Catalogue {
    let question = |offer: &Offer| Question {
        id: offer.id,
        name: offer.title,
        about: offer.question,
        options: options(offer),
    };

    Catalogue {
        version: env!("CARGO_PKG_VERSION"),
        fields: fields(keys::top()),
        questions: offers().map(question).collect(),
        topics: TOPICS,
        gallery: shipped::ALL.iter().map(example).collect(),
        example: Setup::example(),
        template: Bundle::of_text("my-fight.toml", shipped::TEMPLATE),
        most_setup_bytes: SETUP_BYTES,
        most_file_bytes: bring::MOST_BYTES,
        most_files: MOST_FILES,
    }
}

pub fn outline(scenario: &Bundle) -> Result<Outline, Refusal> {
    Ok(scenario.request()?.outline())
}

/// The scenario as it runs in a terminal, from a folder with just its files. One that cannot run stays as it is.
pub fn portable(scenario: &Bundle) -> Bundle {
    let Ok(Rewritten { text, charts, .. }) = scenario.request().and_then(|request| request.portable()) else {
        return scenario.clone();
    };

    let mut bundle = Bundle::of_text(&scenario.name, &text);
    charts.iter().for_each(|chart| bundle.attach(Attachment::new(&chart.name, &chart.bytes)));

    let roster = scenario.files.iter().find(|file| Some(&file.name) == scenario.roster.as_ref());
    if let Some(roster) = roster.filter(|roster| !bundle.files.contains(roster)) {
        let is_taken =
            bundle.files.iter().any(|file| file.name.eq_ignore_ascii_case(base_name(&roster.name)));
        bundle.attach(
            roster.renamed(&[if is_taken { "roster-" } else { "" }, base_name(&roster.name)].concat()),
        );
    }
    bundle
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Changed {
    text: String,
    /// Of a stat block that was read.
    warnings: Vec<Message>,
}

pub fn change(scenario: &Bundle, changes: &[Change]) -> Result<Changed, Refusal> {
    let mut notes = Notes::default();
    let text = scenario.request()?.changed(changes, &mut notes)?;
    Ok(Changed { text, warnings: Message::warnings(&notes.warnings, None) })
}

//! The set-up that a stored run was made from: its scenario, with all that its command changed.

use itertools::Itertools;
use serde::Serialize;

use super::form::EXACT;
use super::messages::{Message, Refusal};
use super::setup::{Bundle, Setup};
use crate::error::{Notes, Result};
use crate::run::Record;
use crate::study::offer::{Offer, Value};
use crate::study::offers;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Origin {
    setup: Setup,
    /// Why the changes are not in it, if they need a file that the run does not hold.
    lacks: Vec<Message>,
}

/// The words of a command, after the program's name.
struct Command(Vec<String>);

impl Command {
    fn flags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(String::as_str).tuple_windows()
    }

    fn has(&self, option: &str) -> bool {
        self.0.contains(&format!("--{option}"))
    }

    fn values_of(&self, option: &str) -> impl Iterator<Item = &str> {
        self.flags().filter(move |(flag, _)| flag.strip_prefix("--") == Some(option)).map(|(_, value)| value)
    }

    fn offer(&self) -> Option<&'static Offer> {
        let is_meant = |offer: &&Offer| offer.id == offer.command || self.has(offer.options[0].name);
        offers()
            .filter(|offer| self.0.first().is_some_and(|name| name == offer.command))
            .filter(is_meant)
            .last()
    }

    fn ask_in(&self, setup: &mut Setup) {
        let Some(offer) = self.offer() else { return };
        setup.question = offer.id.to_string();

        for option in offer.options.iter().chain([&EXACT]).filter(|option| self.has(option.name)) {
            let value = match option.value {
                Value::KeyAndValues => continue,
                Value::Nothing => true.to_string(),
                _ => self.values_of(option.name).join(", "),
            };
            setup.options.entry(offer.id.to_string()).or_default().insert(option.name.to_string(), value);
        }
    }

    fn text_after(&self, scenario: &Bundle) -> Result<String> {
        let mut request = scenario.request()?;
        let methods = self.values_of("method").join(",");

        request.take_flags(self.flags().filter(|(flag, _)| *flag != "--method"))?;
        request.take_flags(Some(("--method", &*methods)).filter(|_| !methods.is_empty()))?;
        Ok(request.self_contained(&mut Notes::quiet())?.0)
    }
}

impl Origin {
    pub(super) fn of(record: &Record) -> Option<Origin> {
        let command = Command(shlex::split(&record.command)?.into_iter().skip(1).collect());
        let written = record.scenarios.first();
        let mut setup = Setup::new(
            written.map_or(Bundle::of_text("fight.toml", ""), |own| Bundle::of_text(&own.file, &own.text)),
        );
        command.ask_in(&mut setup);

        let lacks = match command.text_after(&setup.scenario) {
            Ok(text) => {
                setup.scenario.text = text;
                Vec::new()
            }
            Err(error) => Refusal::from(error).messages,
        };
        setup.check().ok().map(|()| Origin { setup, lacks })
    }
}

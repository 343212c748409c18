//! One question, on its way to an answer.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::answer::{self, Answer};
use super::crew::{Browser, Fought, Logbook, Meter, Mode, Order, Scheduler};
use super::form::EXACT;
use super::messages::{Message, Refusal};
use super::setup::Bundle;
use crate::command::Shell;
use crate::engine::Halt;
use crate::error::{Notes, Problem};
use crate::run::{DEFAULT_FIGHTS, Effort, Gauge, Machine};
use crate::scenario::Request;
use crate::scenario::read::text;
use crate::study::ask::{AnyStudy, Asking, Host};
use crate::study::offer::{Chosen, StudyOption};
use crate::study::{Purpose, offer_named};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Asked {
    scenario: Bundle,
    question: String,
    /// What has been typed for each option.
    flags: BTreeMap<String, String>,
    /// Fights for a rough answer, if that would come much sooner than the scenario's own number.
    rough: Option<u64>,
    /// For the command that its report gives.
    #[serde(default)]
    shell: Shell,
}

pub struct PendingAnswer {
    request: Request,
    study: Box<dyn AnyStudy>,
    effort: Option<Effort>,
    command: String,
    meter: Meter,
    logbook: Logbook,
}

#[derive(Default)]
struct Warnings(Vec<Problem>);

impl Host for Warnings {
    fn warn(&mut self, warning: Problem) {
        self.0.push(warning);
    }
}

impl PendingAnswer {
    pub fn new(asked: Asked, browser: Browser) -> Result<PendingAnswer, Refusal> {
        let Asked { scenario, question, flags, rough, shell } = asked;
        let offer = offer_named(&question)?;
        let request = scenario.request()?;

        let typed = |option: &StudyOption| flags.get(option.name).filter(|value| !value.trim().is_empty());
        let chosen = Chosen::read(offer, |option| Vec::from_iter(typed(option).cloned()))?;
        let is_exact = offer.has_exact && typed(&EXACT).and_then(|value| text::flag(value)) == Some(true);

        let own_fights = request.resolve(&mut Notes::quiet()).ok().and_then(|scenario| scenario.fights);
        let is_sooner = |&fights: &u64| (1..=own_fights.unwrap_or(DEFAULT_FIGHTS) / 4).contains(&fights);
        let rough = rough.filter(is_sooner).filter(|_| !is_exact && (offer.sharpens)(&chosen));

        let words =
            chosen.words().switch("--exact", is_exact).flag("--roster", &scenario.roster).flag("-n", rough);
        Ok(PendingAnswer {
            study: (offer.study)(&chosen)?,
            effort: if is_exact { Some(Effort::Exact) } else { rough.map(Effort::Fights) },
            command: shell.line(words.with_scenarios([&request.reference])),
            request,
            meter: Meter::new(browser),
            logbook: Logbook::default(),
        })
    }

    /// The answer, or else nothing yet: then there are jobs, and it is to be asked again once they are done.
    pub fn ask(&mut self, mode: Mode) -> Result<Option<Answer>, Refusal> {
        let halt = Halt::new();
        let scheduler = Scheduler::new(&mut self.logbook, mode, &self.meter, &halt);
        let asking = Asking {
            requests: vec![self.request.clone()],
            effort: self.effort,
            seed: None,
            command: self.command.clone(),
            purpose: Purpose::Page,
            machine: Machine {
                gauge: &PausableGauge { halt: &halt, meter: &self.meter },
                crew: Some(&scheduler),
                ..answer::machine(&halt)
            },
        };

        let mut warnings = Warnings::default();
        let inquiry = self.study.ask(asking, &mut warnings);
        if self.logbook.has_backlog() {
            return Ok(None);
        }

        let warnings = Message::warnings(&warnings.0, Some(&self.request));
        match inquiry.and_then(|inquiry| Answer::of(&*inquiry)) {
            Ok(answer) => Ok(Some(Answer {
                warnings,
                is_rough: matches!(self.effort, Some(Effort::Fights(_))),
                ..answer
            })),
            Err(error) => {
                let mut refusal = Refusal::about(&error, Some(&self.request));
                refusal.messages.extend(warnings);
                Err(refusal)
            }
        }
    }

    /// Takes in a job that is `done`, and gives the next, of about so many `fights`.
    pub fn exchange(&mut self, done: &[Fought], fights: u64) -> Vec<Order> {
        self.meter.advance(self.logbook.take(done));
        self.logbook.job(fights)
    }
}

/// The meter stays at the stretch that is shared, while the halted study winds up.
struct PausableGauge<'a> {
    halt: &'a Halt,
    meter: &'a Meter,
}

impl Gauge for PausableGauge<'_> {
    fn expect(&self, doing: &str, done: u64, total: u64) {
        if !self.halt.asked() {
            self.meter.expect(doing, done, total);
        }
    }

    fn advance(&self, more: u64) {
        if !self.halt.asked() {
            self.meter.advance(more);
        }
    }
}

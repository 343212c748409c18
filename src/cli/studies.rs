//! The flags of the commands that only put a question to their scenarios.

use std::path::PathBuf;

use clap::Args;

use super::Passed;
use super::args::{Common, Long, Single};
use super::session::{Job, Session};
use crate::command::{Words, values};
use crate::error::Result;
use crate::rules::Side;
use crate::scenario::text;
use crate::study::{self, Study};

impl Single {
    /// Puts `question` to the one scenario. Without one, the folder is named after the command.
    pub fn ask(&self, question: &impl Study, words: Words, long: &Long) -> Result<Passed> {
        let session = Session::start(&self.common.machine)?;
        let request = self.common.changes.request(self.scenario.as_deref())?;
        let name =
            if self.scenario.is_some() || words.command == "run" { &request.name } else { words.command }
                .to_string();

        let start = words.with_scenarios([&request.reference]);
        session.answer(question, Job { shard: long.shard, ..self.common.job(vec![request], start, name) })
    }
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    fight: Single,
    #[command(flatten)]
    long: Long,
}

impl Run {
    pub fn run(&self) -> Result<Passed> {
        self.fight.ask(&study::run::Run::new(), Words::new("run"), &self.long)
    }
}

#[derive(Args)]
pub struct Compare {
    /// Add a variant in which both sides play the best replies that a search finds
    #[arg(long)]
    optimized: bool,
    /// Fights for that search
    #[arg(long, value_name = "FIGHTS", value_parser = text::fights, requires = "optimized", hide_short_help = true)]
    budget: Option<u64>,
    #[command(flatten)]
    fight: Single,
    #[command(flatten)]
    long: Long,
}

impl Compare {
    pub fn run(&self) -> Result<Passed> {
        let mut question = study::compare::Compare::new();
        if self.optimized {
            question = question.optimized();
        }
        if let Some(fights) = self.budget {
            question = question.budget(fights);
        }

        let words = Words::new("compare").switch("--optimized", self.optimized).flag("--budget", self.budget);
        self.fight.ask(&question, words, &self.long)
    }
}

#[derive(Args)]
pub struct Matrix {
    /// The weapons for side a. `duel` among them fights each against every other [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    weapons: Vec<String>,
    /// The armors for side b [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    armors: Vec<String>,
    /// close, short, medium, long or very-long [default: the scenario's]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    ranges: Vec<String>,
    #[command(flatten)]
    fight: Single,
    #[command(flatten)]
    long: Long,
}

impl Matrix {
    pub fn run(&self) -> Result<Passed> {
        let is_duel = |name: &&String| crate::rules::plain_name(name) == "duel";
        let weapons = self.weapons.iter().filter(|name| !is_duel(name));
        let mut question =
            study::matrix::Matrix::new().weapons(weapons).armors(&self.armors).ranges(&self.ranges);
        if self.weapons.iter().any(|name| is_duel(&name)) {
            question = question.duel();
        }

        let words = Words::new("matrix")
            .flag("--weapons", &self.weapons)
            .flag("--armors", &self.armors)
            .flag("--ranges", &self.ranges);
        self.fight.ask(&question, words, &self.long)
    }
}

#[derive(Args)]
pub struct Worth {
    /// Find the value of this whole-number key, such as b.skill or b.count, or of a damage, that makes the fight closest to even
    #[arg(long, value_name = "KEY")]
    even: Option<String>,
    /// Aim at this share of wins for side a instead, such as 0.75
    #[arg(long, value_name = "SHARE", requires = "even", value_parser = values::share)]
    target: Option<f64>,
    /// Give what each quality would be worth to side a, instead of points and armors
    #[arg(long, conflicts_with = "even")]
    qualities: bool,
    #[command(flatten)]
    fight: Single,
}

impl Worth {
    pub fn run(&self) -> Result<Passed> {
        let words = Words::new("worth").flag("--even", &self.even).flag("--target", self.target);
        let Some(key) = &self.even else {
            let worth = study::worth::Worth::new();
            let question = if self.qualities { worth.qualities() } else { worth };
            return self.fight.ask(&question, words.switch("--qualities", self.qualities), &Long::default());
        };

        let mut question = study::even::Even::new(key);
        if let Some(share) = self.target {
            question = question.target(share);
        }
        self.fight.ask(&question, words, &Long::default())
    }
}

#[derive(Args)]
pub struct Rulings {
    #[command(flatten)]
    fight: Single,
}

impl Rulings {
    pub fn run(&self) -> Result<Passed> {
        self.fight.ask(&study::rulings::Rulings::new(), Words::new("rulings"), &Long::default())
    }
}

#[derive(Args)]
pub struct Check {
    /// Scenario files, or the names of built-in ones
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(&self) -> Result<Passed> {
        let session = Session::start(&self.common.machine)?;
        let requests = self
            .scenarios
            .iter()
            .map(|path| self.common.changes.request(Some(path)))
            .collect::<Result<Vec<_>>>()?;
        let name = if let [alone] = &requests[..] { &alone.name } else { "check" }.to_string();

        let start = Words::new("check").with_scenarios(requests.iter().map(|request| &request.reference));
        session.answer(&study::check::Check::new(), self.common.job(requests, start, name))
    }
}

#[derive(Args)]
pub struct Tournament {
    /// The entrants [default: the built-in strategies and the scenario's, or in ct-round every way to fire and act]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    strategies: Vec<String>,
    #[command(flatten)]
    fight: Single,
    #[command(flatten)]
    long: Long,
}

impl Tournament {
    pub fn run(&self) -> Result<Passed> {
        let question = study::tournament::Tournament::new().strategies(&self.strategies);
        self.fight.ask(&question, Words::new("tournament").flag("--strategies", &self.strategies), &self.long)
    }
}

#[derive(Args)]
pub struct Optimize {
    /// The side to find a strategy for: a or b [default: a]
    #[arg(long, value_name = "SIDE", value_parser = |side: &str| side.parse::<Side>().map_err(|()| "give a or b"))]
    side: Option<Side>,
    /// Let the sides take turns to reply to each other, until they settle or cycle
    #[arg(long)]
    both: bool,
    /// Fights for the search [default: about ten seconds' worth on two cores]
    #[arg(long, value_name = "FIGHTS", value_parser = text::fights)]
    budget: Option<u64>,
    #[command(flatten)]
    fight: Single,
}

impl Optimize {
    pub fn run(&self) -> Result<Passed> {
        let mut question = study::optimize::Optimize::new();
        if self.side == Some(Side::B) {
            question = question.for_b();
        }
        if self.both {
            question = question.both();
        }
        if let Some(fights) = self.budget {
            question = question.budget(fights);
        }

        let words = Words::new("optimize")
            .flag("--side", self.side)
            .flag("--budget", self.budget)
            .switch("--both", self.both);
        self.fight.ask(&question, words, &Long::default())
    }
}

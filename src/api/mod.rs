//! The library: a scenario and a question in, results out.

mod options;
mod results;

use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Place, Problem};
use crate::rules::Side;
use crate::rules::character::strategy::{NamedStrategy, Strategy};
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::{Edit, Request};
use crate::study::ask::{Asking, Host, ask};
use crate::study::run::Run;
use crate::study::{Purpose, Question};
pub use options::Options;
pub use results::Results;

#[cfg(feature = "fs")]
use crate::store::disk::{files, open_scenario};

#[cfg(not(feature = "fs"))]
fn files() -> Files {
    Files::default()
}

#[cfg(not(feature = "fs"))]
fn open_scenario(path: &Path) -> Result<Request, Error> {
    Request::built_in(path, files())
}

/// Who fights, by which rules, and which keys vary. Changes are checked when it is run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario(pub(crate) Request);

impl Default for Scenario {
    fn default() -> Scenario {
        Scenario::new()
    }
}

/// Keeps the warnings.
#[derive(Default)]
struct Caller(Vec<String>);

impl Host for Caller {
    fn warn(&mut self, warning: Problem) {
        self.0.push(warning.as_warning());
    }
}

impl Scenario {
    /// A scenario with nobody in it yet.
    pub fn new() -> Scenario {
        Scenario(Request::empty(files()))
    }

    /// Reads a scenario file, or else the built-in scenario of that name, such as `bar-brawl`. Without the
    /// feature `fs` there are only the built-in ones.
    pub fn open(path: impl AsRef<Path>) -> Result<Scenario, Error> {
        open_scenario(path.as_ref()).map(Scenario)
    }

    /// Reads the text of a scenario file.
    pub fn from_toml(text: &str) -> Result<Scenario, Error> {
        Request::from_text("the scenario", text.to_string(), files()).map(Scenario)
    }

    /// Adds a fighter to side a by his stat block, as `-a` does. The first replaces the file's side.
    pub fn a(mut self, stat_block: &str) -> Scenario {
        self.0.stat_blocks[Side::A].push(stat_block.to_string());
        self
    }

    /// Adds a fighter to side b by his stat block, as `-b` does. The first replaces the file's side.
    pub fn b(mut self, stat_block: &str) -> Scenario {
        self.0.stat_blocks[Side::B].push(stat_block.to_string());
        self
    }

    /// Sets any key by its path, as `--set` does: `method`, `a.skill`, `rules.first-blood`.
    pub fn set(mut self, key: &str, value: impl ToString) -> Scenario {
        let value = value.to_string();
        self.0.sets.push(Edit::asked(key, &value, &format!("set({key:?}, {value:?})")));
        self
    }

    /// Tries several values of a key, as `--vary` does: `0..4`, or `none,jack,mesh`.
    pub fn vary(mut self, key: &str, values: &str) -> Scenario {
        self.0.varies.push(Edit::asked(key, values, &format!("vary({key:?}, {values:?})")));
        self
    }

    /// Names a sheet of characters, whom [`a`](Scenario::a) and [`b`](Scenario::b) can then name, as
    /// `--roster` does.
    pub fn roster(mut self, path: impl AsRef<Path>) -> Scenario {
        self.0.roster = Some(NamedFile { path: path.as_ref().into(), place: Place::named("the roster") });
        self
    }

    /// Supplies the bytes of a chart or a roster that the scenario names, so that no disk is asked for it.
    pub fn file(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Scenario {
        let files: &mut Files = &mut self.0.sources.files;
        files.give(path.as_ref().into(), bytes.as_ref().into());
        self
    }

    /// Adds a strategy that is written in Rust, for a combatant's `strategy` key to name.
    pub fn strategy(mut self, name: &str, strategy: impl Strategy + 'static) -> Scenario {
        let named = NamedStrategy {
            name: name.to_string(),
            conditions: None,
            spending: Default::default(),
            code: Some(Arc::new(strategy)),
        };
        self.0.sources.code.push(Arc::new(named));
        self
    }

    /// Fights every case, as `fracas run` does. It is short for asking [`Run`].
    pub fn run(&self, options: &Options) -> Result<Results, Error> {
        self.ask(&Run::new(), options)
    }

    /// Answers any [question](crate::study), on rayon's current thread pool. The results do not depend on
    /// its threads.
    pub fn ask<Q: Question>(&self, question: &Q, options: &Options) -> Result<Results<Q::Answer>, Error> {
        let asking = Asking {
            requests: vec![self.0.clone()],
            effort: options.effort()?,
            seed: options.seed,
            command: "This was run by a program, through the fracas library. run.json holds its cases and its seed.".to_string(),
            purpose: Purpose::Figures,
            machine: options.machine()?,
        };

        let backend = asking.machine.backend;
        let mut caller = Caller::default();
        let inquiry = ask(question, asking, &mut caller)?;
        let inputs = self.0.sources.files.fetched().iter().cloned().collect();
        Ok(Results::new(Q::analyse(&inquiry), Arc::new(inquiry), caller.0, backend, inputs))
    }
}

//! Files that are dropped on the page: scenarios, charts, rosters, stored runs and saved pages.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::messages::Refusal;
use super::page;
use super::setup::{Attachment, Bundle, Setup, base_name};
use crate::error::{Error, Notes, Place, Result};
use crate::order::Ordered;
use crate::prose::listed;
use crate::rules::{Armor, Weapon};
use crate::scenario::keys::limits;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::{sheet, text};
use crate::scenario::write::change::{Change, Entered};
use crate::scenario::write::outline::{Step, Value};
use crate::scenario::{Gear, keys};
use crate::store::run_file;
use crate::study::Study;
use crate::study::rate::Rate;

/// For a stored run or a saved page. A scenario and a chart have the limit that they have anywhere.
pub const MOST_BYTES: usize = 32 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Brought {
    setup: Setup,
    /// It is another piece of work, and not a change to this one.
    is_new: bool,
    /// What became of each file.
    remarks: Vec<String>,
}

/// In the order that they are taken in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Page,
    Scenario,
    Sheet,
    Run,
}

impl Kind {
    fn of(file: &Attachment) -> Kind {
        let name = file.name.to_lowercase();

        // Notepad adds an ending of its own.
        match name.trim_end_matches(".txt").rsplit('.').next() {
            Some("toml") => Kind::Scenario,
            Some("html" | "htm") => Kind::Page,
            Some("json") => Kind::Run,
            _ => Kind::Sheet,
        }
    }
}

/// Its bytes, if they are within the limit.
fn read(file: &Attachment, most: u64) -> Result<Vec<u8>> {
    let mut files = Files::default();
    files.give(file.name.clone().into(), file.bytes()?.into());
    Ok(files.read(&NamedFile { path: file.name.clone().into(), place: Place::Nowhere }, most)?)
}

/// What `scenario` calls the charts that have the name of `file`, in whatever folder.
fn names_for(file: &Attachment, scenario: &Bundle) -> Vec<String> {
    let charts = scenario.request().map(|request| request.named_charts()).unwrap_or_default();
    let is_namesake = |name: &String| base_name(name).to_lowercase() == base_name(&file.name).to_lowercase();
    charts.into_iter().map(|chart| chart.name).filter(is_namesake).collect()
}

impl Brought {
    fn page(&mut self, file: &Attachment) -> Result<String> {
        let page = text::decode(&read(file, MOST_BYTES as u64)?);
        let json = page::setup_in(&page).ok_or_else(|| {
            let help = "bring a page that the workbench saved. For a report, bring the run.json beside it";
            Place::named(&file.name).problem("this page has no set-up inside", help)
        })?;

        self.setup = Setup::read(json)?;
        self.is_new = true;
        Ok(format!("Opened the set-up in {}.", file.name))
    }

    /// It takes nothing from the work that was open.
    fn scenario(&mut self, file: &Attachment) -> Result<String> {
        let text = text::decode(&read(file, limits::FILE_BYTES)?);
        text::check_is_text(&text, &Place::named(&file.name))?;

        self.setup = Setup::new(Bundle::of_text(&file.name, &text));
        self.is_new = true;
        Ok(format!("Opened {}.", file.name))
    }

    fn sheet(&mut self, file: &Attachment) -> Result<String> {
        let bytes = read(file, limits::FILE_BYTES)?;
        let scenario = &mut self.setup.scenario;
        self.setup.run = None;

        let names = names_for(file, scenario);
        let is_missing = |name: &&String| scenario.files.iter().all(|file| file.name != **name);
        if let Some(name) = names.iter().find(is_missing).or(names.first()) {
            scenario.attach(file.renamed(name));
            return Ok(format!("{} is the chart that the scenario calls {name}.", file.name));
        }

        let kinds = sheet::kinds(&file.name, &bytes)?;
        let naming = [Weapon::NOUN, Armor::NOUN].into_iter().zip(keys::CHART_FILES);
        let changes = naming.filter(|(noun, _)| kinds.contains(noun)).map(|(_, key)| Change::Append {
            path: vec![Step::Key(key.name.to_string())],
            value: Entered::Value(Value::Text(file.name.clone())),
        });
        scenario.text = scenario.request()?.changed(&changes.collect_vec(), &mut Notes::quiet())?;

        if kinds.contains(&sheet::ROSTER) {
            let replaced = scenario.roster.replace(file.name.clone()).filter(|old| *old != file.name);
            let charts = scenario.request()?.named_charts();
            let is_chart = |name: &String| charts.iter().any(|chart| chart.name == *name);
            scenario.files.retain(|old| Some(&old.name) != replaced.as_ref() || is_chart(&old.name));
        }
        scenario.attach(file.clone());

        if !self.is_new && kinds.iter().any(|&noun| noun != sheet::ROSTER) {
            self.setup.question = Rate::NAME.to_string();
        }

        let uses = kinds.iter().map(|&noun| match noun {
            sheet::ROSTER => "the roster".to_string(),
            _ => format!("a chart of {noun}s"),
        });
        Ok(format!("Added {} as {}.", file.name, listed(uses, 3)))
    }

    fn run(&mut self, file: &Attachment) -> Result<String> {
        run_file::from_bytes(&read(file, MOST_BYTES as u64)?, Path::new(&file.name))?;
        self.setup.run = Some(file.clone());
        Ok(format!("Opened the stored run {}.", file.name))
    }
}

/// `setup` with `files` taken in. If any of them is refused, all are.
pub fn bring(setup: Setup, files: &[Attachment]) -> Result<Brought, Refusal> {
    let count = |kinds: &[Kind]| files.iter().filter(|file| kinds.contains(&Kind::of(file))).count();
    if count(&[Kind::Page, Kind::Scenario]) > 1 || count(&[Kind::Run]) > 1 {
        let help = "bring one scenario, saved page or run.json at a time, with any charts";
        return Err(Error::input("only one of these files can be open", help).into());
    }

    let mut brought = Brought { setup, is_new: false, remarks: Vec::new() };
    for file in files.iter().ordered_by_key(|file| Kind::of(file)) {
        let remark = match Kind::of(file) {
            Kind::Page => brought.page(file),
            Kind::Scenario => brought.scenario(file),
            Kind::Sheet => brought.sheet(file),
            Kind::Run => brought.run(file),
        }?;
        brought.remarks.push(remark);
    }

    brought.setup.check()?;
    Ok(brought)
}

//! A set-up: all that a link, a saved page or the browser's own store holds.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Notes, Place, Result};
use crate::scenario::keys::limits;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::shipped;
use crate::scenario::{Request, shown_path};
use crate::study::run::Run;
use crate::study::{Study, offer_named};

/// The version of a set-up.
const FORMAT: u32 = 1;

/// The most that a set-up may take, as JSON.
pub const SETUP_BYTES: usize = 64 << 20;
pub const MOST_FILES: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    format: u32,
    /// What she calls it, if not by its scenario's file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    name: Option<String>,
    pub(crate) scenario: Bundle,
    /// The name of its command.
    pub(super) question: String,
    /// For each question, the value of each flag.
    #[serde(default)]
    pub(super) options: BTreeMap<String, BTreeMap<String, String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    baseline: Option<Baseline>,
    /// A run.json that is shown in place of the scenario's answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) run: Option<Attachment>,
}

/// A scenario, with the files that go with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bundle {
    /// The name of its file.
    pub(super) name: String,
    pub(super) text: String,
    #[serde(default)]
    pub(super) files: Vec<Attachment>,
    /// The name of the file that is its roster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) roster: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Baseline {
    Scenario(Bundle),
    Run(Attachment),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attachment {
    pub name: String,
    base64: String,
}

impl Attachment {
    pub fn new(name: &str, bytes: &[u8]) -> Attachment {
        Attachment { name: name.to_string(), base64: BASE64_STANDARD.encode(bytes) }
    }

    pub fn renamed(&self, name: &str) -> Attachment {
        Attachment { name: name.to_string(), ..self.clone() }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let damaged = |_| Place::named(&self.name).problem("this file is damaged", "bring it again").into();
        BASE64_STANDARD.decode(&self.base64).map_err(damaged)
    }
}

impl Bundle {
    pub(super) fn of_text(name: &str, text: &str) -> Bundle {
        Bundle { name: name.to_string(), text: text.to_string(), files: Vec::new(), roster: None }
    }

    /// All that `request` needs, read from wherever it is.
    pub(crate) fn of(request: &Request, notes: &mut Notes) -> Result<Bundle> {
        let (text, charts) = request.self_contained(notes)?;
        let mut bundle = Bundle::of_text(&format!("{}.toml", request.name), &text);
        bundle.roster = request.roster.as_ref().map(|file| shown_path(&file.path));

        let charts = charts.iter().map(|chart| (chart.name.clone(), &chart.file));
        for (name, file) in charts.chain(bundle.roster.clone().zip(request.roster.as_ref())) {
            let attachment = Attachment::new(&name, &request.sources.files.read(file, limits::FILE_BYTES)?);
            if bundle.files.iter().any(|other| other.name == name && *other != attachment) {
                let what = format!("two different files are called `{name}`");
                return Err(file.place.problem(what, "rename one of them").into());
            }
            bundle.attach(attachment);
        }
        Ok(bundle)
    }

    /// Adds a file, in place of any of its name.
    pub(super) fn attach(&mut self, file: Attachment) {
        self.files.retain(|other| other.name != file.name);
        self.files.push(file);
    }

    pub(super) fn request(&self) -> Result<Request> {
        self.request_among(Files::default())
    }

    pub(crate) fn request_among(&self, mut files: Files) -> Result<Request> {
        for file in &self.files {
            files.give(file.name.clone().into(), file.bytes()?.into());
        }

        let mut request = Request::from_file_text(Path::new(&self.name), self.text.clone(), files)?;
        request.roster = self
            .roster
            .as_ref()
            .map(|name| NamedFile { path: name.into(), place: Place::named("the roster") });
        Ok(request)
    }

    fn check(&mut self) -> Result<()> {
        if self.files.len() > MOST_FILES {
            return Err(Error::input("there are too many files", format!("the limit is {MOST_FILES}")));
        }
        if self.text.len() as u64 > limits::FILE_BYTES {
            return Err(Error::input(
                "the scenario is too large",
                format!("the limit is {} MB", limits::FILE_BYTES >> 20),
            ));
        }

        self.name = crate::error::shortened(base_name(&self.name), limits::NAME_LENGTH);
        self.text = self.text.replace("\r\n", "\n").replace('\r', "\n");
        self.files.iter().try_for_each(|file| file.bytes().map(drop))
    }
}

/// A file's name without its folders, on any system.
pub fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

impl Setup {
    pub fn new(scenario: Bundle) -> Setup {
        let question = Run::NAME.to_string();
        Setup {
            format: FORMAT,
            name: None,
            scenario,
            question,
            options: BTreeMap::new(),
            baseline: None,
            run: None,
        }
    }

    /// The one that a page opens on, if it has none of its own. It has no targets, which her own would clash with.
    pub fn example() -> Setup {
        let (name, text) = shipped::ALL[0];
        let text = text.split("\n[[expect]]").next().unwrap_or(text);
        Setup::new(Bundle::of_text(&format!("{name}.toml"), text))
    }

    /// From JSON that may be a stranger's, or an earlier release's.
    pub fn read(json: &str) -> Result<Setup> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let damaged = |error: serde_json::Error| {
            Error::input(
                format!("this set-up is damaged, or is not from fracas: {error}"),
                "ask for it again",
            )
        };
        check_size(json.len())?;

        let Version { format } = serde_json::from_str(json).map_err(damaged)?;
        if !(1..=FORMAT).contains(&format) {
            let what =
                format!("this set-up is in format {format}, and this page reads up to format {FORMAT}");
            return Err(Error::input(what, "open it in a newer fracas.html"));
        }

        let mut setup: Setup = serde_json::from_str(json).map_err(damaged)?;
        setup.check().map(|()| setup)
    }

    pub(crate) fn check(&mut self) -> Result<()> {
        offer_named(&self.question)?;
        if let Some(Baseline::Scenario(bundle)) = &mut self.baseline {
            bundle.check()?;
        }

        self.name = self.name.as_deref().map(|name| crate::error::shortened(name, limits::NAME_LENGTH));
        self.scenario.check()?;
        check_size(self.json().len())
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a set-up is plain data")
    }
}

fn check_size(bytes: usize) -> Result<()> {
    match bytes > SETUP_BYTES {
        true => Err(Error::input(
            "the set-up is too large",
            format!("the limit is {} MB, with its files", SETUP_BYTES >> 20),
        )),
        false => Ok(()),
    }
}

//! All that a user asks for, before it is checked: a scenario file and the changes on top of it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::edit::Edit;
use crate::error::{Error, Notes, Place, Result};
use crate::order::Ordered;
use crate::rules::{Method, Side};
use crate::scenario::gear::armory::Sources;
use crate::scenario::keys;
use crate::scenario::keys::{Key, limits};
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::Node;
use crate::scenario::read::{parse, shipped, text};

/// The name of a fight that has no file.
pub const UNNAMED: &str = "fight";

pub(super) const AVERAGE_FIGHTER: &str = "777777 skill=1";

/// A scenario's own text, which a report carries so that its reader can run it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioText {
    /// The name to save it under.
    pub file: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Request {
    /// What its folder of reports is called.
    pub name: String,
    /// How to name it in a command that anyone can run. Empty if there is no file.
    pub reference: String,
    /// The scenario as it was written, unless there is none.
    pub text: Option<ScenarioText>,
    /// The file that the user named, if there is none and a built-in scenario stands in for it.
    pub(super) missing_file: Option<String>,
    pub(in crate::scenario) root: Node,
    /// The method of a study that is given no scenario, unless someone has a gun.
    pub(super) usual_method: Option<Method>,
    pub stat_blocks: [Vec<String>; 2],
    pub sets: Vec<Edit>,
    pub varies: Vec<Edit>,
    pub roster: Option<NamedFile>,
    pub sources: Sources,
}

/// A path for a report to show. An absolute one is cut to its file's name, so that reports do not depend
/// on the machine that made them.
pub fn shown_path(path: &Path) -> String {
    path.file_name().filter(|_| path.is_absolute()).map_or(path, Path::new).to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().map_or(UNNAMED.into(), |stem| stem.to_string_lossy().trim_matches('.').to_string())
}

impl Request {
    /// From the text of a scenario, which messages call `source`.
    pub fn from_text(source: &str, text: String, files: Files) -> Result<Request> {
        if text.len() as u64 > limits::FILE_BYTES {
            let help = format!("the limit is {} MB", limits::FILE_BYTES >> 20);
            return Err(Place::named(source).problem("the scenario is too large", help).into());
        }

        text::check_is_text(&text, &Place::named(source))?;

        let mut notes = Notes::default();
        let root = parse::scenario(source, text.clone(), &mut notes);
        notes.check()?;

        Ok(Request {
            name: UNNAMED.to_string(),
            reference: String::new(),
            text: (!text.is_empty()).then(|| ScenarioText { file: format!("{UNNAMED}.toml"), text }),
            missing_file: None,
            root,
            usual_method: None,
            stat_blocks: Default::default(),
            sets: Vec::new(),
            varies: Vec::new(),
            roster: None,
            sources: Sources { files, ..Sources::default() },
        })
    }

    pub fn own_text(&self) -> &str {
        self.text.as_ref().map_or("", |own| &own.text)
    }

    /// The same request, for a scenario whose text has been changed.
    pub(in crate::scenario) fn with_text(&self, text: String) -> Result<Request> {
        let Request { root, text, .. } = Request::from_text(&self.name, text, Files::default())?;
        Ok(Request { root, text, ..self.clone() })
    }

    /// Takes in the changes that a command's flags ask for, each as its flag and its value.
    pub fn take_flags<'a>(&mut self, flags: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<()> {
        let mut notes = Notes::default();

        for (flag, value) in flags {
            let file = || NamedFile { path: value.into(), place: Place::named(flag) };
            let set = |key: Key| Edit::asked(key.name, value, &format!("{flag} {value}"));

            match flag {
                "-a" => self.stat_blocks[Side::A].push(value.to_string()),
                "-b" => self.stat_blocks[Side::B].push(value.to_string()),
                "--set" => self.sets.extend(notes.ok(Edit::assigned(flag, value))),
                "--vary" => self.varies.extend(notes.ok(Edit::assigned(flag, value))),
                "--method" => self.sets.push(set(keys::METHOD)),
                "--seed" => self.sets.push(set(keys::SEED)),
                "-n" => self.sets.push(set(keys::FIGHTS)),
                "--weapons-file" => self.sources.weapons.push(file()),
                "--armor-file" => self.sources.armors.push(file()),
                "--roster" => self.roster = Some(file()),
                _ => {}
            }
        }
        notes.check()
    }

    pub fn empty(files: Files) -> Request {
        Request::from_text("the command line", String::new(), files).expect("nothing is a sound scenario")
    }

    fn from_named_text(path: &Path, name: String, text: String, files: Files) -> Result<Request> {
        let is_shipped = shipped::find(&name).is_some_and(|(_, shipped)| shipped == text);
        let reference = if is_shipped { name.clone() } else { shown_path(path) };

        let mut request =
            Request { name, reference, ..Request::from_text(&path.to_string_lossy(), text, files)? };
        let file = if is_shipped { format!("{}.toml", request.name) } else { request.reference.clone() };
        request.text = request.text.map(|text| ScenarioText { file, ..text });
        request.sources.folder = path.parent().map(Path::to_path_buf).unwrap_or_default();
        Ok(request)
    }

    /// The scenario in one of `files`.
    pub fn from_file(path: &Path, files: Files) -> Result<Request> {
        let bytes =
            files.read(&NamedFile { path: path.into(), place: Place::Nowhere }, limits::FILE_BYTES)?;
        Request::from_file_text(path, text::decode(&bytes), files)
    }

    /// The scenario that a file at `path` would be, if it held `text`.
    pub fn from_file_text(path: &Path, text: String, files: Files) -> Result<Request> {
        Request::from_named_text(path, stem(path), text, files)
    }

    /// The built-in scenario that the user meant by `typed`.
    pub fn built_in(typed: &Path, files: Files) -> Result<Request> {
        if let Some((name, text)) = shipped::find(&typed.to_string_lossy()) {
            let request = Request::from_named_text(typed, name.to_string(), text.to_string(), files)?;
            let missing_file = typed.extension().map(|_| typed.display().to_string());
            return Ok(Request { missing_file, ..request });
        }

        let names: Vec<_> = shipped::ALL.iter().map(|(name, _)| *name).collect();
        let near = crate::error::nearest(&stem(typed), &names)
            .map_or(String::new(), |near| format!("did you mean `{near}`? "));
        Err(Error::input(
            format!("there is no file or built-in scenario called `{}`", typed.display()),
            format!("{near}`fracas list scenarios` shows the built-in ones, and `fracas new` starts a file"),
        ))
    }

    /// `text` without the absolute folders of this request's files, for the reason that [`shown_path`] gives.
    pub fn without_folders(&self, text: &str) -> String {
        let files = itertools::chain!(&self.sources.weapons, &self.sources.armors, &self.roster);
        let folders = files.filter_map(|file| file.path.parent()).chain([&*self.sources.folder]);
        let folders = folders.filter(|folder| folder.is_absolute() && folder.parent().is_some());

        let longest_first =
            folders.map(|folder| folder.join("").display().to_string()).ordered_by_key(String::len).rev();
        longest_first.fold(text.to_string(), |text, folder| text.replace(&folder, ""))
    }

    /// Whether the file or a stat block puts anyone on `side`.
    pub fn has_side(&self, side: Side) -> bool {
        let has_foes = side == Side::B && keys::ENCOUNTERS.find(&self.root).is_some();
        has_foes || keys::side(side).find(&self.root).is_some() || !self.stat_blocks[side].is_empty()
    }

    /// Puts an average fighter on each side that has nobody, and returns a remark that says so. Without a
    /// scenario file, `method` becomes the default.
    pub fn fill_sides(&mut self, method: Method) -> Option<String> {
        if self.reference.is_empty() && self.root.entries("").is_ok_and(<[_]>::is_empty) {
            self.usual_method = Some(method);
        }

        let missing: Vec<Side> = Side::ALL.into_iter().filter(|&side| !self.has_side(side)).collect();
        for &side in &missing {
            self.stat_blocks[side].push(AVERAGE_FIGHTER.to_string());
        }

        match missing[..] {
            [] => None,
            [side] => {
                Some(format!("Side {side} was not given, so it is an average fighter: 777777, skill 1."))
            }
            _ => Some("No fighters were given, so both are average: 777777, skill 1.".to_string()),
        }
    }

    /// Takes out all that says who fights and where, and puts average fighters in its place. It returns the keys that
    /// were given. `method` becomes the default.
    pub fn drop_fighters(&mut self, method: Method) -> Vec<&'static str> {
        const DROPPED: [Key; 5] = [keys::A, keys::B, keys::ENCOUNTERS, keys::RANGE, keys::DISTANCE];

        let of_file = Edit::from_entries(self.root.section(keys::VARY.name, &mut Notes::quiet()));
        let is_flagged =
            |edit: &Edit| self.sets.iter().chain(&self.varies).any(|it| it.same_key(&edit.heading()));
        self.varies =
            of_file.into_iter().filter(|edit| !is_flagged(edit)).chain(self.varies.clone()).collect();

        let is_given = |key: &Key| {
            let has_block = key.name.parse::<Side>().is_ok_and(|side| !self.stat_blocks[side].is_empty());
            has_block
                || key.find(&self.root).is_some()
                || self.sets.iter().chain(&self.varies).any(|it| it.is_under(*key))
        };
        let given = DROPPED.into_iter().filter(is_given).map(|key| key.name).collect();

        for key in DROPPED.into_iter().chain([keys::VARY, keys::VARIANTS, keys::EXPECT]) {
            self.root.remove(key.name);
            self.sets.retain(|edit| !edit.is_under(key));
            self.varies.retain(|edit| !edit.is_under(key));
        }
        self.stat_blocks = Side::ALL.map(|_| vec![AVERAGE_FIGHTER.to_string()]);
        self.usual_method = Some(method);
        given
    }
}

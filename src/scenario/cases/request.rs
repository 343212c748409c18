//! All that a user asks for, before it is checked: a scenario file and the changes on top of it.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::given::Given;
use super::vary::Vary;
use super::{Scenario, Variant, expect, vary};
use crate::error::{Error, ErrorKind, Notes, Place, Problem, Result};
use crate::order::Ordered;
use crate::rules::quality::HouseRule;
use crate::rules::{Method, Side};
use crate::scenario::characters::roster::Roster;
use crate::scenario::characters::stat_block;
use crate::scenario::gear::armory::{Armory, Sources};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys::{Key, limits};
use crate::scenario::qualities::house_rules;
use crate::scenario::read::files::{Files, NamedFile};
use crate::scenario::read::node::{Data, Entry, Node};
use crate::scenario::read::{parse, shipped, text};
use crate::scenario::{cases, keys};

/// The name of a fight that has no file.
pub const UNNAMED: &str = "fight";

const AVERAGE_FIGHTER: &str = "777777 skill=1";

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
    missing_file: Option<String>,
    pub(in crate::scenario) root: Node,
    /// The method of a study that is given no scenario, unless someone has a gun.
    usual_method: Option<Method>,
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

    /// What any question would find wrong with its first cases. It is quick, however many there are.
    pub(in crate::scenario) fn faults(&self) -> Vec<Problem> {
        const MOST_CASES: usize = 50;

        let mut request = self.clone();
        request.fill_sides(Method::DEFAULT);

        let mut notes = Notes::quiet();
        let mut cases = 0..MOST_CASES;
        let mut go_on = |_, _: &mut Notes| cases.next().map(drop).ok_or_else(|| Error::interrupted(""));
        let checked = request
            .resolve(&mut notes)
            .and_then(|scenario| scenario.each_case(&mut Given::default(), &mut notes, &mut go_on));

        let errors = [checked.err(), notes.check().err()].into_iter().flatten();
        errors
            .filter(|error| error.kind() == ErrorKind::Input)
            .flat_map(|it| it.problems().to_vec())
            .collect()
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

    /// The scenario's tree with every change applied but those for a side, and its armory.
    fn before_sides(&self, notes: &mut Notes) -> Result<(Node, Armory)> {
        if let Some(file) = &self.missing_file {
            let what =
                format!("there is no file `{file}` here, so this is the built-in scenario `{}`", self.name);
            let help =
                "if you meant a file of your own, go to its folder. For the built-in one, leave out `.toml`";
            notes.warn(Place::Nowhere.problem(what, help));
        }

        let mut root = self.root.clone();
        for edit in self.sets.iter().filter(|edit| !edit.is_to_fighters()) {
            notes.ok(edit.apply(&mut root));
        }
        check_format(&root)?;

        let armory = Armory::new(&mut root, &self.sources, notes);
        keys::allow_only(&root, "the scenario", keys::top(), notes);
        Ok((root, armory))
    }

    /// Just the charts, which need no fighters.
    pub fn resolve_charts(&self, notes: &mut Notes) -> Result<Charts> {
        let (root, armory) = self.before_sides(notes)?;
        let charts = armory.charts(&root, notes);
        notes.check().map(|()| charts)
    }

    /// Its house rules, which need no fighters either.
    pub fn house_rules(&self, charts: &Charts, notes: &mut Notes) -> Result<Vec<HouseRule>> {
        let rules = house_rules::read(&self.root, &charts.qualities, notes);
        notes.check().map(|()| rules)
    }

    /// Puts the changes on top of the file, and checks what belongs to the run as a whole. Errors wait in
    /// `notes` for those of the cases.
    pub fn resolve(&self, notes: &mut Notes) -> Result<Scenario> {
        let (mut root, armory) = self.before_sides(notes)?;
        let variants =
            keys::VARIANTS.find(&root).map_or(Ok(&[][..]), |node| node.entries(keys::VARIANTS.name))?;
        let variants: Vec<_> = variants.iter().filter_map(|entry| variant(entry, notes)).collect();
        let mut varies = self.varies_of(&root, notes);

        // A stat block is read once, so it must know the gear of every case.
        let of_variants = variants.iter().flat_map(|variant| variant.edits.iter().cloned());
        let of_files =
            varies.iter().filter(|vary| keys::CHART_FILES.iter().any(|&key| vary.edit.is_under(key)));
        let varied = of_files.flat_map(|vary| vary.values.iter().map(|value| vary.edit.with_value(value)));
        let charts = armory.all_named(&root, &of_variants.chain(varied).collect::<Vec<_>>(), notes);
        self.put_sides(&mut root, &charts, notes)?;

        if let Some(at) = varies.iter().position(|vary| vary.edit.heading() == keys::METHOD.name) {
            let Vary { edit, values } = varies.remove(at);
            root.put(keys::METHOD.name, Node { data: Data::List(values), place: edit.place });
        }

        let title = keys::TITLE.find(&root).and_then(|node| notes.ok(node.name(keys::TITLE.name)));
        let fights = keys::FIGHTS.find(&root).and_then(|node| {
            let count = notes.ok(node.text(keys::FIGHTS.name))?;
            notes.ok(text::fights(&count).map_err(|why| node.place.problem(why, "")))
        });

        let expects = keys::EXPECT.find(&root).map_or(&[][..], Node::members);
        let expects = expects.iter().filter_map(|table| expect::read(table, notes)).collect();
        let seed = notes.ok(cases::seed(&root)).flatten();

        for key in [keys::VARY, keys::KNOBS, keys::VARIANTS, keys::EXPECT] {
            root.remove(key.name);
        }

        let name = self.name.clone();
        let mut scenario = Scenario {
            name,
            title,
            fights,
            seed,
            varies,
            variants,
            expects,
            sets: self.sets.clone(),
            root,
            armory: Arc::new(armory),
            remark: None,
        };
        scenario.choose_method(self.usual_method);
        Ok(scenario)
    }

    pub(in crate::scenario) fn read_roster(&self, charts: &Charts, notes: &mut Notes) -> Result<Roster> {
        let Some(file) = &self.roster else { return Ok(Roster::default()) };
        let roster = Roster::read(file, &self.sources.files, charts, notes);
        if !roster.is_empty() {
            return Ok(roster);
        }

        notes.check()?;
        let place = Place::named(file.path.display().to_string());
        Err(place.problem("the roster has nobody in it", "give each character a row below the header").into())
    }

    /// Reads the file's stat blocks, puts those of the flags in place of its sides, and makes the changes to the sides.
    fn put_sides(&self, root: &mut Node, charts: &Charts, notes: &mut Notes) -> Result<()> {
        let roster = self.read_roster(charts, notes)?;

        let read_in_place = |side: Option<&mut Node>, notes: &mut Notes| {
            for member in side.into_iter().flat_map(Node::members_mut) {
                let Data::Text(block) = &member.data else { continue };
                let table =
                    stat_block::Reader { charts, roster: &roster, place: &member.place }.read(block, notes);
                *member = table?;
            }
            Ok::<_, Problem>(())
        };

        for side in Side::ALL.into_iter().filter(|&side| self.stat_blocks[side].is_empty()) {
            read_in_place(root.get_mut(side.word()), notes)?;
        }
        for encounter in root.get_mut(keys::ENCOUNTERS.name).into_iter().flat_map(Node::members_mut) {
            read_in_place(encounter.get_mut(keys::B.name), notes)?;
        }

        for side in Side::ALL.into_iter().filter(|&side| !self.stat_blocks[side].is_empty()) {
            let blocks = &self.stat_blocks[side];
            let read = |block: &String| {
                let place = match block.as_str() {
                    AVERAGE_FIGHTER => Place::named(format!("the average fighter of side {side}")),
                    _ => Place::named(format!("-{side} \"{}\"", text::tidy(block))),
                };
                let member = stat_block::Reader { charts, roster: &roster, place: &place }.read(block, notes);
                notes.ok(member)
            };
            let members: Vec<_> = blocks.iter().filter_map(read).collect();
            if members.len() < blocks.len() {
                notes.check()?;
            }

            root.put(
                side.word(),
                Node { data: Data::List(members), place: Place::named(format!("-{side}")) },
            );
        }

        for edit in self.sets.iter().filter(|edit| edit.is_to_fighters()) {
            notes.ok(edit.apply(root));
        }
        Ok(())
    }

    /// The file's knobs, less those that `more` take over, and then those.
    pub fn knobs(&self, more: &[Edit], notes: &mut Notes) -> Vec<Vary> {
        let mut edits = Edit::from_entries(self.root.section(keys::KNOBS.name, notes));
        edits.retain(|edit| !more.iter().any(|flag| flag.same_key(&edit.heading())));

        let mut knobs: Vec<Vary> = Vec::new();
        for edit in edits.into_iter().chain(more.iter().cloned()).take(limits::KNOBS + 1) {
            if knobs.len() == limits::KNOBS {
                notes.error(
                    edit.place.problem("there are too many knobs", format!("the limit is {}", limits::KNOBS)),
                );
            } else if knobs.iter().any(|knob| knob.edit.same_key(&edit.heading())) {
                notes.error(
                    edit.place.problem(format!("`{}` is given twice", edit.heading()), "give each knob once"),
                );
            } else {
                knobs.extend(notes.ok(Vary::new(edit)));
            }
        }
        knobs
    }

    /// The file's varied keys, less those that a flag takes over, and then the flags'.
    fn varies_of(&self, root: &Node, notes: &mut Notes) -> Vec<Vary> {
        let mut edits = Edit::from_entries(root.section(keys::VARY.name, notes));
        edits.retain(|edit| !self.sets.iter().chain(&self.varies).any(|flag| flag.same_key(&edit.heading())));
        edits.extend(self.varies.iter().cloned());

        for (at, edit) in edits.iter().enumerate().take(64) {
            if edits[..at].iter().chain(&self.sets).any(|other| other.same_key(&edit.heading())) {
                notes.error(
                    edit.place
                        .problem(format!("`{}` is given twice", edit.heading()), "set it or vary it, once"),
                );
            }
        }

        let mut varies = Vec::new();
        let mut cases = 1;
        for edit in edits {
            let Some(vary) = notes.ok(Vary::new(edit)) else { continue };
            cases *= vary.values.len() as u128;
            if notes.ok(vary::too_many(cases, &vary.edit.place)).is_none() {
                return Vec::new();
            }
            varies.push(vary);
        }

        varies
    }
}

fn check_format(root: &Node) -> Result<()> {
    let Some(format) = keys::FORMAT.find(root).filter(|_| keys::FORMAT.number(root).is_err()) else {
        return Ok(());
    };

    let help = format!("this release reads format {}: a newer scenario needs a newer fracas", limits::FORMAT);
    Err(format.place.problem("the scenario is in an unknown format", help).into())
}

fn variant(entry: &Entry, notes: &mut Notes) -> Option<Variant> {
    let name = notes.ok(Node::new(&entry.written, &entry.place).name("a variant's name"))?;
    let changes = notes.ok(entry.node.entries(&format!("variants.{}", entry.written)))?;

    let mut edits = Edit::from_entries(changes);
    for edit in edits.extract_if(.., |edit| edit.is_fixed()) {
        let what = format!("`{}` has no effect in a variant", edit.heading());
        notes.warn(
            edit.place
                .problem(what, "it is the same for every case of a run: give it at the top of the file"),
        );
    }

    Some(Variant { name, edits })
}

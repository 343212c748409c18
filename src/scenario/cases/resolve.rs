//! From a request to its scenario: the changes go on top of the file, and the whole is checked.

use std::sync::Arc;

use super::edit::Edit;
use super::given::Given;
use super::vary::Vary;
use super::{Scenario, Variant, expect, vary};
use crate::error::{Error, ErrorKind, Notes, Place, Problem, Result};
use crate::rules::quality::HouseRule;
use crate::rules::{Method, Side};
use crate::scenario::characters::roster::Roster;
use crate::scenario::characters::stat_block;
use crate::scenario::gear::armory::Armory;
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys::limits;
use crate::scenario::qualities::house_rules;
use crate::scenario::read::node::{Data, Entry, Node};
use crate::scenario::read::text;
use crate::scenario::{cases, keys};

use super::request::{AVERAGE_FIGHTER, Request};

impl Request {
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

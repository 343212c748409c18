//! The `[[encounters]]` of an adventure, and where and how near any fight begins.

use crate::error::{Notes, Problem};
use crate::rules::adventure::{Encounter, MAX_ENCOUNTERS, Rest};
use crate::rules::fight::Surprise;
use crate::rules::{Combatant, Method, Range, Side};
use crate::scenario::characters::side;
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::read::node::Node;

pub(in crate::scenario) const USUAL_REST: Rest = Rest::Short;

/// The squares between the sides, if `table` gives them or a range.
pub fn distance(table: &Node) -> Result<Option<i32>, Problem> {
    match (keys::RANGE.find(table), keys::DISTANCE.find(table)) {
        (Some(_), Some(distance)) => Err(distance
            .place
            .problem("both `range` and `distance` are given", "keep one: a distance has its own range band")),
        (Some(range), None) => range.word(keys::RANGE.name, Range::WORDS).map(Range::squares).map(Some),
        (None, _) => keys::DISTANCE.number(table),
    }
}

#[derive(Default)]
pub struct Adventure {
    pub encounters: Vec<Encounter>,
    /// Those of every encounter, in order.
    pub foes: Vec<Combatant>,
}

impl Adventure {
    fn add(&mut self, table: &Node, method: Method, charts: &Charts, notes: &mut Notes) -> Option<()> {
        notes.ok(table.entries("encounters"))?;
        keys::allow_only(table, "an encounter", keys::encounter(), notes);
        let number = self.encounters.len() + 1;

        let name =
            keys::ENCOUNTER_NAME.find(table).and_then(|node| notes.ok(node.name(keys::ENCOUNTER_NAME.name)));
        let rest = keys::REST.find(table).and_then(|node| notes.ok(node.word(keys::REST.name, Rest::WORDS)));
        let surprise = keys::SURPRISE
            .find(table)
            .and_then(|node| notes.ok(node.word(keys::SURPRISE.name, Surprise::WORDS)));
        let distance = notes.ok(distance(table)).flatten();

        if let Some(node) = keys::REST.find(table).filter(|node| number == 1 && !node.place.is_change()) {
            let help = "a rest comes before its encounter, so give it to the one that follows";
            notes.warn(node.place.problem("the `rest` of the first encounter has no effect", help));
        }

        let Some(foes) = keys::B.find(table) else {
            let help = "give it its foes, as in b = [{ count = 2, upp = \"777777\", weapon = \"club\" }]";
            notes.error(table.place.problem(format!("there is nobody in encounter {number}"), help));
            return None;
        };
        let foes = side::members(foes, Side::B, method, charts, notes);

        self.encounters.push(Encounter {
            name: name.unwrap_or_default(),
            foes: foes.len(),
            rest: rest.filter(|_| number > 1).unwrap_or(USUAL_REST),
            distance,
            surprise,
        });
        self.foes.extend(foes);
        Some(())
    }

    /// From the `encounters` of `root`.
    pub fn read(
        root: &Node,
        encounters: &Node,
        method: Method,
        charts: &Charts,
        notes: &mut Notes,
    ) -> Adventure {
        let tables = encounters.members();
        if let Some(side) = keys::B.find(root) {
            let help = "an adventure has its foes in its encounters: change them by a path such as encounters.2.b.count";
            notes.error(side.place.problem("both side b and `encounters` are given", help));
        }
        if !(1..=MAX_ENCOUNTERS).contains(&tables.len()) {
            let place = &tables.get(MAX_ENCOUNTERS).unwrap_or(encounters).place;
            let help = format!("give it 1 to {MAX_ENCOUNTERS}, which is the limit");
            notes.error(place.problem(format!("the adventure has {} encounters", tables.len()), help));
            return Adventure::default();
        }

        let mut adventure = Adventure::default();
        for table in tables {
            adventure.add(table, method, charts, notes);
        }
        adventure
    }
}

//! From the items of a stat block to a combatant's table.

use itertools::Itertools;

use super::{Item, Reader};
use crate::error::{Notes, Place, Problem};
use crate::scenario::characters::phrases::Part;
use crate::scenario::characters::skills;
use crate::scenario::characters::skills::{Skill, Skills, TACTICS};
use crate::scenario::keys;
use crate::scenario::keys::Key;
use crate::scenario::read::node::{Data, Node, plain_key};
use crate::scenario::read::text;

impl Reader<'_> {
    fn node(&self, text: impl ToString) -> Node {
        Node::new(text.to_string(), self.place)
    }

    fn list(&self, members: Vec<Node>) -> Node {
        Node { data: Data::List(members), place: self.place.clone() }
    }

    /// Sets a key in place of its rivals from the roster.
    fn put(&self, table: &mut Node, written: &str, node: Node) {
        let rivals = keys::named(keys::combatant(), &plain_key(written)).map_or(&[][..], |key| key.rivals);
        for rival in rivals {
            if table.get(rival).is_some_and(|node| node.place != *self.place) {
                table.remove(rival);
            }
        }

        table.put(written, node);
    }

    fn put_keys(&self, table: &mut Node, items: &[Item], notes: &mut Notes) {
        for item in items {
            match item {
                Item::Key { key, value } => {
                    let own = table.get(&plain_key(key)).filter(|node| node.place == *self.place);
                    if let Some(old) = own.and_then(|node| node.text(key).ok())
                        && !text::same_value(&old, value)
                        && *key != keys::NAME.name
                    {
                        let what = format!("`{key}` is given as both {old} and {value}, and the last counts");
                        notes.warn(self.place.problem(what, "keep one of them"));
                    }
                    self.put(table, key, self.node(value));
                }
                // With no place, they earn no warning where they do not count.
                Item::Terms(terms) => table.put("terms", Node::new(terms, &Place::Nowhere)),
                _ => {}
            }
        }
    }

    fn put_gear(&self, table: &mut Node, items: &[Item]) -> Result<(), Problem> {
        let armors =
            items.iter().filter_map(|item| if let Item::Armor(name) = item { Some(name) } else { None });
        match armors.unique().collect_vec()[..] {
            [] => {}
            [armor] => table.put(keys::ARMOR.name, self.node(armor)),
            [one, other, ..] => {
                let what = format!("he has both `{one}` and `{other}`");
                return Err(self.place.problem(what, "name just the one armor that he wears"));
            }
        }

        let weapons =
            items.iter().filter_map(|item| if let Item::Weapon(name) = item { Some(name) } else { None });
        let weapons = weapons.unique().map(|name| self.node(name)).collect_vec();
        if !weapons.is_empty() {
            self.put(table, keys::CARRIED.name, self.list(weapons));
        }
        Ok(())
    }

    /// Adds to the skills that the roster gives him, in place of any that are the same.
    fn put_skills(&self, table: &mut Node, added: &[&Part]) -> Result<(), Problem> {
        let is_same = |one: &Part, other: &Part| match Skill::of(one, self.charts) {
            None => plain_key(&one.name()) == plain_key(&other.name()) && one.speciality == other.speciality,
            skill => skill == Skill::of(other, self.charts),
        };
        let mut kept = keys::SKILLS.find(table).map(skills::listed).transpose()?.unwrap_or_default();
        kept.retain(|(old, _)| !added.iter().any(|new| is_same(old, new)));

        let added = added.iter().map(|part| self.node(part)).collect_vec();
        let new = Skills::read(&self.list(added.clone()), self.charts, &mut Notes::quiet())?;
        let alone = keys::WEAPON
            .find(table)
            .or_else(|| keys::CARRIED.find(table)?.members().iter().exactly_one().ok());
        let weapon = alone.and_then(|node| self.charts.weapons.find(node).ok());
        let arms_him = weapon.map_or(new.arms_him(), |weapon| new.with(&weapon).is_some());

        // The roster's own levels would overrule these.
        for (key, is_given) in [(keys::SKILL.name, arms_him), (TACTICS, new.level(TACTICS).is_some())] {
            if is_given && table.get(key).is_some_and(|node| node.place != *self.place) {
                table.remove(key);
            }
        }

        let kept = kept.into_iter().map(|(part, place)| Node::new(part.to_string(), &place));
        table.put(keys::SKILLS.name, self.list(kept.chain(added).collect()));
        Ok(())
    }

    /// Whether `dice` are those of a weapon that he names.
    fn is_own_damage(&self, dice: &str, items: &[Item]) -> bool {
        items.iter().any(|item| {
            let Item::Weapon(name) = item else { return false };
            let weapon = self.charts.weapons.get(name);
            weapon.map(|weapon| (weapon.damage_dice.into(), weapon.damage_dm.into())) == text::damage(dice)
        })
    }

    fn passed_over(&self, items: &[Item], notes: &mut Notes) -> Vec<Node> {
        let mut passed_over = Vec::new();

        for item in items {
            let (typed, help) = match item {
                Item::PassedOver(typed) => (typed, None),
                Item::Doubtful { typed, help } => (typed, Some(help.as_str())),
                Item::Damage(dice) if !self.is_own_damage(dice, items) => (
                    dice,
                    Some("a weapon does the damage of its chart. To change that, set weapons.NAME.damage"),
                ),
                _ => continue,
            };

            if let Some(help) = help {
                notes.warn(
                    self.place.problem(format!("`{typed}` may bear on the fight, but is passed over"), help),
                );
            }
            passed_over.push(self.node(typed));
        }

        passed_over
    }

    fn append(&self, table: &mut Node, key: Key, more: Vec<Node>) {
        let old = key.find(table).map_or(&[][..], Node::members);
        table.put(key.name, self.list([old, &more].concat()));
    }

    /// `table` is his row of the roster, or else empty.
    pub(super) fn table(&self, mut table: Node, items: &[Item], notes: &mut Notes) -> Result<Node, Problem> {
        self.put_keys(&mut table, items, notes);
        self.put_gear(&mut table, items)?;

        let skills = items
            .iter()
            .filter_map(|item| if let Item::Skill(part) = item { Some(part) } else { None })
            .collect_vec();
        if !skills.is_empty() {
            self.put_skills(&mut table, &skills)?;
        }

        for item in items {
            if let Item::Quality(quality) = item {
                self.append(&mut table, keys::HELD, vec![self.node(quality)]);
            }
        }

        let passed_over = self.passed_over(items, notes);
        if !passed_over.is_empty() {
            self.append(&mut table, keys::NOTES, passed_over);
        }
        Ok(table)
    }
}

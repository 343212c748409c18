//! A resolved case spelled out as the keys of a scenario again, so that two cases can be told apart in a user's own terms.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::error::Notes;
use crate::rules::character::condition::Question;
use crate::rules::character::rolled::Rating;
use crate::rules::character::tactic::{Choice, Tactic};
use crate::rules::character::upp_text;
use crate::rules::quality::{Effect, Held, Moment};
use crate::rules::{Case, Combatant, Habits, Rules, Side};
use crate::scenario::cases::edit::Edit;
use crate::scenario::cases::request::ScenarioText;
use crate::scenario::gear::Gear;
use crate::scenario::keys::Key;
use crate::scenario::read::node::{Data, Node};
use crate::scenario::read::parse;
use crate::scenario::{keys, tactics};

/// The value of each key, by its path.
pub type Spelling = BTreeMap<String, String>;

/// A key that differs between two cases.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct KeyChange {
    pub key: String,
    /// Empty where there was no such key.
    pub old: String,
    pub new: String,
}

const OR: &str = " or ";

#[derive(Default)]
struct Speller {
    /// What every case has.
    always: Spelling,
    /// The rows of gear, the qualities and the strategies that someone has. When he is given others, that is one
    /// change, and not one for each of their keys.
    named: Spelling,
}

impl Speller {
    fn of(case: &Case) -> Speller {
        let mut speller = Speller::default();
        speller.put("", keys::METHOD.name, case.method);
        speller.put_distance("", case.distance);
        for setting in Rules::table() {
            speller.put("rules.", setting.key, case.rules.get(setting.key).unwrap_or_default());
        }

        for rule in &case.house_rules {
            let path = format!("{}.{}.", keys::HOUSE_RULES.name, rule.held.name());
            speller.put(&path, keys::ON.name, rule.on);
            speller.named.insert(format!("{path}{}", keys::N.name), rule.held.n.to_string());
            speller.put_effects(&path, &rule.held);
        }

        for counter in &case.counters {
            let path = format!("{}.{}.", keys::COUNTERS.name, counter.name);
            speller.put(&path, keys::START.name, counter.start.0.text());
            speller.named.insert(format!("{path}{}", keys::REFRESH.name), counter.refresh.to_string());
        }

        speller.put_side("", Side::A, &case.sides[Side::A]);
        if !case.is_adventure() {
            speller.put_side("", Side::B, &case.sides[Side::B]);
        }

        for (number, (encounter, foes)) in (1..).zip(case.encounters.iter().zip(case.foes_by_encounter())) {
            let path = format!("{}.{number}.", keys::ENCOUNTERS.name);
            speller.put(&path, keys::ENCOUNTER_NAME.name, &encounter.name);
            speller.put(&path, keys::REST.name, encounter.rest);
            speller.put(&path, keys::SURPRISE.name, encounter.surprise.iter().join(""));
            encounter.distance.into_iter().for_each(|squares| speller.put_distance(&path, squares));
            speller.put_side(&path, Side::B, &case.sides[Side::B][foes]);
        }
        speller
    }

    fn put(&mut self, path: &str, key: &str, value: impl ToString) {
        self.always.insert(format!("{path}{key}"), value.to_string());
    }

    fn put_distance(&mut self, path: &str, squares: i32) {
        match crate::rules::Range::at(squares).filter(|range| range.squares() == squares) {
            Some(range) => self.put(path, keys::RANGE.name, range),
            None => self.put(path, keys::DISTANCE.name, squares),
        }
    }

    /// Members who are alike but for their numbers are one, with a `count`.
    fn put_side(&mut self, path: &str, side: Side, members: &[Combatant]) {
        let stem =
            |who: &Combatant| who.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim().to_string();
        let are_alike = |one: &Combatant, other: &Combatant| {
            stem(one) == stem(other) && *one == Combatant { name: one.name.clone(), ..other.clone() }
        };
        let groups = members.chunk_by(are_alike).collect_vec();
        let stems = groups.iter().map(|group| stem(&group[0])).collect_vec();

        for (place, group) in groups.iter().enumerate() {
            let path = match stems.iter().all_unique() && stems[place].len() > 1 {
                _ if groups.len() == 1 => format!("{path}{side}."),
                true => format!("{path}{side}.{}.", stems[place]),
                false => format!("{path}{side}.{}.", place + 1),
            };

            self.put(&path, keys::COUNT.name, group.len());
            self.put_member(&path, &group[0]);
        }
    }

    fn put_member(&mut self, path: &str, who: &Combatant) {
        let rating = |rating: Rating| match &who.rolls().ratings[rating][..] {
            [] if rating == Rating::Skill => who.carried().map(|it| it.skill).join(", "),
            [] => who.rating(rating).to_string(),
            throws => throws.iter().join(OR),
        };
        let current = (who.current != who.upp).then(|| upp_text(&who.current));
        let own_keys = [
            (keys::CURRENT, current.unwrap_or_default()),
            (keys::HITS, who.hits.iter().join("")),
            (keys::WEAPON, who.weapon_names()),
            (keys::TACTIC, who.tactic.as_ref().map_or(tactics::DEFAULT, |tactic| &tactic.name).to_string()),
            (keys::ARMOR, who.armors().map(|armor| &armor.name).join(OR)),
            (keys::STRATEGY, who.strategy.name.clone()),
            (
                keys::OWN_COUNTERS,
                who.counters.iter().map(|(name, start)| format!("{name} {}", start.0.text())).join(", "),
            ),
            (keys::HELD, who.qualities.iter().join(", ")),
        ];

        let values = itertools::chain!(
            Rating::ALL.map(|each| (each.word(), rating(each))),
            own_keys.map(|(key, value)| (key.name, value)),
            Habits::table()
                .iter()
                .map(|setting| (setting.key, who.habits.get(setting.key).unwrap_or_default())),
        );
        self.named.extend(values.map(|(key, value)| (format!("{path}{key}"), value)));

        who.weapons().for_each(|weapon| self.put_gear(keys::WEAPONS, &**weapon));
        who.armors().for_each(|armor| self.put_gear(keys::ARMORS, &**armor));
        who.held()
            .for_each(|held| self.put_effects(&format!("{}.{}.", keys::QUALITIES.name, held.name()), held));

        who.tactic.iter().for_each(|tactic| self.put_tactic(tactic));
        for (rule, condition) in &who.strategy.spending.0 {
            self.put(&format!("{}.{}.", keys::STRATEGIES.name, who.strategy.name), rule, condition.text());
        }
        for (question, condition) in Question::ALL.into_iter().zip(who.strategy.conditions.iter().flatten()) {
            let path = format!("{}.{}.{question}", keys::STRATEGIES.name, who.strategy.name);
            self.named.insert(path, condition.text().to_string());
        }
    }

    fn put_tactic(&mut self, tactic: &Tactic) {
        let path = |key: &str| format!("{}.{}.{key}", keys::TACTICS.name, tactic.name);

        self.named.extend(Choice::WORDS.iter().map(|choice| (path(choice), String::new())));
        for (choice, lines) in &tactic.lines().iter().chunk_by(|line| line.choice) {
            let mut texts = lines.map(|line| match &*line.weapon {
                "" => line.formula.text().to_string(),
                weapon => format!("{weapon} if {}", line.formula.text()),
            });
            self.named.insert(path(choice.word()), texts.join(", "));
        }
    }

    fn put_gear<G: Gear>(&mut self, section: Key, gear: &G) {
        let path = |heading| format!("{}.{}.{heading}", section.name, gear.name());
        self.named.extend(G::headings().into_iter().map(path).zip(gear.cells()).skip(1));
    }

    fn put_effects(&mut self, path: &str, held: &Held) {
        let keys = Effect::WORDS.iter().chain([&keys::PAID_FROM.name, &keys::COST.name]);
        self.named.extend(keys.map(|key| (format!("{path}{key}"), String::new())));
        self.named.extend(held.quality.lines().into_iter().map(|(key, text)| (format!("{path}{key}"), text)));

        for moment in Moment::ALL {
            let changes = held.quality.changes.iter().filter(|change| change.moment == moment);
            self.named.insert(format!("{path}{moment}"), changes.map(|change| change.counter).join(", "));
        }
    }
}

fn differences<'a>(old: &'a Spelling, new: &'a Spelling) -> impl Iterator<Item = KeyChange> {
    let value = |spelling: &Spelling, key: &String| spelling.get(key).cloned().unwrap_or_default();
    let change =
        move |key: &String| KeyChange { key: key.clone(), old: value(old, key), new: value(new, key) };

    old.keys().merge(new.keys()).dedup().map(change).filter(|change| change.old != change.new)
}

/// The keys that make one case into the other.
pub fn changes(old: &Case, new: &Case) -> Vec<KeyChange> {
    let [old, new] = [old, new].map(Speller::of);
    let in_both =
        |change: &KeyChange| old.named.contains_key(&change.key) && new.named.contains_key(&change.key);

    // A rule that is off is as good as none.
    let is_change =
        |change: &KeyChange| !matches!((&*change.old, &*change.new), ("", "false") | ("false", ""));

    differences(&old.always, &new.always)
        .filter(is_change)
        .chain(differences(&old.named, &new.named).filter(in_both))
        .collect()
}

fn spell_tree(path: &str, node: &Node, spelling: &mut Spelling) {
    let step = |step: &str| if path.is_empty() { step.to_string() } else { format!("{path}.{step}") };

    match &node.data {
        Data::Table(entries) => {
            entries.iter().for_each(|entry| spell_tree(&step(&entry.key), &entry.node, spelling))
        }
        Data::List(members) if members.iter().any(|member| member.entries("").is_ok()) => {
            for (number, member) in (1..).zip(members) {
                let name = keys::NAME.find(member).and_then(|name| name.text("").ok());
                spell_tree(&step(&name.unwrap_or(number.to_string())), member, spelling);
            }
        }
        _ => {
            _ = spelling
                .insert(path.to_string(), crate::scenario::cases::vary::label(node).replace(';', ", "))
        }
    }
}

/// Puts `changes` in the terms of the two files, where those have changed a key that stands for others: a `upp` for
/// its scores, or `skills` for a skill.
pub fn as_written(mut changes: Vec<KeyChange>, files: [&ScenarioText; 2]) -> Vec<KeyChange> {
    let [old, new] = files.map(|file| {
        let mut spelling = Spelling::new();
        spell_tree("", &parse::scenario("", file.text.clone(), &mut Notes::quiet()), &mut spelling);
        spelling
    });

    for written in differences(&old, &new) {
        let Some((owner, _)) = written.key.rsplit_once('.') else { continue };
        let parts = Edit::of(&written.key, "").key().map_or(&[][..], |key| key.rivals);
        let is_part = |change: &KeyChange| parts.iter().any(|part| change.key == format!("{owner}.{part}"));

        // A part that the file sets too is not this key's doing.
        let is_its_doing = |change: &KeyChange| {
            is_part(change) && !old.contains_key(&change.key) && !new.contains_key(&change.key)
        };
        if let Some(place) = changes.iter().position(is_its_doing) {
            changes.retain(|change| !is_its_doing(change));
            changes.insert(place, written.clone());
        }
    }
    changes
}

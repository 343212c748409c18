//! The keys of a scenario. The settings are declared with their methods, and the columns of gear in `gear/`.

mod declaration;
pub mod figure;
pub mod ladder;
pub mod limits;
pub mod schema;

use super::gear::Gear;
use super::read::node::{Entry, Node};
use crate::error::{Notes, Problem};
use crate::rules::adventure::Rest;
use crate::rules::character::condition::Question;
use crate::rules::character::tactic::Choice;
use crate::rules::character::{MAX_SCORE, MAX_SKILL};
use crate::rules::fight::{MAX_TEAM, Surprise};
use crate::rules::quality::{self, Effect, Fact, MAX_COUNT, MAX_N, Moment, Personal, Refresh};
use crate::rules::{Armor, Case, Habits, Method, Range, Rules, Side, Weapon, case};
use declaration::keys;
pub use declaration::{Key, Takes, named, names};
use figure::Figure;

const POOLS_OR_PAID: &str = "kb3-pools, or a rule with `paid-from`";

fn reads_int(case: &Case) -> bool {
    let is_int = |fact: &Fact| matches!(fact, Fact::Own(Personal::Int) | Fact::Foe(Personal::Int));
    case.method.profile().has_initiative || case.formulas().any(|formula| formula.values().iter().any(is_int))
}

keys! {
    /// The keys at the top of the file.
    top {
        FORMAT = Key::new("format", Takes::Number(1, limits::FORMAT),
            "The version of the scenario format. Leave it out, or give 1").fixed();
        TITLE = Key::new("title", Takes::Text, "The heading of reports").fixed();
        METHOD = Key::new("method", Takes::Words(Method::WORDS, &[]), "One method, or a list of them");
        RANGE = Key::new("range", Takes::Word(Range::WORDS), "The range band that the sides start at")
            .needing(|method| method.has_range).with_rivals(&["distance"]);
        DISTANCE = Key::new("distance", Takes::Number(0, limits::DISTANCE),
            "The squares between the sides at the start, instead of range")
            .needing(|method| method.has_range).with_rivals(&["range"]);
        FIGHTS = Key::new("fights", Takes::Digits, "Fights for each case, such as 1000000 or \"1M\"").fixed();
        SEED = Key::new("seed", Takes::Seed, "Picks the dice. The same seed gives the same results");
        WEAPONS_FILE = Key::new("weapons-file", Takes::Texts,
            "A chart of weapons to add or amend, or a list of them, relative to the scenario");
        ARMOR_FILE = Key::new("armor-file", Takes::Texts,
            "A chart of armors to add or amend, or a list of them, relative to the scenario");
        RULES = Key::new("rules", Takes::Table(rules), "Settings of the rules");
        A = Key::new("a", Takes::Side, "Side a: a table or a stat block, or one for each member");
        B = Key::new("b", Takes::Side, "Side b: a table or a stat block, or one for each member");
        ENCOUNTERS = Key::new("encounters", Takes::Tables(encounter), "In place of side b, the foes that side a meets in turn");
        STRATEGIES = Key::new("strategies", Takes::ByName(strategy), "Your own strategies, by name")
            .wanting(Case::has_strategies, POOLS_OR_PAID);
        TACTICS = Key::new("tactics", Takes::ByName(tactic), "Your own tactics, by name: how to move, hide and fire")
            .needing(|method| method.has_movement);
        WEAPONS = Key::new("weapons", Takes::Gear(Weapon::keys), "Weapons to add or amend, by name");
        ARMORS = Key::new("armors", Takes::Gear(Armor::keys), "Armors to add or amend, by name");
        QUALITIES = Key::new("qualities", Takes::ByName(quality), "Qualities to add or amend, by name");
        HOUSE_RULES = Key::new("house-rules", Takes::ByName(house_rule), "Rules that hold for everyone, by name");
        COUNTERS = Key::new("counters", Takes::ByName(counter), "Numbers of your own that everyone has, by name, such as a pool of luck");
        VARY = Key::new("vary", Takes::Paths, "Keys and the values to try. Every combination is a case").fixed();
        KNOBS = Key::new("knobs", Takes::Paths, "Keys and the values that a tuning may give them").fixed();
        VARIANTS = Key::new("variants", Takes::PathsByName, "Named bundles of changes, to compare side by side").fixed();
        EXPECT = Key::new("expect", Takes::Tables(expectation), "The targets that a check holds the scenario to, and a tuning aims at").fixed();
    }
}

keys! {
    /// The keys under `[rules]`.
    rules {} and Rules::table().iter().map(Key::of_setting)
}

pub const OWN_START: Key = Key::new("", Takes::Number(0, MAX_COUNT), "");
const CONDITION: Key = Key::new("", Takes::Condition, "");

keys! {
    /// The keys of a combatant.
    combatant {
        NAME = Key::new("name", Takes::Text, "His name in reports, and in paths such as a.Ana.armor");
        UPP = Key::new("upp", Takes::Digits, "STR, DEX, END and INT as digits, such as \"7A8697\", or \"rolled\"")
            .with_rivals(&["str", "dex", "end", "int"]);
        STR = Key::new("str", Takes::Score(1, MAX_SCORE), "STR, in place of the UPP's").rollable();
        DEX = Key::new("dex", Takes::Score(1, MAX_SCORE), "DEX, in place of the UPP's").rollable();
        END = Key::new("end", Takes::Score(1, MAX_SCORE), "END, in place of the UPP's").rollable();
        INT = Key::new("int", Takes::Score(0, MAX_SCORE), "INT, in place of the UPP's").rollable()
            .wanting(reads_int, "ct-round, or a formula with `int`");
        CURRENT = Key::new("current", Takes::Digits, "STR, DEX and END at the start, if he is hurt, such as \"584\"");
        HITS = Key::new("hits", Takes::Text, "For an animal, the points that knock him out and the further ones that kill him, such as \"18/11\"");
        WEAPON = Key::new("weapon", Takes::Text,
            "His only weapon, or a choice such as \"dagger or club\". Left out: he carries his `weapons`");
        CARRIED = Key::new("weapons", Takes::Texts,
            "The weapons that he carries, such as \"revolver, cutlass\". Left out: those of his skills, else hands")
            .with_rivals(&["weapon"]);
        DAMAGE = Key::new("damage", Takes::Damage, "His damage, in place of his weapon's. For an animal it may be one throw of it");
        SKILL = Key::new("skill", Takes::Number(0, MAX_SKILL), "His skill level with every weapon").rollable();
        SKILLS = Key::new("skills", Takes::Texts, "His skills, such as \"Infighting-1, Cutlass-2\"")
            .with_rivals(&["skill"]);
        ARMOR = Key::new("armor", Takes::Text, "His armor, or a choice such as \"none or jack\". Left out: none");
        STRATEGY = Key::new("strategy", Takes::Text, "How he spends his pools and counters. Left out: always")
            .wanting(Case::has_strategies, POOLS_OR_PAID);
        TACTIC = Key::new("tactic", Takes::Text, "How he moves, hides and fires. Left out: he stands until he is badly placed")
            .needing(|method| method.has_movement);
        HELD = Key::new("qualities", Takes::Qualities, "Qualities, such as \"piercing-3, stun\"");
        OWN_COUNTERS = Key::new("counters", Takes::Each("counter", &OWN_START), "For any counter, the number that his starts from");
        NOTES = Key::new("notes", Takes::Texts, "Anything else about him. Reports show it as passed over");
        COUNT = Key::new("count", Takes::Number(1, MAX_TEAM as i32), "How many of him there are");
    } and Habits::table().iter().map(Key::of_setting)
}

keys! {
    /// The keys under `[[encounters]]`.
    encounter {
        ENCOUNTER_NAME = Key::new("name", Takes::Text, "Its name in reports, and in paths");
        REST = Key::new("rest", Takes::Word(Rest::WORDS), "The rest that comes before it. Left out: short");
        SURPRISE = Key::new(case::SURPRISE, Takes::Word(Surprise::WORDS), "In place of rules.surprise");
    } and [B, RANGE, DISTANCE]
}

keys! {
    /// The keys under `[strategies.NAME]`. Any other is named after a paid rule.
    strategy {
        BLOCK = Key::new(Question::Block.word(), Takes::Condition, "When he pays to block, such as \"counters or cost <= 2\"")
            .needing(|method| method.has_pools);
        REROLL = Key::new(Question::Reroll.word(), Takes::Condition, "When he pays to re-roll a damage die, such as \"die <= 2\"")
            .needing(|method| method.has_pools);
    }
}

keys! {
    /// The keys under `[tactics.NAME]`.
    tactic {
        CLOSE_TO = Key::new(Choice::CloseTo.word(), Takes::Formula,
            "He advances until his nearest foe is at this range: 0 for close to 4 for very long. Left out: 5, which is to stay");
        OPEN_TO = Key::new(Choice::OpenTo.word(), Takes::Formula,
            "Otherwise he retreats while that foe is nearer than this range. Left out: 0");
        FLEE = Key::new(Choice::Flee.word(), Takes::Condition, "When he starts to flee, never to stop. Left out: by his flee-at");
        COVER = Key::new(Choice::Cover.word(), Takes::Condition, "When he takes cover, which ends his round")
            .needing(|method| method.has_initiative);
        EVADE = Key::new(Choice::Evade.word(), Takes::Condition, "When he evades, and neither moves nor attacks")
            .needing(|method| method.has_movement && !method.has_initiative);
        AIM = Key::new(Choice::Aim.word(), Takes::Condition, "When he aims, on his first action. Left out: by his fire")
            .needing(|method| method.has_initiative);
        PANIC = Key::new(Choice::Panic.word(), Takes::Condition, "When he uses panic fire. Left out: by his fire and extra-fire")
            .needing(|method| method.has_initiative);
        USE = Key::new(Choice::Use.word(), Takes::Each("weapon", &CONDITION), "For any weapon, when he attacks with it");
    }
}

keys! {
    /// The keys under `[qualities.NAME]`.
    quality {} and Effect::ALL.map(Key::of_effect).into_iter().chain(Moment::ALL.map(Key::of_moment)).chain([PAID_FROM, COST])
}

pub const PAID_FROM: Key = Key::new(
    quality::PAID_FROM,
    Takes::Text,
    "The counter, or the offence or defence pool, that pays for its one effect. Left out: it is free",
);
pub const COST: Key = Key::new(
    quality::COST,
    Takes::Formula,
    "What it costs each time. Left out: as much as it does, or 1 for a condition",
);

keys! {
    /// The keys under `[counters.NAME]`.
    counter {
        START = Key::new("start", Takes::Formula, "What it is set to, from 0 to 100, such as \"int / 2\". Left out: 0");
        REFRESH = Key::new("refresh", Takes::Word(Refresh::WORDS), "When it is set: as each fight or each round begins, or only in his first fight. Left out: fight");
    }
}

keys! {
    /// The keys under `[house-rules.NAME]`.
    house_rule {
        ON = Key::new("on", Takes::Flag, "Whether it is in force. Left out: true");
        N = Key::new("n", Takes::Number(-MAX_N, MAX_N), "What `n` is in its formulas. Left out: 1");
    } and quality().iter().copied()
}

keys! {
    /// The keys under `[[expect]]`.
    expectation {
        THAT = Key::new("that", Takes::Word(Figure::WORDS), "The figure that is held to it");
        BETWEEN = Key::new("between", Takes::Interval, "Its lowest and its highest. Shares go from 0 to 1");
        WHERE = Key::new("where", Takes::Paths, "The method or the varied keys of the cases that it holds for. Left out: all");
    }
}

/// The keys that name files.
pub const CHART_FILES: [Key; 2] = [WEAPONS_FILE, ARMOR_FILE];

pub fn side(side: Side) -> Key {
    [A, B][side]
}

/// The key at the end of a path whose first step is `first` and whose last is `last`, if it has several.
pub fn at_path(first: &str, last: Option<&str>) -> Option<&'static Key> {
    let outer = named(top(), first)?;
    let Some(last) = last else { return Some(outer) };

    match outer.takes {
        Takes::Side => named(combatant(), last),
        Takes::Table(keys) | Takes::Tables(keys) | Takes::ByName(keys) | Takes::Gear(keys) => {
            named(keys(), last)
        }
        _ => None,
    }
}

/// Notes an error for each key of `table` that is not `known`. Messages call the table `name`.
pub fn allow_only(table: &Node, name: &str, known: &'static [Key], notes: &mut Notes) {
    for entry in notes.ok(table.entries(name)).unwrap_or_default() {
        if named(known, &entry.key).is_none() && !notes.full() {
            notes.error(misplaced(entry, name, names(known)));
        }
    }
}

/// The problem of a key that `table` does not have. It may well belong to another.
pub fn misplaced<'a>(entry: &Entry, table: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    let homes = [
        (rules(), "under [rules], as rules."),
        (combatant(), "under [a] or [b], as a."),
        (encounter(), "in an adventure, as encounters.2."),
        (quality(), "in a quality or a house rule, as house-rules.NAME."),
        (counter(), "in a counter, as counters.NAME."),
        (tactic(), "in a tactic, as tactics.NAME."),
        (top(), "at the top of the file, above every [table], as "),
    ];

    match homes.iter().find(|(keys, _)| named(keys, &entry.key).is_some()) {
        Some((_, home)) => entry.place.problem(
            format!("unknown key `{}` in {table}", entry.written),
            format!("it belongs {home}{}", entry.key),
        ),
        None => entry.place.unknown("key", &entry.written, known),
    }
}

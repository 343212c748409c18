//! The `[counters]` of a scenario, and a combatant's own starts for them.

use std::collections::BTreeMap;

use crate::error::{Notes, Problem};
use crate::rules::character::strategy::VALUES;
use crate::rules::quality::{
    Counter, Counters, FOE, Fact, MAX_COUNT, MAX_COUNTERS, Name, Pool, Purpose, Refresh, Start,
};
use crate::scenario::keys;
use crate::scenario::read::node::{Entry, Node};

fn name(entry: &Entry) -> Result<Name, Problem> {
    let name =
        Name::new(&entry.written).map_err(|fault| entry.place.problem(fault.to_string(), "shorten it"))?;
    let refuse = |why: &str, help: &str| {
        Err(entry.place.problem(format!("a counter cannot be called `{}`: {why}", entry.written), help))
    };

    let is_a_value =
        |word: &str| Fact::called(word).is_some() || VALUES.iter().any(|(_, value)| *value == word);
    if is_a_value(name.word()) || is_a_value(&format!("{FOE}{name}")) || name.word().parse::<Pool>().is_ok() {
        return refuse(
            "formulas already have a value of that name",
            &format!("call it something else, such as my_{name}"),
        );
    }
    if name.word().starts_with(FOE) {
        return refuse(
            &format!("`{FOE}` stands for the other party"),
            "everyone has the counter, so leave that out",
        );
    }

    let said =
        Purpose::Tactic(crate::rules::language::Kind::Number).read(name.word(), Counters::Declared(&[name]));
    match said.as_ref().map(|formula| formula.values()) {
        Ok([Fact::Counter(_)]) => Ok(name),
        _ => refuse(
            "a formula would not read that as a name",
            "use a word of letters, such as luck or hit_points",
        ),
    }
}

/// Of those in `root` whose names are sound.
pub fn names(root: &Node) -> Vec<Name> {
    root.section(keys::COUNTERS.name, &mut Notes::quiet())
        .iter()
        .filter_map(|entry| name(entry).ok())
        .collect()
}

fn start(node: &Node) -> Result<Start, Problem> {
    let key = keys::START.name;
    let text = node.text(key)?;

    if text.trim().parse::<i64>().is_ok_and(|number| !(0..=MAX_COUNT.into()).contains(&number)) {
        return Err(node
            .place
            .problem(format!("`{key}` is {text}"), format!("a counter goes from 0 to {MAX_COUNT}")));
    }
    Start::new(&text).map_err(|fault| node.problem_of(key, fault))
}

fn counter(entry: &Entry, notes: &mut Notes) -> Option<Counter> {
    keys::allow_only(&entry.node, &format!("counters.{}", entry.written), keys::counter(), notes);

    let name = notes.ok(name(entry));
    let start = notes.ok(keys::START.find(&entry.node).map_or(Ok(Start::of(0)), start));
    let refresh = keys::REFRESH
        .find(&entry.node)
        .map_or(Ok(Refresh::Fight), |it| it.word(keys::REFRESH.name, Refresh::WORDS));

    Some(Counter { refresh: notes.ok(refresh)?, name: name?, start: start? })
}

pub fn read(root: &Node, notes: &mut Notes) -> Vec<Counter> {
    let entries = root.section(keys::COUNTERS.name, notes);
    if let Some(entry) = entries.get(MAX_COUNTERS) {
        notes.error(
            entry.place.problem("there are too many counters", format!("the limit is {MAX_COUNTERS}")),
        );
        return Vec::new();
    }

    entries.iter().filter_map(|entry| counter(entry, notes)).collect()
}

/// The problem of one that is not among those `declared`. Something else that is `known` may have been meant.
pub fn unknown(entry: &Entry, declared: &[Name], known: impl IntoIterator<Item = String>) -> Problem {
    let own = entry.key.strip_prefix("foe-").unwrap_or(&entry.key);

    match declared {
        [] => entry.place.problem(
            format!("unknown counter `{}`", entry.written),
            format!("declare it with a table [counters.{own}]"),
        ),
        _ => entry.place.unknown("counter", &entry.written, known),
    }
}

/// The entries of a table such as `example`, which has a value for each of some counters.
pub fn entries<'a>(node: &'a Node, key: &str, example: &str) -> Result<&'a [Entry], Problem> {
    node.entries(key).map_err(|_| {
        node.place.problem(
            format!("`{key}` takes a value for each counter"),
            format!("write it like {key} = {example}"),
        )
    })
}

/// Those that a combatant's `table` gives.
pub fn own_starts(table: &Node, declared: &[Name]) -> Result<BTreeMap<Name, Start>, Problem> {
    let Some(node) = keys::OWN_COUNTERS.find(table) else { return Ok(BTreeMap::new()) };

    let start = |entry: &Entry| {
        let counter = Counters::Declared(declared).find(&entry.written).filter(|it| !it.is_foes);
        let name =
            counter.ok_or_else(|| unknown(entry, declared, declared.iter().map(Name::to_string)))?.name;
        Ok((name, Start::of(keys::OWN_START.read_number(&entry.written, &entry.node)?)))
    };
    entries(node, keys::OWN_COUNTERS.name, "{ luck = 3 }")?.iter().map(start).collect()
}

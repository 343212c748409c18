//! What the table of a quality or a house rule says: its effects, its moments and its price.

use itertools::Itertools;

use super::counters;
use crate::error::{Notes, Problem};
use crate::rules::character::condition::Question;
use crate::rules::quality::{
    Change, Counters, Effect, Formula, Fund, Moment, Name, Pool, Price, Purpose, Quality,
};
use crate::scenario::keys;
use crate::scenario::read::node::{Entry, Node, plain_key};

pub fn formula(node: &Node, key: &str, purpose: Purpose, declared: &[Name]) -> Result<Formula, Problem> {
    purpose.read(&node.text(key)?, Counters::Declared(declared)).map_err(|fault| node.problem_of(key, fault))
}

fn change(moment: Moment, entry: &Entry, declared: &[Name]) -> Result<Change, Problem> {
    let counters = Counters::Declared(declared);
    let unknown = || counters::unknown(entry, declared, counters.all().iter().map(ToString::to_string));
    let counter = counters.find(&entry.written).ok_or_else(unknown)?;

    Change::new(moment, counter, &entry.node.text(&entry.written)?, counters)
        .map_err(|fault| entry.node.problem_of(moment.word(), fault))
}

fn fund(node: &Node, declared: &[Name]) -> Result<Fund, Problem> {
    let word = node.text(keys::PAID_FROM.name)?;
    let known = declared.iter().map(Name::word).chain(Pool::WORDS.iter().copied()).map(String::from);

    Fund::called(&word, Counters::Declared(declared))
        .ok_or_else(|| counters::unknown(&Entry::new(&word, node.clone()), declared, known))
}

/// That of a `quality` whose effects and moments have been read from `table`.
fn price(quality: &Quality, table: &Node, declared: &[Name]) -> Result<Option<Price>, Problem> {
    let cost = keys::COST.find(table);
    let Some(node) = keys::PAID_FROM.find(table) else {
        let help = "say what it is paid from, as in paid-from = \"luck\"";
        return cost.map_or(Ok(None), |cost| {
            Err(cost.place.problem(format!("`{}` has a cost, but no `paid-from`", quality.name), help))
        });
    };

    let refuse = |what: String, help: &str| {
        Err(node.place.problem(format!("the paid rule `{}` {what}", quality.name), help))
    };
    let effect = match quality.effects.keys().collect_vec()[..] {
        _ if let Some(change) = quality.changes.first() => {
            return refuse(
                format!("has a moment, `{}`", change.moment),
                "move that to a rule of its own, which is not paid for",
            );
        }
        _ if plain_key(&quality.name).parse::<Question>().is_ok() => {
            return refuse("has the name of a strategy's own condition".into(), "call it something else");
        }
        [&effect] => effect,
        [] => return refuse("has no effect to pay for".into(), "give it one, such as dodge = \"needed\""),
        ref several => {
            let what = format!("has {} effects: {}", several.len(), several.iter().join(" and "));
            return refuse(what, "a paid rule has one, so give each a rule of its own");
        }
    };

    let cost =
        cost.map(|node| formula(node, keys::COST.name, Purpose::Cost(effect), declared)).transpose()?;
    Ok(Some(Price { fund: fund(node, declared)?, cost }))
}

/// Gives `quality` all that `table` has, and leaves the rest.
pub fn amend(quality: &mut Quality, table: &Node, declared: &[Name], notes: &mut Notes) {
    let mut is_sound = true;

    for (effect, node) in
        Effect::ALL.into_iter().filter_map(|effect| Some((effect, table.get(effect.word())?)))
    {
        let formula = notes.ok(formula(node, effect.word(), Purpose::Effect(effect), declared));
        is_sound &= formula.is_some();
        quality.effects.extend(formula.map(|formula| (effect, formula)));
    }

    for (moment, node) in
        Moment::ALL.into_iter().filter_map(|moment| Some((moment, table.get(moment.word())?)))
    {
        for entry in notes.ok(counters::entries(node, moment.word(), "{ bleeding = 1 }")).unwrap_or_default()
        {
            notes.ok(change(moment, entry, declared)).into_iter().for_each(|change| quality.put(change));
        }
    }

    // A broken effect has been told of, and is not missed.
    if is_sound {
        quality.price = notes.ok(price(quality, table, declared)).flatten();
    }
}

//! The `[strategies]` of a scenario.

use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Notes, Problem};
use crate::rules::character::condition::{Condition, Question};
use crate::rules::character::strategy::{BUILT_IN, NamedStrategy};
use crate::rules::plain_name;
use crate::rules::quality::{Counters, Name, Purpose, Quality};
use crate::scenario::keys;
use crate::scenario::qualities::table::formula;
use crate::scenario::read::node::{Entry, Node, plain_key};

pub fn built_in() -> Vec<Arc<NamedStrategy>> {
    BUILT_IN.map(|row| Arc::new(NamedStrategy::sound(row))).to_vec()
}

/// What a strategy's table can name.
pub struct Named<'a> {
    pub counters: &'a [Name],
    /// The house rules, on or off, and the qualities.
    pub rules: Vec<Arc<Quality>>,
}

/// Gives `play` the condition of one `cell` of its table.
fn put(play: &mut NamedStrategy, cell: &Entry, named: &Named) -> Result<(), Problem> {
    if let (Ok(question), Some(conditions)) = (cell.key.parse::<Question>(), &mut play.conditions) {
        let condition =
            Condition::new(&cell.node.text(&cell.key)?, question, Counters::Declared(named.counters));
        conditions[question] = condition.map_err(|fault| cell.node.problem_of(&cell.key, fault))?;
        return Ok(());
    }

    let paid = named.rules.iter().filter(|rule| rule.price.is_some()).collect_vec();
    let is_it = |rule: &Quality| plain_key(&rule.name) == cell.key;
    let Some(rule) = paid.iter().find(|rule| is_it(rule)) else {
        if named.rules.iter().any(|rule| is_it(rule)) {
            let help = "give that rule one effect and a `paid-from`, or take this line out";
            return Err(cell
                .place
                .problem(format!("`{}` is no paid rule, so nobody is asked about it", cell.written), help));
        }

        let known = Question::WORDS.iter().copied().chain(paid.iter().map(|rule| &*rule.name));
        return Err(match paid[..] {
            [] => keys::misplaced(cell, &format!("strategies.{}", play.name), known),
            _ => cell.place.unknown("paid rule", &cell.written, known),
        });
    };

    let condition = formula(&cell.node, &cell.written, Purpose::Paying(rule.first_effect()), named.counters)?;
    play.spending.0.insert(rule.name.clone(), condition);
    Ok(())
}

/// Adds the strategies that are written in Rust, and then those of `root`. What a table leaves out stays as it was, or
/// in a new one is as in the default.
pub fn amend(
    plays: &mut Vec<Arc<NamedStrategy>>,
    root: &Node,
    code: &[Arc<NamedStrategy>],
    named: &Named,
    notes: &mut Notes,
) {
    let place_of = |plays: &[Arc<NamedStrategy>], name: &str| {
        plays.iter().position(|play| plain_name(&play.name) == plain_name(name))
    };

    let add =
        |plays: &mut Vec<Arc<NamedStrategy>>, play: Arc<NamedStrategy>| match place_of(plays, &play.name) {
            Some(place) => plays[place] = play,
            None => plays.push(play),
        };

    code.iter().for_each(|play| add(plays, play.clone()));

    // A broken strategy still takes its name, so that those who use it cause no second error.
    for entry in root.section(keys::STRATEGIES.name, notes) {
        let old =
            place_of(plays, &entry.written).map(|place| &*plays[place]).filter(|old| old.code.is_none());
        let mut play = old.cloned().unwrap_or_else(|| NamedStrategy::sound(BUILT_IN[0]));
        play.name =
            notes.ok(Node::new(&entry.written, &entry.place).name("a strategy's name")).unwrap_or_default();

        for cell in notes.ok(entry.node.entries(&format!("strategies.{}", entry.written))).unwrap_or_default()
        {
            notes.ok(put(&mut play, cell, named));
        }
        add(plays, play.into());
    }
}

//! The `[strategies]` of a scenario.

use std::sync::Arc;

use crate::error::{Notes, Problem};
use crate::rules::character::condition::{Condition, Question};
use crate::rules::character::strategy::{BUILT_IN, NamedStrategy};
use crate::rules::plain_name;
use crate::scenario::keys;
use crate::scenario::read::node::{Entry, Node};

pub fn built_in() -> Vec<Arc<NamedStrategy>> {
    BUILT_IN.map(|row| Arc::new(NamedStrategy::sound(row))).to_vec()
}

/// One condition of a strategy. One that amends an `old` strategy may leave it out.
fn condition(entry: &Entry, question: Question, old: Option<&NamedStrategy>) -> Result<Condition, Problem> {
    let key = question.word();
    let Some(node) = entry.node.get(key) else {
        let kept = old.and_then(|old| old.conditions.clone()).map(|conditions| conditions[question].clone());

        let help = format!("add a line such as {key} = \"{}\"", BUILT_IN[4][1 + question as usize]);
        return kept.ok_or_else(|| {
            entry.place.problem(format!("the strategy `{}` has no `{key}`", entry.written), help)
        });
    };

    Condition::new(&node.text(key)?, question).map_err(|fault| node.problem_of(key, fault))
}

/// Adds the strategies that are written in Rust, and then the scenario's.
pub fn amend(
    plays: &mut Vec<Arc<NamedStrategy>>,
    root: &Node,
    code: &[Arc<NamedStrategy>],
    notes: &mut Notes,
) {
    let place_of = |plays: &[Arc<NamedStrategy>], name: &str| {
        plays.iter().position(|play| plain_name(&play.name) == plain_name(name))
    };

    let put =
        |plays: &mut Vec<Arc<NamedStrategy>>, play: Arc<NamedStrategy>| match place_of(plays, &play.name) {
            Some(place) => plays[place] = play,
            None => plays.push(play),
        };

    code.iter().for_each(|play| put(plays, play.clone()));

    for entry in root.section(keys::STRATEGIES.name, notes) {
        keys::allow_only(&entry.node, &format!("strategies.{}", entry.written), keys::strategy(), notes);
        let old = place_of(plays, &entry.written).map(|place| &*plays[place]);
        let name = notes.ok(Node::new(&entry.written, &entry.place).name("a strategy's name"));
        let [block, reroll] = Question::ALL.map(|question| notes.ok(condition(entry, question, old)));
        // A broken strategy still takes its name, so that those who use it cause no second error.
        let play = match (block, reroll) {
            (Some(block), Some(reroll)) => NamedStrategy::written(&name.unwrap_or_default(), block, reroll),
            _ => NamedStrategy::sound([&entry.written, "false", "false"]),
        };

        put(plays, play.into());
    }
}

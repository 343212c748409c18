//! Dice and choices, where a combatant's key takes them.

use std::sync::Arc;

use crate::error::Problem;
use crate::rules::character::rolled::{MAX_CHOICES, Throw};
use crate::scenario::gear::Gear;
use crate::scenario::gear::chart::Chart;
use crate::scenario::keys::{Key, limits};
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

/// What stands for a UPP of 2D in every score.
pub const ROLLED: &str = "rolled";
pub const TWO_DICE: Throw = Throw { dice: 2, dm: 0 };

/// The items of `a or b or c`.
pub fn choices(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.split(|word| word.eq_ignore_ascii_case("or")).map(|item| item.join(" ")).collect()
}

fn items(node: &Node, key: &str) -> Result<Vec<Node>, Problem> {
    let value = node.text(key)?;
    let items = choices(&value);

    if items.len() > MAX_CHOICES {
        return Err(node
            .place
            .problem(format!("`{key}` has too many choices"), format!("the limit is {MAX_CHOICES}")));
    }
    if items.len() > 1 && items.iter().any(String::is_empty) {
        return Err(node.place.problem(
            format!("`{key}` is `{value}`, which lacks a choice"),
            "put one on each side of every `or`",
        ));
    }
    Ok(items.into_iter().map(|item| Node::new(item, &node.place)).collect())
}

/// A number, or else dice.
fn throw(key: Key, item: &Node) -> Result<Throw, Problem> {
    let name = key.name;
    let value = item.text(name)?;
    let number = key.read_number(name, item).map(|dm| Throw { dice: 0, dm });
    if number.is_ok() || text::whole_number(&value).is_some() {
        return number;
    }

    let (dice, dm) = text::damage(&value).ok_or_else(|| {
        let [low, high] = key.whole_numbers().unwrap_or_default();
        item.place.problem(
            format!("`{name}` has `{value}`, which is neither a whole number nor six-sided dice"),
            format!("give a number from {low} to {high}, dice such as \"2D\" or \"1D+6\", or a choice such as \"1 or 2\""),
        )
    })?;

    if !(1..=limits::DAMAGE_DICE.into()).contains(&dice) || dm.unsigned_abs() > limits::DM as u64 {
        let help = format!(
            "throw 1 to {} dice, with a DM of at most {} either way",
            limits::DAMAGE_DICE,
            limits::DM
        );
        return Err(item
            .place
            .problem(format!("`{name}` has the dice `{value}`, which are past the limit"), help));
    }
    Ok(Throw { dice: dice as i32, dm: dm as i32 })
}

/// What `table` gives for a key that can be rolled. A plain number is one throw of no dice.
pub fn throws(table: &Node, key: Key) -> Result<Vec<Throw>, Problem> {
    let items = key.find(table).map(|node| items(node, key.name)).transpose()?.unwrap_or_default();
    items.iter().map(|item| throw(key, item)).collect()
}

/// One piece of gear, or a choice of them.
pub fn gear<G: Gear>(node: &Node, chart: &Chart<G>) -> Result<Vec<Arc<G>>, Problem> {
    // A name may itself have an `or` in it.
    match chart.find(node) {
        Ok(gear) => Ok(vec![gear]),
        Err(_) => items(node, G::NOUN)?.iter().map(|item| chart.find(item)).collect(),
    }
}

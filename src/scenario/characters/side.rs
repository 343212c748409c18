//! From a side's tables to its members, each with a name of his own.

use super::combatant::read;
use crate::error::Notes;
use crate::rules::fight::MAX_TEAM;
use crate::rules::{Combatant, Method, Side, plain_name};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys;
use crate::scenario::read::node::Node;

pub fn members(
    node: &Node,
    side: Side,
    method: Method,
    charts: &Charts,
    notes: &mut Notes,
) -> Vec<Combatant> {
    let mut members = Vec::new();
    if node.members().is_empty() {
        notes.error(
            node.place
                .problem(format!("side {side} is empty"), format!("give it a combatant under [{side}]")),
        );
    }

    for table in node.members() {
        let count = notes.ok(keys::COUNT.number(table)).flatten();
        let who = read(table, method, charts, notes);
        members.extend(who.into_iter().flat_map(|who| vec![who; count.unwrap_or(1) as usize]));
        if members.len() > MAX_TEAM {
            notes.error(table.place.problem(
                format!("side {side} has too many members"),
                format!("the limit is {MAX_TEAM} a side"),
            ));

            break;
        }
    }

    let names: Vec<_> = members.iter().map(|who| plain_name(&who.name)).collect();
    for (place, who) in members.iter_mut().enumerate() {
        let namesakes =
            |names: &[String]| names.iter().filter(|&name| *name == plain_name(&who.name)).count();
        who.name = match (who.name.is_empty(), namesakes(&names)) {
            (true, _) if names.len() == 1 => side.to_string().to_uppercase(),
            (true, _) => format!("{}{}", side.to_string().to_uppercase(), place + 1),
            (false, 1) => continue,
            (false, _) => format!("{} {}", who.name, namesakes(&names[..=place])),
        };
    }

    members
}

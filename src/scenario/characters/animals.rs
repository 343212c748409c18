//! An animal's `hits`, and the `damage` that anyone may have in place of his weapon's.

use crate::error::Problem;
use crate::rules::Combatant;
use crate::rules::character::{Hits, MAX_HITS};
use crate::scenario::keys::limits;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;
use crate::scenario::{gear, keys};

/// The scores of an animal who is given none.
pub const USUAL_UPP: [i32; 3] = [7; 3];

/// Whether `word` has the shape of hits, if perhaps with dice for its figures.
pub fn looks_like_hits(word: &str) -> bool {
    let is_figure = |figure: &str| text::whole_number(figure).is_some() || text::damage(figure).is_some();
    word.trim_end_matches(['.', ':'])
        .split_once('/')
        .is_some_and(|(one, other)| is_figure(one) && is_figure(other))
}

pub fn hits(table: &Node) -> Result<Option<Hits>, Problem> {
    let Some(node) = keys::HITS.find(table) else { return Ok(None) };
    let value = node.text(keys::HITS.name)?;

    let figure = |figure: &str| text::whole_number(figure)?.try_into().ok();
    let read =
        |(unconscious, further)| Some(Hits { unconscious: figure(unconscious)?, further: figure(further)? });
    let hits = value.trim_end_matches('.').split_once('/').and_then(read).filter(|hits| hits.is_sound());

    hits.map(Some).ok_or_else(|| {
        let help = format!(
            "give the points that knock him out and the further points that kill him, as in \"18/11\", each up to {MAX_HITS}. \
            Throw any dice for them yourself, and in a spreadsheet format the column as text"
        );
        node.place.problem(format!("`{value}` is not an animal's hits"), help)
    })
}

/// Gives his best-skilled weapon the `damage` of his table. An animal's may be one throw of it, as tables print it.
pub fn give_damage(who: &mut Combatant, table: &Node) -> Result<(), Problem> {
    let Some(entry) = table.entry(keys::DAMAGE.name) else { return Ok(()) };
    let is_one_throw = who.hits.is_some() && text::whole_number(&entry.node.text(&entry.written)?).is_some();

    if is_one_throw {
        // The weapon keeps its dice, and gets the DM that brings their mean, rounded down, to that throw.
        let throw = entry.node.number_by(&entry.written, 0, limits::DM, text::whole_number)?;
        who.change_best_skilled(|weapon| weapon.damage_dm = throw - 7 * weapon.damage_dice / 2);
    } else {
        let damage = gear::damage(entry)?;
        who.change_best_skilled(|weapon| (weapon.damage_dice, weapon.damage_dm) = (damage.dice, damage.dm));
    }
    Ok(())
}

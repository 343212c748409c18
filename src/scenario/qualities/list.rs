//! The qualities of a combatant or of gear: a list such as `Piercing 3; Stun`, and keys that are named after them.

use super::Qualities;
use crate::error::{Notes, Problem};
use crate::rules::quality::{Held, MAX_HELD, MAX_N};
use crate::scenario::keys;
use crate::scenario::keys::Key;
use crate::scenario::read::node::{Entry, Node};
use crate::scenario::read::text;

/// How a sheet says that something has a quality, beside `true` and `yes`.
const TICKS: [&str; 7] = ["x", "y", "×", "✓", "✔", "☑", "*"];
const BLANKS: [&str; 6] = ["", "-", "--", "n", "none", "n/a"];

/// A name, and what stands between it and its number.
struct Numbered<'a> {
    name: &'a str,
    between: &'a str,
    digits: &'a str,
}

impl Numbered<'_> {
    fn of(item: &str) -> Option<Numbered<'_>> {
        let item = item.trim_end_matches([')', ' ']);
        let before_digits = item.trim_end_matches(|c: char| c.is_ascii_digit());
        let name = before_digits.trim_end_matches(|c| " -+:=(".contains(c));

        let digits = &item[before_digits.len()..];
        (!digits.is_empty()).then(|| Numbered { name, between: &before_digits[name.len()..], digits })
    }

    /// A lone dash joins the two, as in a skill. After a space it might be a minus sign instead.
    fn n(&self, item: &Node) -> Result<i32, Problem> {
        let Numbered { name, between, digits } = *self;
        let sign = match between.replace(' ', "").as_str() {
            "-" if between.starts_with(' ') && between.ends_with('-') => {
                let help =
                    format!("write {name}-{digits} for {digits}, or {name} (-{digits}) for minus {digits}");
                return Err(item
                    .place
                    .problem(format!("`{name}{between}{digits}` could mean two numbers"), help));
            }
            "-" => "",
            signs if signs.ends_with('-') => "-",
            _ => "",
        };

        Node::new(format!("{sign}{digits}"), &item.place).number_by(name, -MAX_N, MAX_N, text::whole_number)
    }
}

impl Qualities {
    /// One item of a list, or None if it names no quality.
    pub fn held(&self, item: &Node) -> Result<Option<Held>, Problem> {
        let typed = item.text(keys::HELD.name)?;
        let typed = typed.trim_end_matches('.');
        if let Some(quality) = self.get(typed).filter(|_| !typed.ends_with('-')) {
            return Ok(Some(Held { quality: quality.clone(), n: 1 }));
        }

        let Some(numbered) = Numbered::of(typed) else { return Ok(None) };
        self.get(numbered.name)
            .map(|quality| Ok(Held { quality: quality.clone(), n: numbered.n(item)? }))
            .transpose()
    }

    pub fn unknown(&self, item: &Node) -> Problem {
        let typed = item.text("").unwrap_or_default();
        let name = Numbered::of(&typed).map_or(&*typed, |numbered| numbered.name);
        item.place.unknown("quality", name, self.names())
    }

    pub fn list(&self, node: &Node) -> Result<Vec<Held>, Problem> {
        let mut items = node.items(keys::HELD.name)?;
        items.retain(|item| !item.text("").is_ok_and(|text| is_blank(&text) && self.get(&text).is_none()));
        check_length(items.len(), node)?;

        items.iter().map(|item| self.held(item)?.ok_or_else(|| self.unknown(item))).collect()
    }

    /// Applies each key of `table` that is named after a quality, and is not one of those `known` already.
    pub fn apply_named(
        &self,
        list: &mut Vec<Held>,
        table: &Node,
        known: &'static [Key],
    ) -> Result<(), Problem> {
        for entry in table.entries("")?.iter().filter(|entry| keys::named(known, &entry.key).is_none()) {
            let Some(quality) = self.get(&entry.key) else { continue };

            list.retain(|held| held.name() != quality.name);
            list.extend(n_of(entry)?.map(|n| Held { quality: quality.clone(), n }));
        }

        check_length(list.len(), table)
    }

    /// Notes an error for each key of `table` that is neither `known` nor a quality. Messages call it `name`.
    pub fn allow_beside(&self, table: &Node, name: &str, known: &'static [Key], notes: &mut Notes) {
        for entry in notes.ok(table.entries(name)).unwrap_or_default() {
            if keys::named(known, &entry.key).is_none() && self.get(&entry.key).is_none() && !notes.full() {
                notes.error(keys::misplaced(entry, name, keys::names(known).into_iter().chain(self.names())));
            }
        }
    }

    /// The same list, with each quality as it is defined here.
    pub fn redefined(&self, list: &[Held]) -> Vec<Held> {
        let defined =
            |held: &Held| Held { quality: self.get(held.name()).unwrap_or(&held.quality).clone(), n: held.n };
        list.iter().map(defined).collect()
    }
}

fn is_blank(text: &str) -> bool {
    BLANKS.contains(&&*text.to_lowercase()) || text::flag(text) == Some(false)
}

/// None where the cell says that he does not have the quality, as a 0 does too.
fn n_of(Entry { node, written, .. }: &Entry) -> Result<Option<i32>, Problem> {
    let cell = node.text(written)?;

    if is_blank(&cell) {
        Ok(None)
    } else if text::flag(&cell).is_some() || TICKS.contains(&&*cell.to_lowercase()) {
        Ok(Some(1))
    } else if text::whole_number(&cell).is_some() {
        Ok(Some(node.number_by(written, -MAX_N, MAX_N, text::whole_number)?).filter(|&n| n != 0))
    } else {
        let help =
            "give a whole number, or yes or no. If this is not about that quality, give it another name";
        Err(node
            .place
            .problem(format!("`{written}` is a quality, and `{cell}` does not say how much of it"), help))
    }
}

fn check_length(length: usize, node: &Node) -> Result<(), Problem> {
    if length > MAX_HELD {
        return Err(node
            .place
            .problem("there are too many qualities", format!("the limit is {MAX_HELD} in a list")));
    }
    Ok(())
}

//! A character as Traveller's books, forums and generators print him.
//!
//! Every part of a stat block becomes an [`Item`], which is used or passed over. First the [`particulars`]
//! are taken out, wherever they stand. Then the [`head`] is found, up to his UPP, and the rest is his [`kit`].

mod animal;
mod head;
mod kit;
mod labels;
mod particulars;
mod table;

use super::phrases;
use super::phrases::{Part, Token};
use super::roster::Roster;
use super::skills::Skill;
use crate::error::{Notes, Place, Problem};
use crate::scenario::gear::catalogue::Charts;
use crate::scenario::keys::limits;
use crate::scenario::read::node::Node;

#[derive(Clone, Debug)]
enum Item {
    /// Any key of a combatant, such as `upp`, `count` or `morale`.
    Key {
        key: String,
        value: String,
    },
    /// They only count for one who is `military`.
    Terms(String),
    Skill(Part),
    Weapon(String),
    Armor(String),
    /// As an item of a list of them.
    Quality(String),
    /// Dice beside a weapon, which its chart overrules.
    Damage(String),
    PassedOver(String),
    /// It is passed over, though it looks as if it bears on a fight.
    Doubtful {
        typed: String,
        help: String,
    },
}

impl Item {
    fn key(key: &str, value: impl ToString) -> Item {
        Item::Key { key: key.to_string(), value: value.to_string() }
    }

    fn doubtful(typed: impl ToString, help: impl ToString) -> Item {
        Item::Doubtful { typed: typed.to_string(), help: help.to_string() }
    }
}

/// Whether `text` has hits in it, as the line of an animal table does.
pub fn has_hits(text: &str) -> bool {
    animal::find_hits(&phrases::tokens(text)).is_some()
}

/// What stat blocks are read against.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub charts: &'a Charts,
    pub roster: &'a Roster,
    pub place: &'a Place,
}

impl Reader<'_> {
    /// The end of a line parts two phrases, unless it falls inside a list or a name.
    fn tokens(&self, block: &str) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut is_in_list = false;

        for line in block.split(['\n', '\r']).map(phrases::tokens) {
            let across = itertools::chain!(tokens.last(), line.first()).cloned().collect::<Vec<_>>();
            let is_in_name = phrases::parts(&across).first().is_some_and(|part| {
                part.words.len() == 2
                    && (Skill::of(part, self.charts).is_some()
                        || self.charts.armors.get(&part.name()).is_some())
            });

            if line.is_empty() || !(is_in_list || is_in_name) {
                tokens.push(Token::Gap);
            }
            is_in_list = line.contains(&Token::Comma);
            tokens.extend(line);
        }

        tokens.into_iter().skip_while(|token| *token == Token::Gap).collect()
    }

    /// The row of the roster that `tokens` name, with the items of the count and of what follows a comma.
    fn in_roster(&self, tokens: &[Token]) -> Result<Option<(&Node, Vec<Item>)>, Problem> {
        let comma = tokens.iter().position(|token| *token == Token::Comma);

        for (name, changes) in
            [Some(tokens.len()), comma].into_iter().flatten().map(|end| tokens.split_at(end))
        {
            let mut items = Vec::new();
            let uncounted = || self.roster.get(&phrases::typed(&head::take_count(name, &mut items)));
            let Some(row) = self.roster.get(&phrases::typed(name)).or_else(uncounted) else { continue };

            let changes = particulars::take(changes, &mut items).tokens;
            self.read_kit(&self.take_lone_upp(changes, &mut items), &mut items)?;
            return Ok(Some((row, items)));
        }

        Ok(None)
    }

    /// The combatant's table for a stat block, or for a name in the roster with any changes after a comma.
    pub fn read(&self, block: &str, notes: &mut Notes) -> Result<Node, Problem> {
        if block.chars().count() > limits::STAT_BLOCK_LENGTH {
            let help = format!("the limit is {} characters", limits::STAT_BLOCK_LENGTH);
            return Err(self.place.problem("the stat block is too long", help));
        }

        let tokens = self.tokens(&block.replace("\r\n", "\n"));
        if let Some((row, items)) = self.in_roster(&tokens)? {
            return self.table(Node { place: self.place.clone(), ..row.clone() }, &items, notes);
        }

        self.read_onto(Node::empty_table(self.place), &tokens, notes)
    }

    /// The table of an animal whose `line` is put together from a row of a roster. `row` has its other cells.
    pub fn read_line(&self, row: Node, line: &str, notes: &mut Notes) -> Result<Node, Problem> {
        self.read_onto(row, &self.tokens(line), notes)
    }

    fn read_onto(&self, table: Node, tokens: &[Token], notes: &mut Notes) -> Result<Node, Problem> {
        let mut items = Vec::new();
        let line = particulars::take(&self.without_labels(tokens), &mut items);

        match animal::find_hits(&line.tokens).filter(|_| !self.has_upp(&line)) {
            Some(hits) => self.read_animal(&line.tokens, hits, &mut items)?,
            None => {
                items.clear();
                let rest = particulars::take(tokens, &mut items);
                self.read_kit(&self.read_head(&rest, &mut items)?, &mut items)?
            }
        }
        self.table(table, &items, notes)
    }
}

//! Who wins one case, and how soon.

use itertools::Itertools;

use crate::prose::any_listed;
use crate::rules::{Case, Combatant, Side};
use crate::study::odds::Odds;
use crate::study::parts::words::size::is_small;
use crate::study::parts::words::wording::{whole, within};

pub struct Verdict {
    pub odds: Odds,
    favourite: Option<Side>,
}

impl Verdict {
    /// A side is the favourite only if that is clear at `z`.
    pub fn of(odds: &Odds, z: f64) -> Verdict {
        Verdict { odds: odds.clone(), favourite: odds.figures.favourite(z) }
    }

    /// The favourite, unless his lead is too small to feel.
    pub fn clear_favourite(&self) -> Option<Side> {
        self.favourite.filter(|_| !is_small((self.odds.a_win().value - self.odds.b_win().value) / 2.0))
    }

    /// Who wins, without a capital.
    pub fn lead(&self) -> String {
        let wins = |side| whole(self.odds.figures.win(side));
        let name = |side| with_members(&self.odds.entry.case, side);

        match self.favourite {
            _ if self.odds.mean_rounds().is_none() => "nobody wins: every fight is a stalemate.".to_string(),
            Some(side) if self.clear_favourite().is_none() => {
                format!(
                    "the fight is nearly even: {} has a small lead, and wins {} of fights to {}.",
                    name(side),
                    wins(side),
                    wins(side.other())
                )
            }
            Some(side) => format!(
                "{} is the favourite, and wins {} of fights to {}.",
                name(side),
                wins(side),
                wins(side.other())
            ),
            None => {
                let [a, b] = Side::ALL.map(|side| format!("{} wins {}", name(side), wins(side)));
                format!("there is no clear favourite: {a}, and {b}.")
            }
        }
    }

    pub fn length(&self) -> Option<String> {
        let is_ever_decided = self.odds.mean_rounds().is_some();
        is_ever_decided.then(|| format!("A fight lasts {:.1} rounds on average.", self.odds.length()))
    }
}

/// A side's name, and for a team who is in it: "side a (Ana and Bo)".
pub fn with_members(case: &Case, side: Side) -> String {
    let name = within(&case.side_name(side));
    let stem = |who: &Combatant| {
        who.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim().to_string()
    };
    let groups = case.sides[side].iter().map(stem).dedup_with_count().filter(|(_, stem)| stem.len() > 1);
    let members = groups.map(|(count, stem)| if count > 1 { format!("{stem} ×{count}") } else { stem });

    match any_listed(members, 3).filter(|_| case.sides[side].len() > 1) {
        Some(members) => format!("{name} ({members})"),
        None => name,
    }
}

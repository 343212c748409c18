//! What each ruling changes: wins, length and deaths.

use super::Rulings;
use super::plan::Ruling;
use crate::order::Order;
use crate::rules::setting::Origin;
use crate::rules::{Harm, Side};
use crate::stats::{Difference, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{Change, Odds};

/// The answer to [`Rulings`].
pub struct Effects {
    pub(super) cases: Vec<OfCase>,
    /// A finding must be clear at this.
    pub(super) z: f64,
}

/// One setting turned: a row of rulings.csv.
#[derive(Clone, Debug)]
pub struct Effect {
    pub(super) ruling: Ruling,
    pub(super) origin: Option<Origin>,
    pub(super) odds: Odds,
    pub(super) wins: Difference,
    pub(super) length: Difference,
    pub(super) mean_rounds: Option<Difference>,
    pub(super) deaths: Difference,
    changes_favourite: bool,
}

/// The rulings of one case of the scenario.
pub(super) struct OfCase {
    pub base: Odds,
    pub favourite: Option<Side>,
    /// The largest change in wins comes first.
    pub effects: Vec<Effect>,
    pub on_wins: Option<Largest>,
    pub assumed_on_wins: Option<Largest>,
    pub on_length: Option<Largest>,
    pub on_deaths: Option<Largest>,
}

/// The largest clear change in something.
pub(super) struct Largest {
    pub ruling: Ruling,
    pub odds: Odds,
    pub change: Difference,
}

impl Effect {
    /// The setting's key under `[rules]`, or a house rule's whole path, such as `house-rules.criticals.on`.
    pub fn setting(&self) -> &str {
        &self.ruling.key
    }

    /// The value that it was turned to.
    pub fn value(&self) -> &str {
        &self.ruling.value
    }

    /// The odds with that value.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// How much more often side a wins with it.
    pub fn a_win_change(&self) -> Change {
        Change::of(self.wins)
    }

    /// Whether it clearly makes another side the favourite.
    pub fn changes_favourite(&self) -> bool {
        self.changes_favourite
    }

    pub(super) fn standing(&self) -> &'static str {
        self.origin.map_or("house rule", Origin::word)
    }

    fn of(ruling: Ruling, odds: Odds, given: &Odds, z: f64) -> Effect {
        let [figures, base] = [&odds.figures, &given.figures];
        let changes_favourite = odds.favourite(z).is_some_and(|side| match given.favourite(z) {
            Some(before) => before != side,
            None => figures.score(Side::A).minus(base.score(Side::A)).is_clear(z),
        });

        Effect {
            origin: ruling.origin_in(odds.entry.case.method),
            wins: figures.a_win().minus(base.a_win()),
            length: figures.length().minus(base.length()),
            mean_rounds: figures.mean_rounds().zip(base.mean_rounds()).map(|(now, before)| now.minus(before)),
            deaths: figures.harm_in_all(Harm::Dead).minus(base.harm_in_all(Harm::Dead)),
            changes_favourite,
            ruling,
            odds,
        }
    }
}

impl Effects {
    /// Every ruling: by the scenario's case, and then the largest change in wins first.
    pub fn all(&self) -> impl Iterator<Item = &Effect> {
        self.cases.iter().flat_map(|case| &case.effects)
    }

    pub(super) fn of(inquiry: &Inquiry<Rulings>) -> Effects {
        let z = z_among(3 * inquiry.record.entries.len());
        Effects { cases: inquiry.groups().into_iter().map(|group| OfCase::of(group, z)).collect(), z }
    }
}

impl OfCase {
    /// The first of `group` is the case as given.
    fn of(group: Vec<Labelled<Option<Ruling>>>, z: f64) -> OfCase {
        let base = group[0].odds.clone();
        let effect = |Labelled { label, odds }| Some(Effect::of(label?, odds, &base, z));
        let mut effects: Vec<Effect> = group.into_iter().filter_map(effect).collect();
        effects.order_by(|x, y| y.wins.cmp_size(x.wins));

        let largest = |change: fn(&Effect) -> Option<Difference>| {
            let clear = |effect: &Effect| {
                Some(Largest {
                    change: change(effect)?.if_clear(z)?,
                    ruling: effect.ruling.clone(),
                    odds: effect.odds.clone(),
                })
            };
            effects.iter().filter_map(clear).max_by(|x, y| x.change.cmp_size(y.change))
        };

        OfCase {
            favourite: base.favourite(z),
            on_wins: largest(|effect| Some(effect.wins)),
            assumed_on_wins: largest(|effect| {
                (effect.origin == Some(Origin::Assumed)).then_some(effect.wins)
            }),
            on_length: largest(|effect| Some(effect.length)),
            on_deaths: largest(|effect| Some(effect.deaths)),
            base,
            effects,
        }
    }
}

//! Who wins one case, and how soon.

use itertools::Itertools;

use crate::claim::{Claim, Test};
use crate::engine::sameness;
use crate::prose::{any_listed, counted};
use crate::rules::{Case, Combatant, Side};
use crate::scenario::Figure;
use crate::stats::Estimate;
use crate::study::odds::Odds;
use crate::study::parts::words::size::{FELT, is_small};
use crate::study::parts::words::wording::{whole, within};

/// From this share on, it is nearly every fight.
const NEARLY_ALL: f64 = 0.95;
const ENDINGS: [Figure; 4] = [Figure::AWin, Figure::BWin, Figure::BothDown, Figure::Stalemate];

/// What a case comes to.
#[derive(Clone, Copy, PartialEq)]
enum Gist {
    /// It is commoner than either side's win.
    Draw(Figure),
    Mirror,
    Favourite(Side),
    SmallLead(Side),
    Level,
}

pub struct Verdict {
    pub odds: Odds,
    gist: Gist,
    favourite: Option<Side>,
}

impl Verdict {
    /// A side is the favourite only if that is clear at `z`.
    pub fn of(odds: &Odds, z: f64) -> Verdict {
        let share = |figure: &Figure| odds.figures.get(*figure).map_or(0.0, |share| share.value);
        let commonest = ENDINGS.into_iter().rev().max_by(|one, other| share(one).total_cmp(&share(other)));
        let favourite = odds.favourite(z);

        let gist = match (commonest, favourite) {
            (Some(draw @ (Figure::BothDown | Figure::Stalemate)), _) => Gist::Draw(draw),
            (_, Some(side)) if is_small(odds.figures.score(side).value - 0.5) => Gist::SmallLead(side),
            (_, Some(side)) => Gist::Favourite(side),
            _ if sameness::is_mirror(&odds.entry.case) => Gist::Mirror,
            _ => Gist::Level,
        };
        Verdict { odds: odds.clone(), gist, favourite }
    }

    /// The side whose win is the commonest outcome, unless its lead is too small to feel.
    pub fn clear_favourite(&self) -> Option<Side> {
        if let Gist::Favourite(side) = self.gist { Some(side) } else { None }
    }

    /// What makes `ending` the commonest.
    fn is_commonest(&self, ending: Figure) -> [Test; 4] {
        ENDINGS.map(|other| (self.odds.sum(ending) - self.odds.sum(other)).at_least(0.0))
    }

    /// What makes `side` the favourite.
    pub fn is_favourite(&self, side: Side) -> impl Iterator<Item = Test> {
        self.is_commonest(Figure::win(side)).into_iter().chain([self.odds.lead(side).at_least(FELT)])
    }

    fn draw(&self, draw: Figure) -> Claim {
        let share = self.odds.figures.get(draw).expect("every share exists");
        let percent = whole(share);

        let (how_often, least) = match share.value {
            1.0 => ("every fight ends", 1.0),
            NEARLY_ALL.. => ("nearly every fight ends", NEARLY_ALL),
            0.5.. => ("most fights end", 0.5),
            _ => ("a fight most often ends", 0.0),
        };
        let text = match draw {
            Figure::BothDown => format!("{how_often} with nobody standing: both sides go down in {percent}."),
            _ => {
                let limit = counted(self.odds.figures.max_rounds, "round");
                format!("{how_often} in a stalemate: {percent} are undecided after {limit}.")
            }
        };
        Claim::new(text, self.is_commonest(draw).into_iter().chain([self.odds.sum(draw).at_least(least)]))
    }

    /// The commonest outcome, without a capital.
    pub fn lead(&self) -> Claim {
        let wins = |side| whole(self.odds.figures.win(side));
        let name = |side| with_members(&self.odds.entry.case, side);
        let either = whole(Estimate::share((self.odds.a_win().value + self.odds.b_win().value) / 2.0, None));

        match self.gist {
            Gist::Draw(draw) => self.draw(draw),
            Gist::Mirror => {
                format!("the two sides are the same, and each wins about {either} of fights.").into()
            }
            Gist::Level => {
                format!("there is no clear favourite: each side wins about {either} of fights.").into()
            }
            Gist::SmallLead(side) => Claim::new(
                format!(
                    "the fight is nearly even: {} has a small lead, and wins {}.",
                    name(side),
                    wins(side)
                ),
                [self.odds.lead(side).between(0.0, FELT)],
            ),
            Gist::Favourite(side) => Claim::new(
                format!("{} is the favourite, and wins {} of fights.", name(side), wins(side)),
                self.is_favourite(side),
            ),
        }
    }

    /// What no table of outcomes has: who takes the fights that are won where few are, or else how soon they end.
    pub fn detail(&self) -> Option<Claim> {
        if let (Gist::Draw(_), Some(side)) = (self.gist, self.favourite) {
            let [own, foes] = [side, side.other()].map(|side| self.odds.figures.win(side).value);
            let share = whole(Estimate::share(own / (own + foes), None));
            let text = format!(
                "Of the fights that someone wins, {} takes {share}.",
                with_members(&self.odds.entry.case, side)
            );
            return Some(Claim::new(text, [self.odds.lead(side).at_least(0.0)]));
        }

        Some(match self.odds.figures.over_by(0.5)? {
            1 => "Most fights are over in the first round.".to_string().into(),
            round => format!("Half of the fights are over by round {round}.").into(),
        })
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

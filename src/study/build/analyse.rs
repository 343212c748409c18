//! The builds in order, who is tied, and which score is the dump stat.

use itertools::Itertools;

use super::Build;
use super::builds::Character;
use super::plan::{Bout, Terms};
use super::search::LEAST_SHARE;
use crate::claim::Sum;
use crate::order::Order;
use crate::rules::Side;
use crate::rules::character::Characteristic;
use crate::stats::{Estimate, Game, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::{EntryRef, Odds, Share};

/// The answer to [`Build`].
pub struct Rankings {
    pub(super) terms: Terms,
    pub(super) cases: Vec<Ranking>,
}

/// The builds in one case of the scenario, the best first.
pub(super) struct Ranking {
    pub builds: Vec<Ranked>,
    /// How the builds that met each other did, in the order of their first bouts.
    pub pool: Option<Pool>,
}

pub(super) struct Pool {
    pub characters: Vec<Character>,
    pub game: Game,
}

/// One build: a row of build.csv.
#[derive(Clone, Debug)]
pub struct Ranked {
    pub(super) character: Character,
    /// One of his bouts.
    pub(super) entry: EntryRef,
    pub(super) score: Estimate,
    is_tied: bool,
    share: Option<f64>,
}

impl Ranked {
    /// His STR, DEX and END.
    pub fn scores(&self) -> [i32; 3] {
        self.entry.case.sides[Side::A][0].upp
    }

    /// The name of his weapon.
    pub fn weapon(&self) -> &str {
        &self.character.weapon
    }

    /// The name of his armor.
    pub fn armor(&self) -> &str {
        &self.character.armor
    }

    /// The method that he fought by.
    pub fn method(&self) -> &str {
        self.entry.case.method.word()
    }

    /// His wins and half of the draws: against side b, or against the best mix of builds.
    pub fn a_score(&self) -> Share {
        Share::of(self.score)
    }

    /// Whether he is the best, or cannot be told from it.
    pub fn is_tied(&self) -> bool {
        self.is_tied
    }

    /// Against builds, how much of the best mix he is.
    pub fn share(&self) -> Option<f64> {
        self.share
    }

    fn leans(&self, score: Characteristic, way: f64) -> bool {
        let even = f64::from(self.scores().iter().sum::<i32>()) / 3.0;
        way * (f64::from(self.scores()[score]) - even) >= 2.0
    }

    /// His win rate less a half, for the test of a claim. Against builds it rests on a mix, and there is none.
    pub(super) fn lead(&self) -> Option<Sum> {
        Some(Odds::of(self.entry.clone()).filter(|_| self.share.is_none())?.lead(Side::A))
    }

    /// What his gear costs.
    pub(super) fn price(&self) -> i64 {
        let who = &self.entry.case.sides[Side::A][0];
        [who.weapon.price, who.armor.price].into_iter().flatten().map(i64::from).sum()
    }
}

impl Rankings {
    /// Every build that is listed: by the scenario's case, and then the best first. With credits, these are the
    /// leaders, every split with the best's gear, and all other gear with the split that suits it.
    pub fn all(&self) -> impl Iterator<Item = &Ranked> {
        self.cases.iter().flat_map(|case| &case.builds)
    }

    /// The best build in each of the scenario's cases.
    pub fn best(&self) -> impl Iterator<Item = &Ranked> {
        self.cases.iter().map(Ranking::best)
    }

    pub(super) fn of(inquiry: &Inquiry<Build>) -> Rankings {
        Rankings {
            terms: inquiry.memo,
            cases: inquiry.groups().iter().map(|bouts| Ranking::of(bouts)).collect(),
        }
    }
}

impl Pool {
    fn of(rows: &[&[Labelled<Bout>]]) -> Option<Pool> {
        let characters: Vec<Character> =
            rows[0].iter().map(|bout| bout.label.foe.clone()).collect::<Option<_>>()?;
        let scores = |row: &&[Labelled<Bout>]| {
            (row.len() == characters.len())
                .then(|| row.iter().map(|bout| bout.odds.figures.score(Side::A)).collect())
        };

        let scores = rows.get(..characters.len())?.iter().map(scores).collect::<Option<_>>()?;
        Some(Pool { characters, game: Game::among_equals(scores) })
    }
}

impl Ranking {
    fn of(bouts: &[Labelled<Bout>]) -> Ranking {
        let rows = bouts.chunk_by(|one, other| one.label.own == other.label.own).collect_vec();
        let pool = Pool::of(&rows);
        let mix = pool.as_ref().and_then(|pool| pool.game.equilibrium()).map(|equilibrium| equilibrium.mix);

        let ranked = |(place, row): (usize, &&[Labelled<Bout>])| {
            let own_scores = row.iter().map(|bout| bout.odds.figures.score(Side::A)).collect_vec();
            let scores = pool.as_ref().and_then(|pool| pool.game.0.get(place)).unwrap_or(&own_scores);

            Ranked {
                character: row[0].label.own.clone(),
                entry: row[0].odds.entry.clone(),
                score: mix
                    .as_ref()
                    .map_or(scores[0], |mix| Estimate::blend(scores.iter().copied().zip(mix.clone()))),
                is_tied: false,
                share: mix
                    .as_ref()
                    .map(|mix| mix.get(place).copied().filter(|&share| share > LEAST_SHARE).unwrap_or(0.0)),
            }
        };
        let mut builds = rows.iter().enumerate().map(ranked).collect_vec();
        let standing = |build: &Ranked| [build.share.unwrap_or(0.0), build.score.value];
        builds.order_by(|one, other| {
            standing(other).partial_cmp(&standing(one)).unwrap_or(std::cmp::Ordering::Equal)
        });

        let z = z_among(builds.len());
        let best = builds[0].score;
        builds.iter_mut().for_each(|build| build.is_tied = !build.score.minus(best).clearly_less(z));
        Ranking { builds, pool }
    }

    pub fn best(&self) -> &Ranked {
        &self.builds[0]
    }

    pub fn tied(&self) -> impl Iterator<Item = &Ranked> {
        self.builds.iter().filter(|build| build.is_tied)
    }

    /// The builds that the best mix has.
    pub fn played(&self) -> impl Iterator<Item = &Ranked> {
        self.builds.iter().filter(|build| build.share > Some(0.0))
    }

    /// The builds that have the best's gear: one for each split.
    pub fn splits(&self) -> impl Iterator<Item = &Ranked> + Clone {
        let best = self.best();
        self.builds
            .iter()
            .filter(move |build| (build.weapon(), build.armor()) == (best.weapon(), best.armor()))
    }

    /// The split with the best's gear that spreads the points most evenly.
    pub fn most_even(&self) -> &Ranked {
        let unevenness = |build: &&Ranked| build.scores().iter().map(|score| score * score).sum::<i32>();
        self.splits().min_by_key(unevenness).unwrap_or(self.best())
    }

    /// The scores that the best keeps at least two points below an even split.
    pub fn neglected(&self) -> Vec<Characteristic> {
        Characteristic::ALL.into_iter().filter(|&score| self.best().leans(score, -1.0)).collect()
    }

    /// The scores that the best, and every build tied with it, keep at least two points from an even split: below it
    /// for a `way` of -1, and above it for 1.
    pub fn leaning(&self, way: f64) -> Vec<Characteristic> {
        let leans = |&score: &Characteristic| self.tied().all(|build| build.leans(score, way));
        Characteristic::ALL.into_iter().filter(leans).collect()
    }
}

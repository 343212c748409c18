//! Races the builds against side b, or against each other.

use itertools::Itertools;

use super::builds::Builds;
use crate::engine::BLOCK;
use crate::error::{Error, Result};
use crate::order::Ordered;
use crate::rules::{Case, Side};
use crate::run::{Figures, Heats, Racer};
use crate::stats::{Estimate, Game, z_among};

/// At most so many builds that cannot be told from the best get all their fights.
const MOST_CONTENDERS: usize = 24;
/// The most builds that fight each other.
const LARGEST_POOL: usize = 12;
/// The pool has at least so many of the best replies to its mix, so that a lone champion has rivals.
const SMALLEST_POOL: usize = 6;
/// For each pair of the pool, while it is still growing.
const PAIR_FIGHTS: u64 = 4 * BLOCK;
/// A share of the mix below this is the solver's rounding.
pub const LEAST_SHARE: f64 = 1e-6;

/// Builds by their numbers.
pub struct Found {
    /// The best, and those that cannot be told from it. Against builds, they are the pool.
    pub contenders: Vec<usize>,
    /// Every split with the best's gear, and every kit with the split that suits it best.
    pub others: Vec<Other>,
}

pub struct Other {
    pub number: usize,
    /// How many it took to tell him from the best.
    pub fights: u64,
}

pub struct Searcher<'a> {
    pub racer: Racer<'a>,
    pub heats: Heats,
    pub builds: &'a Builds,
    pub case: &'a Case,
}

/// A foe, and how often he is met. Side b has no number.
#[derive(Clone, Copy)]
struct Foe {
    number: Option<usize>,
    share: f64,
}

pub fn bout(case: &Case, builds: &Builds, number: usize, foe: Option<usize>) -> Case {
    let mut case = case.clone();
    case.sides[Side::A] = vec![builds.fighter(number)];
    foe.into_iter().for_each(|foe| case.sides[Side::B] = vec![builds.fighter(foe)]);
    case
}

fn score(cases: &[Figures], foes: &[Foe]) -> Estimate {
    Estimate::blend(cases.iter().zip(foes).map(|(figures, foe)| (figures.score(Side::A), foe.share)))
}

impl Searcher<'_> {
    /// Races every build against `foes`. A runner's number is his build's.
    fn best_against(&mut self, foes: &[Foe]) -> Result<Vec<usize>> {
        self.racer.start_over(self.heats);
        let Searcher { case, builds, .. } = *self;
        let enter = |number| {
            let foes = foes.iter().map(|foe| foe.number).collect_vec();
            self.racer
                .enter(foes.len(), move || foes.iter().map(|&foe| bout(case, builds, number, foe)).collect())
        };
        let field = (0..builds.count()).map(enter).collect();

        self.racer.best(field, |cases| score(cases, foes))
    }

    /// All who were measured in the last race, which was against `foes`. The best come first.
    fn standings(&self, leaders: &[usize], foes: &[Foe]) -> Vec<usize> {
        let scored = (0..self.builds.count())
            .filter_map(|number| Some((number, score(&self.racer.figures(number)?, foes).value)));
        let ranked = scored.ordered_by(|(_, one), (_, other)| other.total_cmp(one)).map(|(number, _)| number);
        leaders.iter().copied().chain(ranked).unique().collect()
    }

    fn found(&self, contenders: Vec<usize>, standings: &[usize]) -> Result<Found> {
        let &best = contenders.first().ok_or_else(|| Error::interrupted("nothing was written"))?;
        let of_each_kit = standings.iter().copied().unique_by(|&number| self.builds.kit_of(number));
        let others = self
            .builds
            .with_same_kit(best)
            .chain(of_each_kit)
            .unique()
            .filter(|number| !contenders.contains(number));

        let other = |number| Other { number, fights: self.racer.fights_of(number) };
        Ok(Found { others: others.map(other).collect(), contenders })
    }

    pub fn against_b(&mut self) -> Result<Found> {
        let side_b = [Foe { number: None, share: 1.0 }];
        let mut leaders = self.best_against(&side_b)?;
        leaders.truncate(MOST_CONTENDERS);

        let standings = self.standings(&leaders, &side_b);
        self.found(leaders, &standings)
    }

    /// A pool starts from the best against side b. As long as some build clearly beats the pool's best mix, it
    /// joins the pool. So the mix holds against every build, and not only against those that it has met.
    pub fn against_builds(&mut self) -> Result<Found> {
        let mut found = self.against_b()?;
        let mut pool = vec![found.contenders[0]];
        let z = z_among(self.builds.count() * self.heats.looks());

        while let Some(mix) = self.best_mix(&pool)? {
            let replies = self.best_against(&mix)?;
            if self.racer.is_halted() {
                break;
            }

            let standings = self.standings(&replies, &mix);
            let in_mix = mix.iter().filter_map(|foe| foe.number);
            let rivals =
                in_mix.chain(standings.iter().copied()).unique().take(SMALLEST_POOL.max(mix.len() + 1));
            found = self.found(rivals.collect(), &standings)?;

            let beats_it = |&number: &usize| {
                let cases = self.racer.figures(number).unwrap_or_default();
                score(&cases, &mix).minus(Estimate::with_error(0.5, 0.0)).clearly_more(z)
            };
            let challengers =
                replies.iter().copied().filter(|number| !pool.contains(number)).filter(beats_it);
            let challengers = challengers.take(2).collect_vec();
            if challengers.is_empty() || pool.len() >= 3 * LARGEST_POOL {
                break;
            }
            pool.extend(challengers);
        }
        Ok(found)
    }

    /// The mix of `pool` that none of them can beat, the most played first. There is none if the search is halted.
    fn best_mix(&mut self, pool: &[usize]) -> Result<Option<Vec<Foe>>> {
        let fights = PAIR_FIGHTS.min(self.heats.most);
        self.racer.start_over(Heats { first: fights, most: fights, ..self.heats });
        let row = |&number: &usize| {
            pool.iter().map(|&foe| bout(self.case, self.builds, number, Some(foe))).collect()
        };
        let field = pool
            .iter()
            .map(row)
            .collect_vec()
            .into_iter()
            .map(|cases| self.racer.enter_cases(cases))
            .collect();
        self.racer.race(field, |_, field| field)?;

        let scores = |runner| Some(self.racer.figures(runner)?.iter().map(|it| it.score(Side::A)).collect());
        let game = (0..pool.len()).map(scores).collect::<Option<_>>().map(Game::among_equals);
        let Some(equilibrium) = game.and_then(|game| game.equilibrium()) else { return Ok(None) };

        let mix =
            pool.iter().zip(equilibrium.mix).map(|(&number, share)| Foe { number: Some(number), share });
        let played = mix
            .filter(|foe| foe.share > LEAST_SHARE)
            .ordered_by(|one, other| other.share.total_cmp(&one.share));
        Ok(Some(played.take(LARGEST_POOL).collect()))
    }
}

//! The racer that every search shares: candidates fight in heats of growing length, and after each heat those
//! that are clearly out of the running drop out.
//!
//! Its dice are never those of a record's own cases. So a search picks with the racer, and reports from the record.

use itertools::Itertools;
use rayon::prelude::*;

use super::blocks::{self, Progress, Shard};
use super::score::Score;
use super::{Figures, Machine, solve};
use crate::error::Result;
use crate::order::Ordered;
use crate::rules::Case;
use crate::stats::{Estimate, z_among};

/// Each heat brings a runner to this many times his fights so far.
pub const GROWTH: u64 = 4;
/// Exact odds are worked out for so many runners at a time, so that an interrupted search has some.
const SOLVED_TOGETHER: usize = 32;
/// The cases that are in memory together have about so many fighters.
const FIGHTERS_TOGETHER: usize = 8192;

/// How long a race goes on. Fights are for each case of a runner.
#[derive(Clone, Copy)]
pub struct Heats {
    /// Everyone has these after the first heat.
    pub first: u64,
    pub most: u64,
    /// All the fights of a later heat together. Where that is too few for the field, its tail stays behind.
    pub budget: u64,
    /// The first heat solves everyone instead.
    pub is_exact: bool,
}

impl Heats {
    /// For a large field, most of which is plainly poor.
    pub fn wide(most: u64, is_exact: bool) -> Heats {
        Heats { first: 256, most, budget: 40_000_000, is_exact }
    }

    /// The fights that a runner has had after each heat.
    fn stages(self) -> impl Iterator<Item = u64> {
        let next = move |&fights: &u64| (fights < self.most).then(|| (fights * GROWTH).min(self.most));
        std::iter::successors(Some(self.first.clamp(1, self.most)), next)
    }

    /// How often a runner's figures are looked at.
    pub fn looks(self) -> usize {
        self.stages().count()
    }
}

/// A candidate: one case, or several that are judged together.
struct Runner<'a> {
    /// A field of 100,000 has no room for its cases, so they are made again for each heat.
    make: Box<dyn Fn() -> Vec<Case> + Send + Sync + 'a>,
    /// One for each case.
    scores: Box<[Score]>,
}

pub struct Racer<'a> {
    pub machine: Machine<'a>,
    pub seed: u64,
    next_case_number: u64,
    pub heats: Heats,
    runners: Vec<Runner<'a>>,
    /// The fights of the whole search, if it knows them beforehand. They are the length of the gauge.
    pub allowance: Option<u64>,
    /// How many it has fought.
    pub fights: u64,
}

impl<'a> Racer<'a> {
    pub fn new(machine: Machine<'a>, seed: u64, heats: Heats) -> Self {
        Racer {
            machine,
            seed,
            next_case_number: 1 << 40,
            heats,
            runners: Vec::new(),
            allowance: None,
            fights: 0,
        }
    }

    /// Clears the field for another race, on fresh dice.
    pub fn start_over(&mut self, heats: Heats) {
        self.heats = heats;
        self.runners.clear();
    }

    /// Adds a runner, and gives his number. They count from 0. `make` gives so many `cases`, the same each time.
    pub fn enter(&mut self, cases: usize, make: impl Fn() -> Vec<Case> + Send + Sync + 'a) -> usize {
        self.runners.push(Runner { make: Box::new(make), scores: vec![Score::default(); cases].into() });
        self.runners.len() - 1
    }

    /// The same for a small field, whose cases can be kept.
    pub fn enter_cases(&mut self, cases: Vec<Case>) -> usize {
        self.enter(cases.len(), move || cases.clone())
    }

    pub fn is_halted(&self) -> bool {
        self.machine.halt.asked()
    }

    /// The figures of each of a runner's cases so far, if he has been measured.
    pub fn figures(&self, runner: usize) -> Option<Vec<Figures>> {
        self.runners[runner].scores.iter().map(Score::figures).collect()
    }

    /// The fights that each of his cases has had.
    pub fn fights_of(&self, runner: usize) -> u64 {
        self.runners[runner].scores.iter().map(Score::fights).min().unwrap_or(0)
    }

    /// Races `field`. After each heat `thin` says who goes on, the most deserving first. Returns who is left
    /// when the heats are over, or when it is halted.
    pub fn race(
        &mut self,
        mut field: Vec<usize>,
        mut thin: impl FnMut(&Racer, Vec<usize>) -> Vec<usize>,
    ) -> Result<Vec<usize>> {
        if self.heats.is_exact {
            self.solve(&field)?;
            return Ok(thin(self, field));
        }

        let looks = self.heats.looks();
        for (heat, fights) in self.heats.stages().enumerate() {
            let room = if heat == 0 { field.len() } else { self.room(&field, fights) };
            self.fight(&field[..room], fights, (looks - heat) as u64);
            field = thin(self, field);

            if field.is_empty() || self.is_halted() {
                break;
            }
        }
        Ok(field)
    }

    /// Those of `field` whose `score` is not clearly below the highest, the highest first. It stops as soon as
    /// one is left. Equals keep their order.
    pub fn best(&mut self, field: Vec<usize>, score: impl Fn(&[Figures]) -> Estimate) -> Result<Vec<usize>> {
        let z = z_among(field.len() * self.heats.looks());
        let mut left = Vec::new();

        self.race(field, |racer, field| {
            let scored =
                field.into_iter().filter_map(|runner| Some((runner, score(&racer.figures(runner)?))));
            let ranked =
                scored.ordered_by(|(_, one), (_, other)| other.value.total_cmp(&one.value)).collect_vec();

            let in_touch = ranked.iter().filter(|(_, score)| !score.minus(ranked[0].1).clearly_less(z));
            left = in_touch.map(|&(runner, _)| runner).collect();
            if left.len() > 1 { left.clone() } else { Vec::new() }
        })?;
        Ok(left)
    }

    /// How many of `field` the budget of a heat brings to `fights`. Two always go on.
    fn room(&self, field: &[usize], fights: u64) -> usize {
        let mut spent = 0;
        let fits = |runner: &&usize| {
            spent += self.lacking(**runner, fights);
            spent <= self.heats.budget
        };
        field.iter().take_while(fits).count().max(2).min(field.len())
    }

    fn lacking(&self, runner: usize, fights: u64) -> u64 {
        self.runners[runner].scores.iter().map(|score| fights.saturating_sub(score.fights())).sum()
    }

    /// Brings every case of `field` to `fights`.
    fn fight(&mut self, field: &[usize], fights: u64, heats_left: u64) {
        let machine = self.machine;
        let lacking: u64 = field.iter().map(|&runner| self.lacking(runner, fights)).sum();
        // Without an allowance, guess that each heat to come takes half as long as this one.
        let likely = self.allowance.unwrap_or(self.fights + lacking * (heats_left + 1) / 2);
        machine.gauge.expect("searching", self.fights, likely);

        let behind = field.iter().copied().filter(|&runner| self.lacking(runner, fights) > 0).collect_vec();
        let Some(&first) = behind.first() else { return };
        let fighters: usize = (self.runners[first].make)().iter().map(|case| case.everyone().count()).sum();

        for runners in
            behind.chunks(FIGHTERS_TOGETHER.div_ceil(fighters)).take_while(|_| !machine.halt.asked())
        {
            self.fight_together(runners, fights);
        }
    }

    /// The cases of `runners`, one after another.
    fn cases_of(&self, runners: &[usize]) -> Vec<Seat> {
        let seats = |&runner: &usize| {
            (self.runners[runner].make)().into_iter().enumerate().map(move |(place, case)| Seat {
                runner,
                place,
                case,
            })
        };
        runners.par_iter().flat_map_iter(seats).collect()
    }

    fn score(&mut self, seat: &Seat) -> &mut Score {
        &mut self.runners[seat.runner].scores[seat.place]
    }

    fn fight_together(&mut self, runners: &[usize], fights: u64) {
        let mut seats = self.cases_of(runners);
        seats.retain(|seat| self.score(seat).fights() < fights);

        let mut first_blocks = Vec::new();
        for seat in &seats {
            let lacking = fights - self.score(seat).fights();
            first_blocks.push(self.machine.block(&seat.case, self.seed, self.next_case_number, lacking));
            self.next_case_number += 1;
        }

        let mut progress = vec![Progress::default(); seats.len()];
        blocks::advance(&first_blocks, Shard::WHOLE, &mut progress, self.machine, |_| {});
        self.fights += blocks::fights(&progress);

        for (seat, more) in seats.iter().zip(progress) {
            self.score(seat).add(&seat.case, more.tally);
        }
    }

    fn solve(&mut self, field: &[usize]) -> Result<()> {
        let machine = self.machine;
        let unsolved = field.iter().copied().filter(|&runner| self.figures(runner).is_none()).collect_vec();
        for &runner in &unsolved {
            (self.runners[runner].make)().iter().try_for_each(|case| solve::check(case, None, machine))?;
        }
        machine.gauge.expect("solving", 0, unsolved.len() as u64);

        for runners in unsolved.chunks(SOLVED_TOGETHER) {
            let seats = self.cases_of(runners);
            let cases = seats.iter().map(|seat| &seat.case).collect_vec();
            let solutions = match solve::solutions(&cases, Machine { gauge: &(), ..machine }) {
                Err(_) if self.is_halted() => break,
                solutions => solutions?,
            };

            for (seat, solution) in seats.iter().zip(solutions) {
                *self.score(seat) = Score::exact(&seat.case, solution.counts);
            }
            machine.gauge.advance(runners.len() as u64);
        }
        Ok(())
    }
}

/// One case of a runner.
struct Seat {
    runner: usize,
    place: usize,
    case: Case,
}

//! Takes the timings.

use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Bench;
use super::timings::{Measured, Stored, median};
use crate::engine::detail::{Detail, Item};
use crate::engine::kernel::profile::{self, Profile};
use crate::engine::{BLOCK, Backend, Block};
use crate::error::{Error, Result};
use crate::order::Order;
use crate::run::blocks::{self, Progress, Shard};
use crate::run::{Effort, Machine, Record};
use crate::study::Inquiry;
use crate::study::ask::Planner;

/// How long one timing runs, unless the user gives the fights.
const SPELL: Duration = Duration::from_millis(60);

/// A profile takes at most so many fights.
const MOST_PROFILED: u64 = 16 * BLOCK;

/// One case at one level, while it is being timed.
struct Trial<'a> {
    block: Block<'a>,
    dice_rates: Vec<f64>,
    profiles: Vec<Profile>,
    /// One for each pool.
    rows: Vec<Measured>,
}

fn median_of(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.order_by(f64::total_cmp);
    median(&figures)
}

impl Trial<'_> {
    fn finish(mut self) -> Vec<Measured> {
        let of = |figure: &dyn Fn(&Profile) -> f64| median_of(self.profiles.iter().map(figure));
        let shares = [0, 1, 2].map(|part| of(&|it| it.shares[part]));
        let all = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);

        let profile = self.profiles.first().map(|first| Profile {
            seconds_to_compile: of(&|it| it.seconds_to_compile),
            shares: shares.map(|share| share / all),
            ..*first
        });
        let dice_per_second = median_of(self.dice_rates);

        for row in &mut self.rows {
            row.rates.order_by(f64::total_cmp);
            (row.profile, row.dice_per_second) = (profile, dice_per_second);
        }
        self.rows
    }
}

/// Pools of 1, 2, 4... threads, and last of as many as there are.
fn thread_pools() -> Result<Vec<ThreadPool>> {
    let most = rayon::current_num_threads();
    let doubling =
        std::iter::successors(Some(1), |threads| Some(threads * 2)).take_while(|&threads| threads < most);

    let pool = |threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| Error::io(format!("cannot start {threads} threads: {error}"), "lower --threads"))
    };
    doubling.chain([most]).map(pool).collect()
}

impl Bench {
    /// How many times a second `work` does `count` things.
    fn rate(&self, count: u64, work: impl FnOnce()) -> f64 {
        let began = (self.clock)();
        work();

        let took = (self.clock)().saturating_sub(began).max(Duration::from_nanos(1));
        count as f64 / took.as_secs_f64()
    }

    fn dice_per_second(&self, block: &Block) -> f64 {
        const DICE: u64 = 1 << 25;
        let mut dice = block.dice();

        self.rate(DICE, || dice.pass_over(DICE))
    }

    fn fights_per_second(&self, block: Block, pool: &ThreadPool) -> f64 {
        let machine = Machine { backend: block.backend, memory: 0, halt: block.halt, gauge: &(), crew: None };
        let fight = || blocks::advance(&[block], Shard::WHOLE, &mut [Progress::default()], machine, |_| {});
        self.rate(block.total, || pool.install(fight))
    }

    /// A trial of the case of `first` for each level.
    fn trials<'a>(
        &self,
        scenario: &str,
        first: Block<'a>,
        pools: &[ThreadPool],
        fights: Option<u64>,
    ) -> Vec<Trial<'a>> {
        let detail = Detail::of(&first);
        let per_fight = |count: u64| count as f64 / BLOCK as f64;
        let mean = |item| detail.as_ref().and_then(|it| it.items.get(&item)).map(|it| per_fight(it.sum));

        let untimed = Measured {
            scenario: scenario.to_string(),
            method: first.case.method.to_string(),
            actions: mean(Item::Actions).unwrap_or(0.0),
            dice: per_fight(first.dice_drawn()),
            steps_per_round: profile::steps(&first)
                .zip(mean(Item::Rounds))
                .map(|(steps, rounds)| steps / rounds),
            ..Measured::default()
        };

        let trial = |&simd| {
            let block = Block { backend: Backend { simd, ..first.backend }, ..first };

            // The first blocks of a case take longer, since its code is made for them.
            let [_, rate] =
                [(); 2].map(|()| self.fights_per_second(Block { total: 2 * BLOCK, ..block }, &pools[0]));
            let blocks = (rate * SPELL.as_secs_f64() / BLOCK as f64).ceil() as u64;

            let row = |pool: &ThreadPool| {
                let threads = pool.current_num_threads();
                let fights = fights.unwrap_or(blocks * BLOCK * threads as u64);
                Measured { simd: simd.to_string(), threads, fights, ..untimed.clone() }
            };
            Trial {
                block,
                dice_rates: Vec::new(),
                profiles: Vec::new(),
                rows: pools.iter().map(row).collect(),
            }
        };
        self.levels.iter().map(trial).collect()
    }

    /// The runs are interleaved, so that a busy moment spoils one run of many rows rather than every run of one.
    fn time(&self, mut trials: Vec<Trial>, pools: &[ThreadPool], machine: Machine) -> Result<Vec<Measured>> {
        machine.gauge.expect("timing", 0, (self.runs * trials.len()) as u64);

        for _ in 0..self.runs {
            for trial in &mut trials {
                for (row, pool) in trial.rows.iter_mut().zip(pools) {
                    row.rates.push(self.fights_per_second(Block { total: row.fights, ..trial.block }, pool));
                }
                trial.dice_rates.push(self.dice_per_second(&trial.block));
                trial.profiles.extend(Profile::of(
                    &trial.block,
                    trial.rows[0].fights.min(MOST_PROFILED),
                    &*self.clock,
                ));

                machine.gauge.advance(1);
                machine.check_halt()?;
            }
        }
        Ok(trials.into_iter().flat_map(Trial::finish).collect())
    }
}

pub fn plan(bench: &Bench, planner: &mut Planner) -> Result<Inquiry<Bench>> {
    bench.levels.iter().try_for_each(|simd| simd.check())?;
    let fights = match planner.effort {
        None => None,
        Some(Effort::Fights(fights)) => Some(fights),
        Some(_) => {
            return Err(Error::input(
                "a benchmark times sampled fights",
                "give it a number of fights, or nothing",
            ));
        }
    };

    let mut record = Record::default();
    let mut cases = Vec::new();
    for scenario in planner.scenarios()? {
        record.seed = scenario.seed.unwrap_or(record.seed);
        for planned in planner.cases(&scenario)? {
            let name = itertools::join(std::iter::once(&scenario.name).chain(&planned.values), " ");
            cases.push((name, planned.case));
        }
    }

    planner.begin_work()?;
    let machine = planner.machine;
    let pools = thread_pools()?;
    let trials = cases.iter().flat_map(|(name, case)| {
        bench.trials(name, machine.block(case, record.seed, 0, BLOCK), &pools, fights)
    });

    let rows = bench.time(trials.collect(), &pools, machine)?;
    Ok(Inquiry::new(Stored { cpu: bench.cpu.clone(), rows }, record))
}

//! Races the candidates to their verdicts. Nothing here supposes that more of a knob moves a figure one way.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use rand::Rng;
use rayon::prelude::*;

use super::knobs::{self, Distance, Knob, Picks};
use super::log::Coverage;
use super::targets::{self, Aim};
use crate::engine::dice::generator;
use crate::error::{Error, Result};
use crate::order::{Order, Ordered};
use crate::rules::Case;
use crate::run::{Figures, Racer};
use crate::scenario::keys::limits;
use crate::stats::z_among;
use crate::study::check::Verdict;

/// A local search starts from so many of the nearest cases, and as many at random.
const FIRST_SPREAD: usize = 10_000;
const MOST_CLIMBS: usize = 24;
/// Each climb tries the neighbours of so many leaders.
const LEADERS: usize = 4;
/// A neighbour has one of so many values of a knob.
const REACH: usize = 64;

/// Makes the cases of a candidate.
pub type Maker<'a> = &'a (dyn Fn(&Picks) -> Result<Vec<Case>> + Sync);

pub struct Search<'a> {
    knobs: &'a [Knob],
    targets: &'a [Aim],
    make: Maker<'a>,
    pub racer: Racer<'a>,
    /// The most candidates that it may enter.
    room: usize,
    /// It allows for every look at every target of every candidate.
    z: f64,
    /// By runner.
    pub picks: Vec<Picks>,
    distances: Vec<Distance>,
    runners: HashMap<Picks, usize>,
    refusals: BTreeMap<Picks, Error>,
    /// They passed here, but too narrowly for `check`.
    pub vetoed: HashSet<usize>,
}

impl<'a> Search<'a> {
    pub fn new(knobs: &'a [Knob], targets: &'a [Aim], make: Maker<'a>, racer: Racer<'a>) -> Self {
        let cases = targets.iter().map(|target| target.case + 1).max().unwrap_or(1);
        let room = limits::CASES as usize / cases;
        let candidates = knobs::count(knobs).min(room as f64) as usize;

        Search {
            knobs,
            targets,
            make,
            room,
            z: z_among(candidates * targets.len() * racer.heats.looks()),
            racer,
            picks: Vec::new(),
            distances: Vec::new(),
            runners: HashMap::new(),
            refusals: BTreeMap::new(),
            vetoed: HashSet::new(),
        }
    }

    /// The runners of `candidates`, less those whose values do not go together.
    pub fn enter(&mut self, candidates: impl IntoIterator<Item = Picks>) -> Vec<usize> {
        let candidates = candidates.into_iter().unique().collect_vec();
        let is_new =
            |picks: &&Picks| !self.runners.contains_key(*picks) && !self.refusals.contains_key(*picks);
        let new = candidates.iter().filter(is_new).collect_vec();

        let Search { make, racer: Racer { machine, .. }, .. } = *self;
        machine.gauge.expect("planning", 0, new.len() as u64);
        let count_cases = |picks: &&Picks| make(picks).map(|cases| cases.len()).map_err(Box::new);
        let made: Vec<_> = new.par_iter().map(count_cases).inspect(|_| machine.gauge.advance(1)).collect();

        for (picks, cases) in new.into_iter().zip(made) {
            match cases {
                Ok(cases) => {
                    let own = picks.clone();
                    let runner = self.racer.enter(cases, move || make(&own).expect("it was made before"));
                    self.runners.insert(picks.clone(), runner);
                    self.distances.push(Distance::of(self.knobs, picks));
                    self.picks.push(picks.clone());
                }
                Err(refusal) => _ = self.refusals.insert(picks.clone(), *refusal),
            }
        }
        candidates.iter().filter_map(|picks| self.runners.get(picks).copied()).collect()
    }

    fn is_local(&self) -> bool {
        knobs::count(self.knobs) > self.room as f64
    }

    /// Enters every candidate or, where there are too many, the nearest and some at random. A value that is
    /// refused whatever the other knobs are is the user's slip.
    pub fn enter_first_field(&mut self) -> Result<()> {
        if self.is_local() {
            let spread = (FIRST_SPREAD * self.room / limits::CASES as usize).max(1);
            let centre = knobs::nearest(self.knobs);
            let nearest =
                (0..=self.knobs.len()).flat_map(|changes| knobs::shell(self.knobs, &centre, changes));

            let mut chance = generator([self.racer.seed, u64::MAX, 0, 0]);
            let mut any_value = |knob: &Knob| (chance.next_u64() % knob.values.len() as u64) as usize;
            let at_random =
                (0..spread).map(|_| self.knobs.iter().map(&mut any_value).collect()).collect_vec();
            self.enter(nearest.take(spread).chain(at_random).collect_vec());
        } else {
            self.enter(knobs::all(self.knobs));
        }

        let sound: HashSet<_> = self.picks.iter().flat_map(|picks| picks.iter().enumerate()).collect();
        let has_a_bad_value = |picks: &Picks| picks.iter().enumerate().any(|value| !sound.contains(&value));
        self.refusals
            .iter()
            .find(|(picks, _)| has_a_bad_value(picks))
            .map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    fn everyone(&self) -> Vec<usize> {
        (0..self.picks.len()).ordered_by_key(|&runner| &self.distances[runner]).collect()
    }

    pub fn verdict(&self, runner: usize) -> Verdict {
        match judge(&self.racer, runner, self.targets, self.z) {
            Verdict::Pass if self.vetoed.contains(&runner) => Verdict::Undecided,
            verdict => verdict,
        }
    }

    /// Those that pass, the nearest first.
    pub fn passing(&self) -> Vec<usize> {
        self.everyone().into_par_iter().filter(|&runner| self.verdict(runner) == Verdict::Pass).collect()
    }

    /// For each set of knobs that passes, the nearest candidate that turns just those, unless it only adds to the
    /// changes of a nearer one.
    pub fn of_each_kind(&self) -> Vec<usize> {
        let mut firsts: Vec<usize> = Vec::new();

        for runner in self.passing() {
            let distance = &self.distances[runner];
            let mut nearer = firsts.iter().map(|&first| &self.distances[first]);

            if !nearer.any(|nearer| nearer.turned == distance.turned || nearer.is_part_of(distance)) {
                firsts.push(runner);
            }
        }
        firsts
    }

    /// Races everyone who could be the nearest of his kind to pass.
    pub fn race_nearest(&mut self) -> Result<()> {
        let field = self.everyone();
        let Search { racer, targets, distances, vetoed, z, .. } = self;
        let mut passed: Vec<&Distance> = Vec::new();

        racer.race(field, |racer, field| {
            let verdicts: Vec<_> =
                field.par_iter().map(|&runner| judge(racer, runner, targets, *z)).collect();
            let mut undecided = Vec::new();

            for (runner, verdict) in field.into_iter().zip(verdicts) {
                let distance = &distances[runner];
                match verdict {
                    _ if vetoed.contains(&runner)
                        || passed.iter().any(|nearer| nearer.outshines(distance)) => {}
                    Verdict::Pass => passed.push(distance),
                    Verdict::Undecided => undecided.push(runner),
                    Verdict::Fail => {}
                }
            }
            undecided
        })?;
        Ok(())
    }

    /// Races each of `field` to a verdict.
    pub fn settle(&mut self, field: Vec<usize>) -> Result<()> {
        let Search { racer, targets, z, .. } = self;
        let undecided = |racer: &Racer, mut field: Vec<usize>| {
            field.retain(|&runner| judge(racer, runner, targets, *z) == Verdict::Undecided);
            field
        };

        let field = undecided(racer, field);
        racer.race(field, undecided).map(drop)
    }

    /// Everyone who has been measured, by how little he misses. Of those that cannot be told apart, the nearest comes first.
    pub fn nearest_misses(&mut self) -> Result<Vec<usize>> {
        let targets = self.targets;
        let closeness = |cases: &[Figures]| targets::miss(targets, cases).scaled(-1.0);
        let mut leaders = self.racer.best(self.everyone(), closeness)?;
        leaders.order_by_key(|&runner| &self.distances[runner]);

        Ok(leaders.into_iter().chain(self.by_miss(self.everyone())).unique().collect())
    }

    pub fn by_miss(&self, field: Vec<usize>) -> Vec<usize> {
        let miss =
            |runner: usize| Some((runner, targets::miss(self.targets, &self.racer.figures(runner)?).value));
        let misses =
            field.into_iter().filter_map(miss).ordered_by(|(_, one), (_, other)| one.total_cmp(other));
        misses.map(|(runner, _)| runner).collect()
    }

    /// Where not every candidate was entered, tries the neighbours of the leaders until none is new.
    pub fn climb(&mut self) -> Result<()> {
        for _ in 0..if self.is_local() { MOST_CLIMBS } else { 0 } {
            let passing = self.of_each_kind();
            let leaders = if passing.is_empty() { self.nearest_misses()? } else { passing };
            let neighbours =
                leaders.iter().take(LEADERS).flat_map(|&runner| self.neighbours(&self.picks[runner]));

            let before = self.picks.len();
            let new = neighbours.filter(|picks| !self.runners.contains_key(picks));
            self.enter(new.take(self.room.saturating_sub(before)).collect_vec());
            if self.picks.len() == before || self.racer.is_halted() {
                break;
            }
            self.race_nearest()?;
        }
        Ok(())
    }

    /// `centre` with any one knob turned, and the same after each of its changes is undone.
    fn neighbours(&self, centre: &Picks) -> Vec<Picks> {
        let nearest = knobs::nearest(self.knobs);
        let undone = (0..centre.len()).map(|knob| knobs::turned(centre, knob, nearest[knob]));
        let starts = itertools::chain!([centre.clone()], undone).unique().collect_vec();

        let values =
            self.knobs.iter().zip(centre).map(|(knob, &place)| knob.around(place, REACH)).enumerate();
        let turns = values
            .flat_map(|(knob, places)| places.into_iter().map(move |place| (knob, place)))
            .collect_vec();
        itertools::iproduct!(&starts, turns)
            .map(|(start, (knob, place))| knobs::turned(start, knob, place))
            .collect()
    }

    /// The fewest expectations that every candidate fails together. There are none if some candidate is undecided.
    pub fn conflict(&mut self) -> Result<Vec<usize>> {
        let mut conflict = self.targets.iter().map(|target| target.expect).ordered().dedup().collect_vec();
        if self.may_be_met(&conflict)? {
            return Ok(Vec::new());
        }

        for expect in conflict.clone().into_iter().rev() {
            let others = conflict.iter().copied().filter(|&other| other != expect).collect_vec();
            if !others.is_empty() && !self.may_be_met(&others)? {
                conflict = others;
            }
        }
        Ok(conflict)
    }

    fn may_be_met(&mut self, expects: &[usize]) -> Result<bool> {
        let targets =
            self.targets.iter().filter(|target| expects.contains(&target.expect)).cloned().collect_vec();
        let z = self.z;
        let mut is_met = false;

        let undecided = self.racer.race(self.everyone(), |racer, field| {
            let verdicts: Vec<_> =
                field.par_iter().map(|&runner| judge(racer, runner, &targets, z)).collect();
            is_met |= verdicts.contains(&Verdict::Pass);

            let is_open = |(_, verdict): &(usize, Verdict)| !is_met && *verdict == Verdict::Undecided;
            field.into_iter().zip(verdicts).filter(is_open).map(|(runner, _)| runner).collect()
        })?;
        Ok(is_met || !undecided.is_empty())
    }

    pub fn coverage(&self) -> Coverage {
        let runners = 0..self.picks.len();
        let undecided = runners.clone().filter(|&runner| self.verdict(runner) == Verdict::Undecided).count();

        Coverage {
            all: knobs::count(self.knobs),
            tried: runners.clone().filter(|&runner| self.racer.figures(runner).is_some()).count(),
            refused: self.refusals.len(),
            judged: runners.len() - undecided,
            undecided,
        }
    }
}

fn judge(racer: &Racer, runner: usize, targets: &[Aim], z: f64) -> Verdict {
    racer.figures(runner).map_or(Verdict::Undecided, |cases| targets::verdict(targets, &cases, z))
}

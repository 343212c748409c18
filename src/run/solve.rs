//! Gets a record's cases their exact odds, or says why it cannot.

use bytesize::ByteSize;

use super::{Machine, Record};
use crate::engine::exact::{self, Allowance, Obstacle, Solution, Unsolved};
use crate::error::{Error, Result, Step, help};
use crate::prose::grouped;
use crate::rules::{Case, Side};

/// Why `case` has no exact odds.
fn refusal(case: &Case, why: Unsolved, machine: Machine) -> Error {
    match why {
        Unsolved::Halted => Error::interrupted("nothing was written"),
        Unsolved::NotADuel => {
            Error::input("exact odds are for duels, and this is a team fight", Step::Sample)
        }
        Unsolved::Weapons(name) => Error::input(
            format!("exact odds are for fighters with one weapon each, and {name} carries several"),
            help![Step::Sample, ", or give him the one `weapon` that he is to fight with"],
        ),
        Unsolved::TooMany(count) => Error::input(
            format!(
                "the rolled fighters come to {} combinations, and exact odds are for at most {}",
                grouped(count),
                grouped(exact::MOST_COMBINATIONS)
            ),
            help![Step::Sample, ", or roll fewer of their keys"],
        ),
        Unsolved::Quality(Obstacle { quality, why }) => Error::input(
            format!("there are no exact odds of a fight with `{quality}`: {why}"),
            help![Step::Sample, format!(", or leave `{quality}` out")],
        ),
        Unsolved::Counter(name) => Error::input(
            format!("exact odds keep no track of counters, and this fight reads `{name}`"),
            Step::Sample,
        ),
        Unsolved::Adventure => {
            Error::input("exact odds are for one duel, and this is an adventure", Step::Sample)
        }
        Unsolved::Animal => {
            Error::input("perfect play is not worked out where there is an animal", Step::Sample)
        }
        Unsolved::TooLarge(bytes) => {
            let [needed, allowed] = [bytes as u64, machine.memory].map(ByteSize);
            let method = case.method;
            Error::input(
                format!(
                    "this {method} duel has too many states for exact odds: they need {needed} or more, and may have {allowed}"
                ),
                help![Step::Sample, Step::OrMoreMemory, ", or lower the fighters' scores"],
            )
        }
    }
}

fn solving<T>(machine: Machine, solve: impl FnOnce(Allowance) -> T) -> T {
    const STEPS: f64 = 1e12;
    machine.gauge.expect("solving", 0, STEPS as u64);

    let advance = |share| machine.gauge.advance((share * STEPS) as u64);
    solve(Allowance { memory: machine.memory, halt: machine.halt, advance: &advance })
}

/// Refuses at once what the solver would refuse later. `perfect` is a side that is to play perfectly.
pub fn check(case: &Case, perfect: Option<Side>, machine: Machine) -> Result<()> {
    exact::fits(case, perfect, machine.memory).map_err(|why| refusal(case, why, machine))
}

/// The same, for every case of a record.
pub fn check_all(record: &Record, machine: Machine) -> Result<()> {
    record
        .entries
        .iter()
        .filter(|entry| entry.is_fought())
        .try_for_each(|entry| check(&entry.case, None, machine))
}

pub fn solutions(cases: &[&Case], machine: Machine) -> Result<Vec<Solution>> {
    solving(machine, |allowance| exact::solve(cases, allowance))
        .map_err(|(place, why)| refusal(cases[place], why, machine))
}

pub fn solve(record: &mut Record, machine: Machine) -> Result<()> {
    let entries: Vec<_> = record.entries.iter_mut().filter(|entry| entry.is_fought()).collect();
    let cases: Vec<&Case> = entries.iter().map(|entry| &entry.case).collect();
    let solutions = solutions(&cases, machine)?;

    for (entry, solution) in entries.into_iter().zip(solutions) {
        entry.exact = Some(Box::new(solution));
    }
    Ok(())
}

/// The score of `side` when he plays perfectly.
pub fn perfect_score(case: &Case, side: Side, machine: Machine) -> Result<f64> {
    solving(machine, |allowance| exact::perfect_score(case, side, allowance))
        .map_err(|why| refusal(case, why, machine))
}

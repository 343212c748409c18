//! The command line: one file for each command, and [`session`] for what they share.

mod args;
mod bench;
mod check;
mod compare;
mod gauge;
mod list;
mod matrix;
mod new;
mod optimize;
mod replay;
mod session;
mod shell;
mod stored;
mod tournament;
mod worth;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use crate::study;
use args::{Long, Single};

/// A balance simulator for Traveller personal combat
#[derive(Parser)]
#[command(
    version,
    max_term_width = 110,
    after_help = "Start with:\n  fracas run bar-brawl\n  fracas compare bar-brawl\n  fracas new my-fight"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fight a scenario, and say who wins
    Run {
        #[command(flatten)]
        fight: Single,
        #[command(flatten)]
        long: Long,
    },
    /// Set variants of a scenario against the first, such as quick against pools
    Compare(compare::Args),
    /// Tell one fight blow by blow
    Replay(replay::Args),
    /// Try every weapon against every armor, or against every other weapon
    Matrix(matrix::Args),
    /// What one more point is worth, or which value makes a fight even
    Worth(worth::Args),
    /// Turn each assumed or optional ruling, and rank what it changes
    Rulings(Single),
    /// Hold scenarios to their expectations
    Check(check::Args),
    /// Fight every strategy against every other
    Tournament(tournament::Args),
    /// Search for the best way to spend the pools
    Optimize(optimize::Args),
    /// Draw a run's report again from its run.json, without fighting
    Report(stored::ReportArgs),
    /// Put the shards of a run together
    Merge(stored::MergeArgs),
    /// Show the weapons, armors, strategies, rules, keys or scenarios
    List(list::Args),
    /// Write a commented scenario to edit
    New(new::Args),
    /// Measure the speed of the core on this CPU
    Bench(bench::Args),
    /// Print a JSON Schema for scenarios, for editors
    Schema,
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Writes to stdout. A reader that has closed the pipe has all that it wanted.
fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::io(format!("cannot print the results: {error}"), ""))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr, if that can be done.
fn mention(line: impl std::fmt::Display) {
    drop(writeln!(std::io::stderr(), "{line}"));
}

/// Whether every expectation passed.
type Passed = bool;

fn dispatch(command: Command) -> Result<Passed> {
    match command {
        Command::Run { fight, long } => session::study(
            "run",
            &fight,
            &long,
            |_| {},
            |plan| study::run::plan(plan.scenario, plan.effort, plan.notes),
        ),
        Command::Compare(args) => compare::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Worth(args) => worth::run(&args),
        Command::Rulings(fight) => session::study(
            "rulings",
            &fight,
            &Long::default(),
            |_| {},
            |plan| study::rulings::plan(plan.scenario, plan.effort, plan.notes),
        ),
        Command::Check(args) => check::run(&args),
        Command::Tournament(args) => tournament::run(&args),
        Command::Optimize(args) => optimize::run(&args),
        Command::Report(args) => stored::report(&args),
        Command::Merge(args) => stored::merge(&args),
        Command::List(args) => list::run(&args).map(|()| true),
        Command::New(args) => new::run(&args).map(|()| true),
        Command::Bench(args) => bench::run(&args),
        Command::Schema => print(format!("{:#}\n", crate::scenario::schema::schema())).map(|()| true),
        Command::Completions { shell } => shell::completions(shell).map(|()| true),
        Command::Man => shell::man_page().map(|()| true),
    }
}

/// Runs the command on the command line.
pub fn main() -> ExitCode {
    ExitCode::from(match dispatch(Cli::parse().command) {
        Ok(passed) => u8::from(!passed),
        Err(error) => {
            mention(&error);
            match error.kind() {
                ErrorKind::Io => 1,
                ErrorKind::Input => 2,
                ErrorKind::Interrupted => 130,
            }
        }
    })
}

#[test]
fn the_flags_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}

//! The command line: flags to a question, and [`session`] to see it through.

mod args;
mod bench;
mod design;
mod gauge;
mod keeper;
mod list;
mod new;
mod publish;
mod replay;
mod session;
mod shell;
mod signals;
mod stored;
mod studies;
mod web;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use crate::prose::printable;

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
    Run(studies::Run),
    /// Set variants of a scenario against the first, such as quick against pools
    Compare(studies::Compare),
    /// Tell one fight blow by blow
    Replay(replay::Args),
    /// Try every weapon against every armor, or against every other weapon
    Matrix(studies::Matrix),
    /// What one more point is worth, or which value makes a fight even
    Worth(studies::Worth),
    /// Turn each assumed or optional ruling, and rank what it changes
    Rulings(studies::Rulings),
    /// Hold scenarios to their expectations
    Check(studies::Check),
    /// Fight every strategy against every other
    Tournament(studies::Tournament),
    /// Search for the best way to spend the pools
    Optimize(studies::Optimize),
    /// Turn the scenario's knobs until its expectations pass
    Tune(design::Tune),
    /// Find the strongest character for so many points and credits
    Build(design::Build),
    /// Say what a change did: set two runs or two scenarios side by side
    Diff(design::Diff),
    /// Write the workbench, a web page that does all this, with a scenario inside
    Web(web::Args),
    /// Draw a run's report again from its run.json, without fighting
    Report(stored::Report),
    /// Put the shards of a run together
    Merge(stored::Merge),
    /// Show the weapons, armors, strategies, rules, keys, scenarios or terms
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
    drop(writeln!(std::io::stderr(), "{}", printable(&line.to_string())));
}

/// The exit code of a run that was asked to stop.
const INTERRUPTED: u8 = 130;

/// Whether every expectation passed.
type Passed = bool;

fn dispatch(command: Command, workbench: &str) -> Result<Passed> {
    match command {
        Command::Run(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Matrix(args) => args.run(),
        Command::Worth(args) => args.run(),
        Command::Rulings(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Tournament(args) => args.run(),
        Command::Optimize(args) => args.run(),
        Command::Tune(args) => args.run(),
        Command::Build(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Web(args) => args.run(workbench).map(|()| true),
        Command::Report(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::List(args) => list::run(&args).map(|()| true),
        Command::New(args) => new::run(&args).map(|()| true),
        Command::Schema => print(format!("{:#}\n", crate::scenario::schema::schema())).map(|()| true),
        Command::Completions { shell } => shell::completions(shell).map(|()| true),
        Command::Man => shell::man_page().map(|()| true),
    }
}

/// Runs the command on the command line. `workbench` is the page that `fracas web` starts from.
pub fn main(workbench: &str) -> ExitCode {
    // A damaged workbook gets an error of its own.
    let tell_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if crate::scenario::sheet::damaged_file().is_none() {
            tell_panic(panic);
        }
    }));

    ExitCode::from(match dispatch(Cli::parse().command, workbench) {
        Ok(passed) => u8::from(!passed),
        Err(error) => {
            mention(&error);
            match error.kind() {
                ErrorKind::Io => 1,
                ErrorKind::Input => 2,
                ErrorKind::Interrupted => INTERRUPTED,
            }
        }
    })
}

#[test]
fn the_flags_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}

//! The command line: flags to a question, and [`session`] to see it through.

mod args;
mod bench;
mod diff;
mod gauge;
mod hooks;
mod job;
mod keeper;
mod licences;
mod list;
mod new;
mod publish;
mod replay;
mod session;
mod shell;
mod signals;
mod stored;
mod studies;
mod terminal;
mod values;
mod web;

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches, Subcommand};

use crate::error::{ErrorKind, Result};
use terminal::{INTERRUPTED, Passed, mention, print};

// Those that come after the studies' own.
#[derive(Subcommand)]
enum Command {
    /// Say what a change did: set two runs or two scenarios side by side
    Diff(diff::Args),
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
    /// Print the licences of the work that fracas includes
    #[command(alias = "licenses")]
    Licences,
}

/// All commands and flags.
pub fn cli() -> clap::Command {
    let cli = clap::Command::new("fracas").subcommands(studies::commands());

    Command::augment_subcommands(cli)
        .about("A balance simulator for Traveller personal combat")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(110)
        .after_help("Start with:\n  fracas run bar-brawl\n  fracas compare bar-brawl\n  fracas new my-fight")
        .subcommand_required(true)
        .arg_required_else_help(true)
}

fn dispatch(matches: &ArgMatches, workbench: &str) -> Result<Passed> {
    let (name, flags) = matches.subcommand().expect("a command is required");
    if let Some(offer) = studies::meant(name, flags) {
        return studies::run(offer, flags);
    }

    match Command::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
        Command::Diff(args) => args.run(),
        Command::Web(args) => args.run(workbench).map(|()| true),
        Command::Report(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::List(args) => list::run(&args).map(|()| true),
        Command::New(args) => new::run(&args).map(|()| true),
        Command::Schema => print(format!("{:#}\n", crate::scenario::keys::schema::schema())).map(|()| true),
        Command::Completions { shell } => shell::completions(cli(), shell).map(|()| true),
        Command::Licences => print(licences::ALL).map(|()| true),
        Command::Man => shell::man_page(cli()).map(|()| true),
    }
}

/// Runs the command on the command line. `workbench` is the page that `fracas web` starts from.
pub fn main(workbench: &str) -> ExitCode {
    // A damaged workbook gets an error of its own.
    let tell_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if crate::scenario::read::sheet::damaged_file().is_none() {
            tell_panic(panic);
        }
    }));

    ExitCode::from(match dispatch(&cli().get_matches(), workbench) {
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

//! `fracas web`

use std::path::{Path, PathBuf};

use super::args::Changes;
use super::terminal::{mention, print};
use crate::error::{Error, Notes, Result};
use crate::rules::Method;
use crate::scenario::{Given, Request};
use crate::store::{disk, durable};
use crate::workbench::{Bundle, Setup, page};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of a built-in one [default: bar-brawl]
    scenario: Option<PathBuf>,
    /// The page to write [default: the scenario's name, with .html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

/// Finds the faults that any question would.
fn check(request: &Request, notes: &mut Notes) -> Result<()> {
    let mut request = request.clone();
    request.fill_sides(Method::DEFAULT);

    let mut given = Given::default();
    request.resolve(notes)?.each_case(&mut given, notes, &mut |_, _| Ok(()))?;
    given.warn(&[], notes);
    Ok(())
}

fn write(path: &Path, page: &str) -> Result<()> {
    let is_replaceable = |old: Vec<u8>| old.is_empty() || page::is_by_command(&String::from_utf8_lossy(&old));
    if path.exists() && !(path.is_file() && std::fs::read(path).is_ok_and(is_replaceable)) {
        let what = format!(
            "{} is not as `fracas web` wrote it, so it may hold work and is left as it is",
            path.display()
        );
        return Err(Error::input(what, "give another file's name with --out"));
    }

    let write = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        durable::replace(path, |out| out.write_all(page.as_bytes()))
    };
    write().map_err(|error| {
        Error::io(format!("cannot write {}: {error}", path.display()), "check that its folder has room")
    })
}

impl Args {
    fn setup(&self) -> Result<Setup> {
        let has_fighters = !self.changes.a.is_empty() || !self.changes.b.is_empty();
        let request = match &self.scenario {
            None if !has_fighters => {
                self.changes.on_top_of(Setup::example().scenario.request_among(disk::files())?)?
            }
            scenario => self.changes.request(scenario.as_deref())?,
        };

        let mut notes = Notes::default();
        let checked = check(&request, &mut notes);
        notes.warnings.iter().for_each(|warning| mention(warning.as_warning()));
        checked?;

        let mut setup = Setup::new(Bundle::of(&request, &mut Notes::quiet())?);
        setup.check().map(|()| setup)
    }

    /// `blank` is the page with no set-up inside.
    pub fn run(&self, blank: &str) -> Result<()> {
        let setup = self.setup()?;
        let name = self.scenario.as_deref().and_then(Path::file_stem).unwrap_or("fracas".as_ref());
        let path = self.out.clone().unwrap_or(Path::new(name).with_added_extension("html"));

        write(&path, &page::with_setup(blank, &setup))?;
        print(format!("Wrote {}. Open it in a browser, or send it on.\n", path.display()))
    }
}

//! `fracas report` and `fracas merge`, which start from files that a run has left.

use std::path::{Path, PathBuf};

use super::args::{MachineFlags, Output};
use super::gauge::Bar;
use super::keeper::{claim, discard_checkpoint};
use super::publish::publish;
use super::session::Session;
use super::terminal::Passed;
use crate::error::Result;
use crate::store::{disk, merge};
use crate::study::Purpose;

#[derive(clap::Args)]
#[command(mut_arg("out", |arg| arg.help("The folder for the files [default: the run's own]")))]
pub struct Report {
    /// The folder of a run, or its run.json
    #[arg(value_name = "DIR")]
    run: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Report {
    pub fn run(&self) -> Result<Passed> {
        let bar = Bar::new();
        let inquiry = disk::open_run(&self.run)?;
        let file = disk::run_file_at(&self.run);
        let home = file.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."));

        let path = (!self.output.no_files).then(|| self.output.out.as_deref().unwrap_or(home));
        let folder = path.map(|path| claim(path, None, &bar)).transpose()?;
        publish(&*inquiry, &self.output, folder.as_ref(), &[], &bar).map(|_| true)
    }
}

#[derive(clap::Args)]
#[command(mut_arg("out", |arg| arg.help("The folder for the files [default: reports/merged]")))]
pub struct Merge {
    /// The shards' tally files, or the folders that hold them
    #[arg(value_name = "DIR_OR_FILE", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Merge {
    pub fn run(&self) -> Result<Passed> {
        let session = Session::start(&self.machine)?;
        let mut inquiry = merge::merge(&self.shards)?;
        let folder = self.output.path("merged").map(|path| claim(&path, None, &session.bar)).transpose()?;

        inquiry.watch(if folder.is_some() { Purpose::Page } else { Purpose::Figures }, session.machine());
        session.machine().check_halt()?;

        super::signals::work_begins();
        let passed = publish(&*inquiry, &self.output, folder.as_ref(), &[], &session.bar)?;
        folder.inspect(|folder| discard_checkpoint(folder, &*inquiry));
        Ok(passed)
    }
}

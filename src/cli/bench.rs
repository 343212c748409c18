//! `fracas bench`

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::args::{Changes, MachineFlags, Output};
use super::job::Job;
use super::session::Session;
use super::terminal::Passed;
use crate::command::{Words, command_line};
use crate::error::{Notes, Result};
use crate::rules::Method;
use crate::run::Effort;
use crate::scenario::read::text;
use crate::scenario::{Edit, Request, keys};
use crate::study::bench::Bench;

#[derive(clap::Args)]
#[command(mut_arg("threads", |arg| arg.help("The most threads to try [default: every core]")))]
#[command(mut_arg("simd", |arg| arg.help("The one level to try [default: each that the CPU has]")))]
pub struct Args {
    /// A scenario to time [default: one for each method]
    scenario: Option<PathBuf>,
    /// How many times to take each timing
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
    runs: u16,
    /// Fights in each timing [default: as many as take about 60 ms]
    #[arg(short = 'n', long, value_name = "FIGHTS", value_parser = text::fights)]
    fights: Option<u64>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    machine: MachineFlags,
}

fn cpu_name() -> String {
    let on_linux = || {
        let about = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        about.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.to_string()))
    };
    let on_windows = || std::env::var("PROCESSOR_IDENTIFIER").ok();
    let on_macos = || {
        let answer =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(answer.stdout).ok()
    };

    let name = on_linux().or_else(on_windows).or_else(on_macos).filter(|name| !name.trim().is_empty());
    name.map_or(format!("an unnamed {} CPU", std::env::consts::ARCH), |name| name.trim().to_string())
}

impl Args {
    /// Each method's own example, or those of the methods that were named.
    fn examples(&self) -> Result<Vec<Request>> {
        let example = |method: Method| self.changes.request(Some(Path::new(method.profile().example)));
        let mut notes = Notes::default();
        let checked = example(Method::DEFAULT)?.resolve(&mut notes)?;
        checked.cases(&mut notes)?;

        let named = checked.named_methods().filter(|_| !self.changes.method.is_empty());
        let wanted = Method::ALL
            .into_iter()
            .filter(|method| named.as_ref().is_none_or(|named| named.contains(method)));
        let request = |method| {
            let mut request = example(method)?;
            request.sets.push(Edit::of(keys::METHOD.name, method));
            Ok(request)
        };
        wanted.map(request).collect()
    }

    pub fn run(&self) -> Result<Passed> {
        let session = Session::start(&self.machine)?;
        let own = self.changes.request(self.scenario.as_deref())?;
        let command = command_line(
            [Words::new("bench").with_scenarios([&own.reference]), self.changes.words()].concat(),
        );
        let has_fighters =
            self.scenario.is_some() || !self.changes.a.is_empty() || !self.changes.b.is_empty();

        let began = Instant::now();
        let mut question = Bench::new(&cpu_name(), move || began.elapsed()).runs(self.runs.into());
        if let Some(simd) = self.machine.simd {
            question = question.only(simd);
        }

        let job = Job {
            requests: if has_fighters { vec![own] } else { self.examples()? },
            stored_runs: Vec::new(),
            effort: self.fights.map(Effort::Fights),
            command,
            name: "bench".into(),
            output: &self.output,
            shard: None,
            resume: false,
        };
        session.answer(&question, job)
    }
}

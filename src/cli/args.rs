//! The flags that commands share.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use clap::{Args, ValueEnum};

use crate::command::command_line;
use crate::engine::Simd;
use crate::error::{Place, Result};
use crate::run::blocks::Shard;
use crate::run::{DEFAULT_MEMORY, Effort};
use crate::scenario::read::files::NamedFile;
use crate::scenario::read::text;
use crate::scenario::{Request, shown_path};
use crate::store::disk;

/// What is laid over a scenario.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The fight")]
pub struct Changes {
    /// A fighter for side a, such as "Gvoudzon 788766 Infighting-1, jack". Repeat it for a team
    #[arg(short = 'a', value_name = "STATBLOCK", allow_hyphen_values = true)]
    pub a: Vec<String>,
    /// A fighter for side b. "3x 777777 Brawling-1" repeats him
    #[arg(short = 'b', value_name = "STATBLOCK", allow_hyphen_values = true)]
    pub b: Vec<String>,
    /// kb3-quick, kb3-pools, ct-round or ct-book, or several with commas
    #[arg(long, value_name = "METHOD")]
    pub method: Vec<String>,
    /// Change any key of the scenario, such as b.armor=jack or rules.first-blood=false
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Try several values of a key, such as a.skill=0..4 or b.armor=none,jack
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
    /// Picks the dice. The same seed gives the same results [default: 2001]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub seed: Option<String>,
    #[command(flatten)]
    pub charts: ChartFiles,
    /// A sheet of characters, whom -a and -b can then name
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct ChartFiles {
    /// Add or amend weapons from a CSV, TSV, xlsx or ods file
    #[arg(long, value_name = "FILE")]
    weapons_file: Vec<PathBuf>,
    /// Add or amend armors from a CSV, TSV, xlsx or ods file
    #[arg(long, value_name = "FILE")]
    armor_file: Vec<PathBuf>,
}

impl ChartFiles {
    fn by_flag(&self) -> [(&'static str, &Vec<PathBuf>); 2] {
        [("--weapons-file", &self.weapons_file), ("--armor-file", &self.armor_file)]
    }

    pub fn add_to(&self, request: &mut Request) {
        [request.sources.weapons, request.sources.armors] = self.by_flag().map(|(flag, paths)| {
            paths.iter().map(|path| NamedFile { path: path.clone(), place: Place::named(flag) }).collect()
        });
    }
}

/// The scenario that was named, or else one with nobody in it.
pub fn open(scenario: Option<&Path>) -> Result<Request> {
    scenario.map_or_else(|| Ok(Request::empty(disk::files())), disk::open_scenario)
}

impl Changes {
    pub fn request(&self, scenario: Option<&Path>) -> Result<Request> {
        self.on_top_of(open(scenario)?)
    }

    pub fn on_top_of(&self, mut request: Request) -> Result<Request> {
        let methods = Vec::from_iter((!self.method.is_empty()).then(|| self.method.join(",")));
        let seed = Vec::from_iter(self.seed.clone());

        let flags = [
            ("-a", &self.a),
            ("-b", &self.b),
            ("--set", &self.set),
            ("--vary", &self.vary),
            ("--method", &methods),
            ("--seed", &seed),
        ];
        request.take_flags(
            flags.iter().flat_map(|(flag, values)| values.iter().map(|value| (*flag, &**value))),
        )?;

        // A path need not be text.
        self.charts.add_to(&mut request);
        request.roster = self.roster.clone().map(|path| NamedFile { path, place: Place::named("--roster") });
        Ok(request)
    }

    /// The flags as they would be typed.
    pub fn words(&self) -> Vec<String> {
        let seed = Vec::from_iter(self.seed.clone());
        let roster = self.roster.iter().map(|path| shown_path(path)).collect();
        let files = self
            .charts
            .by_flag()
            .map(|(flag, paths)| (flag, paths.iter().map(|path| shown_path(path)).collect()));

        let texts = [
            ("-a", &self.a),
            ("-b", &self.b),
            ("--method", &self.method),
            ("--set", &self.set),
            ("--vary", &self.vary),
            ("--seed", &seed),
        ];

        let all = texts
            .into_iter()
            .map(|(flag, values)| (flag, values.clone()))
            .chain(files)
            .chain([("--roster", roster)]);

        all.flat_map(|(flag, values): (_, Vec<String>)| {
            values.into_iter().flat_map(move |value| [flag.to_string(), value])
        })
        .collect()
    }
}

fn precision(text: &str) -> Result<f64, String> {
    Effort::checked_precision(text.trim_end_matches('%').parse().unwrap_or(f64::NAN))
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "How many fights")]
pub struct HowMany {
    /// Fights for each case: 1000000, 1_000_000, 1e6 or 1M [default: the scenario's, or 1M]
    #[arg(short = 'n', long, value_name = "FIGHTS", value_parser = text::fights, allow_hyphen_values = true, group = "effort")]
    pub fights: Option<u64>,
    /// Fight until half the 95% interval of a_win is this many percentage points
    #[arg(long, value_name = "POINTS", value_parser = precision, allow_hyphen_values = true, group = "effort")]
    pub precision: Option<f64>,
    /// Work out exact odds instead of sampling (duels only)
    #[arg(long, group = "effort")]
    pub exact: bool,
}

impl HowMany {
    pub fn effort(&self) -> Option<Effort> {
        self.fights
            .map(Effort::Fights)
            .or(self.precision.map(Effort::Precision))
            .or(self.exact.then_some(Effort::Exact))
    }

    pub fn words(&self) -> Vec<String> {
        match self.effort() {
            Some(Effort::Fights(fights)) => vec!["-n".into(), fights.to_string()],
            Some(Effort::Precision(points)) => vec!["--precision".into(), points.to_string()],
            Some(Effort::Exact) => vec!["--exact".into()],
            None => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder for the files [default: reports/NAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write no files
    #[arg(long, conflicts_with = "out")]
    pub no_files: bool,
    /// What to print: a summary to read, or the command's main table
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Print the fighters, every table and every finding, and not just the answer
    #[arg(short, long)]
    pub verbose: bool,
}

impl Output {
    /// Where the files go, unless there are to be none.
    pub fn path(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        (!self.no_files).then(|| self.out.clone().unwrap_or(Path::new("reports").join(name)))
    }
}

fn simd(text: &str) -> Result<Simd, String> {
    let names = |levels: &[Simd]| levels.iter().map(Simd::to_string).collect::<Vec<_>>().join(", ");
    let level = Simd::ALL
        .into_iter()
        .find(|level| level.to_string().eq_ignore_ascii_case(text))
        .ok_or(format!("the levels are {}", names(&Simd::ALL)))?;

    Simd::available()
        .contains(&level)
        .then_some(level)
        .ok_or(format!("this CPU has only {}", names(&Simd::available())))
}

fn memory(text: &str) -> Result<u64, String> {
    // Memory comes in powers of two, so GB means GiB.
    let size = text.trim().trim_end_matches(['b', 'B']).trim_end_matches(['i', 'I']);
    let has_unit = size.ends_with(char::is_alphabetic);
    let bytes =
        format!("{size}{}", if has_unit { "iB" } else { "" }).parse().map_or(0, |ByteSize(bytes)| bytes);

    // A small bare number is surely not meant as bytes.
    let least = if has_unit { 1 } else { 1024 };
    (least..1 << 60)
        .contains(&bytes)
        .then_some(bytes)
        .ok_or("give a size with its unit, such as 500MB or 2GB".to_string())
}

/// Flags that never change a result.
#[derive(Args, Clone)]
#[command(next_help_heading = "For experts")]
pub struct MachineFlags {
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", hide_short_help = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// avx512, avx2, sse4.2, neon or scalar [default: the best that the CPU has]
    #[arg(long, value_name = "LEVEL", hide_short_help = true, value_parser = simd)]
    pub simd: Option<Simd>,
    /// Make no machine code, and run every case in the interpreter
    #[arg(long, hide_short_help = true)]
    pub interpret: bool,
    /// The most memory for the states of --exact [default: 2GB]
    #[arg(long, value_name = "SIZE", hide_short_help = true, value_parser = memory)]
    max_memory: Option<u64>,
}

impl MachineFlags {
    pub fn memory(&self) -> u64 {
        self.max_memory.unwrap_or(DEFAULT_MEMORY)
    }

    /// More memory than the default may be what lets a command run at all.
    pub fn words(&self) -> Vec<String> {
        self.max_memory
            .filter(|&bytes| bytes > DEFAULT_MEMORY)
            .map_or(Vec::new(), |bytes| vec!["--max-memory".into(), format!("{}MB", bytes.div_ceil(1 << 20))])
    }
}

/// Everything but the scenario's name.
#[derive(Args, Clone)]
pub struct Common {
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub how_many: HowMany,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub machine: MachineFlags,
    /// Finish an interrupted run from its checkpoint
    #[arg(long, conflicts_with_all = ["no_files", "exact"], help_heading = "Long runs")]
    pub resume: bool,
}

impl Common {
    /// The command that reproduces a run. `start` is the command with its scenarios and its own flags.
    pub fn command(&self, start: Vec<String>) -> String {
        command_line([start, self.changes.words(), self.how_many.words(), self.machine.words()].concat())
    }
}

/// The arguments of a command that takes one scenario.
#[derive(Args, Clone)]
pub struct Single {
    /// A scenario file, or the name of a built-in one
    pub scenario: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
    let sound = |&(number, of): &(u64, u64)| (1..=of).contains(&number) && of <= 1_000_000;
    numbers
        .filter(sound)
        .map(|(number, of)| Shard { number, of })
        .ok_or("write it like 2/8: the shard from 1, and then how many there are, up to 1000000".to_string())
}

/// For commands whose work can be shared out.
#[derive(Args, Clone, Default)]
pub struct Long {
    /// Fight only this share of the blocks, and write a tally file for `fracas merge`. It needs -n
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "fights", conflicts_with_all = ["no_files", "precision", "exact"], hide_short_help = true, help_heading = "Long runs")]
    pub shard: Option<Shard>,
}

#[test]
fn sizes_of_memory_are_binary() {
    assert_eq!(
        ["2GB", "2 gib", "2g", "1.5KB", "4096"].map(|size| memory(size).unwrap()),
        [2 << 30, 2 << 30, 2 << 30, 1536, 4096]
    );
    assert!(["2", "", "lots", "-1GB", "2 furlongs"].iter().all(|size| memory(size).is_err()));
}

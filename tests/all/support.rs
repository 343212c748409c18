//! What the tests share.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use fracas::Scenario;
use fracas::internal::Figures;
use fracas::internal::engine::{Allowance, BLOCK, Block, Counts, Halt, SHARED_BLOCKS, Tally};
use fracas::internal::lanes::Backend;
use fracas::internal::rules::Case;

pub static HALT: Halt = Halt::new();
pub const ALLOWANCE: Allowance = Allowance { memory: 2 << 30, halt: &HALT, advance: &|_| {} };

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn reference(name: &str) -> Scenario {
    Scenario::open(project("tests/all/reference").join(name)).unwrap()
}

pub fn case_of(scenario: &Scenario) -> Case {
    fracas::internal::cases(scenario).unwrap().remove(0)
}

/// A duel of two stat blocks. `changes` are `key=value`, with spaces between.
pub fn duel(method: &str, a: &str, b: &str, changes: &str) -> Scenario {
    let scenario = Scenario::new().a(a).b(b).set("method", method);
    changes
        .split_whitespace()
        .filter_map(|change| change.split_once('='))
        .fold(scenario, |scenario, (key, value)| scenario.set(key, value))
}

pub fn block(case: &Case, seed: u64, total: u64) -> Block<'_> {
    Block {
        case,
        seed,
        case_number: 0,
        number: 0,
        total,
        members: true,
        backend: Backend::best(),
        halt: &HALT,
    }
}

/// The fights of a short `first` block, and as many in a block that has the case's own code.
pub fn shared_and_own(first: Block) -> [Block; 2] {
    [first, Block { number: SHARED_BLOCKS, total: SHARED_BLOCKS * BLOCK + first.total, ..first }]
}

pub fn all_blocks(first: Block, fight: impl Fn(Block) -> Option<Tally>) -> Tally {
    let mut tally = Tally::default();
    (0..first.total.div_ceil(BLOCK))
        .for_each(|number| tally.merge(&fight(Block { number, ..first }).unwrap()));

    tally
}

/// Half of the fights are by shared code, and half by the case's own.
pub fn tally(case: &Case, seed: u64, fights: u64) -> Tally {
    let half = (fights / 2).min(SHARED_BLOCKS * BLOCK);
    let mut tally = all_blocks(block(case, seed, half), |block| block.tally());

    let total = SHARED_BLOCKS * BLOCK + fights - half;
    for number in SHARED_BLOCKS..total.div_ceil(BLOCK) {
        tally.merge(&Block { number, ..block(case, seed, total) }.tally().unwrap());
    }
    tally
}

pub fn solve(case: &Case) -> Counts<f64> {
    fracas::internal::engine::solve(&[case], ALLOWANCE).unwrap().remove(0).counts
}

pub fn solved(case: &Case) -> Figures {
    Figures::exact(&solve(case), case)
}

pub fn sampled(case: &Case, seed: u64, fights: u64) -> Figures {
    Figures::sampled(&tally(case, seed, fights), case).unwrap()
}

/// Shares of all fights: each outcome, stalemates, each side's harm and routs, and the fights over by rounds 1, 2, 4...
pub fn shares(counts: &Counts<f64>, of: f64) -> Vec<f64> {
    let outcomes = (0..3).map(|outcome| counts.rounds.iter().map(|round| round[outcome]).sum());
    let over_by = (0..8).map(|power| counts.rounds.iter().take(1 << power).flatten().sum());
    outcomes
        .chain([counts.stalemates])
        .chain(counts.harm.into_iter().flatten())
        .chain(counts.routed)
        .chain([1, 4, usize::MAX].map(|rounds| counts.late_stalemates.iter().take(rounds).sum()))
        .chain(over_by)
        .map(|count: f64| count / of)
        .collect()
}

/// Holds a sample to another of `other_fights`, or to exact odds, within five standard errors.
pub fn assert_agrees(
    sample: &Tally,
    other: &Counts<f64>,
    other_fights: Option<u64>,
    what: &dyn std::fmt::Debug,
) {
    let n = sample.fights as f64;
    let m = other_fights.map_or(f64::INFINITY, |fights| fights as f64);
    let theirs = shares(other, if m.is_finite() { m } else { 1.0 });

    for (figure, (p, q)) in
        shares(&sample.counts.map(|count| count as f64), n).into_iter().zip(theirs).enumerate()
    {
        let pooled = if m.is_finite() { (p * n + q * m) / (n + m) } else { q }.clamp(0.0, 1.0);
        // A few fights more allow for rare figures, which are far from normal.
        let allowed = 5.0 * (pooled * (1.0 - pooled) * (1.0 / n + 1.0 / m)).sqrt() + 4.0 / n.min(m);
        assert!((p - q).abs() <= allowed, "figure {figure} is {p} against {q} in {what:#?}");
    }
}

pub fn assert_samples_agree(one: &Tally, other: &Tally, what: &dyn std::fmt::Debug) {
    assert_agrees(one, &other.counts.map(|count| count as f64), Some(other.fights), what);
}

pub type Row = HashMap<String, String>;

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn figure(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is `{}`", row[column]))
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// An empty folder to run fracas in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Desk {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A checksum of each file in a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, u32> {
        let files =
            std::fs::read_dir(self.path(folder)).unwrap().flatten().filter(|entry| entry.path().is_file());
        files
            .map(|file| {
                (
                    file.file_name().into_string().unwrap(),
                    crc32fast::hash(&std::fs::read(file.path()).unwrap()),
                )
            })
            .collect()
    }

    /// fracas with the arguments of `line`, as a shell would split them.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fracas"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "fracas {line}\n{}", ran.err);
        ran
    }

    /// All that a command can print, on one line, with no files written.
    #[track_caller]
    pub fn says(&self, line: &str) -> String {
        self.ok(&format!("{line} --no-files --verbose")).out.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn table(&self, line: &str) -> Vec<Row> {
        rows(&self.ok(&format!("{line} --no-files --format csv")).out)
    }

    /// Holds a command to exit 2, having fought nothing, with all of `words` in its message.
    #[track_caller]
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let ran = self.run(line);
        assert!(
            ran.code == 2 && ran.out.is_empty() && !ran.err.contains("Fought"),
            "fracas {line} gave {}\n{}",
            ran.code,
            ran.err
        );

        assert_has(&ran.err, words);
    }
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}

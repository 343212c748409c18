//! Unfinished work never replaces finished or more advanced work, and nobody else's file is harmed.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use itertools::Itertools;

use crate::support::*;

/// It would take days.
const ENDLESS: &str = "run bar-brawl -n 1e12 --out here";
const CHECKPOINT: &str = "here/checkpoint.tally.json";

/// A run that is under way. A failed test must not leave it running.
struct Running {
    child: Child,
    said: String,
}

impl Drop for Running {
    fn drop(&mut self) {
        drop(self.child.kill());
    }
}

impl Running {
    /// It saves as often as it can, and waits for a signal after a few blocks of fights.
    fn paused(desk: &Desk, line: &str) -> Running {
        let mut command = desk.command(&format!("{line} --threads 1"));
        command.env("FRACAS_TEST_SAVE_EVERY_MS", "0").env("FRACAS_TEST_PAUSE_AFTER", "100000");

        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let said = lines.take_while_inclusive(|line| line != "Paused.").join("\n");

        assert!(said.ends_with("Paused."), "`{line}` ended too soon: {said}");
        Running { child, said }
    }

    fn wait_until(mut self, is_so: impl Fn() -> bool) -> Running {
        while !is_so() {
            assert!(self.child.try_wait().unwrap().is_none(), "the run ended too soon");
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    fn wait_for(self, desk: &Desk, file: &str) -> Running {
        self.wait_until(|| desk.path(file).exists())
    }

    fn having_said(self, words: &str) -> Running {
        assert_has(&self.said, &[words]);
        self
    }

    /// Sends the signals one right after another.
    fn signal(&self, names: &[&str]) {
        let script: String = names.iter().map(|name| format!("kill -{name} {};", self.child.id())).collect();
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    fn stop(mut self, signals: &[&str]) -> Option<i32> {
        self.signal(signals);
        self.child.wait().unwrap().code()
    }
}

fn fights(desk: &Desk) -> f64 {
    figure(&rows(&desk.read("here/summary.csv"))[0], "fights")
}

#[test]
fn a_broken_run_resumes_to_the_very_same_bytes() {
    for (signal, run) in [("KILL", "run bar-brawl -n 300k"), ("INT", "compare bar-brawl --precision 0.2")] {
        let desk = Desk::new();
        let broken = Running::paused(&desk, &format!("{run} --out here"));

        let second = desk.run("run rifles --out here");
        assert!(second.code == 1 && second.err.contains("another fracas run"), "{}", second.err);

        let code = broken.stop(&[signal]);
        if signal == "INT" {
            assert_eq!(code, Some(130));
            assert_eq!(rows(&desk.read("here/summary.csv"))[0]["partial"], "true");
            assert_has(&desk.read("here/report.html"), &["partial", "--resume"]);
        }

        desk.refuses(&format!("{run} --seed 2 --resume --out here"), &["another run"]);
        let [resumed, whole] =
            ["--resume --out here", "--out whole"].map(|flags| desk.ok(&format!("{run} {flags}")));
        assert_eq!((&resumed.out, desk.files("here")), (&whole.out, desk.files("whole")));

        let fought = |ran: &Ran| {
            let figure = ran.err.split_once("Fought ").unwrap().1.split(' ').next().unwrap();
            figure.replace(',', "").parse::<u64>().unwrap()
        };
        assert!(fought(&resumed) < fought(&whole), "the checkpoint saved no work");
    }
}

#[test]
fn a_run_that_is_started_again_goes_on_and_another_leaves_it_alone() {
    let desk = Desk::new();
    Running::paused(&desk, ENDLESS).stop(&["INT"]);
    let first = fights(&desk);

    Running::paused(&desk, ENDLESS).having_said("Going on from").stop(&["INT"]);
    let checkpoint = desk.read(CHECKPOINT);
    let summary = desk.read("here/summary.csv");
    assert!(fights(&desk) > first);

    Running::paused(&desk, &format!("{ENDLESS} --seed 5")).having_said("from another run").stop(&["INT"]);
    assert_eq!((desk.read(CHECKPOINT), desk.read("here/summary.csv")), (checkpoint, summary));
}

#[test]
fn an_interrupted_run_leaves_finished_results_alone() {
    let desk = Desk::new();
    desk.ok("run rifles -n 100 --out here");
    let finished = desk.files("here");

    assert_eq!(Running::paused(&desk, ENDLESS).stop(&["INT"]), Some(130));
    let mut left = desk.files("here");
    assert!(left.remove("checkpoint.tally.json").is_some());
    assert_eq!(left, finished);
}

/// This one has no hooks, and so saves as often as a user's run does.
#[test]
fn a_hang_up_away_from_a_terminal_and_an_echoed_signal_lose_nothing() {
    let desk = Desk::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_fracas")).args(ENDLESS.split(' ')).current_dir(desk.path(""));
    let child = nohup.arg("--threads=1").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let run = Running { child, said: String::new() }.wait_for(&desk, CHECKPOINT);

    run.signal(&["HUP"]);
    let saved = desk.read(CHECKPOINT);
    let run = run.wait_until(|| desk.read(CHECKPOINT) != saved);
    assert!(!desk.path("here/summary.csv").exists(), "the hang-up stopped it");

    assert_eq!(run.stop(&["TERM", "TERM"]), Some(130));
    assert!(fights(&desk) > 0.0);
}

#[test]
fn a_finished_run_is_kept_once_and_the_same_run_changes_nothing() {
    let desk = Desk::new();
    let stamp = || std::fs::metadata(desk.path("here/run.json")).unwrap().modified().unwrap();
    let mut runs = Vec::new();

    for seed in 1..=3 {
        desk.ok(&format!("run rifles -n 100 --seed {seed} --out here"));
        runs.push(desk.read("here/run.json"));
    }
    assert_eq!(desk.read("here/previous.run.json"), runs[1]);

    let before = (desk.files("here"), stamp());
    desk.ok("run rifles -n 100 --seed 3 --out here");
    let resumed = desk.ok("run rifles -n 100 --seed 3 --out here --resume");

    assert_eq!((desk.files("here"), stamp()), before);
    assert!(resumed.err.contains("nothing to resume") && !resumed.err.contains("Fought"), "{}", resumed.err);
}

#[test]
fn a_finished_shard_gives_way_only_to_a_finished_one_and_is_kept() {
    const SHARD: &str = "here/shard-1-of-2.tally.json";
    let desk = Desk::new();
    desk.ok("run rifles -n 40k --shard 1/2 --out here");
    let finished = desk.read(SHARD);
    assert_has(&desk.ok("run rifles -n 40k --shard 1/2 --out here").err, &["nothing to do"]);

    Running::paused(&desk, &format!("{ENDLESS} --shard 1/2")).having_said("from another run").stop(&["INT"]);
    assert_eq!(desk.read(SHARD), finished);

    desk.ok("run rifles -n 50k --shard 1/2 --out here");
    assert_eq!(desk.read("here/previous.shard-1-of-2.tally.json"), finished);

    desk.ok("run rifles -n 50k --shard 2/2 --out here");
    assert_eq!(desk.table("merge here")[0]["fights"], "50000");
}

#[test]
fn a_swap_that_fails_half_way_is_undone() {
    let desk = Desk::new();
    desk.ok("run rifles -n 100 --out here");

    // No file can take the place of a folder.
    std::fs::remove_file(desk.path("here/report.html")).unwrap();
    desk.write("here/report.html/mine.txt", "mine");
    let before = desk.files("here");

    let ran = desk.run("compare bar-brawl -n 100 --out here");
    assert_eq!((ran.code, desk.files("here")), (1, before));
    assert_has(&ran.err, &["report.html", "untouched"]);
}

#[test]
fn a_new_run_clears_its_own_old_files_and_keeps_everyone_elses() {
    let desk = Desk::new();
    desk.ok("compare bar-brawl -n 100 --out here");
    desk.write("here/notes.txt", "mine")
        .write("here/pools.svg", "retouched")
        .write("here/summary.csv", "annotated");

    assert_has(&desk.ok("run rifles -n 100 --out here").err, &["kept as summary.csv.1.bak"]);
    desk.ok("run rifles -n 100 --out fresh");
    let mut left = desk.files("here");
    assert!(left.remove("previous.run.json").is_some());
    left.retain(|name, sum| desk.files("fresh").get(name) != Some(sum));
    assert_eq!(
        left.keys().map(|name| desk.read(&format!("here/{name}"))).collect::<Vec<_>>(),
        ["mine", "retouched", "annotated"]
    );
}

#[test]
fn a_failed_write_leaves_the_earlier_results_whole() {
    let desk = Desk::new();
    desk.ok("run rifles -n 100 --out here");
    let before = desk.files("here");
    // A limit on the size of files fails the charts, after the tables have been written.
    let script = format!(
        "trap '' XFSZ; ulimit -f 40; exec '{}' compare bar-brawl -n 100 --out here",
        env!("CARGO_BIN_EXE_fracas")
    );

    let output = Command::new("sh").args(["-c", &script]).current_dir(desk.path("")).output().unwrap();
    assert_eq!((output.status.code(), desk.files("here")), (Some(1), before));
    assert_has(&String::from_utf8_lossy(&output.stdout), &["Who wins"]);
}

#[test]
fn an_interrupted_search_gives_its_best_so_far() {
    let aim = "a = '777'\nb = '777'\n[[expect]]\nthat = 'a_win'\nbetween = [0.3, 1]";

    for (search, table) in [
        ("tune aim.toml --knob a.skill=0..3", "tune.csv"),
        ("build bar-brawl --credits 900 --against builds", "build.csv"),
        ("optimize bar-brawl --budget 1e11", "optimize.csv"),
        ("worth blades --even b.skill", "even.csv"),
    ] {
        let desk = Desk::new();
        let running = Running::paused(desk.write("aim.toml", aim), &format!("{search} -n 1e12 --out here"));

        assert_eq!(running.stop(&["INT"]), Some(130), "{search}");
        assert_has(&desk.read("here/report.html"), &["partial", "best so far"]);
        assert!(!rows(&desk.read(&format!("here/{table}"))).is_empty());
    }
}

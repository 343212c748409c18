//! What earlier releases stored still opens. The files under stored/ are never regenerated: a new format
//! gets a new folder beside them.

use fracas::internal::engine::STREAM_VERSION;
use serde_json::{Value, json};

use crate::support::*;

const FORMAT_1: &str = "tests/all/stored/format-1";
const FORMAT_2: &str = "tests/all/stored/format-2";
const FORMAT_3: &str = "tests/all/stored/format-3";

/// Format 1 came with normal intervals for means, which are a little too narrow. Those of shares stand.
fn is_by_students_t(column: &str, now: &Row, then: &Row) -> bool {
    let Some(name) = column.strip_suffix("_lo").or(column.strip_suffix("_hi")) else { return false };
    let ends = |row: &Row| ["lo", "hi"].map(|end| figure(row, &format!("{name}_{end}")));
    let [low, high] = ends(now);
    let [old_low, old_high] = ends(then);

    !name.contains("_win") && low < old_low && high > old_high && high - low < 1.02 * (old_high - old_low)
}

#[test]
fn stored_runs_give_the_tables_that_they_gave() {
    let mut opened = 0;
    let files = [FORMAT_1, FORMAT_2, FORMAT_3]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(project(folder)).unwrap());

    for file in files.flatten().filter(|file| file.file_name().to_string_lossy().ends_with(".run.json")) {
        let desk = Desk::new();
        let now = rows(&desk.ok(&format!("report '{}' --out here --format csv", file.path().display())).out);
        let then = rows(&std::fs::read_to_string(file.path().with_extension("csv")).unwrap());

        // Later releases may add columns, and `diff` has a row for each.
        let was_known =
            |row: &Row| row.get("figure").is_none_or(|name| then.iter().any(|row| row["figure"] == *name));
        let now: Vec<Row> = now.into_iter().filter(was_known).collect();
        assert_eq!(now.len(), then.len());

        for (now, then) in now.iter().zip(&then) {
            for (column, cell) in then {
                assert!(now[column] == *cell || is_by_students_t(column, now, then), "{file:?}: {column}");
            }
        }

        opened += 1;
    }

    assert_eq!(opened, 31);
}

#[test]
fn shards_of_stream_1_merge_with_each_other() {
    let desk = Desk::new();
    let merged = desk.ok(&format!("merge '{}' --out here", project(FORMAT_1).display()));
    let then = rows(&std::fs::read_to_string(project(FORMAT_1).join("run.run.csv")).unwrap());

    assert_eq!(rows(&desk.read("here/summary.csv"))[0]["a_win"], then[0]["a_win"]);
    assert!(!merged.out.contains("new dice") && !desk.read("here/report.html").contains("A typical fight"));
    desk.refuses("replay here", &["stream version 1", "make a new run: fracas run "]);
}

#[test]
fn a_checkpoint_of_stream_1_resumes_with_new_dice_and_says_so() {
    let desk = Desk::new();
    let checkpoint = std::fs::read(project(FORMAT_1).join("checkpoint.tally.json")).unwrap();
    let resumed =
        desk.write("here/checkpoint.tally.json", checkpoint).ok("run bar-brawl -n 8M --out here --resume");

    assert_has(&resumed.err, &["Going on from", "dice stream 1", "new dice"]);
    assert!(!resumed.err.contains("Fought 16,000,000"), "{}", resumed.err);
    assert_has(&desk.read("here/report.html"), &["begun with dice stream 1"]);

    let quick = &rows(&desk.read("here/summary.csv"))[0];
    assert!(quick["fights"] == "8000000" && (figure(quick, "a_win") - 0.265764).abs() < 0.0007, "{quick:?}");
    desk.refuses("replay here", &["stream version 1", "fracas run bar-brawl -n 8000000"]);
}

/// The checkpoint of a stored run of one block, as it was when only its first case had been fought.
fn checkpoint_of(run: &str) -> String {
    let mut run: Value = serde_json::from_str(run).unwrap();
    let nothing = json!({ "fights": 0, "rounds": [], "stalemates": 0, "harm": [[0, 0, 0], [0, 0, 0]] });

    let mut progress = Vec::new();
    for (place, case) in run["cases"].as_array_mut().unwrap().iter_mut().enumerate() {
        let tally = Some(case["tally"].take()).filter(|_| place == 0);
        let done = json!({ "below": u8::from(tally.is_some()), "also": [] });
        progress.push(json!({ "done": done, "tally": tally.unwrap_or(nothing.clone()) }));
    }

    let progress = json!(progress);
    let checksum = crc32fast::hash(format!("1/1{run}{progress}").as_bytes());
    let shard = json!({ "number": 1, "of": 1 });
    let [format, stream] = [&run["format"], &run["stream"]];
    json!({ "format": format, "stream": stream, "shard": shard, "checksum": checksum, "run": run, "progress": progress }).to_string()
}

#[test]
fn an_old_checkpoint_keeps_its_own_cases_where_a_study_now_has_others() {
    const RULINGS: &str = "rulings blades --method kb3-quick -n 200";
    let read = |name: &str| std::fs::read_to_string(project(FORMAT_2).join(name)).unwrap();
    let desk = Desk::new();
    desk.write("here/checkpoint.tally.json", checkpoint_of(&read("rulings.run.json")));

    desk.refuses(&format!("{RULINGS} --set a.skill=4 --out here --resume"), &["another run"]);
    let resumed = desk.ok(&format!("{RULINGS} --out here --resume --format csv"));
    assert_has(&resumed.err, &["Going on from the 200 fights"]);

    let [then, now] = [read("rulings.run.csv"), resumed.out].map(|csv| rows(&csv));
    assert_eq!(now.len(), then.len());
    assert_ne!(desk.table(RULINGS).len(), then.len());
}

#[test]
fn fights_under_the_old_rules_are_never_merged_with_or_resumed_under_the_new() {
    let desk = Desk::new();
    let old = |name: &str| project(FORMAT_1).join(name);

    desk.ok("run rifles -n 40k --shard 2/2 --out new");
    let merge = format!("merge '{}' new", old("rifles-1-of-2.tally.json").display());
    desk.refuses(&merge, &["other rules for ct-book", "older shards"]);

    // In this firefight some had no tactic, and might now move.
    let shard = old("shard-1-of-2.tally.json");
    let stored: Value = serde_json::from_slice(&std::fs::read(&shard).unwrap()).unwrap();
    let command = stored["run"]["command"].as_str().unwrap().strip_prefix("fracas ").unwrap();
    desk.ok(&format!("{command} --shard 2/2 --out other"));
    desk.refuses(&format!("merge '{}' other", shard.display()), &["other rules for ct-round"]);

    let begun = checkpoint_of(&std::fs::read_to_string(old("rulings.run.json")).unwrap());
    desk.write("here/checkpoint.tally.json", begun);
    desk.refuses("rulings rifles -n 200 --out here --resume", &["other rules for ct-book", "afresh"]);
}

#[test]
fn an_old_run_describes_its_fighters_as_they_then_fought() {
    let said =
        Desk::new().says(&format!("report '{}'", project(FORMAT_2).join("boarders.run.json").display()));

    assert_has(&said, &["wins 100% of fights", "in whose ct-book nobody moved", "He stands his ground."]);
    assert!(!said.contains("badly placed"), "{said}");
}

#[test]
fn shards_and_checkpoints_of_later_formats_are_finished() {
    for (folder, whole, stream) in [(FORMAT_2, "team.run.csv", 2), (FORMAT_3, "tactics.run.csv", 4)] {
        let stored = |name: &str| std::fs::read_to_string(project(folder).join(name)).unwrap();
        let desk = Desk::new();

        desk.ok(&format!("merge '{}' --out merged", project(folder).display()));
        assert_eq!(rows(&desk.read("merged/summary.csv"))[0]["a_win"], rows(&stored(whole))[0]["a_win"]);

        desk.write("here/checkpoint.tally.json", stored("checkpoint.tally.json"));
        let said = desk.ok("run bar-brawl -n 8M --out here --resume").err;
        assert_has(&said, &["Going on from"]);
        assert_eq!(said.contains(&format!("dice stream {stream}")), stream != STREAM_VERSION, "{said}");
        assert_eq!(rows(&desk.read("here/summary.csv"))[1]["fights"], "8000000");
    }
}

#[test]
fn shards_of_stream_2_are_finished_now_unless_their_rules_have_changed() {
    let desk = Desk::new();
    let old = |name: &str| project("tests/all/stored/stream-2").join(name).display().to_string();

    // Its weapon had the price of the one that it is like.
    desk.ok("run bar-brawl --set weapons.shiv.like=dagger --set a.weapon=shiv -n 20k --shard 2/2 --out new");
    assert_has(&desk.says(&format!("merge '{}' new", old("like.tally.json"))), &["begun with dice stream 2"]);

    let more_dice = "run bar-brawl --set house-rules.more.damage-dice=+1D -n 20k";
    desk.ok(&format!("{more_dice} --shard 2/2 --out more"));
    desk.refuses(&format!("merge '{}' more", old("dice.tally.json")), &["threw the dice in", "older shards"]);

    desk.write("begun/shard-1-of-2.tally.json", std::fs::read(old("dice.tally.json")).unwrap());
    desk.refuses(&format!("{more_dice} --shard 1/2 --out begun --resume"), &["threw the dice in", "afresh"]);
}

#[test]
fn other_versions_and_damage_are_refused_by_name() {
    let desk = Desk::new();
    let run = std::fs::read_to_string(project(FORMAT_1).join("run.run.json")).unwrap();
    desk.write("old/run.json", run.replace("\"stream\": 1", "\"stream\": 0")).ok("report old");
    desk.refuses("replay old", &["stream version 0"]);
    desk.write("new/run.json", run.replace("\"format\": 1", "\"format\": 99"))
        .refuses("report new", &["format 99", "newer fracas"]);

    desk.write("odd/run.json", run.replace("\"stalemates\":", "\"stalemates\":1"))
        .refuses("report odd", &["damaged"]);

    desk.write("odd/run.json", run.replace("\"current\":[", "\"current\":[-"))
        .refuses("replay odd", &["damaged"]);

    desk.refuses("report nowhere", &["nowhere"]);
}

//! Files that are dropped on the page, and set-ups from strangers.

use fracas::internal::workbench::Setup;

use super::*;

const CHART: &str = "name,like,damage\nvibroblade,sword,4D\n";
const ROSTER: &str = "name,upp,skills\nAna,9A8777,Cutlass-2\n";
const PLAIN: &str = "a = 'Ana 777, vibroblade'\nb = '777'\n";

fn setup(scenario: Value) -> Value {
    json!({ "format": 1, "scenario": scenario, "question": "run" })
}

fn bring(setup: &Value, files: &[Value]) -> Result<Value, Refusal> {
    workbench::bring(sent(setup), &sent::<Vec<_>>(files)).map(sent)
}

fn by_command(desk: &Desk, arguments: &str) -> String {
    desk.ok(&format!("run {arguments} -n 1000 --out here"));
    desk.read("here/summary.csv")
}

#[test]
fn a_chart_and_a_roster_are_known_by_their_headings() {
    let text = "a = 'Ana'\nb = '777, vibroblade'\n";
    let files = [attachment("one.csv", CHART), attachment("two.csv", ROSTER)];
    let brought = bring(&setup(bundle(text)), &files).unwrap();
    assert_eq!(
        brought["remarks"],
        json!(["Added one.csv as a chart of weapons.", "Added two.csv as the roster."])
    );

    let desk = Desk::new();
    desk.write("fight.toml", text).write("one.csv", CHART).write("two.csv", ROSTER);
    let expected = by_command(&desk, "fight.toml --weapons-file one.csv --roster two.csv");
    assert_eq!(summary(&brought["setup"]["scenario"]), expected);
}

#[test]
fn a_scenario_finds_a_chart_that_comes_with_it_or_after_it_and_never_the_last_works() {
    let scenario = attachment("den.toml", format!("weapons-file = '../charts/Gear.csv'\r\n{PLAIN}"));
    let chart = attachment("gear.csv", CHART);
    let in_turn = |drops: &[&[Value]]| {
        let bring = |setup, files: &&[Value]| bring(&setup, files).unwrap()["setup"].take();
        drops.iter().fold(setup(bundle("")), bring)["scenario"].take()
    };

    let together = in_turn(&[&[chart.clone(), scenario.clone()]]);
    assert_has(&summary(&together), &["kb3-quick,1000"]);

    let [scenario, chart] = [[scenario], [chart]];
    assert_eq!(in_turn(&[&scenario, &chart]), together);
    assert_eq!(in_turn(&[&chart, &scenario])["files"], json!([]));
}

#[test]
fn a_scenario_never_reads_the_disk() {
    let desk = Desk::new();
    let text =
        format!("weapons-file = '{}'\n{PLAIN}", desk.write("gear.csv", CHART).path("gear.csv").display());

    let fault = why(pending(&bundle(&text), "run", json!({}), None).and_then(finish));
    assert_eq!(fault["path"], json!(["weapons-file"]));
}

#[test]
fn every_stored_run_opens() {
    for folder in std::fs::read_dir(project("tests/all/stored")).unwrap().flatten() {
        let files = std::fs::read_dir(folder.path()).unwrap().flatten();

        for file in files.filter(|file| file.file_name().to_string_lossy().ends_with(".run.json")) {
            let answer: Value = sent(workbench::stored(&std::fs::read(file.path()).unwrap()).unwrap());
            assert_has(answer["page"].as_str().unwrap(), &["To reproduce this"]);
        }
    }
}

#[test]
fn a_file_that_cannot_be_taken_in_is_refused_by_name() {
    let cases = [
        (attachment("notes.csv", "milk,eggs\n1,2\n"), "notes.csv"),
        (attachment("run.json", "{\"format\": 99}"), "newer"),
        (attachment("report.html", "<p>A report</p>"), "bring the run.json beside it"),
        (attachment("photo.toml", b"\x89PNG\0\0\0\x01"), "photo.toml"),
        (attachment("huge.toml", vec![b'#'; 5 << 20]), "4 MB"),
    ];

    for (file, words) in cases {
        assert_has(&why(bring(&setup(bundle("")), &[file])).to_string(), &[words]);
    }
}

#[test]
fn a_set_up_is_held_to_its_version_and_its_limits() {
    let cases = [
        ("/format", json!(2), "newer fracas.html"),
        ("/question", json!("bench"), "unknown question"),
        ("/scenario", json!(7), "damaged"),
        ("/scenario/text", json!("#".repeat(5 << 20)), "the limit is 4 MB"),
        ("/scenario/files", json!(vec![attachment("a.csv", ""); 65]), "the limit is 64"),
        ("/scenario/files", json!([{ "name": "a.csv", "base64": "?" }]), "a.csv"),
    ];

    for (pointer, value, words) in cases {
        let mut setup = setup(bundle(""));
        *setup.pointer_mut(pointer).unwrap() = value;
        assert_has(&Setup::read(&setup.to_string()).unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn a_scenario_takes_no_baseline_roster_or_option_from_the_last_work() {
    let mut last = bring(&setup(bundle("")), &[attachment("crew.csv", ROSTER)]).unwrap()["setup"].take();
    last["baseline"] = json!({ "scenario": bundle(PLAIN) });
    last["options"] = json!({ "run": { "exact": "true" } });

    let opened = bring(&last, &[attachment("fight.toml", PLAIN)]).unwrap()["setup"].take();
    assert_eq!(opened, json!({ "format": 1, "scenario": bundle(PLAIN), "question": "run", "options": {} }));
}

#[test]
fn a_scenario_with_a_roster_and_a_chart_from_another_folder_is_packed_to_run_anywhere() {
    let files = [attachment("../charts/gear.csv", CHART), attachment("crew.csv", ROSTER)];
    let text = "weapons-file = '../charts/gear.csv'\na = 'Ana'\nb = '777, vibroblade'\n";
    let scenario = json!({ "name": "fight.toml", "text": text, "files": files, "roster": "crew.csv" });

    let packed: Value = sent(workbench::portable(&sent(&scenario)));
    assert_eq!(packed["files"], json!([attachment("gear.csv", CHART), attachment("crew.csv", ROSTER)]));

    let desk = Desk::new();
    desk.write("fight.toml", packed["text"].as_str().unwrap()).write("gear.csv", CHART);
    assert_eq!(by_command(&desk, "fight.toml"), summary(&scenario));
}

#[test]
fn a_stored_run_opens_with_all_that_its_command_changed() {
    let desk = Desk::new();
    let origin = |command: &str| {
        desk.ok(&format!("{command} -n 1000 --out here"));
        sent::<Value>(workbench::stored(desk.read("here/run.json").as_bytes()).unwrap())["origin"].take()
    };

    for flags in [
        "blades --set b.skill=5 --vary a.armor=none,mesh --seed 7 --method kb3-pools --method ct-round",
        "-a 'Ana 9A8 Cutlass-2' -b 777 -b 888",
    ] {
        let setup = origin(&format!("run {flags}"))["setup"].take();
        assert_eq!(summary(&setup["scenario"]), desk.read("here/summary.csv"), "{setup}");
    }

    let setup = origin("worth blades --even b.skill")["setup"].take();
    assert_eq!([&setup["question"], &setup["options"]["even"]["even"]], ["even", "b.skill"]);

    desk.write("crew.csv", ROSTER);
    assert_has(&origin("run blades -a Ana --roster crew.csv")["lacks"].to_string(), &["crew.csv"]);
}

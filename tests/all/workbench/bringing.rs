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
fn a_scenario_finds_its_chart_whichever_comes_first() {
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
    assert_eq!(in_turn(&[&chart, &scenario]), together);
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
        assert_has(why(bring(&setup(bundle("")), &[file]))["printed"].as_str().unwrap(), &[words]);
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

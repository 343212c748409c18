//! Every question gives the command line's files, however its fights were shared out.

use itertools::Itertools;

use super::*;

const DUEL: &str = r#"
method = "kb3-pools"
fights = "60k"
a = "Ana 9A8 Cutlass-2, jack"
b = "Bo 888 Sword-1"

[variants.plain]
[variants.tiring]
"rules.fatigue-per-swing" = 2

[knobs]
"b.skill" = "0..4"

[[expect]]
that = "a_win"
between = [0.3, 0.7]
"#;

fn options_of(question: &str) -> Value {
    match question {
        "matrix" => json!({ "weapons": "club, foil", "armors": "none", "duel": "true" }),
        "even" => json!({ "even": "b.skill", "target": "0.6" }),
        "tournament" => json!({ "strategies": "always, never" }),
        "optimize" => json!({ "budget": "300k", "side": "b" }),
        "build" => json!({ "points": "12", "scores": "3..5" }),
        "replay" => json!({ "pick": "upset" }),
        _ => json!({}),
    }
}

#[test]
fn each_question_writes_the_files_of_the_command_that_it_names() {
    let catalogue: Value = sent(workbench::catalogue());

    for question in catalogue["questions"].as_array().unwrap() {
        let id = question["id"].as_str().unwrap();
        let answer = finish(pending(&bundle(DUEL), id, options_of(id), None).unwrap()).unwrap();
        let files = files_of(&answer);
        assert_eq!(sent::<Value>(&answer)["page"].as_str().unwrap().as_bytes(), files["report.html"], "{id}");

        let run: Value = serde_json::from_slice(&answer.run).unwrap();
        let command = run["command"].as_str().unwrap().strip_prefix("fracas ").unwrap();
        let desk = Desk::new();
        desk.write("fight.toml", DUEL).run(&format!("{command} --out here"));

        let sums = files.iter().map(|(name, bytes)| (name.clone(), crc32fast::hash(bytes)));
        let written = desk.files("here").into_iter().filter(|(name, _)| !name.starts_with('.'));
        assert_eq!(sums.collect::<Vec<_>>(), written.collect::<Vec<_>>(), "{command}");
    }
}

#[test]
fn a_long_run_is_shared_and_a_search_that_is_stopped_gives_its_best_so_far() {
    for question in ["run", "optimize"] {
        let mut pending = pending(&bundle(DUEL), question, json!({}), None).unwrap();
        assert!(pending.ask(sent("sharing")).unwrap().is_none());

        let answer: Value = sent(pending.ask(sent("stopping")).unwrap().unwrap());
        assert!(answer["isPartial"] == true && answer["fights"].as_u64() > Some(0), "{question}");
    }
}

#[test]
fn an_answer_is_rough_only_if_that_comes_much_sooner() {
    let ask = |question, flags, rough| -> Value {
        sent(finish(pending(&bundle(DUEL), question, flags, Some(rough)).unwrap()).unwrap())
    };

    let rough = ask("run", json!({}), 1000);
    assert!(rough["isRough"] == true && rough["fights"] == 1000);

    let full = ask("run", json!({}), 30_000);
    assert!(full["isRough"] == false && full["fights"] == 60_000);
    assert_eq!(ask("check", json!({}), 1000)["isRough"], false);
}

#[test]
fn a_fault_names_its_field_and_its_place_in_the_text() {
    let text = "b = '777'\n[[a]]\nupp = '777'\n[[a]]\nupp = '777'\n'Weapon' = '𝔠utlas'\n";
    let fault = why(pending(&bundle(text), "run", json!({}), None).and_then(finish));

    assert_eq!(fault["path"], json!(["a", 1, "weapon"]));
    assert_eq!(fault["stretch"], json!({ "line": 6, "from": 11, "to": 20 }));
    assert_eq!(fault["help"], "Did you mean `cutlass`?");

    let printed = Desk::new().write("fight.toml", text).run("run fight.toml").err;
    assert_has(&printed, &[fault["what"].as_str().unwrap(), "fight.toml:6"]);
    assert_eq!(fault["source"], "fight.toml, line 6");
}

#[test]
fn a_bad_option_names_its_flag() {
    for (question, flag) in
        [("build", "points"), ("optimize", "side"), ("matrix", "weapons"), ("even", "even")]
    {
        let fault = why(pending(&bundle(DUEL), question, json!({ flag: "lots" }), None).and_then(finish));
        assert_eq!(fault["flag"], flag, "{fault}");
    }
}

#[test]
fn a_baseline_is_set_against_an_answer_by_diff() {
    let run = |text: &str| finish(pending(&bundle(text), "run", json!({}), None).unwrap()).unwrap().run;
    let change: Value = sent(workbench::diff(&run(DUEL), &run(&DUEL.replace("Sword-1", "Sword-3"))).unwrap());

    assert_has(change["opening"].as_str().unwrap(), &["Bo's skill from 1 to 3", "Ana's wins go from"]);
    assert_has(&why(workbench::diff(b"{}", &run(DUEL))).to_string(), &["run.json"]);
}

#[test]
fn every_question_is_under_one_topic() {
    let catalogue: Value = sent(workbench::catalogue());
    let all = |key: &str| catalogue[key].as_array().unwrap().iter();

    let asked = all("questions").map(|question| question["id"].to_string());
    let grouped =
        all("topics").flat_map(|topic| topic["questions"].as_array().unwrap()).map(Value::to_string);
    assert_eq!(asked.sorted().collect_vec(), grouped.sorted().collect_vec());
}

#[test]
fn no_message_speaks_of_the_terminal() {
    let catalogue: Value = sent(workbench::catalogue());
    let scenarios = ["", "a = '777'\n", "a = { skill = 1 }\nb = '777'\n", "a = '2x 777'\nb = '777, rifle'\n"];
    let flags =
        [json!({}), json!({ "exact": "true" }), json!({ "side": "lots", "points": "1", "even": "x" })];
    let questions = catalogue["questions"].as_array().unwrap();

    for (text, flags, question) in itertools::iproduct!(scenarios, flags, questions) {
        let scenario = bundle(&format!("fights = 10\nrules.max-rounds = 0\n{text}"));
        let refusal =
            pending(&scenario, question["id"].as_str().unwrap(), flags, None).and_then(finish).err();
        let said = sent::<Value>(refusal.expect("no fight has no rounds")).to_string();

        for words in [" --", "\"--", "-a \\\"", "-b \\\"", "`fracas ", "[[", "[knobs]", "[vary]"] {
            assert!(!said.contains(words), "{said}");
        }
    }
}

#[test]
fn a_figure_can_be_typed_as_a_report_prints_it() {
    let run = |text: &str, question, flags| {
        files_of(&finish(pending(&bundle(text), question, flags, None).unwrap()).unwrap())
    };
    let duel = |between: &str| {
        format!("fights = 9000\na = '777'\nb = '777'\nexpect = {{ that = 'a_win', between = {between} }}")
    };

    let [percent, share] = ["['26.5%', '60 %']", "[0.265, 0.6]"].map(|it| run(&duel(it), "check", json!({})));
    assert_eq!(percent["check.csv"], share["check.csv"]);

    let [marked, plain] = ["22,172", "22172"].map(|fight| run(DUEL, "replay", json!({ "fight": fight })));
    assert!(marked == plain);
}

#[test]
fn the_tuned_values_go_into_her_own_scenario_beside_her_own_files() {
    let text = "weapons-file = '../gear.csv'\nfights = 9000\na = 'Ana'\nknobs = { 'b.skill' = '0..4' }\n\
                expect = { that = 'a_win', between = [0, 0.5] }\n[b]\nupp = '9A8'\nweapon = 'vibro'\nskill = 0\n";
    let files = [
        attachment("../gear.csv", "name,like\nvibro,cutlass\n"),
        attachment("crew.csv", "name,upp,skills\nAna,9A8777,Cutlass-2\n"),
    ];
    let scenario = json!({ "name": "fight.toml", "text": text, "files": files, "roster": "crew.csv" });

    let answer: Value = sent(finish(pending(&scenario, "tune", json!({}), None).unwrap()).unwrap());
    let tuned = answer["tuned"].as_str().unwrap();
    assert!(tuned != text && tuned.starts_with(text.trim_end_matches("0\n")), "{tuned}");
}

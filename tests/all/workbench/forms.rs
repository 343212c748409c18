//! What the forms do to a scenario's text.

use super::*;

fn changed(text: &str, changes: Value) -> String {
    let changed: Value = sent(workbench::change(&sent(bundle(text)), &sent::<Vec<_>>(changes)).unwrap());
    changed["text"].as_str().unwrap().to_string()
}

fn set(path: Value, value: impl Serialize) -> Value {
    json!({ "change": "set", "path": path, "value": value })
}

fn remove(path: Value) -> Value {
    json!({ "change": "remove", "path": path })
}

fn outline(text: &str) -> Value {
    sent(workbench::outline(&sent(bundle(text))).unwrap())
}

/// The path of every text and every table in `value`.
fn paths(value: &Value, path: Vec<Value>) -> Vec<Vec<Value>> {
    let members = value.as_array().into_iter().flatten().enumerate().map(|(place, it)| (json!(place), it));
    let entries =
        value["entries"].as_array().into_iter().flatten().map(|it| (it["key"].clone(), &it["value"]));

    let within = members.chain(entries).flat_map(|(step, it)| paths(it, [path.clone(), vec![step]].concat()));
    within.chain(Some(path.clone()).filter(|path| !path.is_empty())).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text.lines().filter_map(|line| Some(line.split_once('#')?.1.trim())).collect();
    comments.sort();
    comments
}

#[test]
fn a_change_touches_only_its_own_value() {
    let text = shipped("gritty");
    let change = |path, value| changed(&text, json!([set(path, value)]));

    assert_eq!(change(json!(["house-rules", "clean-hits", "n"]), "4"), text.replace("n = 3", "n = 4"));
    assert_eq!(change(json!(["a", 0, "dex"]), "12"), text.replace("9A9777", "9C9777"));
    assert_eq!(change(json!(["b", "upp"]), "123456"), text.replace("A88655", "123456"));
}

#[test]
fn no_change_loses_a_comment_and_whatever_is_typed_can_be_read_back() {
    let template = std::fs::read_to_string(project("src/scenario/read/template.toml")).unwrap();
    let layouts = "# top\na = [ # open\n  '777', # one\n  { upp = '888' }, # two\n] # shut\n\
                   rules.max-rounds = 9 # dotted\n\n# above\n[[b]] # first\nupp = '777' # own\n[[b]]\nupp = '666'\n# end\n";
    let typed = "\"it's\" \\ [a]\n= 1";

    for text in [template, shipped("gritty"), shipped("smugglers-den"), layouts.to_string()] {
        for path in paths(&outline(&text)["scenario"], Vec::new()) {
            let without = changed(&text, json!([remove(json!(path))]));
            assert_eq!(comments(&without), comments(&text), "{path:?}\n{without}");
            outline(&without);

            let with = changed(&text, json!([set(json!(path), typed)]));
            assert_eq!(comments(&with), comments(&text), "{path:?}\n{with}");
            assert!(outline(&with).to_string().contains(&json!(typed).to_string()), "{path:?}\n{with}");
        }
    }
}

#[test]
fn a_stat_block_fights_the_same_once_a_form_has_opened_it() {
    let text = shipped("smugglers-den");
    let members =
        [json!(["a", 0]), json!(["a", 2]), json!(["encounters", 1, "b"]), json!(["encounters", 2, "b", 1])];

    let touch =
        |member: Value| set(json!([member.as_array().unwrap().clone(), vec![json!("notes")]].concat()), "x");
    let opened = changed(&text, json!(members.map(touch)));

    assert!(!opened.contains("Captain 9A9987") && opened.contains("Marine B9A766"), "{opened}");
    assert_eq!(summary(&bundle(&opened)), summary(&bundle(&text)));
}

#[test]
fn a_side_grows_to_a_team_and_shrinks_again() {
    let text = shipped("blades");
    let append = json!({ "change": "append", "path": ["b"], "value": { "block": "2x Thug 877 Club-1" } });

    let team = changed(&text, json!([append]));
    assert_eq!(team.matches("[[b]]").count(), 2, "{team}");
    assert_ne!(summary(&bundle(&team)), summary(&bundle(&text)));
    assert_eq!(summary(&bundle(&changed(&team, json!([remove(json!(["b", 1]))])))), summary(&bundle(&text)));
}

#[test]
fn a_key_that_is_set_puts_out_its_rival() {
    let text = changed(&shipped("firefight"), json!([set(json!(["range"]), "long")]));
    assert!(text.contains("range = \"long\"") && !text.contains("distance ="), "{text}");
}

#[test]
fn a_name_that_is_taken_and_a_stat_block_that_cannot_be_read_change_nothing() {
    let refusal = |change| why(workbench::change(&sent(bundle(&shipped("gritty"))), &[sent(change)]));

    let create =
        json!({ "change": "create", "path": ["house-rules", "Clean Hits"], "value": { "entries": [] } });
    assert_eq!(refusal(create)["what"], "`Clean Hits` is there already");
    assert_has(&refusal(set(json!(["a"]), json!({ "block": "777 cutlas" }))).to_string(), &["cutlass"]);
}

#[test]
fn what_a_form_shows_for_a_key_that_is_left_out_is_what_holds() {
    let text = "method = 'ct-round'\na = 'Ana 9A8 Cutlass-2'\n[house-rules.pain]\nattack-dm = '-n * wounds'\n\
                [[encounters]]\nb = '777'\n[[encounters]]\nb = '2x 777 Club-1'\n";
    let top = &outline(text)["scenario"];
    let within = |place: usize| &top["entries"][place]["value"];

    let tables = [
        (json!([]), top),
        (json!(["a"]), within(1)),
        (json!(["house-rules", "pain"]), &within(2)["entries"][0]["value"]),
        (json!(["encounters", 1]), &within(3)[1]),
    ];
    for (path, table) in tables {
        let usual = table["usual"].as_object().unwrap();
        let path_to = |key: &String| json!([path.as_array().unwrap().clone(), vec![json!(key)]].concat());
        let spelled = changed(text, usual.iter().map(|(key, value)| set(path_to(key), value)).collect());

        assert_ne!(spelled, text);
        assert_eq!(summary(&bundle(&spelled)), summary(&bundle(text)), "{spelled}");
    }
}

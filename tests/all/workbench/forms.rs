//! What the forms do to a scenario's text.

use itertools::Itertools;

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

fn typed(path: Value, value: Option<&str>, is_finished: bool) -> Value {
    json!({ "change": "type", "path": path, "value": value, "isFinished": is_finished })
}

#[test]
fn no_key_of_a_fighter_puts_out_another() {
    let text = "b = '777'\n[a]\nupp = 'rolled'\nstr = '1D+6'\ndex = 9\nskill = 1\nweapon = 'club'\n";

    for (key, value) in [("upp", "888"), ("skills", "Dagger-2"), ("weapons", "dagger")] {
        let after = changed(text, json!([typed(json!(["a", key]), Some(value), true)]));
        assert_has(&after, &[value, "str = '1D+6'\ndex = 9\nskill = 1\nweapon = 'club'\n"]);
    }
}

#[test]
fn what_is_typed_is_taken_once_it_is_valid_and_a_score_joins_the_upp_once_it_is_finished() {
    let text = "[a]\nupp = \"788766\"\n[b]\nupp = '777'\nskill = 99\n";
    let strength = |value, is_finished| typed(json!(["a", 0, "str"]), Some(value), is_finished);
    let refusal = |change| why(workbench::change(&sent(bundle(text)), &[sent(change)]))["what"].to_string();

    assert_has(&changed(text, json!([strength("1", false)])), &["788766", "str = 1"]);
    assert_has(&changed(text, json!([strength("1D+6", true)])), &["788766", "1D+6"]);
    assert_eq!(changed(text, json!([strength("9", true)])), text.replace("788766", "988766"));

    assert_has(&refusal(strength("1D+", false)), &["1D+"]);
    assert_has(&refusal(typed(json!(["a", "upp"]), None, false)), &["has no STR"]);
    assert_eq!(
        changed(text, json!([typed(json!(["b", "skill"]), None, true)])),
        text.replace("skill = 99\n", "")
    );
}

#[test]
fn a_default_is_what_holds_without_the_key_and_a_fault_hides_no_other() {
    let usual = |keys: &str| {
        outline(&format!("[a]\nupp = '9A8'\n{keys}"))["scenario"]["entries"][0]["value"]["usual"].take()
    };

    let armed = usual("weapon = 'cutlass'\narmor = 'jack'\nstr = 3");
    assert_eq!([&armed["weapon"], &armed["armor"], &armed["str"]], ["hands", "none", "9"]);
    assert_eq!(usual("weapon = 'cutlas'\nend = 99")["dex"], "10");
}

#[test]
fn a_comment_stays_in_its_table() {
    let text = "[a]\n# first\nskill = 1 # own\nupp = '777'\n# above\narmor = 'jack'\n# last\n\n[b]\nupp = '777'\n# end\n";
    let rule = json!({ "change": "create", "path": ["house-rules", "pain"], "value": { "entries": [] } });

    assert_eq!(
        changed(text, json!([remove(json!(["a", "skill"])), remove(json!(["a", "armor"])), rule])),
        "[a]\n# first\n# own\nupp = '777'\n# above\n# last\n\n[b]\nupp = '777'\n# end\n\n[house-rules.pain]\n"
    );
}

#[test]
fn side_b_goes_into_an_adventure_and_comes_back_as_it_was() {
    for text in [shipped("blades"), "a = '777'\n# her foe\nb = '888' # strong\n".to_string()] {
        let adventure = changed(&text, json!([{ "change": "begin-adventure" }]));
        assert_has(&adventure, &["[[encounters]]"]);
        assert_eq!(comments(&adventure), comments(&text));

        let back = changed(&adventure, json!([{ "change": "end-adventure" }]));
        assert_eq!(back.lines().sorted().collect_vec(), text.lines().sorted().collect_vec());
        assert_eq!(summary(&bundle(&back)), summary(&bundle(&text)));
    }
}

#[test]
fn several_characters_are_pasted_at_once() {
    for block in ["Ana 9A8 Cutlass-2\njack\nBo 888 Club-1\n", "Ana\n9A8 Cutlass-2, jack\n\nBo\n888\nClub-1"] {
        let pasted = changed("b = '777'\n", json!([set(json!(["a"]), json!({ "block": block }))]));
        let apart = "b = '777'\na = ['Ana 9A8 Cutlass-2, jack', 'Bo 888 Club-1']\n";
        assert_eq!(summary(&bundle(&pasted)), summary(&bundle(apart)), "{pasted}");
    }
}

#[test]
fn the_forms_are_told_which_values_are_varied() {
    let text = "a = ['Ana 777', 'Bo 777']\nb = '777'\nvary = { 'a.Bo.skill' = '0..2', seed = '1, 2' }\n";
    assert_has(&outline(text)["varied"].to_string(), &[r#"["a",1,"skill"]"#, r#"["seed"]"#]);
    assert!(!outline(text)["varied"].to_string().contains(r#"["a",0"#));
}

//! `fracas web`

use super::*;

/// As the page has it, once the file is dropped on it.
fn scenario_in(page: &str) -> Value {
    let blank = json!({ "format": 1, "scenario": bundle(""), "question": "run" });
    let brought = workbench::bring(sent(blank), &[sent(attachment("saved.html", page))]).unwrap();
    sent::<Value>(brought)["setup"]["scenario"].take()
}

#[test]
fn the_page_holds_the_scenario_its_files_and_its_flags() {
    let desk = Desk::new();
    desk.write(
        "game/den.toml",
        "# </script><!--\nweapons-file = '../gear.csv'\na = 'Ana'\nb = '777, flail, hide'\n",
    )
    .write("gear.csv", "name,like,damage\nflail,club,4D\n")
    .write("armor.csv", "name,like,av\nhide,jack,3\n")
    .write("crew.csv", "name,upp,skills\nAna,9A8777,Cutlass-2\n");

    let roster = desk.path("crew.csv");
    let arguments = format!(
        "game/den.toml --armor-file armor.csv --roster '{}' --vary b.skill=0..1 --set a.armor=jack",
        roster.display()
    );
    assert_has(&desk.ok(&format!("web {arguments}")).out, &["den.html"]);

    let page = desk.read("den.html");
    assert!(!page.contains("</script><!--") && !page.contains(desk.path("").to_str().unwrap()));

    desk.ok(&format!("run {arguments} -n 1000 --out here"));
    assert_eq!(summary(&scenario_in(&page)), desk.read("here/summary.csv"));
}

#[test]
fn with_no_scenario_it_writes_the_example() {
    let desk = Desk::new();
    desk.ok("web");
    let example = sent::<Value>(workbench::catalogue())["example"]["scenario"].take();
    assert_eq!(scenario_in(&desk.read("fracas.html")), example);
}

#[test]
fn it_replaces_its_own_page_and_no_other_file() {
    let desk = Desk::new();
    desk.ok("web rifles --out page.html");
    desk.ok("web blades --out page.html");
    assert_eq!(scenario_in(&desk.read("page.html"))["name"], "blades.toml");

    let edited = desk.read("page.html").replacen("blades.toml", "blades of mine.toml", 1);
    desk.write("page.html", &edited).refuses("web rifles --out page.html", &["page.html", "--out"]);
    assert!(desk.read("page.html") == edited);
}

#[test]
fn a_faulty_scenario_gets_no_page() {
    let desk = Desk::new();
    desk.refuses("web rifles --set a.weapon=rifel", &["rifle"]);
    assert!(!desk.path("rifles.html").exists());
}

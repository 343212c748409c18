//! The manual is true: its commands run, its output is current, and its tables are the program's.

use std::path::PathBuf;

use crate::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(project("docs")).unwrap().flatten().map(|file| file.path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project("README.md")])
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}

/// Each fenced block, with the word after its fence.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A command with fewer fights, if it would take long. A shown output is held against the full command.
fn quick(command: &str) -> String {
    let name = command.split(' ').next().unwrap();
    let fights = [
        "run",
        "compare",
        "rate",
        "matrix",
        "worth",
        "rulings",
        "tournament",
        "optimize",
        "replay",
        "bench",
        "build",
    ]
    .contains(&name)
        && !command.contains("reports/");
    let words = shlex::split(command).unwrap();
    let own = |at: &usize| {
        ["-n", "--precision"].contains(&&*words[*at])
            || *at > 0 && ["-n", "--precision"].contains(&&*words[at - 1])
    };

    let kept = shlex::try_join((0..words.len()).filter(|at| !own(at)).map(|at| &*words[at])).unwrap();
    let budget = if name == "optimize" || command.contains("--optimized") { " --budget 50k" } else { "" };
    let scores = if command.contains("--against builds") { " --scores 7..7" } else { "" };
    match fights {
        true if command.contains("--exact") => format!("{command}{budget} --set rules.max-rounds=1"),
        true => format!("{kept} -n 300{budget}{scores}"),
        false => command.to_string(),
    }
}

/// A `toml` or `csv` block whose first line is a comment or title with a file's name is saved under it. In a
/// `console` block the lines after a command must be in what it prints.
#[test]
fn the_commands_in_the_manual_run_and_print_what_is_shown() {
    let mut commands = 0;
    let mut stale = String::new();
    for (path, page) in pages() {
        let desk = Desk::new();
        desk.write("scenarios/bar-brawl.toml", std::fs::read(project("scenarios/bar-brawl.toml")).unwrap());

        for (kind, block) in blocks(&page) {
            if let Some(name) = block
                .lines()
                .next()
                .and_then(|line| line.strip_prefix("# "))
                .filter(|_| ["toml", "csv"].contains(&kind))
            {
                desk.write(name, block);
            }

            let block = block.replace("cargo run --release --", "fracas");
            for step in format!("\n{block}")
                .split(if kind == "console" { "\n$ fracas " } else { "\nfracas " })
                .skip(1)
                .filter(|_| ["console", "sh"].contains(&kind))
            {
                let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                let line = line.split("  #").next().unwrap();
                let (line, file) =
                    line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file.trim())));
                let out = desk.ok(&if kind == "console" { line.to_string() } else { quick(line) }).out;
                file.into_iter().for_each(|file| _ = desk.write(file, &out));

                for part in shown.split("...\n").filter(|_| kind == "console") {
                    if !out.contains(part.trim_end()) {
                        stale += &format!("{}: `fracas {line}` prints\n{out}\n", path.display());
                    }
                }

                commands += 1;
            }
        }
    }

    assert!(stale.is_empty(), "{stale}");
    assert!(commands > 30);
}

#[test]
fn every_rule_of_the_cookbook_changes_a_fight() {
    let page = std::fs::read_to_string(project("docs/cookbook.md")).unwrap();
    assert!(blocks(&page).count() >= 21);

    for (_, recipe) in blocks(&page) {
        let fight = |text: &str| {
            let scenario = fracas::Scenario::from_toml(text).unwrap();
            if recipe.contains("\"offence\"") {
                return scenario.set("method", "kb3-pools").a("999 Dagger-1").b("C5C Club-2");
            }
            scenario.set("method", "ct-round").a("999 Revolver-1, cloth").b("C5C Broadsword-3, mesh")
        };
        let mut with_it = fight(recipe);
        for (table, key, name) in [("qualities", "a.qualities", "buckler"), ("armors", "a.armor", "ceramic")]
        {
            if recipe.contains(&format!("[{table}.{name}]")) {
                with_it = with_it.set(key, name);
            }
        }

        assert_eq!(with_it.run(&fracas::Options::new().fights(500)).unwrap().warnings(), [""; 0], "{recipe}");
        let [with, without] = [with_it, fight("")].map(|scenario| tally(&case_of(&scenario), 1, 400_000));
        let [with, without] = [with, without].map(|tally| shares(&tally.counts.map(|n| n as f64), 4e5));
        assert!(with.iter().zip(&without).any(|(one, other)| (one - other).abs() > 0.004), "{recipe}");
    }
}

#[test]
fn the_cookbooks_event_die_comes_near_the_authors_odds() {
    let page = std::fs::read_to_string(project("docs/cookbook.md")).unwrap();
    let (_, recipe) = blocks(&page).find(|(_, recipe)| recipe.contains("event-die")).unwrap();

    for (attack, defence, his) in [(2, 1, 77), (3, 1, 86), (4, 1, 92), (7, 6, 64), (7, 5, 74), (7, 3, 89)] {
        // Every hit knocks out, and he alone attacks.
        let rules = "rules = { max-rounds = 1, first = 'a', counter-blows = false, min-damage-dice = 1 }";
        let felling = "[qualities.felling]\nknocks-out = true";
        let scenario = fracas::Scenario::from_toml(&format!("{rules}\n{recipe}\n{felling}")).unwrap();
        let duel = scenario.a(&format!("ZZZ skill={}, felling", attack - 1));
        let duel = duel.b(&format!("ZZZ skill={}", defence - 1));

        let hits = duel.run(&fracas::Options::new().fights(200_000)).unwrap().cases()[0].a_win().value;
        assert!((100.0 * hits - f64::from(his)).abs() < 2.6, "{attack}D against {defence}D: {hits}");
    }
}

#[test]
fn the_tables_of_settings_are_the_programs() {
    for (what, page) in [("rules", "docs/rules.md"), ("keys", "docs/scenarios.md")] {
        let line = |row: &Row| {
            let standing = if row["standing"] == "assumed" { "**assumed**" } else { &row["standing"] };
            format!(
                "| `{}` | {} | {} | {} | {standing} | {} |\n",
                row["setting"],
                row["default"],
                row["values"].trim_start_matches('\''),
                row["methods"],
                row["meaning"]
            )
        };

        let table: String =
            rows(&Desk::new().ok(&format!("list {what} --format csv")).out).iter().map(line).collect();
        assert!(
            std::fs::read_to_string(project(page)).unwrap().contains(&table),
            "{page} should have:\n{table}"
        );
    }
}

#[test]
fn the_tables_of_options_and_of_effects_are_the_programs() {
    let option = |[command, flag, meaning, usual]: [String; 4]| {
        format!("| `{command}` | `{flag}` | {meaning} | {usual} |\n")
    };
    let options: String = fracas::internal::study_options().into_iter().map(option).collect();
    let effects =
        fracas::internal::rules::Effect::ALL.map(|effect| format!("| `{effect}` | {} |\n", effect.meaning()));

    for (page, table) in [("docs/commands.md", options), ("docs/formulas.md", effects.concat())] {
        let text = std::fs::read_to_string(project(page)).unwrap();
        assert!(text.contains(&format!("---|\n{table}\n")), "{page} should have:\n{table}");
    }
}

/// The anchors that a page's headings get on a code host.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings =
        prose.filter_map(|line| line.strip_prefix('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);

    headings
        .map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect())
        .collect()
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());

        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{link} in {}", path.display());

            if !anchor.is_empty() {
                let anchors = anchors(&std::fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|known| known == anchor), "{link} in {}", path.display());
            }
        }
    }
}

#[test]
fn the_sample_results_are_current() {
    for folder in std::fs::read_dir(project("reports/samples")).unwrap().flatten() {
        let desk = Desk::new();
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let run: serde_json::Value = serde_json::from_str(&read("run.json")).unwrap();
        desk.ok(&format!("{} --out here", run["command"].as_str().unwrap().strip_prefix("fracas ").unwrap()));

        for name in desk.files("here").keys().filter(|name| name.ends_with(".csv") || name.ends_with(".html"))
        {
            assert!(
                desk.read(&format!("here/{name}")) == read(name),
                "{name} in {folder:?} is stale: run its command again"
            );
        }
    }
}

/// Each row of the table gives a flag with a value, and last the commands that refuse it.
#[test]
fn the_table_of_shared_flags_is_the_programs() {
    const COMMANDS: &str = "run, compare, replay, rate --weapons club, matrix --weapons club --armors none, worth, rulings, check, tournament, optimize --budget 999, tune, build --scores 2..4, diff tiny.toml, bench --runs 1 --simd scalar";
    const TINY: &str = "fights = 99\nmethod = 'kb3-pools'\na = '222'\nb = '222'\nrules.max-rounds = 1\nknobs = { 'a.skill' = '0..1' }\nexpect = [{ that = 'a_win', between = [0, 1] }]";

    let page = std::fs::read_to_string(project("docs/commands.md")).unwrap();
    let table = page.split("## How many fights").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("| `-")).collect();
    assert_eq!(rows.len(), 4);

    for (row, command) in itertools::iproduct!(rows, COMMANDS.split(", ")) {
        let flag = row.split('`').nth(1).unwrap().replace("10M", "99").replace("0.1", "9");
        let name = command.split(' ').next().unwrap();
        let is_refused = row.rsplit('|').nth(1).unwrap().contains(&format!("`{name}`"));

        let code = Desk::new().write("tiny.toml", TINY).run(&format!("{command} tiny.toml {flag}")).code;
        assert_eq!(code, if is_refused { 2 } else { 0 }, "{name} {flag}");
    }
}

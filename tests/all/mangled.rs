//! No mangled input makes a reader panic or hang.
//!
//! It may be fought, or refused as bad input. Each cause comes with its place or its remedy, in text that is safe to print.

use std::sync::mpsc;
use std::time::Duration;

use fracas::{ErrorKind, Options, Scenario};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::*;

const SCRAPS: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
    ",",
    ";",
    "\"",
    "'",
    "“",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "=",
    ".",
    "..",
    "-",
    "−",
    "+",
    "*",
    "#",
    "é",
    "𝔘",
    "İ",
    "x",
    "D",
    "0",
    "1",
    "9",
    "33",
    "99999999999999999999",
    "-9223372036854775808",
    "1e999",
    "nan",
    "not ",
    " and ",
    "min(",
    " if ",
    " else ",
    "Cr",
    "Age ",
    "STR ",
    "like",
    "[[a]]",
    "name",
    "\u{200b}",
];

/// One of `samples` with a few stretches replaced by scraps, or by other stretches of itself.
fn mangled(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), 0..6_usize, proptest::option::weighted(0.8, select(SCRAPS)), any::<Index>());
    (select(samples), proptest::collection::vec(edit, 1..4)).prop_map(|(mut bytes, edits)| {
        for (at, length, scrap, from) in edits {
            let stretch = |at: Index, length: usize| {
                at.index(bytes.len() + 1)..bytes.len().min(at.index(bytes.len() + 1) + length)
            };

            let cut = stretch(at, length);
            let scrap = scrap.map_or_else(|| bytes[stretch(from, 12)].to_vec(), Vec::from);
            bytes.splice(cut, scrap);
        }

        bytes
    })
}

type Reader = fn(&[u8]) -> Result<Scenario, fracas::Error>;

/// Thousands of times what an input needs, so only a hang reaches it.
const TIME_LIMIT: Duration = Duration::from_secs(60);

fn within_the_limit(read: Reader, bytes: Vec<u8>) -> Result<(), fracas::Error> {
    let (done, finished) = mpsc::channel();
    std::thread::spawn(move || {
        done.send(read(&bytes).and_then(|scenario| scenario.run(&Options::new().fights(1))).map(drop))
    });

    finished.recv_timeout(TIME_LIMIT).expect("it neither panics nor hangs")
}

fn survives(cases: u32, samples: Vec<Vec<u8>>, scenario: Reader) {
    let fought = std::cell::Cell::new(0);
    let refused = std::cell::Cell::new(0);
    let config = Config {
        cases,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 50,
        ..Config::default()
    };

    let checked = TestRunner::new(config).run(&mangled(samples), |bytes| {
        match within_the_limit(scenario, bytes) {
            Ok(()) => fought.set(fought.get() + 1),
            Err(error) => {
                let message = error.to_string();
                let count = |start: &str| message.lines().filter(|line| line.starts_with(start)).count();
                let pointers = message.matches("--> ").count() + message.matches("help: ").count();

                prop_assert_eq!(error.kind(), ErrorKind::Input);
                prop_assert!((1..=pointers).contains(&count("error: ")), "{message}");
                prop_assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
                refused.set(refused.get() + 1);
            }
        }

        Ok(())
    });

    if let Err(proptest::test_runner::TestError::Fail(why, bytes)) = checked {
        panic!("{why} on:\n{}", String::from_utf8_lossy(&bytes));
    }

    assert!(
        fought.get() > 0 && refused.get() > cases / 20,
        "{fought:?} were fought, and {refused:?} refused"
    );
}

fn texts(samples: &[&str]) -> Vec<Vec<u8>> {
    samples.iter().map(|sample| sample.as_bytes().to_vec()).collect()
}

#[test]
fn scenarios() {
    let files = std::fs::read_dir(project("scenarios"))
        .unwrap()
        .flatten()
        .map(|file| file.path())
        .collect::<std::collections::BTreeSet<_>>();

    survives(4000, files.iter().map(|file| std::fs::read(file).unwrap()).collect(), |bytes| {
        Scenario::from_toml(&String::from_utf8_lossy(bytes))
    });
}

#[test]
fn stat_blocks() {
    let samples = texts(&[
        "3x Terran Tukera 4C8AAD-7 Age 34 4 terms Cr20,000 Cutlass-1, SMG-3, jack",
        "STR 7 DEX: 8 END-8 Blade Cbt (Foil) 1 hold=true",
        "777",
    ]);

    survives(6000, samples, |bytes| Ok(duel("ct-round", &String::from_utf8_lossy(bytes), "777", "")));
}

#[test]
fn conditions() {
    let samples = texts(&[
        "threat >= 2 or (not wounded and cost <= 3)",
        "-min(cost * 2, max(end - 1, 3)) != fatigue + round",
    ]);

    survives(4000, samples, |bytes| {
        Ok(duel("kb3-pools", "777", "777", "").set("strategies.always.block", String::from_utf8_lossy(bytes)))
    });
}

#[test]
fn formulas() {
    let samples = texts(&[
        "n * 2D - 1 if doubles and not foe_wounded else min(margin, 3) if melee or 1D > range",
        "-(throw + wounds) * max(1d6, offence_left) if (round == 1) != wounded",
    ]);

    survives(4000, samples, |bytes| {
        Ok(duel("kb3-pools", "777", "777", "")
            .set("house-rules.x.damage-dice", String::from_utf8_lossy(bytes)))
    });
}

#[test]
fn lists_of_qualities() {
    survives(2000, texts(&["Piercing 3; Stun, accurate (-1), in-cover: 2"]), |bytes| {
        Ok(duel("ct-round", "777", "777", "").set("a.qualities", String::from_utf8_lossy(bytes)))
    });
}

#[test]
fn paths_and_values() {
    survives(
        3000,
        texts(&[
            "a.Klue.skill=0..2,5",
            "weapons.club.damage=2D+1,3D",
            "armors.mesh.covers=[torso,head]",
            "rules.max-actions=1,unset",
        ]),
        |bytes| {
            let text = String::from_utf8_lossy(bytes);
            let (key, values) = text.split_once('=').unwrap_or((&text, ""));
            Ok(Scenario::open("firefight")?.vary(key, values))
        },
    );
}

#[test]
fn charts() {
    let mut samples =
        texts(&["name,like,damage,short,price,aliases\nx,sword,3D+1,+2,\"Cr 1,500\",y;z\nw,x,,no,,\n"]);
    samples.extend(
        ["gear.xlsx", "gear.ods"].map(|book| std::fs::read(project("tests/all/sheets").join(book)).unwrap()),
    );

    survives(2500, samples, |bytes| {
        Ok(duel("ct-book", "777 sword", "777", "").set("weapons-file", "chart").file("chart", bytes))
    });
}

//! The library's side of the web page, through the JSON that the page sends. `web/tests` has the other side.

mod bringing;
mod command;
mod forms;
mod questions;

use std::cell::Cell;
use std::collections::BTreeMap;

use base64::prelude::*;
use fracas::internal::workbench::{self, Answer, Browser, PendingAnswer, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::*;

fn sent<T: DeserializeOwned>(json: impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(&json).unwrap()).unwrap()
}

fn bundle(text: &str) -> Value {
    json!({ "name": "fight.toml", "text": text, "files": [] })
}

fn attachment(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) })
}

fn shipped(name: &str) -> String {
    std::fs::read_to_string(project(&format!("scenarios/{name}.toml"))).unwrap()
}

/// The first message.
fn why<T>(result: Result<T, Refusal>) -> Value {
    sent::<Value>(result.err().expect("it is refused"))["messages"][0].take()
}

/// A second passes at every look, so that all long work seems worth sharing.
fn slow_clock() -> f64 {
    thread_local!(static TIME: Cell<f64> = const { Cell::new(0.0) });
    TIME.replace(TIME.get() + 1000.0)
}

fn pending(
    scenario: &Value,
    question: &str,
    flags: Value,
    rough: Option<u64>,
) -> Result<PendingAnswer, Refusal> {
    let asked = json!({ "scenario": scenario, "question": question, "flags": flags, "rough": rough });
    PendingAnswer::new(sent(asked), Browser { now: slow_clock, show_progress: |_, _| {} })
}

/// Fights the backlog as workers would, the last job first.
fn do_jobs(pending: &mut PendingAnswer) {
    let next = || Some(pending.exchange(&[], 20_000)).filter(|job| !job.is_empty());
    let jobs: Vec<_> = std::iter::from_fn(next).collect();
    assert!(!jobs.is_empty());

    for job in jobs.iter().rev() {
        let done = workbench::fight(&sent::<Vec<_>>(job));
        assert!(pending.exchange(&sent::<Vec<_>>(done), 1).is_empty());
    }
}

fn finish(mut pending: PendingAnswer) -> Result<Answer, Refusal> {
    loop {
        match pending.ask(sent("sharing"))? {
            Some(answer) => return Ok(answer),
            None => do_jobs(&mut pending),
        }
    }
}

fn files_of(answer: &Answer) -> BTreeMap<String, Vec<u8>> {
    workbench::files(&answer.run).unwrap().into_iter().map(|file| (file.name, file.bytes)).collect()
}

/// summary.csv, from a thousand fights.
fn summary(scenario: &Value) -> String {
    let answer = finish(pending(scenario, "run", json!({}), Some(1000)).unwrap()).unwrap();
    String::from_utf8(files_of(&answer).remove("summary.csv").unwrap()).unwrap()
}

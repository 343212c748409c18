//! The library's `workbench` module, for JavaScript. Values cross as JSON, and a refusal is thrown as JSON.

mod modules;

use fracas::internal::workbench::{self, Browser, Refusal, Setup};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = showProgress)]
    fn show_progress(doing: &str, share: f64);

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str, refusal: Option<String>);
}

#[wasm_bindgen(start)]
fn start() {
    fracas::internal::lanes::set_host(modules::install);
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string(), Refusal::behind_panic().map(json))));
}

fn read<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the page sends what the library takes")
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("it is plain data")
}

fn reply(result: Result<impl Serialize, Refusal>) -> Result<String, String> {
    result.map(json).map_err(json)
}

#[wasm_bindgen]
pub fn catalogue() -> String {
    json(workbench::catalogue())
}

#[wasm_bindgen(js_name = readSetup)]
pub fn read_setup(setup: &str) -> Result<String, String> {
    reply(Setup::read(setup).map_err(Refusal::from))
}

#[wasm_bindgen]
pub fn outline(scenario: &str) -> Result<String, String> {
    reply(workbench::outline(&read(scenario)))
}

#[wasm_bindgen]
pub fn change(scenario: &str, changes: &str) -> Result<String, String> {
    reply(workbench::change(&read(scenario), &read::<Vec<_>>(changes)))
}

#[wasm_bindgen]
pub fn portable(scenario: &str) -> String {
    json(workbench::portable(&read(scenario)))
}

#[wasm_bindgen]
pub fn bring(setup: &str, files: &str) -> Result<String, String> {
    reply(workbench::bring(read(setup), &read::<Vec<_>>(files)))
}

/// Text, with bytes that are too many to go inside it.
#[wasm_bindgen]
pub struct Parcel {
    #[wasm_bindgen(getter_with_clone, readonly)]
    pub text: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Parcel {
    /// This frees the parcel.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl From<workbench::Answer> for Parcel {
    fn from(answer: workbench::Answer) -> Parcel {
        Parcel { text: json(&answer), bytes: answer.run }
    }
}

#[wasm_bindgen]
pub fn stored(run: &[u8]) -> Result<Parcel, String> {
    workbench::stored(run).map(Parcel::from).map_err(json)
}

#[wasm_bindgen]
pub fn diff(old: &[u8], new: &[u8]) -> Result<Parcel, String> {
    workbench::diff(old, new).map(Parcel::from).map_err(json)
}

/// Each file's name and bytes.
#[wasm_bindgen]
pub fn files(run: &[u8]) -> Result<Vec<Parcel>, String> {
    let files = workbench::files(run).map_err(json)?;
    Ok(files.into_iter().map(|file| Parcel { text: file.name, bytes: file.bytes }).collect())
}

#[wasm_bindgen]
pub fn fight(job: &str) -> String {
    json(workbench::fight(&read::<Vec<_>>(job)))
}

#[wasm_bindgen]
pub struct PendingAnswer(workbench::PendingAnswer);

#[wasm_bindgen]
impl PendingAnswer {
    #[wasm_bindgen(constructor)]
    pub fn new(asked: &str) -> Result<PendingAnswer, String> {
        workbench::PendingAnswer::new(read(asked), Browser { now, show_progress })
            .map(PendingAnswer)
            .map_err(json)
    }

    pub fn ask(&mut self, mode: &str) -> Result<Option<Parcel>, String> {
        self.0.ask(read(mode)).map(|answer| answer.map(Parcel::from)).map_err(json)
    }

    pub fn exchange(&mut self, done: &str, fights: u32) -> Option<String> {
        let job = self.0.exchange(&read::<Vec<_>>(done), fights.into());
        (!job.is_empty()).then(|| json(job))
    }
}

//! Has the worker start the modules that the library emits, which then calls their functions as it does its own.

use fracas::internal::lanes::Installed;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = installModule)]
    fn install_module(module: &[u8], memory: JsValue, table: JsValue) -> Option<Vec<u32>>;

    #[wasm_bindgen(js_name = removeModule)]
    fn remove_module(places: &[u32], table: JsValue);
}

struct InTable(Vec<u32>);

impl Installed for InTable {
    fn places(&self) -> &[u32] {
        &self.0
    }
}

impl Drop for InTable {
    fn drop(&mut self) {
        remove_module(&self.0, wasm_bindgen::function_table());
    }
}

pub fn install(module: &[u8]) -> Option<Box<dyn Installed>> {
    let places = install_module(module, wasm_bindgen::memory(), wasm_bindgen::function_table())?;
    Some(Box::new(InTable(places)))
}

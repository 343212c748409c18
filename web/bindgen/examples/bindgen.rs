//! `fracas-bindgen MODULE FOLDER` writes the JavaScript and the types for a WebAssembly module, and packs it.

use std::fs::File;
use std::path::Path;

use lzma_rust2::{LzmaOptions, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a module and a folder".into());
    };
    let folder = Path::new(folder);

    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;

    // With gzip the module alone is over the page's limit. A higher preset would only take more memory to unpack.
    let mut options = XzOptions::with_preset(6);
    options.lzma_options.nice_len = LzmaOptions::NICE_LEN_MAX;

    let mut packed = XzWriter::new(File::create(folder.join("library.xz"))?, options)?;
    std::io::copy(&mut File::open(folder.join("fracas_binding_bg.wasm"))?, &mut packed)?;
    packed.finish()?;
    Ok(())
}

//! Packs its input with xz. With gzip the page would be far over its limit.

use lzma_rust2::{LzmaOptions, XzOptions, XzWriter};

fn main() -> std::io::Result<()> {
    // A higher preset would only take more memory to unpack.
    let mut options = XzOptions::with_preset(6);
    options.lzma_options.nice_len = LzmaOptions::NICE_LEN_MAX;

    // Text and WebAssembly are streams of bytes, with nothing aligned.
    options.lzma_options.pb = 0;
    options.lzma_options.lc = 4;

    let mut packed = XzWriter::new(std::io::stdout().lock(), options)?;
    std::io::copy(&mut std::io::stdin().lock(), &mut packed)?;
    std::io::Write::flush(&mut packed.finish()?)
}

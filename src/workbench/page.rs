//! Where a page keeps its set-up. `web/src/keep/page.ts` puts one in the same place.

use super::Setup;

const OPENING: &str = r#"<script id="setup" type="application/json""#;
const CLOSING: &str = "</script>";

/// The checksum of the rest of the page follows. A page that the workbench saves has neither.
const BY_COMMAND: &str = r#" data-from="command "#;

fn marked(page: &str) -> String {
    let checksum = crc32fast::hash(page.as_bytes());
    page.replacen(OPENING, &format!("{OPENING}{BY_COMMAND}{checksum:08x}\""), 1)
}

/// The `blank` page with `setup` inside.
pub fn with_setup(blank: &str, setup: &Setup) -> String {
    let json = setup.json().replace('<', "\\u003c");
    marked(&blank.replacen(&format!("{OPENING}>"), &format!("{OPENING}>{json}"), 1))
}

/// Whether `page` is just as `fracas web` wrote it, and so holds no work of its own.
pub fn is_by_command(page: &str) -> bool {
    let unmarked = || {
        let (before, rest) = page.split_once(&format!("{OPENING}{BY_COMMAND}"))?;
        Some([before, OPENING, rest.split_once('"')?.1].concat())
    };
    unmarked().is_some_and(|unmarked| marked(&unmarked) == page)
}

/// The JSON of the set-up in `page`, if it has one.
pub fn setup_in(page: &str) -> Option<&str> {
    let (_, rest) = page.split_once(OPENING)?;
    let (json, _) = rest.split_once('>')?.1.split_once(CLOSING)?;
    Some(json).filter(|json| !json.is_empty())
}

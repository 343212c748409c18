//! Where a page keeps its set-up. `web/src/keep/page.ts` puts one in the same place.

use super::Setup;

const OPENING: &str = r#"<script id="setup" type="application/json""#;
const CLOSING: &str = "</script>";

/// A page that the browser saves does not have it.
const BY_COMMAND: &str = r#" data-from="command">"#;

/// The `blank` page with `setup` inside.
pub fn with_setup(blank: &str, setup: &Setup) -> String {
    let json = setup.json().replace('<', "\\u003c");
    blank.replacen(&format!("{OPENING}>"), &format!("{OPENING}{BY_COMMAND}{json}"), 1)
}

/// Whether `page` is as `fracas web` wrote it, and so holds no work of its own.
pub fn is_by_command(page: &str) -> bool {
    page.split_once(OPENING).is_some_and(|(_, rest)| rest.starts_with(BY_COMMAND))
}

/// The JSON of the set-up in `page`, if it has one.
pub fn setup_in(page: &str) -> Option<&str> {
    let (_, rest) = page.split_once(OPENING)?;
    let (json, _) = rest.split_once('>')?.1.split_once(CLOSING)?;
    Some(json).filter(|json| !json.is_empty())
}

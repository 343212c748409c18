//! Makes the page's types from those that cross over to it.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::bring::Brought;
use super::crew::Mode;
use super::desk::{Catalogue, Changed};
use super::pending::Asked;
use super::{Answer, Refusal};
use crate::scenario::write::change::Change;
use crate::scenario::write::outline::Outline;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/core/library.ts");
const HEADING: &str = "// Made from the library's types by `src/workbench/typescript.rs`. Do not edit.\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in || self.by_name.contains_key(&T::ident(&self.config)) {
            return;
        }

        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_the_librarys() {
    let mut all = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    <(Answer, Asked, Brought, Catalogue, Change, Changed, Mode, Outline, Refusal)>::visit_generics(&mut all);

    let made: String = all.by_name.into_values().collect();
    let made = format!("{HEADING}{made}").replace(" \n", "\n");

    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(FILE, &made).unwrap();
    }
    let kept = std::fs::read_to_string(FILE).unwrap();
    assert!(kept.lines().eq(made.lines()), "{FILE} is stale: run `INSTA_UPDATE=always cargo test --lib`");
}

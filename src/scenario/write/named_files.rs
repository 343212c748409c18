//! The charts that a scenario names, for a page that must carry them with it.

use itertools::Itertools;

use crate::error::{Notes, Result};
use crate::scenario::cases::edit::Edit;
use crate::scenario::cases::request::Request;
use crate::scenario::cases::vary::Vary;
use crate::scenario::read::files::NamedFile;
use crate::scenario::read::node::Node;
use crate::scenario::{keys, shown_path};

/// A chart, and what the scenario's text calls it.
pub struct NamedChart {
    pub name: String,
    pub file: NamedFile,
}

/// Every value in `tree` that names a chart: at its top, in a variant, or among the values to try.
fn names_in(tree: &Node) -> Vec<Node> {
    let quiet = &mut Notes::quiet();
    let is_of_chart = |edit: &Edit| keys::CHART_FILES.into_iter().any(|key| edit.is_under(key));

    let variants = tree.section(keys::VARIANTS.name, quiet).iter().map(|variant| &variant.node);
    let tables = itertools::chain!([tree], variants).filter_map(|table| table.entries("").ok());
    let set = tables.flat_map(Edit::from_entries).filter(is_of_chart).map(|edit| edit.node);

    let tried = [keys::VARY, keys::KNOBS].map(|key| Edit::from_entries(tree.section(key.name, quiet)));
    let tried = tried.into_iter().flatten().filter(is_of_chart).filter_map(|edit| Vary::new(edit).ok());

    set.chain(tried.flat_map(|vary| vary.values)).flat_map(|value| value.members().to_vec()).collect()
}

impl Request {
    fn charts_in(&self, tree: &Node) -> Vec<NamedChart> {
        let named = |node: Node| {
            let file = self.sources.named_by(&node, keys::WEAPONS_FILE).ok()?;
            Some(NamedChart { name: node.text("").ok()?, file })
        };
        names_in(tree).into_iter().filter_map(named).unique_by(|chart| chart.name.clone()).collect()
    }

    /// Those that its own text names.
    pub fn named_charts(&self) -> Vec<NamedChart> {
        self.charts_in(&self.root)
    }

    /// Its text with every flag written into it, and all the charts that this names.
    pub fn self_contained(&self, notes: &mut Notes) -> Result<(String, Vec<NamedChart>)> {
        let mut tree = self.whole_tree(&self.resolve(notes)?);
        let mut charts = self.charts_in(&tree);

        // A page is sent on, so it does not name the folders of this machine.
        let mut shown = self.clone();
        for file in shown.sources.weapons.iter_mut().chain(&mut shown.sources.armors) {
            let name = shown_path(&file.path);
            charts.push(NamedChart { name: name.clone(), file: file.clone() });
            file.path = name.into();
        }
        shown.add_files_of_flags(&mut tree);

        Ok((self.text_of(&tree, true)?, charts))
    }
}

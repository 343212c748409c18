//! The weapons, armors, qualities, strategies and tactics that a case can name: the built-in ones, and the user's on top.

use std::sync::{Arc, LazyLock};

use super::chart::Chart;
use crate::error::Problem;
use crate::rules::character::strategy::NamedStrategy;
use crate::rules::{Armor, Case, Weapon, plain_name};
use crate::scenario::characters::strategies;
use crate::scenario::qualities;
use crate::scenario::qualities::Qualities;
use crate::scenario::read::node::Node;
use crate::scenario::tactics::{self, Tactics};

#[derive(Clone, Debug)]
pub struct Charts {
    pub weapons: Arc<Chart<Weapon>>,
    pub armors: Arc<Chart<Armor>>,
    pub qualities: Arc<Qualities>,
    pub strategies: Arc<[Arc<NamedStrategy>]>,
    pub tactics: Arc<Tactics>,
}

pub static BUILT_IN: LazyLock<Charts> = LazyLock::new(|| Charts {
    weapons: Chart::built_in(include_str!("weapons.csv")).into(),
    armors: Chart::built_in(include_str!("armor.csv")).into(),
    qualities: qualities::BUILT_IN.clone(),
    strategies: strategies::built_in().into(),
    tactics: tactics::BUILT_IN.clone(),
});

impl Charts {
    /// Refuses an armor that would protect like nothing under the rules of `case`, for want of a key.
    pub fn check_armor(&self, armor: &Armor, case: &Case) -> Result<(), Problem> {
        let both = armor.needs(case.armor_model()).zip(self.armors.gaps(&armor.name));
        let Some((key, gaps)) = both.filter(|(key, gaps)| gaps.keys.iter().any(|gap| gap.name == *key))
        else {
            return Ok(());
        };

        let what = format!(
            "the armor `{}` has no `{key}`, which is all that counts of it in {}",
            armor.name, case.method
        );
        Err(gaps
            .place
            .problem(what, format!("give it its `{key}`, or `like` with the name of an armor to start from")))
    }

    pub fn strategy(&self, node: &Node) -> Result<Arc<NamedStrategy>, Problem> {
        let name = node.text("strategy")?;
        let found = self.strategies.iter().find(|play| plain_name(&play.name) == plain_name(&name));
        found.cloned().ok_or_else(|| {
            node.place.unknown("strategy", &name, self.strategies.iter().map(|play| &play.name))
        })
    }
}

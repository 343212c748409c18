//! What a form's stat blocks are read by. While the scenario's own charts have faults, those are the built-in ones.

use crate::error::{Notes, Place, Problem};
use crate::scenario::cases::request::Request;
use crate::scenario::characters::roster::Roster;
use crate::scenario::characters::stat_block;
use crate::scenario::gear::catalogue::{BUILT_IN, Charts};
use crate::scenario::read::node::Node;

pub struct Names {
    pub charts: Charts,
    pub roster: Roster,
}

impl Names {
    pub fn of(request: &Request) -> Names {
        let charts = request.resolve_charts(&mut Notes::quiet()).unwrap_or_else(|_| BUILT_IN.clone());
        let roster = request.read_roster(&charts, &mut Notes::quiet()).unwrap_or_default();
        Names { charts, roster }
    }

    pub fn read_stat_block(&self, block: &str, place: &Place, notes: &mut Notes) -> Result<Node, Problem> {
        stat_block::Reader { charts: &self.charts, roster: &self.roster, place }.read(block, notes)
    }

    /// The stat blocks in what was pasted: its paragraphs, or within one each line that can only begin another.
    pub fn characters_in(&self, pasted: &str) -> Vec<String> {
        let is_one = |block: &str| self.read_stat_block(block, &Place::Nowhere, &mut Notes::quiet()).is_ok();
        let lines: Vec<&str> = pasted.lines().map(str::trim).collect();
        let mut blocks = vec![String::new()];

        for paragraph in lines.split(|line| line.is_empty()) {
            for (at, line) in paragraph.iter().enumerate() {
                let last = blocks.last_mut().expect("there is one from the start");
                let longer = format!("{last}\n{line}").trim().to_string();
                let begins_one = at == 0 && is_one(&paragraph.join("\n")) || is_one(line) && !is_one(&longer);

                if begins_one && is_one(last) {
                    blocks.push(line.to_string());
                } else {
                    *last = longer;
                }
            }
        }
        blocks
    }
}

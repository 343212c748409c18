//! Everything under `[rules]`, and a combatant's habits: the settings of every method, and then each method's own.

use super::Case;
use crate::rules::character::Target;
use crate::rules::character::armor::ArmorModel;
use crate::rules::fight::{Rout, Side, Surprise, Wounds};
use crate::rules::methods::{ct, ct_book, ct_round, kb3};
use crate::rules::setting::Values::{Flag, Number, Words};
use crate::rules::setting::{EVERY, Method, Origin, Setting, UNSET};

/// The one setting whose default each method chooses for itself.
const ARMOR: &str = "armor";
pub const SURPRISE: &str = "surprise";

settings! {
    /// The rulings in force for a case.
    Rules {
        armor "armor": Option<ArmorModel> = UNSET, Words(ArmorModel::WORDS), EVERY, Assumed,
            "How armor works. Unset: value in KB3, penetration in ct-round, to-hit in ct-book";
        first_blood "first-blood": bool = "true", Flag, EVERY, Book,
            "A blow on an unwounded combatant is one group, on a random characteristic";
        wounds "wounds": Wounds = "highest", Words(Wounds::WORDS), EVERY, Assumed,
            "Which characteristic takes each later group of points";
        surprise "surprise": Surprise = "none", Words(Surprise::WORDS), EVERY, Assumed,
            "The side that has surprise: the other takes no turn in round 1. Thrown: a lead of 3 on 1D has it";
        rout "rout": Rout = "none", Words(Rout::WORDS), EVERY, Book,
            "The sides that can break and flee, once a quarter of them are down";
        rout_on "rout-on": i32 = "7", Number(-10, 30), EVERY, Book,
            "The throw on 2D that such a side needs to hold";
        max_rounds "max-rounds": i32 = "40", Number(1, 10_000), EVERY, Assumed,
            "A fight still undecided after this many rounds is a stalemate";
        kb3 => kb3::Settings;
        pools => kb3::PoolSettings;
        ct => ct::Settings;
        ct_book => ct_book::Settings;
        ct_round => ct_round::Settings;
    }
}

/// The methods that count fatigue, or blows struck.
const TIRING: &[Method] = &[Method::Kb3Pools, Method::CtRound, Method::CtBook];

settings! {
    /// A combatant's keys, other than who he is and what he carries.
    Habits {
        fatigue "fatigue": i32 = "0", Number(0, 10_000), TIRING, Assumed,
            "Fatigue at the start, or in the CT methods blows already struck";
        kb3 => kb3::Habits;
        ct_round => ct_round::Habits;
        target "target": Target = "nearest", Words(Target::WORDS), EVERY, Assumed, "Which foe he attacks";
        leader "leader": bool = "false", Flag, EVERY, Book, "Whether he is a leader, for rout and thrown surprise";
        ct => ct::Habits;
    }
}

impl Setting {
    pub fn default_in(&self, method: Method) -> &'static str {
        if self.key == ARMOR { method.profile().armor.word() } else { self.default }
    }

    pub fn origin_in(&self, method: Method) -> Origin {
        if self.key == ARMOR { method.profile().armor_origin } else { self.origin }
    }
}

/// What a setting needs beside its method, as [`Case::has_use_for`] has it.
pub fn needs_of(key: &str) -> &'static str {
    match key {
        "rout" => "a side of two or more, since one who is alone is beaten before he can break",
        "rout-on" => "rules.rout, for a side of two or more",
        "leader" => "rules.rout, or rules.surprise = \"thrown\"",
        _ => "ct-round, rules.rout, or rules.surprise = \"thrown\"",
    }
}

impl Case {
    /// The value of a setting that is in force.
    pub fn ruling(&self, setting: &Setting) -> String {
        let given = self.rules.get(setting.key).filter(|value| value != UNSET);
        given.unwrap_or_else(|| setting.default_in(self.method).to_string())
    }

    /// Whether its method, and its sides as a whole, have a use for a setting of the rules or of a combatant.
    pub fn has_use_for(&self, setting: &Setting) -> bool {
        match setting.key {
            "rout" => self.largest_side() > 1,
            "rout-on" => self.may_rout(),
            "leader" => self.heeds_command(),
            "tactics" | "military" => self.heeds_command() || self.method == Method::CtRound,
            _ => setting.methods.contains(&self.method),
        }
    }

    fn may_rout(&self) -> bool {
        Side::ALL.into_iter().any(|side| self.rules.rout.can_break(side, self.sides[side].len()))
    }

    /// Whether leaders, tactics and military service count for a side.
    fn heeds_command(&self) -> bool {
        let mut surprises =
            self.encounters.iter().filter_map(|encounter| encounter.surprise).chain([self.rules.surprise]);
        self.may_rout() || surprises.any(|surprise| surprise == Surprise::Thrown)
    }
}

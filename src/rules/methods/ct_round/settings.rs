//! What a designer can turn in `ct-round`.

use crate::rules::character::MAX_SKILL;
use crate::rules::setting::UNSET;
use crate::rules::setting::Values::{Flag, Number, Words};
use crate::rules::setting::{EVERY, Method};

words! { CheckStat { End = "end", Dex = "dex" } }
words! { Fire { Snap = "snap", Panic = "panic", Aim = "aim" } }

const ROUND: &[Method] = &[Method::CtRound];

settings! {
    /// Under `[rules]`.
    Settings {
        morale_penalty "morale-penalty": i32 = "10", Number(0, 100), ROUND, Author,
            "Added to an initiative that is above Morale";
        extra_action_stat "extra-action-stat": CheckStat = "end", Words(CheckStat::WORDS), ROUND, Article,
            "The characteristic that an extra action is checked against";
        extra_action_dm "extra-action-dm": i32 = "-2", Number(-50, 50), ROUND, Article,
            "The DM on every action after the first";
        max_actions "max-actions": Option<i32> = UNSET, Number(1, 100), ROUND, Article,
            "The most actions that anyone takes in a round. Unset: no cap";
        panic_pulls "panic-pulls": i32 = "3", Number(1, 20), ROUND, Article,
            "Pulls of the trigger in panic fire";
        panic_dm "panic-dm": i32 = "-2", Number(-50, 50), ROUND, Article,
            "The DM on each throw of panic fire";
        aim_dm "aim-dm": i32 = "2", Number(-50, 50), ROUND, Author,
            "The DM on aimed fire beyond close range";
        weapon_block "weapon-block": bool = "true", Flag, ROUND, Article,
            "A melee attack takes off the defender's weapon's block";
        natural_ability "natural-ability": bool = "true", Flag, ROUND, Author,
            "A DM of +1 to hit when the 2D is STR (melee) or DEX (fire) or less";
    }
}

settings! {
    /// A combatant's keys for initiative and for his attacks.
    Habits {
        morale "morale": Option<i32> = UNSET, Number(0, 100), ROUND, Author,
            "His Morale. Unset: 1D + tactics, plus 1 + terms if military";
        tactics "tactics": i32 = "0", Number(0, MAX_SKILL), EVERY, Author,
            "Tactics skill, for Morale, rout and thrown surprise";
        military "military": bool = "false", Flag, EVERY, Author,
            "Whether he has served, for Morale, rout and thrown surprise";
        terms "terms": i32 = "0", Number(0, 20), ROUND, Author, "Terms of military service, for Morale";
        hold "hold": bool = "false", Flag, ROUND, Article, "He holds his action every round: +20 initiative";
        max_actions "max-actions": Option<i32> = UNSET, Number(1, 100), ROUND, Article,
            "The most actions that he tries for in a round. Unset: no cap";
        fire "fire": Fire = "snap", Words(Fire::WORDS), ROUND, Article, "How he shoots on his first action";
        extra_fire "extra-fire": Option<Fire> = UNSET, Words(&["snap", "panic"]), ROUND, Article,
            "How he shoots on extra actions. Unset: panic if fire is, else snap";
        location_dm "location-dm": i32 = "0", Number(-5, 5), ROUND, Article,
            "Added to his hit location die: minus is high, plus is low";
    }
}

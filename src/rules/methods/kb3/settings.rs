//! What a designer can turn in the KB3 methods.

use crate::rules::character::MAX_SKILL;
use crate::rules::fight::Side;
use crate::rules::setting::Method;
use crate::rules::setting::UNSET;
use crate::rules::setting::Values::{Flag, Number, Words};

words! { First { Random = "random", A = "a", B = "b" } }
words! { Ties { Attacker = "attacker", Defender = "defender" } }
words! { GreaterSuccess { ExtraDie = "extra-die", Hazard = "hazard" } }
words! { EventDie { Plain = "plain", Open = "open" } }
words! { PoolRefresh { Fight = "fight", Round = "round" } }
words! { WithholdOn { Both = "both", Attack = "attack", Defence = "defence" } }
words! { WithholdFor { Difficulty = "difficulty", Stat = "stat" } }

const KB3: &[Method] = &[Method::Kb3Quick, Method::Kb3Pools];
const POOLS: &[Method] = &[Method::Kb3Pools];

settings! {
    /// Under `[rules]`, for both methods.
    Settings {
        first "first": First = "random", Words(First::WORDS), KB3, Assumed,
            "Who attacks first in every round; random is drawn once a fight";
        ties "ties": Ties = "attacker", Words(Ties::WORDS), KB3, Author,
            "Who wins when the two throws are equal";
        min_damage_dice "min-damage-dice": i32 = "0", Number(0, 20), KB3, Assumed,
            "The fewest damage dice that a Marginal Success leaves";
        counter_blows "counter-blows": bool = "true", Flag, KB3, Article,
            "A defender's Greater Success damages the attacker";
        greater_success "greater-success": GreaterSuccess = "extra-die", Words(GreaterSuccess::WORDS), KB3, Article,
            "What a Greater hit adds: a damage die, or a DEX check against a hazard";
        skill_option_rate "skill-option-rate": i32 = "1", Number(0, 20), KB3, Assumed,
            "Points gained for each die withheld";
        event_die "event-die": EventDie = "plain", Words(EventDie::WORDS), KB3, Article,
            "Open: a throw's first die adds 2D on a 6 and subtracts 2D on a 1";
    }
}

settings! {
    /// Under `[rules]`, for the pools.
    PoolSettings {
        pool_bonus "pool-bonus": i32 = "0", Number(-33, 100), POOLS, Article,
            "Added to the size of both pools";
        pool_refresh "pool-refresh": PoolRefresh = "fight", Words(PoolRefresh::WORDS), POOLS, Assumed,
            "How often the pools fill up again";
        fatigue_recovery "fatigue-recovery": i32 = "0", Number(0, 100), POOLS, Article,
            "Fatigue shed as each round after the first starts";
        fatigue_per_swing "fatigue-per-swing": i32 = "1", Number(0, 20), POOLS, Article,
            "Fatigue for each attack";
        fatigue_step "fatigue-step": i32 = "1", Number(0, 20), POOLS, Article,
            "Added to a weakened blow's DM for each further multiple of END";
        max_block "max-block": Option<i32> = UNSET, Number(0, 100), POOLS, Article,
            "The most that one block may cost. Unset: no cap";
        fatigue_per_block_point "fatigue-per-block-point": i32 = "1", Number(0, 20), POOLS, Article,
            "Fatigue for each point spent on a block";
        fatigue_per_reroll "fatigue-per-reroll": i32 = "1", Number(0, 20), POOLS, Article,
            "Fatigue for each damage die re-rolled";
    }
}

settings! {
    /// A combatant's Skill Options.
    Habits {
        withhold "withhold": i32 = "0", Number(0, MAX_SKILL), KB3, Author,
            "Dice held back for Skill Options, at most his skill";
        withhold_on "withhold-on": WithholdOn = "both", Words(WithholdOn::WORDS), KB3, Author,
            "The throws on which he holds them back";
        withhold_for "withhold-for": WithholdFor = "difficulty", Words(WithholdFor::WORDS), KB3, Author,
            "The points come off his opponent's total, or go on his own STR when measuring";
    }
}

impl First {
    /// The side that opens every round, unless that is left to chance.
    pub fn side(self) -> Option<Side> {
        match self {
            First::Random => None,
            First::A => Some(Side::A),
            First::B => Some(Side::B),
        }
    }

    /// The same, when a and b change places.
    pub fn swapped(self) -> First {
        match self {
            First::Random => First::Random,
            First::A => First::B,
            First::B => First::A,
        }
    }
}

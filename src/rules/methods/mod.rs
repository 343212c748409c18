//! The combat methods. Each folder owns its settings, its order of play, its bounds and its words. Code
//! elsewhere never asks which method it serves: it asks the method's [`Profile`].

pub mod ct;
pub mod ct_book;
pub mod ct_round;
pub mod kb3;

use super::armor::ArmorModel;
use super::command;
use super::numbers::{Number, Uses};
use super::setting::Origin;
use super::transcript::Narrator;
use super::{Case, Combatant, Event, Field, Mask, Rules, Side, Table, Weapon, Where};

/// Declares [`Method`], and sends each question about one to its folder.
macro_rules! methods {
    ($($folder:ident { $($method:ident = $word:literal => $profile:ident),+ })+) => {
        words! { Method { $($($method = $word),+),+ } }

        static PROFILES: [Profile; Method::COUNT] = [$($($folder::$profile),+),+];

        /// Plays a round in the `active` lanes.
        #[inline(always)]
        pub fn play_round<T: Table>(table: &mut T, field: &mut Field<T::L>, round: Round, active: Where<T>) {
            table.tell(active.when(!field.pause.is_resumed), |_| Event::Round(round.number));
            let begins = round.number == 1 && !field.pause.is_resumed;
            field.surprised = if begins { command::surprised(table, field, active) } else { [0; 2] };

            match field.case.method {
                $($(Method::$method)|+ => $folder::play_round(table, field, round, active),)+
            }

            if field.may_rout {
                field.routed = command::routed(table, field, active);
            }
        }
    };
}

methods! {
    kb3 { Kb3Quick = "kb3-quick" => QUICK, Kb3Pools = "kb3-pools" => POOLS }
    ct_round { CtRound = "ct-round" => PROFILE }
    ct_book { CtBook = "ct-book" => PROFILE }
}

impl Method {
    /// The method of a scenario that names none.
    pub const DEFAULT: Method = Method::Kb3Quick;
    /// In place of that, where someone has a gun.
    pub const FOR_GUNS: Method = Method::CtRound;

    #[inline(always)]
    pub fn profile(self) -> &'static Profile {
        &PROFILES[self]
    }

    /// The methods whose profile passes `test`.
    pub fn all_that(test: impl Fn(&Profile) -> bool) -> impl Iterator<Item = Method> {
        Method::ALL.into_iter().filter(move |method| test(method.profile()))
    }
}

/// Which round is played.
#[derive(Clone, Copy)]
pub struct Round {
    /// From 1.
    pub number: i32,
    /// The side that attacks first, in a method that has one.
    pub opener: Side,
}

/// The shape of a round. The exact solver has a loop of its own for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderOfPlay {
    /// One side makes its opposed throws, and then the other.
    Exchanges,
    /// Everyone takes a first action by initiative, then everyone a second, and so on.
    Segments,
    /// Everyone who stood as the round began attacks once.
    AllAtOnce,
}

/// A way to fight that a tournament can enter.
pub struct Way {
    pub name: &'static str,
    pub adopt: fn(&mut Combatant),
}

/// The ways to fight that a method offers by a combatant's keys.
pub struct Ways {
    /// The keys that they set.
    pub keys: &'static [&'static str],
    /// Those that are open to a side with these members.
    pub open_to: fn(&[Combatant]) -> &'static [Way],
}

/// All that the rest of the program knows of a method.
pub struct Profile {
    /// Its name in a sentence.
    pub called: &'static str,
    /// What it is, for a reader who has never met it.
    pub about: &'static str,

    pub order: OrderOfPlay,
    /// The side that opens every round, unless that is left to chance.
    pub opener: fn(&Rules) -> Option<Side>,

    /// How armor works, unless the scenario says otherwise.
    pub armor: ArmorModel,
    pub armor_origin: Origin,

    pub allows_guns: bool,
    /// Without range, everyone is in reach.
    pub has_range: bool,
    pub has_stat_dms: bool,
    pub has_weapon_block: bool,
    pub has_pools: bool,
    pub has_initiative: bool,
    pub has_hit_location: bool,
    pub has_movement: bool,
    pub ways: Option<Ways>,

    pub uses: Uses,
    /// How many of STR, DEX and END, counted from STR, the rules read once he is wounded.
    pub scores_read: fn(&Rules) -> usize,
    /// The row that holds the STR, DEX and END that formulas see.
    pub scores_seen: Number,
    /// The most that a weapon's user adds to its damage DM.
    pub most_damage_dm: fn(&Rules, &Weapon) -> i32,
    /// No number in the first combatant's attacks on the second is larger in size, damage apart.
    pub largest_number: fn(&Case, &Combatant, &Combatant) -> i64,
    /// The same, of just the totals of an attack and a defence, and the margin of a hit.
    pub largest_throw: fn(&Case, &Combatant, &Combatant) -> i64,
    /// The most fatigue that a formula can see.
    pub most_fatigue: fn(&Case, &Combatant) -> i64,

    pub narrator: fn() -> Box<dyn Narrator>,
    /// What no source settles, and no setting turns.
    pub assumptions: &'static [&'static str],
    /// Why one more level of skill may lose fights, if the rules of a case explain that.
    pub why_skill_can_hurt: fn(&Case) -> Option<&'static str>,
    /// What keeps fighters from wearing out, in a method where they can.
    pub against_exhaustion: &'static str,
    /// The methods that `compare` sets side by side when a scenario names only this one.
    pub compared_as: [Method; 2],
    /// The built-in scenario that stands for it in `bench`.
    pub example: &'static str,
}

impl Profile {
    pub fn allows(&self, weapon: &Weapon) -> bool {
        self.allows_guns || weapon.is_melee()
    }
}

/// What every method assumes.
pub const ASSUMED_BY_ALL: &str = "A positive damage DM is one more group of points, after the dice.";
/// What team fights assume.
pub const ASSUMED_OF_TEAMS: &str = "Combatants stand on a line, and choose targets and moves by their keys.";

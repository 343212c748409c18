//! One fight, fully specified.

use serde::{Deserialize, Serialize};

use super::adventure::{Encounter, Stage};
use super::combatant::{MAX_SCORE, MAX_SKILL};
use super::quality::HouseRule;
use super::rolled::{MAX_CHOICES, Rating, Rolls};
use super::strategy::NamedStrategy;
use super::weapon::{MAX_DICE, MAX_DM};
use super::{Combatant, Habits, Method, Range, Rules, Weapon};

words! { Side { A = "a", B = "b" } }

/// The most combatants on a side.
pub const MAX_TEAM: usize = 32;
/// In squares.
pub const MAX_DISTANCE: i32 = 100_000;

impl Side {
    #[inline(always)]
    pub fn other(self) -> Side {
        if self == Side::A { Side::B } else { Side::A }
    }

    /// This side's and the other's, out of a pair in which a comes first.
    #[inline(always)]
    pub fn and_other<T>(self, [a, b]: &mut [T; 2]) -> (&mut T, &mut T) {
        if self == Side::A { (a, b) } else { (b, a) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub method: Method,
    /// Squares between the sides as the fight begins.
    pub distance: i32,
    pub rules: Rules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<HouseRule>,
    pub sides: [Vec<Combatant>; 2],
    /// If it is an adventure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<Encounter>,
    /// If it is one encounter of an adventure.
    #[serde(skip)]
    pub stage: Option<Stage>,
}

impl Case {
    #[inline(always)]
    pub fn range(&self) -> Option<Range> {
        Range::at(self.distance)
    }

    /// Everyone, by seat.
    pub fn everyone(&self) -> impl Iterator<Item = &Combatant> {
        self.sides.iter().flatten()
    }

    pub fn seated(&self, seat: usize) -> &Combatant {
        let side = self.side_of(seat);
        &self.sides[side][seat - self.first_seat(side)]
    }

    pub fn is_rolled(&self) -> bool {
        self.everyone().any(Combatant::is_rolled)
    }

    pub fn side_of(&self, seat: usize) -> Side {
        if seat < self.sides[Side::A].len() { Side::A } else { Side::B }
    }

    pub fn first_seat(&self, side: Side) -> usize {
        if side == Side::A { 0 } else { self.sides[Side::A].len() }
    }

    pub fn largest_side(&self) -> usize {
        self.sides[Side::A].len().max(self.sides[Side::B].len())
    }

    /// The place of the first on `side` who plays `strategy`.
    pub fn first_to_play(&self, side: Side, strategy: &NamedStrategy) -> usize {
        self.sides[side].iter().position(|who| *who.strategy == *strategy).unwrap_or(0)
    }

    /// A lone combatant's name, or else "Side a".
    pub fn side_name(&self, side: Side) -> String {
        let is_his_own = |name: &str| self.sides[side.other()].iter().all(|foe| foe.name != name);

        match &self.sides[side][..] {
            [alone] if alone.name.len() > 1 && is_his_own(&alone.name) => alone.name.clone(),
            _ => format!("Side {side}"),
        }
    }

    /// The two combatants, if there are only two and neither will move, hide or flee.
    pub fn duel(&self) -> Option<[&Combatant; 2]> {
        let ([a], [b]) = (&self.sides[Side::A][..], &self.sides[Side::B][..]) else { return None };
        (self.stays_put(a) && self.stays_put(b) && !self.is_adventure()).then_some([a, b])
    }

    /// The side that opens every round, unless that is left to chance.
    pub fn opener(&self) -> Option<Side> {
        (self.method.profile().opener)(&self.rules)
    }

    /// Whether `who` may be able to attack from where he starts.
    #[inline(always)]
    pub fn in_reach(&self, who: &Combatant) -> bool {
        self.reaches(who, self.range())
    }

    /// Whether `who` may be able to attack at `range`.
    #[inline(always)]
    pub fn reaches(&self, who: &Combatant, range: Option<Range>) -> bool {
        !self.method.profile().has_range || who.weapons().any(|weapon| weapon.range_dm(range).is_some())
    }

    /// The same fight, with a and b changing places.
    pub fn swapped(&self) -> Case {
        let mut case = self.clone();
        case.sides.reverse();
        case.rules.surprise = self.rules.surprise.swapped();
        case.rules.rout = self.rules.rout.swapped();
        case.rules.kb3.first = self.rules.kb3.first.swapped();
        case
    }

    /// The same rules, for one fight between others.
    pub fn with_sides(&self, sides: [Vec<Combatant>; 2]) -> Case {
        Case {
            sides,
            rules: self.rules.clone(),
            house_rules: self.house_rules.clone(),
            encounters: Vec::new(),
            ..*self
        }
    }

    /// The same fight, after `change` to everyone on `side`.
    pub fn with_each(&self, side: Side, change: impl FnMut(&mut Combatant)) -> Case {
        let mut case = self.clone();
        case.sides[side].iter_mut().for_each(change);
        case
    }

    /// The name of a strategy that the fight would ask, but whose Rust code did not survive being stored.
    pub fn missing_code(&self) -> Option<&str> {
        let mut asked = self.everyone().map(|who| &who.strategy).filter(|_| self.method.profile().has_pools);
        asked
            .find(|strategy| strategy.conditions.is_none() && strategy.code.is_none())
            .map(|strategy| &*strategy.name)
    }

    /// Whether a case that no reader has checked is within the limits that the rules count on.
    pub fn is_sound(&self) -> bool {
        let allowed = |setting: &super::setting::Setting| {
            self.rules.get(setting.key).is_some_and(|value| setting.allows(&value))
        };

        let is_a_team = |side: Side| (1..=MAX_TEAM).contains(&self.sides[side].len());

        is_a_team(Side::A)
            && if self.is_adventure() { self.has_sound_encounters() } else { is_a_team(Side::B) }
            && (0..=MAX_DISTANCE).contains(&self.distance)
            && self.everyone().all(is_sound)
            && Rules::table().iter().all(allowed)
            && self.has_sound_qualities()
            && self.fits_lanes()
    }
}

fn are_dms<'a>(mut dms: impl Iterator<Item = &'a i32>) -> bool {
    dms.all(|dm| (-MAX_DM..=MAX_DM).contains(dm))
}

fn is_sound_weapon(weapon: &Weapon) -> bool {
    let single_dms = [
        weapon.damage_dm,
        weapon.required,
        weapon.required_dm,
        weapon.advantage,
        weapon.advantage_dm,
        weapon.weakened_dm,
        weapon.block,
    ];

    are_dms(itertools::chain!(&single_dms, &weapon.armor_dms, weapon.range_dms.iter().flatten()))
        && [weapon.damage_dice, weapon.throws].iter().all(|count| (1..=MAX_DICE).contains(count))
        && weapon.pulls.is_none_or(|pulls| pulls >= 1)
}

fn are_sound_rolls(who: &Combatant) -> bool {
    let Rolls { ratings, weapons, armors, raised } = who.rolls();
    let mut lengths = ratings.iter().map(Vec::len).chain([weapons.len(), armors.len()]);
    let throws = || ratings.iter().flatten();

    lengths.all(|length| length <= MAX_CHOICES)
        && throws().all(|throw| (0..=MAX_DICE).contains(&throw.dice))
        && are_dms(throws().map(|throw| &throw.dm).chain(raised))
        && weapons.iter().all(|armament| (0..=MAX_SKILL).contains(&armament.skill))
        && Rating::ALL.into_iter().all(|rating| who.span_of(rating)[1] == who.rating(rating))
        && who.current == who.upp
}

fn is_sound(who: &Combatant) -> bool {
    let scores_fit =
        who.current.iter().zip(who.upp).all(|(now, full)| (1..=full).contains(now) && full <= MAX_SCORE);
    let habits_fit = Habits::table()
        .iter()
        .all(|setting| who.habits.get(setting.key).is_some_and(|value| setting.allows(&value)));
    let lowest_skill = if who.is_rolled() { 0 } else { who.habits.kb3.withhold };

    scores_fit
        && habits_fit
        && who.hits.is_none_or(|hits| hits.is_sound() && who.current == who.upp)
        && (lowest_skill..=MAX_SKILL).contains(&who.skill)
        && who.weapons().chain([&who.weapon]).all(|weapon| is_sound_weapon(weapon))
        && are_dms(who.armors().chain([&who.armor]).flat_map(|armor| &armor.av).chain([&who.int]))
        && (!who.is_rolled() || are_sound_rolls(who))
}

//! A character in the midst of a fight. He may be another in each lane.

use super::{Armor, Body, Event, Weapon};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::character::{Character, Hits, Target};
use crate::rules::quality::{InForce, MAX_COUNTERS, Personal, Seen, Source};
use crate::rules::table::Tabletop;

/// `S` is the state that his method keeps for him.
#[derive(Clone, Copy, PartialEq)]
pub struct Fighter<L, S> {
    pub seat: L,
    pub upp: Body<L>,
    /// The total of those three scores.
    pub unhurt: L,
    pub int: L,
    pub skill: L,
    pub weapon: Weapon<L>,
    pub armor: Armor<L>,
    /// His own list of qualities.
    pub kit: L,
    /// The places of his weapon and his armor among those that he may roll.
    pub rolled_weapon: L,
    pub rolled_armor: L,
    pub conduct: Conduct<L>,
    /// The place of his strategy's conditions for paid rules.
    pub spending: L,
    /// The points that knock an animal out, and that kill him. Both are 0 for anyone else.
    pub unconscious_at: L,
    pub dead_at: L,

    /// His current scores. An animal's never fall, but have as many zeros as his state would give a man.
    pub body: Body<L>,
    /// An animal's running total.
    pub taken: L,
    /// What has come off his Armor Values.
    pub wear: L,
    /// By their places among those in force.
    pub counters: [L; MAX_COUNTERS],
    /// The others who stand on his side, and those on the other, as they were last counted for formulas.
    pub allies: L,
    pub foes: L,
    pub is_stunned: Mask<L>,
    /// He is down, whatever his wounds.
    pub has_fallen: Mask<L>,
    pub has_fled: Mask<L>,
    /// He was not down as the fight began.
    pub takes_part: Mask<L>,
    /// The points that he has taken off others since they were last counted.
    pub dealt: L,

    /// His body and his running total after his last rest.
    pub rested: Body<L>,
    pub taken_at_rest: L,

    pub state: S,
}
carried!(Fighter<S>: seat, upp, unhurt, int, skill, weapon, armor, kit, rolled_weapon, rolled_armor, conduct, spending, unconscious_at, dead_at, body, taken,
    wear, counters, allies, foes, is_stunned, has_fallen, has_fled, takes_part, dealt, rested, taken_at_rest, state);

/// Whom he attacks, and what he is to his side.
#[derive(Clone, Copy, PartialEq)]
pub struct Conduct<L> {
    /// A [`Target`].
    pub target: L,
    pub is_leader: Mask<L>,
    pub is_military: Mask<L>,
    /// His skill in it.
    pub tactics: L,
}
carried!(Conduct: target, is_leader, is_military, tactics);

impl<L: Lanes> Conduct<L> {
    pub fn attacks(&self, target: Target) -> Mask<L> {
        self.target.is(target as i32)
    }
}

impl<L: Lanes, S> Fighter<L, S> {
    pub fn new<H>(
        who: &Character<H>,
        seat: usize,
        qualities: &InForce,
        conduct: Conduct<L>,
        state: S,
    ) -> Self {
        let upp = Body::new(who.upp);

        Fighter {
            seat: L::from(seat as i32),
            upp,
            unhurt: upp.total(),
            int: who.int.into(),
            skill: who.skill.into(),
            weapon: Weapon::of(&who.weapon, qualities.kit(Source::Weapon, &who.weapon.qualities)),
            armor: Armor::of(&who.armor, qualities.kit(Source::Armor, &who.armor.qualities)),
            kit: qualities.kit(Source::Own, &who.qualities).into(),
            rolled_weapon: 0.into(),
            rolled_armor: 0.into(),
            conduct,
            spending: qualities.spending(&who.strategy.spending).into(),
            unconscious_at: who.hits.map_or(0, |hits| hits.unconscious).into(),
            dead_at: who.hits.map_or(0, Hits::dead).into(),

            body: Body::new(who.current),
            taken: 0.into(),
            wear: 0.into(),
            counters: Default::default(),
            allies: 0.into(),
            foes: 1.into(),
            is_stunned: Mask::nowhere(),
            has_fallen: Mask::nowhere(),
            has_fled: Mask::nowhere(),
            takes_part: Mask::everywhere(),
            dealt: 0.into(),

            rested: Body::new(who.current),
            taken_at_rest: 0.into(),
            state,
        }
    }

    /// Makes this his UPP, with no wound on it.
    pub fn set_unhurt(&mut self, upp: Body<L>) {
        self.upp = upp;
        self.unhurt = upp.total();
        self.body = upp;
        self.rested = upp;
    }

    pub fn is_animal(&self) -> Mask<L> {
        self.unconscious_at.above(0)
    }

    /// Book 1, animal hits: where he is an animal, among `lanes`, this becomes his total. He is never seriously wounded.
    pub fn set_taken(&mut self, taken: L, lanes: Mask<L>) {
        let lanes = lanes & self.is_animal();
        let is_awake = taken.below(self.unconscious_at);
        let lives = taken.below(self.dead_at);

        let Body { str, dex, end } = self.upp;
        let body =
            Body { str: str.only_where(is_awake), dex: dex.only_where(lives), end: end.only_where(lives) };
        self.body = body.or_else(lanes, self.body);
        self.taken = lanes.select(taken, self.taken);
    }

    /// Book 1, wounding: one characteristic at zero puts him down.
    pub fn is_down(&self) -> Mask<L> {
        !self.body.has_no_zero() | self.has_fallen
    }

    pub fn stands(&self) -> Mask<L> {
        self.body.has_no_zero() & !self.has_fallen & !self.has_fled
    }

    pub fn is_wounded(&self) -> Mask<L> {
        self.body.total().below(self.unhurt) | self.taken.above(0)
    }

    /// How many characteristics are wounded. An animal who is hurt counts one.
    pub fn wounds(&self) -> L {
        self.is_animal().select(self.taken.min(1), self.body.below(self.upp))
    }

    /// His STR, DEX and END together, or the points between an animal and his death.
    pub fn points(&self) -> L {
        self.is_animal().select(self.dead_at.saturating_sub(self.taken), self.body.total())
    }

    /// The same, but for an animal the points that would still knock him out.
    pub fn strength(&self) -> L {
        self.is_animal().select(self.unconscious_at.saturating_sub(self.taken), self.body.total())
    }

    /// What a formula sees of him. His method may add to it.
    pub fn seen(&self) -> Seen<L> {
        let Fighter { body, allies, foes, counters, .. } = *self;
        let wounds = self.wounds();

        let kits = [self.kit, self.weapon.kit, self.armor.kit];
        let mut seen = Seen { values: Default::default(), allies, foes, counters, kits };
        seen.values[Personal::Str] = body.str;
        seen.values[Personal::Dex] = body.dex;
        seen.values[Personal::End] = body.end;
        seen.values[Personal::Int] = self.int;
        seen.values[Personal::Wounds] = wounds;
        seen.values[Personal::Wounded] = wounds.above(0).0;
        seen.values[Personal::Skill] = self.skill;
        seen
    }

    /// Where his turn has come, one who is stunned loses it, and is himself again. Returns where he keeps it.
    pub fn keeps_turn(&mut self, table: &mut impl Tabletop<L>, has_turn: Mask<L>) -> Mask<L> {
        let loses = has_turn & self.is_stunned;
        self.is_stunned = self.is_stunned & !loses;

        table.tell(loses, [self.seat], |[who]| Event::LostTurn { who });
        has_turn & !loses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::ct_book::CtBook;
    use crate::rules::{Fate, Method, Side, fixtures};

    #[test]
    fn an_animals_fate_goes_by_his_total_and_his_scores_never_fall() {
        let hits = Some(Hits { unconscious: 18, further: 11 });
        let case = fixtures::duel(Method::CtBook, "").with_each(Side::B, |who| who.hits = hits);
        let known = [
            (0, Fate::Unhurt),
            (17, Fate::Wounded),
            (18, Fate::Unconscious),
            (28, Fate::Unconscious),
            (29, Fate::Dead),
        ];

        for (taken, fate) in known {
            let (_, [_, mut beast]) = fixtures::opened::<CtBook>(&case);
            beast.set_taken(One(taken), Mask::everywhere());

            assert!(beast.fates(Mask::nowhere())[fate].holds(), "{taken}");
            assert!(
                !beast.stands().holds() || beast.body == beast.upp && beast.wounds() == One(taken.min(1))
            );
        }
    }
}

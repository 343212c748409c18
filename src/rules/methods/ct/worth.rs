//! What a fighter makes of his weapons against one foe. No source says, so this is an assumed rule of thumb.

use super::{score_for, stat_dm};
use crate::lanes::{Mask, One};
use crate::rules::character::armor::ArmorModel;
use crate::rules::character::weapon::{Range, Weapon};
use crate::rules::fight::{self, Body, Protection};

/// How many of the 36 throws of 2D reach 2, 3 and so on to 13.
const WAYS_TO_REACH: [i32; 12] = [36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0];

/// The rules that a weapon's worth goes by.
#[derive(Clone, Copy)]
pub struct Appraisal {
    pub armor: ArmorModel,
    pub hit_on: i32,
    pub draw_dm: i32,
    /// A melee weapon's stat DM counts on its damage too.
    pub has_stat_dm_on_damage: bool,
}

/// One weapon in one fighter's hands, against one armor.
pub struct Prospect<'a> {
    weapon: &'a Weapon,
    /// What the 2D must reach, before the range DM.
    needs: i32,
    draw_dm: i32,
    points: i32,
}

impl Appraisal {
    pub fn prospect<'a>(
        &self,
        weapon: &'a Weapon,
        skill: i32,
        upp: Body<One>,
        armor: &fight::Armor<One>,
    ) -> Prospect<'a> {
        let in_hand = fight::Weapon::of(weapon, 0);
        let met = Protection::of(self.armor, &in_hand, armor, Mask::everywhere());
        let One(stat_dm) = stat_dm(&in_hand, score_for(&in_hand, upp));

        let by_stat = if self.has_stat_dm_on_damage && weapon.is_melee() { stat_dm } else { 0 };
        let damage_dm = weapon.damage_dm + met.penetration_dm.0 - met.value.0 + by_stat;

        Prospect {
            weapon,
            needs: self.hit_on - skill - stat_dm - met.attack_dm.0,
            draw_dm: if weapon.is_hands() { 0 } else { self.draw_dm },
            points: (7 * weapon.damage_dice + 2 * damage_dm).max(1),
        }
    }
}

impl Prospect<'_> {
    fn worth_with(&self, dm: i32, range: Option<Range>) -> i32 {
        let Some(range_dm) = self.weapon.range_dm(range) else { return 0 };
        let ways = WAYS_TO_REACH[(self.needs - dm - range_dm).clamp(2, 13) as usize - 2];
        ways * self.points * self.weapon.throws
    }

    fn worth(&self, range: Option<Range>) -> i32 {
        self.worth_with(0, range)
    }

    fn worth_at_its_best(&self) -> i32 {
        self.worth(Some(self.weapon.best_range()))
    }

    fn reaches(&self, range: Range, is_in_cover: bool) -> bool {
        self.weapon.range_dms[range].is_some() && (self.weapon.is_melee() || !is_in_cover)
    }
}

/// The first of `places` with the highest `worth`.
fn best(places: impl Iterator<Item = usize>, worth: impl Fn(usize) -> i32) -> Option<usize> {
    places.min_by_key(|&place| -worth(place))
}

/// What he would attack a foe with, at one range. Sets of places are bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Verdict {
    candidates: u16,
    /// Those that he would keep, if he held them.
    keeps: u16,
    best: u8,
}

impl Verdict {
    /// The first so many of the `prospects` are `carried`. Any other is hands.
    fn of(prospects: &[Prospect], carried: usize, range: Range, is_in_cover: bool) -> Verdict {
        let worth = |place: usize| prospects[place].worth(Some(range));
        let reaching =
            |count: usize| (0..count).filter(|&place| prospects[place].reaches(range, is_in_cover));

        let needs_hands = reaching(carried).all(|place| worth(place) == 0);
        let candidates = || reaching(if needs_hands { prospects.len() } else { carried });
        let Some(best) = best(candidates(), worth) else { return Verdict::default() };

        // He counts on two attacks, of which only the first has the DM for drawing.
        let after_drawing = prospects[best].worth_with(prospects[best].draw_dm, Some(range)) + worth(best);
        let keeps = candidates().filter(|&place| 2 * worth(place) >= after_drawing);

        Verdict {
            candidates: candidates().map(|place| 1 << place).sum(),
            keeps: keeps.map(|place| 1 << place).sum(),
            best: best as u8,
        }
    }

    pub fn can_attack(self) -> bool {
        self.candidates != 0
    }

    pub fn is_candidate(self, place: usize) -> bool {
        self.candidates >> place & 1 == 1
    }

    /// The place of the one that he takes, if he `holds` this one.
    pub fn takes(self, holds: usize) -> usize {
        if !self.can_attack() || self.keeps >> holds & 1 == 1 { holds } else { self.best.into() }
    }
}

/// All that he makes of a foe in one armor.
#[derive(Clone, PartialEq)]
pub struct Matchup {
    /// By range, in the open and then in cover.
    pub verdicts: [[Verdict; Range::COUNT]; 2],
    /// By range, whether any that he carries is worth anything.
    pub has_worth: [bool; Range::COUNT],

    /// The rest count if this is the first foe listed.
    pub best_range: Range,
    pub first_held: usize,
    /// He would do more than twice as well at his best range.
    pub starts_badly: bool,
}

impl Matchup {
    /// For a fight that begins at `start`. The first so many of the `prospects` are `carried`.
    pub fn of(prospects: &[Prospect], carried: usize, start: Option<Range>) -> Matchup {
        let main = best(0..carried, |place| prospects[place].worth_at_its_best()).unwrap_or(0);
        let at_start = best(0..carried, |place| prospects[place].worth(start)).unwrap_or(0);
        let worth_at_start = prospects[at_start].worth(start);

        let is_near = start.is_some_and(|range| range <= Range::Medium);
        let has_worth = |range| prospects[..carried].iter().any(|it| it.worth(Some(range)) > 0);

        Matchup {
            verdicts: [false, true]
                .map(|hides| Range::ALL.map(|range| Verdict::of(prospects, carried, range, hides))),
            has_worth: Range::ALL.map(has_worth),
            best_range: prospects[main].weapon.best_range(),
            first_held: if worth_at_start > 0 { at_start } else { main },
            starts_badly: carried > 1 && is_near && prospects[main].worth_at_its_best() > 2 * worth_at_start,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::{cloth, club, pistol};

    const BOOK: Appraisal =
        Appraisal { armor: ArmorModel::ToHit, hit_on: 8, draw_dm: -3, has_stat_dm_on_damage: false };

    fn against_cloth<'a>(
        appraisal: Appraisal,
        weapon: &'a Weapon,
        skill: i32,
        strength: i32,
    ) -> Prospect<'a> {
        appraisal.prospect(weapon, skill, Body::new([strength, 7, 7]), &fight::Armor::of(&cloth(), 0))
    }

    #[test]
    fn worth_is_ways_times_points() {
        let round = Appraisal { armor: ArmorModel::Penetration, has_stat_dm_on_damage: true, ..BOOK };

        // A club at skill 1. Then come his STR, the range and its worth.
        let known = [
            (BOOK, 7, Range::Short, 15 * 14),
            (BOOK, 8, Range::Short, 26 * 14),
            (BOOK, 7, Range::Medium, 0),
            (round, 7, Range::Short, 30),
            (round, 8, Range::Close, 33 * 2),
        ];
        for (appraisal, strength, range, worth) in known {
            assert_eq!(
                against_cloth(appraisal, &club(), 1, strength).worth(Some(range)),
                worth,
                "{strength} {range}"
            );
        }
    }

    #[test]
    fn he_draws_only_what_is_worth_the_dm() {
        let weapons = [pistol(), club()];

        // His skill with the pistol, and the place that he takes at short range if he holds that.
        for (skill, takes) in [(3, 1), (4, 0)] {
            let prospects =
                [against_cloth(BOOK, &weapons[0], skill, 7), against_cloth(BOOK, &weapons[1], 1, 7)];
            let [open, in_cover] =
                Matchup::of(&prospects, 2, None).verdicts.map(|by_range| by_range[Range::Short]);
            assert_eq!([open.takes(0), open.takes(1), in_cover.takes(0)], [takes, 1, 1], "{skill}");
        }
    }
}

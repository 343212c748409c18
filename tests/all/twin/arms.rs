//! The twin's weapons: what each is worth, and which one a man takes.

use fracas::internal::rules::{Case, Kind, Method};

use super::{BAND_EDGES, Man, armor_dms, ct};

/// The first of the highest.
fn best(places: impl DoubleEndedIterator<Item = usize>, by: impl Fn(usize) -> i32) -> Option<usize> {
    places.rev().max_by_key(|&place| by(place))
}

impl<'a> Man<'a> {
    pub(super) fn carried(&self) -> std::ops::Range<usize> {
        0..1 + self.who.others.len()
    }

    /// He himself, once he holds the weapon at `place`.
    pub(super) fn with(mut self, place: usize) -> Self {
        self.stowed[self.place] = self.pulls_spent as i16;

        let taken = &self.holds.arms[place];
        Man {
            weapon: &taken.weapon,
            skill: taken.skill,
            place,
            pulls_spent: self.stowed[place].into(),
            ..self
        }
    }

    pub(super) fn draw_dm(&self, case: &Case) -> i32 {
        if self.weapon.name == "hands" { 0 } else { case.rules.ct.draw_dm }
    }

    /// That of the weapon that he holds, with a further `dm` to hit.
    pub(super) fn worth(&self, case: &Case, foe: &Man, band: usize, dm: i32) -> i32 {
        let Some(&Some(range_dm)) = self.weapon.range_dms.get(band) else { return 0 };
        let [to_hit, on_damage, ..] = armor_dms(case, self.weapon, foe.who);
        let stat_dm = ct::stat_dm(self.weapon, self.who.upp);

        let needed = case.rules.ct.hit_on - (self.skill + stat_dm + range_dm + to_hit + dm);
        let ways = (0..36).filter(|way| way / 6 + way % 6 + 2 >= needed).count() as i32;
        let strength = if case.method == Method::CtRound && self.melee() { stat_dm } else { 0 };
        let points = 7 * self.weapon.damage_dice + 2 * (self.weapon.damage_dm + on_damage + strength);

        ways * points.max(1) * self.weapon.throws
    }

    /// That of the weapon that he holds.
    pub(super) fn best_range(&self) -> usize {
        (0..BAND_EDGES.len()).max_by_key(|&band| self.weapon.range_dms[band]).unwrap()
    }

    /// He himself with his main weapon.
    pub(super) fn with_main(&self, case: &Case, foe: &Man) -> Self {
        let at_its_best = |place| self.with(place).worth(case, foe, self.with(place).best_range(), 0);
        self.with(best(self.carried(), at_its_best).unwrap())
    }

    /// He himself with the best that he carries at that range, if any is worth anything.
    pub(super) fn with_best(&self, case: &Case, foe: &Man, band: usize) -> Option<Self> {
        let worth = |place| self.with(place).worth(case, foe, band, 0);
        best(self.carried().filter(|&place| worth(place) > 0), worth).map(|place| self.with(place))
    }

    /// He himself as KB3 arms him.
    pub(super) fn with_best_skilled(&self) -> Self {
        let for_melee = self.carried().filter(|&place| self.with(place).weapon.kind == Kind::Melee);
        self.with(best(for_melee, |place| self.with(place).skill).unwrap())
    }

    pub(super) fn candidates(&self, case: &Case, foe: &Man, band: usize, in_cover: bool) -> Vec<usize> {
        let reaches = |&place: &usize| {
            let man = self.with(place);
            matches!(man.weapon.range_dms.get(band), Some(Some(_))) && (man.melee() || !in_cover)
        };

        let mut candidates: Vec<_> = self.carried().filter(reaches).collect();
        if candidates.iter().all(|&place| self.with(place).worth(case, foe, band, 0) == 0) {
            candidates.extend((self.carried().end..self.holds.arms.len()).filter(reaches));
        }
        candidates
    }

    /// The candidate that he takes if his tactic does not say.
    pub(super) fn by_worth(&self, case: &Case, foe: &Man, band: usize, candidates: &[usize]) -> usize {
        let worth = |place, dm| self.with(place).worth(case, foe, band, dm);
        let best = best(candidates.iter().copied(), |place| worth(place, 0)).unwrap();
        let drawn = worth(best, self.with(best).draw_dm(case));

        let keeps = candidates.contains(&self.place) && 2 * worth(self.place, 0) >= worth(best, 0) + drawn;
        if keeps { self.place } else { best }
    }
}

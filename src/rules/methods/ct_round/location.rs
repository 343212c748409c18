//! The article's hit location: where a hit lands, and whether armor covers it.

use super::{Event, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::armor::BodyPart;
use crate::rules::quality::{Facts, Shared};
use crate::rules::table::Tabletop;

/// The [`BodyPart`] that a `hit` with this attack `total` lands on. An even total is the torso, and an odd one takes a die.
pub fn part<L: Lanes>(table: &mut impl Tabletop<L>, attacker: &Fighter<L>, total: L, hit: Mask<L>) -> L {
    let thrown = hit & total.is_odd();
    let face = (table.die(thrown) + attacker.state.own.keys.location_dm).max(1).min(6);
    let part = thrown.select(face - 1, BodyPart::Torso as i32);

    table.tell(hit, [part], |[part]| Event::Location(BodyPart::ALL[part as usize]));
    part
}

pub fn is_covered<L: Lanes>(part: L, defender: &Fighter<L>) -> Mask<L> {
    Mask(part.look_up(&defender.armor.covers.map(|covers| covers.0)))
}

/// The same `facts`, for a blow on that `part`.
pub fn noted<L: Lanes>(part: L, mut facts: Facts<L>) -> Facts<L> {
    let is = |other: BodyPart| part.is(other as i32);

    facts.shared[Shared::Head] = is(BodyPart::Head).0;
    facts.shared[Shared::Torso] = is(BodyPart::Torso).0;
    facts.shared[Shared::Arm] = (is(BodyPart::LeftArm) | is(BodyPart::RightArm)).0;
    facts.shared[Shared::Leg] = (is(BodyPart::LeftLeg) | is(BodyPart::RightLeg)).0;
    facts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::methods::ct_round::CtRound;
    use crate::rules::table::Script;
    use crate::rules::{Armor, Method, Side, fixtures};

    #[test]
    fn an_even_total_is_the_torso_and_the_die_is_held_to_its_faces() {
        let vest = Armor { covers: BodyPart::ALL.map(|part| part == BodyPart::Torso), ..fixtures::cloth() };
        let known: [(_, _, &[i32], _); 5] = [
            (8, 0, &[], BodyPart::Torso),
            (9, 0, &[2], BodyPart::Torso),
            (9, 0, &[3], BodyPart::LeftArm),
            (9, -5, &[3], BodyPart::Head),
            (9, 5, &[3], BodyPart::RightLeg),
        ];

        for (total, dm, faces, part) in known {
            let case = fixtures::duel(Method::CtRound, &format!("a.location-dm={dm}"))
                .with_each(Side::B, |who| who.armor = vest.clone().into());
            let (_, [attacker, defender]) = fixtures::opened::<CtRound>(&case);

            let mut table = Script::new(&[faces]);
            let covered = is_covered(super::part(&mut table, &attacker, One(total), true.into()), &defender);
            assert!(table.has_heard(Event::Location(part)));
            assert_eq!(covered.holds(), part == BodyPart::Torso);
        }
    }
}

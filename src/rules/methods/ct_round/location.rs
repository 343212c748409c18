//! The article's hit location: where a hit lands, and whether armor covers it.

use super::{Event, Fighter};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::armor::BodyPart;
use crate::rules::table::Tabletop;

/// Where a `hit` with this attack `total` meets armor. An even total is the torso, and an odd one takes a die.
pub fn meets_armor<L: Lanes>(
    table: &mut impl Tabletop<L>,
    attacker: &Fighter<L>,
    defender: &Fighter<L>,
    total: L,
    hit: Mask<L>,
) -> Mask<L> {
    let thrown = hit & total.is_odd();
    let face = (table.die(thrown) + attacker.state.own.keys.location_dm).max(1).min(6);
    let part = thrown.select(face - 1, BodyPart::Torso as i32);

    table.tell(hit, [part], |[part]| Event::Location(BodyPart::ALL[part as usize]));
    Mask(part.look_up(&defender.armor.covers.map(|covers| covers.0)))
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
            let covered = meets_armor(&mut table, &attacker, &defender, One(total), true.into());
            assert!(table.has_heard(Event::Location(part)));
            assert_eq!(covered.holds(), part == BodyPart::Torso);
        }
    }
}

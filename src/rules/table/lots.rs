//! Lots that favour nobody, from as few dice as serve.

use super::Tabletop;
use crate::lanes::{Lanes, Mask};

/// One `way`, from 0, `of` so many that are equally likely.
struct Ways<L> {
    way: L,
    of: i32,
}

/// Enough ways to choose among so many.
fn ways<L: Lanes>(table: &mut impl Tabletop<L>, most_choices: i32, thrown: Mask<L>) -> Ways<L> {
    let way = table.unseen_die(thrown) - 1;
    if most_choices <= 3 {
        return Ways { way, of: 6 };
    }

    let way = way * 6 + (table.unseen_die(thrown) - 1);
    if most_choices <= 18 {
        return Ways { way, of: 36 };
    }

    Ways { way: (way * 2).count(table.unseen_die(thrown).is_odd()), of: 72 }
}

/// The face of a die that has so many `sides`.
pub fn face<L: Lanes>(table: &mut impl Tabletop<L>, sides: i32, thrown: Mask<L>) -> L {
    if sides <= 72 {
        return draw(table, sides.into(), thrown) + 1;
    }

    // A pair of faces, and then one of the two. With odd sides the last pair has one too many.
    let mut face = L::from(sides + 1).only_where(thrown);
    table.repeat_while(
        &mut face,
        |face| face.above(sides),
        |table, face, open| {
            let pair = draw(table, L::from((sides + 1) / 2), open).min((sides - 1) / 2);
            *face = open.select((pair * 2 + 1).count(table.unseen_die(open).is_odd()), *face);
        },
    );
    face.max(1).min(sides)
}

pub fn draw<L: Lanes>(table: &mut impl Tabletop<L>, choices: L, drawn: Mask<L>) -> L {
    let choices = choices.max(1);
    let mut lot = L::from(0);
    let mut is_open = drawn & choices.above(1);

    table.repeat_while(
        &mut (&mut lot, &mut is_open),
        |(_, is_open)| **is_open,
        |table, (lot, is_open), open| {
            let Ways { way, of } = ways(table, choices.span().high, open);
            let drawn = way.divide(choices).remainder;

            // The last few ways would favour the first choices, and are thrown again. One, two and three share six.
            let is_fair = (way - drawn).at_most(L::from(of) - choices) | (of == 6);
            **lot = (open & is_fair).select(drawn, **lot);
            **is_open = open & !is_fair;
        },
    );
    lot
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::One;
    use crate::rules::table::Script;

    #[test]
    fn every_lot_comes_from_equally_many_throws() {
        for choices in 2..=72 {
            let dice = 1 + usize::from(choices > 3) + usize::from(choices > 18);
            let mut ways = vec![0; choices as usize];

            for throw in 0..6_i32.pow(dice as u32) {
                let faces = [throw % 6 + 1, throw / 6 % 6 + 1, throw / 36 + 1];
                let mut table = Script::new(&[&faces[..dice], &[1, 1, 2][..dice]]);
                let lot = table.draw_lots(One(choices), Mask::everywhere());

                // It went on to the second throw if the first did not count.
                ways[lot.0 as usize] += usize::from(!table.dice.is_empty());
                table.dice.clear();
            }

            assert!(ways[0] > 0 && ways.iter().all(|&count| count == ways[0]), "{choices}: {ways:?}");
        }
    }
}

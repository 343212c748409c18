//! Book 1, wounding: how the points of a blow come off a body. Settings: `first-blood`, `wounds`.

use super::{Body, Fighter, Scene, Wounds};
use crate::lanes::{Lanes, Mask, carried};
use crate::rules::table::Tabletop;

/// One group of points. It goes on one characteristic and spills to the highest of the rest, again and again. So the
/// characteristics stand in a queue, and each loses what those ahead of it cannot take.
fn after_group<L: Lanes>(
    table: &mut impl Tabletop<L>,
    body: Body<L>,
    points: L,
    at_random: Mask<L>,
) -> Body<L> {
    let Body { str, dex, end } = body;

    // A die of 1-2 puts STR first, 3-4 DEX and 5-6 END.
    let at_random = at_random & points.above(0);
    let die = table.die(at_random);
    let on_str = at_random & die.below(3);
    let on_end = at_random & die.above(4);
    let on_dex = at_random & !(on_str | on_end);

    // Otherwise the highest is first. Ties go to STR, then DEX, then END.
    let dex_before_str = on_dex | dex.above(str) & !on_str;
    let end_before_str = on_end | end.above(str) & !on_str;
    let end_before_dex = on_end | end.above(dex) & !on_dex;

    let left = |score: L, ahead: L| score.saturating_sub(points.saturating_sub(ahead));
    Body {
        str: left(str, dex.only_where(dex_before_str) + end.only_where(end_before_str)),
        dex: left(dex, str.only_where(!dex_before_str) + end.only_where(end_before_dex)),
        end: left(end, str.only_where(!end_before_str) + dex.only_where(!end_before_dex)),
    }
}

/// A blow on a body, while its dice come in one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wound<L> {
    body: Body<L>,
    /// What a negative DM has yet to soak.
    soak: L,
    /// A positive DM: one more group, last.
    bonus: L,
    pub is_first_blood: Mask<L>,
    /// The single group of a first blood.
    gathered: L,
}
carried!(Wound: body, soak, bonus, is_first_blood, gathered);

impl<L: Lanes> Wound<L> {
    /// With a damage `dm`, in the lanes where the blow has any dice. An animal takes no wounds.
    pub fn on<S>(scene: &Scene, victim: &Fighter<L, S>, dm: L, struck: Mask<L>) -> Self {
        let struck = struck & !victim.is_animal();

        Wound {
            body: victim.body,
            soak: (-dm).max(0),
            bonus: dm.max(0).only_where(struck),
            is_first_blood: struck & !victim.is_wounded() & scene.first_blood,
            gathered: 0.into(),
        }
    }

    /// A `body` after one group of `points` that is no blow, and never first blood.
    pub fn group(table: &mut impl Tabletop<L>, scene: &Scene, body: Body<L>, points: L) -> Body<L> {
        after_group(table, body, points, Mask::from(scene.wounds == Wounds::Random))
    }

    /// What a die makes once the DM has soaked it.
    fn soaked(&mut self, die: L) -> L {
        let points = die.saturating_sub(self.soak);
        self.soak = self.soak.saturating_sub(die);
        points
    }

    /// Where its dice so far are enough to kill.
    pub fn is_fatal(&self) -> Mask<L> {
        self.gathered.at_least(self.body.total())
    }

    /// One more die, or 0 where there is none. It is a group by itself, unless a first blood gathers it.
    pub fn add(&mut self, table: &mut impl Tabletop<L>, scene: &Scene, die: L) {
        let points = self.soaked(die);
        self.gathered = self.gathered + points.only_where(self.is_first_blood);

        self.body = Wound::group(table, scene, self.body, points.only_where(!self.is_first_blood));
    }

    /// The body once the whole blow has landed. Its `last` die may be given here rather than to `add`.
    pub fn land(mut self, table: &mut impl Tabletop<L>, scene: &Scene, mut last: L) -> Body<L> {
        table.when(self.bonus.above(0), &mut (&mut self, &mut last), |table, (wound, last)| {
            wound.add(table, scene, **last);
            **last = wound.bonus;
        });

        let points = self.soaked(last) + self.gathered;
        after_group(table, self.body, points, self.is_first_blood | (scene.wounds == Wounds::Random))
    }
}

#[cfg(test)]
mod tests {
    use crate::lanes::One;
    use crate::rules::fight::{Blow, Damage};
    use crate::rules::methods::ct_book::CtBook;
    use crate::rules::table::Script;
    use crate::rules::{Method, fixtures};

    /// What is left of a 999 who starts as `current`. `faces` has the damage dice, and any that place them.
    fn after(rules: &str, current: [i32; 3], dice: i32, dm: i32, faces: &[i32]) -> [i32; 3] {
        let mut case = fixtures::duel(Method::CtBook, rules);
        case.sides[1][0].upp = [9; 3];
        case.sides[1][0].current = current;

        let (_, [mut striker, mut victim]) = fixtures::opened::<CtBook>(&case);
        let blow = Blow { damage: Damage { dice: One(dice), dm: One(dm) }, ..Blow::default() };
        case.scene().strike(&mut Script::new(&[faces]), &mut striker, &mut victim, &blow);
        victim.body.scores().map(|score| score.0)
    }

    #[test]
    fn each_group_goes_on_the_highest_and_ties_go_to_str_then_dex() {
        let known = [([5, 5, 5], [3, 5, 5]), ([4, 5, 5], [4, 3, 5]), ([4, 4, 5], [4, 4, 3])];
        for (before, wanted) in known {
            assert_eq!(after("", before, 1, 0, &[2]), wanted);
        }
    }

    #[test]
    fn a_negative_dm_soaks_the_groups_in_order() {
        assert_eq!(after("", [5, 5, 5], 3, -3, &[2, 6, 3]), [0, 2, 5]);
        assert_eq!(after("", [5, 5, 5], 2, -8, &[2, 6]), [5, 5, 5]);
    }

    #[test]
    fn a_positive_dm_is_a_last_group_that_spills_and_needs_dice() {
        assert_eq!(after("", [4, 5, 6], 1, 9, &[1]), [4, 0, 1]);
        assert_eq!(after("", [4, 5, 6], 0, 9, &[]), [4, 5, 6]);
    }

    #[test]
    fn first_blood_is_one_group_on_a_random_characteristic() {
        let known = [(2, [2, 9, 9]), (3, [9, 2, 9]), (5, [9, 9, 2])];
        for (placing_die, wanted) in known {
            assert_eq!(after("", [9; 3], 2, 0, &[3, 4, placing_die]), wanted);
        }
        assert_eq!(after("first-blood=false", [9; 3], 2, 0, &[3, 4]), [6, 5, 9]);
    }

    #[test]
    fn a_random_wound_may_fall_on_a_zero_and_spill() {
        assert_eq!(after("wounds=random", [2, 4, 5], 2, 0, &[2, 1, 6, 2]), [0, 3, 0]);
    }
}

//! Wounds, as Classic Traveller applies them. Settings: `first-blood`, `wounds`.

use super::settings::Wounds;
use super::{Body, Event, Fighter, Lanes, Mask, Rules, Table, Where};

/// One group of points. It goes on one characteristic and spills to the highest of the rest, again and
/// again. So the characteristics stand in a queue, and each loses what those ahead of it cannot take.
#[inline(always)]
fn apply_group<T: Table>(table: &mut T, body: &mut Body<T::L>, points: T::L, place: Wounds) {
    let (Body { str, dex, end }, hurts) = (*body, points.above(0));
    if !hurts.any() {
        return;
    }
    // The highest is first. Ties go to STR, then DEX, then END.
    let (mut dex_before_str, mut end_before_str, mut end_before_dex) =
        (dex.above(str), end.above(str), end.above(dex));
    if place == Wounds::Random {
        // A die of 1-2 puts STR first, 3-4 DEX and 5-6 END.
        let die = table.die(hurts);
        let (on_str, on_end) = (die.below(3), die.above(4));
        let on_dex = !(on_str | on_end);
        dex_before_str = on_dex | dex_before_str & on_end;
        end_before_str = on_end | end_before_str & on_dex;
        end_before_dex = on_end | end_before_dex & on_str;
    }
    body.str = str.less(points.less(dex.only_where(dex_before_str) + end.only_where(end_before_str)));
    body.dex = dex.less(points.less(str.only_where(!dex_before_str) + end.only_where(end_before_dex)));
    body.end = end.less(points.less(str.only_where(!end_before_str) + dex.only_where(!end_before_dex)));
}

/// A blow while its dice come in, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow<L: Lanes> {
    body: Body<L>,
    /// What a negative DM has yet to soak.
    soak: L,
    /// A positive DM: one more group, last.
    bonus: L,
    first_blood: L::Mask,
    /// The single group of a first blood.
    gathered: L,
}

impl<L: Lanes> Blow<L> {
    /// A blow with damage DM `dm`, in the lanes where it has any dice.
    #[inline(always)]
    pub fn on(rules: &Rules, victim: &Fighter<L>, dm: L, struck: L::Mask) -> Self {
        let (body, zero) = (victim.sheet.body, dm.of(0));
        Blow {
            body,
            soak: (zero - dm).max(0),
            bonus: dm.max(0).only_where(struck),
            first_blood: (struck & !body.wounded(victim.who)).when(rules.first_blood),
            gathered: zero,
        }
    }

    /// The next damage die. Lanes that have no more dice give 0.
    #[inline(always)]
    pub fn add<T: Table<L = L>>(&mut self, table: &mut T, rules: &Rules, die: L) {
        let points = die.less(self.soak);
        self.soak = self.soak.less(die);
        let gathered = points.only_where(self.first_blood);
        self.gathered = self.gathered + gathered;
        apply_group(table, &mut self.body, points - gathered, rules.wounds);
    }

    /// The victim's body once the whole blow has landed.
    #[inline(always)]
    pub fn land<T: Table<L = L>>(mut self, table: &mut T, rules: &Rules) -> Body<L> {
        if self.bonus.above(0).any() {
            self.add(table, rules, self.bonus);
        }
        apply_group(table, &mut self.body, self.gathered, Wounds::Random);
        self.body
    }
}

/// Gives the striker his say over a damage die.
pub trait Striker<T: Table> {
    fn seat(&self) -> usize;

    /// The face that stands, once `die` has been thrown against `victim`.
    fn settle(&mut self, table: &mut T, victim: &Fighter<T::L>, die: T::L, thrown: Where<T>) -> T::L;
}

/// A striker, by seat, who takes the dice as they fall.
pub struct AsTheyFall(pub usize);

impl<T: Table> Striker<T> for AsTheyFall {
    #[inline(always)]
    fn seat(&self) -> usize {
        self.0
    }

    #[inline(always)]
    fn settle(&mut self, _: &mut T, _: &Fighter<T::L>, die: T::L, _: Where<T>) -> T::L {
        die
    }
}

/// Throws `dice` damage dice at `victim`, with `dm`. A lane with no dice is left alone, whatever its DM.
#[inline(always)]
pub fn strike<T: Table>(
    table: &mut T,
    rules: &Rules,
    striker: &mut impl Striker<T>,
    victim: &mut Fighter<T::L>,
    dice: T::L,
    dm: T::L,
) {
    apart!(dice, {
        let struck = dice.above(0);
        let mut blow = Blow::on(rules, victim, dm, struck);
        let (mut left, mut thrown, mut points) = (dice, struck, dm);
        while thrown.any() {
            let die = table.die(thrown);
            let die = striker.settle(table, victim, die, thrown).only_where(thrown);
            table.tell(thrown, |at| Event::DamageDie(at.of(die)));
            blow.add(table, rules, die);
            points = points + die;
            left = left - 1;
            thrown = left.above(0);
        }
        let (before, first_blood) = (victim.sheet.body, blow.first_blood);
        victim.sheet.body = blow.land(table, rules);
        table.tell(struck, |at| Event::Wounded {
            who: victim.seat,
            by: striker.seat(),
            points: at.of(points).max(0),
            before: at.body(&before),
            after: at.body(&victim.sheet.body),
            first_blood: at.holds(first_blood),
        });
    })
}

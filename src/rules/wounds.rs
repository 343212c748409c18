//! Wounds, as Classic Traveller applies them. Settings: `first-blood`, `wounds`.

use super::settings::Wounds;
use super::{Body, Event, Fighter, Lanes, Mask, Rules, Table, Where};

/// Takes `points` off the characteristic that the masks pick, and returns those left over.
#[inline(always)]
fn hurt<L: Lanes>(body: &mut Body<L>, on_str: L::Mask, on_dex: L::Mask, score: L, points: L) -> L {
    let taken = points.min(score);
    let from_str = taken.only_where(on_str);
    let from_dex = (taken - from_str).only_where(on_dex);
    body.str = body.str - from_str;
    body.dex = body.dex - from_dex;
    body.end = body.end - (taken - from_str - from_dex);
    points - taken
}

/// Ties go to STR, then DEX, then END.
#[inline(always)]
fn hurt_highest<L: Lanes>(body: &mut Body<L>, points: L) -> L {
    let highest = body.str.max(body.dex).max(body.end);
    hurt(body, body.str.is(highest), body.dex.is(highest), highest, points)
}

/// A `die` of 1-2 is STR, 3-4 DEX and 5-6 END.
#[inline(always)]
fn hurt_at_random<L: Lanes>(body: &mut Body<L>, die: L, points: L) -> L {
    let (on_str, on_dex) = (die.below(3), die.below(5));
    let score = L::select(on_str, body.str, L::select(on_dex, body.dex, body.end));
    hurt(body, on_str, on_dex, score, points)
}

/// One group of points. What passes zero spills to the highest characteristic, until none is left to take it.
#[inline(always)]
fn apply_group<T: Table>(table: &mut T, body: &mut Body<T::L>, points: T::L, place: Wounds) {
    let hurts = points.above(0);
    if !hurts.any() {
        return;
    }
    let spill = match place {
        Wounds::Highest => hurt_highest(body, points),
        Wounds::Random => hurt_at_random(body, table.die(hurts), points),
    };
    if spill.above(0).any() {
        let spill = hurt_highest(body, spill);
        hurt_highest(body, spill);
    }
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
        let soaked = die.min(self.soak);
        self.soak = self.soak - soaked;
        let gathered = (die - soaked).only_where(self.first_blood);
        self.gathered = self.gathered + gathered;
        apply_group(table, &mut self.body, die - soaked - gathered, rules.wounds);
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
}

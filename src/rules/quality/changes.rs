//! What sets and changes counters in a fight.

use super::{Event, Fact, Facts, InForce, MAX_COUNT, MAX_COUNTERS, Moment, Party, Seen, Start};
use crate::lanes::{Lanes, Mask};
use crate::rules::table::Tabletop;

/// One fighter's counters, to be changed.
pub struct Sheet<'a, L> {
    pub seat: L,
    pub counters: &'a mut [L; MAX_COUNTERS],
}

impl<L: Lanes> Sheet<'_, L> {
    /// It is no mark on his sheet if it `is_opening`, as a fight begins.
    fn set(&mut self, table: &mut impl Tabletop<L>, counter: usize, to: L, lanes: Mask<L>, is_opening: bool) {
        let from = self.counters[counter];
        let to = lanes.select(to.max(0).min(MAX_COUNT), from);

        self.counters[counter] = to;
        table.tell(lanes, [self.seat, from, to], move |[who, from, to]| Event::Counted {
            who,
            counter,
            from,
            to,
            is_opening,
        });
    }

    /// Sets the counter at `place` to its `start`, for one who is `seen` so.
    pub fn start(
        &mut self,
        table: &mut impl Tabletop<L>,
        place: usize,
        start: &Start,
        seen: &Seen<L>,
        lanes: Mask<L>,
        is_opening: bool,
    ) {
        let own = |fact| if let Fact::Own(personal) = fact { seen.values[personal] } else { 0.into() };
        let to = start.0.work_out(lanes, own, |dice, thrown| table.toss(dice, thrown));
        self.set(table, place, to, lanes, is_opening);
    }
}

impl InForce {
    /// Makes the changes of these `moments` to the `sheets` of the parties. All the amounts are worked out first.
    pub fn change_counters<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        moments: &[Moment],
        facts: &Facts<L>,
        sheets: &mut [Sheet<L>],
        lanes: Mask<L>,
    ) {
        if self.changes().is_empty() {
            return;
        }
        let mut sums = [[L::from(0); MAX_COUNTERS]; Party::COUNT];

        for (place, upkeep) in self.changes().iter().enumerate() {
            let change = upkeep.change();
            let holder = change.moment.holder();
            let holds = lanes & upkeep.is_held(&facts.parties[holder]) & moments.contains(&change.moment);
            let Some(counter) = self.place_of(change.counter.name).filter(|_| holds.may_hold()) else {
                continue;
            };

            table.tell(holds, [], |[]| Event::Formula);
            let amount =
                self.value(table, &change.formula, &upkeep.held, holder, facts, holds).only_where(holds);
            table.tell(holds, [amount], move |[amount]| Event::Amount { change: place, counter, amount });

            let sum = &mut sums[if change.counter.is_foes { holder.other() } else { holder }][counter];
            *sum = *sum + amount;
        }

        for (sheet, sums) in sheets.iter_mut().zip(sums) {
            for (counter, sum) in sums.into_iter().enumerate().filter(|(_, sum)| sum.known() != Some(0)) {
                sheet.set(table, counter, sheet.counters[counter] + sum, !sum.is(0), false);
            }
        }
    }
}

//! What happens inside fights. Counting it would slow the kernel, so it is a watched pass over one block.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Block, Interest, Observer};
use crate::rules::adventure::Begins;
use crate::rules::fight::{self, Sheet};
use crate::rules::methods::{ct, ct_round, kb3};
use crate::rules::quality;
pub use crate::rules::table::Item;
use crate::rules::table::{Event, Work};
use crate::rules::{BodyPart, Case, Combatant, Outcome, Range, Side};

/// Sums over fights, from which a mean and its error follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sums {
    pub fights: u64,
    pub sum: u64,
    pub squares: u128,
    /// Of the count times the fight's rounds, for figures a round.
    pub by_rounds: u128,
}

/// One side's sheets as a round ends, summed over those who still stood as it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pools {
    pub sheets: u64,
    pub defence_left: u64,
    pub offence_left: u64,
    pub fatigue: u64,
}

/// The same, of one counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub sheets: u64,
    pub sum: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub items: BTreeMap<Item, Sums>,
    /// By round and side, with pools.
    pub pools: Vec<[Pools; 2]>,
    /// Hits by the attacker's side and the body part.
    pub locations: [[u64; BodyPart::COUNT]; 2],
    /// For each side, how often a combatant took 1, 2, 3... actions in a round.
    pub actions: [Vec<u64>; 2],
    /// By round, the fights in which the nearest two foes begin it at each range, or beyond them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<[u64; Range::COUNT + 1]>,
    /// By each counter in force, round and side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Vec<[Count; 2]>>,
}

impl Detail {
    /// Watches `block`. There is no detail if it was halted.
    pub fn of(block: &Block) -> Option<Detail> {
        Detail::counting(block, &|_| {})
    }

    /// The same. `fought` hears of the fights as they are watched.
    pub fn counting(block: &Block, fought: &dyn Fn(u64)) -> Option<Detail> {
        let at_start = block.case.sides.each_ref().map(|side| starting_points(side));
        let fights = vec![Fight { at_start, ..Fight::default() }; block.fights()];
        let mut counter = Counter { case: block.case, fights, detail: Detail::default() };
        block.watch_counting(&mut counter, fought)?;

        // They were counted as "at least so many" until here.
        for actions in &mut counter.detail.actions {
            (1..actions.len()).for_each(|n| actions[n - 1] -= actions[n]);
        }

        Some(counter.detail)
    }
}

fn starting_points(side: &[Combatant]) -> i32 {
    side.iter().map(Combatant::starting_points).sum()
}

#[derive(Clone, Default)]
struct Fight {
    work: Work,
    /// Whether a round of its encounter has begun.
    is_under_way: bool,
    /// The seats that are down, as bits.
    down: u64,
    down_as_round_began: u64,
    /// What each side began with of STR, DEX and END, and what it has left.
    at_start: [i32; 2],
    left: [i32; 2],
    /// The seat that acted last.
    actor: usize,
    /// The foes of the encounters before this one.
    earlier_foes: usize,
}

/// The item at `place`, for which the `list` grows if it must.
fn nth<T: Clone + Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    list.resize(list.len().max(place + 1), T::default());
    &mut list[place]
}

impl Fight {
    /// The round that is under way, unless he was down as it began.
    fn round_fought_by(&self, who: i32) -> Option<usize> {
        (self.is_under_way && self.down_as_round_began >> who & 1 == 0)
            .then_some(self.work.0[Item::Rounds] as usize)
    }

    /// The one who has `seat` in the encounter that is under way.
    fn seated<'a>(&self, case: &'a Case, seat: usize) -> &'a Combatant {
        case.seated(seat + [0, self.earlier_foes][case.side_of(seat)])
    }
}

struct Counter<'a> {
    case: &'a Case,
    fights: Vec<Fight>,
    detail: Detail,
}

impl Counter<'_> {
    fn read_sheet(&mut self, fight: usize, who: usize, sheet: &Sheet) {
        let fight = &mut self.fights[fight];
        fight.left[self.case.side_of(who)] +=
            fight.seated(self.case, who).points_left(sheet.body, sheet.taken);
        fight.down |= u64::from(sheet.fate.is_down()) << who;
    }

    fn read_pools(&mut self, fight: usize, event: kb3::Event) {
        let kb3::Event::Pools { who, defence_left, offence_left, fatigue } = event else { return };
        let Some(round) = self.fights[fight].round_fought_by(who) else { return };

        let sums = &mut nth(&mut self.detail.pools, round - 1)[self.case.side_of(who as usize)];
        sums.sheets += 1;
        sums.defence_left += defence_left as u64;
        sums.offence_left += offence_left as u64;
        sums.fatigue += fatigue as u64;
    }

    fn read_counter(&mut self, fight: usize, event: quality::Event) {
        let quality::Event::Counter { who, counter, value } = event else { return };
        let Some(round) = self.fights[fight].round_fought_by(who) else { return };

        let count =
            &mut nth(nth(&mut self.detail.counters, counter), round - 1)[self.case.side_of(who as usize)];
        count.sheets += 1;
        count.sum += value as u64;
    }

    /// He takes action `number` of his round.
    fn note_action(&mut self, fight: usize, who: i32, number: i32) {
        *nth(&mut self.detail.actions[self.case.side_of(who as usize)], number as usize - 1) += 1;
        self.fights[fight].actor = who as usize;
    }

    fn hear_of_ct(&mut self, fight: usize, event: ct::Event) {
        match event {
            ct::Event::Action { who, number, .. } | ct::Event::Moved { who, number, .. } => {
                self.note_action(fight, who, number)
            }
            ct::Event::Apart(squares) => {
                let round = self.fights[fight].work.0[Item::Rounds] as usize;
                nth(&mut self.detail.ranges, round - 1)
                    [Range::at(squares).map_or(Range::COUNT, |range| range as usize)] += 1;
            }
            _ => {}
        }
    }

    fn hear_of_round(&mut self, fight: usize, event: ct_round::Event) {
        use ct_round::Event::*;

        match event {
            TakesCover { who, number } | Passes { who, number } => self.note_action(fight, who, number),
            Location(part) => self.detail.locations[self.case.side_of(self.fights[fight].actor)][part] += 1,
            _ => {}
        }
    }

    fn hear_of_fight(&mut self, number: usize, event: fight::Event) {
        let fight = &mut self.fights[number];

        match event {
            fight::Event::Round(_) => {
                fight.is_under_way = true;
                fight.down_as_round_began = fight.down;
                fight.left = [0; 2];
            }
            fight::Event::Rolled { who, rolled } => {
                let [str, dex, end, ..] = rolled.ratings;
                let him = fight.seated(self.case, who as usize);
                fight.at_start[self.case.side_of(who as usize)] +=
                    him.points_left([str, dex, end], 0) - him.starting_points();
            }
            fight::Event::Sheet { who, sheet } => self.read_sheet(number, who as usize, &sheet),
            fight::Event::End { beaten } => self.finish(number, beaten),
            _ => {}
        }
    }

    fn begin_encounter(&mut self, fight: usize, place: usize) {
        let foes = self.case.foes_by_encounter().nth(place).unwrap_or_default();
        let fight = &mut self.fights[fight];

        fight.earlier_foes = foes.start;
        fight.at_start[Side::B] = starting_points(&self.case.sides[Side::B][foes]);
        fight.down = 0;
        fight.is_under_way = false;
    }

    fn finish(&mut self, fight: usize, beaten: [bool; 2]) {
        let fight = &mut self.fights[fight];
        let winner = Outcome::of(beaten).and_then(Outcome::winner);
        if let Some(side) = winner {
            let start = fight.at_start[side];
            fight.work.0[Item::WinnerLeft] = ((fight.left[side] * 10_000 + start / 2) / start) as u64;
        }

        for item in Item::ALL.into_iter().filter(|&item| item != Item::WinnerLeft || winner.is_some()) {
            let count = fight.work.0[item];
            let sums = self.detail.items.entry(item).or_default();
            sums.fights += 1;
            sums.sum += count;
            sums.squares += u128::from(count * count);
            sums.by_rounds += u128::from(count * fight.work.0[Item::Rounds]);
        }
    }
}

impl Observer for Counter<'_> {
    fn interest(&self) -> Interest {
        Interest::Work
    }

    fn hear_of_die(&mut self, fight: usize) {
        self.fights[fight].work.add(Item::Dice, true);
    }

    fn hear(&mut self, fight: usize, event: &dyn Event) {
        event.count(&mut self.fights[fight].work);

        if let Some(event) = event.get() {
            self.hear_of_fight(fight, event);
        } else if let Some(event) = event.get() {
            self.read_pools(fight, event);
        } else if let Some(event) = event.get() {
            self.hear_of_ct(fight, event);
        } else if let Some(event) = event.get() {
            self.hear_of_round(fight, event);
        } else if let Some(event) = event.get() {
            self.read_counter(fight, event);
        } else if let Some(Begins(place)) = event.get() {
            self.begin_encounter(fight, place);
        }
    }
}

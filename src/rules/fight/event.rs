//! What an observer hears in every method.

use super::{Body, Fate, Fighter, Side};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::rolled::Rolled;
use crate::rules::table::{self, Item, Tabletop, Work};

/// A fighter's sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    pub body: [i32; 3],
    /// An animal's running total.
    pub taken: i32,
    /// What it would be if the fight ended here.
    pub fate: Fate,
    /// What his method marks beside STR, DEX and END.
    pub marks: [i32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// It comes before the first round.
    Rolled {
        who: i32,
        rolled: Rolled<i32>,
    },
    Round(i32),
    SurpriseThrow {
        side: Side,
        total: i32,
    },
    Surprised {
        side: Side,
    },
    /// He was stunned.
    LostTurn {
        who: i32,
    },
    /// The face that stands for a damage die. Other dice before `Wounded` pick characteristics.
    DamageDie(i32),
    /// Points that he loses as a round ends are `by` himself.
    Wounded {
        who: i32,
        by: i32,
        points: i32,
        before: [i32; 3],
        after: [i32; 3],
        first_blood: bool,
        /// The running total that it leaves an animal with.
        taken: Option<i32>,
    },
    Fled {
        who: i32,
    },
    RoutThrow {
        side: Side,
        total: i32,
        breaks: bool,
    },
    /// As a round ends, or as he comes to an encounter.
    Sheet {
        who: i32,
        sheet: Sheet,
    },
    /// The fight, or the adventure, is over. Each side's entry says whether it has nobody standing.
    End {
        beaten: [bool; 2],
    },
}

impl table::Event for Event {
    fn count(&self, work: &mut Work) {
        match *self {
            Event::Round(_) => work.add(Item::Rounds, true),
            Event::Wounded { taken: Some(_), points, .. } => work.add(Item::Marks, points > 0),
            Event::Wounded { before, after, .. } => {
                before.into_iter().zip(after).for_each(|(was, is)| work.add(Item::Marks, was != is))
            }
            _ => {}
        }
    }
}

impl Event {
    pub(super) fn tell_wounded<L: Lanes, S>(
        table: &mut impl Tabletop<L>,
        struck: Mask<L>,
        [striker, victim]: [&Fighter<L, S>; 2],
        before: Body<L>,
        points: L,
        first_blood: Mask<L>,
    ) {
        let after = victim.body;
        let taken = victim.is_animal().select(victim.taken, -1);
        let values = [
            victim.seat,
            striker.seat,
            points,
            first_blood.0,
            taken,
            before.str,
            before.dex,
            before.end,
            after.str,
            after.dex,
            after.end,
        ];

        table.tell(struck, values, |[who, by, points, first_blood, taken, str, dex, end, after @ ..]| {
            Event::Wounded {
                who,
                by,
                points,
                before: [str, dex, end],
                after,
                first_blood: first_blood != 0,
                taken: (taken >= 0).then_some(taken),
            }
        });
    }

    /// Where his side is `routed`, he has fled if he stood.
    pub fn tell_sheet<L: Lanes, S>(
        table: &mut impl Tabletop<L>,
        lanes: Mask<L>,
        fighter: &Fighter<L, S>,
        [on_str, on_dex, on_end]: [L; 3],
        routed: Mask<L>,
    ) {
        let Body { str, dex, end } = fighter.body;
        let fate =
            L::sum((0..).zip(fighter.fates(routed)).map(|(place, is_it)| L::from(place).only_where(is_it)));
        let values = [fighter.seat, fate, fighter.taken, str, dex, end, on_str, on_dex, on_end];

        table.tell(lanes, values, |[who, fate, taken, str, dex, end, marks @ ..]| Event::Sheet {
            who,
            sheet: Sheet { body: [str, dex, end], taken, fate: Fate::ALL[fate as usize], marks },
        });
    }
}

//! Takes the parties that win one encounter on to the next, and counts their adventures as these end.

use itertools::izip;

use super::columns::{Columns, Packed};
use super::counting::{Ending, add_lanes, anyone_harmed, down_in};
use crate::engine::Tally;
use crate::rules::lanes::{WIDTH, apart, each_lane};
use crate::rules::numbers::{DEAD_AT, FIGHT, IN_PLAY, Set};
use crate::rules::{Case, Combatant, Event, Fate, Field, Harm, Lanes, Mask, Outcome, Side, Table, rest};

/// The most sheets of the party that set out together. They wait between encounters.
const MOST_SHEETS: usize = 1 << 15;
/// With a gap between those that each side opens, their numbers still fit [`FIGHT`].
const MOST_ADVENTURES: usize = 1 << 13;

/// How many adventures of `case` set out together.
pub fn wave_size(case: &Case) -> usize {
    (MOST_SHEETS / case.sides[Side::A].len()).next_multiple_of(WIDTH).min(MOST_ADVENTURES)
}

/// What an adventure has come to so far.
#[derive(Clone, Copy, Default)]
struct Past {
    rounds: i32,
    foes_down: u16,
    /// By [`Harm`], whether any foe has come to it.
    foes_harmed: [bool; Harm::COUNT],
}

/// Parties that wait for an encounter which one side will open.
struct Camp<L: Packed> {
    columns: Columns<L>,
    parties: usize,
}

pub struct Journey<L: Packed> {
    /// By opener, for the encounter that is being fought.
    arrived: [Camp<L>; 2],
    /// The same, for the next.
    leaving: [Camp<L>; 2],
    /// By each adventure's number in its wave.
    pasts: Vec<Past>,
    /// By seat, the fate of a foe whom the party never reaches.
    if_unmet: Vec<Fate>,
    encounter: usize,
    /// The seat, in the whole adventure, of this encounter's first foe.
    first_foe: usize,
}

impl<L: Packed> Journey<L> {
    /// For waves of at most so many `adventures` of `case`, whose first stage is `first`.
    pub fn new(case: &Case, first: &Case, adventures: usize) -> Self {
        let carried = first.stage.map_or(Set::NONE, |stage| stage.carried);
        let party = (0..first.sides[Side::A].len()).map(|place| carried | Set::of(&[FIGHT]).when(place == 0));
        let fate_at_start =
            |who: &Combatant| if who.current == who.upp { Fate::Unhurt } else { Fate::Wounded };
        let camp =
            |_| Camp { columns: Columns::of([party.clone().collect(), Vec::new()], adventures), parties: 0 };

        Journey {
            arrived: Side::ALL.map(camp),
            leaving: Side::ALL.map(camp),
            pasts: vec![Past::default(); adventures + WIDTH],
            if_unmet: case.everyone().map(fate_at_start).collect(),
            encounter: 0,
            first_foe: 0,
        }
    }

    /// Moves on to an `encounter` of `case`, and returns how many parties have come with each opener.
    pub fn reach(&mut self, case: &Case, encounter: usize) -> [usize; 2] {
        self.encounter = encounter;
        self.first_foe =
            case.sides[Side::A].len() + case.foes_by_encounter().nth(encounter).map_or(0, |foes| foes.start);
        if encounter == 0 {
            self.pasts.fill(Past::default());
        }

        std::mem::swap(&mut self.arrived, &mut self.leaving);
        self.leaving.iter_mut().for_each(|camp| camp.parties = 0);
        self.arrived.each_ref().map(|camp| camp.parties)
    }

    pub fn encounter(&self) -> usize {
        self.encounter
    }

    /// How many parties have won this encounter so far, and wait for the next.
    pub fn going_on(&self) -> usize {
        self.leaving.iter().map(|camp| camp.parties).sum()
    }

    pub fn first_foe(&self) -> usize {
        self.first_foe
    }

    /// Puts on the field the parties from `first` on, unless they are only setting out. Returns whether it has.
    #[inline(always)]
    pub fn arrive(&self, zero: L, field: &mut Field<L>, opener: Side, first: usize) -> bool {
        let Some(rest) = field.case.stage.and_then(|stage| stage.rest) else { return false };

        apart!(zero, {
            self.arrived[opener].columns.load(first, field);
            field.teams[Side::A].dress_again();
            for member in field.teams[Side::A].members_mut() {
                rest::take(rest, member);
            }
        });
        true
    }

    /// Counts the encounters that have come to an `ending` in `round`, and sends their winners on. Returns the
    /// lanes whose adventure is over.
    #[inline(always)]
    pub fn note<T: Table<L = L>>(
        &mut self,
        table: &mut T,
        field: &mut Field<L>,
        ending: Ending,
        round: i32,
        tally: &mut Tally,
    ) -> u64 {
        let zero = table.number(0);

        apart!(zero, {
            let won = Outcome::lanes(ending.beaten)[Outcome::AWins];
            let is_last = self.encounter + 1 == tally.encounters.len();
            let going_on = if is_last { 0 } else { won };
            let last = Ending { over: ending.over & !going_on, ..ending };

            self.count_encounter(zero, field, ending, won, tally);
            self.note_pasts(zero, field, ending, round, tally);
            self.count_adventures(zero, field, last, tally);

            if going_on != 0 {
                self.send_on(table, field, going_on);
            }
            last.over
        })
    }

    #[inline(always)]
    fn count_encounter(&self, zero: L, field: &Field<L>, ending: Ending, won: u64, tally: &mut Tally) {
        let progress = &mut tally.encounters[self.encounter];
        progress.reached += u64::from(ending.over.count_ones());
        progress.won += u64::from(won.count_ones());
        progress.stalemates +=
            u64::from((ending.over & !(ending.beaten[Side::A] | ending.beaten[Side::B])).count_ones());
        if won == 0 {
            return;
        }

        let won = zero.mask_from_bits(won);
        for member in field.teams[Side::A].members() {
            let is_up = won & !member.is_down();
            progress.standing += u64::from(is_up.bits().count_ones());
            progress.points += member.points(DEAD_AT).only_where(is_up).total();
        }
    }

    /// What becomes of a foe is known once his own encounter is over.
    #[inline(always)]
    fn note_pasts(&mut self, zero: L, field: &Field<L>, ending: Ending, round: i32, tally: &mut Tally) {
        let foes = &field.teams[Side::B];
        let fates = tally.members.as_mut().map(|members| &mut members.fates[self.first_foe..]);
        let down = down_in(zero, foes, ending, Side::B, fates);
        let harmed = anyone_harmed(foes, ending, Side::B);

        for lane in each_lane(ending.over) {
            let past = &mut self.pasts[field.fight_in(lane)];
            past.rounds += round;
            past.foes_down += down.lane(lane) as u16;
            izip!(&mut past.foes_harmed, harmed).for_each(|(any, lanes)| *any |= lanes >> lane & 1 == 1);
        }
    }

    #[inline(always)]
    fn count_adventures(&self, zero: L, field: &Field<L>, last: Ending, tally: &mut Tally) {
        let Tally { counts, members, .. } = tally;
        let party = &field.teams[Side::A];
        add_lanes(&mut counts.harm[Side::A], anyone_harmed(party, last, Side::A));
        add_lanes(&mut counts.routed, last.routed.map(|lanes| lanes & last.over));
        let down =
            down_in(zero, party, last, Side::A, members.as_mut().map(|members| &mut members.fates[..]));

        let outcomes = Outcome::lanes(last.beaten);
        let stalemates = last.over & !(last.beaten[Side::A] | last.beaten[Side::B]);
        counts.stalemates += u64::from(stalemates.count_ones());
        for lane in each_lane(stalemates).filter(|_| self.encounter > 0) {
            let earlier = self.pasts[field.fight_in(lane)].rounds - field.case.rules.max_rounds;
            *counts.stalemates_after(earlier as usize) += 1;
        }
        for outcome in Outcome::ALL {
            for lane in each_lane(outcomes[outcome] & last.over) {
                counts.in_round(self.pasts[field.fight_in(lane)].rounds)[outcome] += 1;
            }
        }

        for lane in each_lane(last.over) {
            let past = self.pasts[field.fight_in(lane)];
            izip!(&mut counts.harm[Side::B], past.foes_harmed)
                .for_each(|(count, any)| *count += u64::from(any));

            if let Some(members) = members {
                members.casualties[Side::A][down.lane(lane) as usize] += 1;
                members.casualties[Side::B][usize::from(past.foes_down)] += 1;
            }
        }

        if let Some(members) = members {
            let met = self.first_foe + field.teams[Side::B].size;
            for (fates, &fate) in izip!(&mut members.fates, &self.if_unmet).skip(met) {
                fates[fate] += u64::from(last.over.count_ones());
            }
        }
    }

    /// Those who have fled are back, and who opens the next encounter is settled.
    #[inline(always)]
    fn send_on<T: Table<L = L>>(&mut self, table: &mut T, field: &mut Field<L>, going_on: u64) {
        let zero = table.number(0);
        let lanes = zero.mask_from_bits(going_on);
        for member in field.teams[Side::A].members_mut().iter_mut().filter(|_| field.ground.is_open()) {
            member[IN_PLAY] = member[IN_PLAY].count(lanes & member.has_fled());
        }

        let b_opens = match field.case.opener() {
            None => table.unseen_die(lanes).odd().bits(),
            Some(side) => [0, u64::MAX][side],
        };
        for (camp, opens) in izip!(&mut self.leaving, [!b_opens, b_opens]) {
            let kept = going_on & opens;
            if kept != 0 {
                camp.columns.keep(camp.parties, &zero.packing(kept), field);
                camp.parties += kept.count_ones() as usize;
            }
        }
    }
}

/// Tells of the encounter that begins, and of how the party comes to it.
pub fn tell_arrival<T: Table>(table: &mut T, field: &Field<T::L>, encounter: usize, active: u64) {
    let active = table.number(0).mask_from_bits(active);
    table.tell(active, |_| Event::Encounter(encounter));

    for member in field.teams[Side::A].members().iter().filter(|_| encounter > 0) {
        table.tell(active, |at| Event::Rested {
            who: member.seat(at),
            sheet: at.sheet(&member.sheet()),
            stands: at.holds(member.stands()),
        });
    }
}

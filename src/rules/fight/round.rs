//! What a method must say, and the round that is made of it.

use super::{Battlefield, Ending, Event, Fighter, Pooled, Scene, Side, command, counters};
use crate::lanes::{Lanes, Mask};
use crate::rules::quality::{self, Refresh, Seen};
use crate::rules::table::Tabletop;

/// Which round is played.
#[derive(Clone, Copy)]
pub struct Round<L> {
    /// From 1.
    pub number: L,
    pub is_first: bool,
    /// The side that attacks first, in a method that has one.
    pub opener: Side,
}

/// One fighter of each side, under rulebook `B`.
pub type Duellists<L, B> = [Fighter<L, <B as Rulebook>::State<L>>; 2];

/// A method, with the settings of one fight.
pub trait Rulebook: Clone + PartialEq + Send + Sync + 'static {
    /// What it keeps for each fighter.
    type State<L: Lanes>: Pooled<L> + Copy + PartialEq + Send + Sync + 'static;

    fn scene(&self) -> &Scene;

    /// What a formula sees of him.
    fn seen<L: Lanes>(&self, fighter: &Fighter<L, Self::State<L>>) -> Seen<L>;

    /// The side that opens every round, unless that is left to chance.
    fn opener(&self) -> Option<Side> {
        Some(Side::A)
    }

    /// Readies everyone for the fight, once they are rolled up and rested.
    fn enter<L: Lanes>(&self, _field: &mut Battlefield<L, Self::State<L>>) {}

    /// The attacks that he has made with each weapon since they were last counted, if he can have several.
    fn attacks_made<L: Lanes>(_state: &mut Self::State<L>) -> &mut [L] {
        &mut []
    }

    /// What any rest does for him, beside healing.
    fn refresh<L: Lanes>(state: &mut Self::State<L>);

    /// Plays a round, in which each side `has_turn` in some of the `active` lanes. Returns where it is to `go_on`.
    fn play<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, Self::State<L>>,
        round: Round<L>,
        active: Mask<L>,
        has_turn: [Mask<L>; 2],
    ) -> Mask<L>;

    /// Plays some more of a round whose length is up to the dice. Returns where it still goes on.
    fn go_on<L: Lanes>(
        &self,
        _table: &mut impl Tabletop<L>,
        _field: &mut Battlefield<L, Self::State<L>>,
        _round: L,
        _goes_on: Mask<L>,
    ) -> Mask<L> {
        Mask::nowhere()
    }

    /// Tells of its own part of his sheet, and returns what it marks beside STR, DEX and END.
    fn marks<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &Fighter<L, Self::State<L>>,
        lanes: Mask<L>,
    ) -> [L; 3];

    /// Begins a round in the `active` lanes. Returns where it is to `go_on`.
    fn begin_round<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, Self::State<L>>,
        round: Round<L>,
        active: Mask<L>,
    ) -> Mask<L> {
        table.tell(active, [round.number], |[number]| Event::Round(number));
        for side in Side::ALL {
            counters::start_counters(self, table, field, side, Refresh::Round, active);
        }

        let mut has_turn = [active; 2];
        if round.is_first {
            has_turn = command::surprised(table, self.scene().surprise, field, active).map(|it| active & !it);
        }
        self.play(table, field, round, active, has_turn)
    }

    /// Ends it in the lanes where it is `over`.
    fn end_round<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, Self::State<L>>,
        round: L,
        over: Mask<L>,
    ) -> Ending<L> {
        let both_stand = over & !Mask::any(field.each_ref().map(|team| team.is_beaten()));
        counters::close_round(self, table, field, round, both_stand);

        let is_beaten = field.each_ref().map(|team| over & team.is_beaten());
        let routed = command::routed(table, self.scene(), field, over & !Mask::any(is_beaten));

        for side in Side::ALL {
            field[side].members.iter().for_each(|member| self.tell_sheet(table, member, over, routed[side]));
        }
        Ending { beaten: Side::ALL.map(|side| is_beaten[side] | routed[side]), routed }
    }

    fn tell_sheet<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighter: &Fighter<L, Self::State<L>>,
        lanes: Mask<L>,
        routed: Mask<L>,
    ) {
        let marks = self.marks(table, fighter, lanes);
        for (counter, value) in
            fighter.counters.into_iter().enumerate().take(self.scene().qualities.names().len())
        {
            table.tell(lanes, [fighter.seat, value], move |[who, value]| quality::Event::Counter {
                who,
                counter,
                value,
            });
        }
        Event::tell_sheet(table, lanes, fighter, marks, routed);
    }

    /// A whole round, in every lane.
    fn play_round<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        field: &mut Battlefield<L, Self::State<L>>,
        round: Round<L>,
    ) -> Ending<L> {
        let mut goes_on = self.begin_round(table, field, round, Mask::everywhere());
        table.repeat_while(
            &mut (&mut *field, &mut goes_on),
            |(_, goes_on)| **goes_on,
            |table, (field, goes_on), lanes| **goes_on = self.go_on(table, field, round.number, lanes),
        );

        self.end_round(table, field, round.number, Mask::everywhere())
    }
}

//! A case's program. Fights set out from the first station. For each encounter, and each side that may open it, they
//! then wait at three more: for the first round, for a later one, and for the rest of one that has been paused.

use itertools::Itertools;

use super::counting::{Counter, Report};
use super::plan::Outline;
use super::table::{Story, Tracing};
use crate::engine::Ended;
use crate::engine::edges::Winner;
use crate::engine::numbered::Numbered;
use crate::lanes::{self, LANES, Lanes, Program, Role, Span, Traced, arrive, carried, send};
use crate::rules::adventure::Begins;
use crate::rules::case::Stage;
use crate::rules::character::rolled::Rating;
use crate::rules::fight::{Battlefield, Ending, Event, Fighter, Round, Rulebook, Team, everyone};
use crate::rules::table::Tabletop;
use crate::rules::{Harm, Outcome, Side};

type Mask = lanes::Mask<Traced>;

/// What the driver sets before a station runs.
#[derive(Clone, Copy)]
pub enum Signal {
    /// The lanes that have a fight.
    Active,
    /// The number of each in its block, as it sets out.
    Fight,
    Round,
    IsLastRound,
    /// A round of many steps is paused once it goes on in no more lanes than this, which are finished with others.
    Few,
}

impl Signal {
    pub const COUNT: usize = 5;

    fn read(self, span: Span) -> Traced {
        Traced::signal(self as usize, span)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    FirstRound,
    LaterRound,
    Paused,
}

const PHASES: [Phase; 3] = [Phase::FirstRound, Phase::LaterRound, Phase::Paused];

#[derive(Clone, Copy)]
pub struct Station {
    pub encounter: usize,
    pub opener: Side,
    pub phase: Phase,
}

/// The place of the station that fights set out from.
pub const START: usize = 0;

impl Station {
    pub fn place(self) -> usize {
        START + 1 + (self.encounter * Side::COUNT + self.opener as usize) * PHASES.len() + self.phase as usize
    }

    pub fn of(self, phase: Phase) -> usize {
        Station { phase, ..self }.place()
    }

    /// In the order of their places.
    fn all(encounters: usize) -> Vec<Station> {
        let all = itertools::iproduct!(0..encounters, Side::ALL, PHASES);
        all.map(|(encounter, opener, phase)| Station { encounter, opener, phase }).collect()
    }
}

/// All that goes with a fight from one station to the next. Only what varies, and is read, takes any room.
#[derive(Clone)]
struct Fight<L, S> {
    number: L,
    field: Battlefield<L, S>,
    /// Side a's edge in each rating.
    edges: [L; Rating::COUNT],

    /// Of an adventure's earlier encounters.
    rounds: L,
    foes_down: L,
    foes_harmed: [lanes::Mask<L>; Harm::COUNT],
}
carried!(Fight<S>: number, field, edges, rounds, foes_down, foes_harmed);

pub struct Recording {
    pub program: Program,
    pub counters: Vec<Counter>,
    pub stories: Vec<Story>,
}

struct Tracer<'a, B: Rulebook> {
    stages: &'a [Stage<Traced, B>],
    outline: Outline,
    table: Tracing,
    counters: Numbered<Counter>,
}

pub fn trace<B: Rulebook>(stages: &[Stage<Traced, B>], outline: Outline) -> Recording {
    let table = Tracing { interest: outline.wanted.story, ..Tracing::default() };
    let mut tracer = Tracer { stages, outline, table, counters: Numbered::default() };
    let stations = Station::all(stages.len());

    let program = Program::trace(1 + stations.len(), |place| {
        let active = lanes::Mask(Signal::Active.read(Span::TRUTH));
        if place == START { tracer.set_out(active) } else { tracer.play(stations[place - 1], active) }
    });
    Recording { program, counters: tracer.counters.list, stories: tracer.table.stories }
}

fn nobody<S>() -> Team<Traced, S> {
    Team { members: Vec::new() }
}

fn how_many_down<S: lanes::Carried<Traced> + Copy>(team: &Team<Traced, S>) -> Traced {
    team.members.iter().fold(0.into(), |down, member| down.count(member.is_down()))
}

/// Where anyone of the team has come to each harm.
fn anyone_harmed<S>(team: &Team<Traced, S>) -> [Mask; Harm::COUNT] {
    let harms = team.members.iter().map(Fighter::harms).collect_vec();
    Harm::ALL.map(|harm| Mask::any(harms.iter().map(|harms| harms[harm])))
}

impl<B: Rulebook> Tracer<'_, B> {
    /// One that has yet to be told what has been sent. Nobody is on side b until the first round.
    fn blank(&self, encounter: usize, has_foes: bool) -> Fight<Traced, B::State<Traced>> {
        let [party, foes] = self.stages[encounter].field.clone();
        let field = [party, if has_foes { foes } else { nobody() }];

        Fight {
            number: 0.into(),
            field,
            edges: Default::default(),
            rounds: 0.into(),
            foes_down: 0.into(),
            foes_harmed: Default::default(),
        }
    }

    fn set_out(&mut self, active: Mask) {
        let mut fight = Fight { number: Signal::Fight.read(Span::new(0, i32::MAX)), ..self.blank(0, false) };
        self.send_to_encounter(0, active, &mut fight);
    }

    /// Who opens it is settled on the way.
    fn send_to_encounter(
        &mut self,
        encounter: usize,
        lanes: Mask,
        fight: &mut Fight<Traced, B::State<Traced>>,
    ) {
        let b_opens = match self.stages[encounter].book.opener() {
            Some(side) => (side == Side::B).into(),
            None => self.table.unseen_die(lanes).is_odd(),
        };

        for (opener, opens) in [(Side::A, !b_opens), (Side::B, b_opens)] {
            send(Station { encounter, opener, phase: Phase::FirstRound }.place(), lanes & opens, fight);
        }
    }

    fn play(&mut self, station: Station, active: Mask) {
        let book = &self.stages[station.encounter].book;
        let is_first = station.phase == Phase::FirstRound;
        let last = self.outline.max_rounds;

        let mut fight = self.blank(station.encounter, !is_first);
        arrive(&mut fight);
        self.table.fight = fight.number;
        if is_first {
            self.begin_encounter(station.encounter, &mut fight, active);
        }

        let number = Signal::Round.read(match station.phase {
            Phase::FirstRound => Span::of(1),
            Phase::LaterRound => Span::new(last.min(2), last),
            Phase::Paused => Span::new(1, last),
        });
        let is_last = if number.known().is_some() {
            number.is(last)
        } else {
            lanes::Mask(Signal::IsLastRound.read(Span::TRUTH))
        };

        let table = &mut self.table;
        let mut goes_on = active;
        if station.phase != Phase::Paused {
            goes_on = book.begin_round(
                table,
                &mut fight.field,
                Round { number, is_first, opener: station.opener },
                active,
            );
        }
        if goes_on.may_hold() {
            Traced::repeat_while_more_than(
                Signal::Few.read(Span::new(0, LANES as i32)),
                &mut (&mut fight.field, &mut goes_on),
                |(field, goes_on)| {
                    **goes_on = book.go_on(table, field, number, **goes_on);
                    **goes_on
                },
            );
        }

        let round_is_over = active & !goes_on;
        let ending = book.end_round(table, &mut fight.field, number, round_is_over);
        let is_over = ending.is_decided() | round_is_over & is_last;

        self.count_deeds(station.encounter, &mut fight.field);
        self.end_encounter(station.encounter, fight.clone(), number, ending, is_over);

        // Code stops for each of these, so they come last and together.
        let waits = [(Phase::Paused, goes_on), (Phase::LaterRound, round_is_over & !is_over)];
        waits.into_iter().for_each(|(phase, lanes)| send(station.of(phase), lanes, &mut fight));
    }

    fn add(&mut self, counter: Counter, value: Traced) {
        let is_of_members = matches!(
            counter,
            Counter::Fate { .. }
                | Counter::Dealt { .. }
                | Counter::Attacks { .. }
                | Counter::PointsAtStart { .. }
                | Counter::PointsLeft { .. }
        );
        if value.known() != Some(0) {
            value.add_to(
                self.counters.number(&counter),
                if is_of_members { Role::Extra } else { Role::Result },
            );
        }
    }

    fn count(&mut self, counter: Counter, lanes: Mask) {
        self.add(counter, lanes.0);
    }

    /// The seats in the whole case of one side of an encounter. There are none unless members are counted.
    fn seats(&self, encounter: usize, side: Side) -> std::ops::Range<usize> {
        let size = |stage: &Stage<Traced, B>, side: Side| stage.field[side].members.len();
        let earlier_foes: usize = self.stages[..encounter].iter().map(|stage| size(stage, Side::B)).sum();
        let first = [0, size(&self.stages[0], Side::A) + earlier_foes][side];

        first..first + if self.outline.wanted.members { size(&self.stages[encounter], side) } else { 0 }
    }

    fn begin_encounter(
        &mut self,
        encounter: usize,
        fight: &mut Fight<Traced, B::State<Traced>>,
        active: Mask,
    ) {
        self.table.tell(active & self.outline.is_adventure, [], move |[]| Begins(encounter));
        let party = std::mem::replace(&mut fight.field[Side::A], nobody());
        fight.field = self.stages[encounter].begin(&mut self.table, party, active);

        // Taking the sides in turn keeps the sums small.
        let [a, b] = fight.field.each_ref().map(|team| team.members.iter().map(Fighter::ratings));
        for pair in a.zip_longest(b).filter(|_| self.outline.wanted.edges) {
            let (a, b) = pair.or_default();
            fight.edges = Rating::ALL.map(|rating| fight.edges[rating] + (a[rating] - b[rating]));
        }

        for side in Side::ALL {
            for (seat, member) in self.seats(encounter, side).zip(&fight.field[side].members) {
                self.add(Counter::PointsAtStart { seat }, member.points().only_where(active));
            }
        }
    }

    fn count_deeds(&mut self, encounter: usize, field: &mut Battlefield<Traced, B::State<Traced>>) {
        for side in Side::ALL {
            for (seat, member) in self.seats(encounter, side).zip(&mut field[side].members) {
                self.add(Counter::Dealt { seat }, member.dealt);

                let is_wanted = self.outline.wanted.weapons;
                for (place, &attacks) in
                    B::attacks_made(&mut member.state).iter().enumerate().filter(|_| is_wanted)
                {
                    self.add(Counter::Attacks { seat, place }, attacks);
                }
            }
        }

        for member in everyone(field) {
            member.dealt = 0.into();
            B::attacks_made(&mut member.state).fill(0.into());
        }
    }

    /// Counts the fights whose encounter `is_over` in this `round`, and sends on the parties that have more to face.
    fn end_encounter(
        &mut self,
        encounter: usize,
        mut fight: Fight<Traced, B::State<Traced>>,
        round: Traced,
        ending: Ending<Traced>,
        is_over: Mask,
    ) {
        let has_next = encounter + 1 < self.stages.len();
        let goes_on = ending.outcomes()[Outcome::AWins] & has_next;
        let is_finished = is_over & !goes_on;

        if self.outline.is_adventure {
            self.count_headway(encounter, &fight.field[Side::A], ending, is_over);
        }

        // What becomes of a foe is known once his own encounter is over.
        for (side, is_known) in [(Side::A, is_finished), (Side::B, is_over)] {
            for (seat, member) in self.seats(encounter, side).zip(&fight.field[side].members) {
                self.add(Counter::PointsLeft { seat }, member.points().only_where(is_over));
                for (fate, lanes) in
                    crate::rules::Fate::ALL.into_iter().zip(member.fates(ending.routed[side]))
                {
                    self.count(Counter::Fate { seat, fate }, is_known & lanes);
                }
            }
        }

        let foes = std::mem::replace(&mut fight.field[Side::B], nobody());
        let harmed = anyone_harmed(&foes);
        fight.foes_down = fight.foes_down + how_many_down(&foes);
        fight.foes_harmed = Harm::ALL.map(|harm| fight.foes_harmed[harm] | harmed[harm]);
        self.finish(&fight, ending, is_finished, has_next);

        fight.rounds = fight.rounds + round;
        let [a, b] = ending.beaten.map(|beaten| beaten.0);
        self.table.tell(is_finished, [a, b, fight.rounds], |[a, b, rounds]| Ended {
            beaten: [a != 0, b != 0],
            rounds: rounds as usize,
        });

        if has_next {
            self.send_to_encounter(encounter + 1, goes_on, &mut fight);
        }
    }

    fn count_headway(
        &mut self,
        encounter: usize,
        party: &Team<Traced, B::State<Traced>>,
        ending: Ending<Traced>,
        is_over: Mask,
    ) {
        let won = ending.outcomes()[Outcome::AWins];
        self.count(Counter::Reached { encounter }, is_over);
        self.count(Counter::Won { encounter }, won);
        self.count(Counter::Stalled { encounter }, is_over & !ending.is_decided());

        for member in &party.members {
            let is_up = won & !member.is_down();
            self.count(Counter::Standing { encounter }, is_up);
            self.add(Counter::Points { encounter }, member.points().only_where(is_up));
        }
    }

    /// Counts the fights, or the adventures, that are over for good in `lanes`.
    fn finish(
        &mut self,
        fight: &Fight<Traced, B::State<Traced>>,
        ending: Ending<Traced>,
        lanes: Mask,
        has_next: bool,
    ) {
        let mut outcomes = ending.outcomes();
        outcomes[Outcome::AWins] = outcomes[Outcome::AWins] & !has_next;
        self.count(Counter::Stalemates, lanes & !ending.is_decided());

        if fight.rounds.known() == Some(0) {
            Outcome::ALL
                .into_iter()
                .for_each(|outcome| self.count(Counter::Outcome(outcome), outcomes[outcome]));
        } else {
            let place =
                (0..).zip(outcomes).fold(Traced::from(Outcome::COUNT as i32), |other, (place, is_it)| {
                    is_it.select(place, other)
                });
            Traced::report(Report::LateEnding as usize, Role::Result, lanes, &[place, fight.rounds]);
        }

        let party = &fight.field[Side::A];
        for (side, harmed) in [(Side::A, anyone_harmed(party)), (Side::B, fight.foes_harmed)] {
            Harm::ALL
                .into_iter()
                .for_each(|harm| self.count(Counter::Harm(side, harm), lanes & harmed[harm]));
            self.count(Counter::Routed(side), lanes & ending.routed[side]);
        }

        let wanted = self.outline.wanted;
        Traced::report(
            Report::Casualties as usize,
            Role::Extra,
            lanes & wanted.members,
            &[how_many_down(party), fight.foes_down],
        );

        let winner = outcomes[Outcome::AWins].select(
            Winner::A as i32,
            outcomes[Outcome::BWins].select(Winner::B as i32, Winner::Neither as i32),
        );
        Traced::report(
            Report::Edges as usize,
            Role::Result,
            lanes & wanted.edges,
            &[&[winner][..], &fight.edges].concat(),
        );

        self.table.tell(lanes, ending.beaten.map(|beaten| beaten.0), |beaten| Event::End {
            beaten: beaten.map(|it| it != 0),
        });
    }
}

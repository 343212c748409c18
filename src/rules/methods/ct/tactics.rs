//! What a fighter's tactic chooses, and what he does with none. All of it is assumed.

use super::lineup::Orders;
use super::{Fighter, Lineup};
use crate::lanes::{Lanes, Mask};
use crate::rules::character::tactic::{Choice, OUT_OF_RANGE};
use crate::rules::character::weapon::Range;
use crate::rules::fight::range;
use crate::rules::quality::{Fact, Formula, Placing, Shared, count_of};

/// When a choice is made.
#[derive(Clone, Copy)]
pub struct Moment<L> {
    pub round: L,
    /// Which of his actions in the round it is.
    pub action: L,
    /// The others who stand on his side.
    pub allies: L,
}

/// All that he sees then.
pub struct Turn<'a, L, M> {
    pub fighter: &'a Fighter<L, M>,
    pub foes: &'a [Fighter<L, M>],
    pub moment: Moment<L>,
    /// The weapon that he holds needs reloading.
    pub is_empty: Mask<L>,
}

/// The squares that he would like to move. At most one of the two is more than 0.
pub struct Wish<L> {
    pub advance: L,
    pub retreat: L,
}

impl<L: Lanes> Wish<L> {
    pub fn is_to_move(&self) -> Mask<L> {
        self.advance.above(0) | self.retreat.above(0)
    }

    /// The squares toward the foe that come of it, in a move of so many at the `most`.
    pub fn within(&self, most: L) -> L {
        self.advance.min(most) - self.retreat.min(most)
    }
}

/// How many of these `squares` lie beyond the far edge of a `range`.
fn beyond<L: Lanes>(range: L, squares: L) -> L {
    let edges = Range::ALL.map(|range| Some(range.far_edge()));
    let edges: [_; OUT_OF_RANGE as usize + 1] =
        std::array::from_fn(|range| edges.get(range).copied().flatten());
    range.look_up_by(&edges, |edge| edge.map_or(0.into(), |edge| squares.saturating_sub(edge)))
}

/// How many squares they are short of its near edge.
fn inside<L: Lanes>(range: L, squares: L) -> L {
    range.look_up_by(&Range::ALL, |range| L::from(range.near_edge()).saturating_sub(squares))
}

impl Lineup {
    fn value<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>, fact: Fact) -> L {
        let Turn { fighter, foes, .. } = *turn;
        let of_nearest = |value: &dyn Fn(Fighter<L, M>) -> L| {
            Fighter::nearest(foes).look_up_by(foes, |foe| value(self.armed(foe)))
        };

        match fact {
            Fact::Own(personal) => self.armed(fighter).seen().values[personal],
            Fact::Foe(personal) => of_nearest(&|foe| foe.seen().values[personal]),
            Fact::Counter(it) if it.is_foes => {
                of_nearest(&|foe| count_of(it.name, &self.counters, &foe.counters))
            }
            Fact::Counter(it) => count_of(it.name, &self.counters, &fighter.counters),
            Fact::Allies => turn.moment.allies,
            Fact::Foes => foes.iter().fold(L::from(0), |count, foe| count.count(foe.stands())),

            Fact::Shared(Shared::Round) => turn.moment.round,
            Fact::Shared(Shared::Action) => turn.moment.action,
            Fact::Shared(Shared::Range) => range::band(fighter.squares_to_nearest(foes)),
            Fact::Shared(Shared::Melee) => self.armed(fighter).weapon.is_melee().0,

            Fact::Placing(Placing::Distance) => fighter.squares_to_nearest(foes),
            Fact::Placing(Placing::BestRange) => fighter.state.best_range,
            Fact::Placing(Placing::FoeMelee) => of_nearest(&|foe| foe.weapon.is_melee().0),
            Fact::Placing(Placing::Empty) => turn.is_empty.0,
            Fact::N | Fact::Shared(_) => unreachable!("a tactic does not know it"),
        }
    }

    fn work_out<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>, formula: &Formula) -> L {
        formula.work_out(
            Mask::everywhere(),
            |fact| self.value(turn, fact),
            |_, _| unreachable!("a tactic has no dice"),
        )
    }

    fn by_orders<L: Lanes, M>(&self, fighter: &Fighter<L, M>, value: impl Fn(&Orders) -> L) -> L {
        fighter.state.places.orders.look_up_by(&self.orders, value)
    }

    /// Whether anyone's choices depend on his own scores or his foe's.
    pub fn heeds_fighters(&self) -> bool {
        self.orders.iter().any(|orders| {
            let mut values = orders.choices.iter().chain(&orders.uses).flatten().flat_map(Formula::values);
            orders.flee_at.is_some() || values.any(|fact| matches!(fact, Fact::Own(_) | Fact::Foe(_)))
        })
    }

    /// Where the condition for a `choice` holds. One whose tactic has none does as `usual`.
    pub fn chooses<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>, choice: Choice, usual: Mask<L>) -> Mask<L> {
        Mask(self.by_orders(turn.fighter, |orders| {
            orders.choices[choice].as_ref().map_or(usual.0, |formula| self.work_out(turn, formula))
        }))
    }

    pub fn starts_to_flee<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>) -> Mask<L> {
        let has_had_enough = self.by_orders(turn.fighter, |orders| {
            orders.flee_at.map_or(0.into(), |wounds| turn.fighter.wounds().at_least(wounds).0)
        });
        self.chooses(turn, Choice::Flee, Mask(has_had_enough))
    }

    pub(super) fn would_use<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>, place: usize) -> Mask<L> {
        Mask(self.by_orders(turn.fighter, |orders| {
            orders
                .uses
                .get(place)
                .and_then(Option::as_ref)
                .map_or(0.into(), |formula| self.work_out(turn, formula))
        }))
    }

    /// Where no weapon that he carries is worth anything against any of the standing foes, of whom there are some.
    pub fn is_useless<L: Lanes, M>(&self, fighter: &Fighter<L, M>, foes: &[Fighter<L, M>]) -> Mask<L> {
        let has_worth = |foe: &Fighter<L, M>| {
            Mask(self.matchup(fighter.state.places.outlook, foe.state.places.armor, |matchup| {
                range::by_band(
                    fighter.squares_to(foe),
                    matchup.has_worth.map(|it| Mask::from(it).0),
                    0.into(),
                )
            }))
        };

        let is_any = |wanted: bool| {
            Mask::any(
                foes.iter().map(|foe| foe.stands() & if wanted { has_worth(foe) } else { !has_worth(foe) }),
            )
        };
        is_any(false) & !is_any(true)
    }

    /// One with no tactic who first finds that he `is_badly_placed` takes to charging, or else to skirmishing.
    pub fn change_habit<L: Lanes, M>(
        &self,
        fighter: &mut Fighter<L, M>,
        foes: &[Fighter<L, M>],
        is_badly_placed: Mask<L>,
    ) {
        let has_tactic = Mask(self.by_orders(fighter, |orders| Mask::from(orders.has_tactic).0));
        let changes = is_badly_placed & !has_tactic & !fighter.state.closes;

        let squares = fighter.squares_to_nearest(foes).max(0);
        let state = &mut fighter.state;
        let is_too_near = inside(state.best_range, squares).above(0);

        state.opens = state.opens | changes & is_too_near;
        state.closes = state.closes | changes & (is_too_near | beyond(state.best_range, squares).above(0));
    }

    /// How far he wants to move.
    pub fn wish<L: Lanes, M: Copy>(&self, turn: &Turn<L, M>) -> Wish<L> {
        let state = &turn.fighter.state;
        let squares = turn.fighter.squares_to_nearest(turn.foes).max(0);

        let wanted = |choice: Choice, is_habit: Mask<L>, gap: fn(L, L) -> L| {
            self.by_orders(turn.fighter, |orders| match &orders.choices[choice] {
                Some(formula) => gap(self.work_out(turn, formula), squares),
                None if orders.has_tactic => 0.into(),
                None => gap(state.best_range, squares).only_where(is_habit),
            })
        };

        let advance = wanted(Choice::CloseTo, state.closes, beyond);
        Wish { advance, retreat: wanted(Choice::OpenTo, state.opens, inside).only_where(advance.is(0)) }
    }

    /// Where a weapon that he carries has a range DM at so many `squares`.
    pub fn reaches<L: Lanes, M>(&self, fighter: &Fighter<L, M>, squares: L) -> Mask<L> {
        Mask(fighter.state.places.outlook.look_up_by(&self.outlooks, |outlook| {
            range::by_band(squares, outlook.reaches.map(|it| Mask::from(it).0), 0.into())
        }))
    }
}

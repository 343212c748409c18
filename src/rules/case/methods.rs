//! How each method takes what is its own from a case. Nothing else in the rules asks which method it serves.

use std::sync::Arc;

use super::{Case, Combatant};
use crate::lanes::Lanes;
use crate::rules::character::strategy::NamedStrategy;
use crate::rules::character::weapon::Range;
use crate::rules::fight::{Rulebook, Scene};
use crate::rules::methods::ct::{self, Appraisal, Ct, Entrant, Lineup};
use crate::rules::methods::ct_book::{self, CtBook};
use crate::rules::methods::ct_round::{self, CtRound, movement};
use crate::rules::methods::kb3::pools::Pools;
use crate::rules::methods::kb3::{self, Kb3};
use crate::rules::setting::Method;
use crate::rules::transcript::Narrator;

/// Works out `$result` with `$book` as the type of a method's [`Rulebook`].
macro_rules! with_rulebook {
    ($method:expr, $book:ident => $result:expr) => {{
        use $crate::rules::methods::{ct_book, ct_round, kb3};
        use $crate::rules::setting::Method;

        match $method {
            Method::Kb3Quick | Method::Kb3Pools => {
                type $book = kb3::Kb3;
                $result
            }
            Method::CtRound => {
                type $book = ct_round::CtRound;
                $result
            }
            Method::CtBook => {
                type $book = ct_book::CtBook;
                $result
            }
        }
    }};
}
pub(crate) use with_rulebook;

/// A rulebook that a case can choose.
pub trait Chosen: Rulebook {
    /// For a fight between these `sides`, which in an adventure are not the whole of the case's.
    fn of(case: &Case, scene: Scene, sides: [&[Combatant]; 2]) -> Self;

    /// As he sets out.
    fn state<L: Lanes>(&self, who: &Combatant) -> Self::State<L>;

    fn narrator(case: &Case) -> Box<dyn Narrator>;

    /// How its fighters move and choose, if they do.
    fn lineup(&self) -> Option<&Lineup> {
        None
    }

    /// The most squares that anyone covers in a round.
    fn pace(_case: &Case) -> i32 {
        0
    }

    /// Why one more level of skill may lose fights, if its rules explain that.
    fn why_skill_can_hurt(_case: &Case) -> Option<&'static str> {
        None
    }
}

impl Case {
    /// The strategy of each who will be asked how he spends.
    pub fn strategies_asked(&self) -> impl Iterator<Item = &Arc<NamedStrategy>> {
        self.everyone().map(|who| &who.strategy).filter(|_| self.method == Method::Kb3Pools)
    }

    /// The name of one of those whose Rust code did not survive being stored.
    pub fn missing_code(&self) -> Option<&str> {
        let lost =
            self.strategies_asked().find(|strategy| strategy.conditions.is_none() && strategy.code.is_none());
        lost.map(|strategy| &*strategy.name)
    }

    pub fn why_skill_can_hurt(&self) -> Option<&'static str> {
        with_rulebook!(self.method, B => B::why_skill_can_hurt(self))
    }
}

impl Chosen for Kb3 {
    fn of(case: &Case, scene: Scene, _: [&[Combatant]; 2]) -> Kb3 {
        let mut strategies = Vec::new();
        for strategy in case.strategies_asked() {
            if !strategies.contains(strategy) {
                strategies.push(strategy.clone());
            }
        }

        let pools = (case.method == Method::Kb3Pools).then(|| Pools {
            settings: case.rules.pools.clone(),
            strategies,
            counters: scene.qualities.names().to_vec(),
        });
        Kb3 { scene, settings: case.rules.kb3.clone(), pools }
    }

    fn state<L: Lanes>(&self, who: &Combatant) -> kb3::State<L> {
        self.new_state(&who.habits.kb3, &who.strategy, who.habits.fatigue)
    }

    fn narrator(case: &Case) -> Box<dyn Narrator> {
        Box::new(kb3::Words::new(case.method == Method::Kb3Pools))
    }

    fn why_skill_can_hurt(case: &Case) -> Option<&'static str> {
        let has_one_die = case.everyone().flat_map(Combatant::weapons).any(|weapon| weapon.damage_dice == 1);
        Some(kb3::Words::why_skill_can_hurt(has_one_die && case.rules.kb3.min_damage_dice == 0))
    }
}

/// What both CT methods take from a case.
fn ct(case: &Case, scene: &Scene, sides: [&[Combatant]; 2], has_stat_dm_on_damage: bool) -> Ct {
    let settings = case.rules.ct.clone();
    let ct::Settings { hit_on, draw_dm, .. } = settings;
    let appraisal = Appraisal { armor: scene.armor, hit_on, draw_dm, has_stat_dm_on_damage };

    let entrant = |who: &Combatant| Entrant { who: who.without_habits(), flee_at: who.habits.ct.flee_at };
    let sides = sides.map(|side| side.iter().map(entrant).collect());
    Ct { settings, lineup: Lineup::of(appraisal, Range::at(scene.distance), &scene.qualities, sides) }
}

impl Chosen for CtRound {
    fn of(case: &Case, scene: Scene, sides: [&[Combatant]; 2]) -> CtRound {
        CtRound { ct: ct(case, &scene, sides, true), scene, settings: case.rules.ct_round.clone() }
    }

    fn state<L: Lanes>(&self, who: &Combatant) -> ct_round::State<L> {
        ct::State::new(who.habits.fatigue, ct_round::Own::new(&who.habits.ct_round))
    }

    fn narrator(case: &Case) -> Box<dyn Narrator> {
        Box::new(ct_round::Words::new(case.rules.ct_round.extra_action_stat, case.duel().is_none()))
    }

    fn lineup(&self) -> Option<&Lineup> {
        Some(&self.ct.lineup)
    }

    fn pace(_: &Case) -> i32 {
        movement::MOST_MOVES * movement::RUN
    }
}

impl Chosen for CtBook {
    fn of(case: &Case, scene: Scene, sides: [&[Combatant]; 2]) -> CtBook {
        CtBook { ct: ct(case, &scene, sides, false), scene, settings: case.rules.ct_book.clone() }
    }

    fn state<L: Lanes>(&self, who: &Combatant) -> ct_book::State<L> {
        ct::State::new(who.habits.fatigue, Default::default())
    }

    fn narrator(case: &Case) -> Box<dyn Narrator> {
        Box::new(ct_book::Words { tells_squares: case.duel().is_none() })
    }

    fn lineup(&self) -> Option<&Lineup> {
        Some(&self.ct.lineup)
    }

    fn pace(case: &Case) -> i32 {
        2 * case.rules.ct_book.walk_squares
    }
}

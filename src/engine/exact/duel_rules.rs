//! What the solver needs of a method, and which qualities it can take in.

use super::odds::EveryThrow;
use crate::engine::sameness::has_effect;
use crate::lanes::{Carried, Lanes, Mask, One, carried};
use crate::rules::case::Chosen;
use crate::rules::fight::{self, Blow, Duellists, Rulebook};
use crate::rules::quality::{Effect, Fact, InForce, Occasion, Shared};
use crate::rules::table::Tabletop;
use crate::rules::{Case, Side};

/// The most ways in which the dice of the formulas of one attack may fall.
const MOST_WAYS: f64 = 1500.0;

pub type Fighter<L, B> = fight::Fighter<L, <B as Rulebook>::State<L>>;

/// When a rule is asked.
#[derive(Clone, Copy)]
pub struct Moment<L> {
    pub round: L,
    /// Which of a fighter's actions in the round it is.
    pub action: L,
}

/// A blow that is about to be thrown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hit {
    pub victim: Side,
    pub dice: i32,
    pub dm: i32,
    pub hazard: bool,
    /// After 0, 1, 2... re-rolls, the faces that the striker re-rolls, as bits. None beyond its end.
    pub rerolls: Vec<u8>,
    /// What its formulas saw as it began, if some are worked out only as its dice fall.
    pub facts: Option<Box<[i32]>>,
}

/// What one attack throw leads to.
#[derive(Clone, Copy, Default)]
pub struct Attack<L> {
    pub blow: Blow<L>,
    /// The blow is the defender's.
    pub is_counter: Mask<L>,
    pub hazard: Mask<L>,
    /// For a block.
    pub paid: L,
}
carried!(Attack: blow, is_counter, hazard, paid);

/// A rulebook whose attacks the solver can ask about.
pub trait Solvable: Chosen {
    /// Every throw of a burst is made, even at one who has gone down.
    const HAS_LATE_HITS: bool = false;

    /// What the states of one grid share: all that changes in a fighter, beside what blows do to him.
    fn numbers<L: Lanes>(fighter: &mut Fighter<L, Self>) -> impl Iterator<Item = &mut L>;

    fn truths<L: Lanes>(_fighter: &mut Fighter<L, Self>) -> impl Iterator<Item = &mut Mask<L>> {
        [].into_iter()
    }

    /// One throw of an attack by the first of the two.
    fn attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighters: Duellists<L, Self>,
        moment: Moment<L>,
    ) -> Attack<L>;

    /// The same, as the fight begins, for just the blow on the defender.
    fn first_attack<L: Lanes>(
        &self,
        table: &mut impl Tabletop<L>,
        fighters: Duellists<L, Self>,
    ) -> Attack<L> {
        self.attack(table, fighters, Moment { round: 1.into(), action: 1.into() })
    }

    /// Whether its loop asks any other rule of a fighter, beside how a blow lands.
    fn asks_more(&self) -> bool;
}

/// A quality that the solver cannot take in.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub quality: String,
    pub why: &'static str,
}

/// The effects that are worked out once the damage dice are thrown.
fn is_later(effect: Effect) -> bool {
    effect.occasion() > Occasion::Blow
}

/// The rules of a duel, with its fighters as it begins.
pub struct DuelRules<'a, B: Solvable> {
    pub case: &'a Case,
    pub book: B,
    pub fresh: Duellists<One, B>,
    pub reads_doubles: bool,
    has_later_effects: bool,
}

impl<'a, B: Solvable> DuelRules<'a, B> {
    pub fn of(case: &'a Case) -> Self {
        let (book, fresh) = case.stage::<One, B>().opened_duel();
        let qualities = &book.scene().qualities;
        let reads_doubles = qualities.reads(Fact::Shared(Shared::Doubles));
        let has_later_effects = qualities.all().any(|clause| is_later(clause.effect));

        DuelRules { case, book, fresh, reads_doubles, has_later_effects }
    }

    pub fn qualities(&self) -> &InForce {
        &self.book.scene().qualities
    }

    /// The same `attack`, with only those facts of its blow that will still be read.
    pub fn trimmed<L: Lanes>(&self, mut attack: Attack<L>) -> Attack<L> {
        attack.blow.facts = self.qualities().read_of(&attack.blow.facts, is_later);
        attack
    }

    /// The hit of an attack that `side` has made, if it leads to one.
    pub fn hit(&self, side: Side, attack: Attack<One>) -> Option<Hit> {
        let Attack { blow, is_counter, hazard, .. } = attack;

        blow.lands.holds().then(|| Hit {
            victim: if is_counter.holds() { side } else { side.other() },
            dice: blow.damage.dice.0,
            dm: blow.damage.dm.0,
            hazard: hazard.holds(),
            rerolls: Vec::new(),
            facts: self
                .has_later_effects
                .then(|| self.trimmed(attack).blow.facts.numbers().iter().map(|fact| fact.0).collect()),
        })
    }

    /// The table, made ready for an attack throw.
    pub fn ready<'t>(&self, table: &'t mut EveryThrow) -> &'t mut EveryThrow {
        table.tells_doubles = self.reads_doubles;
        table
    }
}

/// The ways in which the dice of all formulas can fall, and the first quality by which they pass the limit.
pub fn ways(qualities: &InForce) -> Result<f64, Obstacle> {
    let mut ways = 1.0;

    for clause in qualities.all() {
        ways *= clause.formula().throws().iter().map(|dice| f64::from(5 * dice + 1)).product::<f64>();
        if ways > MOST_WAYS {
            let why = "the formulas in force have too many throws of their own";
            return Err(Obstacle { quality: clause.held.name().to_string(), why });
        }
    }
    Ok(ways)
}

/// Why the solver cannot follow an effect, with or without `perfect` play. A new one is refused until it is named here.
fn obstacle(effect: Effect, has_dice: bool, perfect: bool) -> Option<&'static str> {
    use Effect::*;

    #[allow(unreachable_patterns, reason = "it is for the next effect")]
    match effect {
        InitiativeDm | AttackDm | DefenceDm => None,
        DamageDice | DamageDm | Pierce | Soak => {
            (perfect && has_dice).then_some("perfect play does not weigh a formula's own dice in a blow")
        }
        Explodes | KnocksOut => perfect.then_some("perfect play does not weigh what follows a damage die"),
        Wear => Some("it wears armor out, and the solver keeps no track of armor"),
        Stuns => Some("it stuns, and the solver keeps no track of lost turns"),
        _ => Some("the solver does not know its effect"),
    }
}

impl<B: Solvable> DuelRules<'_, B> {
    /// Refuses a quality that the solver cannot follow, unless it changes nothing here.
    pub fn check(&self, perfect: bool) -> Result<(), Obstacle> {
        for clause in self.qualities().all() {
            let name = clause.held.name();
            let why = obstacle(clause.effect, !clause.formula().throws().is_empty(), perfect);

            if let Some(why) = why.filter(|_| has_effect(self.case, name, clause.effect)) {
                return Err(Obstacle { quality: name.to_string(), why });
            }
        }

        ways(self.qualities()).map(drop)
    }
}

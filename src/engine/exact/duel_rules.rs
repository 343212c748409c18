//! What the solver needs of a method, and which qualities it can take in.

use super::odds::{EveryThrow, MOST_WITH_BOON, Sight};
use crate::engine::sameness::has_effect;
use crate::lanes::{Carried, Lanes, Mask, One, Span, carried};
use crate::rules::case::Chosen;
use crate::rules::fight::{self, Blow, Duellists, OrderOfPlay, Rulebook};
use crate::rules::language::Toss;
use crate::rules::methods::kb3::EventDie;
use crate::rules::quality::{Effect, Fact, Formula, InForce, Occasion, Shared};
use crate::rules::table::{Tabletop, boon};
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
    sight: Sight,
    has_later_effects: bool,
}

impl<'a, B: Solvable> DuelRules<'a, B> {
    pub fn of(case: &'a Case) -> Self {
        let (book, fresh) = case.stage::<One, B>().opened_duel();
        let qualities = &book.scene().qualities;
        let reads_first = |formula: &Formula| formula.values().contains(&Fact::Shared(Shared::Die));
        let sight = match () {
            _ if qualities.reads(Fact::Shared(Shared::Doubles)) => Sight::Doubles,
            _ if is_opposed(case) && case.rules.kb3.event_die == EventDie::Open => Sight::FirstDie,
            _ if qualities.clauses(Effect::Throw).iter().any(|it| reads_first(it.formula())) => {
                Sight::FirstDie
            }
            _ => Sight::Total,
        };
        let has_later_effects = qualities.all().any(|clause| is_later(clause.effect));

        DuelRules { case, book, fresh, sight, has_later_effects }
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
        table.sight = self.sight;
        table
    }
}

/// Whether the defender throws too.
fn is_opposed(case: &Case) -> bool {
    case.method.profile().order == OrderOfPlay::Exchanges
}

/// Refuses boons that may come to too many dice.
fn check_boons(case: &Case, qualities: &InForce) -> Result<(), Obstacle> {
    let dice = if is_opposed(case) { case.everyone().map(|who| who.skill + 1).fold(0, i32::max) } else { 2 };
    let mut most = 0;

    for clause in qualities.clauses(Effect::Boon) {
        let of_fact = |fact: Fact| {
            if fact == Fact::N { Span::of(clause.held.n) } else { fact.span().unwrap_or(Span::new(0, 1000)) }
        };
        let Span { low, high } = clause.formula().span(of_fact).unwrap_or(Span::ANY);
        most += high.max(low.saturating_neg()).min(boon::MOST);

        if dice + most.min(boon::MOST) > MOST_WITH_BOON {
            return Err(Obstacle {
                quality: clause.held.name().to_string(),
                why: "its boon may come to too many dice",
            });
        }
    }
    Ok(())
}

/// The ways in which the dice of all formulas can fall, and the first quality by which they pass the limit.
pub fn ways(case: &Case) -> Result<f64, Obstacle> {
    let qualities = &case.scene().qualities;
    let throws = 1 + i32::from(is_opposed(case)) + i32::from(qualities.has(Effect::Retry));
    let of_toss = |&Toss { count, sides }: &Toss| {
        if sides == 6 { f64::from(5 * count + 1) } else { f64::from(sides).powi(count) }
    };
    let mut ways = 1.0;

    for clause in qualities.all() {
        let times = if [Effect::Boon, Effect::Throw].contains(&clause.effect) { throws } else { 1 };
        ways *= clause.formula().throws().iter().map(of_toss).product::<f64>().powi(times);

        if ways > MOST_WAYS {
            let why = "the formulas in force have too many throws of their own";
            return Err(Obstacle { quality: clause.held.name().to_string(), why });
        }
    }

    check_boons(case, qualities)?;
    Ok(ways)
}

/// Why the solver cannot follow an effect, with or without `perfect` play. A new one is refused until it is named here.
fn obstacle(effect: Effect, has_dice: bool, perfect: bool) -> Option<&'static str> {
    use Effect::*;

    #[allow(unreachable_patterns, reason = "it is for the next effect")]
    match effect {
        InitiativeDm | AttackDm | DefenceDm | Boon | Throw | Retry | Push | Dodge => None,
        DamageDice | DamageDm | Pierce | Soak => {
            (perfect && has_dice).then_some("perfect play does not weigh a formula's own dice in a blow")
        }
        Explodes | Deals | Takes | KnocksOut => {
            perfect.then_some("perfect play does not weigh what follows a damage die")
        }
        Wear => Some("it wears armor out, and the solver keeps no track of armor"),
        Stuns => Some("it stuns, and the solver keeps no track of lost turns"),
        Loses => Some("it takes points as a round ends, and the solver follows only blows"),
        _ => Some("the solver does not know its effect"),
    }
}

impl<B: Solvable> DuelRules<'_, B> {
    /// Refuses a quality that the solver cannot follow, unless it changes nothing here.
    pub fn check(&self, perfect: bool) -> Result<(), Obstacle> {
        for clause in self.qualities().all() {
            let name = clause.held.name();
            let why = obstacle(clause.effect, !clause.formula().throws().is_empty(), perfect);
            let why =
                clause.is_paid().then_some("it is paid for, and the solver weighs no purchases").or(why);

            if let Some(why) = why.filter(|_| has_effect(self.case, name, clause.effect)) {
                return Err(Obstacle { quality: name.to_string(), why });
            }
        }

        ways(self.case).map(drop)
    }
}

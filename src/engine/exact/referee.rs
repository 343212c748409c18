//! What the solver needs to know of a case's qualities: which it can solve, and what their formulas look at.

use super::bodies::Hit;
use super::odds::EveryThrow;
use crate::rules::quality::bounds::Reach;
use crate::rules::quality::facts::Reads;
use crate::rules::quality::{Effect, InForce, Occasion, Party, Personal, Shared};
use crate::rules::weapon::MAX_DICE;
use crate::rules::wounds::Damage;
use crate::rules::{Case, Fighter, One, Scene, Side, Table};

/// The most ways in which the dice of the formulas of one attack may fall.
const MOST_WAYS: f64 = 1500.0;

/// A quality that the solver cannot take in.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub quality: String,
    pub why: &'static str,
}

/// All that some formulas read of one fighter, and the round if they read that. With nothing to read there is no
/// list, since comparing empty ones is slow enough on some CPUs to take a third of the solver's time.
pub type Seen = Option<Vec<i32>>;

pub struct Referee<'a> {
    pub case: &'a Case,
    has_animals: bool,
    in_force: Option<InForce<'a>>,
    pub of_initiative: Reads,
    /// Of an attack and of its blow.
    pub of_attack: Reads,
    /// Of the effects that are worked out once the damage dice are thrown.
    later: Reads,
    /// The most dice that qualities can add to a blow.
    pub more_dice: i32,
}

impl<'a> Referee<'a> {
    /// With just the effects that are `wanted`.
    pub fn of(case: &'a Case, wanted: impl Fn(Effect) -> bool) -> Self {
        let in_force = InForce::only(case, wanted);
        let reads =
            |wanted: fn(Effect) -> bool| in_force.as_ref().map(|it| it.reads_for(wanted)).unwrap_or_default();

        Referee {
            case,
            has_animals: case.has_animals(),
            of_initiative: reads(|effect| effect.occasion() == Occasion::Initiative),
            of_attack: reads(|effect| effect.occasion() != Occasion::Initiative),
            later: reads(|effect| effect == Effect::Explodes || effect.comes_after()),
            more_dice: if in_force.is_some() { Reach::of(case).most_dice(0) } else { 0 },
            in_force,
        }
    }

    pub fn scene(&self, round: i32) -> Scene<'_> {
        Scene { case: self.case, round, qualities: self.in_force.as_ref(), has_animals: self.has_animals }
    }

    /// Whether a blow may be larger than the weapon's own.
    pub fn changes_blows(&self) -> bool {
        self.in_force
            .as_ref()
            .is_some_and(|in_force| in_force.reads_for(|it| it.occasion() == Occasion::Blow).is_needed)
    }

    /// Whether attacks and blows depend on the wounds of `party`.
    pub fn reads_wounds_of(&self, party: Party) -> bool {
        self.of_attack.of_party(party).iter().any(|&personal| personal != Personal::Skill)
    }

    /// Whether any formula reads a body. Even `wounded` sets each score against its own in the UPP.
    pub fn reads_scores(&self) -> bool {
        Party::ALL.into_iter().any(|party| self.reads_wounds_of(party))
    }

    pub fn seen(&self, reads: &Reads, fighter: &Fighter<One>, round: i32) -> Seen {
        let scores = self.case.method.profile().scores_seen;
        let personal = Party::ALL.into_iter().flat_map(|party| reads.of_party(party));

        let values = personal.map(|it| it.of(self.case, fighter, scores).0);
        let values: Vec<_> = values.chain(reads.has(Shared::Round).then_some(round)).collect();
        (!values.is_empty()).then_some(values)
    }

    /// The hit of a blow that has just begun at `table`.
    pub fn hit(&self, table: &mut EveryThrow, victim: Side, damage: Damage<One>) -> Hit {
        let facts = self.later.is_needed.then(|| self.later.kept_of(&table.registers().facts).into());
        Hit { victim, dice: damage.dice.0, dm: damage.dm.0, hazard: false, rerolls: Vec::new(), facts }
    }

    /// Puts the facts of `hit` back on the table, if any of its formulas are still to be worked out.
    pub fn resume(&self, table: &mut EveryThrow, hit: &Hit) -> Option<&InForce<'a>> {
        table.registers().facts = **hit.facts.as_ref()?;
        self.in_force.as_ref()
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.in_force.as_ref().is_some_and(|in_force| in_force.has(effect))
    }

    /// The most dice that `hit` can come to.
    pub fn most_dice(&self, hit: &Hit) -> i32 {
        if self.has(Effect::Explodes) { hit.dice.max(MAX_DICE) } else { hit.dice }
    }

    /// The ways in which the dice of all formulas can fall, and the first quality by which they pass the limit.
    pub fn ways(&self) -> Result<f64, Obstacle> {
        let Some(in_force) = &self.in_force else { return Ok(1.0) };
        let mut ways = 1.0;

        for clause in Effect::ALL.into_iter().flat_map(|effect| in_force.clauses(effect)) {
            ways *= clause.formula.throws().map(|dice| f64::from(5 * dice + 1)).product::<f64>();
            if ways > MOST_WAYS {
                let why = "the formulas in force have too many throws of their own";
                return Err(Obstacle { quality: clause.held.name().to_string(), why });
            }
        }
        Ok(ways)
    }

    /// Refuses a quality that the solver cannot follow, with or without `perfect` play.
    pub fn check(&self, perfect: bool) -> Result<(), Obstacle> {
        let Some(in_force) = &self.in_force else { return Ok(()) };

        for effect in Effect::ALL {
            for clause in in_force.clauses(effect) {
                let throws_in_a_blow =
                    effect.occasion() == Occasion::Blow && clause.formula.throws().next().is_some();
                let why = match effect {
                    Effect::Wear => "it wears armor out, and the solver keeps no track of armor",
                    Effect::Stuns => "it stuns, and the solver keeps no track of lost turns",
                    Effect::Explodes | Effect::KnocksOut if perfect => {
                        "perfect play does not weigh what follows a damage die"
                    }
                    _ if perfect && throws_in_a_blow => {
                        "perfect play does not weigh a formula's own dice in a blow"
                    }
                    _ => continue,
                };
                return Err(Obstacle { quality: clause.held.name().to_string(), why });
            }
        }

        self.ways().map(drop)
    }
}

//! The values that each effect's formula may use.

use std::sync::LazyLock;

use super::{Effect, Occasion};
use crate::prose::listed;
use crate::rules::language::{Dice, Expression, Fault, Kind, Meaning, Vocabulary, fault};

pub type Formula = Expression<Fact>;

words! {
    /// What is known of either party.
    Personal {
        Str = "str", Dex = "dex", End = "end", Int = "int", Wounded = "wounded", Wounds = "wounds", Skill = "skill",
        Fatigue = "fatigue", DefenceLeft = "defence_left", OffenceLeft = "offence_left",
    }
}

words! {
    /// What is known of the moment.
    Shared {
        Round = "round", Action = "action", Melee = "melee", Range = "range", Throw = "throw", Doubles = "doubles",
        Margin = "margin", Die = "die", Points = "points",
    }
}

words! {
    /// What only a tactic knows.
    Placing { Distance = "distance", BestRange = "best_range", FoeMelee = "foe_melee", Empty = "empty" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    N,
    Own(Personal),
    Foe(Personal),
    /// How many others stand on his side, and how many on the other.
    Allies,
    Foes,
    Shared(Shared),
    Placing(Placing),
}

impl Fact {
    pub fn all() -> impl Iterator<Item = Fact> {
        itertools::chain!(
            [Fact::N],
            Personal::ALL.map(Fact::Own),
            Personal::ALL.map(Fact::Foe),
            [Fact::Allies, Fact::Foes],
            Shared::ALL.map(Fact::Shared),
            Placing::ALL.map(Fact::Placing)
        )
    }

    pub fn called(name: &str) -> Option<Fact> {
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| Fact::all().map(|it| it.to_string()).collect());
        Fact::all().nth(NAMES.iter().position(|known| known == name)?)
    }

    pub fn kind(self) -> Kind {
        match self {
            Fact::Own(Personal::Wounded) | Fact::Foe(Personal::Wounded) => Kind::Truth,
            Fact::Shared(Shared::Melee | Shared::Doubles) => Kind::Truth,
            Fact::Placing(Placing::FoeMelee | Placing::Empty) => Kind::Truth,
            _ => Kind::Number,
        }
    }

    pub fn is_known_to_tactics(self) -> bool {
        use Shared::*;

        match self {
            Fact::N => false,
            Fact::Shared(shared) => [Round, Action, Melee, Range].contains(&shared),
            _ => true,
        }
    }

    /// Who may use it, for one who may not.
    pub fn users(self) -> String {
        let effects = Effect::ALL.into_iter().filter(|&effect| self.is_known_to(effect)).map(Effect::word);
        listed(effects.chain(self.is_known_to_tactics().then_some("tactics")), Effect::COUNT)
    }

    pub fn is_known_to(self, effect: Effect) -> bool {
        match self {
            Fact::Allies | Fact::Foes | Fact::Shared(Shared::Action) | Fact::Placing(_) => false,
            Fact::N | Fact::Own(_) | Fact::Shared(Shared::Round) => true,
            Fact::Foe(_) | Fact::Shared(Shared::Melee | Shared::Range) => {
                effect.occasion() != Occasion::Initiative
            }
            Fact::Shared(Shared::Throw | Shared::Doubles | Shared::Margin) => {
                effect.occasion() >= Occasion::Blow
            }
            Fact::Shared(Shared::Die) => effect.occasion() == Occasion::Die,
            Fact::Shared(Shared::Points) => effect.occasion() == Occasion::Aftermath,
        }
    }
}

const FOE: &str = "foe_";

impl std::fmt::Display for Fact {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Fact::N => f.write_str("n"),
            Fact::Own(personal) => personal.fmt(f),
            Fact::Foe(personal) => write!(f, "{FOE}{personal}"),
            Fact::Allies => f.write_str("allies"),
            Fact::Foes => f.write_str("foes"),
            Fact::Shared(shared) => shared.fmt(f),
            Fact::Placing(placing) => placing.fmt(f),
        }
    }
}

impl Vocabulary for Effect {
    type Value = Fact;

    fn noun(&self) -> &'static str {
        "formula"
    }

    fn has_dice(&self) -> bool {
        true
    }

    fn look_up(&self, name: &str) -> Result<Meaning<Fact>, Fault> {
        match Fact::called(name) {
            Some(fact) if fact.is_known_to(*self) => Ok(Meaning { it: fact, kind: fact.kind() }),
            Some(fact) => {
                fault(format!("`{name}` is not known when {self} is worked out: it is for {}", fact.users()))
            }
            None => {
                let known = Fact::all().filter(|fact| fact.is_known_to(*self)).map(|fact| fact.to_string());
                Err(Fault::Unknown { name: name.to_string(), known: known.collect() })
            }
        }
    }

    fn dice_as_result(&self) -> Dice {
        if *self == Effect::DamageDice { Dice::Counted } else { Dice::Thrown }
    }

    fn accept(&self, kind: Kind) -> Result<(), Fault> {
        match kind {
            _ if kind == self.kind() => Ok(()),
            Kind::Truth => {
                fault("the formula gives true or false, not a number: write it like `1 if wounded`")
            }
            Kind::Number => fault(
                "the formula gives a number, not true or false: write `true`, or compare as in `margin >= 4`",
            ),
        }
    }
}

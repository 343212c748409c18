//! The values that each effect's formula may use.

use super::{Effect, Occasion};
use crate::prose::listed;
use crate::rules::language::{Dice, Expression, Fault, Kind, Meaning, Vocabulary, fault};

pub type Formula = Expression<Fact>;

words! {
    /// What is known of either party.
    Personal {
        Str = "str", Dex = "dex", End = "end", Wounded = "wounded", Wounds = "wounds", Skill = "skill",
        Fatigue = "fatigue", DefenceLeft = "defence_left", OffenceLeft = "offence_left",
    }
}

words! {
    /// What is known of the moment.
    Shared {
        Round = "round", Melee = "melee", Range = "range", Throw = "throw", Doubles = "doubles",
        Margin = "margin", Die = "die", Points = "points",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    N,
    Own(Personal),
    Foe(Personal),
    Shared(Shared),
}

impl Fact {
    pub fn all() -> impl Iterator<Item = Fact> {
        itertools::chain!(
            [Fact::N],
            Personal::ALL.map(Fact::Own),
            Personal::ALL.map(Fact::Foe),
            Shared::ALL.map(Fact::Shared)
        )
    }

    fn is_called(self, name: &str) -> bool {
        match self {
            Fact::N => name == "n",
            Fact::Own(personal) => name == personal.word(),
            Fact::Foe(personal) => name.strip_prefix(FOE) == Some(personal.word()),
            Fact::Shared(shared) => name == shared.word(),
        }
    }

    pub fn kind(self) -> Kind {
        match self {
            Fact::Own(Personal::Wounded) | Fact::Foe(Personal::Wounded) => Kind::Truth,
            Fact::Shared(Shared::Melee | Shared::Doubles) => Kind::Truth,
            _ => Kind::Number,
        }
    }

    pub fn is_known_to(self, effect: Effect) -> bool {
        match self {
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
            Fact::Shared(shared) => shared.fmt(f),
        }
    }
}

impl Vocabulary for Effect {
    type Value = Fact;
    const NOUN: &str = "formula";
    const HAS_DICE: bool = true;

    fn look_up(&self, name: &str) -> Result<Meaning<Fact>, Fault> {
        match Fact::all().find(|fact| fact.is_called(name)) {
            Some(fact) if fact.is_known_to(*self) => Ok(Meaning { it: fact, kind: fact.kind() }),
            Some(fact) => {
                let effects =
                    listed(Effect::ALL.into_iter().filter(|&effect| fact.is_known_to(effect)), Effect::COUNT);
                fault(format!("`{name}` is not known when {self} is worked out: it is for {effects}"))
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

//! The values that each formula may use.

use std::sync::LazyLock;

use super::counter::FOE;
use super::{Counters, Effect, MAX_COUNT, Moment, Occasion, Whose};
use crate::lanes::Span;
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
        Round = "round", Action = "action", Melee = "melee", Laser = "laser", Range = "range", Attacking = "attacking",
        Throw = "throw", Doubles = "doubles", Margin = "margin", Needed = "needed", Hit = "hit", Av = "av",
        Head = "head", Torso = "torso", Arm = "arm", Leg = "leg", Die = "die", Points = "points", Cost = "cost",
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
    Counter(Whose),
}

impl Fact {
    /// All but the counters.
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
        use Shared::*;

        match self {
            Fact::Own(Personal::Wounded) | Fact::Foe(Personal::Wounded) => Kind::Truth,
            Fact::Shared(Melee | Laser | Attacking | Doubles | Hit | Head | Torso | Arm | Leg) => Kind::Truth,
            Fact::Placing(Placing::FoeMelee | Placing::Empty) => Kind::Truth,
            _ => Kind::Number,
        }
    }

    /// All that it can be, if that is the same in every fight.
    pub fn span(self) -> Option<Span> {
        match self {
            _ if self.kind() == Kind::Truth => Some(Span::TRUTH),
            Fact::Own(Personal::Wounds) | Fact::Foe(Personal::Wounds) => Some(Span::new(0, 3)),
            Fact::Counter(_) => Some(Span::new(0, MAX_COUNT)),
            _ => None,
        }
    }

    pub fn is_known_in(self, occasion: Occasion) -> bool {
        use Occasion::*;
        let has_foe = occasion >= Attack;

        match self {
            Fact::N | Fact::Own(_) | Fact::Allies | Fact::Foes | Fact::Shared(Shared::Round) => true,
            Fact::Counter(counter) => has_foe || !counter.is_foes,
            Fact::Foe(_) | Fact::Shared(Shared::Melee | Shared::Laser | Shared::Range | Shared::Action) => {
                has_foe
            }
            Fact::Placing(_) | Fact::Shared(Shared::Cost) => false,

            Fact::Shared(Shared::Attacking) => [Boon, Throw].contains(&occasion),
            Fact::Shared(Shared::Throw | Shared::Doubles) => occasion >= Throw,
            Fact::Shared(Shared::Margin) => occasion >= Verdict,
            Fact::Shared(Shared::Needed) => occasion == Verdict,
            Fact::Shared(Shared::Hit) => occasion == AfterAttack,

            Fact::Shared(Shared::Av | Shared::Head | Shared::Torso | Shared::Arm | Shared::Leg) => {
                occasion >= Blow
            }
            Fact::Shared(Shared::Die) => [Throw, Die].contains(&occasion),
            Fact::Shared(Shared::Points) => occasion >= Points,
        }
    }

    /// Who may use it, for one who may not.
    fn users(self) -> String {
        let effects = Effect::ALL.into_iter().filter(|it| self.is_known_in(it.occasion())).map(Effect::word);
        let moments = Moment::ALL.into_iter().filter(|it| self.is_known_in(it.occasion())).map(Moment::word);
        let tactics = Purpose::Tactic(Kind::Truth).knows(self).then_some("tactics");
        let strategies = (self == Fact::Shared(Shared::Cost)).then_some("strategies");

        listed(itertools::chain!(effects, moments, tactics, strategies), 12)
    }
}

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
            Fact::Counter(counter) => counter.fmt(f),
        }
    }
}

/// What a formula is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Effect(Effect),
    Moment(Moment),
    /// Of a paid rule with this effect.
    Cost(Effect),
    /// A strategy's condition for such a rule. A stored one does not say which effect that has.
    Paying(Option<Effect>),
    /// Of a counter.
    Start,
    /// A choice of this kind.
    Tactic(Kind),
}

impl Purpose {
    pub fn read(self, text: &str, counters: Counters) -> Result<Formula, Fault> {
        Formula::new(text, &Words { purpose: self, counters })
    }

    pub fn knows(self, fact: Fact) -> bool {
        use Personal::{Dex, End, Int, Skill, Str};
        use Shared::{Action, Melee, Range, Round};

        match (self, fact) {
            (Purpose::Effect(effect) | Purpose::Cost(effect), _) => fact.is_known_in(effect.occasion()),
            (Purpose::Moment(moment), _) => fact.is_known_in(moment.occasion()),
            (Purpose::Start, _) => matches!(fact, Fact::Own(Str | Dex | End | Int | Skill)),

            (Purpose::Paying(_) | Purpose::Tactic(_), Fact::N) => false,
            (Purpose::Paying(_), Fact::Shared(Shared::Cost)) => true,
            (Purpose::Paying(effect), _) => effect.is_none_or(|effect| fact.is_known_in(effect.occasion())),

            (Purpose::Tactic(_), Fact::Shared(shared)) => [Round, Action, Melee, Range].contains(&shared),
            (Purpose::Tactic(_), _) => true,
        }
    }

    /// Every word that such a formula may have for a value.
    pub fn values(self, counters: Counters) -> Vec<String> {
        let all = Fact::all().chain(counters.all().into_iter().map(Fact::Counter));
        all.filter(|&fact| self.knows(fact)).map(|fact| fact.to_string()).collect()
    }

    fn kind(self) -> Kind {
        match self {
            Purpose::Effect(effect) => effect.kind(),
            Purpose::Tactic(kind) => kind,
            Purpose::Paying(_) => Kind::Truth,
            _ => Kind::Number,
        }
    }

    fn why_unknown(self, fact: Fact) -> String {
        let when = |what: &dyn std::fmt::Display| {
            format!("`{fact}` is not known when {what} is worked out: it is for {}", fact.users())
        };

        match self {
            Purpose::Paying(_) if fact == Fact::N => {
                "a strategy does not know a rule's `n`: write the number".into()
            }
            Purpose::Effect(effect) | Purpose::Cost(effect) | Purpose::Paying(Some(effect)) => when(&effect),
            Purpose::Moment(moment) => when(&moment),
            Purpose::Start => {
                format!("a counter's start does not know `{fact}`: it has str, dex, end, int and skill")
            }
            _ => format!("a tactic does not know `{fact}`: it is for {}", fact.users()),
        }
    }
}

struct Words<'a> {
    purpose: Purpose,
    counters: Counters<'a>,
}

impl Vocabulary for Words<'_> {
    type Value = Fact;

    fn noun(&self) -> &'static str {
        match self.purpose {
            Purpose::Tactic(_) => "tactic",
            Purpose::Paying(_) => "condition",
            _ => "formula",
        }
    }

    fn has_dice(&self) -> bool {
        !matches!(self.purpose, Purpose::Tactic(_) | Purpose::Paying(_))
    }

    fn look_up(&self, name: &str) -> Result<Meaning<Fact>, Fault> {
        const RANGES: &str = "0 is close, 1 short, 2 medium, 3 long and 4 very long";

        match Fact::called(name).or_else(|| self.counters.find(name).map(Fact::Counter)) {
            Some(fact) if self.purpose.knows(fact) => Ok(Meaning { it: fact, kind: fact.kind() }),
            Some(fact) => fault(self.purpose.why_unknown(fact)),
            None if ["close", "short", "medium", "long", "very", "very_long"].contains(&name) => {
                fault(format!("`{name}` is no value: a range is a number, where {RANGES}"))
            }
            None => Err(Fault::Unknown { name: name.to_string(), known: self.purpose.values(self.counters) }),
        }
    }

    fn dice_as_result(&self) -> Dice {
        if self.purpose == Purpose::Effect(Effect::DamageDice) { Dice::Counted } else { Dice::Thrown }
    }

    fn unchanged(&self) -> Option<Fact> {
        let Purpose::Effect(effect) = self.purpose else { return None };
        effect.figure().map(Fact::Shared)
    }

    fn is_divisor(&self, fact: Fact) -> bool {
        fact == Fact::N
    }

    fn accept(&self, kind: Kind) -> Result<(), Fault> {
        match (kind, self.purpose) {
            _ if kind == self.purpose.kind() => Ok(()),
            (Kind::Truth, Purpose::Tactic(_)) => {
                fault("it gives true or false, not a range: write it like `1 if wounded else 2`")
            }
            (Kind::Truth, _) => {
                fault("the formula gives true or false, not a number: write it like `1 if wounded`")
            }
            (Kind::Number, _) => fault(
                "the formula gives a number, not true or false: write `true`, or compare as in `wounds >= 2`",
            ),
        }
    }
}

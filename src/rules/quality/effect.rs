//! The places at which a quality can change the rules. Each is declared once, here, and asked for by one rule.

use super::Shared;
use crate::prose::counted;
use crate::rules::language::Kind;

words! {
    /// What is under way while a formula is worked out. From `Attack` on, these are the steps of an attack in order.
    Occasion {
        Initiative = "initiative", RoundEnd = "round end", Attack = "attack", Boon = "boon", Throw = "throw",
        Verdict = "verdict", AfterAttack = "after attack", Blow = "blow", Die = "die", Points = "points",
        Aftermath = "aftermath",
    }
}

words! {
    /// One who throws, or has no foe, counts as the striker, and so does an attacker.
    Party { Striker = "striker", Victim = "victim" }
}

impl Party {
    pub fn other(self) -> Party {
        if self == Party::Striker { Party::Victim } else { Party::Striker }
    }
}

/// How a transcript tells what an effect has come to.
pub enum Telling {
    /// Among the DMs of the next total.
    Dm(i32),
    /// Among the DMs of an attack, which this helps.
    AttackDm(i32),
    Sentence(String),
}

struct Declared {
    kind: Kind,
    holder: Party,
    occasion: Occasion,
    meaning: &'static str,
    /// From its value, and the name of its holder or, after a blow, of the victim.
    told: fn(i32, &str) -> Telling,
}

macro_rules! effects {
    ($($effect:ident $word:literal: $kind:ident of the $holder:ident in $occasion:ident, $meaning:literal, $told:expr;)+) => {
        words! {
            /// In the order that they are worked out.
            Effect { $($effect = $word),+ }
        }

        const DECLARED: [Declared; Effect::COUNT] = [$(Declared {
            kind: Kind::$kind,
            holder: Party::$holder,
            occasion: Occasion::$occasion,
            meaning: $meaning,
            told: $told,
        }),+];
    };
}

effects! {
    InitiativeDm "initiative-dm": Number of the Striker in Initiative,
        "Is added to his initiative, before it is set against Morale. The lowest acts first",
        |dm, _| Telling::Dm(dm);

    AttackDm "attack-dm": Number of the Striker in Attack,
        "Helps each of his attack throws. In KB3 it comes off the defender's total",
        |dm, _| Telling::AttackDm(dm);

    DefenceDm "defence-dm": Number of the Victim in Attack,
        "Hinders attacks on him",
        |dm, _| Telling::AttackDm(-dm);

    Boon "boon": Number of the Striker in Boon,
        "He throws that many more dice to attack, or in KB3 to defend, and drops as many of the lowest. Below 0 he drops the highest. It is held to -5 to 5",
        |dice, name| {
            let dropped = if dice > 0 { "lowest" } else { "highest" };
            Telling::Sentence(format!("{name} throws {}D more, and drops the {dropped}", dice.abs()))
        };

    Throw "throw": Number of the Striker in Throw,
        "Stands for the total of his dice to attack, or in KB3 to defend",
        |more, _| Telling::Dm(more);

    Retry "retry": Truth of the Striker in Verdict,
        "Where it holds for an attack of his that would miss, he throws once more, and that stands",
        |_, name| Telling::Sentence(format!("{name} throws again"));

    Push "push": Number of the Striker in Verdict,
        "Helps an attack of his that would then still miss",
        |dm, _| Telling::Sentence(format!("the attack is helped by {dm}"));

    Dodge "dodge": Number of the Victim in Verdict,
        "Hinders an attack on him that would then hit, before any block",
        |dm, _| Telling::Sentence(format!("the attack is hindered by {dm}"));

    DamageDice "damage-dice": Number of the Striker in Blow,
        "Is added to the dice of his blows, after Greater and Marginal Success. They are then held to 0-20. Here +1D is one more die, and only dice in a condition are thrown",
        |dice, _| Telling::Sentence(format!("{}D {} damage", dice.abs(), if dice > 0 { "more" } else { "less" }));

    DamageDm "damage-dm": Number of the Striker in Blow,
        "Is added to the DM of his blows",
        |dm, _| Telling::Dm(dm);

    Pierce "pierce": Number of the Striker in Blow,
        "Comes off the Armor Value that his blows meet",
        |points, _| {
            let verb = if points > 0 { "pierces" } else { "gives back" };
            Telling::Sentence(format!("{verb} {} of Armor Value", counted(points.abs(), "point")))
        };

    Soak "soak": Number of the Victim in Blow,
        "Comes off the DM of blows on him, wherever they land. Below 0 it adds",
        |points, _| Telling::Dm(-points);

    Explodes "explodes": Truth of the Striker in Die,
        "Where it holds for a damage die that stands, his blow gets one more, up to 20 in all",
        |_, _| Telling::Sentence("one more damage die".to_string());

    Deals "deals": Number of the Striker in Points,
        "Stands for the points of each blow of his that has dice, once those are settled",
        |more, _| Telling::Dm(more);

    Takes "takes": Number of the Victim in Points,
        "Stands for the points of each blow on him that has dice, after `deals`",
        |more, _| Telling::Dm(more);

    Wear "wear": Number of the Victim in Aftermath,
        "After each blow on him that has dice, his Armor Values are that much lower. It never mends them",
        |wear, victim| Telling::Sentence(format!("{wear:+} wear on the armor of {victim}"));

    Stuns "stuns": Truth of the Striker in Aftermath,
        "Where it holds after a blow of his that has dice, the victim loses his next turn",
        |_, victim| Telling::Sentence(format!("{victim} is stunned"));

    KnocksOut "knocks-out": Truth of the Striker in Aftermath,
        "Where it holds after a blow of his that has dice, the victim is down, and unconscious unless his wounds are worse",
        |_, victim| Telling::Sentence(format!("{victim} is knocked out"));

    Loses "loses": Number of the Striker in RoundEnd,
        "As each round ends with both sides standing, he takes that many points, which meet no armor",
        |points, name| Telling::Sentence(format!("{name} loses {}", counted(points, "point")));
}

impl Effect {
    pub const fn meaning(self) -> &'static str {
        DECLARED[self as usize].meaning
    }

    pub const fn kind(self) -> Kind {
        DECLARED[self as usize].kind
    }

    pub fn holder(self) -> Party {
        DECLARED[self].holder
    }

    pub fn occasion(self) -> Occasion {
        DECLARED[self].occasion
    }

    /// The value that its formula stands for, if it is not a number to add.
    pub fn figure(self) -> Option<Shared> {
        match self.occasion() {
            Occasion::Throw => Some(Shared::Throw),
            Occasion::Points => Some(Shared::Points),
            _ => None,
        }
    }

    /// `victim` is the one who was last struck.
    pub fn told(self, value: i32, holder: &str, victim: &str) -> Telling {
        if value == 0 {
            Telling::Sentence("no effect".to_string())
        } else {
            (DECLARED[self].told)(value, if self.occasion() == Occasion::Aftermath { victim } else { holder })
        }
    }
}

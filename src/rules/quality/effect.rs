//! The places at which a quality can change the rules.

use crate::rules::Case;
use crate::rules::armor::ArmorModel;
use crate::rules::language::Kind;

words! {
    /// In the order that they are worked out.
    Effect {
        InitiativeDm = "initiative-dm", AttackDm = "attack-dm", DefenceDm = "defence-dm",
        DamageDice = "damage-dice", DamageDm = "damage-dm", Pierce = "pierce", Soak = "soak",
        Explodes = "explodes", Wear = "wear", KnocksOut = "knocks-out", Stuns = "stuns",
    }
}

words! {
    /// What is under way while an effect is worked out.
    Occasion { Initiative = "initiative", Attack = "attack", Blow = "blow" }
}

words! {
    /// One who throws for initiative counts as the striker, and so does an attacker.
    Party { Striker = "striker", Victim = "victim" }
}

impl Party {
    #[inline(always)]
    pub fn other(self) -> Party {
        if self == Party::Striker { Party::Victim } else { Party::Striker }
    }
}

impl Effect {
    pub const fn meaning(self) -> &'static str {
        match self {
            Effect::InitiativeDm => {
                "Is added to his initiative, before it is set against Morale. The lowest acts first"
            }
            Effect::AttackDm => "Helps his attacks",
            Effect::DefenceDm => "Hinders attacks on him",
            Effect::DamageDice => {
                "Is added to the dice of his blows, which are held to 0-20. Here +1D is one more die"
            }
            Effect::DamageDm => "Is added to the DM of his blows",
            Effect::Pierce => "Comes off the Armor Value that his blows meet",
            Effect::Soak => "Comes off the DM of blows on him, wherever they land",
            Effect::Explodes => "Where it holds for a damage die, his blow gets one more, up to 20 in all",
            Effect::Wear => "After each blow on him that has dice, his Armor Values are that much lower",
            Effect::KnocksOut => "Where it holds after his blow, the victim is down",
            Effect::Stuns => "Where it holds after his blow, the victim loses his next turn",
        }
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        if matches!(self, Effect::Explodes | Effect::Stuns | Effect::KnocksOut) {
            Kind::Truth
        } else {
            Kind::Number
        }
    }

    #[inline(always)]
    pub fn holder(self) -> Party {
        if matches!(self, Effect::DefenceDm | Effect::Soak | Effect::Wear) {
            Party::Victim
        } else {
            Party::Striker
        }
    }

    pub fn occasion(self) -> Occasion {
        match self {
            Effect::InitiativeDm => Occasion::Initiative,
            Effect::AttackDm | Effect::DefenceDm => Occasion::Attack,
            _ => Occasion::Blow,
        }
    }

    /// It is worked out once a blow has landed.
    pub fn comes_after(self) -> bool {
        matches!(self, Effect::Wear | Effect::Stuns | Effect::KnocksOut)
    }

    /// Why the rules of `case` have no place for it, if they have none.
    pub fn why_unused(self, case: &Case) -> Option<&'static str> {
        match self {
            Effect::InitiativeDm if !case.method.profile().has_initiative => {
                Some("only ct-round has initiative")
            }
            Effect::Pierce | Effect::Wear if case.armor_model() == ArmorModel::ToHit => {
                Some("with rules.armor = \"to-hit\", as in ct-book, armor has no Armor Value")
            }
            _ => None,
        }
    }
}

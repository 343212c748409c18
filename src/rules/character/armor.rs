//! A row of the armor chart.

use serde::{Deserialize, Serialize};

use crate::rules::quality::Held;

words! { ArmorModel { Value = "value", Penetration = "penetration", ToHit = "to-hit" } }
words! {
    /// A `vs_` column of the weapon chart.
    Column {
        Nothing = "nothing", Jack = "jack", Mesh = "mesh", Cloth = "cloth",
        Reflec = "reflec", Ablat = "ablat", Combat = "combat",
    }
}
words! {
    /// In the order of the hit location die.
    BodyPart {
        Head = "head", Torso = "torso", LeftArm = "left-arm", RightArm = "right-arm",
        LeftLeg = "left-leg", RightLeg = "right-leg",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armor {
    pub name: String,
    pub aliases: Vec<String>,
    pub column: Column,
    /// Armor Values against melee weapons, guns and lasers.
    pub av: [i32; 3],
    /// By body part.
    pub covers: [bool; 6],
    pub price: Option<i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<Held>,
}

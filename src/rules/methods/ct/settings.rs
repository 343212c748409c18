//! What a designer can turn in both CT methods.

use crate::rules::setting::Values::{Flag, Number};
use crate::rules::setting::{Method, UNSET};

const CT: &[Method] = &[Method::CtRound, Method::CtBook];

settings! {
    /// Under `[rules]`.
    Settings {
        hit_on "hit-on": i32 = "8", Number(-50, 50), CT, Article,
            "The attack total that hits";
        ammo "ammo": bool = "true", Flag, CT, Assumed,
            "Magazines run empty, and reloading takes an action";
        draw_dm "draw-dm": i32 = "-3", Number(-50, 50), CT, Book,
            "The DM on an attack with a weapon that he has just drawn";
    }
}

settings! {
    /// A combatant's key for flight.
    Habits {
        flee_at "flee-at": Option<i32> = UNSET, Number(0, 3), CT, Assumed,
            "He flees once this many characteristics are wounded. Unset: never";
    }
}

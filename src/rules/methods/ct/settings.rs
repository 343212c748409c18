//! What a designer can turn in both CT methods.

use crate::rules::setting::Method;
use crate::rules::setting::Values::{Flag, Number};

const CT: &[Method] = &[Method::CtRound, Method::CtBook];

settings! {
    /// Under `[rules]`.
    Settings {
        hit_on "hit-on": i32 = "8", Number(-50, 50), CT, Article,
            "The attack total that hits";
        ammo "ammo": bool = "true", Flag, CT, Assumed,
            "Magazines run empty, and reloading takes an action";
    }
}

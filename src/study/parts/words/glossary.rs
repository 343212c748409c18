//! The terms that reports use. The page explains each where it first stands, and the manual lists them all.

use crate::report::Term;
use crate::rules::Method;
use crate::rules::fight::{OrderOfPlay, Profile};

const fn term(word: &'static str, forms: &'static [&'static str], meaning: &'static str) -> Term {
    Term { word, forms, meaning }
}

const TERMS: [Term; 38] = [
    term(
        "1D, 2D",
        &["1D", "2D", "3D", "4D", "5D"],
        "So many six-sided dice, added up. 2D+1 is one more than that.",
    ),
    term("AV", &["Armor Value"], "Armor Value: the points that an armor takes off a blow."),
    term(
        "always, thrifty, fresh",
        &["thrifty", "pools always"],
        "Strategies for the pools. Always spends whenever it can, thrifty only when that is cheap, and fresh only until he would tire.",
    ),
    term("best buy", &[], "Gear that clearly does better than all that is cheaper."),
    term(
        "bookkeeping",
        &["marks"],
        "The work of keeping the character sheets. It is counted in marks, and a mark is one number changed.",
    ),
    term(
        "case",
        &[],
        "One set-up that is fought many times. A scenario has a case for each method, and for each value that it varies.",
    ),
    term("chart", &[], "A table of weapons or of armors."),
    term(
        "counter-blow",
        &[],
        "In KB3, a blow that the defender lands when he fends off an attack with a low throw.",
    ),
    term("DM", &[], "Dice modifier: a number that is added to a throw."),
    term("dominated", &[], "Something else does clearly better, whatever it meets."),
    term("down", &[], "Out of the fight: unconscious, seriously wounded or dead."),
    term("dump stat", &[], "A score that a player does best to neglect."),
    term("edge", &[], "How much more of something side a has than side b."),
    term("equilibrium", &["best mix"], "The mix of choices that does best against a foe who knows the mix."),
    term("fair price", &[], "What stock gear of the same rating costs on the whole."),
    term("fatigue", &[], "A count of effort. Once it passes his END, a fighter's blows are weakened."),
    term(
        "Greater and Marginal Success",
        &["Greater Success", "Marginal Success"],
        "In KB3, a hit with a low throw does one more die of damage, and a hit by a very wide margin one fewer.",
    ),
    term("house rule", &[], "A rule of the designer's own, which holds for everyone in the fight."),
    term(
        "interval",
        &["whisker", "margin"],
        "The dice blur every figure a little. The true figure lies within its interval 95 times in 100.",
    ),
    term("knob", &[], "Something in the rules that the search was allowed to change."),
    term(
        "percentage point",
        &[],
        "The plain difference between two percentages. From 27% to 30% is three of them.",
    ),
    term("physique", &[], "STR, DEX and END added together."),
    term(
        "pool",
        &[],
        "Points that a fighter may spend in the pool method: as many as his DEX to block, and as his STR to re-roll damage.",
    ),
    term("quality", &["qualities"], "A special rule that comes with a weapon, an armor or a fighter."),
    term("rating", &[], "The win rate of an item's owner, among rolled-up fighters with stock gear."),
    term("ruling", &[], "One choice about how the rules work, most often where their sources are silent."),
    term("seed", &[], "The number that picks the dice. The same seed gives the same figures."),
    term(
        "serious",
        &["seriously"],
        "A fighter with two of his STR, DEX and END at zero is seriously wounded. With one he is unconscious, and with three dead.",
    ),
    term(
        "side a, side b",
        &["side a", "side b"],
        "The two sides of a fight. Figures are from side a's point of view unless they say otherwise.",
    ),
    term("stalemate", &[], "A fight that nobody has won when the limit on rounds is reached."),
    term(
        "stock",
        &[],
        "The weapons and armors of the built-in charts, as they are before any change of yours.",
    ),
    term(
        "STR, DEX, END",
        &["STR", "DEX", "END"],
        "A fighter's scores of strength, dexterity and endurance. Wounds take points off them, and 7 is average.",
    ),
    term(
        "paid rule",
        &["paid rules", "paid-from"],
        "A rule that a fighter buys each time that it would help him, from a pool or from a counter: a number of the designer's own, such as luck.",
    ),
    term(
        "strategy",
        &["strategies"],
        "A rule of thumb for a fighter's choices, such as when to spend from his pools.",
    ),
    term("tactic", &[], "A rule of thumb for how a fighter moves, hides, fires and picks his weapon."),
    term("underdog", &[], "The side that wins less often before anything is changed."),
    term(
        "UPP",
        &[],
        "A fighter's scores as a row of digits: STR, DEX, END and intelligence. A is 10, B is 11, and so on.",
    ),
    term("win rate", &[], "A side's wins, with half of the fights that nobody wins."),
];

pub fn terms() -> Vec<Term> {
    terms_of(&Method::ALL)
}

/// Less those of other methods, which a report may name in passing.
pub fn terms_of(methods: &[Method]) -> Vec<Term> {
    let any = |has: fn(&Profile) -> bool| methods.iter().any(|method| has(method.profile()));
    let applies = |term: &Term| match term.word {
        "counter-blow" | "Greater and Marginal Success" => any(|it| it.order == OrderOfPlay::Exchanges),
        "pool" | "always, thrifty, fresh" => any(|it| it.has_pools),
        _ => true,
    };

    let of_method = |method: Method| {
        let profile = method.profile();
        term(method.word(), std::slice::from_ref(&profile.called), profile.about)
    };
    methods.iter().copied().map(of_method).chain(TERMS.into_iter().filter(applies)).collect()
}

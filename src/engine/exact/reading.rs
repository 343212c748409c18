//! What a rule reads of each fighter, as its trace shows.

use super::duel::{Counters, NUMBERS, TRUTHS, set_counters};
use super::duel_rules::{DuelRules, Moment, Solvable};
use crate::engine::kernel::Tracing;
use crate::lanes::{Reading, Span, Traced};
use crate::rules::Side;
use crate::rules::fight::{Body, Duellists};

/// All that differs from one asking to the next, for one fighter: his scores, an animal's total, his counters and the moment.
pub type Inputs<N> = [N; 4 + NUMBERS + TRUTHS + 2];

pub fn inputs<N: Copy>(scores: [N; 3], taken: N, counters: Counters<N>, moment: Moment<N>) -> Inputs<N> {
    let mut inputs: Inputs<N> = [taken; _];
    let [str, dex, end, _, middle @ .., round, action] = &mut inputs;

    [*str, *dex, *end] = scores;
    *middle = counters;
    [*round, *action] = [moment.round, moment.action];
    inputs
}

/// Traces a `rule` that `side` acts in, to learn what it reads of each fighter.
pub fn reading<B: Solvable>(
    rules: &DuelRules<B>,
    side: Side,
    rule: impl FnOnce(&mut Tracing, Duellists<Traced, B>, Moment<Traced>) -> Vec<Traced>,
) -> Reading {
    let case = rules.case;
    let spans = Side::ALL.map(|side| {
        let who = &case.sides[side][0];

        // Scores that seem unread are sorted, so each may come to hold another's number.
        let score = Span::new(0, who.current.into_iter().fold(0, i32::max));
        let taken = Span::new(0, who.hits.map_or(0, |hits| hits.unconscious));
        let counters =
            std::array::from_fn(|nth| if nth < NUMBERS { Span::new(0, i32::MAX) } else { Span::TRUTH });
        let moment = Moment { round: Span::new(1, case.rules.max_rounds), action: Span::new(1, i32::MAX) };

        inputs([score; 3], taken, counters, moment)
    });

    Reading::of(spans, |inputs| {
        let (_, fresh) = case.stage::<Traced, B>().opened_duel();
        let fighters = Side::ALL.map(|side| {
            let [str, dex, end, taken, counters @ .., _, _] = inputs[side];
            let mut fighter = fresh[side];
            fighter.body = Body { str, dex, end };
            fighter.taken = taken;
            set_counters::<_, B>(&mut fighter, counters);
            fighter
        });

        let [.., round, action] = inputs[side];
        rule(&mut Tracing::default(), fighters, Moment { round, action })
    })
}

/// How many of STR, DEX and END, counted from STR, a rule reads of `side`.
pub fn scores_read(reading: &Reading, side: Side) -> usize {
    (0..3).rfind(|&score| reading.reads(side as usize, score)).map_or(0, |score| score + 1)
}

/// Whether it reads anything that a blow on `side` can change.
pub fn reads_wounds(reading: &Reading, side: Side) -> bool {
    (0..4).any(|input| reading.reads(side as usize, input))
}

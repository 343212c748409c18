//! The dice stream: eight xoshiro256+ generators, cut into exactly fair dice. They work in two fours, which take
//! turns to deal a run of hands.

mod deal;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::lanes::{LANES, Tape};
use deal::{Dealer, Hand};

/// Goes up whenever a seed comes to give other fights.
pub const STREAM_VERSION: u32 = 4;

/// Two runs fit in L1 beside the fights that use them.
const HANDS_A_RUN: usize = 48;
type Run = [Hand; HANDS_A_RUN];

/// The four words of the state of each of four generators.
type Four = [[u64; 4]; 4];

/// A generator of its own for each `key`. Each word of its state depends on the whole key, and no two keys
/// share a state, because every step can be undone.
pub fn generator(mut key: [u64; 4]) -> Xoshiro256PlusPlus {
    for step in 0..12 {
        let mixed = rand_xoshiro::SplitMix64::seed_from_u64(key[step % 4]).next_u64();
        key[(step + 1) % 4] ^= mixed;
    }

    let mut seed = [0; 32];
    seed.chunks_mut(8).zip(key).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
    Xoshiro256PlusPlus::from_seed(seed)
}

pub struct Dice {
    pub tape: Tape,
    /// How many have been made.
    made: u64,
    generators: [Four; 2],
    level: Level,
}

impl Dice {
    pub fn new(seeder: &mut Xoshiro256PlusPlus, level: Level) -> Dice {
        let mut generators = [Four::default(); 2];
        generators.as_flattened_mut().as_flattened_mut().fill_with(|| seeder.next_u64());

        Dice { tape: Tape { faces: Vec::new(), at: 0, end: 0 }, made: 0, generators, level }
    }

    /// A die for each lane.
    pub fn take(&mut self) -> &[u8; LANES] {
        if self.tape.end - self.tape.at < LANES {
            self.refill(1);
        }

        self.tape.at += LANES;
        self.tape.faces[..self.tape.at].last_chunk().expect("the tape has a row")
    }

    /// Makes about so many `dice` and uses none, to time that.
    pub fn pass_over(&mut self, dice: u64) {
        let before = self.made;
        while self.made - before < dice {
            self.tape.at = self.tape.end;
            self.refill(1);
        }
    }

    pub fn drawn(&self) -> u64 {
        self.made - (self.tape.end - self.tape.at) as u64
    }

    /// Leaves at least so many `rows` on the tape. None is dropped, so it makes no difference when this is done.
    #[inline(never)]
    pub fn refill(&mut self, rows: usize) {
        const BOTH: usize = 2 * size_of::<Run>();

        let Tape { faces, at, end } = &mut self.tape;
        let left = *end - *at;
        let more = (rows * LANES).saturating_sub(left).next_multiple_of(BOTH);
        faces.resize(faces.len().max(LANES + left + more), 0);

        // Rows that start a cache line load faster.
        let start = faces.as_ptr().addr().wrapping_neg() % LANES;
        faces.copy_within(*at..*end, start);
        (*at, *end) = (start, start + left + more);
        self.made += more as u64;

        let runs = faces[start + left..*end].as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
        for runs in runs.as_chunks_mut().0 {
            dispatch!(self.level, simd => fill_both(simd, &mut self.generators, runs));
        }
    }
}

/// The lowest few bits of this generator are linear. They are the last of a fraction, and hardly touch its first digits.
#[inline(always)]
fn next<S: Simd, V: SimdInt<S, Element = u64>>([s0, s1, s2, s3]: &mut [V; 4]) -> V {
    let result = *s0 + *s3;
    let shifted = *s1 << 17;
    *s2 ^= *s0;
    *s3 ^= *s1;
    *s1 ^= *s2;
    *s0 ^= *s3;
    *s2 ^= shifted;
    *s3 = *s3 << 45 | *s3 >> 19;
    result
}

/// Those of a hand.
#[inline(always)]
fn next_words<S: Simd, V: SimdInt<S, Element = u64>, W: Bytes<Bytes = V::Bytes>>(
    state: &mut [V; 4],
) -> [W; 2] {
    [next(state).bitcast(), next(state).bitcast()]
}

#[inline(always)]
fn fill_both<S: Simd>(simd: S, generators: &mut [Four; 2], runs: &mut [Run; 2]) {
    let dealt = cfg_select! {
        target_arch = "x86_64" => match simd.level().as_avx512() {
            Some(avx512) => fill_side_by_side(avx512, generators, runs),
            None => [0; 2],
        },
        _ => [0; 2],
    };

    for ((four, run), dealt) in generators.iter_mut().zip(runs).zip(dealt) {
        fill(simd, four, &mut run[dealt..]);
    }
}

/// A hand that is not fair is written over, so the dice decide no branch but the last.
#[inline(always)]
fn fill<S: Simd>(simd: S, four: &mut Four, hands: &mut [Hand]) {
    let Some((last, others)) = hands.split_last_mut() else { return };
    let dealer = Dealer::new(simd);
    let mut state = [u64x4::splat(simd, 0); 4];
    state.iter_mut().zip(&*four).for_each(|(words, saved)| *words = u64x4::load_array(simd, *saved));

    // Words are drawn a hand ahead, so that dealing never waits for them.
    let mut words = next_words(&mut state);
    let mut dealt = 0;
    while let Some(hand) = others.get_mut(dealt) {
        dealt += usize::from(dealer.one_hand(std::mem::replace(&mut words, next_words(&mut state)), hand));
    }
    while !dealer.one_hand(words, last) {
        words = next_words(&mut state);
    }

    state.iter().zip(four).for_each(|(words, saved)| words.store_array(saved));
}

/// The same for both at once, until either has had a try at its last hand. Returns how many hands each has.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn fill_side_by_side(
    simd: fearless_simd::Avx512,
    [first, second]: &mut [Four; 2],
    [early, late]: &mut [Run; 2],
) -> [usize; 2] {
    let dealer = Dealer::new(simd);
    let mut state = [fearless_simd::u64x8::splat(simd, 0); 4];
    for (nth, words) in state.iter_mut().enumerate() {
        *words = u64x4::load_array(simd, first[nth]).combine(second[nth]);
    }

    let mut words = next_words(&mut state);
    let mut dealt = [0; 2];
    loop {
        let is_last = dealt[0].max(dealt[1]) >= HANDS_A_RUN - 1;
        let now = words;
        if !is_last {
            words = next_words(&mut state);
        }

        let are_fair = dealer.two_hands(now, [&mut early[dealt[0]], &mut late[dealt[1]]]);
        dealt = [dealt[0] + usize::from(are_fair[0]), dealt[1] + usize::from(are_fair[1])];
        if is_last {
            break;
        }
    }

    for (nth, words) in state.iter().enumerate() {
        let (low, high) = words.split();
        (first[nth], second[nth]) = (low.to_array(), high.to_array());
    }
    dealt
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simd;

    fn dice(simd: Simd) -> Dice {
        Dice::new(&mut generator([1, 2, 3, 4]), simd.level().unwrap())
    }

    fn chi_square(counts: &[u32]) -> f64 {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum()
    }

    #[test]
    fn the_vector_generators_are_xoshiro256_plus() {
        let start = dice(Simd::Scalar).generators[0];
        let words = dispatch!(Level::new(), simd => {
            let mut state = start.map(|words| u64x4::load_array(simd, words));
            [(); 50].map(|()| next(&mut state).to_array())
        });

        for stream in 0..4 {
            let seed: Vec<u8> = start.iter().flat_map(|words| words[stream].to_le_bytes()).collect();
            let mut plain = rand_xoshiro::Xoshiro256Plus::from_seed(seed.try_into().unwrap());
            assert!(words.iter().all(|step| step[stream] == plain.next_u64()));
        }
    }

    #[test]
    fn every_level_throws_the_same_dice() {
        for simd in Simd::available() {
            let mut plain = dice(Simd::Scalar);
            let mut other = dice(simd);
            assert!((0..1000).all(|_| plain.take() == other.take()), "{simd}");
        }
    }

    #[test]
    fn the_dice_are_the_same_whenever_the_tape_is_filled() {
        let [mut seldom, mut often] = [Simd::best(); 2].map(dice);

        for row in 0..1000 {
            often.refill(row % 150);
            assert_eq!(seldom.take(), often.take());
        }
    }

    #[test]
    fn dice_are_uniform_and_independent_in_pairs_within_and_across_lanes() {
        let mut dice = dice(Simd::best());
        let samples: Vec<Vec<u8>> = (0..3600).map(|_| [(); 4].map(|()| *dice.take()).concat()).collect();

        for (i, j) in (0..256).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let mut counts = [0; 36];
            samples.iter().for_each(|s| counts[usize::from((s[i] - 1) * 6 + s[j] - 1)] += 1);
            // With 35 degrees of freedom, 100 is passed once in 30 million.
            assert!(chi_square(&counts) < 100.0, "dice {i} and {j}");
        }

        let mut faces = [0; 6];
        samples.iter().flatten().for_each(|&face| faces[usize::from(face) - 1] += 1);
        assert!(chi_square(&faces) < 25.0, "{faces:?}");
    }

    #[test]
    fn neighbouring_seeds_cases_and_blocks_share_no_dice() {
        let keys = (0..4096).map(|n| [n & 15, n >> 4 & 15, n >> 8, 0]);
        let openings: std::collections::HashSet<[u8; 64]> =
            keys.map(|key| *Dice::new(&mut generator(key), Level::new()).take()).collect();
        assert_eq!(openings.len(), 4096);
    }
}

//! The dice stream: eight interleaved xoshiro256++ generators, cut into exactly fair dice.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u16x32, u64x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::rules::lanes::WIDTH;

/// Goes up whenever a seed comes to give other fights.
pub const STREAM_VERSION: u32 = 2;

/// Dice made at a time. The tape fits in L1 beside the fights that use it.
const TAPE: usize = 48 * WIDTH;

/// A 16-bit word gives three dice. This many of its 65,536 values would bias them, and are drawn again.
const BIASED: u16 = (65_536_u32 % 216) as u16;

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

#[repr(align(64))]
struct Tape([u8; TAPE]);

pub struct Dice {
    tape: Tape,
    used: usize,
    tapes: u64,
    state: [[u64; 8]; 4],
    level: Level,
}

impl Dice {
    pub fn new(seeder: &mut Xoshiro256PlusPlus, level: Level) -> Dice {
        let state = [(); 4].map(|()| [(); 8].map(|()| seeder.next_u64()));
        Dice { tape: Tape([0; TAPE]), used: TAPE, tapes: 0, state, level }
    }

    /// A die for each lane.
    #[inline(always)]
    pub fn take(&mut self) -> &[u8; WIDTH] {
        &self.take_rows::<1>()[0]
    }

    /// `N` dice for each lane. Any that the tape has left are dropped if they are too few.
    #[inline(always)]
    pub fn take_rows<const N: usize>(&mut self) -> &[[u8; WIDTH]; N] {
        let mut from = self.used;
        if from > TAPE - N * WIDTH {
            self.refill();
            from = 0;
        }

        self.used = from + N * WIDTH;
        self.tape.0[from..].as_chunks().0.first_chunk().expect("the tape has N rows left")
    }

    pub fn drawn(&self) -> u64 {
        self.tapes * TAPE as u64 + self.used as u64 - TAPE as u64
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        dispatch!(self.level, simd => fill(simd, &mut self.state, &mut self.tape.0));
        self.tapes += 1;
    }
}

#[inline(always)]
fn next_words<S: Simd>([s0, s1, s2, s3]: &mut [u64x8<S>; 4]) -> u16x32<S> {
    let sum = *s0 + *s3;
    let result = (sum << 23 | sum >> 41) + *s0;
    let shifted = *s1 << 17;
    *s2 ^= *s0;
    *s3 ^= *s1;
    *s1 ^= *s2;
    *s0 ^= *s3;
    *s2 ^= shifted;
    *s3 = *s3 << 45 | *s3 >> 19;
    result.bitcast()
}

/// The words that would make some three dice likelier than others.
#[inline(always)]
fn biased<S: Simd>(words: u16x32<S>) -> mask16x32<S> {
    (words * 216).simd_lt(BIASED)
}

/// A word for each lane: those of the even lanes, and those of the odd.
#[inline(always)]
fn fair_words<S: Simd>(state: &mut [u64x8<S>; 4]) -> [u16x32<S>; 2] {
    let mut even = next_words(state);
    let mut odd = next_words(state);

    while (biased(even) | biased(odd)).any_true() {
        even = biased(even).select(next_words(state), even);
        odd = biased(odd).select(next_words(state), odd);
    }
    [even, odd]
}

/// Each word's next die, from 0: the high half of six times the word. Written as a loop, this becomes one multiply-high instruction.
#[inline(always)]
fn face<S: Simd>(words: u16x32<S>) -> u16x32<S> {
    // WebAssembly has no such instruction, and does better a byte at a time than with wider lanes.
    if cfg!(target_arch = "wasm32") {
        return ((words >> 8) * 6 + (((words & 0xFF) * 6) >> 8)) >> 8;
    }

    let mut high = words.to_array();
    for word in &mut high {
        *word = ((u32::from(*word) * 6) >> 16) as u16;
    }

    high.simd_into(words.simd)
}

/// Gives each lane the three dice of a word. `byte` is 8.
#[inline(always)]
fn deal<S: Simd>(mut even: u16x32<S>, mut odd: u16x32<S>, byte: u32, three_rows: &mut [u8]) {
    for row in three_rows.chunks_exact_mut(WIDTH) {
        let faces = (face(even) | face(odd) << byte) + 0x0101;
        faces.to_bytes().store_slice(row);

        even *= 6;
        odd *= 6;
    }
}

#[inline(always)]
fn fill<S: Simd>(simd: S, saved: &mut [[u64; 8]; 4], tape: &mut [u8; TAPE]) {
    let [s0, s1, s2, s3] = *saved;
    let mut state = [s0.simd_into(simd), s1.simd_into(simd), s2.simd_into(simd), s3.simd_into(simd)];
    // With this in sight, the compiler merges the shift into the product before it, which is slower.
    let byte = std::hint::black_box(8);
    for three_rows in tape.chunks_exact_mut(3 * WIDTH) {
        let [even, odd] = fair_words(&mut state);
        deal(even, odd, byte, three_rows);
    }

    *saved = [state[0].to_array(), state[1].to_array(), state[2].to_array(), state[3].to_array()];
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
    fn the_vector_generators_are_xoshiro256_plus_plus() {
        let start = dice(Simd::Scalar).state;
        let words = dispatch!(Level::new(), simd => {
            let mut state = start.map(|words| words.simd_into(simd));
            [(); 50].map(|()| next_words(&mut state).bitcast::<u64x8<_>>().to_array())
        });

        for stream in 0..8 {
            let seed: Vec<u8> = start.iter().flat_map(|words| words[stream].to_le_bytes()).collect();
            let mut plain = Xoshiro256PlusPlus::from_seed(seed.try_into().unwrap());
            assert!(words.iter().all(|step| step[stream] == plain.next_u64()));
        }
    }

    #[test]
    fn the_words_that_are_kept_give_every_three_dice_equally_often() {
        for simd in Simd::available() {
            let mut ways = [0; 216];
            for word in 0..=u16::MAX {
                let mut rows = [0; 3 * WIDTH];
                let kept = dispatch!(simd.level().unwrap(), simd => {
                    let words = [word; 32].simd_into(simd);
                    deal(words, words, 8, &mut rows);
                    !biased(words).any_true()
                });

                assert!(rows.chunks(WIDTH).all(|row| row.iter().all(|&die| die == row[0])));
                let throw = rows.chunks(WIDTH).fold(0, |throw, row| 6 * throw + usize::from(row[0] - 1));
                ways[throw] += usize::from(kept);
            }

            assert_eq!(ways, [303; 216], "{simd}");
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

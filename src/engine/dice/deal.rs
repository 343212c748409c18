//! Cuts random words into dice. A word is taken as a fraction, and its first three digits in base six are three dice.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16};

/// The dice of 32 words, which are kept or passed over together.
pub type Hand = [[u8; 32]; 3];

/// So many of a word's 65,536 values would bias its dice. They leave the least over after three digits.
const BIASED: u16 = (65_536_u32 % 216) as u16;

/// Its numbers are hidden from the compiler, which else finds slower ways to use them.
pub struct Dealer<V> {
    six: V,
    cubed: V,
    ones: V,
    biased: V,

    low_byte: V,
    /// 57 in 2,048 and 171 in 1,024, which are near enough for numbers below 216.
    thirty_sixth: V,
    sixth: V,
}

impl<V> Dealer<V> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S) -> Self
    where
        V: SimdInt<S, Element = u16>,
    {
        let [six, cubed, ones, biased, low_byte, thirty_sixth, sixth] =
            std::hint::black_box([6, 216, 0x0101, BIASED, 0xFF, 57, 171]);

        Dealer {
            six: V::splat(simd, six),
            cubed: V::splat(simd, cubed),
            ones: V::splat(simd, ones),
            biased: V::splat(simd, biased),
            low_byte: V::splat(simd, low_byte),
            thirty_sixth: V::splat(simd, thirty_sixth),
            sixth: V::splat(simd, sixth),
        }
    }

    /// From the whole parts of some words times 6, 36 and 216, a byte each.
    #[inline(always)]
    fn rows<S: Simd>(&self, [one, two, three]: [V; 3]) -> [V; 3]
    where
        V: SimdInt<S, Element = u16>,
    {
        // No byte carries into the next, and counting down from 6 saves adding 1.
        let first = one + self.ones;
        [first, first * self.six - two, (two + self.ones) * self.six - three]
    }

    /// It is 0 unless a word of either is biased.
    #[inline(always)]
    fn bias<S: Simd>(&self, [a, b]: [V; 2]) -> V
    where
        V: SimdInt<S, Element = u16>,
    {
        self.biased.saturating_sub((a * self.cubed).min(b * self.cubed))
    }
}

#[inline(always)]
fn is_fair<S: Simd>(bias: u16x16<S>) -> bool {
    bias.simd_eq(0).all_true()
}

impl<S: Simd> Dealer<u16x16<S>> {
    /// Returns whether it is fair.
    #[inline(always)]
    pub fn one_hand(&self, words: [u16x16<S>; 2], hand: &mut Hand) -> bool {
        for (row, faces) in self.rows(self.whole_parts(words)).into_iter().zip(hand) {
            row.to_bytes().store_array(faces);
        }
        is_fair(self.bias(words))
    }

    /// Each 16 bytes have eight words of either vector.
    #[inline(always)]
    fn whole_parts(&self, [a, b]: [u16x16<S>; 2]) -> [u16x16<S>; 3] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = a.simd.level().as_avx2() {
            let [one, two, three] = x86::by_avx2(avx2, a.to_array(), b.to_array());
            return [one.simd_into(a.simd), two.simd_into(a.simd), three.simd_into(a.simd)];
        }

        let [a, b] = [self.by_bytes(a), self.by_bytes(b)];
        [narrowed(a[0], b[0]), narrowed(a[1], b[1]), narrowed(a[2], b[2])]
    }

    /// Where no instruction gives the high half of a product.
    #[inline(always)]
    fn by_bytes(&self, words: u16x16<S>) -> [u16x16<S>; 3] {
        let three = ((words >> 8) * self.cubed + (((words & self.low_byte) * self.cubed) >> 8)) >> 8;
        [(three * self.thirty_sixth) >> 11, (three * self.sixth) >> 10, three]
    }
}

#[inline(always)]
fn narrowed<S: Simd>(a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    let [a, b]: [(u16x8<S>, u16x8<S>); 2] = [a.split(), b.split()];
    a.0.narrow(b.0).combine(a.1.narrow(b.1)).bitcast()
}

#[cfg(target_arch = "x86_64")]
impl Dealer<fearless_simd::u16x32<fearless_simd::Avx512>> {
    /// The hand of the first halves of the `words`, and that of the second.
    #[inline(always)]
    pub fn two_hands(
        &self,
        [a, b]: [fearless_simd::u16x32<fearless_simd::Avx512>; 2],
        [first, second]: [&mut Hand; 2],
    ) -> [bool; 2] {
        let [one, two, three] = x86::by_avx512(a.simd, a.to_array(), b.to_array());
        let rows = self.rows([one.simd_into(a.simd), two.simd_into(a.simd), three.simd_into(a.simd)]);

        for (nth, row) in rows.into_iter().enumerate() {
            let (low, high) = row.to_bytes().split();
            low.store_array(&mut first[nth]);
            high.store_array(&mut second[nth]);
        }

        let are_fair = self.bias([a, b]).simd_eq(0).to_bitmask();
        [are_fair as u16 == u16::MAX, (are_fair >> 16) as u16 == u16::MAX]
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        _mm256_mulhi_epu16, _mm256_packus_epi16, _mm512_mulhi_epu16, _mm512_packus_epi16,
    };

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u16x16, u16x32};

    macro_rules! whole_parts {
        ($name:ident, $level:ident, $vector:ident, $words:literal, $multiply:ident, $pack:ident) => {
            kernel!(
                #[inline(always)]
                pub fn $name(simd: $level, a: [u16; $words], b: [u16; $words]) -> [[u16; $words]; 3] {
                    let product = |words, by| {
                        $multiply($vector::load_array(simd, words).into(), $vector::splat(simd, by).into())
                    };
                    let both =
                        |by| $vector::simd_from(simd, $pack(product(a, by), product(b, by))).to_array();
                    [both(6), both(36), both(216)]
                }
            );
        };
    }

    whole_parts!(by_avx2, Avx2, u16x16, 16, _mm256_mulhi_epu16, _mm256_packus_epi16);
    whole_parts!(by_avx512, Avx512, u16x32, 32, _mm512_mulhi_epu16, _mm512_packus_epi16);
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;

    #[test]
    fn the_words_that_are_kept_give_every_three_dice_equally_often() {
        for simd in crate::engine::Simd::available() {
            let mut ways = [0; 216];
            for word in 0..=u16::MAX {
                let mut faces = Hand::default();
                let is_kept = dispatch!(simd.level().unwrap(), simd => Dealer::new(simd).one_hand([u16x16::splat(simd, word); 2], &mut faces));

                assert!(
                    faces.iter().all(|row| row.iter().all(|&die| die == row[0] && (1..=6).contains(&die)))
                );
                ways[faces.iter().fold(0, |throw, row| 6 * throw + usize::from(row[0] - 1))] +=
                    usize::from(is_kept);
            }

            assert_eq!(ways, [303; 216], "{simd}");
        }
    }

    #[test]
    fn a_biased_word_at_any_place_loses_the_hand() {
        for (simd, place) in itertools::iproduct!(crate::engine::Simd::available(), 0..32) {
            let is_kept = |words: [u16; 32]| {
                dispatch!(simd.level().unwrap(), simd => {
                    Dealer::new(simd).one_hand([&words[..16], &words[16..]].map(|it| u16x16::from_slice(simd, it)), &mut Hand::default())
                })
            };

            let mut words = [1; 32];
            assert!(is_kept(words));
            words[place] = 0;
            assert!(!is_kept(words), "{simd} {place}");
        }
    }
}

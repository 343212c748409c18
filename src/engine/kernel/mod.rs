//! The batch kernel: a block of fights, 64 at a time, all in the same round.
//!
//! The numbers of the undecided fights lie in columns. A round passes over them, counts the fights that it
//! decides, and packs the rest to the front, so vectors stay full and the round is one plain number.

mod batch;
mod columns;
mod counting;
mod journey;
mod ledger;
mod packing;
mod plain;
mod vector;
mod waves;

use fearless_simd::Level;

use super::dice::Dice;
use super::table::{SampledTable, Watcher};
use super::{Block, Tally};
use crate::rules::Case;
use crate::rules::lanes::apart;
use columns::Packed;
use plain::Plain;
use vector::Vector;
use waves::fight_block;

/// The narrowest lanes that a case is sure to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Bytes,
    Shorts,
    Plain,
}

impl Width {
    pub fn of(case: &Case) -> Width {
        // One to spare, so that a sum which saturates is above every real value.
        match case.largest_number().saturating_add(1) {
            n if n <= i8::MAX.into() => Width::Bytes,
            n if n <= i16::MAX.into() => Width::Shorts,
            _ => Width::Plain,
        }
    }
}

/// `fought` hears of all the fights, some at a time.
pub fn tally(block: &Block, dice: &mut Dice, fought: &dyn Fn(u64)) -> Option<Tally> {
    let level = block.simd.level().filter(|_| block.simd != super::Simd::Scalar);
    match (Width::of(block.case), level) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Width::Bytes, Some(Level::Avx512(simd))) => {
            on(Vector::<_, fearless_simd::i8x64<_>, 1>::zero(simd), block, dice, fought)
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Width::Bytes, Some(Level::Avx2(simd))) => {
            on(Vector::<_, fearless_simd::i8x32<_>, 2>::zero(simd), block, dice, fought)
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Width::Bytes, Some(Level::Sse4_2(simd))) => {
            on(Vector::<_, fearless_simd::i8x16<_>, 4>::zero(simd), block, dice, fought)
        }

        // Wide cases are rare and slow to compile, so AVX-512 shares the AVX2 build of them, and SSE4.2 has none.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        (Width::Shorts, Some(level)) if let Some(simd) = level.as_avx2() => {
            on(Vector::<_, fearless_simd::i16x16<_>, 4>::zero(simd), block, dice, fought)
        }
        #[cfg(target_arch = "aarch64")]
        (Width::Bytes, Some(Level::Neon(simd))) => {
            on(Vector::<_, fearless_simd::i8x16<_>, 4>::zero(simd), block, dice, fought)
        }
        #[cfg(target_arch = "aarch64")]
        (Width::Shorts, Some(Level::Neon(simd))) => {
            on(Vector::<_, fearless_simd::i16x8<_>, 8>::zero(simd), block, dice, fought)
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        (Width::Bytes, Some(Level::WasmSimd128(simd))) => {
            on(Vector::<_, fearless_simd::i8x16<_>, 4>::zero(simd), block, dice, fought)
        }
        // A page must be small, so wide cases share the build that watches.
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        (Width::Shorts, Some(Level::WasmSimd128(simd))) => {
            watch_on(Vector::<_, fearless_simd::i16x8<_>, 8>::zero(simd), block, dice, None, fought)
        }
        _ => on_plain_lanes(block, dice, None, fought),
    }
}

/// Fights the very fights that `tally` does. One build for shorts serves bytes too.
pub fn watch(block: &Block, dice: &mut Dice, watcher: Watcher, fought: &dyn Fn(u64)) -> Option<Tally> {
    let level = block
        .simd
        .level()
        .filter(|_| block.simd != super::Simd::Scalar && Width::of(block.case) != Width::Plain);

    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Some(level) if let Some(simd) = level.as_avx2() => {
            watch_on(Vector::<_, fearless_simd::i16x16<_>, 4>::zero(simd), block, dice, Some(watcher), fought)
        }
        #[cfg(target_arch = "aarch64")]
        Some(Level::Neon(simd)) => {
            watch_on(Vector::<_, fearless_simd::i16x8<_>, 8>::zero(simd), block, dice, Some(watcher), fought)
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Some(Level::WasmSimd128(simd)) => {
            watch_on(Vector::<_, fearless_simd::i16x8<_>, 8>::zero(simd), block, dice, Some(watcher), fought)
        }
        _ => on_plain_lanes(block, dice, Some(watcher), fought),
    }
}

fn watch_on<L: Packed>(
    zero: L,
    block: &Block,
    dice: &mut Dice,
    watcher: Option<Watcher>,
    fought: &dyn Fn(u64),
) -> Option<Tally> {
    apart!(zero, { fight_block(&mut SampledTable::<_, true>::new(zero, dice, watcher), block, fought) })
}

fn on_plain_lanes(
    block: &Block,
    dice: &mut Dice,
    watcher: Option<Watcher>,
    fought: &dyn Fn(u64),
) -> Option<Tally> {
    fight_block(&mut SampledTable::<_, true>::new(Plain::ZERO, dice, watcher), block, fought)
}

fn on<L: Packed>(zero: L, block: &Block, dice: &mut Dice, fought: &dyn Fn(u64)) -> Option<Tally> {
    apart!(zero, { fight_block(&mut SampledTable::<_, false>::new(zero, dice, None), block, fought) })
}

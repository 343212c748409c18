//! The fights that wait at a station, in chunks with a column for each number that it reads.

use fearless_simd::Simd;

use super::packing::Packed;
use crate::lanes::{Column, LANES, VECTORS};

/// The fights in a full chunk.
pub const CHUNK: usize = VECTORS * LANES;

pub type Chunk<C> = Vec<Column<C>>;

/// Chunks that have been emptied. The last is used first, since the cache still has it.
#[derive(Default)]
pub struct Spares<C>(Vec<Chunk<C>>);

impl<C: Packed> Spares<C> {
    #[inline(never)]
    fn take(&mut self, columns: usize) -> Chunk<C> {
        let mut chunk = self.0.pop().unwrap_or_default();
        chunk.resize(chunk.len().max(columns), Column::default());
        chunk
    }

    pub fn give_back(&mut self, chunk: Chunk<C>) {
        self.0.extend(Some(chunk).filter(|chunk| !chunk.is_empty()));
    }
}

#[derive(Clone, Default)]
pub struct Queue<C> {
    pub fights: usize,
    /// All but the last are full. Fights that carry no numbers have none.
    pub chunks: Vec<Chunk<C>>,
}

/// Some fights that a station has given out.
pub struct Leaving<'a, C> {
    pub outputs: &'a [Column<C>],
    /// For each vector, its lanes that go.
    pub lanes: &'a [u64],
    /// Which of the `outputs` go with them.
    pub columns: &'a [usize],
}

impl<C: Packed> Queue<C> {
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, leaving: Leaving<C>, spares: &mut Spares<C>) {
        let Leaving { outputs, lanes, columns } = leaving;
        if columns.is_empty() {
            return self.fights += lanes.iter().map(|kept| kept.count_ones() as usize).sum::<usize>();
        }
        if self.chunks.is_empty() && lanes.iter().any(|&kept| kept != 0) {
            self.chunks.push(spares.take(columns.len()));
        }

        for (vector, &kept) in (0..VECTORS).zip(lanes).filter(|&(_, &kept)| kept != 0) {
            let packing = C::packing(simd, kept);
            let first = self.fights % CHUNK;
            let chunk = self.chunks.last_mut().expect("a chunk has room");

            for (to, &from) in chunk.iter_mut().zip(columns) {
                let cells =
                    to.0.as_flattened_mut()[first..].first_chunk_mut().expect("it has a vector to spare");
                C::pack(simd, &packing, &outputs[from].0[vector], cells);
            }

            let count = kept.count_ones() as usize;
            self.fights += count;
            if first + count >= CHUNK {
                let mut next = spares.take(columns.len());
                next.iter_mut().zip(&chunk[..columns.len()]).for_each(|(to, from)| to.0[0] = from.0[VECTORS]);
                self.chunks.push(next);
            }
        }
    }
}

/// Lanes with no fight take part in every step, so they must hold what a fight could, whatever the back end.
pub fn fill_idle_lanes<C: Packed>(columns: &mut [Column<C>], fights: usize) {
    for column in columns {
        let lanes = &mut column.0[fights / LANES];
        let first = lanes[0];
        lanes[fights % LANES..].fill(first);
    }
}

//! The fights that wait at each station, in chunks with a column for each number that it reads.

use fearless_simd::Simd;

use super::packing::Packed;
use crate::lanes::{Cell, Code, Column, LANES, VECTORS, each_lane};

/// The fights in a full chunk.
pub const CHUNK: usize = VECTORS * LANES;
/// About so many queues have fights at once, and each has a chunk that is not full.
const PARTLY_FULL: usize = 8;

/// Some fights that a station has given out.
pub struct Leaving<'a, C> {
    pub outputs: &'a [Column<C>],
    /// For each vector, its lanes that go.
    pub lanes: &'a [u64],
    /// Which of the `outputs` go with them.
    pub columns: &'a [usize],
}

impl<C: Cell> Leaving<'_, C> {
    /// Shows the values of each fight.
    #[inline(always)]
    pub fn each<const N: usize>(&self, mut hear: impl FnMut([i32; N])) {
        let columns: [_; N] = std::array::from_fn(|nth| &self.outputs[self.columns[nth]].0);

        for (vector, &lanes) in (0..VECTORS).zip(self.lanes) {
            for lane in each_lane(lanes) {
                hear(std::array::from_fn(|nth| columns[nth][vector][lane % LANES].into()));
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Queue {
    pub fights: usize,
    /// Its chunks, of which all but the last are full. Fights that carry no numbers have none.
    first: Option<usize>,
    last: usize,
}

pub struct Queues<C> {
    /// By station.
    pub at: Vec<Queue>,
    /// Those of one chunk after another.
    columns: Vec<Column<C>>,
    columns_a_chunk: usize,
    /// For each chunk, the next of its queue.
    next: Vec<Option<usize>>,
    /// The chunks that have been emptied. The last is used first, since the cache still has it.
    spares: Vec<usize>,
}

impl<C: Packed> Queues<C> {
    /// For at most so many `fights` at a time.
    pub fn new(code: &Code, fights: usize) -> Self {
        let columns_a_chunk = code.stations.iter().map(|station| station.inputs).max().unwrap_or(0);
        let chunks = fights / CHUNK + PARTLY_FULL;

        Queues {
            at: vec![Queue::default(); code.stations.len()],
            columns: Vec::with_capacity(chunks * columns_a_chunk),
            columns_a_chunk,
            next: Vec::with_capacity(chunks),
            spares: Vec::with_capacity(chunks),
        }
    }

    pub fn all_waiting(&self) -> usize {
        self.at.iter().map(|queue| queue.fights).sum()
    }

    /// The columns of the next chunk of a `queue` that has been taken from its station. They last until the next push.
    pub fn pop(&mut self, queue: &mut Queue) -> &mut [Column<C>] {
        let Some(chunk) = queue.first else { return &mut [] };

        queue.first = self.next[chunk].take();
        self.spares.push(chunk);
        self.columns_of(chunk)
    }

    #[inline(always)]
    fn columns_of(&mut self, chunk: usize) -> &mut [Column<C>] {
        &mut self.columns[chunk * self.columns_a_chunk..][..self.columns_a_chunk]
    }

    /// Gives the queue at `station` one more chunk, with the fights of so many `columns` that its last had no room for.
    #[inline(never)]
    fn grow(&mut self, station: usize, columns: usize) {
        let new = self.spares.pop().unwrap_or_else(|| {
            self.next.push(None);
            self.columns.resize(self.next.len() * self.columns_a_chunk, Column::default());
            self.next.len() - 1
        });

        let queue = &mut self.at[station];
        let full = std::mem::replace(&mut queue.last, new);
        if *queue.first.get_or_insert(new) != new {
            self.next[full] = Some(new);
            (0..columns)
                .for_each(|nth| self.columns_of(new)[nth].0[0] = self.columns_of(full)[nth].0[VECTORS]);
        }
    }

    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        simd: S,
        station: usize,
        Leaving { outputs, lanes, columns }: Leaving<C>,
    ) {
        let Queue { mut fights, first, .. } = self.at[station];
        let count = lanes.iter().map(|kept| kept.count_ones() as usize).sum::<usize>();
        self.at[station].fights += count;

        if count == 0 || columns.is_empty() {
            return;
        }
        if first.is_none() {
            self.grow(station, 0);
        }

        for (vector, &kept) in (0..VECTORS).zip(lanes).filter(|&(_, &kept)| kept != 0) {
            let packing = C::packing(simd, kept);
            fights %= CHUNK;

            for (to, &from) in self.columns_of(self.at[station].last).iter_mut().zip(columns) {
                let cells =
                    to.0.as_flattened_mut()[fights..].first_chunk_mut().expect("it has a vector to spare");
                C::pack(simd, &packing, &outputs[from].0[vector], cells);
            }

            fights += kept.count_ones() as usize;
            if fights >= CHUNK {
                self.grow(station, columns.len());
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

//! The fights that wait at a station, with a column for each number that it reads.

use fearless_simd::Simd;

use super::packing::Packed;
use crate::lanes::{LANES, Memory, Slot};

const SLACK: &str = "a column has room for one vector more than its fights";

#[derive(Clone, Default)]
pub struct Queue<C> {
    pub fights: usize,
    /// One column after another.
    pub cells: Vec<C>,
}

impl<C: Packed> Queue<C> {
    /// Puts up to 64 fights from `first` on in these `rows`. Columns are `height` cells apart.
    #[inline(always)]
    pub fn load(&self, first: usize, height: usize, rows: &[Slot], memory: &mut Memory<C>) {
        for (column, &slot) in rows.iter().enumerate() {
            memory[slot].0 = *self.cells[column * height + first..].first_chunk().expect(SLACK);
        }

        // Lanes with no fight take part in every step, so they must hold what a fight could, whatever the back end.
        let fights = self.fights - first;
        for &slot in rows.iter().filter(|_| fights < LANES) {
            let lanes = &mut memory[slot].0;
            let first = lanes[0];
            lanes[fights..].fill(first);
        }
    }

    /// Adds the `kept` lanes of these `rows`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, kept: u64, height: usize, rows: &[Slot], memory: &Memory<C>) {
        let packing = C::packing(simd, kept);

        for (column, &slot) in rows.iter().enumerate() {
            let cells = self.cells[column * height + self.fights..].first_chunk_mut().expect(SLACK);
            C::pack(simd, &packing, &memory[slot], cells);
        }
        self.fights += kept.count_ones() as usize;
    }
}

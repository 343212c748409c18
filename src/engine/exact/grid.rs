//! A number for each pair of bodies: a's as rows, b's as columns.

use fearless_simd::{Level, dispatch};

use crate::rules::Harm;
use crate::rules::Side;

/// The first bodies stand for each [`Harm`]. The one after them is the starting one.
pub const DOWN: usize = Harm::COUNT;

#[derive(Clone)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    cells: Vec<f64>,
}

/// Runs loops over cells with the CPU's widest vectors. Each cell's arithmetic is the same at every level.
macro_rules! vectorized {
    ($loops:block) => {
        dispatch!(Level::new(), _ => $loops)
    };
}

#[inline(always)]
pub fn add_scaled(sums: &mut [f64], cells: &[f64], factor: f64) {
    for (sum, cell) in sums.iter_mut().zip(cells) {
        *sum += cell * factor;
    }
}

impl Grid {
    pub fn new(rows: usize, columns: usize) -> Grid {
        Grid { rows, columns, cells: vec![0.0; rows * columns] }
    }

    pub fn empty_like(&self) -> Grid {
        Grid::new(self.rows, self.columns)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.columns..][..self.columns]
    }

    pub fn add(&mut self, other: &Grid) {
        vectorized!({ add_scaled(&mut self.cells, &other.cells, 1.0) });
    }

    pub fn raise_to(&mut self, other: &Grid) {
        self.cells
            .iter_mut()
            .zip(&other.cells)
            .for_each(|(cell, &other)| *cell = if other > *cell { other } else { *cell });
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|&cell| cell == 0.0)
    }

    pub fn total(&self) -> f64 {
        let (chunks, rest) = self.cells.as_chunks::<8>();
        let mut sums = [0.0; 8];
        chunks.iter().for_each(|chunk| add_scaled(&mut sums, chunk, 1.0));
        sums.iter().chain(rest).sum()
    }

    pub fn transposed(&self) -> Grid {
        let mut turned = Grid::new(self.columns, self.rows);
        // Eight rows at a time, so that each write fills a cache line.
        for first in (0..self.rows).step_by(8).filter(|_| self.columns > 0) {
            let band = &self.cells[first * self.columns..(first + 8).min(self.rows) * self.columns];
            for (column, row) in turned.cells.chunks_exact_mut(self.rows).enumerate() {
                row[first..]
                    .iter_mut()
                    .zip(band.chunks_exact(self.columns))
                    .for_each(|(cell, from)| *cell = from[column]);
            }
        }

        turned
    }

    /// The bodies of `side` that have a cell other than 0.
    pub fn occupied(&self, side: Side) -> Vec<usize> {
        if side == Side::A {
            return (0..self.rows).filter(|&row| self.row(row).iter().any(|&cell| cell != 0.0)).collect();
        }

        let mut sums = Grid::new(1, self.columns);
        sums.add_rows(self, (0..self.rows).map(|row| (row, 0, 1.0)));
        (0..self.columns).filter(|&column| sums.cells[column] != 0.0).collect()
    }

    /// A grid with just these `bodies` of `side` as its columns, and all of the other side's as its rows.
    pub fn gathered(&self, side: Side, bodies: &[usize]) -> Grid {
        if side == Side::A {
            let cells = bodies.iter().map(|&body| self.row(body)).collect::<Vec<_>>().concat();
            return Grid { rows: bodies.len(), columns: self.columns, cells }.transposed();
        }

        let mut part = Grid::new(self.rows, bodies.len());
        for row in 0..self.rows {
            part.row_mut(row).iter_mut().zip(bodies).for_each(|(cell, &body)| *cell = self.row(row)[body]);
        }

        part
    }

    /// Puts a `gathered` grid back.
    pub fn scatter(&mut self, side: Side, bodies: &[usize], part: &Grid) {
        if side == Side::A {
            let part = part.transposed();
            return bodies
                .iter()
                .enumerate()
                .for_each(|(row, &body)| self.row_mut(body).copy_from_slice(part.row(row)));
        }

        for row in 0..self.rows {
            let cells = self.row_mut(row);
            bodies.iter().zip(part.row(row)).for_each(|(&body, &cell)| cells[body] = cell);
        }
    }

    /// Adds `cells` times `weights`, where each row of weights may be missing because it is all zeros.
    pub fn add_weighted<'a>(&mut self, cells: &Grid, weights: impl Iterator<Item = Option<&'a [f64]>>) {
        vectorized!({
            for (row, weights) in weights.enumerate() {
                let Some(weights) = weights else { continue };
                for ((sum, cell), weight) in self.row_mut(row).iter_mut().zip(cells.row(row)).zip(weights) {
                    *sum += cell * weight;
                }
            }
        });
    }

    /// Adds `factor` times row `from` of `source` to row `to`, for each of the moves.
    pub fn add_rows(&mut self, source: &Grid, moves: impl Iterator<Item = (usize, usize, f64)>) {
        vectorized!({
            for (from, to, factor) in moves {
                add_scaled(self.row_mut(to), source.row(from), factor);
            }
        });
    }

    /// Each cell in which someone is down, by its pair of bodies.
    pub fn each_down(&mut self, mut visit: impl FnMut([usize; 2], &mut f64)) {
        for row in 0..self.rows {
            let columns = if row < DOWN { self.columns } else { DOWN };
            self.row_mut(row)[..columns]
                .iter_mut()
                .enumerate()
                .for_each(|(column, cell)| visit([row, column], cell));
        }
    }

    pub fn drain_down(&mut self, mut visit: impl FnMut([usize; 2], f64)) {
        self.each_down(|bodies, cell| visit(bodies, std::mem::take(cell)));
    }
}

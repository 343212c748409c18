//! Runs any code, in safe Rust, on any CPU.

use fearless_simd::{Level, Simd, dispatch};

use super::code::{Place, Work};
use super::{Cell, Code, End, Fights, LANES, Memory, Row, Stop, Tape};

#[inline(never)]
pub fn run<C: Cell>(
    level: Level,
    code: &Code,
    block: usize,
    fights: &mut Fights<C>,
    memory: &mut Memory<C>,
    tape: &mut Tape,
) -> Stop {
    dispatch!(level, simd => run_blocks(simd, code, block, fights, memory, tape))
}

#[inline(always)]
fn run_blocks<S: Simd, C: Cell>(
    simd: S,
    code: &Code,
    mut at: usize,
    Fights { inputs, vectors }: &mut Fights<C>,
    memory: &mut Memory<C>,
    tape: &mut Tape,
) -> Stop {
    let Memory { rows, outputs, steps } = memory;
    let rows = &mut rows[..];

    loop {
        let (block, vector) = (&code.blocks[at], vectors.start);
        let Some(dice) = tape.faces[tape.at..tape.end].as_chunks::<LANES>().0.get(..block.dice) else {
            return Stop::NeedsDice(at);
        };
        tape.at += block.dice * LANES;
        *steps += block.work.len() as u64;

        for work in &block.work {
            if let Work::Apply { op, to, from, fits, .. } = *work {
                C::apply(simd, rows, op, fits, to, from);
                continue;
            }

            // Hidden from the compiler, which would else jump through a table for all of them.
            match *std::hint::black_box(work) {
                Work::Load { to, from: Place::Die(nth), .. } => {
                    rows[to as usize] = Row::of_faces(&dice[nth as usize])
                }
                Work::Load { to, from: Place::Input(column), .. } => {
                    rows[to as usize].0 = inputs[column as usize].0[vector]
                }
                Work::Store { to: Place::Output(column), from } => {
                    outputs[column as usize].0[vector] = rows[from as usize].0
                }
                Work::Store { to: Place::Row(to), from } => rows[to as usize] = rows[from as usize],
                _ => audit(rows, work),
            }
        }

        at = match block.end {
            End::Go(to) => to,
            End::Branch { lanes, more_than, yes, no } => {
                let count = C::bits(simd, &rows[lanes as usize].0).count_ones() as i32;
                if count > rows[more_than as usize].0[0].into() { yes } else { no }
            }
            End::Exit(_) => return Stop::Exit(at),
            End::NextVector(start) => {
                vectors.start += 1;
                if vectors.start == vectors.end {
                    return Stop::Done;
                }
                start
            }
        };
    }
}

#[cold]
#[inline(never)]
fn audit<C: Cell>(rows: &[Row<C>], work: &Work) {
    let Work::Audit { from, span } = *work else { return };

    for number in rows[from as usize].0.map(C::into) {
        assert!(span.has(number), "{number} is outside its {span:?}");
    }
}

impl<C: Cell> Row<C> {
    #[inline(always)]
    pub fn of_faces(faces: &[u8; LANES]) -> Row<C> {
        let mut row = Row([C::default(); LANES]);
        for (cell, &face) in row.0.iter_mut().zip(faces) {
            *cell = face.cast_signed().into();
        }
        row
    }
}

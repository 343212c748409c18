//! Runs any code, in safe Rust, on any CPU. Its loops over a row become the vectors of each SIMD level.

use fearless_simd::{Level, Simd, dispatch};

use super::code::Work;
use super::{Cell, Code, End, LANES, Memory, Op, Row, Slot, Stop, Tape};

#[inline(never)]
pub fn run<C: Cell>(
    level: Level,
    code: &Code,
    block: usize,
    memory: &mut Memory<C>,
    tape: &mut Tape,
) -> Stop {
    dispatch!(level, simd => run_blocks(simd, code, block, memory, tape))
}

#[inline(always)]
fn run_blocks<S: Simd, C: Cell>(
    simd: S,
    code: &Code,
    mut at: usize,
    memory: &mut Memory<C>,
    tape: &mut Tape,
) -> Stop {
    let Memory { rows, sums } = memory;
    let rows = &mut rows[..];

    loop {
        let block = &code.blocks[at];
        let Some(dice) = tape.faces[tape.at..tape.end].as_chunks::<LANES>().0.get(..block.dice) else {
            return Stop::NeedsDice(at);
        };
        tape.at += block.dice * LANES;

        for work in &block.work {
            match *work {
                Work::Apply { op, to, from, .. } => apply(rows, op, to, from),
                Work::Die { nth, to, .. } => rows[to as usize] = Row::of_faces(&dice[nth as usize]),
                Work::Sum { sum, from } => sums[sum as usize][0] += C::total(&rows[from as usize]),
                Work::Audit { from, span } => audit(&rows[from as usize], span),
            }
        }

        at = match block.end {
            End::Go(to) => to,
            End::Branch { lanes, more_than, yes, no } => {
                if C::bits(simd, &rows[lanes as usize]).count_ones() > more_than { yes } else { no }
            }
            End::Exit(_) => return Stop::Exit(at),
        };
    }
}

#[cold]
fn audit<C: Cell>(row: &Row<C>, span: super::Span) {
    for number in row.0.map(C::into) {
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

#[inline(always)]
fn apply<C: Cell>(rows: &mut [Row<C>], op: Op, to: Slot, [x, y, z]: [Slot; 3]) {
    let truth = |holds: bool| C::from(-i8::from(holds));
    let Row(xs) = rows[x as usize];
    let Row(ys) = rows[y as usize];

    macro_rules! each {
        (|$x:ident, $y:ident, $lane:pat_param| $result:expr) => {
            for (lane, cell) in rows[to as usize].0.iter_mut().enumerate() {
                let ($x, $y, $lane) = (xs[lane], ys[lane], lane);
                *cell = $result;
            }
        };
    }

    match op {
        Op::Add => each!(|x, y, _| x.plus(y)),
        Op::Sub => each!(|x, y, _| x.minus(y)),
        Op::SubToZero => each!(|x, y, _| x.minus(y).max(C::default())),
        Op::Mul => each!(|x, y, _| x.times(y)),
        Op::Min => each!(|x, y, _| x.min(y)),
        Op::Max => each!(|x, y, _| x.max(y)),
        Op::Above => each!(|x, y, _| truth(x > y)),
        Op::Equal => each!(|x, y, _| truth(x == y)),
        Op::And | Op::Parity => each!(|x, y, _| x & y),
        Op::AndNot => each!(|x, y, _| !x & y),
        Op::Or => each!(|x, y, _| x | y),
        Op::Select => {
            let Row(zs) = rows[z as usize];
            each!(|x, y, lane| x & y | !x & zs[lane])
        }
    }
}

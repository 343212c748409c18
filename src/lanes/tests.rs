//! Seeded random programs, on every back end and at every width, against the same rules on one lane.

use itertools::{Itertools, iproduct};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;

const NUMBERS: usize = 5;
type State<L> = [L; NUMBERS];

#[derive(Debug)]
enum Number {
    Plain(i32),
    Of(usize),
    Pair(Op, Box<[Number; 2]>),
    Quotient(Box<[Number; 2]>),
    Remainder(Box<[Number; 2]>),
    Choice(Box<Truth>, Box<[Number; 2]>),
    Count(Box<Truth>, Box<Number>),
}

#[derive(Debug)]
enum Truth {
    Above([Number; 2]),
    Equal([Number; 2]),
    Odd(Number),
    Not(Box<Truth>),
    And(Box<[Truth; 2]>),
    Or(Box<[Truth; 2]>),
}

#[derive(Debug)]
enum Statement {
    Set(usize, Number),
    Swap(usize, usize),
    When(Truth, Vec<Statement>),
    Times(Number, Vec<Statement>),
}

struct Author(Xoshiro256PlusPlus);

impl Author {
    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    fn numbers(&mut self, depth: u32) -> [Number; 2] {
        [(); 2].map(|()| self.number(depth))
    }

    fn number(&mut self, depth: u32) -> Number {
        const OPS: [Op; 8] = [Op::Add, Op::Add, Op::Sub, Op::Sub, Op::SubToZero, Op::Min, Op::Max, Op::Mul];
        const PLAIN: [i32; 13] = [0, 0, 1, 1, 2, 3, 7, 8, -1, -5, 40, 126, -127];

        match self.below(if depth == 0 { 3 } else { 12 }) {
            0 => Number::Plain(PLAIN[self.below(PLAIN.len())]),
            1 | 2 => Number::Of(self.below(NUMBERS)),
            3 if self.below(2) == 0 => Number::Quotient(self.numbers(depth - 1).into()),
            3 => Number::Remainder(self.numbers(depth - 1).into()),
            4 | 5 => Number::Choice(self.truth(depth - 1).into(), self.numbers(depth - 1).into()),
            6 => Number::Count(self.truth(depth - 1).into(), self.number(depth - 1).into()),
            _ => Number::Pair(OPS[self.below(OPS.len())], self.numbers(depth - 1).into()),
        }
    }

    fn truth(&mut self, depth: u32) -> Truth {
        match self.below(if depth == 0 { 4 } else { 8 }) {
            0 | 1 => Truth::Above(self.numbers(depth)),
            2 => Truth::Equal(self.numbers(depth)),
            3 => Truth::Odd(self.number(depth)),
            4 | 5 => Truth::Not(self.truth(depth - 1).into()),
            6 => Truth::And([(); 2].map(|()| self.truth(depth - 1)).into()),
            _ => Truth::Or([(); 2].map(|()| self.truth(depth - 1)).into()),
        }
    }

    fn statements(&mut self, depth: u32) -> Vec<Statement> {
        let count = 1 + self.below(4);
        let statement = |_| match self.below(if depth == 0 { 5 } else { 8 }) {
            0..4 => Statement::Set(self.below(NUMBERS), self.number(2)),
            4 => Statement::Swap(self.below(NUMBERS), self.below(NUMBERS)),
            5 | 6 => Statement::When(self.truth(1), self.statements(depth - 1)),
            _ => Statement::Times(self.number(1), self.statements(depth - 1)),
        };
        (0..count).map(statement).collect()
    }
}

/// It keeps every number well within the widest lanes.
fn held<L: Lanes>(number: L) -> L {
    number.min(20_000).max(-20_000)
}

impl Number {
    fn value<L: Lanes>(&self, state: &State<L>) -> L {
        let both = |parts: &[Number; 2]| parts.each_ref().map(|part| held(part.value(state)));
        let division = |[x, y]: [L; 2]| x.max(0).divide(y.max(1));

        match self {
            Number::Plain(number) => L::from(*number),
            Number::Of(place) => state[*place],
            Number::Pair(op, parts) => both(parts).into_iter().reduce(|x, y| x.with(*op, y)).unwrap(),
            Number::Quotient(parts) => division(both(parts)).quotient,
            Number::Remainder(parts) => division(both(parts)).remainder,
            Number::Choice(truth, parts) => {
                truth.holds(state).select(parts[0].value(state), parts[1].value(state))
            }
            Number::Count(truth, number) => number.value(state).count(truth.holds(state)),
        }
    }
}

impl Truth {
    fn holds<L: Lanes>(&self, state: &State<L>) -> Mask<L> {
        match self {
            Truth::Above([x, y]) => x.value(state).above(y.value(state)),
            Truth::Equal([x, y]) => x.value(state).is(y.value(state)),
            Truth::Odd(x) => x.value(state).is_odd(),
            Truth::Not(x) => !x.holds(state),
            Truth::And(parts) => parts[0].holds(state) & parts[1].holds(state),
            Truth::Or(parts) => parts[0].holds(state) | parts[1].holds(state),
        }
    }
}

fn follow<L: Lanes>(statements: &[Statement], state: &mut State<L>, lanes: Mask<L>) {
    for statement in statements {
        match *statement {
            Statement::Set(place, ref number) => {
                state[place] = lanes.select(held(number.value(state)), state[place])
            }
            Statement::Swap(one, other) => {
                [state[one], state[other]] =
                    [[other, one], [one, other]].map(|[new, old]| lanes.select(state[new], state[old]))
            }
            Statement::When(ref truth, ref body) => {
                let lanes = lanes & truth.holds(state);
                L::when(lanes, state, |state| follow(body, state, lanes));
            }
            Statement::Times(ref count, ref body) => {
                let count = count.value(state).min(7).only_where(lanes);
                count.times(state, |state, _, lanes| follow(body, state, lanes));
            }
        }
    }
}

/// It starts from dice, and reports those and what they come to.
fn traced(statements: &[Statement]) -> Program {
    Program::trace(1, |_| {
        let start: State<Traced> = std::array::from_fn(|_| Traced::die() + Traced::die() - 4);
        let mut state = start;
        follow(statements, &mut state, Mask::everywhere());

        Traced::report(0, Role::Result, Mask::everywhere(), &[start, state].concat());
        state[0].max(0).add_to(0, Role::Result);
        state[1].is_odd().0.add_to(1, Role::Result);
    })
}

/// Runs two vectors, on a tape that is given a row at a time and so is always running out.
fn run<C: Cell>(executable: &Executable, faces: &[u8]) -> Memory<C> {
    let mut memory = executable.memory(&[]);
    let mut tape = Tape { faces: faces.to_vec(), at: 0, end: 0 };
    let mut fights = Fights { inputs: &[], vectors: 0..2 };

    let mut block = 0;
    while let Stop::NeedsDice(at) = executable.run(block, &mut fights, &mut memory, &mut tape) {
        tape.end += LANES;
        block = at;
    }

    assert!(fights.vectors.is_empty() && tape.at == tape.end);
    memory
}

/// Holds `code` to one lane's results. Returns false if it has overflowed.
fn check<C: Cell>(executable: &Executable, statements: &[Statement], faces: &[u8]) -> bool {
    let memory = run::<C>(executable, faces);
    if memory.has_overflowed() {
        return false;
    }

    let station = &executable.code.stations[0];
    let Output::Report { values, .. } = &station.outputs[0] else { panic!("it reports first") };
    let mut wanted_sums = [0; 2];

    for (vector, lane) in iproduct!(0..2, 0..LANES) {
        let numbers: Vec<One> =
            values.iter().map(|&column| One(memory.outputs[column].0[vector][lane].into())).collect();
        let mut state: State<One> = numbers[..NUMBERS].try_into().unwrap();
        let dice = faces.chunks(LANES).skip(vector * 2 * NUMBERS).map(|row| i32::from(row[lane]));
        assert!(dice.tuples().zip(state).all(|((one, other), start)| One(one + other - 4) == start));

        follow(statements, &mut state, Mask::everywhere());
        assert_eq!(
            numbers[NUMBERS..],
            state,
            "{:?} from {:?} in {statements:?}",
            C::WIDTH,
            &numbers[..NUMBERS]
        );
        wanted_sums[0] += Ord::max(state[0].0, 0) as u64;
        wanted_sums[1] += u64::from(state[1].is_odd().holds());
    }

    let total = |vectors| fearless_simd::dispatch!(executable.level, simd => C::total(simd, vectors));
    let mut sums = [0; 2];
    for output in &station.outputs {
        if let Output::Sum { sum, value } = *output {
            sums[sum] += total(&memory.outputs[value].0[..2]);
        }
    }
    station
        .counts
        .iter()
        .for_each(|count| sums[count.sum] += total(std::slice::from_ref(&memory[count.row].0)));

    assert_eq!(sums, wanted_sums, "{:?} in {statements:?}", C::WIDTH);
    true
}

#[test]
fn random_programs_give_one_lanes_results_on_every_back_end_and_stay_within_their_spans() {
    let mut author = Author(Xoshiro256PlusPlus::seed_from_u64(1));
    let mut fitted = [0; Width::ALL.len()];
    let mut overflows = 0;

    for _ in 0..1500 {
        let statements = author.statements(2);
        let faces: Vec<u8> = (0..4 * NUMBERS * LANES).map(|_| 1 + author.below(6) as u8).collect();
        let program = traced(&statements);

        let audited = Executable::new(Code::audited(&program), Backend::best());
        assert!(check::<i32>(&audited, &statements, &faces));

        for (width, backend) in iproduct!(Width::ALL, Backend::available()) {
            let Some(code) = Code::of(&program, width) else { continue };
            let executable = Executable::new(code, backend);
            assert_eq!(executable.is_machine_code(), backend.compiles() && width != Width::Ints);

            let check = [check::<i8>, check::<i16>, check::<i32>][width as usize];
            let fits = check(&executable, &statements, &faces);
            fitted[width as usize] += usize::from(fits && backend == Backend::available()[0]);
            overflows += usize::from(!fits);
        }
    }

    assert!(
        fitted[0] > 300 && fitted[1] > 1000 && fitted[2] == 1500 && overflows > 50,
        "{fitted:?} {overflows}"
    );
}

#[test]
fn rows_and_columns_that_lie_far_apart_are_reached() {
    fn check<C: Cell>(executable: &Executable, faces: &[u8]) {
        let memory = run::<C>(executable, faces);
        let Output::Report { values, .. } = &executable.code.stations[0].outputs[0] else {
            panic!("it reports")
        };

        for ((nth, &column), lane) in iproduct!(values.iter().enumerate(), 0..LANES) {
            let face = |nth: usize| i32::from(faces[(DICE + nth) * LANES + lane]);
            assert_eq!(memory.outputs[column].0[1][lane].into(), 2 * face(nth) + face(DICE - 1 - nth));
        }
    }

    const DICE: usize = 1500;
    let program = Program::trace(1, |_| {
        let dice = (0..DICE).map(|_| Traced::die()).collect_vec();
        let doubled = dice.iter().map(|&die| die + die).collect_vec();
        let sums = doubled.iter().zip(dice.iter().rev()).map(|(&twice, &other)| twice + other).collect_vec();
        Traced::report(0, Role::Result, Mask::everywhere(), &sums);
    });

    let mut author = Author(Xoshiro256PlusPlus::seed_from_u64(2));
    let faces = (0..2 * DICE * LANES).map(|_| 1 + author.below(6) as u8).collect_vec();

    for (width, backend) in iproduct!([Width::Bytes, Width::Shorts], Backend::available()) {
        let executable = Executable::new(Code::of(&program, width).unwrap(), backend);
        assert_eq!(executable.is_machine_code(), backend.compiles());
        [check::<i8>, check::<i16>][width as usize](&executable, &faces);
    }
}

#[test]
#[should_panic(expected = "is outside its")]
fn an_audit_catches_a_span_that_is_too_narrow() {
    let program = Program::trace(1, |_| {
        let doubled = Traced::signal(0, Span::new(1, 2)) * 2;
        doubled.add_to(0, Role::Result);
    });

    // The signal is left at 0.
    let executable = Executable::new(Code::audited(&program), Backend::best());
    run::<i32>(&executable, &[]);
}

//! Products and quotients, made of sums since narrow lanes have neither.

use super::{Traced, record};
use crate::lanes::number::Division;
use crate::lanes::{Lanes, Mask, Op, Span};

/// A factor or a quotient with no more binary digits takes no loop.
const MOST_DIGITS: u32 = 7;
/// So many digits of a quotient with no such bound are likely to be enough.
const LIKELY_DIGITS: u32 = 4;

fn digits(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

/// `value`, twice it, four times it, and so on.
fn doublings(value: Traced, count: u32) -> Vec<Traced> {
    std::iter::successors(Some(value), |&last| Some(last + last)).take(count as usize).collect()
}

fn by_number(value: Traced, factor: i32) -> Traced {
    let size = factor.unsigned_abs();
    let terms = (0..).zip(doublings(value, digits(size))).filter(|(digit, _)| size >> digit & 1 == 1);
    let product = Traced::sum(terms.map(|(_, term)| term));

    if factor < 0 { -product } else { product }
}

pub fn product(x: Traced, y: Traced) -> Traced {
    let breadth = |value: Traced| value.span().high.abs_diff(value.span().low);
    let (value, factor) = if breadth(x) < breadth(y) { (y, x) } else { (x, y) };
    let count = digits(breadth(factor));
    if count > MOST_DIGITS {
        return record(|trace| trace.apply(Op::Mul, [x, y, 0.into()]));
    }

    let least = factor.span().low;
    let mut product = by_number(value, least);
    let mut rest = factor - least;

    for (digit, term) in doublings(value, count).into_iter().enumerate().rev() {
        let has_digit = rest.at_least(1 << digit);
        rest = rest - Traced::from(1 << digit).only_where(has_digit);
        product = product + term.only_where(has_digit);
    }
    product
}

/// Takes a `multiple` of the divisor off the `remainder` where it fits, and adds its `worth` to the `quotient`.
fn take_off([quotient, remainder]: [&mut Traced; 2], multiple: Traced, worth: Traced) -> Mask<Traced> {
    let fits = remainder.at_least(multiple);
    *remainder = fits.select(remainder.saturating_sub(multiple), *remainder);
    *quotient = *quotient + worth.only_where(fits);
    fits
}

pub fn division(dividend: Traced, divisor: Traced) -> Division<Traced> {
    let Some(power) = divisor.known().filter(|&number| number > 0 && number.count_ones() == 1) else {
        return long_division(dividend, divisor);
    };

    let half = |value: Traced| value.saturating_sub(1).with(Op::HalfUp, 0);
    let quotient = (0..power.ilog2()).fold(dividend.max(0), |value, _| half(value));
    Division { quotient, remainder: (dividend - by_number(quotient, power)).max(0).min(power - 1) }
}

fn long_division(dividend: Traced, divisor: Traced) -> Division<Traced> {
    let Span { low, .. } = divisor.span();
    let needed = digits((dividend.span().high.max(0) / low.max(1)) as u32);
    let count = if needed <= MOST_DIGITS { needed } else { LIKELY_DIGITS };
    let multiples = doublings(divisor, count + 1);

    let mut parts = [Traced::from(0), dividend];
    let is_large = |remainder: Traced| remainder.at_least(multiples[count as usize]) & (needed > count);
    Traced::when(is_large(dividend), &mut parts, |parts| {
        // The multiple doubles while it fits, and then starts again.
        Traced::repeat(&mut (parts, &mut [divisor, 1.into()]), |(parts, [multiple, worth])| {
            let fits = take_off(parts.each_mut(), *multiple, *worth);
            *multiple = fits.select(*multiple + *multiple, divisor);
            *worth = fits.select(*worth + *worth, 1);
            is_large(parts[1])
        })
    });

    for digit in (0..count).rev() {
        take_off(parts.each_mut(), multiples[digit as usize], (1 << digit).into());
    }

    let [quotient, remainder] = parts;
    Division { quotient, remainder }
}

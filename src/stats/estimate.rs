//! Intervals, and differences with intervals of their own.

use super::student::t_like;

/// How many standard errors a 95% interval reaches either way.
pub const Z95: f64 = 1.959963984540054;

/// How many standard errors keep the chance of any false finding among `comparisons` to 5% (Bonferroni).
pub fn z_among(comparisons: usize) -> f64 {
    let tails = 0.05 / comparisons.max(1) as f64;
    let mut low = 0.0;
    let mut high = 10.0;

    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if libm::erfc(middle / std::f64::consts::SQRT_2) > tails { low = middle } else { high = middle }
    }

    high
}

/// The same, when any two of `things` might be compared.
pub fn z_among_pairs(things: usize) -> f64 {
    z_among(things * things / 2)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spread {
    /// A share of so many fights.
    Share(f64),
    /// A standard error, which is 0 for an exact figure.
    Error(f64),
    /// A standard error that was itself judged from so many fights.
    Sampled { error: f64, fights: f64 },
}

/// A figure, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    spread: Spread,
}

impl Estimate {
    /// A share of `fights`, or an exact one without them.
    pub fn share(value: f64, fights: Option<f64>) -> Estimate {
        Estimate { value: value.clamp(0.0, 1.0), spread: fights.map_or(Spread::Error(0.0), Spread::Share) }
    }

    pub fn with_error(value: f64, error: f64) -> Estimate {
        Estimate { value, spread: Spread::Error(error) }
    }

    /// A mean over `fights`, or an exact one without them. The variance of a whole number gets 1/n more, so
    /// that a few equal fights do not pass for certainty.
    pub fn mean(value: f64, variance: f64, fights: Option<f64>) -> Estimate {
        let Some(fights) = fights else { return Estimate::with_error(value, 0.0) };
        Estimate::sampled(value, ((variance.max(0.0) + 1.0 / fights) / fights).sqrt(), fights)
    }

    /// A figure whose `error` comes from how its `fights` lie around their own mean, which is a little too close.
    pub fn sampled(value: f64, error: f64, fights: f64) -> Estimate {
        let error = error * (fights / (fights - 1.0).max(1.0)).sqrt();
        Estimate { value, spread: Spread::Sampled { error, fights } }
    }

    /// The weighted mean of independent figures.
    pub fn blend(parts: impl IntoIterator<Item = (Estimate, f64)>) -> Estimate {
        let mut sum = 0.0;
        let mut variance = 0.0;
        let mut weights = 0.0;

        for (part, weight) in parts {
            (sum, variance, weights) =
                (sum + weight * part.value, variance + (weight * part.error()).powi(2), weights + weight);
        }

        Estimate::with_error(sum / weights, variance.sqrt() / weights)
    }

    /// Their plain mean, if there are any.
    pub fn average(parts: impl Iterator<Item = Estimate>) -> Option<Estimate> {
        let mut parts = parts.peekable();
        parts.peek()?;
        Some(Estimate::blend(parts.map(|part| (part, 1.0))))
    }

    pub fn scaled(self, factor: f64) -> Estimate {
        Estimate::with_error(self.value * factor, self.error() * factor.abs())
    }

    /// An even share of the same fights, which has the widest interval.
    pub fn at_half(self) -> Estimate {
        Estimate { value: 0.5, ..self }
    }

    /// The share of the others.
    pub fn complement(self) -> Estimate {
        Estimate { value: 1.0 - self.value, ..self }
    }

    /// Wilson's interval for a share, Student's for a mean, and the normal one for anything else.
    pub fn interval_at(self, z: f64) -> [f64; 2] {
        let p = self.value;
        match self.spread {
            Spread::Error(error) => [p - z * error, p + z * error],
            Spread::Sampled { error, fights } => {
                let reach = t_like(z, fights - 1.0) * error;
                [p - reach, p + reach]
            }
            Spread::Share(n) => {
                let centre = p + z * z / (2.0 * n);
                let reach = z * (p * (1.0 - p) / n + z * z / (4.0 * n * n)).sqrt();
                let end = |sign: f64| (centre + sign * reach) / (1.0 + z * z / n);
                [if p == 0.0 { 0.0 } else { end(-1.0) }, if p == 1.0 { 1.0 } else { end(1.0) }]
            }
        }
    }

    pub fn interval(self) -> [f64; 2] {
        self.interval_at(Z95)
    }

    /// The interval of a figure that lies between 0 and 1.
    pub fn share_interval(self) -> [f64; 2] {
        self.interval().map(|end| end.clamp(0.0, 1.0))
    }

    pub fn half_width(self) -> f64 {
        let [low, high] = self.interval();
        (high - low) / 2.0
    }

    pub fn error(self) -> f64 {
        self.half_width() / Z95
    }

    /// How much more this is than `other`, which comes from other fights.
    pub fn minus(self, other: Estimate) -> Difference {
        Difference(self, other)
    }

    /// The same, for figures that come from the same dice. Their errors are added, which holds however they go together.
    pub fn minus_related(self, other: Estimate) -> Difference {
        Difference(
            Estimate::with_error(self.value, self.error() + other.error()),
            Estimate::with_error(other.value, 0.0),
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Difference(Estimate, Estimate);

/// Exact figures that are closer than this differ only by rounding.
const ROUNDING: f64 = 1e-11;

impl Difference {
    /// A figure less itself.
    pub const NONE: Difference = {
        let zero = Estimate { value: 0.0, spread: Spread::Error(0.0) };
        Difference(zero, zero)
    };

    pub fn value(self) -> f64 {
        Some(self.0.value - self.1.value).filter(|difference| difference.abs() > ROUNDING).unwrap_or(0.0)
    }

    /// Newcombe's interval: each end takes the nearer ends of the two intervals, added in squares.
    pub fn interval_at(self, z: f64) -> [f64; 2] {
        let [x_low, x_high] = self.0.interval_at(z);
        let [y_low, y_high] = self.1.interval_at(z);
        let x = self.0.value;
        let y = self.1.value;
        let reach = |one: f64, other: f64| (one * one + other * other).sqrt();
        [self.value() - reach(x - x_low, y_high - y), self.value() + reach(x_high - x, y - y_low)]
    }

    pub fn interval(self) -> [f64; 2] {
        self.interval_at(Z95)
    }

    pub fn half_width(self) -> f64 {
        let [low, high] = self.interval();
        (high - low) / 2.0
    }

    pub fn clearly_more(self, z: f64) -> bool {
        self.interval_at(z)[0] > 0.0
    }

    pub fn clearly_less(self, z: f64) -> bool {
        self.interval_at(z)[1] < 0.0
    }

    pub fn is_clear(self, z: f64) -> bool {
        self.clearly_more(z) || self.clearly_less(z)
    }

    /// Itself, if it is clear at `z`.
    pub fn if_clear(self, z: f64) -> Option<Difference> {
        self.is_clear(z).then_some(self)
    }

    /// Orders by size, whatever the sign.
    pub fn cmp_size(self, other: Difference) -> std::cmp::Ordering {
        self.value().abs().total_cmp(&other.value().abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close([low, high]: [f64; 2], wanted: [f64; 2]) -> bool {
        (low - wanted[0]).abs() < 5e-5 && (high - wanted[1]).abs() < 5e-5
    }

    // The worked examples of Newcombe's two papers of 1998.
    #[test]
    fn intervals_match_published_ones() {
        let share = |count: f64, of: f64| Estimate::share(count / of, Some(of));
        assert!(close(share(81.0, 263.0).interval(), [0.2553, 0.3662]));
        assert!(close(share(0.0, 20.0).interval(), [0.0, 0.1611]));
        assert!(close(share(20.0, 20.0).interval(), [0.8389, 1.0]));
        assert!(close(share(56.0, 70.0).minus(share(48.0, 80.0)).interval(), [0.0524, 0.3339]));
        assert!(close([z_among(1), z_among(5)], [Z95, 2.5758]));
    }
}

//! Axes: round numbers that take in the data, and labels that keep clear of each other.

use super::canvas::{Canvas, MARGIN};
use super::style::{Align, Style};

/// Round values from one end of an axis to the other.
pub struct Axis {
    pub ticks: Vec<(f64, String)>,
    pub low: f64,
    pub high: f64,
}

impl Axis {
    /// An axis of about `steps` steps, none smaller than `finest`, around `values`.
    pub fn around(values: impl Iterator<Item = f64>, steps: f64, finest: f64) -> Axis {
        let (low, high) = values
            .filter(|value| value.is_finite())
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));

        let (low, high) = if low > high {
            (0.0, 1.0)
        } else if high - low < 1e-9 {
            (low, low + 1.0)
        } else {
            (low, high)
        };

        let wanted = ((high - low) / steps.max(1.0)).max(finest);
        let sizes = (-10..19)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit * libm::exp10(power.into()), power)));

        let (step, power) =
            sizes.into_iter().find(|&(step, _)| step >= wanted * 0.999).unwrap_or((wanted, 0));
        let first = (low / step + 1e-9).floor() as i64;
        let last = (high / step - 1e-9).ceil() as i64;
        let tick = |n: i64| (n as f64 * step, format!("{:.*}", (-power).max(0) as usize, n as f64 * step));
        Axis {
            ticks: (first..=last.max(first + 1)).map(tick).collect(),
            low: first as f64 * step,
            high: last.max(first + 1) as f64 * step,
        }
    }

    /// Where `value` lies between `from` and `to` on the page.
    pub fn place(&self, value: f64, [from, to]: [f64; 2]) -> f64 {
        from + (to - from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn labels(&self, span: [f64; 2]) -> Vec<(f64, &str)> {
        self.ticks.iter().map(|(value, text)| (self.place(*value, span), text.as_str())).collect()
    }
}

/// The longest that an upright label gets before it wraps or is cut.
const UPRIGHT: f64 = 290.0;

/// Adds evenly spaced labels at the foot of the page. Names wrap or turn upright to fit. Numbers, and
/// names that are too many even then, are thinned out.
pub fn label_across(canvas: &mut Canvas, labels: &[(f64, &str)]) {
    let style = Style::SMALL;
    let gap = if let [first, second, ..] = labels { second.0 - first.0 } else { canvas.width / 3.0 };
    let room = labels.iter().map(|(x, _)| 2.0 * x.min(canvas.width - x) - MARGIN).fold(gap - 6.0, f64::min);
    let numbers = labels.iter().all(|(_, text)| text.replace(',', "").parse::<f64>().is_ok());
    let level = numbers || style.widest(labels.iter().flat_map(|(_, text)| text.split_whitespace())) <= room;
    let needed =
        if numbers { style.widest(labels.iter().map(|(_, text)| text)) + 8.0 } else { style.line_height() };
    let mut height: f64 = 0.0;
    for &(x, text) in labels.iter().step_by((needed / gap).ceil().max(1.0) as usize) {
        if level {
            let lines = style.wrap(text, if numbers { f64::MAX } else { room });
            let tall = lines.len() as f64 * style.line_height();
            let half = style.widest(&lines) / 2.0;
            canvas.block(
                (x.min(canvas.width - half).max(half), canvas.height + 4.0 + tall / 2.0),
                &lines,
                style,
                Align::Centre,
            );

            height = height.max(tall);
        } else {
            let most = (gap.min(2.0 * x.min(canvas.width - x)) / style.line_height()).max(1.0) as usize;
            let mut lines = style.wrap(text, UPRIGHT / most.min(2) as f64);
            if lines.len() > most {
                lines = style.wrap(text, 2.0 * UPRIGHT);
                if lines.len() > most {
                    lines.truncate(most);
                    lines[most - 1].push('…');
                }
            }

            canvas.block((x, canvas.height + 6.0), &lines, style, Align::Upward);
            height = height.max(style.widest(&lines) + 2.0);
        }
    }

    canvas.height += height + 8.0;
}

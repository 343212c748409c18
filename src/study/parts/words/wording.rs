//! Figures and names in words, with only the digits that were earned.

use itertools::Itertools;

use super::size::{FELT, is_small};
use crate::prose::{counted, decimal, with_sign};
use crate::rules::Side;
use crate::run::{Figures, Loophole};
use crate::scenario::Figure;
use crate::stats::{Difference, Estimate, Z95};
use crate::study::odds::Odds;

/// The decimals that a figure with this half-interval has earned: the last is about the size of its error.
fn decimals(half_width: f64) -> usize {
    if half_width > 0.0 { (-libm::log10(half_width) - 0.1).ceil().clamp(0.0, 4.0) as usize } else { 4 }
}

pub fn number(estimate: Estimate) -> String {
    if estimate.value == 0.0 {
        return "0".to_string();
    }

    decimal(estimate.value, decimals(estimate.half_width()).min(2))
}

/// Shares of the same fights get the same decimals: those that a share of a half has earned.
fn percent_decimals(share: Estimate) -> usize {
    decimals(100.0 * share.at_half().half_width())
}

/// A share that is not quite none or all never rounds to that.
pub fn percent(share: Estimate) -> String {
    let decimals = percent_decimals(share);
    let percent = 100.0 * share.value;
    let step = libm::exp10(-(decimals as f64));
    match percent {
        0.0 => "0%".to_string(),
        _ if percent < step / 2.0 => format!("<{step:.decimals$}%"),
        _ if percent < 100.0 - 1e-9 && percent > 100.0 - step / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - step)
        }
        _ => format!("{percent:.decimals$}%"),
    }
}

/// A share for a sentence or a chart, with one decimal at the most.
pub fn rough(share: Estimate) -> String {
    percent(Estimate::with_error(share.value, share.at_half().error().max(0.0005)))
}

/// A share for an answer, in whole percent.
pub fn whole(share: Estimate) -> String {
    percent(Estimate::with_error(share.value, 0.01))
}

/// "14%", or "between 6% and 14%"
pub fn span(figures: impl IntoIterator<Item = Estimate>, words: impl Fn(Estimate) -> String) -> String {
    ends(figures, words, |low, high| format!("between {low} and {high}"))
}

/// The same, as "4 to 5".
pub fn range(figures: impl IntoIterator<Item = Estimate>, words: impl Fn(Estimate) -> String) -> String {
    ends(figures, words, |low, high| format!("{low} to {high}"))
}

fn ends(
    figures: impl IntoIterator<Item = Estimate>,
    words: impl Fn(Estimate) -> String,
    both: fn(String, String) -> String,
) -> String {
    let ends = figures.into_iter().minmax_by(|one, other| one.value.total_cmp(&other.value)).into_option();

    match ends.map(|(low, high)| [low, high].map(&words)) {
        Some([low, high]) if low != high => both(low, high),
        ends => ends.map(|[low, _]| low).unwrap_or_default(),
    }
}

/// The ends of a share's interval, rounded outward. Empty for an exact one.
pub fn interval(share: Estimate) -> String {
    let decimals = percent_decimals(share);
    let [low, high] = share.share_interval();
    let unit = libm::exp10(decimals as f64);
    let from = (100.0 * low * unit).floor() / unit;
    let to = (100.0 * high * unit).ceil() / unit;
    if low == high { String::new() } else { format!("{from:.decimals$} to {to:.decimals$}") }
}

/// How far either of two shares may be off, rounded up. Empty for exact ones.
pub fn margin(shares: [Estimate; 2]) -> String {
    let reach = |share: Estimate| share.share_interval().map(|end| (end - share.value).abs());
    let margin = 100.0 * shares.into_iter().flat_map(reach).fold(0.0, f64::max);

    let decimals = percent_decimals(shares[0]);
    let unit = libm::exp10(decimals as f64);
    if margin > 0.0 { format!("±{:.decimals$}", (margin * unit).ceil() / unit) } else { String::new() }
}

/// A difference times `scale`, with its sign.
pub fn signed(difference: Difference, scale: f64) -> String {
    with_sign(scale * difference.value(), decimals(scale * difference.half_width()).min(3))
}

/// A difference of shares in points, for a chart, with one decimal at the most.
pub fn rough_change(difference: Difference) -> String {
    let error = (difference.half_width() / Z95).max(0.0005);
    signed(Estimate::with_error(difference.value(), error).minus(Estimate::with_error(0.0, 0.0)), 100.0)
}

/// A difference times `scale`, with its sign and half its interval.
pub fn with_margin(difference: Difference, scale: f64) -> String {
    let margin = scale * difference.half_width();
    let decimals = decimals(margin).min(3);
    let text = signed(difference, scale);
    let unit = libm::exp10(decimals as f64);
    if margin > 0.0 { format!("{text} ± {:.decimals$}", (margin * unit).ceil() / unit) } else { text }
}

/// The size of a difference of shares, for a sentence. One that nobody would feel at the table is called small.
pub fn points(difference: Difference) -> String {
    let size = 100.0 * difference.value().abs();
    let decimals = decimals(100.0 * difference.half_width()).min(if size < 0.1 { 3 } else { 1 });
    // A whole 2 might be either side of what is felt.
    let decimals = decimals.max(usize::from(size.round() == 100.0 * FELT));
    let small = if is_small(difference.value()) { "a small " } else { "" };
    with_unit(format!("{small}{size:.decimals$}"), "percentage point")
}

/// "1 round", but "1.0 rounds"
pub fn with_unit(amount: String, unit: &str) -> String {
    let is_one = amount.rsplit(' ').next() == Some("1");
    format!("{amount} {unit}{}", if is_one { "" } else { "s" })
}

/// The name of each side that holds in all of `cases`.
pub fn side_names<'a>(cases: impl IntoIterator<Item = &'a Odds> + Clone) -> [String; 2] {
    Side::ALL.map(|side| {
        let name = cases.clone().into_iter().map(|odds| odds.entry.case.side_name(side)).all_equal_value();
        name.unwrap_or_else(|_| format!("Side {side}"))
    })
}

pub const ADVENTURE_SIDES: [&str; 2] = ["The party", "The foes"];

/// A side's name in the middle of a sentence.
pub fn within(name: &str) -> String {
    if ["Side a", "Side b"].contains(&name) || ADVENTURE_SIDES.contains(&name) {
        name.to_lowercase()
    } else {
        name.to_string()
    }
}

/// One of two words, by the sign of `change`.
pub fn way(change: Difference, up: &'static str, down: &'static str) -> &'static str {
    if change.value() < 0.0 { down } else { up }
}

/// A figure of summary.csv, with its unit.
pub fn measured(figure: Figure, estimate: Estimate) -> String {
    if figure.is_share() {
        rough(estimate)
    } else {
        with_unit(decimal(estimate.value, decimals(estimate.half_width()).min(1)), "round")
    }
}

/// The range that a figure is to lie in, as the user gave it.
pub fn wanted(figure: Figure, between: [f64; 2]) -> String {
    match figure.is_share() {
        true => format!("from {}", between.map(|end| format!("{}%", (1e8 * end).round() / 1e6)).join(" to ")),
        false => format!("from {} rounds", between.iter().join(" to ")),
    }
}

/// Why a figure of length does not count.
pub fn loophole(loophole: Loophole, figures: &Figures) -> String {
    let stalemates = rough(figures.stalemate());

    match loophole {
        Loophole::Stalemates => {
            format!("{stalemates} of fights are stalemates, which that figure leaves out")
        }
        Loophole::LowLimit => {
            format!(
                "{stalemates} of fights are cut short by a limit of {}",
                counted(figures.max_rounds as usize, "round")
            )
        }
    }
}

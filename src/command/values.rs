//! The values of flags that the command line and the workbench both read.

use std::ops::RangeInclusive;

use crate::scenario::text;

pub fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0 to 1, such as 0.75")
}

pub fn scores(range: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let end = |end: &str| u32::try_from(text::score(end.trim_start_matches('=').trim())?).ok();
    let ends = range.split_once("..").and_then(|(low, high)| Some(end(low)?..=end(high)?));
    ends.ok_or("write it like 2..15, the lowest first")
}

pub fn credits(amount: &str) -> Result<u64, &'static str> {
    text::price(amount)
        .and_then(|credits| credits.try_into().ok())
        .ok_or("give a whole number of credits, such as 500")
}

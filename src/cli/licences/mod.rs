//! `fracas licences`

/// `.ci/licences.py` makes `crates.txt`.
pub const ALL: &str = concat!(
    "fracas is under the MIT or the Apache 2.0 licence. It includes the work below.\n",
    "The page that `fracas web` writes includes more, which it shows under Share.\n\n",
    include_str!("crates.txt"),
);

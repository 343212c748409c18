//! Puts the shards of a run together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::earlier;
use super::run_file::refused;
use super::tally_file::TallyFile;
use crate::error::{Error, Result};
use crate::order::Ordered;
use crate::run::blocks::Shard;
use crate::study::inquiry::AnyInquiry;

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).ordered()
}

/// The file `source`, or else the shard files in that folder and in the folders directly inside it.
fn shard_files(source: &Path) -> Result<Vec<PathBuf>> {
    if !source.is_dir() {
        return Ok(vec![source.to_path_buf()]);
    }

    let one_deeper =
        paths_in(source).flat_map(|path| if path.is_dir() { paths_in(&path).collect() } else { vec![path] });
    let found = one_deeper.filter(|path| TallyFile::is_shard(path)).collect_vec();
    if found.is_empty() {
        let help = "name the folders that runs with --shard wrote to";
        return Err(refused(source, "there is no shard file in this folder", help));
    }

    Ok(found)
}

fn refuse_missing(of: u64, seen: &BTreeMap<u64, &PathBuf>) -> Result<()> {
    let missing = (1..=of)
        .filter(|number| !seen.contains_key(number))
        .map(|number| Shard { number, of })
        .take(20)
        .collect_vec();
    let Some(first) = missing.first() else { return Ok(()) };

    let help = format!("run the command with --shard {first}, and merge again");
    Err(Error::input(format!("missing shard {}", missing.iter().join(", ")), help))
}

/// A whole run with its tallies, from the files or folders that hold its shards.
pub fn merge(sources: &[PathBuf]) -> Result<Box<dyn AnyInquiry>> {
    let paths: Vec<PathBuf> = sources.iter().map(|source| shard_files(source)).flatten_ok().try_collect()?;
    let first = paths
        .first()
        .ok_or_else(|| Error::input("there is nothing to merge", "name the shards' files or folders"))?;

    let TallyFile { mut plan, shard: Shard { of, .. }, progress, stream: first_stream } =
        TallyFile::open(first)?;
    let mut tallies = vec![crate::engine::Tally::default(); progress.len()];
    let mut seen = BTreeMap::new();
    let mut streams = BTreeSet::new();

    for path in &paths {
        let file = TallyFile::open(path)?;
        let shard = file.shard;
        let why_apart = |plan: &dyn AnyInquiry| earlier::why_apart(plan, [first_stream, file.stream]);
        if let Some(why) = why_apart(&*plan).or_else(|| why_apart(&*file.plan)) {
            return Err(Error::input(
                format!("these shards do not go together: {why}"),
                "fight the older shards again",
            ));
        }
        if !earlier::is_same_plan(&*plan, &*file.plan) || shard.of != of {
            let what =
                format!("shard {shard} is foreign: it is not from the same run as {}", first.display());
            return Err(refused(
                path,
                what,
                "all shards need the same command, scenario, seed, -n and number of shards",
            ));
        }
        if let Some(other) = seen.insert(shard.number, path) {
            let what = format!("shard {shard} is repeated: {} holds it too", other.display());
            return Err(refused(path, what, "give each shard once"));
        }
        if !file.is_finished() {
            return Err(refused(
                path,
                format!("shard {shard} is unfinished"),
                "run its command again with --resume",
            ));
        }

        tallies.iter_mut().zip(&file.progress).for_each(|(tally, progress)| tally.merge(&progress.tally));
        streams.extend([file.stream, file.plan.record().stream]);
        // The first shard speaks for all, so that the order of the files does not matter.
        if shard.number == 1 {
            plan = file.plan;
        }
    }

    refuse_missing(of, &seen)?;
    plan.record_mut().keep_tallies(tallies);
    if let [earliest, .., _] = Vec::from_iter(streams)[..] {
        plan.record_mut().note_mixed_dice(earliest);
    }

    Ok(plan)
}

//! Shards add up to the whole run.

use fracas::internal::engine::STREAM_VERSION;

use crate::support::*;

#[test]
fn merged_shards_give_the_bytes_of_the_whole_run() {
    for command in [
        "run firefight -n 40000",
        "compare bar-brawl -n 50001",
        "matrix --weapons club,rifle --ranges long -n 100",
        "tournament --strategies always,never -n 20k",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{command} --out whole"));

        for (shard, out) in [(1, "shards"), (2, "other"), (3, "shards")] {
            desk.ok(&format!("{command} --shard {shard}/3 --out {out}"));
        }

        desk.ok("merge other/shard-2-of-3.tally.json shards --out merged");
        assert_eq!(desk.files("merged"), desk.files("whole"), "{command}");
    }
}

#[test]
fn a_missing_repeated_damaged_or_foreign_shard_is_refused_by_name() {
    let desk = Desk::new();
    for (flags, out) in [
        ("--shard 1/2", "one"),
        ("--shard 2/2", "two"),
        ("--shard 2/2 --seed 9", "alien"),
        ("--shard 2/3", "third"),
    ] {
        desk.ok(&format!("run rifles -n 40k {flags} --out {out}"));
    }

    desk.refuses("merge one", &["missing shard 2/2"]);
    desk.refuses("merge one two two", &["two/shard-2-of-2.tally.json", "repeated"]);
    desk.refuses("merge one alien", &["alien/shard-2-of-2.tally.json", "foreign"]);
    desk.refuses("merge one third", &["foreign"]);
    let shard = desk.read("two/shard-2-of-2.tally.json");
    desk.write("cut.json", &shard[..shard.len() / 2]).refuses("merge one cut.json", &["cut.json", "damaged"]);
    desk.write("edited.json", shard.replace("\"harm\":[[", "\"harm\":[[1"))
        .refuses("merge one edited.json", &["edited.json", "checksum"]);

    desk.write("old.json", shard.replacen(&format!("\"stream\":{STREAM_VERSION}"), "\"stream\":0", 1))
        .refuses("merge one old.json", &["old.json", "damaged"]);
}

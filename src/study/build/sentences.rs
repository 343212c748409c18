//! The strongest builds, in plain words.

use itertools::Itertools;

use super::analyse::{Ranked, Ranking};
use super::plan::Terms;
use crate::claim::Claim;
use crate::prose::{any_listed, grouped, listed};
use crate::rules::Side;
use crate::rules::character::Characteristic;
use crate::study::parts::Names;
use crate::study::parts::words::size::{FELT, is_small};
use crate::study::parts::words::wording::{rough, within};

/// "STR 9, DEX 4 and END 8, with cutlass and cloth"
fn in_full(build: &Ranked, terms: Terms) -> String {
    let scores = Characteristic::ALL.map(|score| format!("{score} {}", build.scores()[score]));
    listed(scores, 3) + &gear(build, terms).map_or(String::new(), |gear| format!(", with {gear}"))
}

fn gear(build: &Ranked, terms: Terms) -> Option<String> {
    let armor = if build.armor() == "none" { "no armor" } else { build.armor() };
    terms.credits.map(|_| format!("{} and {armor}", build.weapon()))
}

/// "9-4-8 with cutlass and cloth"
pub fn in_short(build: &Ranked, terms: Terms) -> String {
    build.scores().iter().join("-")
        + &gear(build, terms).map_or(String::new(), |gear| format!(" with {gear}"))
}

fn budget(ranking: &Ranking, terms: Terms) -> String {
    let credits = terms.credits.map_or(String::new(), |credits| format!(" and Cr{}", grouped(credits)));
    format!("For {} points{credits}", ranking.best().scores().iter().sum::<i32>())
}

pub fn verdict(ranking: &Ranking, terms: Terms) -> Claim {
    let best = ranking.best();
    let start = budget(ranking, terms);
    let build = in_full(best, terms);
    let is_alone = ranking.tied().count() == 1;

    let text = match ranking.played().collect_vec()[..] {
        _ if ranking.builds.len() == 1 => format!("{start} there is only one build: {build}."),
        _ if ranking.tied().count() == ranking.builds.len() => {
            format!("{start}, no build is clearly better than any other.")
        }
        [] => {
            let foe = within(&best.entry.case.side_name(Side::B));
            format!(
                "{start}, the strongest build is {build}. Its win rate against {foe} is {}.",
                rough(best.score)
            )
        }
        [_] if is_alone => format!(
            "{start}, one build beats all the others: {build}. That is a flaw in the rules, since it leaves players no real choice."
        ),
        [_] => format!(
            "{start}, no build beats this one: {build}. Only a few hold it to a draw, which is a flaw in the rules: players have little choice."
        ),
        ref mix => {
            let shares = mix.iter().map(|build| {
                format!("{} ({:.0}%)", in_short(build, terms), 100.0 * build.share().unwrap_or(0.0))
            });
            format!(
                "{start}, no one build beats all the others. The mix that none can beat, as STR-DEX-END, is {}.",
                listed(shares, 4)
            )
        }
    };
    Claim::new(
        text,
        ranking.builds.iter().filter_map(|other| Some((best.lead()? - other.lead()?).at_least(0.0))),
    )
}

/// How the best build moves from the first case to the others.
pub fn movement(rankings: &[Ranking], terms: Terms, names: &Names) -> String {
    // Gear that is not bought may be what varies.
    let has = |ranking: &Ranking, build: &Ranked| {
        ranking.tied().any(|tied| in_short(tied, terms) == in_short(build, terms))
    };
    let is_best_in_all = |build: &&Ranked| rankings.iter().all(|ranking| has(ranking, build));
    let start = budget(&rankings[0], terms);

    match rankings[0].tied().find(is_best_in_all) {
        Some(build) => {
            format!("{start}, one build is as strong as any in every case: {}.", in_full(build, terms))
        }
        None => {
            let first = rankings[0].best();
            let has_moved = |ranking: &&Ranking| !has(ranking, first);
            let moved = rankings.iter().find(has_moved).unwrap_or(&rankings[0]).best();

            let [before, after] =
                [first, moved].map(|best| format!("{} ({})", in_full(best, terms), names.group(&best.entry)));
            format!("{start}, the strongest build moves with the rules. It goes from {before} to {after}.")
        }
    }
}

pub fn dump_stat(ranking: &Ranking) -> Claim {
    let [even, best] = [ranking.most_even(), ranking.best()];
    let [even_wins, best_wins] = [even, best].map(|build| rough(build.score));
    let cost = format!(
        "even split ({}) has a win rate of {even_wins}, and the best {best_wins}",
        even.scores().iter().join("-")
    );
    let gain = best.lead().zip(even.lead()).map(|(best, even)| best - even);

    let Some(neglected) = any_listed(ranking.neglected(), 3) else {
        return "No score is a dump stat: the best build is near an even split.".to_string().into();
    };
    if even.is_tied() {
        return format!("The best build neglects {neglected}, but does not clearly gain by that: an {cost}.")
            .into();
    }
    if is_small(best.score.value - even.score.value) {
        let text =
            format!("The best build neglects {neglected}, but its gain from that is small: an {cost}.");
        return Claim::new(text, gain.map(|gain| gain.between(0.0, FELT)));
    }

    let dumped = match &ranking.leaning(-1.0)[..] {
        [] => format!("The best build neglects {neglected}, though some that tie with it do not."),
        [alone] => format!("{alone} is the dump stat."),
        several => format!("{} are dump stats.", listed(several, 3)),
    };
    let prized = any_listed(ranking.leaning(1.0), 3)
        .map_or(String::new(), |scores| format!(" The points belong in {scores}."));
    Claim::new(format!("{dumped}{prized} An {cost}."), gain.map(|gain| gain.at_least(FELT)))
}

/// Where a weapon's own threshold is why a score stands where it does.
pub fn threshold(best: &Ranked) -> Option<String> {
    let case = &best.entry.case;
    let weapon = &case.sides[Side::A][0].weapon;
    let score = if weapon.is_melee() { Characteristic::Str } else { Characteristic::Dex };
    let own = best.scores()[score];

    let why = match own {
        _ if !case.method.profile().has_stat_dms || case.sides[Side::A][0].carries_several() => return None,
        _ if own == weapon.advantage && weapon.advantage_dm > 0 => {
            format!("earns its DM of {:+}", weapon.advantage_dm)
        }
        _ if own == weapon.required && weapon.required_dm < 0 => {
            format!("escapes its DM of {}", weapon.required_dm)
        }
        _ => return None,
    };
    Some(format!(
        "The best build has {score} {own} for the sake of the {}: that is just what {why}.",
        weapon.name
    ))
}

pub fn ties(ranking: &Ranking, terms: Terms) -> Option<String> {
    let tied = any_listed(ranking.tied().skip(1).map(|build| in_short(build, terms)), 3)?;
    (ranking.played().count() < 2).then(|| format!("Tied with the best, as STR-DEX-END: {tied}."))
}

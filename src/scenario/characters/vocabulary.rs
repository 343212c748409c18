//! The words of Traveller's character sheets that are in no chart.

use super::phrases::bare;
use crate::scenario::gear::catalogue::Charts;

/// Skills whose speciality says which weapon they are for.
const CASCADES: &str =
    "gun combat, blade combat, melee, melee combat, hand combat, fighter, combat, gun, weapon, weapons";

/// What later editions call the skill for a group of weapons. The first is the one that he takes up.
pub const FAMILIES: [(&str, &[&str]); 11] = [
    (
        "pistol, pistols, handgun, handguns, slug pistol, slug pistols",
        &["automatic pistol", "revolver", "body pistol"],
    ),
    ("slug rifle, slug rifles, rifles, rifleman, combat rifleman", &["rifle", "carbine", "automatic rifle"]),
    (
        "slug, slug thrower, slug throwers, slug weapons",
        &[
            "rifle",
            "carbine",
            "automatic rifle",
            "shotgun",
            "submachine gun",
            "automatic pistol",
            "revolver",
            "body pistol",
        ],
    ),
    ("laser, lasers, laser weapons, energy, energy rifle, energy weapons", &["laser rifle", "laser carbine"]),
    ("sub mg", &["submachine gun"]),
    ("large blade, long blade, long blades, slashing weapons", &["sword", "cutlass", "broadsword", "foil"]),
    ("small blade, short blade, short blades, knife", &["dagger", "blade"]),
    ("polearm, polearms", &["halberd", "pike", "spear", "bayonet"]),
    ("bludgeon, bludgeoning weapons", &["club", "cudgel"]),
    ("unarmed combat, hand combat, brawl, hand to hand", &["hands"]),
    ("natural, natural weapons", &["claws", "teeth", "horns", "hooves", "stinger", "thrasher"]),
];

/// The weapon that a skill for a whole class gives one who names no weapon of it.
pub const USUAL_OF_CLASS: [(&str, &str); 2] = [("gun combat", "rifle"), ("blade combat", "blade")];

/// Skills that no method has a use for.
const OTHER_SKILLS: &str = "admin, administration, advocate, air/raft, aircraft, animals, art, astrogation, athletics, \
    atv, battle dress, bribery, broker, carouse, carousing, combat engineer, combat engineering, comms, commo, \
    communications, computer, computers, deception, demolition, demolitions, diplomat, drive, electronic, electronics, \
    engineer, engineering, equestrian, explosives, fa gunner, fleet tactics, flyer, forgery, forward observer, \
    fwd obsv, gambler, gambling, grav vehicle, gravitics, gunner, gunnery, hunting, instruction, interrogation, \
    investigate, jack of all trades, jack of trades, jack o t, jack o' t, jack o' trades, jack o trades, jot, language, \
    legal, liaison, mechanic, mechanical, medic, medical, naval tactics, navigation, persuade, \
    pilot, profession, prospecting, recon, recruiting, science, seafarer, sensors, ship tactics, ship's boat, stealth, \
    steward, streetwise, survival, trade, trader, vacc suit, vehicle, watercraft, zero g, zero g combat";

/// Words that only join others.
const FILLERS: &str = "a, an, and, the, in, with, wearing, wears, has, carries, carrying, armed, his, her, &, +, *, \
    skill, skills, weapon, weapons, armor, armour, equipment, upp";

/// Careers, benefits and goods that say nothing about a fight, though they may stand right beside gear or
/// look like a slip for it.
const GOODS: &str = "navy, marine, marines, army, scout, scouts, merchant, merchants, other, retired, male, female, \
    human, vargr, aslan, tas, years, old, low passage, middle passage, mid passage, high passage, low psg, mid psg, \
    high psg, travellers' aid society, traveller's aid society, retirement pay, pension, scout ship, free trader, \
    watch, instruments, pipe, pipes, clue, mess, claim, lands, clothes, trifle";

const FIGHTING_WORDS: &str = "ac, armor, armored, armour, armoured, attack, av, axe, baton, blade, blaster, bow, \
    brawling, cannon, carbine, combat, crossbow, damage, defence, defense, dm, dodge, dress, fgmp, fighter, flak, \
    flee, gauss, grenade, gun, handgun, helmet, hits, hp, infighting, initiative, knife, laser, launcher, lifeblood, \
    lmg, acr, mace, machete, martial, melee, morale, pgmp, pistol, protection, rapier, rifle, saber, sabre, shield, \
    shotgun, snub, staff, stamina, stunner, suit, sword, tactic, vest, weapon, whip, wound, wounded, wounds";

/// A name without its spaces and dots, and with `Cbt` spelled out, so that `GunCbt` is `gun combat`.
pub fn squashed(name: &str) -> String {
    let letters = name.to_lowercase().replace([' ', '-', '_', '.', ':'], "");
    letters.replace("cmbt", "combat").replace("cbt", "combat")
}

pub fn has(list: &str, name: &str) -> bool {
    let name = squashed(name);
    list.split(", ").any(|known| known.bytes().filter(|&letter| letter != b' ').eq(name.bytes()))
}

pub fn is_cascade(name: &str) -> bool {
    has(CASCADES, name)
}

/// Whether a skill may follow it with no colon between.
pub fn is_label(word: &str) -> bool {
    has("skill, skills, expertise, training, proficiency, proficiencies", word)
}

pub fn is_other_skill(name: &str) -> bool {
    has(OTHER_SKILLS, name)
}

pub fn is_filler(word: &str) -> bool {
    has(FILLERS, word) || squashed(word).is_empty()
}

/// Also in the plural.
pub fn is_goods(name: &str) -> bool {
    has(GOODS, name) || name.strip_suffix('s').is_some_and(|name| has(GOODS, name))
}

/// Such as `25kg`, `9mm`, `2nd` or `TL12`.
pub fn is_measure(word: &str) -> bool {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || ",.".contains(c));
    // As capitals, single letters are scores of a UPP.
    let is_unit = has("kg, kgs, km, cm, mm, lb, lbs, ft, yr, yrs, st, nd, rd, th, ton, tons, kph, cr", unit)
        || ["m", "g", "t", "k"].contains(&unit);
    let is_tech_level = bare(word).strip_prefix("tl").is_some_and(super::phrases::is_number);

    unit.len() < word.len() && is_unit || is_tech_level
}

/// Whether any word of `text` has to do with fighting, or is gear.
pub fn sounds_like_a_fight(text: &str, charts: &Charts) -> bool {
    let fights = |word: &str| {
        has(FIGHTING_WORDS, word)
            || charts.weapons.get(word).is_some()
            || charts.armors.get(word).is_some()
            || charts.qualities.get(word).is_some()
    };
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !has("none, nothing", word));

    words.any(|word| fights(word) || word.strip_suffix('s').is_some_and(fights))
}

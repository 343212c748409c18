//! What follows the scores: skills, weapons, an armor and goods, with or without commas.

use itertools::Itertools;

use super::head::HOW_TO_COUNT;
use super::{Item, Reader};
use crate::error::Problem;
use crate::rules::plain_name;
use crate::scenario::characters::phrases::{Heading, Level, Mark, Part, Token, bare, is_number};
use crate::scenario::characters::skills::{LEADER, Skill};
use crate::scenario::characters::{phrases, rolls, vocabulary};
use crate::scenario::keys;
use crate::scenario::read::node::Node;
use crate::scenario::read::text;

/// No name of gear has more words.
const MOST_WORDS: usize = 8;
/// Shorter words are too often near some name by chance.
const SHORTEST_SLIP: usize = 4;

pub(super) const HOW_TO_NAME: &str = "if he fights with it, name a weapon or an armor of the charts, or a quality between commas, or give a key as key=value";

/// Some words, as they were understood.
enum Run {
    Gear(Item),
    /// They are known, and are no gear.
    Other(Item),
    Filler,
    Unknown(String),
}

impl Reader<'_> {
    pub(super) fn gear(&self, name: &str) -> Option<Item> {
        let name = bare(name).replace("no armor", "none").replace("no armour", "none");
        let find = |name: &str| {
            let weapon = self.charts.weapons.get(name).map(|weapon| Item::Weapon(weapon.name.clone()));
            weapon.or_else(|| Some(Item::Armor(self.charts.armors.get(name)?.name.clone())))
        };

        // Jacks and cloths are no armor.
        let singular = || find(name.strip_suffix('s')?).filter(|gear| matches!(gear, Item::Weapon(_)));
        find(&name).or_else(singular)
    }

    /// Reads words that have no level, the longest name first.
    fn runs(&self, mut words: &[String]) -> Vec<Run> {
        let mut runs = Vec::new();

        while let [first, ..] = words {
            let named = (1..=words.len().min(MOST_WORDS)).rev().find_map(|length| {
                let name = words[..length].join(" ");
                let goods =
                    || vocabulary::is_goods(&name).then(|| Run::Other(Item::PassedOver(name.clone())));
                Some((length, self.gear(&name).map(Run::Gear).or_else(goods)?))
            });

            // A combat shotgun or a battle sword is no armor.
            let qualifies_weapon = vocabulary::has("combat, battle", first)
                && (2..=words.len().min(MOST_WORDS))
                    .any(|end| self.charts.weapons.get(&words[1..end].join(" ")).is_some());
            let named = named.filter(|&(length, _)| length > 1 || !qualifies_weapon);

            let (length, run) = named.unwrap_or_else(|| match first {
                word if vocabulary::is_filler(word) => (1, Run::Filler),
                word if vocabulary::is_measure(word) || is_number(word) => {
                    (1, Run::Other(Item::PassedOver(word.clone())))
                }
                word if word.starts_with(|c: char| c.is_ascii_digit()) && text::damage(word).is_some() => {
                    (1, Run::Other(Item::Damage(word.clone())))
                }
                word => (1, Run::Unknown(word.clone())),
            });
            runs.push(run);
            words = &words[length..];
        }

        runs
    }

    /// The gear of a phrase that is nothing else. A user's own may have digits or brackets in its name.
    pub(super) fn all_gear(&self, phrase: &[Token]) -> Option<Vec<Item>> {
        let words = phrases::typed(phrase).split(' ').map(String::from).collect_vec();
        let gear = |run| match run {
            Run::Gear(gear) => Some(Some(gear)),
            Run::Filler => Some(None),
            _ => None,
        };

        let gear: Vec<Option<Item>> = self.runs(&words).into_iter().map(gear).collect::<Option<_>>()?;
        Some(gear.into_iter().flatten().collect())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.charts.weapons.names().chain(self.charts.armors.names())
    }

    /// Refuses words that are a slip for the name of some gear.
    fn refuse_slip(&self, typed: &str) -> Result<(), Problem> {
        let plain = plain_name(&bare(typed));
        let is_slip_for = |name: &&str| {
            let name = plain_name(name);
            // A pack is no jack: few slips are in the first letter.
            let starts_alike = name.chars().next() == plain.chars().next() || name.len() > 5;
            let allowed = if name.len() >= 8 { 2 } else { 1 };

            starts_alike
                && name.len() >= SHORTEST_SLIP
                && name.len().abs_diff(plain.len()) <= allowed
                && !vocabulary::has("none, nothing", &name)
                && strsim::damerau_levenshtein(&name, &plain) <= allowed
        };

        match self.names().find(is_slip_for) {
            Some(near) => Err(self
                .place
                .problem(format!("unknown weapon or armor `{typed}`"), format!("did you mean `{near}`?"))),
            None => Ok(()),
        }
    }

    fn goods(&self, typed: String) -> Item {
        let is_long_slip = |word: &str| {
            word.len() > SHORTEST_SLIP && !vocabulary::is_goods(word) && self.refuse_slip(word).is_err()
        };
        let is_hits =
            |word: &str| word.split_once('/').is_some_and(|(one, other)| is_number(one) && is_number(other));
        let is_doubtful = vocabulary::sounds_like_a_fight(&typed, self.charts)
            || typed.split(' ').any(|word| is_long_slip(word) || is_hits(word));

        if is_doubtful { Item::doubtful(typed, HOW_TO_NAME) } else { Item::PassedOver(typed) }
    }

    /// Words with no level. Gear right beside an unknown word is part of another name, as in Rifle Scope.
    fn read_words(&self, part: &Part, items: &mut Vec<Item>) -> Result<(), Problem> {
        let name = part.name();
        if Skill::of(part, self.charts) == Some(Skill::Named(LEADER.to_string())) {
            items.push(Item::Skill(Part {
                level: Some(Level { digits: "1".into(), mark: Mark::Dash }),
                ..part.clone()
            }));
            return Ok(());
        }
        if self.gear(&name).is_none() && matches!(Skill::of(part, self.charts), Some(Skill::Named(_))) {
            return Err(match self.refuse_slip(&name) {
                Err(slip) => slip,
                Ok(()) => {
                    self.place.problem(format!("the skill `{name}` has no level"), "write it like Brawling-1")
                }
            });
        }

        let runs = self.runs(&part.words);
        let is_unknown = |run: &Run| matches!(run, Run::Unknown(_));
        if runs.iter().any(is_unknown) {
            self.refuse_slip(&name)?;
        }
        for unknown in runs.split(|run| !is_unknown(run)).filter(|unknown| !unknown.is_empty()) {
            self.refuse_slip(&unknown.iter().map(Run::text).join(" "))?;
        }

        let stretches = || runs.split(|run| matches!(run, Run::Filler | Run::Other(_)));
        let has_gear = stretches().any(|stretch| !stretch.is_empty() && !stretch.iter().any(is_unknown));
        if !has_gear {
            match &runs[..] {
                [Run::Other(item)] if part.times.is_none() => items.push(item.clone()),
                [Run::Filler] if !vocabulary::sounds_like_a_fight(&name, self.charts) => {}
                _ => items.push(self.goods(part.to_string())),
            }
            return Ok(());
        }

        for stretch in stretches() {
            match stretch.iter().any(is_unknown) {
                true => items.push(self.goods(stretch.iter().map(Run::text).join(" "))),
                false => items.extend(stretch.iter().filter_map(Run::item)),
            }
        }
        items.extend(runs.iter().filter(|run| matches!(run, Run::Other(_))).filter_map(Run::item));
        Ok(())
    }

    /// Gear with a figure after it, such as `cloth-1`, `Cloth 5` or `teeth+1`. A weapon's level is a skill.
    fn gear_with_figure(&self, part: &Part, level: &Level, heading: Option<Heading>) -> Option<Vec<Item>> {
        let name = part.words.iter().skip_while(|word| vocabulary::is_filler(word)).join(" ");
        let gear = self.gear(&name).filter(|_| part.speciality.is_none())?;
        let figure = Part { level: Some(level.clone()), ..Part::default() };

        let help = match &gear {
            Item::Armor(name) => {
                let is_skill =
                    vocabulary::is_other_skill(name) || vocabulary::squashed(name).starts_with("combat");
                if is_skill && heading != Some(Heading::Armor) {
                    return None;
                }

                let values = self.charts.armors.get(name)?.av;
                if level.mark != Mark::Dash && level.digits.parse().is_ok_and(|value| values.contains(&value))
                {
                    return Some(vec![gear]);
                }
                format!("he wears {name} as its chart has it. To change that, set armors.{name}.av")
            }
            Item::Weapon(name)
                if level.mark == Mark::Plus
                    || level.mark == Mark::Brackets && heading != Some(Heading::Skills) =>
            {
                format!("he has the {name} as its chart has it. For a skill, write it like {name}-1")
            }
            _ => return None,
        };

        Some(vec![gear, Item::doubtful(format!("{figure} after {name}"), help)])
    }

    /// What stands before a skill, up to the end of its label. Any gear there counts.
    fn read_label(&self, words: &[String], items: &mut Vec<Item>) -> Result<(), Problem> {
        let ends_in_gear = matches!(self.runs(words).last(), Some(Run::Gear(_)));
        let words = words[..words.len() - usize::from(!ends_in_gear)].to_vec();

        if words.is_empty() { Ok(()) } else { self.read_words(&Part { words, ..Part::default() }, items) }
    }

    /// Words with a level. Gear may come right before a skill that is known, but is never part of one.
    fn read_levelled(
        &self,
        part: &Part,
        level: &Level,
        heading: Option<Heading>,
        items: &mut Vec<Item>,
    ) -> Result<(), Problem> {
        if let Some(length) = part.label()
            && let skill = part.after(length)
            && (Skill::of(&skill, self.charts).is_some() || vocabulary::is_other_skill(&skill.name()))
        {
            self.read_label(&part.words[..length], items)?;
            return self.read_levelled(&skill, level, heading, items);
        }

        for cut in 0..part.words.len().min(2 * MOST_WORDS) {
            let last = part.after(cut);
            let is_skill = level.mark != Mark::Plus
                && (Skill::of(&last, self.charts).is_some() || vocabulary::is_other_skill(&last.name()));
            let Some(found) =
                self.gear_with_figure(&last, level, heading).or(is_skill.then(|| vec![Item::Skill(last)]))
            else {
                continue;
            };

            // Combat Medic-1 is one skill, though `combat` is short for an armor.
            let before = Part { words: part.words[..cut].to_vec(), ..Part::default() };
            let is_known = !self.runs(&before.words).iter().any(|run| matches!(run, Run::Unknown(_)));
            if is_known && before.words.last().is_none_or(|word| !vocabulary::is_cascade(word)) {
                if cut > 0 {
                    self.read_words(&before, items)?;
                }
                items.extend(found);
                return Ok(());
            }
        }

        let is_skill =
            level.mark == Mark::Dash || heading == Some(Heading::Skills) && level.mark != Mark::Plus;
        if is_skill {
            items.push(Item::Skill(part.clone()));
        } else {
            self.refuse_slip(&part.name())?;
            items.push(self.goods(part.to_string()));
        }
        Ok(())
    }

    fn read_part(&self, part: &Part, heading: Option<Heading>, items: &mut Vec<Item>) -> Result<(), Problem> {
        let start = items.len();
        match (&part.level, &part.times) {
            (_, Some(count)) if part.words.is_empty() => items.push(Item::key(keys::COUNT.name, count)),
            (Some(level), _) => {
                self.read_levelled(&Part { times: None, ..part.clone() }, level, heading, items)?
            }
            (None, _) => self.read_words(part, items)?,
        }

        let is_used = items[start..]
            .iter()
            .any(|item| matches!(item, Item::Weapon(_) | Item::Armor(_) | Item::Skill(_)));
        if let Some(count) = part.times.as_ref().filter(|_| is_used && heading != Some(Heading::Goods)) {
            items.push(Item::doubtful(format!("x{count}"), HOW_TO_COUNT));
        }
        Ok(())
    }

    /// Such as `dagger or cutlass`, which is rolled for.
    fn choice_of_gear(&self, phrase: &[Token]) -> Result<Option<Item>, Problem> {
        let typed = phrases::typed(phrase);
        let choices = rolls::choices(&typed);
        let Some(gear) = choices.iter().find_map(|name| self.gear(name)).filter(|_| choices.len() > 1) else {
            return Ok(None);
        };

        if let Some(stray) = choices.iter().find(|name| self.gear(name).is_none()) {
            self.refuse_slip(stray)?;
            let help =
                "set a choice apart with commas, as in \"rolled Brawling-1, hands or club, none or jack\"";
            return Err(self
                .place
                .problem(format!("`{stray}` in the choice `{typed}` is no weapon or armor"), help));
        }
        let key = if matches!(gear, Item::Armor(_)) { keys::ARMOR } else { keys::WEAPON };
        Ok(Some(Item::key(key.name, typed)))
    }

    /// A phrase that is just a quality, unless it is a skill or is listed among other things.
    fn quality(&self, phrase: &[Token], heading: Option<Heading>) -> Result<Option<Item>, Problem> {
        let qualities = &self.charts.qualities;
        let item = Node::new(phrases::typed(phrase), self.place);
        let is_skill = || phrases::parts(phrase).iter().any(|part| Skill::of(part, self.charts).is_some());

        match heading {
            None | Some(Heading::Qualities) if !is_skill() => match qualities.held(&item)? {
                None if heading.is_some() => Err(qualities.unknown(&item)),
                held => Ok(held.map(|held| Item::Quality(held.to_string()))),
            },
            _ => Ok(None),
        }
    }

    fn read_phrase(&self, phrase: &[Token], heading: Option<Heading>) -> Result<Vec<Item>, Problem> {
        if heading == Some(Heading::Name) {
            return Ok(vec![Item::key(keys::NAME.name, phrases::typed(phrase))]);
        }

        if let Some(choice) = self.choice_of_gear(phrase)? {
            return Ok(vec![choice]);
        }

        let mut items = self.all_gear(phrase).unwrap_or_default();
        if items.is_empty() {
            items.extend(self.quality(phrase, heading)?);
        }
        if items.is_empty() {
            phrases::parts(phrase).iter().try_for_each(|part| self.read_part(part, heading, &mut items))?;
        }

        let is_gear = |item: &Item| matches!(item, Item::Weapon(_) | Item::Armor(_) | Item::Skill(_));
        let is_unknown = !items.is_empty() && !items.iter().any(is_gear);
        match heading {
            Some(Heading::Weapon) if is_unknown => {
                Err(self.place.unknown("weapon", &phrases::typed(phrase), self.charts.weapons.names()))
            }
            Some(Heading::Armor) if is_unknown => {
                Err(self.place.unknown("armor", &phrases::typed(phrase), self.charts.armors.names()))
            }
            _ => Ok(items),
        }
    }

    pub(super) fn read_kit(&self, tokens: &[Token], items: &mut Vec<Item>) -> Result<(), Problem> {
        let tokens = phrases::balanced(tokens);
        let mut heading = None;

        for phrase in phrases::phrases(&tokens) {
            if let Token::Heading(new) = phrase[0] {
                heading = Some(new);
            }
            if let [Token::Heading(_)] = phrase {
                continue;
            }

            for item in self.read_phrase(phrase, heading)? {
                match item {
                    // As in `Weapons: none`.
                    Item::Armor(name)
                        if name == self.charts.armors.row(0).name
                            && heading.is_some_and(|heading| heading != Heading::Armor) => {}
                    item => items.push(item),
                }
            }

            // A list goes on, but a name, a weapon or an armor is one phrase.
            heading = heading
                .filter(|heading| matches!(heading, Heading::Skills | Heading::Qualities | Heading::Goods));
        }

        Ok(())
    }
}

impl Run {
    fn item(&self) -> Option<Item> {
        if let Run::Gear(item) | Run::Other(item) = self { Some(item.clone()) } else { None }
    }

    fn text(&self) -> &str {
        match self {
            Run::Unknown(text) | Run::Gear(Item::Weapon(text) | Item::Armor(text)) => text,
            _ => "",
        }
    }
}

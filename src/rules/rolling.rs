//! Rolls a fighter up, in every lane.

use super::numbers::{self, *};
use super::rolled::{Rating, Rolled, Throw};
use super::{Body, Case, Combatant, Event, Fighter, Lanes, Table, Where};

/// His numbers with each item of one choice.
struct Options {
    figures: Vec<Figures>,
    /// The places of those that depend on it.
    differing: Set,
}

impl Options {
    fn of(case: &Case, seat: usize, options: impl Iterator<Item = Combatant>) -> Options {
        let figures: Vec<Figures> = options.map(|who| numbers::figures(case, seat, &who)).collect();
        let differing = figures.iter().fold(Set::NONE, |set, other| set | Set::differing(other, &figures[0]));

        // These are worked out again for each attack.
        Options { figures, differing: differing.without(Set::of(&[WORN_ATTACK_DM, WORN_DAMAGE_DM])) }
    }

    /// Gives him the numbers of the item at each lane's place.
    #[inline(always)]
    fn adopt<L: Lanes>(&self, fighter: &mut Fighter<L>, places: L) {
        for (place, figures) in (0..).zip(&self.figures) {
            let is_chosen = places.is(place);
            for number in self.differing.places() {
                fighter.numbers[number] =
                    L::select(is_chosen, places.splat(figures[number]), fighter.numbers[number]);
            }
        }
    }
}

/// How to roll up one member.
pub struct Recipe {
    weapons: Options,
    armors: Options,
    /// For each level from 0, if it is thrown for.
    skills: Options,
    /// The numbers that differ from one fight to the next.
    pub varying: Set,
}

impl Recipe {
    pub fn of(case: &Case, seat: usize, who: &Combatant) -> Recipe {
        let is_thrown = |rating: Rating| !who.rolls().ratings[rating].is_empty();
        let with_armor = |armor| who.turned_out(Rolled { armor, ..who.as_he_stands() });
        let with_skill = |skill| Combatant { skill, ..who.clone() };

        let weapons = Options::of(case, seat, who.with_each_weapon());
        let armors = Options::of(case, seat, (0..who.rolls().armors.len() as i32).map(with_armor));
        let skills =
            Options::of(case, seat, (0..=who.skill).filter(|_| is_thrown(Rating::Skill)).map(with_skill));

        let mut scores = Set::of(&[INT]).when(is_thrown(Rating::Int));
        for (score, rating) in Rating::ALL[..BODY.count()].iter().enumerate() {
            scores |= Set::of(&[FULL.nth(score), AT_START.nth(score), FULL_TOTAL]).when(is_thrown(*rating));
        }

        let varying = scores & case.numbers_used() | weapons.differing | armors.differing | skills.differing;
        Recipe { weapons, armors, skills, varying }
    }

    /// Gives him the numbers of the gear and the skill that he has rolled.
    #[inline(always)]
    pub fn dress<L: Lanes>(&self, fighter: &mut Fighter<L>) {
        for (place, options) in [&self.weapons, &self.armors, &self.skills].into_iter().enumerate() {
            options.adopt(fighter, fighter[ROLLED.nth(place)]);
        }
    }

    /// Throws for all that he rolls. No player sees these dice.
    #[inline(always)]
    pub fn roll<T: Table>(
        &self,
        table: &mut T,
        fighter: &mut Fighter<T::L>,
        active: Where<T>,
    ) -> Rolled<T::L> {
        let who = &fighter.among[0];
        let rolls = who.rolls();

        let weapon = choose(table, rolls.weapons.len(), active);
        let armor = choose(table, rolls.armors.len(), active);

        let mut ratings = [weapon; Rating::COUNT];
        for rating in Rating::ALL {
            ratings[rating] = table.number(who.rating(rating));
        }
        for (place, armament) in (0..).zip(&rolls.weapons) {
            ratings[Rating::Skill] =
                T::L::select(weapon.is(place), table.number(armament.skill), ratings[Rating::Skill]);
        }
        for rating in Rating::ALL {
            if !rolls.ratings[rating].is_empty() {
                ratings[rating] = rolls.result(rating, throw_for(table, &rolls.ratings[rating], active));
            }
        }

        let [str, dex, end, int, skill] = ratings;
        fighter.set_unhurt(Body::new([str, dex, end]));
        fighter[INT] = int;
        [fighter[ROLLED.nth(0)], fighter[ROLLED.nth(1)], fighter[ROLLED.nth(2)]] = [weapon, armor, skill];
        self.dress(fighter);

        table.tell(active, |at| Event::Rolled {
            who: fighter.seat(at),
            rolled: Rolled {
                ratings: ratings.map(|lanes| at.value(lanes)),
                weapon: at.value(weapon),
                armor: at.value(armor),
            },
        });
        Rolled { ratings, weapon, armor }
    }
}

#[inline(always)]
fn choose<T: Table>(table: &mut T, choices: usize, active: Where<T>) -> T::L {
    if choices > 1 { table.draw_lots(table.number(choices as i32), active) } else { table.number(0) }
}

/// The total of one of the `throws`.
#[inline(always)]
fn throw_for<T: Table>(table: &mut T, throws: &[Throw], active: Where<T>) -> T::L {
    let choice = choose(table, throws.len(), active);
    let mut value = table.number(0);

    for (place, throw) in (0..).zip(throws) {
        let is_chosen = active & choice.is(place);
        let mut total = table.number(throw.dm);
        for _ in 0..throw.dice {
            total = total + table.unseen_die(is_chosen);
        }
        value = T::L::select(is_chosen, total, value);
    }

    value
}

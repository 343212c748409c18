//! What each fighter carries, is told to do and makes of each foe, as it is known before the fight.
//!
//! It holds conclusions, and not the numbers that they come from. So cases that differ only in those share their code.

use std::sync::Arc;

use itertools::Itertools;

use super::state::Places;
use super::worth::{Appraisal, Matchup};
use super::{Fighter, State};
use crate::lanes::{Lanes, Mask, One};
use crate::order::Ordered;
use crate::rules::character::rolled::Rating;
use crate::rules::character::tactic::Choice;
use crate::rules::character::weapon::{Range, Weapon};
use crate::rules::character::{Armament, Character};
use crate::rules::fight::{self, Battlefield, Body, Side, Team};
use crate::rules::quality::{Formula, InForce, Name, Source};

/// One who is to fight.
pub struct Entrant {
    pub who: Character,
    pub flee_at: Option<i32>,
}

/// A weapon other than the first that he carries.
#[derive(Clone, PartialEq)]
pub struct Spare {
    pub weapon: Arc<Weapon>,
    /// The number of its list of qualities.
    pub kit: i32,
    /// None if it is the same as with the first.
    pub skill: Option<i32>,
}

/// His tactic, fitted to his weapons.
#[derive(Clone, PartialEq)]
pub struct Orders {
    pub has_tactic: bool,
    pub choices: [Option<Formula>; Choice::COUNT],
    /// By the place of each weapon.
    pub uses: Vec<Option<Formula>>,
    pub flee_at: Option<i32>,
    /// They take no drawing.
    pub place_of_hands: Option<usize>,
}

/// What one kind of fighter makes of his foes.
#[derive(Clone, PartialEq)]
pub struct Outlook {
    /// By range, whether any weapon that he carries has a DM there.
    pub reaches: [bool; Range::COUNT],
    /// By the place of the foe's armor.
    pub against: Vec<Matchup>,
}

/// What an outlook can depend on: the place of the weapon that he rolls, and his skill, STR and DEX.
type Rolled<N> = [N; 4];

/// Which outlook he has, however he is rolled up.
#[derive(Clone, PartialEq)]
enum Sorting {
    Outlook(usize),
    /// By the next of [`Rolled`], each from the least number that it is for.
    From(Vec<(i32, Sorting)>),
}

#[derive(Clone, PartialEq)]
struct Member {
    spares: usize,
    orders: usize,
    sorting: Sorting,
    /// For each armor that he may roll, its place among those of his side.
    armors: Vec<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Lineup {
    pub(super) spares: Vec<Vec<Spare>>,
    pub(super) orders: Vec<Orders>,
    /// Side a's, and then side b's.
    pub(super) outlooks: Vec<Outlook>,
    members: [Vec<Member>; 2],
    /// Those in force, which tactics may ask about.
    pub(super) counters: Vec<Name>,
}

/// One way in which a fight may begin for a fighter.
pub struct Outset {
    pub best_range: Range,
    pub may_be_badly_placed: bool,
}

/// The place of `item` in `list`, from the place `first` on. It is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, first: usize, item: T) -> usize {
    (first..list.len()).find(|&place| list[place] == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn spares(who: &Character, qualities: &InForce) -> Vec<Spare> {
    let spare = |Armament { weapon, skill }: &Armament| Spare {
        weapon: weapon.clone(),
        kit: qualities.kit(Source::Weapon, &weapon.qualities),
        skill: (*skill != who.skill).then_some(*skill),
    };
    who.spares().map(spare).collect()
}

fn orders(Entrant { who, flee_at }: &Entrant) -> Orders {
    let formula = |choice, weapon: &str| who.tactic.as_ref()?.formula(choice, weapon).cloned();

    Orders {
        has_tactic: who.tactic.is_some(),
        choices: Choice::ALL.map(|choice| formula(choice, "")),
        uses: who.armaments().map(|it| formula(Choice::Use, &it.weapon.name)).collect(),
        flee_at: *flee_at,
        place_of_hands: who.armaments().position(|it| it.weapon.is_hands() && who.spares().next().is_some()),
    }
}

/// For each of [`Rolled`], the numbers from which on he may be another kind of fighter.
fn thresholds(who: &Character) -> Rolled<Vec<i32>> {
    let of_score = |rating, is_melee: bool| {
        let [low, high] = who.span_of(rating);
        let weapons = who.weapons_and_hands().filter(|weapon| weapon.is_melee() == is_melee);
        let scores = weapons.flat_map(|weapon| [weapon.required, weapon.advantage]);
        scores.filter(|score| (low..=high).contains(score)).chain([low]).ordered().dedup().collect()
    };
    let [least, most] = who.span_of(Rating::Skill);

    [
        (0..who.rolls().weapons.len().max(1) as i32).collect(),
        (least..=most).collect(),
        of_score(Rating::Str, true),
        of_score(Rating::Dex, false),
    ]
}

/// Works out the outlooks of one side.
struct Sorter<'a> {
    appraisal: Appraisal,
    start: Option<Range>,
    foes_armors: &'a [fight::Armor<One>],
    outlooks: &'a mut Vec<Outlook>,
    /// The place of the side's first.
    first: usize,
}

impl Sorter<'_> {
    fn outlook(&self, who: &Character, [weapon, skill, str, dex]: Rolled<i32>) -> Outlook {
        let first = who.weapons().nth(weapon as usize).expect("it is one of his choices");
        let spares =
            who.spares().map(|it| (&it.weapon, if it.skill == who.skill { skill } else { it.skill }));
        let all = [(first, skill)].into_iter().chain(spares).collect_vec();
        let carried = 1 + who.others.len();

        let matchup = |armor| {
            let upp = Body::new([str, dex, 0]);
            let prospects =
                all.iter().map(|&(weapon, skill)| self.appraisal.prospect(weapon, skill, upp, armor));
            Matchup::of(&prospects.collect_vec(), carried, self.start)
        };
        Outlook {
            reaches: Range::ALL
                .map(|range| all[..carried].iter().any(|(it, _)| it.range_dms[range].is_some())),
            against: self.foes_armors.iter().map(matchup).collect(),
        }
    }

    /// The first so many of `rolled` are `settled`.
    fn sort(
        &mut self,
        who: &Character,
        thresholds: &Rolled<Vec<i32>>,
        mut rolled: Rolled<i32>,
        settled: usize,
    ) -> Sorting {
        let Some(numbers) = thresholds.get(settled) else {
            let outlook = self.outlook(who, rolled);
            return Sorting::Outlook(place_in(self.outlooks, self.first, outlook));
        };

        let mut branches: Vec<(i32, Sorting)> = Vec::new();
        for &number in numbers {
            rolled[settled] = number;
            let branch = self.sort(who, thresholds, rolled, settled + 1);
            if branches.last().is_none_or(|(_, last)| *last != branch) {
                branches.push((if branches.is_empty() { 0 } else { number }, branch));
            }
        }
        Sorting::From(branches)
    }
}

impl Sorting {
    fn outlook<L: Lanes>(&self, rolled: &[L]) -> L {
        match self {
            Sorting::Outlook(place) => L::from(*place as i32),
            Sorting::From(branches) => {
                let each = branches.iter().map(|(from, branch)| (*from, branch.outlook(&rolled[1..])));
                let higher = |(_, lower), (from, here)| (from, rolled[0].at_least(from).select(here, lower));
                each.reduce(higher).expect("it has a branch").1
            }
        }
    }

    fn outlooks(&self) -> Vec<usize> {
        match self {
            Sorting::Outlook(place) => vec![*place],
            Sorting::From(branches) => branches.iter().flat_map(|(_, branch)| branch.outlooks()).collect(),
        }
    }
}

impl Lineup {
    /// For a fight that begins at `start`.
    pub fn of(
        appraisal: Appraisal,
        start: Option<Range>,
        qualities: &InForce,
        sides: [Vec<Entrant>; 2],
    ) -> Lineup {
        let mut lineup = Lineup { counters: qualities.names().to_vec(), ..Lineup::default() };

        let mut armors = [Vec::new(), Vec::new()];
        let worn = Side::ALL.map(|side| {
            let mut place = |armor: &Arc<_>| place_in(&mut armors[side], 0, fight::Armor::of(armor, 0));
            sides[side].iter().map(|it| it.who.armors().map(&mut place).collect_vec()).collect_vec()
        });

        for (side, worn) in Side::ALL.into_iter().zip(worn) {
            let first = lineup.outlooks.len();
            let outlooks = &mut lineup.outlooks;
            let mut sorter = Sorter { appraisal, start, foes_armors: &armors[side.other()], outlooks, first };
            let [first_spares, first_orders] = [lineup.spares.len(), lineup.orders.len()];

            for (entrant, armors) in sides[side].iter().zip(worn) {
                lineup.members[side].push(Member {
                    spares: place_in(&mut lineup.spares, first_spares, spares(&entrant.who, qualities)),
                    orders: place_in(&mut lineup.orders, first_orders, orders(entrant)),
                    sorting: sorter.sort(&entrant.who, &thresholds(&entrant.who), [0; 4], 0),
                    armors,
                });
            }
        }
        lineup
    }

    /// The ways in which a fight at `range` may begin for the one at `place` on `side`.
    pub fn outsets(&self, side: Side, place: usize, range: Option<Range>) -> Vec<Outset> {
        let foes = &self.members[side.other()];

        let of_outlook = |outlook: usize| {
            let against = &self.outlooks[outlook].against;
            let is_useless = |&armor: &usize| range.is_none_or(|range| !against[armor].has_worth[range]);
            let may_be_useless = foes.iter().all(|foe| foe.armors.iter().any(is_useless));

            foes[0].armors.iter().map(move |&armor| Outset {
                best_range: against[armor].best_range,
                may_be_badly_placed: may_be_useless || against[armor].starts_badly,
            })
        };
        self.members[side][place].sorting.outlooks().into_iter().flat_map(of_outlook).collect()
    }

    /// Sets the sides `distance` squares apart. Each fighter takes up a weapon, and looks at how he is placed.
    pub fn enter<L: Lanes, M: Copy + Default>(&self, field: &mut Battlefield<L, State<L, M>>, distance: i32) {
        let number = |place: usize| L::from(place as i32);

        for side in Side::ALL {
            for (fighter, member) in field[side].members.iter_mut().zip(&self.members[side]) {
                let rolled = [fighter.rolled_weapon, fighter.skill, fighter.upp.str, fighter.upp.dex];
                let places = Places {
                    spares: number(member.spares),
                    orders: number(member.orders),
                    outlook: member.sorting.outlook(&rolled),
                    armor: fighter.rolled_armor.look_up_by(&member.armors, |&place| number(place)),
                };

                let State { spent, own, .. } = fighter.state;
                fighter.state =
                    State { spent, places, depth: [0, distance][side].into(), own, ..State::default() };
            }
        }

        for side in Side::ALL {
            let (ours, foes) = side.and_other(field);
            ours.members.iter_mut().for_each(|fighter| self.size_up(fighter, foes));
        }
    }

    fn size_up<L: Lanes, M>(&self, fighter: &mut Fighter<L, M>, foes: &Team<L, State<L, M>>) {
        let armors = foes.members.iter().rev().map(|foe| (foe.is_down(), foe.state.places.armor));
        let earlier =
            |(_, later): (Mask<L>, L), (is_down, his): (Mask<L>, L)| (is_down, is_down.select(later, his));
        let (_, first_armor) = armors.reduce(earlier).expect("a team has a member");

        let outlook = fighter.state.places.outlook;
        let against_first =
            |value: fn(&Matchup) -> i32| self.matchup(outlook, first_armor, |it| value(it).into());
        fighter.state.best_range = against_first(|it| it.best_range as i32);
        fighter.state.holds = against_first(|it| it.first_held as i32);

        let starts_badly = Mask(against_first(|it| -i32::from(it.starts_badly)));
        let is_badly_placed = starts_badly | self.is_useless(fighter, &foes.members);
        self.change_habit(fighter, &foes.members, is_badly_placed);
    }

    /// In each lane, the `value` of what one with this `outlook` makes of that `armor`.
    pub(super) fn matchup<L: Lanes>(&self, outlook: L, armor: L, value: impl Fn(&Matchup) -> L) -> L {
        outlook.look_up_by(&self.outlooks, |outlook| armor.look_up_by(&outlook.against, &value))
    }
}

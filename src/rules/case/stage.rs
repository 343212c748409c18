//! A case as the rules take it: one stage for a fight, or one for each encounter of an adventure.
//!
//! The rules see nothing else of a case. So two with the same stages have the same program.

use super::{Case, Chosen, Combatant};
use crate::lanes::{Lanes, Mask};
use crate::rules::adventure::{self, Rest};
use crate::rules::fight::{
    Battlefield, Conduct, Duellists, Fighter, Recipe, Rulebook, Scene, Side, Team, start_counters,
};
use crate::rules::quality::{Fact, InForce, Refresh, Source};
use crate::rules::table::Tabletop;

#[derive(PartialEq)]
pub struct Stage<L: Lanes, B: Rulebook> {
    pub book: B,
    /// None unless the party comes from another encounter.
    pub rest: Option<Rest>,
    /// Everyone as he sets out.
    pub field: Battlefield<L, B::State<L>>,
    /// For each who is rolled up.
    recipes: [Vec<Option<Recipe<L>>>; 2],
}

impl Case {
    /// Of the whole fight, or of the whole adventure before any encounter has its say.
    pub fn scene(&self) -> Scene {
        let mut qualities = InForce::default();
        self.house_rules_on().for_each(|held| qualities.add_house_rule(held));
        for source in Source::ALL {
            self.everyone()
                .flat_map(|who| who.lists(source))
                .for_each(|list| qualities.add_kit(source, list));
        }

        self.counters_in_force().into_iter().for_each(|counter| qualities.add_counter(counter));
        self.everyone().for_each(|who| qualities.add_spending(&who.strategy.spending));

        let rules = &self.rules;
        Scene {
            armor: self.armor_model(),
            first_blood: rules.first_blood,
            wounds: rules.wounds,
            surprise: rules.surprise,
            rout: rules.rout,
            rout_on: rules.rout_on,
            distance: self.distance,
            own_starts: Default::default(),
            counts_heads: qualities.reads(Fact::Allies) || qualities.reads(Fact::Foes),
            qualities,
        }
    }

    /// Of a case that is no adventure.
    pub fn stage<L: Lanes, B: Chosen>(&self) -> Stage<L, B> {
        self.stage_with(self.scene(), None, &self.sides[Side::B])
    }

    pub fn stages<L: Lanes, B: Chosen>(&self) -> Vec<Stage<L, B>> {
        if !self.is_adventure() {
            return vec![self.stage()];
        }

        let whole = self.scene();
        let stage = |(place, (encounter, foes)): (usize, (&adventure::Encounter, _))| {
            let distance = encounter.distance.unwrap_or(whole.distance);
            let scene =
                Scene { distance, surprise: encounter.surprise.unwrap_or(whole.surprise), ..whole.clone() };
            self.stage_with(scene, (place > 0).then_some(encounter.rest), &self.sides[Side::B][foes])
        };
        self.encounters.iter().zip(self.foes_by_encounter()).enumerate().map(stage).collect()
    }

    fn stage_with<L: Lanes, B: Chosen>(
        &self,
        mut scene: Scene,
        rest: Option<Rest>,
        foes: &[Combatant],
    ) -> Stage<L, B> {
        let sides = [&self.sides[Side::A][..], foes];
        if !scene.qualities.counters().is_empty() {
            scene.own_starts = sides.map(|side| side.iter().map(|who| who.counters.clone()).collect());
        }

        let book = B::of(self, scene, sides);
        let qualities = &book.scene().qualities;

        let fighter = |(seat, who): (usize, &Combatant)| {
            let habits = &who.habits;
            let conduct = Conduct {
                target: L::from(habits.target as i32),
                is_leader: habits.leader.into(),
                is_military: habits.ct_round.military.into(),
                tactics: habits.ct_round.tactics.into(),
            };
            Fighter::new(who, seat, qualities, conduct, book.state(who))
        };

        let field = Side::ALL
            .map(|side| Team { members: (self.first_seat(side)..).zip(sides[side]).map(fighter).collect() });
        let recipes = sides.map(|side| side.iter().map(|who| Recipe::of(who, qualities)).collect());
        Stage { book, rest, field, recipes }
    }
}

impl<L: Lanes, B: Rulebook> Stage<L, B> {
    /// Makes the field that the first round finds. The `party` has come from the encounter before, if there is one.
    pub fn begin(
        &self,
        table: &mut impl Tabletop<L>,
        party: Team<L, B::State<L>>,
        active: Mask<L>,
    ) -> Battlefield<L, B::State<L>> {
        let mut field = [party, self.field[Side::B].clone()];

        for side in Side::ALL {
            for (fighter, recipe) in field[side].members.iter_mut().zip(&self.recipes[side]) {
                match (self.rest.filter(|_| side == Side::A), recipe) {
                    (Some(rest), _) => {
                        adventure::arrive::<L, B>(rest, fighter);
                        self.book.tell_sheet(table, fighter, active, Mask::nowhere());
                    }
                    (None, Some(recipe)) => recipe.roll(table, fighter, active),
                    (None, None) => {}
                }
            }
        }

        self.book.enter(&mut field);
        for side in Side::ALL {
            start_counters(&self.book, table, &mut field, side, Refresh::Fight, active);
            if side == Side::B || self.rest.is_none() {
                start_counters(&self.book, table, &mut field, side, Refresh::Never, active);
            }
        }
        field
    }

    /// Its rulebook and its field as the fight begins, with nobody rolled up and no counter set.
    pub fn opened(mut self) -> (B, Battlefield<L, B::State<L>>) {
        self.book.enter(&mut self.field);
        (self.book, self.field)
    }

    /// The same, with just the first of each side.
    pub fn opened_duel(self) -> (B, Duellists<L, B>) {
        let (book, field) = self.opened();
        (book, field.map(|team| team.members[0]))
    }
}

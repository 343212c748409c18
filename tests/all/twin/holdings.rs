//! All that one of the twin's men holds: his weapons, his tactic, his qualities and his counters.

use fracas::internal::rules::{Armament, Case, Combatant, Held, Method, Refresh};

use super::formula::Formula;
use super::{Dice, Health, Man};

/// What a paid rule is paid from, what it costs, and when he pays.
pub struct Price {
    pub fund: String,
    pub cost: Option<Formula>,
    pub condition: Option<Formula>,
}

pub struct Clause {
    /// An effect, or a moment and a counter with a full stop between.
    pub key: String,
    pub formula: Formula,
    pub n: i32,
    pub price: Option<Price>,
    /// The place of the weapon that lends it.
    pub weapon: Option<usize>,
}

pub struct Counter {
    name: String,
    start: Formula,
    refresh: Refresh,
}

pub struct Holdings {
    /// The unpaid, and then the paid by their names.
    pub clauses: Vec<Clause>,
    counters: Vec<Counter>,
    /// The pool bonus, if the method has pools.
    pools: Option<i32>,
    /// Those that he carries, and then hands if he may fall back on them.
    pub arms: Vec<Armament>,
    /// By key, such as `use.dagger`.
    pub tactic: Vec<(String, Formula)>,
}

pub static NOTHING: Holdings =
    Holdings { clauses: Vec::new(), counters: Vec::new(), pools: None, arms: Vec::new(), tactic: Vec::new() };

fn clauses(held: &Held, weapon: Option<usize>, who: &Combatant) -> Vec<Clause> {
    let lines = held.quality.lines();
    let text = |key: &str| lines.iter().find(|(own, _)| own == key).map(|(_, text)| text);

    let clause = |(key, formula): &(String, String)| Clause {
        key: key.clone(),
        formula: match (key.as_str(), Formula::read(formula)) {
            ("damage-dice", formula) => formula.counting_dice(),
            ("throw", formula) => formula.leaving("throw"),
            ("deals" | "takes", formula) => formula.leaving("points"),
            (_, formula) => formula,
        },
        n: held.n,
        price: text("paid-from").map(|fund| Price {
            fund: fund.clone(),
            cost: text("cost").map(|cost| Formula::read(cost)),
            condition: who.strategy.spending.0.get(held.name()).map(|it| Formula::read(it.text())),
        }),
        weapon,
    };
    lines.iter().filter(|(key, _)| !["paid-from", "cost"].contains(&key.as_str())).map(clause).collect()
}

impl Holdings {
    pub fn of(case: &Case, who: &Combatant) -> Holdings {
        let house_rules = case.house_rules.iter().filter(|rule| rule.on).map(|rule| &rule.held);
        let always = house_rules.chain(&who.qualities).chain(&who.armor.qualities).map(|held| (None, held));
        let arms: Vec<_> = who.armaments().collect();
        let lent = (0..)
            .zip(&arms)
            .flat_map(|(at, it)| it.weapon.qualities.iter().map(move |held| (Some(at), held)));

        let mut all: Vec<_> = always.chain(lent).collect();
        all.sort_by_key(|(_, held)| held.quality.price.as_ref().map(|_| held.name()));

        let counters = case.counters.iter().map(|counter| Counter {
            name: counter.name.to_string(),
            start: Formula::read(who.counters.get(&counter.name).unwrap_or(&counter.start).0.text()),
            refresh: counter.refresh,
        });
        let lines = who.tactic.iter().flat_map(|tactic| tactic.lines());

        Holdings {
            clauses: all.into_iter().flat_map(|(weapon, held)| clauses(held, weapon, who)).collect(),
            counters: counters.collect(),
            pools: (case.method == Method::Kb3Pools).then_some(case.rules.pools.pool_bonus),
            tactic: lines.map(|line| (line.key(), Formula::read(line.formula.text()))).collect(),
            arms,
        }
    }

    fn place(&self, counter: &str) -> usize {
        self.counters.iter().position(|it| it.name == counter).expect(counter)
    }
}

impl Man<'_> {
    pub(super) fn named(&self, name: &str) -> i32 {
        let Health { stats, wounds, counters, .. } = self.as_round_began.unwrap_or(self.health());

        match (name, self.holds.pools) {
            ("str", _) => stats[0],
            ("dex", _) => stats[1],
            ("end", _) => stats[2],
            ("int", _) => self.who.int,
            ("wounded", _) => wounds.min(1),
            ("wounds", _) => wounds,
            ("skill", _) => self.skill,
            ("allies", _) => self.allies,
            ("foes", _) => self.foes,
            ("fatigue", Some(_)) => self.fatigue,
            ("defence_left", Some(bonus)) => self.defence_left(bonus),
            ("offence_left", Some(bonus)) => self.offence_left(bonus),
            ("fatigue" | "defence_left" | "offence_left", None) => 0,
            _ => counters[self.holds.place(name)].into(),
        }
    }

    /// At this very moment.
    pub(super) fn left_in(&self, fund: &str) -> i32 {
        match fund {
            "offence" | "defence" => Man { as_round_began: None, ..*self }.named(&format!("{fund}_left")),
            _ => self.counters[self.holds.place(fund)].into(),
        }
    }

    pub(super) fn pay(&mut self, fund: &str, cost: i32) {
        match fund {
            "offence" => self.offence_spent += cost,
            "defence" => self.defence_spent += cost,
            _ => return self.add_to(fund, -cost),
        }
        self.fatigue += cost;
    }

    pub(super) fn add_to(&mut self, counter: &str, amount: i32) {
        let counter = &mut self.counters[self.holds.place(counter)];
        *counter = (i32::from(*counter) + amount).clamp(0, 100) as u8;
    }

    pub(super) fn start_counters(&mut self, refresh: Refresh, dice: &mut Dice) {
        for (place, counter) in self.holds.counters.iter().enumerate().filter(|(_, it)| it.refresh == refresh)
        {
            self.counters[place] = counter.start.value(&|name| self.named(name), dice).clamp(0, 100) as u8;
        }
    }
}

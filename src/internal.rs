//! Just what this package's own binary, tests and benchmarks use. None of it is a promise.

#[cfg(feature = "cli")]
pub use crate::cli::main as cli;
pub use crate::run::Figures;

pub mod workbench {
    pub use crate::workbench::{
        Answer, Browser, Inquest, Refusal, Setup, bring, catalogue, change, diff, fight, files, outline,
        stored,
    };
}

pub mod rules {
    pub use crate::rules::adventure::Encounter;
    pub use crate::rules::animal::Hits;
    pub use crate::rules::armor::ArmorModel;
    pub use crate::rules::combatant::{Target, upp_text};
    pub use crate::rules::event::{Deed, Measure};
    pub use crate::rules::field::Actor;
    pub use crate::rules::ground::Distance;
    pub use crate::rules::lanes::Operand;
    pub use crate::rules::methods::ct::attack::{Firing, attack, begin as begin_attack};
    pub use crate::rules::methods::ct_round::actions::habitual_order;
    pub use crate::rules::methods::ct_round::movement::Allowed;
    pub use crate::rules::methods::ct_round::tactics::{Intent, Manoeuvre, Tactics};
    pub use crate::rules::methods::ct_round::{CheckStat, Fire, Tactic, play_by};
    pub use crate::rules::methods::kb3::exchange::exchange;
    pub use crate::rules::methods::kb3::pools::{defence_left, offence_left};
    pub use crate::rules::methods::kb3::{
        EventDie, First, GreaterSuccess, PoolRefresh, Ties, WithholdFor, WithholdOn,
    };
    pub use crate::rules::methods::{Round, play_round};
    pub use crate::rules::quality::{Effect, Fact, Held, HouseRule, Quality};
    pub use crate::rules::rest::{Rest, take as take_rest};
    pub use crate::rules::rolled::{Rating, Rolled, Rolls, Throw};
    pub use crate::rules::script::Script;
    pub use crate::rules::setting::{Setting, Values};
    pub use crate::rules::settings::{Rout, Surprise, Wounds};
    pub use crate::rules::strategy::BUILT_IN;
    pub use crate::rules::table::{Lane, Registers};
    pub use crate::rules::weapon::Kind;
    pub use crate::rules::wounds::{AsTheyFall, Damage, Victim, strike};
    pub use crate::rules::{
        BodyPart, Case, Combatant, Event, Field, Fighter, Habits, Lanes, Method, One, Reason, Rules, Scene,
        Side, Table,
    };
}

pub mod engine {
    pub use crate::engine::detail::{Detail, Item};
    pub use crate::engine::dice::STREAM_VERSION;
    pub use crate::engine::edges::{Edges, What};
    pub use crate::engine::exact::{
        Allowance, Budget, Effects, audit, first_throw, fits, glance, perfect_score, solve,
    };
    pub use crate::engine::kernel::Width;
    pub use crate::engine::table::Observer;
    pub use crate::engine::{BLOCK, Block, Counts, Halt, Headway, Members, Tally};
}

/// The resolved cases of a scenario.
pub fn cases(scenario: &crate::Scenario) -> Result<Vec<rules::Case>, crate::Error> {
    let mut notes = crate::error::Notes::default();
    let planned = scenario.0.resolve(&mut notes)?.cases(&mut notes)?;

    Ok(planned.into_iter().map(|planned| planned.case).collect())
}

/// The cases that a question came to, with its study's own changes.
pub fn cases_of<A>(results: &crate::Results<A>) -> Vec<rules::Case> {
    results.inquiry.record().entries.iter().map(|entry| entry.case.clone()).collect()
}

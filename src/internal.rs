//! Just what this package's own binary, tests and benchmarks use. None of it is a promise.

#[cfg(feature = "cli")]
pub use crate::cli::{cli as flags, main as cli};
pub use crate::run::Figures;

pub mod claim {
    pub use crate::claim::{Addend, Claim, Subject, Test};
}

pub mod workbench {
    pub use crate::workbench::{
        Answer, Browser, PendingAnswer, Refusal, Setup, bring, catalogue, change, diff, fight, files,
        outline, portable, stored,
    };
}

pub mod lanes {
    pub use crate::lanes::{Backend, Installed, Lanes, Mask, One, Width, set_host};
}

pub mod rules {
    pub use crate::rules::adventure::{Encounter, Rest, arrive};
    pub use crate::rules::case::Chosen;
    pub use crate::rules::character::armor::ArmorModel;
    pub use crate::rules::character::rolled::{Rating, Rolled, Rolls, Throw};
    pub use crate::rules::character::strategy::BUILT_IN;
    pub use crate::rules::character::tactic::{Line, Tactic};
    pub use crate::rules::character::weapon::{Kind, Weapon};
    pub use crate::rules::character::{Armament, Hits, Target, upp_text};
    pub use crate::rules::fight::{Rout, Surprise, Wounds};
    pub use crate::rules::methods::ct_round::{CheckStat, Fire};
    pub use crate::rules::methods::kb3::{
        EventDie, First, GreaterSuccess, PoolRefresh, Ties, WithholdFor, WithholdOn,
    };
    pub use crate::rules::methods::{ct, ct_book, ct_round, kb3};
    pub use crate::rules::quality::{Effect, Fact, Held, HouseRule, Purpose, Quality, Refresh, Start};
    pub use crate::rules::setting::{Setting, Values};
    pub use crate::rules::{BodyPart, Case, Combatant, Habits, Method, Rules, Side, fight, table};
}

pub mod engine {
    pub use crate::engine::detail::{Detail, Item};
    pub use crate::engine::dice::STREAM_VERSION;
    pub use crate::engine::edges::{Edges, What};
    pub use crate::engine::exact::{
        Allowance, Budget, Effects, audit, first_throw, fits, glance, perfect_score, solve,
    };
    pub use crate::engine::kernel::{SHARED_BLOCKS, is_machine_code, narrowest};
    pub use crate::engine::sameness::is_same_fight;
    pub use crate::engine::{BLOCK, Block, Counts, Ended, Halt, Headway, Interest, Members, Observer, Tally};
}

/// Each option of each study: its command, its flag, its meaning, and what holds where it is left out.
pub fn study_options() -> Vec<[String; 4]> {
    let rows = |offer: &'static crate::study::offer::Offer| {
        offer.options.iter().map(|option| {
            let flag = format!("--{} {}", option.name, option.value.placeholder());
            [offer.command, flag.trim_end(), option.meaning, offer.default_of(option).unwrap_or_default()]
                .map(String::from)
        })
    };
    crate::study::offers().flat_map(rows).collect()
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

/// All that the report of a question says.
pub fn claims_of<A>(results: &crate::Results<A>) -> Vec<claim::Claim> {
    let report = results.watched().expect("its options were sound").report();
    itertools::chain!([report.answer], report.findings.into_claims(), report.warnings).collect()
}

/// Its summary.csv.
pub fn summary_of<A>(results: &crate::Results<A>) -> String {
    String::from_utf8_lossy(&crate::study::summary(&*results.inquiry)).into_owned()
}

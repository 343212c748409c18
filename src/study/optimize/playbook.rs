//! Strategies and tactics short enough for a player to follow, and the small changes that lead from one to the next.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::order::Order;
use crate::rules::Combatant;
use crate::rules::character::condition::Question;
use crate::rules::character::strategy::{BUILT_IN, NamedStrategy};
use crate::rules::character::tactic::{Line, Tactic};
use crate::rules::quality::Counters;
use crate::study::parts::choices::Subject;
use crate::study::parts::words::english::Person;
use crate::study::parts::words::tactics;

/// The most tests in one condition.
const MOST_TESTS: usize = 4;

/// One thing for a player to check: as a condition, and in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Test {
    code: String,
    english: String,
}

pub fn test(code: impl Into<String>, english: impl Into<String>) -> Test {
    Test { code: code.into(), english: english.into() }
}

impl Test {
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Any condition, as one test.
    pub fn of(code: &str) -> Test {
        let is_loose = [" or ", " if "].iter().any(|word| code.to_lowercase().contains(word));
        let code = if is_loose { format!("({code})") } else { code.to_string() };
        Test { english: Person::You.when(&code), code }
    }
}

/// Holds if all the tests of any one clause do. No clause is `false`, and an empty clause is `true`.
type Clauses = Vec<Vec<Test>>;

/// Sorts, and drops each clause that a shorter one covers, so that equal conditions look alike.
fn tidy(mut clauses: Clauses) -> Clauses {
    for clause in &mut clauses {
        clause.order_by(Ord::cmp);
        clause.dedup();
    }

    clauses.order_by(|x, y| x.len().cmp(&y.len()).then(x.cmp(y)));
    let mut kept = Clauses::new();

    for clause in clauses {
        if !kept.iter().any(|shorter| shorter.iter().all(|test| clause.contains(test))) {
            kept.push(clause);
        }
    }

    kept
}

/// How one decision is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    when: Clauses,
    /// For a range: what it is where the condition holds, and where it does not.
    ranges: Option<[String; 2]>,
}

impl Rule {
    pub fn when(clauses: Clauses) -> Rule {
        Rule { when: tidy(clauses), ranges: None }
    }

    pub fn plain(holds: bool) -> Rule {
        Rule::when(Vec::from_iter(holds.then(Vec::new)))
    }

    /// A condition of the user's, as one test. None if it leaves no room for more, within the limit on a formula's length.
    pub fn of(text: &str) -> Option<Rule> {
        text.parse().map_or_else(|_| Rule::when(vec![vec![Test::of(text)]]), Rule::plain).if_short()
    }

    pub fn if_short(self) -> Option<Rule> {
        Some(self).filter(|rule| rule.text().len() <= 200 && rule.text().matches('(').count() <= 16)
    }

    /// One that is the same whatever happens.
    pub fn range(range: &str) -> Rule {
        Rule::range_if(vec![Vec::new()], [range, range].map(String::from))
    }

    fn range_if(when: Clauses, [yes, no]: [String; 2]) -> Rule {
        let when = tidy(when);
        let (when, ranges) = match &when[..] {
            [] => (vec![Vec::new()], [no.clone(), no]),
            _ if yes == no || when[0].is_empty() => (vec![Vec::new()], [yes.clone(), yes]),
            _ => (when, [yes, no]),
        };
        Rule { when, ranges: Some(ranges) }
    }

    fn with(&self, when: Clauses) -> Rule {
        self.ranges.clone().map_or(Rule::when(when.clone()), |ranges| Rule::range_if(when, ranges))
    }

    fn tests(&self) -> usize {
        self.when.iter().map(Vec::len).sum()
    }

    pub fn text(&self) -> String {
        let clause = |tests: &Vec<Test>| match tests.iter().map(|test| &test.code).join(" and ") {
            text if text.is_empty() => "true".to_string(),
            text if self.when.len() > 1 && tests.len() > 1 => format!("({text})"),
            text => text,
        };
        let condition = if self.when.is_empty() {
            "false".to_string()
        } else {
            self.when.iter().map(clause).join(" or ")
        };

        match &self.ranges {
            None => condition,
            Some([yes, no]) if yes == no => yes.clone(),
            Some([yes, no]) => format!("{yes} if {condition} else {no}"),
        }
    }

    /// Its lines on a card. `verb` is what it decides.
    fn english(&self, verb: &str) -> String {
        match &self.when[..] {
            [] => format!("Never {verb}."),
            [always] if always.is_empty() => format!("Always {verb}, if you can."),
            clauses => {
                let clause = |tests: &Vec<Test>| tests.iter().map(|test| &test.english).join(" and ");
                format!("Only {verb} when\n  {}.", clauses.iter().map(clause).join(",\n  or when "))
            }
        }
    }

    /// Those with a test or a clause fewer.
    fn shorter(&self) -> Vec<Rule> {
        let mut rules = Vec::new();

        for (at, clause) in self.when.iter().enumerate() {
            rules.push(self.with([&self.when[..at], &self.when[at + 1..]].concat()));
            for dropped in 0..clause.len() {
                let mut clauses = self.when.clone();
                clauses[at].remove(dropped);
                rules.push(self.with(clauses));
            }
        }
        rules
    }

    /// Those whose condition is one small change away.
    fn other_conditions(&self, decision: &Decision) -> Vec<Rule> {
        let clauses = &self.when;
        let mut all = vec![Vec::new(), vec![Vec::new()]];

        for test in &decision.tests {
            all.push(vec![vec![test.clone()]]);
            all.push([clauses.clone(), vec![vec![test.clone()]]].concat());
            all.push(
                clauses.iter().map(|clause| [&clause[..], std::slice::from_ref(test)].concat()).collect(),
            );

            for companion in decision.companions.iter().filter(|_| !test.code.starts_with("die <=")) {
                all.push([clauses.clone(), vec![vec![companion.clone(), test.clone()]]].concat());
            }

            for (at, clause) in clauses.iter().enumerate() {
                for replaced in 0..=clause.len() {
                    let mut clauses = clauses.clone();
                    clauses[at].splice(replaced..clause.len().min(replaced + 1), [test.clone()]);
                    all.push(clauses);
                }
            }
        }
        all.into_iter().map(|when| self.with(when)).collect()
    }

    /// Those with another range, where it holds or where it does not. One that is always the same may gain a test.
    fn other_ranges(&self, decision: &Decision) -> Vec<Rule> {
        let Some([yes, no]) = &self.ranges else { return Vec::new() };
        let conditions = match self.tests() {
            0 => decision.tests.iter().map(|test| vec![vec![test.clone()]]).collect(),
            _ => vec![self.when.clone()],
        };

        let mut rules = decision.ranges.iter().map(|range| Rule::range(range)).collect_vec();
        for (when, &range) in itertools::iproduct!(&conditions, decision.ranges) {
            rules.push(Rule::range_if(when.clone(), [range.into(), no.clone()]));
            rules.push(Rule::range_if(when.clone(), [yes.clone(), range.into()]));
        }
        rules
    }
}

/// One thing that a strategy or a tactic decides.
pub struct Decision {
    /// Its key in a scenario.
    pub key: String,
    /// What a strategy's card calls it.
    pub verb: String,
    pub tests: Vec<Test>,
    /// Tests that a new clause may have beside one of those.
    pub companions: Vec<Test>,
    /// What it may be, if it is a range. The first is as good as leaving it out.
    pub ranges: &'static [&'static str],
}

impl Decision {
    pub fn new(key: &str, verb: &str, tests: Vec<Test>) -> Decision {
        Decision { key: key.to_string(), verb: verb.to_string(), tests, companions: Vec::new(), ranges: &[] }
    }
}

/// A rule for each decision of its repertoire. A tactic may leave some out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playbook(pub Vec<Option<Rule>>);

impl Playbook {
    /// How much a player has to remember.
    pub fn length(&self) -> usize {
        self.0.iter().flatten().map(|rule| 1 + rule.tests()).sum()
    }

    fn with(&self, place: usize, rule: Option<Rule>) -> Playbook {
        let mut book = self.clone();
        book.0[place] = rule;
        book
    }
}

/// All that one side could be told to do.
pub struct Repertoire {
    pub subject: Subject,
    pub decisions: Vec<Decision>,
    /// Where a search starts.
    pub seeds: Vec<Playbook>,
}

impl Repertoire {
    /// The key and the text of each of its rules.
    pub fn lines(&self, book: &Playbook) -> Vec<[String; 2]> {
        let lines = self.decisions.iter().zip(&book.0);
        lines.filter_map(|(decision, rule)| Some([decision.key.clone(), rule.as_ref()?.text()])).collect()
    }

    fn tactic(&self, book: &Playbook, name: &str) -> Tactic {
        let mut tactic = Tactic::named(name);
        for [key, text] in self.lines(book) {
            tactic.put(Line::new(&key, &text, Counters::Any).expect("a choice of our own is sound"));
        }
        tactic
    }

    /// Has all the `members` play by `book`, which is called `name`.
    pub fn teach(&self, members: &mut [Combatant], book: &Playbook, name: &str) {
        if self.subject == Subject::Tactic {
            let tactic = std::sync::Arc::new(self.tactic(book, name));
            return members.iter_mut().for_each(|who| who.tactic = Some(tactic.clone()));
        }

        let mut texts: BTreeMap<String, String> = self.lines(book).into_iter().map(Into::into).collect();
        let [block, reroll] =
            Question::ALL.map(|it| texts.remove(it.word()).unwrap_or(BUILT_IN[0][1 + it as usize].into()));

        let spending = texts.try_into().expect("a condition of our own is sound");
        let strategy =
            std::sync::Arc::new(NamedStrategy { spending, ..NamedStrategy::sound([name, &block, &reroll]) });
        members.iter_mut().for_each(|who| who.strategy = strategy.clone());
    }

    /// It in a few lines of English.
    pub fn card(&self, book: &Playbook) -> String {
        if self.subject == Subject::Tactic {
            return tactics::sentences(Person::You, &self.tactic(book, "")).join("\n");
        }

        let rules = self.decisions.iter().zip(&book.0);
        rules.filter_map(|(decision, rule)| Some(rule.as_ref()?.english(&decision.verb))).join("\n")
    }

    /// The playbooks with a test, a clause or a whole choice fewer.
    pub fn shorter(&self, book: &Playbook) -> Vec<Playbook> {
        let mut books = Vec::new();

        for (place, rule) in book.0.iter().enumerate() {
            books.extend(rule.iter().flat_map(Rule::shorter).map(|rule| book.with(place, Some(rule))));
            books.extend((self.subject == Subject::Tactic).then(|| book.with(place, None)));
        }

        books.retain(|shorter| shorter.length() < book.length());
        books
    }

    /// The playbooks that are one small change away.
    pub fn neighbours(&self, book: &Playbook) -> Vec<Playbook> {
        let mut books = self.shorter(book);

        for (place, (decision, rule)) in self.decisions.iter().zip(&book.0).enumerate() {
            let as_if_left_out =
                decision.ranges.first().map_or(Rule::plain(false), |range| Rule::range(range));
            let rule = rule.as_ref().unwrap_or(&as_if_left_out);

            let rules = [rule.other_conditions(decision), rule.other_ranges(decision)].concat();
            let short = rules.into_iter().filter(|rule| rule.tests() <= MOST_TESTS);
            books.extend(short.map(|rule| book.with(place, Some(rule))));
        }

        books.into_iter().filter(|other| other != book).unique().collect()
    }
}

//! Each side's best replies, its dominated ways, and the equilibrium.

use itertools::Itertools;

use super::Tournament;
use super::plan::{Bout, Fixture};
use crate::claim::{Sum, Test};
use crate::order::Ordered;
use crate::rules::Side;
use crate::stats::{self, Difference, Estimate, Z95, z_among};
use crate::study::Inquiry;
use crate::study::inquiry::Labelled;
use crate::study::odds::Odds;
use crate::study::parts::choices::Subject;
use crate::study::parts::first_groups;
use crate::study::parts::words::wording::side_names;

/// The answer to [`Tournament`].
pub struct Games {
    games: Vec<Game>,
    equilibria: Vec<Equilibrium>,
}

/// One way to play against another: a row of tournament.csv.
#[derive(Clone, Debug)]
pub struct Game {
    ways: [String; 2],
    odds: Odds,
}

/// How both sides best play in one of the scenario's cases.
pub struct Equilibrium {
    /// Of the case's first game.
    pub(super) first: Odds,
    pub(super) views: [View; 2],
    /// What a skill level is worth to side a, if it clearly is worth something.
    pub(super) level: Option<f64>,
}

/// One side's view of a tournament.
pub(super) struct View {
    pub name: String,
    pub subject: Subject,
    pub ways: Vec<Way>,
    /// The places of its ways, the best first.
    pub ranking: Vec<usize>,
    /// For each of the foe's ways, the best reply and then those that it does not clearly beat.
    pub best_replies: Vec<Vec<usize>>,
    pub supremacy: Supremacy,
    /// From the best way to the worst, if that is clear.
    pub gap: Option<Difference>,
    /// Its score in the equilibrium.
    pub value: f64,
}

pub(super) struct Way {
    pub name: String,
    /// Against each of the foe's ways.
    pub scores: Vec<Estimate>,
    /// The same less a half, for the tests of claims.
    pub leads: Vec<Sum>,
    pub against_equilibrium: Estimate,
    /// How often it is played in the equilibrium.
    pub share: f64,
    pub dominated_by: Option<usize>,
}

/// Whether any way is the best whatever the foe does.
pub(super) enum Supremacy {
    OnlyOne,
    Depends,
    AllAlike,
    Clear(usize),
    /// Nothing clearly beats these.
    Unbeaten(Vec<usize>),
}

impl Game {
    /// How side a plays: the name of a strategy, or of a tactic.
    pub fn a_strategy(&self) -> &str {
        &self.ways[Side::A]
    }

    /// How side b plays.
    pub fn b_strategy(&self) -> &str {
        &self.ways[Side::B]
    }

    /// What comes of it.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }
}

impl Equilibrium {
    /// Each of side a's ways, and how often it plays that way.
    pub fn a_mix(&self) -> impl Iterator<Item = (&str, f64)> {
        self.views[Side::A].mix()
    }

    /// The same for side b.
    pub fn b_mix(&self) -> impl Iterator<Item = (&str, f64)> {
        self.views[Side::B].mix()
    }

    /// What side a then scores: its wins, and half of the draws.
    pub fn a_score(&self) -> f64 {
        self.views[Side::A].value
    }

    /// There is none unless every game was fought. `shown` cases share the chance of a false finding.
    fn of(group: &[Labelled<Fixture>], games: &[Game], shown: usize) -> Option<Equilibrium> {
        let ways = Side::ALL.map(|side| games.iter().map(|game| &game.ways[side]).unique().collect_vec());
        let [a_ways, b_ways] = ways.each_ref().map(Vec::len);
        let first = games.first().filter(|_| games.len() == a_ways * b_ways)?.odds.clone();

        let score = |side, a: usize, b: usize| games[a * b_ways + b].odds.figures.score(side);
        let tables = [
            stats::Game((0..a_ways).map(|a| (0..b_ways).map(|b| score(Side::A, a, b)).collect()).collect()),
            stats::Game((0..b_ways).map(|b| (0..a_ways).map(|a| score(Side::B, a, b)).collect()).collect()),
        ];
        let solved = [tables[Side::A].equilibrium()?, tables[Side::B].equilibrium()?];

        let names = side_names(group.iter().map(|fought| &fought.odds));
        let z = z_among(shown * games.len() * (a_ways + b_ways) / 2);
        let view = |side: Side| {
            View::of(
                &names[side],
                group[0].label.subject,
                &ways[side],
                &tables[side],
                &solved[side],
                &solved[side.other()].mix,
                z,
            )
        };

        let mut views = Side::ALL.map(view);
        for (place, game) in games.iter().enumerate() {
            for (side, way) in [(Side::A, place / b_ways), (Side::B, place % b_ways)] {
                views[side].ways[way].leads.push(game.odds.lead(side));
            }
        }

        Some(Equilibrium { first, views, level: skill_level(group) })
    }
}

fn skill_level(group: &[Labelled<Fixture>]) -> Option<f64> {
    let score =
        |bout| Some(group.iter().find(|fought| fought.label.bout == bout)?.odds.figures.score(Side::A));
    Some(score(Bout::MoreSkill)?.minus(score(Bout::AsGiven)?).if_clear(Z95)?.value())
}

fn supremacy(table: &stats::Game, z: f64) -> Supremacy {
    let unbeaten = table.never_beaten(z);

    match unbeaten[..] {
        _ if table.0.len() == 1 => Supremacy::OnlyOne,
        [] => Supremacy::Depends,
        _ if unbeaten.len() == table.0.len() => Supremacy::AllAlike,
        [way] if table.clearly_best(way, z) => Supremacy::Clear(way),
        _ => Supremacy::Unbeaten(unbeaten),
    }
}

impl View {
    fn of(
        name: &str,
        subject: Subject,
        ways: &[&String],
        table: &stats::Game,
        solved: &stats::Equilibrium,
        foes_mix: &[f64],
        z: f64,
    ) -> View {
        let way = |place: usize| Way {
            name: ways[place].clone(),
            scores: table.0[place].clone(),
            leads: Vec::new(),
            against_equilibrium: Estimate::blend(
                table.0[place].iter().copied().zip(foes_mix.iter().copied()),
            ),
            share: solved.mix[place],
            dominated_by: table.dominated_by(place, z),
        };
        let ways = (0..ways.len()).map(way).collect_vec();

        let score = |place: usize| ways[place].against_equilibrium;
        let ranking =
            (0..ways.len()).ordered_by(|&x, &y| score(y).value.total_cmp(&score(x).value)).collect_vec();

        View {
            name: name.to_string(),
            subject,
            best_replies: (0..foes_mix.len()).map(|foe| table.best_replies(foe, z)).collect(),
            supremacy: supremacy(table, z),
            gap: score(ranking[0]).minus(score(ranking[ranking.len() - 1])).if_clear(z),
            value: solved.value,
            ranking,
            ways,
        }
    }

    /// What makes it true that `better` does as well as `worse` whatever the foe does.
    pub fn beats(&self, better: usize, worse: usize) -> impl Iterator<Item = Test> {
        let both = self.ways[better].leads.iter().zip(&self.ways[worse].leads);
        both.map(|(better, worse)| (better.clone() - worse.clone()).at_least(0.0))
    }

    pub fn mix(&self) -> impl Iterator<Item = (&str, f64)> {
        self.ways.iter().map(|way| (way.name.as_str(), way.share))
    }
}

impl Games {
    /// Every game: by the scenario's case, and then by the way of side a.
    pub fn all(&self) -> &[Game] {
        &self.games
    }

    /// The equilibrium of each of the scenario's cases.
    pub fn equilibria(&self) -> &[Equilibrium] {
        &self.equilibria
    }

    pub(super) fn of(inquiry: &Inquiry<Tournament>) -> Games {
        let groups = inquiry.groups();
        let game = |Labelled { label, odds }: &Labelled<Fixture>| match &label.bout {
            Bout::Game(ways) => Some(Game { ways: ways.clone(), odds: odds.clone() }),
            _ => None,
        };

        let mut answer = Games { games: Vec::new(), equilibria: Vec::new() };
        for group in &groups {
            let games = group.iter().filter_map(game).collect_vec();
            answer.equilibria.extend(Equilibrium::of(group, &games, first_groups(&groups).len()));
            answer.games.extend(games);
        }

        answer
    }
}

//! The figures of one case, whether it was sampled or solved.

use crate::engine::{Counts, Tally};
use crate::rules::{Case, Harm, Outcome, Side};
use crate::scenario::Figure;
use crate::stats::{Estimate, Z95};

#[derive(Clone, Debug)]
pub struct Figures {
    /// None if they are exact.
    pub fights: Option<u64>,
    counts: Counts<f64>,
    /// How long a stalemate lasts.
    pub max_rounds: i32,
}

impl Figures {
    /// Of so many `fights`, or exact without them.
    pub fn new(fights: Option<u64>, counts: Counts<f64>, max_rounds: i32) -> Figures {
        Figures { fights, counts, max_rounds }
    }

    pub fn sampled(tally: &Tally, case: &Case) -> Option<Figures> {
        let counts = tally.counts.map(|count| count as f64);
        (tally.fights > 0).then(|| Figures::new(Some(tally.fights), counts, case.rules.max_rounds))
    }

    pub fn exact(counts: &Counts<f64>, case: &Case) -> Figures {
        Figures::new(None, counts.clone(), case.rules.max_rounds)
    }

    fn sample(&self) -> Option<f64> {
        self.fights.map(|fights| fights as f64)
    }

    fn share(&self, count: f64) -> Estimate {
        Estimate::share(count / self.sample().unwrap_or(1.0), self.sample())
    }

    pub fn outcome(&self, outcome: Outcome) -> Estimate {
        self.share(self.counts.rounds.iter().fold(0.0, |sum, round| sum + round[outcome]))
    }

    pub fn win(&self, side: Side) -> Estimate {
        self.outcome(Outcome::win_for(side))
    }

    pub fn a_win(&self) -> Estimate {
        self.win(Side::A)
    }

    pub fn stalemate(&self) -> Estimate {
        self.share(self.counts.stalemates)
    }

    /// The fights in which anyone on `side` ends so.
    pub fn harm(&self, side: Side, harm: Harm) -> Estimate {
        self.share(self.counts.harm[side][harm])
    }

    pub fn routed(&self, side: Side) -> Estimate {
        self.share(self.counts.routed[side])
    }

    /// Both sides' shares of one harm, added. The error is the most that it can be, however the two go together.
    pub fn harm_in_all(&self, harm: Harm) -> Estimate {
        let [a, b] = Side::ALL.map(|side| self.harm(side, harm));
        Estimate::with_error(a.value + b.value, a.error() + b.error())
    }

    /// A side's wins, and half of the stalemates and mutual knock-outs.
    pub fn score(&self, side: Side) -> Estimate {
        let wins = self.win(side).value;
        let draws = self.stalemate().value + self.outcome(Outcome::BothDown).value;
        let score = wins + draws / 2.0;
        Estimate::mean(score, wins + draws / 4.0 - score * score, self.sample())
    }

    /// The side that wins more often, if that is clear at `z`.
    pub fn favourite(&self, z: f64) -> Option<Side> {
        let lead = self.score(Side::A).minus(Estimate::with_error(0.5, 0.0));
        lead.is_clear(z).then_some(if lead.value() > 0.0 { Side::A } else { Side::B })
    }

    /// For each round, the share of all fights that it decides, by [`Outcome`].
    pub fn by_round(&self) -> impl Iterator<Item = (i32, [f64; 3])> {
        (1..).zip(self.counts.rounds.iter().map(|round| round.map(|count| self.share(count).value)))
    }

    fn lengths(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        (1..).map(f64::from).zip(self.counts.rounds.iter().map(|round| round.iter().sum()))
    }

    /// How many fights were decided, or their probability, if there are any.
    fn decided(&self) -> Option<f64> {
        Some(self.lengths().map(|(_, count)| count).sum()).filter(|&decided| decided > 0.0)
    }

    /// The mean of `rounds`, each of which comes with how many fights took so many.
    fn mean_of(&self, rounds: impl Iterator<Item = (f64, f64)> + Clone) -> Estimate {
        let fights: f64 = rounds.clone().map(|(_, count)| count).sum();
        let mean = rounds.clone().map(|(round, count)| round * count).sum::<f64>() / fights;
        let variance = rounds.map(|(round, count)| (round - mean).powi(2) * count).sum::<f64>() / fights;

        Estimate::mean(mean, variance, self.sample().map(|_| fights))
    }

    /// Of the fights that are decided.
    pub fn mean_rounds(&self) -> Option<Estimate> {
        self.decided().map(|_| self.mean_of(self.lengths()))
    }

    /// The mean rounds of all fights.
    pub fn length(&self) -> Estimate {
        self.length_if_stalemates_last(self.max_rounds)
    }

    pub fn length_if_stalemates_last(&self, rounds: i32) -> Estimate {
        let late = &self.counts.late_stalemates;
        let early = self.counts.stalemates - late.iter().sum::<f64>();
        let stalemates = (rounds..).map(f64::from).zip([early].into_iter().chain(late.iter().copied()));

        self.mean_of(self.lengths().chain(stalemates))
    }

    /// The first round by which `share` of all fights are over, if so many ever are.
    pub fn over_by(&self, share: f64) -> Option<i32> {
        let of_decided = share / (1.0 - self.stalemate().value);
        self.quantile(of_decided).filter(|_| of_decided <= 1.0)
    }

    /// The first round by which `share` of the decided fights are over.
    pub fn quantile(&self, share: f64) -> Option<i32> {
        let wanted = self.decided()? * share;
        let mut over = 0.0;
        let reached = self.lengths().position(|(_, count)| {
            over += count;
            over >= wanted && over > 0.0
        });

        Some(reached.unwrap_or(self.counts.rounds.len() - 1) as i32 + 1)
    }

    /// The rounds between which the true quantile lies, by `z` standard errors.
    pub fn quantile_interval(&self, share: f64, z: f64) -> Option<[i32; 2]> {
        let reach = self
            .sample()
            .map_or(Some(0.0), |_| Some(z * (share * (1.0 - share) / self.decided()?).sqrt()))?;

        Some([self.quantile(share - reach)?, self.quantile(share + reach)?])
    }

    /// The interval of a figure, by `z` standard errors.
    pub fn interval_of(&self, figure: Figure, z: f64) -> Option<[f64; 2]> {
        match figure.quantile() {
            Some(share) => Some(self.quantile_interval(share, z)?.map(f64::from)),
            None => Some(self.get(figure)?.interval_at(z)),
        }
    }

    /// Those that leave out stalemates exist only if some fight is decided.
    pub fn get(&self, figure: Figure) -> Option<Estimate> {
        Some(match figure {
            Figure::AWin => self.win(Side::A),
            Figure::BWin => self.win(Side::B),
            Figure::BothDown => self.outcome(Outcome::BothDown),
            Figure::Stalemate => self.stalemate(),
            Figure::ADead => self.harm(Side::A, Harm::Dead),
            Figure::BDead => self.harm(Side::B, Harm::Dead),
            Figure::ASerious => self.harm(Side::A, Harm::Serious),
            Figure::BSerious => self.harm(Side::B, Harm::Serious),
            Figure::AUnconscious => self.harm(Side::A, Harm::Unconscious),
            Figure::BUnconscious => self.harm(Side::B, Harm::Unconscious),
            Figure::ARouted => self.routed(Side::A),
            Figure::BRouted => self.routed(Side::B),
            Figure::Length => self.length(),
            Figure::MeanRounds => self.mean_rounds()?,
            Figure::MedianRounds | Figure::P90Rounds => {
                let [low, high] = self.interval_of(figure, Z95)?;
                Estimate::with_error(self.quantile(figure.quantile()?)?.into(), (high - low) / (2.0 * Z95))
            }
        })
    }
}

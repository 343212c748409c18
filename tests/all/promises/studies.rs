//! The public items of the second release and later ones, with their signatures. They are checked by being compiled.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use fracas::study::Question;
use fracas::{Change, Error, File, Odds, Options, Results, Scenario, Share, Simd};

fn is_answered_by<Q: Question<Answer = A>, A>() {}
fn is_clone<T: Clone>() {}
fn is_debug<T: Debug>() {}
fn is_copy<T: Copy>() {}
fn is_default<T: Default>() {}
fn is_compared<T: PartialEq>() {}

const _: fn() = || {
    use fracas::study::worth::{Gains, Worth};

    let _: Scenario = Scenario::new().roster("crew.csv").file("crew.csv", b"name");
    let _: fn(&Scenario, &Worth, &Options) -> Result<Results<Gains>, Error> = Scenario::ask;
    let _: fn(&Results<Gains>) -> &Gains = Results::answer;
    let _: fn(&Results<Gains>) -> Result<Vec<File>, Error> = Results::files;

    let _: [fn(&Odds) -> Share; 2] = [Odds::a_routed, Odds::b_routed];
    let _: fn(&Odds) -> Vec<Share> = Odds::encounters_won;
    let _ = |it: Change| -> [f64; 3] { [it.value, it.low, it.high] };
    let _ = |it: File| -> (String, Vec<u8>) { (it.name, it.bytes) };
    let _: Simd = Simd::Simd128;

    is_clone::<File>();
    is_copy::<Change>();
    is_debug::<(Change, File)>();
    is_compared::<(Change, File)>();
};

const _: fn() = || {
    use fracas::study::bench::*;

    let _: fn(&Timing) -> &str = Timing::method;
    let _: fn(&Timing) -> &str = Timing::simd;
    let _: fn(&Timing) -> usize = Timing::threads;
    let _: fn(&Timing) -> f64 = Timing::fights_per_second;
    let _: fn(&Timings) -> &[Timing] = Timings::all;
    let _: fn(Bench, usize) -> Bench = Bench::runs;
    let _: fn(Bench, Simd) -> Bench = Bench::only;
    let _: Bench = Bench::new("a CPU", || Duration::ZERO);

    is_answered_by::<Bench, Timings>();
    is_clone::<(Timing, Bench)>();
    is_debug::<Timing>();
};

const _: fn() = || {
    use fracas::study::build::*;

    let _: fn(&Ranked) -> [i32; 3] = Ranked::scores;
    let _: fn(&Ranked) -> &str = Ranked::weapon;
    let _: fn(&Ranked) -> &str = Ranked::armor;
    let _: fn(&Ranked) -> &str = Ranked::method;
    let _: fn(&Ranked) -> Share = Ranked::a_score;
    let _: fn(&Ranked) -> bool = Ranked::is_tied;
    let _: fn(&Ranked) -> Option<f64> = Ranked::share;
    let _: fn() -> Build = Build::new;
    let _: fn(Build, u32) -> Build = Build::points;
    let _: fn(Build, RangeInclusive<u32>) -> Build = Build::scores;
    let _: fn(Build, u64) -> Build = Build::credits;
    let _: fn(Build) -> Build = Build::against_builds;
    let _ = |it: &Rankings| -> Vec<Ranked> { it.all().chain(it.best()).cloned().collect() };

    is_answered_by::<Build, Rankings>();
    is_clone::<(Ranked, Build)>();
    is_debug::<(Ranked, Build)>();
    is_default::<Build>();
};

const _: fn() = || {
    use fracas::study::check::*;

    let _: fn(&Checked) -> &str = Checked::that;
    let _: fn(&Checked) -> [f64; 2] = Checked::between;
    let _: fn(&Checked) -> &Odds = Checked::odds;
    let _: fn(&Checked) -> Verdict = Checked::verdict;
    let _: fn(&Verdicts) -> &[Checked] = Verdicts::all;
    let _: fn(&Verdicts) -> bool = Verdicts::passed;
    let _: fn() -> Check = Check::new;
    let _: [Verdict; 3] = [Verdict::Pass, Verdict::Fail, Verdict::Undecided];

    is_answered_by::<Check, Verdicts>();
    is_clone::<Checked>();
    is_copy::<(Verdict, Check)>();
    is_debug::<(Checked, Verdict, Check)>();
    is_default::<Check>();
    is_compared::<Verdict>();
};

const _: fn() = || {
    use fracas::study::compare::*;

    let _: fn(&Comparison) -> &[Variant] = Comparison::variants;
    let _: fn(&Variant) -> &str = Variant::name;
    let _: fn(&Variant) -> &Odds = Variant::odds;
    let _: fn(&Variant) -> Change = Variant::a_win_change;
    let _: fn(&Variant) -> Option<Change> = Variant::mean_rounds_change;
    let _: fn(&Variant) -> Option<f64> = Variant::dice_per_fight;
    let _: fn(&Variant) -> Option<f64> = Variant::marks_per_fight;
    let _: fn(&Variant) -> Option<f64> = Variant::decisions_per_fight;
    let _: fn() -> Compare = Compare::new;
    let _: fn(Compare) -> Compare = Compare::optimized;
    let _: fn(Compare, u64) -> Compare = Compare::budget;

    is_answered_by::<Compare, Comparison>();
    is_clone::<Variant>();
    is_copy::<Compare>();
    is_debug::<(Variant, Compare)>();
    is_default::<Compare>();
};

const _: fn() = || {
    use fracas::study::diff::*;

    let _: fn(&Differences) -> &[Movement] = Differences::all;
    let _: fn(&Movement) -> &str = Movement::figure;
    let _: fn(&Movement) -> &Odds = Movement::odds;
    let _: fn(&Movement) -> Change = Movement::diff;
    let _: fn(&Movement) -> bool = Movement::is_changed;
    let _ = |it: &Differences| -> Vec<String> { it.changed_keys().map(str::to_string).collect() };
    let _: fn(&Results) -> Diff = Diff::since;
    let _: fn(&Results<Differences>) -> Diff = Diff::since;

    is_answered_by::<Diff, Differences>();
    is_clone::<(Movement, Diff)>();
    is_debug::<(Movement, Diff)>();
};

const _: fn() = || {
    use fracas::study::even::*;

    let _: fn(&Candidate) -> &str = Candidate::value;
    let _: fn(&Candidate) -> &Odds = Candidate::odds;
    let _: fn(&str) -> Even = Even::new;
    let _: fn(Even, f64) -> Even = Even::target;
    let _ = |it: &Balance| -> Vec<Candidate> { it.all().chain(it.closest()).cloned().collect() };

    is_answered_by::<Even, Balance>();
    is_clone::<(Candidate, Even)>();
    is_debug::<(Candidate, Even)>();
};

const _: fn() = || {
    use fracas::study::matrix::*;

    let _: fn(&Cells) -> &[Cell] = Cells::all;
    let _: fn(&Cell) -> &str = Cell::range;
    let _: fn(&Cell) -> &str = Cell::weapon;
    let _: fn(&Cell) -> &str = Cell::armor;
    let _: fn(&Cell) -> Option<&str> = Cell::foe_weapon;
    let _: fn(&Cell) -> Option<&Odds> = Cell::odds;
    let _: fn(&Cell) -> Option<FirstThrow> = Cell::first_throw;
    let _: fn() -> Matrix = Matrix::new;
    let _: fn(Matrix) -> Matrix = Matrix::duel;
    let _: Matrix = Matrix::new().weapons(["club"]).armors(vec![String::new()]).ranges(["short"]);
    let _ = |it: FirstThrow| -> [f64; 4] { [it.hit_chance, it.wound_chance, it.mean_damage, it.down_chance] };

    is_answered_by::<Matrix, Cells>();
    is_clone::<(Cell, Matrix)>();
    is_copy::<FirstThrow>();
    is_debug::<(FirstThrow, Cell, Matrix)>();
    is_default::<(FirstThrow, Matrix)>();
    is_compared::<FirstThrow>();
};

const _: fn() = || {
    use fracas::study::optimize::*;

    let _: fn(&Found) -> &str = Found::block;
    let _: fn(&Found) -> &str = Found::reroll;
    let _: fn(&Found) -> &Odds = Found::odds;
    let _: fn(&Found) -> Share = Found::score;
    let _: fn(&Found) -> Option<f64> = Found::perfect_score;
    let _: fn(&Searches) -> &[Found] = Searches::all;
    let _: fn() -> Optimize = Optimize::new;
    let _: fn(Optimize) -> Optimize = Optimize::for_b;
    let _: fn(Optimize) -> Optimize = Optimize::both;
    let _: fn(Optimize, u64) -> Optimize = Optimize::budget;

    is_answered_by::<Optimize, Searches>();
    is_copy::<Optimize>();
    is_debug::<Optimize>();
    is_default::<Optimize>();
};

const _: fn() = || {
    use fracas::study::replay::*;

    let _: fn() -> Replay = Replay::new;
    let _: fn(Replay, Pick) -> Replay = Replay::pick;
    let _: fn(Replay, u64) -> Replay = Replay::fight;
    let _: fn(Replay, usize) -> Replay = Replay::case;
    let _: fn(&Fight) -> u64 = Fight::number;
    let _: fn(&Fight) -> &str = Fight::transcript;
    let _: fn(&Fight) -> &str = Fight::ending;
    let _: [Pick; 4] = [Pick::Typical, Pick::Shortest, Pick::Longest, Pick::Upset];

    is_answered_by::<Replay, Fight>();
    is_clone::<Replay>();
    is_copy::<Pick>();
    is_debug::<Pick>();
    is_default::<Replay>();
    is_compared::<Pick>();
};

const _: fn() = || {
    use fracas::study::rulings::*;

    let _: fn(&Effect) -> &str = Effect::setting;
    let _: fn(&Effect) -> &str = Effect::value;
    let _: fn(&Effect) -> &Odds = Effect::odds;
    let _: fn(&Effect) -> Change = Effect::a_win_change;
    let _: fn(&Effect) -> bool = Effect::changes_favourite;
    let _: fn() -> Rulings = Rulings::new;
    let _ = |it: &Effects| -> Vec<Effect> { it.all().cloned().collect() };

    is_answered_by::<Rulings, Effects>();
    is_clone::<Effect>();
    is_copy::<Rulings>();
    is_debug::<(Effect, Rulings)>();
    is_default::<Rulings>();
};

const _: fn() = || {
    use fracas::study::run::*;

    let _: fn(&Outcomes) -> &[Odds] = Outcomes::cases;
    let _: fn() -> Run = Run::new;

    is_answered_by::<Run, Outcomes>();
    is_copy::<Run>();
    is_debug::<Run>();
    is_default::<Run>();
};

const _: fn() = || {
    use fracas::study::tournament::*;

    let _: fn(&Equilibrium) -> f64 = Equilibrium::a_score;
    let _: fn(&Game) -> &str = Game::a_strategy;
    let _: fn(&Game) -> &str = Game::b_strategy;
    let _: fn(&Game) -> &Odds = Game::odds;
    let _: fn(&Games) -> &[Game] = Games::all;
    let _: fn(&Games) -> &[Equilibrium] = Games::equilibria;
    let _: fn() -> Tournament = Tournament::new;
    let _: Tournament = Tournament::new().strategies(["always"]);
    let _ = |it: &Equilibrium| -> Vec<(String, f64)> {
        it.a_mix().chain(it.b_mix()).map(|(name, share)| (name.to_string(), share)).collect()
    };

    is_answered_by::<Tournament, Games>();
    is_clone::<(Game, Tournament)>();
    is_debug::<(Game, Tournament)>();
    is_default::<Tournament>();
};

const _: fn() = || {
    use fracas::study::tune::*;

    let _: for<'a> fn(&'a Candidate, &str) -> Option<&'a str> = Candidate::value;
    let _: fn(&Candidate) -> usize = Candidate::changes;
    let _: fn(&Candidate) -> bool = Candidate::passes;
    let _: fn(&Candidate) -> &[Odds] = Candidate::cases;
    let _: fn(&Tuning) -> &[Candidate] = Tuning::all;
    let _: fn(&Tuning) -> Option<&Candidate> = Tuning::best;
    let _: fn(&Tuning) -> Option<&str> = Tuning::tuned_scenario;
    let _: fn(&Tuning) -> bool = Tuning::tried_everything;
    let _: fn() -> Tune = Tune::new;
    let _: fn(Tune, &str, &str) -> Tune = Tune::knob;

    is_answered_by::<Tune, Tuning>();
    is_clone::<(Candidate, Tune)>();
    is_debug::<(Candidate, Tune)>();
    is_default::<Tune>();
};

const _: fn() = || {
    use fracas::study::worth::*;

    let _: fn(&Gain) -> String = Gain::change;
    let _: fn(&Gain) -> &Odds = Gain::odds;
    let _: fn(&Gain) -> Change = Gain::a_win_change;
    let _: fn(&Gain) -> Option<f64> = Gain::skill_levels;
    let _: fn(&Gain) -> Option<&str> = Gain::quality;
    let _: fn() -> Worth = Worth::new;
    let _: fn(Worth) -> Worth = Worth::qualities;
    let _ = |it: &Gains| -> Vec<Gain> { it.all().cloned().collect() };

    is_answered_by::<Worth, Gains>();
    is_clone::<Gain>();
    is_copy::<Worth>();
    is_debug::<(Gain, Worth)>();
    is_default::<Worth>();
};

const _: fn() = || {
    use fracas::study::compare::{Compare, Variant};
    use fracas::study::optimize::{Found, Optimize};
    use fracas::study::tournament::Tournament;

    let _: fn(&Odds) -> f64 = Odds::length;
    let _: fn(Options) -> Options = Options::interpret;
    let _: fn(Compare) -> Compare = Compare::rulings;
    let _: fn(&Variant) -> Change = Variant::length_change;
    let _: fn(Optimize) -> Optimize = Optimize::tactic;
    let _: Tournament = Tournament::new().tactics(["stand"]).tactics([String::new()]);
    let _ = |it: &Found| -> Vec<[String; 2]> {
        it.choices().map(|(key, text)| [key, text].map(str::to_string)).collect()
    };
};

const _: fn() = || {
    use fracas::study::rate::*;

    let _: [fn(&Rated) -> &str; 3] = [Rated::name, Rated::class, Rated::method];
    let _: fn(&Rated) -> Share = Rated::rating;
    let _: fn(&Rated) -> usize = Rated::rank;
    let _: fn(&Rated) -> Option<i32> = Rated::price;
    let _: fn(&Rated) -> Option<f64> = Rated::fair_price;
    let _: fn(&Rated) -> Option<&str> = Rated::verdict;
    let _: [fn(Rate) -> Rate; 2] = [Rate::in_the_open, Rate::indoors];
    let _: Rate = Rate::new().weapons(["club"]).armors([String::new()]);
    let _ = |it: &Ratings| -> Vec<Rated> { it.all().cloned().collect() };

    is_answered_by::<Rate, Ratings>();
    is_clone::<(Rated, Rate)>();
    is_debug::<(Rated, Rate)>();
    is_default::<Rate>();
};

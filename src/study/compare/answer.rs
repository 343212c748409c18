//! A comparison in one or two sentences.

use itertools::Itertools;

use super::analyse::{Finding, Measure, Shift, Shifts, Variant};
use super::house_rules::ALL_HOUSE_RULES;
use crate::claim::Claim;
use crate::engine::detail::Item;
use crate::prose::{any_listed, decimal};
use crate::rules::{Method, Side};
use crate::scenario::Figure;
use crate::stats::{Estimate, z_among};
use crate::study::parts::Names;
use crate::study::parts::outcomes::rewards;
use crate::study::parts::words::size::{FELT, FELT_BOOKKEEPING, is_small, is_small_in_length};
use crate::study::parts::words::wording::{range, span, whole, within};

/// Variants that are spoken of together, against their first.
struct Subject<'a> {
    name: String,
    is_plural: bool,
    shifts: Vec<&'a Shifts>,
    names: &'a Names<'a>,
}

/// A variant that is a method goes by that method's name in words.
fn called(name: &str) -> String {
    name.parse::<Method>().map_or(format!("“{name}”"), |method| method.profile().called.to_string())
}

/// What the variant with all the house rules is about, if every one of them is paid for.
fn pool_of(Shifts { variant, .. }: &Shifts) -> Option<String> {
    let rules = variant.odds.entry.case.house_rules_on();
    let funds: Option<Vec<_>> =
        rules.map(|held| Some(held.quality.price.as_ref()?.fund.to_string())).collect();

    any_listed(funds?.into_iter().unique(), 3).filter(|_| variant.name() == ALL_HOUSE_RULES)
}

fn size_of(shift: Option<Shift>) -> f64 {
    shift.map_or(0.0, |shift| shift.by.value().abs())
}

pub fn of_one_case<'a>(findings: &'a [Finding], names: &Names) -> Option<Claim> {
    let shifts = findings.iter().filter_map(|finding| {
        if let Finding::AgainstFirst(shifts) = finding { Some(&**shifts) } else { None }
    });
    let shifts = shifts.collect_vec();
    let count = shifts.len();
    let subject = if shifts.iter().all(|it| it.variant.brings_pools() && it.side == shifts[0].side) {
        Subject {
            name: "Pools".to_string(),
            is_plural: true,
            shifts: Some(shifts).filter(|all| !all.is_empty())?,
            names,
        }
    } else if let Ok((funds, whole)) = shifts.iter().filter_map(|&it| Some((pool_of(it)?, it))).exactly_one()
    {
        Subject {
            name: format!("The rules that are paid from {funds}"),
            is_plural: true,
            shifts: vec![whole],
            names,
        }
    } else {
        // That all the house rules together do most would be no news, unless only they do much.
        let (together, apart): (Vec<_>, Vec<_>) =
            shifts.iter().partition(|it| it.variant.name() == ALL_HOUSE_RULES);
        let largest = |all: Vec<&'a Shifts>| {
            all.into_iter().rev().max_by(|x, y| size_of(x.wins).total_cmp(&size_of(y.wins)))
        };

        let has_rules = !together.is_empty();
        let alone = largest(apart)?;
        let together = largest(together)
            .filter(|it| is_small(size_of(alone.wins)) && size_of(it.wins) > size_of(alone.wins));
        let most = together.unwrap_or(alone);
        let noun = if has_rules && together.is_none() { "house rule" } else { "variant" };

        let first = called(&names.series(&most.variant.first.entry));
        let name = match count {
            1 => format!("Going from {first} to {}", called(most.variant.name())),
            _ if most.wins.is_none() => {
                let text =
                    format!("None of the variants makes a clear difference to who wins, against {first}.");
                return Some(text.into());
            }
            _ => format!(
                "The {noun} that most changes who wins is {}. Against {first}, it",
                called(most.variant.name())
            ),
        };
        Subject { name, is_plural: false, shifts: vec![most], names }
    };

    // One of several takes a sentence to name, and the answer has room for two.
    let has_room = subject.is_plural || count == 1;
    Some(Claim::all(itertools::chain!([subject.who_wins()], subject.at_the_table().filter(|_| has_room))))
}

impl Subject<'_> {
    fn does(&self, verb: &str) -> String {
        format!("{} {verb}{}", self.name, if self.is_plural { "" } else { "s" })
    }

    fn variants(&self) -> impl Iterator<Item = &Variant> {
        self.shifts.iter().map(|shifts| &shifts.variant)
    }

    /// Whether every variant clearly moves the followed side's wins one way, and the other side's not that way too.
    fn is_trade(&self, sign: f64) -> bool {
        self.shifts.iter().all(|Shifts { variant, side, wins, .. }| {
            let others = variant.change(Measure::Summary(Figure::win(side.other())));
            wins.is_some_and(|it| sign * it.by.value() > 0.0)
                && others.is_some_and(|it| sign * it.value() <= 0.0)
        })
    }

    fn who_wins(&self) -> Claim {
        let &Shifts { ref variant, side, .. } = self.shifts[0];
        let clear = self.shifts.iter().filter_map(|shifts| shifts.wins).collect_vec();
        let before = whole(variant.first.figures.win(side));
        let after = span(self.variants().map(|variant| variant.odds.figures.win(side)), whole);
        let name = within(&self.names.sides[side]);

        let is_slight = clear.iter().all(|shift| is_small(shift.by.value()));
        let is_underdog = variant.underdog() == Some(side) && !variant.odds.entry.case.is_adventure();
        let trade = |sign: f64| {
            let ways = [(side, sign), (side.other(), -sign)];
            let tests = self
                .variants()
                .flat_map(move |it| ways.map(|(side, sign)| it.sum(|odds| odds.wins(side)).goes(sign, 0.0)));
            tests.chain([variant.first.lead(side.other()).at_least(0.0)])
        };

        if is_slight && let Some(skill) = self.skill() {
            skill.into()
        } else if clear.is_empty() {
            format!(
                "{} no clear difference to who wins: {name} wins {before} before, and {after} after.",
                self.does("make")
            )
            .into()
        } else if is_slight {
            let with_shift = self.shifts.iter().filter(|it| it.wins.is_some());
            Claim::new(
                format!(
                    "{} only a small difference to who wins, too small to feel at the table.",
                    self.does("make")
                ),
                with_shift.map(|it| it.variant.sum(|odds| odds.wins(side)).within(FELT)),
            )
        } else if is_underdog && self.is_trade(-1.0) {
            let better =
                if variant.odds.entry.case.pair().is_some() { "better fighter" } else { "stronger side" };
            let text = format!(
                "{} the {better}: the underdog's chance falls from {before} to {after}.",
                self.does("favour")
            );
            Claim::new(text, trade(-1.0))
        } else if is_underdog && self.is_trade(1.0) {
            let text = format!(
                "{} the underdog, {name}, whose chance rises from {before} to {after}.",
                self.does("help")
            );
            Claim::new(text, trade(1.0))
        } else {
            format!(
                "{} {} from {before} to {after}.",
                self.does("move"),
                self.names.figure(Figure::win(side))
            )
            .into()
        }
    }

    /// Between fighters who are rolled up alike nobody is the better, but skill may come to count for more or less.
    fn skill(&self) -> Option<String> {
        let before = rewards::of_skill(&self.shifts[0].variant.first)?;
        let after: Vec<Estimate> =
            self.variants().map(|variant| rewards::of_skill(&variant.odds)).collect::<Option<_>>()?;
        let z = z_among(2 * after.len());

        let ways: Vec<bool> = after
            .iter()
            .map(|it| Some(it.minus(before).if_clear(z)?.value() > 0.0))
            .collect::<Option<_>>()?;
        let way = if *ways.iter().all_equal_value().ok()? { "more" } else { "less" };
        let is_slight = after.iter().all(|it| is_small(it.value - before.value));
        let points = |reward: Estimate| decimal(100.0 * reward.value, 0);

        (!is_slight).then(|| {
            format!(
                "{} skill count for {way}: a level of it adds {} percentage points to the chance of winning, in place of {}.",
                self.does("make"),
                span(after.iter().copied(), points),
                points(before)
            )
        })
    }

    fn length(&self) -> Option<String> {
        let shifts: Vec<Shift> = self.shifts.iter().map(|shifts| shifts.length).collect::<Option<_>>()?;
        let way = if shifts.iter().map(|shift| shift.by.value() > 0.0).all_equal_value().ok()? {
            "longer"
        } else {
            "shorter"
        };
        let sizes = shifts.iter().map(|shift| Estimate::with_error(shift.by.value().abs(), 0.0));

        Some(match shifts.iter().all(|shift| is_small_in_length(shift.by.value(), shift.to.value)) {
            true => "are about as long".to_string(),
            false => {
                format!("are {} rounds {way}", range(sizes, |size| format!("{:.1}", size.value)))
            }
        })
    }

    fn bookkeeping(&self) -> Option<String> {
        let marks = Measure::AFight(Item::Marks);
        let times = |variant: &Variant| {
            let own = variant.figure(marks)?.value;
            let first = own - variant.change(marks)?.if_clear(z_among(self.shifts.len()))?.value();
            (first > 0.0).then(|| Estimate::with_error(own / first, 0.0))
        };
        let times: Vec<Estimate> = self.variants().map(times).collect::<Option<_>>()?;

        let words = |times: Estimate| format!("{:.*}", usize::from(times.value < 3.0), times.value);
        let is_felt = times.iter().all(|times| (times.value - 1.0).abs() >= FELT_BOOKKEEPING);
        is_felt.then(|| format!("take {} times the bookkeeping", range(times, words)))
    }

    fn at_the_table(&self) -> Option<Claim> {
        let length = self.length();
        let moves = self
            .shifts
            .iter()
            .filter_map(|it| Some((it.variant.sum(|odds| odds.sum(Figure::Length)), it.length?)));
        let tests = moves
            .filter(|_| length.is_some())
            .map(|(sum, shift)| sum.goes(shift.by.value(), 0.0))
            .collect_vec();

        let parts = itertools::chain!(length, self.bookkeeping())
            .reduce(|one, other| format!("{one}, and {other}"))?;
        Some(Claim::new(format!("Fights {parts}."), tests))
    }
}

pub fn of_sweep(findings: &[Finding], names: &Names) -> Option<Claim> {
    let gaps = findings.iter().filter_map(|finding| match finding {
        Finding::WidestGap { variant, widest: Some((odds, gap)) } => Some((variant, odds, *gap)),
        _ => None,
    });
    let wins = names.figure(Figure::AWin);
    let Some((variant, odds, gap)) = gaps.max_by(|one, other| one.2.cmp_size(other.2)) else {
        return Some(format!("The variants make no clear difference to {wins}, in any case.").into());
    };
    if is_small(gap.value()) {
        return Some(format!("Wherever the variants make a clear difference to {wins}, it is small.").into());
    }

    let after = odds.figures.a_win();
    let before = Estimate::share(after.value - gap.value(), None);
    let text = format!(
        "The variants differ most with {}. There {} wins {} under {}, and {} under {}.",
        names.varied(&odds.entry).join(" and "),
        within(&names.sides[Side::A]),
        whole(before),
        called(&names.series(&variant.first.entry)),
        whole(after),
        called(variant.name()),
    );
    Some(text.into())
}

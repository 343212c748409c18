//! The articles' examples, through the real rules with scripted dice.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use fracas::internal::lanes::{Mask, One};
use fracas::internal::rules::ct::{Moment, Move, Step};
use fracas::internal::rules::ct_round::movement::{Allowed, Manoeuvre};
use fracas::internal::rules::ct_round::tactics::{Intent, Tactics};
use fracas::internal::rules::ct_round::{CtRound, Firing};
use fracas::internal::rules::fight::{Battlefield, Blow, Damage, Duellists, Round, Rulebook};
use fracas::internal::rules::kb3::{Kb3, Measure};
use fracas::internal::rules::table::{Script, Tabletop, Throwing};
use fracas::internal::rules::{BodyPart, Case, Chosen, Fire, Side, ct, ct_book, ct_round, fight, kb3};

use crate::support::{case_of, duel};

const YES: Mask<One> = Mask(One(-1));

/// The rulebook, and the first of each side as the fight begins.
fn opened<B: Chosen>(case: &Case) -> (B, Duellists<One, B>) {
    case.stage().opened_duel()
}

fn points(table: &Script) -> Vec<i32> {
    table.all(|event| if let fight::Event::Wounded { points, .. } = event { Some(points) } else { None })
}

fn attacks(table: &Script) -> Vec<(i32, bool)> {
    table.all(
        |event| if let ct::Event::AttackThrow { total, hit, .. } = event { Some((total, hit)) } else { None },
    )
}

fn dms(table: &Script) -> Vec<(&'static str, i32)> {
    table.all(|event| if let Throwing::Dm(name, dm) = event { (dm != 0).then_some((name, dm)) } else { None })
}

fn brawl(changes: &str) -> Case {
    case_of(&duel("kb3-pools", "Gvoudzon 788 Infighting-1", "Vilani 865 Brawling-2", changes))
}

#[test]
fn example_1_a_block_earns_a_counter_blow_that_is_rerolled() {
    let case = brawl("");
    let (book, [mut gvoudzon, mut vilani]) = opened::<Kb3>(&case);
    let mut table = Script::new(&[&[3, 4], &[1, 2, 2], &[1], &[5], &[6]]);
    book.exchange(&mut table, One(1), &mut gvoudzon, &mut vilani, YES);
    assert!(table.has_heard(kb3::Event::Block { who: 1, cost: 3, paid: true, tires: true }));
    assert!(table.has_heard(kb3::Event::Measured { who: 0, foe: 1, measure: Measure::Counter, dice: 0 }));
    assert_eq!(points(&table), [5]);
    assert_eq!(gvoudzon.body.total(), One(23 - 5));
    let pools = book.pools.unwrap();
    assert_eq!(
        [vilani.state.fatigue, pools.defence_left(&vilani), pools.offence_left(&vilani)],
        [4, 3, 7].map(One)
    );
}

#[test]
fn example_2_weakened_blows() {
    for (end, fatigue, gain) in [(5, 5, 0), (5, 6, 2), (5, 10, 2), (5, 11, 3), (5, 16, 4), (2, 17, 9)] {
        let case = brawl(&format!("b.current=86{end} b.fatigue={} rules.counter-blows=false", fatigue - 1));
        let (book, [mut gvoudzon, mut vilani]) = opened::<Kb3>(&case);
        let mut table = Script::new(&[&[1, 1, 1], &[6, 6]]);
        book.exchange(&mut table, One(1), &mut vilani, &mut gvoudzon, YES);
        assert!(
            table.has_heard(kb3::Event::Defence { who: 0, total: 12 + gain }),
            "END {end}, fatigue {fatigue}"
        );
    }
}

#[test]
fn example_3_the_sheet() {
    let case = brawl("b.strategy=never");
    let (book, [mut gvoudzon, mut vilani]) = opened::<Kb3>(&case);
    let mut table = Script::new(&[
        // Gvoudzon hits, and re-rolls his 1.
        &[5, 5, 3, 3, 3, 1, 1, 1],
        // The Vilani hits by 3. Gvoudzon blocks for 4, which is no Greater Success.
        &[4, 4, 3, 4, 4],
        // Gvoudzon misses, and takes a counter-blow of 4 on DEX.
        &[1, 1, 2, 2, 2, 4, 3],
        // The Vilani's hit costs more than is left to block, and does 3 to END.
        &[3, 3, 3, 4, 4, 3],
    ]);

    for round in 1..=2 {
        book.exchange(&mut table, One(round), &mut gvoudzon, &mut vilani, YES);
        book.exchange(&mut table, One(round), &mut vilani, &mut gvoudzon, YES);
    }

    let counters = gvoudzon.state;
    assert_eq!(gvoudzon.body.scores(), [7, 4, 5].map(One));
    assert_eq!([counters.offence_spent, counters.defence_spent, counters.fatigue], [1, 4, 7].map(One));
}

fn ct_attack(case: &Case, number: i32, table: &mut Script) {
    let (book, [mut attacker, mut defender]) = opened::<CtRound>(case);
    let volley = book.spend(&mut attacker, One(number), YES);
    book.attack(table, One(1), [&mut attacker, &mut defender], &volley, YES);
}

#[test]
fn example_4_the_cutlass() {
    let mut table = Script::new(&[&[4, 4], &[2, 3, 3], &[1]]);
    ct_attack(&case_of(&duel("ct-round", "Terran 4C8AAD Cutlass-1", "777 club, jack", "")), 1, &mut table);
    assert_eq!((attacks(&table), points(&table)), (vec![(8, true)], vec![8]));
    assert_eq!(
        dms(&table),
        [
            ("skill", 1),
            ("stat DM", -2),
            ("defender's block", -1),
            ("range", 2),
            ("Armor Value", -1),
            ("armor DM", 3),
            ("stat DM", -2)
        ]
    );
}

#[test]
fn example_5_damage_dms() {
    for (weapon, dms) in [
        ("thrasher", [-1, 7]),
        ("bayonet", [-6, 2]),
        ("body pistol", [-9, 0]),
        ("autopistol", [-8, 1]),
        ("autorifle", [-6, 6]),
    ] {
        for (armor, dm) in ["cloth", "none"].into_iter().zip(dms) {
            let case = case_of(&duel(
                "ct-round",
                &format!("888 {weapon}"),
                &format!("777 {armor}"),
                "rules.hit-on=-10 weapons.autorifle.throws=1",
            ));

            let (book, [mut attacker, mut defender]) = opened::<CtRound>(&case);
            let volley = book.spend(&mut attacker, One(1), YES);
            let mut table = Script::new(&[&[6, 6, 2]]);
            assert_eq!(
                book.throw(&mut table, One(1), [&mut attacker, &mut defender], &volley, YES).blow.damage,
                Damage { dice: One(case.sides[0][0].weapon.damage_dice), dm: One(dm) },
                "{weapon} against {armor}"
            );

            // An even total leaves the location die.
            table.dice.clear();
        }
    }
}

#[test]
fn example_6_the_submachine_gun() {
    let mut table = Script::new(&[&[1, 2], &[4, 4, 5], &[1], &[1, 1], &[6], &[1, 1, 1]]);
    ct_attack(&case_of(&duel("ct-round", "Terran 4C8AAD SMG-3", "999 cloth", "range=medium")), 2, &mut table);
    assert_eq!((attacks(&table)[0], points(&table)[0]), ((10, true), 5));
    assert_eq!(
        table.all(|event| if let ct_round::Event::Location(part) = event { Some(part) } else { None })[0],
        BodyPart::Torso
    );
}

const TERRAN: i32 = 0;
const KLUE: i32 = 1;
const DEXTER: i32 = 2;
const RUSSLIN: i32 = 3;

fn firefight(changes: &str) -> Case {
    let scenario = duel(
        "ct-round",
        "Terran 4C8AAD autopistol",
        "Dexter 767777 body pistol",
        &format!(
            "distance=12 a.morale=20 b.Dexter.morale=20 b.Russlin.morale=2 b.Dexter.flee-at=0 {changes}"
        ),
    );

    case_of(&scenario.a("Klue 8A7777 revolver").b("Russlin 9288 Autopistol-4"))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Attack { foe: i32, fire: Fire },
    Walk,
    Run,
    Flee,
    EndRound,
}

impl Choice {
    fn is_among(self, allowed: &Allowed<One>) -> bool {
        let lanes = match self {
            Choice::Attack { fire: Fire::Aim, .. } => allowed.aim,
            Choice::Attack { .. } => allowed.anything_else,
            Choice::Walk => allowed.walk,
            Choice::Run | Choice::Flee => allowed.run,
            Choice::EndRound => YES,
        };
        lanes.holds()
    }

    fn manoeuvre(self) -> Manoeuvre<One> {
        let none = Manoeuvre::default();
        let stride = |squares| Step { advance: One(squares), ..Step::default() };

        match self {
            Choice::Attack { .. } => Manoeuvre { fights: YES, ..none },
            Choice::Walk => Manoeuvre { step: Step { walks: YES, ..stride(4) }, ..none },
            Choice::Run => Manoeuvre { step: Step { runs: YES, ..stride(8) }, ..none },
            Choice::Flee => Manoeuvre { step: Step { runs: YES, flees: YES, ..stride(-8) }, ..none },
            Choice::EndRound => none,
        }
    }
}

/// The players' choices by seat, in the order that they are asked for. One whose choice the rules do not allow
/// chooses again.
struct Players {
    choices: RefCell<VecDeque<(i32, Choice)>>,
    refused: RefCell<Vec<(i32, Choice)>>,
    last: Cell<Choice>,
}

type Foes = [ct_round::Fighter<One>];

impl Tactics<One> for Players {
    fn manoeuvre(
        &self,
        _: &CtRound,
        fighter: &mut ct_round::Fighter<One>,
        _: &Foes,
        _: Moment<One>,
        acts: Mask<One>,
    ) -> Manoeuvre<One> {
        if !acts.holds() {
            return Choice::EndRound.manoeuvre();
        }

        loop {
            let (seat, choice) =
                self.choices.borrow_mut().pop_front().expect("the script has another choice");
            assert_eq!(fighter.seat, One(seat), "it is another's turn than the one who meant to {choice:?}");

            if choice.is_among(&Allowed::to(fighter)) {
                self.last.set(choice);
                return choice.manoeuvre();
            }
            self.refused.borrow_mut().push((seat, choice));
        }
    }

    fn attack(
        &self,
        _: &mut impl Tabletop<One>,
        _: &CtRound,
        fighter: &mut ct_round::Fighter<One>,
        foes: &Foes,
        _: Moment<One>,
        fights: Mask<One>,
    ) -> Intent<One> {
        if !fights.holds() {
            return Intent { attacks: fights, foe: One(0) };
        }

        let Choice::Attack { foe, fire } = self.last.get() else { panic!("he meant to {:?}", self.last) };
        fighter.state.own.fire =
            Firing { panic: (fire == Fire::Panic).into(), aim: (fire == Fire::Aim).into() };

        Intent { attacks: YES, foe: One(foe) - foes[0].seat }
    }
}

struct Played {
    field: Battlefield<One, ct_round::State<One>>,
    refused: Vec<(i32, Choice)>,
}

/// Plays the first round.
fn play(case: &Case, table: &mut Script, choices: &[(i32, Choice)]) -> Played {
    let (book, mut field) = case.stage::<One, CtRound>().opened();
    let choices = RefCell::new(choices.iter().copied().collect());
    let players = Players { choices, refused: RefCell::default(), last: Choice::EndRound.into() };

    let mut goes_on =
        book.begin_round(table, &mut field, Round { number: One(1), is_first: true, opener: Side::A }, YES);
    while goes_on.holds() {
        goes_on = book.take_turns(table, &mut field, &players, One(1), goes_on);
    }

    assert!(players.choices.borrow().is_empty(), "nobody got to {:?}", players.choices);
    Played { field, refused: players.refused.into_inner() }
}

fn initiatives(table: &Script) -> Vec<i32> {
    table.all(|event| if let ct_round::Event::Initiative { total, .. } = event { Some(total) } else { None })
}

#[test]
fn example_7_initiative() {
    let case = firefight("a.Terran.current=4A7");
    let mut table = Script::new(&[&[1, 1], &[2, 3], &[3, 3], &[4, 4]]);
    play(&case, &mut table, &[TERRAN, KLUE, DEXTER, RUSSLIN].map(|seat| (seat, Choice::EndRound)));
    assert_eq!(initiatives(&table), [3, 4, 5, 17]);
}

#[test]
fn example_8_the_round_of_four_segments() {
    let case =
        firefight("rules.extra-action-stat=dex a.Klue.hold=true a.Terran.armor=mesh rules.wounds=random");
    let mut table = Script::new(&[
        // Initiative: Terran 7, Klue 4 and holding, Dexter 5, Russlin 19.
        &[4, 4, 2, 3, 3, 3, 4, 5],
        // First segment. Terran misses. Russlin misses, then hits for 2 on DEX and for 1 on END. Klue misses.
        &[1, 1],
        &[1, 2, 6, 6, 1, 2, 2, 3, 6, 6, 1, 1, 2, 6],
        &[1, 1],
        // Second. Terran misses three times, and Russlin fails his check with a 5.
        &[1, 1, 1, 1, 1, 1],
        &[5],
        // Third. Terran passes with a 7 and misses three times. Klue fails with 11.
        &[3, 4, 1, 1, 1, 1, 1, 1],
        &[5, 6],
        // Fourth. Terran fails with 12.
        &[4, 4, 4],
    ]);

    let attack = |foe, fire| Choice::Attack { foe, fire };
    let choices = [
        (DEXTER, Choice::Flee),
        (TERRAN, attack(DEXTER, Fire::Snap)),
        (RUSSLIN, attack(TERRAN, Fire::Panic)),
        (KLUE, attack(RUSSLIN, Fire::Snap)),
        (DEXTER, attack(TERRAN, Fire::Snap)),
        (DEXTER, Choice::Flee),
        (TERRAN, attack(RUSSLIN, Fire::Panic)),
        (KLUE, Choice::Walk),
        (TERRAN, attack(RUSSLIN, Fire::Aim)),
        (TERRAN, Choice::Run),
        (TERRAN, attack(RUSSLIN, Fire::Panic)),
    ];

    let Played { field, refused } = play(&case, &mut table, &choices);
    assert_eq!(
        refused,
        [(DEXTER, attack(TERRAN, Fire::Snap)), (TERRAN, attack(RUSSLIN, Fire::Aim)), (TERRAN, Choice::Run)]
    );

    assert_eq!(initiatives(&table), [7, 24, 5, 19]);
    let deed = |event: &dyn fracas::internal::rules::table::Event| match event.get() {
        Some(ct::Event::Action { who, number, deed, .. }) => Some((number, who, Ok(deed))),
        Some(ct::Event::Moved { who, number, how, .. }) => Some((number, who, Err(how))),
        _ => None,
    };
    use ct::Deed::{PanicFire, Snapshot};
    assert_eq!(
        table.events.iter().filter_map(|event| deed(&**event)).collect::<Vec<_>>(),
        [
            (1, DEXTER, Err(Move::Flee)),
            (1, TERRAN, Ok(Snapshot)),
            (1, RUSSLIN, Ok(PanicFire)),
            (1, KLUE, Ok(Snapshot)),
            (2, DEXTER, Err(Move::Flee)),
            (2, TERRAN, Ok(PanicFire)),
            (2, KLUE, Err(Move::Walk)),
            (3, TERRAN, Ok(PanicFire))
        ]
    );

    let checks = table.all(|event| {
        if let ct_round::Event::Check { who, number, score, passed } = event {
            Some((number, who, score, passed))
        } else {
            None
        }
    });

    assert_eq!(
        checks,
        [
            (2, DEXTER, 6, true),
            (2, TERRAN, 10, true),
            (2, RUSSLIN, 2, false),
            (2, KLUE, 10, true),
            (3, TERRAN, 10, true),
            (3, KLUE, 10, false),
            (4, TERRAN, 10, false)
        ]
    );

    let penalties: Vec<_> = dms(&table)
        .into_iter()
        .filter(|(reason, _)| ["panic fire", "extra action"].contains(reason))
        .collect();

    assert_eq!(
        penalties,
        [[("panic fire", -2)].repeat(3), [("extra action", -2), ("panic fire", -2)].repeat(6)].concat()
    );

    assert_eq!(
        attacks(&table).iter().map(|&(_, hit)| u8::from(hit)).collect::<Vec<_>>(),
        [0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0]
    );

    assert!(table.has_heard(fight::Event::Fled { who: DEXTER }));
    assert_eq!(field[Side::A].members[0].wounds(), One(2));
}

#[test]
fn a_third_walk_is_refused() {
    let case =
        case_of(&duel("ct-round", "77C", "777", "a.morale=20 b.morale=20 a.tactic=charge distance=50"));
    let choices = [
        (0, Choice::Walk),
        (1, Choice::EndRound),
        (0, Choice::Walk),
        (0, Choice::Walk),
        (0, Choice::EndRound),
    ];

    let mut table = Script::new(&[&[1, 1, 6, 6]]);
    assert_eq!(play(&case, &mut table, &choices).refused, [(0, Choice::Walk)]);

    let apart =
        table.all(|event| if let ct::Event::Moved { nearest, .. } = event { Some(nearest) } else { None });
    assert_eq!(apart, [46, 42]);
}

#[test]
fn example_9_first_blood() {
    let case = case_of(&duel("ct-book", "777", "777", ""));
    for (dice, wanted) in [(2, [21, 0, 0]), (3, [161, 35, 0]), (4, [560, 686, 35])] {
        let mut ways = [0; 4];
        for way in 0..6_i32.pow(dice) {
            let faces: Vec<_> = (0..dice).map(|die| way / 6_i32.pow(die) % 6 + 1).collect();
            let (book, [mut striker, mut victim]) = opened::<ct_book::CtBook>(&case);
            let blow = Blow { damage: Damage { dice: One(dice as i32), dm: One(0) }, ..Blow::default() };
            book.scene.strike(&mut Script::new(&[&faces, &[way % 6 + 1]]), &mut striker, &mut victim, &blow);

            ways[victim.body.zeros().0 as usize] += 1;
        }

        assert_eq!(ways[1..], wanted);
    }
}

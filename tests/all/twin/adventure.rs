//! The twin's adventures. Any other fight is an adventure of one encounter.

use fracas::internal::engine::{Headway, Members, Tally};
use fracas::internal::rules::{Case, Encounter, Rest};

use super::teams::{Fight, Member};
use super::{Dice, Holdings, Man};

/// One of the party, and how he was after his last rest.
struct Traveller<'a> {
    member: Member<'a>,
    rested: Man<'a>,
}

impl Traveller<'_> {
    fn rest(&mut self, rest: Rest) {
        let man = &mut self.member.man;
        if rest == Rest::None {
            return;
        }

        (man.fatigue, man.defence_spent, man.offence_spent, man.pulls_spent) = (0, 0, 0, 0);
        man.stowed = [0; 13];
        if rest == Rest::Full {
            man.wear = 0;
        }
        if man.down && man.harm() > 0 {
            return;
        }

        match (man.who.hits, rest) {
            (_, Rest::Full) => (man.stats, man.taken) = (man.who.upp, 0),
            (Some(_), _) => man.taken -= (man.taken - self.rested.taken) / 2,
            (None, _) => man.stats = [0, 1, 2].map(|at| ((man.stats[at] + self.rested.stats[at]) / 2).max(1)),
        }
        man.down = man.who.hits.is_some_and(|hits| man.taken >= hits.unconscious);
        self.rested = *man;
    }
}

struct Adventure<'a, 'd> {
    case: &'a Case,
    party: Vec<Traveller<'a>>,
    /// Each as his encounter left him, or as he waits for it.
    foes: Vec<Member<'a>>,
    foes_met: usize,
    rounds: i32,
    dice: &'d mut Dice,
}

impl Adventure<'_, '_> {
    /// Returns whether they go on.
    fn meet(&mut self, place: usize, encounter: &Encounter, tally: &mut Tally) -> bool {
        self.party.iter_mut().filter(|_| place > 0).for_each(|traveller| traveller.rest(encounter.rest));

        let distance = encounter.distance.unwrap_or(self.case.distance);
        let foes = &mut self.foes[self.foes_met..][..encounter.foes];
        let party = self.party.iter().map(|traveller| Member::new(traveller.member.man, 0, distance));
        let mut fight = Fight {
            case: self.case,
            distance,
            surprise: encounter.surprise.unwrap_or(self.case.rules.surprise),
            members: party.chain(foes.iter().map(|foe| Member::new(foe.man, 1, distance))).collect(),
            is_first: place == 0,
            routed: [false; 2],
            dice: self.dice,
        };
        let last_round = fight.fight();

        let seated = self.party.iter_mut().map(|traveller| &mut traveller.member).chain(foes);
        for (seat, &after) in seated.zip(&fight.members) {
            let [dealt, lost] = [seat.dealt, seat.lost];
            *seat = after;
            seat.dealt += dealt;
            seat.lost += lost;
        }
        self.foes_met += encounter.foes;
        self.rounds += last_round.unwrap_or(0);

        let [a_beaten, b_beaten] = fight.beaten();
        let is_won = b_beaten && !a_beaten;
        if let Some(headway) = tally.encounters.get_mut(place) {
            let up = self.party.iter().map(|it| it.member.man).filter(|man| is_won && !man.down);
            *headway += Headway {
                reached: 1,
                won: is_won.into(),
                stalemates: last_round.is_none().into(),
                standing: up.clone().count() as u64,
                points: up.map(|man| man.points() as u64).sum(),
            };
        }
        if is_won && self.foes_met < self.foes.len() {
            return true;
        }

        tally
            .counts
            .decide(self.rounds, [is_won, a_beaten && !b_beaten, a_beaten && b_beaten].map(u64::from));
        tally.counts.stalemates += u64::from(last_round.is_none());
        if last_round.is_none() && self.rounds > 0 {
            *tally.counts.stalemates_after(self.rounds as usize) += 1;
        }
        tally.counts.routed = [0, 1].map(|side| tally.counts.routed[side] + u64::from(fight.routed[side]));
        false
    }

    fn count_members(self, tally: &mut Tally) {
        let members = tally.members.as_mut().unwrap();
        let sides = [self.party.iter().map(|traveller| traveller.member).collect(), self.foes];

        for (seat, member) in sides.iter().flatten().enumerate() {
            members.fates[seat][member.fate()] += 1;
            members.damage[seat][0] += member.dealt as u64;
            members.damage[seat][1] += member.lost as u64;
        }

        for (side, its_members) in sides.iter().enumerate() {
            let down = || its_members.iter().filter(|member| member.man.down);
            members.casualties[side][down().count()] += 1;

            for harm in 0..3 {
                tally.counts.harm[side][harm] += u64::from(down().any(|member| member.man.harm() == harm));
            }
        }
    }
}

/// Fights any case whose fighters are fixed, and counts what becomes of each.
pub fn members_tally(case: &Case, fights: u64, seed: u64) -> Tally {
    let mut dice = Dice::new(seed);
    let mut tally = Tally {
        fights,
        members: Some(Members::new(case)),
        encounters: vec![Headway::default(); case.encounters.len()],
        ..Tally::default()
    };

    let foes = case.sides[1].len();
    let only = [Encounter { name: String::new(), foes, rest: Rest::None, distance: None, surprise: None }];
    let encounters = if case.encounters.is_empty() { &only[..] } else { &case.encounters };

    let holdings: Vec<_> = case.everyone().map(|who| Holdings::of(case, who)).collect();
    let men: Vec<_> = case
        .everyone()
        .zip(&holdings)
        .map(|(who, holds)| Man { holds, ..Man::new(case, who, who) })
        .collect();
    let (party, foes) = men.split_at(case.sides[0].len());

    for _ in 0..fights {
        let mut adventure = Adventure {
            case,
            party: party
                .iter()
                .map(|&man| Traveller { member: Member::new(man, 0, 0), rested: man })
                .collect(),
            foes: foes.iter().map(|&man| Member::new(man, 1, 0)).collect(),
            foes_met: 0,
            rounds: 0,
            dice: &mut dice,
        };

        for (place, encounter) in encounters.iter().enumerate() {
            if !adventure.meet(place, encounter, &mut tally) {
                break;
            }
        }
        adventure.count_members(&mut tally);
    }
    tally
}

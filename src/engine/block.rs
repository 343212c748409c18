//! The one primitive: a block of fights, whose dice depend only on the seed, the case's number and its own.

use std::sync::atomic::{AtomicBool, Ordering};

use super::dice::{Dice, generator};
use super::edges::Edges;
use super::{Backend, Counts, Headway, Members, Tally, kernel};
use crate::rules::Case;
use crate::rules::table::Event;

/// Fights in a block.
pub const BLOCK: u64 = 16_384;

/// Asks work in progress to stop.
#[derive(Debug, Default)]
pub struct Halt(AtomicBool);

impl Halt {
    pub const fn new() -> Halt {
        Halt(AtomicBool::new(false))
    }

    pub fn ask(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What an observer wants to hear. Each event costs far more than the steps that lead to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Interest {
    Everything,
    OneFight(usize),
    /// All but faces and DMs. It hears just that a die is thrown.
    Work,
    /// Nothing but each fight's [`Ended`], which no other hears.
    Endings,
}

/// With the rounds of all its encounters.
#[derive(Clone, Copy, Debug)]
pub struct Ended {
    pub beaten: [bool; 2],
    pub rounds: usize,
}

impl Event for Ended {}

/// Hears the events of a block. Fights are numbered from 0 within it, and their events come interleaved.
pub trait Observer {
    fn hear(&mut self, fight: usize, event: &dyn Event);

    fn interest(&self) -> Interest {
        Interest::Everything
    }

    /// For [`Interest::Work`].
    fn hear_of_die(&mut self, _fight: usize) {}

    /// The block stops once this holds.
    fn has_heard_enough(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub case: &'a Case,
    pub seed: u64,
    pub case_number: u64,
    pub number: u64,
    /// How many fights the case gets in all, which makes its last block a short one.
    pub total: u64,
    /// Whether to count what becomes of each combatant.
    pub members: bool,
    pub backend: Backend,
    pub halt: &'a Halt,
}

/// The separate uses of chance in a block.
#[derive(Clone, Copy)]
enum Use {
    Dice,
    SpareDice,
}

impl Block<'_> {
    pub fn fights(&self) -> usize {
        (self.total - self.number * BLOCK).min(BLOCK) as usize
    }

    fn dice_for(&self, purpose: Use) -> Dice {
        Dice::new(
            &mut generator([self.seed, self.case_number, self.number, purpose as u64]),
            self.backend.level(),
        )
    }

    pub fn dice(&self) -> Dice {
        self.dice_for(Use::Dice)
    }

    /// For what only colours the story, such as a hit location under full armor.
    pub(super) fn spare_dice(&self) -> Dice {
        self.dice_for(Use::SpareDice)
    }

    pub(super) fn empty_tally(&self) -> Tally {
        let members = self.members.then(|| Members::new(self.case));
        let edges = if self.case.is_rolled() && !self.case.is_adventure() {
            Edges::of(self.case)
        } else {
            Vec::new()
        };
        let encounters = vec![Headway::default(); self.case.encounters.len()];

        Tally {
            fights: self.fights() as u64,
            members,
            encounters,
            counts: Counts { edges, ..Counts::default() },
        }
    }

    /// Fights the block. There is no tally if it was halted.
    pub fn tally(&self) -> Option<Tally> {
        self.tally_counting(&|_| {})
    }

    /// The same. `fought` hears of all its fights, some at a time if they are slow.
    pub fn tally_counting(&self, fought: &dyn Fn(u64)) -> Option<Tally> {
        kernel::fight(self, fought).map(|it| it.tally)
    }

    /// How many dice the block takes from its stream, those of idle lanes too.
    pub fn dice_drawn(&self) -> u64 {
        kernel::fight(self, &|_| {}).map_or(0, |it| it.dice_drawn)
    }

    /// Fights the very fights that `tally` does, and tells `observer` about them.
    pub fn watch(&self, observer: &mut dyn Observer) -> Option<Tally> {
        self.watch_counting(observer, &|_| {})
    }

    /// The same. `fought` hears of the fights as it does in `tally_counting`.
    pub fn watch_counting(&self, observer: &mut dyn Observer, fought: &dyn Fn(u64)) -> Option<Tally> {
        kernel::watch(self, observer, fought)
    }

    /// Fights them in the widest lanes, and panics if any value is outside its span.
    pub fn audit(&self) -> Option<Tally> {
        kernel::audit(self)
    }
}

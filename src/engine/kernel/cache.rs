//! The programs that were last used, for all threads to share.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Kernel, Plan};
use crate::engine::Block;
use crate::lanes::{Backend, Width};

const MOST_KEPT: usize = 64;

/// The last that was used comes first.
static KEPT: Mutex<Vec<Arc<Compiled>>> = Mutex::new(Vec::new());

pub struct Compiled {
    plan: Plan,
    backend: Backend,
    kernels: [OnceLock<Option<Kernel>>; Width::ALL.len()],
    /// How many widths its fights have been seen to overflow.
    pub too_narrow: AtomicUsize,
}

impl Compiled {
    pub(super) fn kernel(&self, width: Width) -> Option<&Kernel> {
        self.kernels[width as usize].get_or_init(|| Kernel::of(&self.plan, width, self.backend)).as_ref()
    }
}

pub fn find(plan: Plan, block: &Block) -> Arc<Compiled> {
    let backend = block.backend;
    let new = |plan| Arc::new(Compiled { plan, backend, kernels: Default::default(), too_narrow: 0.into() });

    // Rust code cannot be compared, and is the caller's to drop.
    if block.case.strategies_asked().any(|strategy| strategy.code.is_some()) {
        return new(plan);
    }

    let mut kept = KEPT.lock().expect("no thread panics with the lock");
    let compiled = match kept.iter().position(|it| it.backend == backend && it.plan == plan) {
        Some(place) => kept.remove(place),
        None => new(plan),
    };

    kept.truncate(MOST_KEPT - 1);
    kept.insert(0, compiled.clone());
    compiled
}

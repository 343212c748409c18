//! Ctrl-C, and the signals that mean the same.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::gauge::{Bar, HALT};
use super::terminal::{INTERRUPTED, mention};
use crate::error::Error;
use crate::store::swap::SWAPPING;

/// Until work has begun there is nothing to save, and so no reason to wait.
static HAS_WORK: AtomicBool = AtomicBool::new(false);

const GLANCE: Duration = Duration::from_millis(10);
/// Signals that are closer than this are one: `timeout` sends its own twice.
const ECHO: Duration = Duration::from_millis(300);

pub fn work_begins() {
    HAS_WORK.store(true, Relaxed);
}

fn signals() -> Vec<i32> {
    // `nohup` takes the output off the terminal, and its run must go on when the terminal closes.
    let is_watched = std::io::stdout().is_terminal() || std::io::stderr().is_terminal();
    #[cfg(unix)]
    let hang_up = Some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let hang_up = None;

    [SIGINT, SIGTERM].into_iter().chain(hang_up.filter(|_| is_watched)).collect()
}

fn exit(bar: &Bar, help: &str) -> ! {
    let _no_files_are_changing = SWAPPING.lock();
    bar.clear();
    mention(Error::interrupted(help));
    std::process::exit(INTERRUPTED.into())
}

/// The first signal asks the work to stop and be saved. A second does not wait for that.
pub fn listen(bar: Bar) {
    let signalled = Arc::new(AtomicBool::new(false));
    // Without its handler a signal ends the run, which has its checkpoint.
    signals().into_iter().for_each(|signal| drop(signal_hook::flag::register(signal, signalled.clone())));

    let wait_for_signal = move || {
        while !signalled.swap(false, Relaxed) {
            std::thread::sleep(GLANCE);
        }
    };

    std::thread::spawn(move || {
        wait_for_signal();
        let first = Instant::now();
        if !HAS_WORK.load(Relaxed) {
            exit(&bar, "nothing was written");
        }

        HALT.ask();
        bar.aside(|| mention("Stopping, and saving what there is. Ctrl-C again does not wait for that."));
        wait_for_signal();
        while first.elapsed() < ECHO {
            wait_for_signal();
        }
        exit(&bar, "the same command goes on from the last checkpoint, if there is one");
    });
}

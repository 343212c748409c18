//! The progress bar. It shows only on a terminal.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::hooks;
use crate::engine::Halt;
use crate::run::Gauge;

/// A signal asks for it.
pub static HALT: Halt = Halt::new();

/// Work that is over this soon gets no bar.
const PATIENCE: Duration = Duration::from_millis(150);

#[derive(Clone)]
pub struct Bar(ProgressBar);

fn time_left(state: &ProgressState, text: &mut dyn Write) {
    if state.pos() > 0 {
        _ = write!(text, "{:#} left", HumanDuration(state.eta()));
    }
}

impl Bar {
    pub fn new() -> Bar {
        let style = ProgressStyle::with_template("{spinner} {msg:9} [{bar:40}] {percent:>3}%  {left}")
            .expect("the template is sound");
        let style = style.progress_chars("=> ").tick_chars("|/-\\ ").with_key("left", time_left);
        let bar = Bar(ProgressBar::hidden().with_style(style));
        bar.expect("reading", 0, 1);

        let shown = bar.0.clone();
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE);
            shown.set_draw_target(ProgressDrawTarget::stderr());
            shown.enable_steady_tick(PATIENCE);
        });
        bar
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Runs `print` with the bar out of its way.
    pub fn aside(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }
}

impl Gauge for Bar {
    fn expect(&self, doing: &str, done: u64, total: u64) {
        self.0.set_message(doing.to_string());
        self.0.set_length(total);
        if self.0.position() != done {
            self.0.set_position(done);
            self.0.reset_eta();
        }
    }

    fn advance(&self, more: u64) {
        self.0.inc(more);
        hooks::count_work(more, &HALT);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

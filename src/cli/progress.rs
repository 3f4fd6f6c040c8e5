//! A progress bar on standard error, for work that turns out to be long, and only on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::console;
use crate::diagnostic::Message;

const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);
/// The bar counts in parts of the whole, because steps can outnumber a `u64`.
const PARTS: u64 = 1 << 32;

/// The bar goes away when this is dropped.
pub struct Progress {
    label: Message,
    total: u128,
    /// When to draw next; never without a terminal.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(label: Message, total: u128) -> Self {
        Self { label, total, due: io::stderr().is_terminal().then(|| Instant::now() + PATIENCE), bar: None }
    }

    pub fn is_visible(&self) -> bool {
        self.due.is_some()
    }

    pub fn set(&mut self, done: u128) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.due = Some(Instant::now() + REFRESH);
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg} {percent:>3}%");
            ProgressBar::with_draw_target(Some(PARTS), ProgressDrawTarget::stderr())
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_prefix(console::words(self.label.clone()))
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position((done as f64 / self.total.max(1) as f64 * PARTS as f64) as u64);
        bar.set_message(format!("{done}/{}", self.total));
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

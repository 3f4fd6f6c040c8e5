//! What the engine gets from its worker: a clock, the wish to stop, and somewhere to print.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use lifescript::internal::diagnostic::printable;
use lifescript::internal::grid::Tuning;
use lifescript::internal::limits::{Interrupt, Limits};
use lifescript::internal::memory::{self, Allocator, Shortage};
use lifescript::internal::player;
use lifescript::internal::project::Access;
use lifescript::internal::world::Settings;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone gives a tab little more.
const MEMORY: u64 = 1 << 30;
/// Of what hooks print between two pictures, only the last lines are kept, and only the start of each.
const MOST_PRINTED_LINES: usize = 200;
const LONGEST_PRINTED_LINE: usize = 2000;

#[wasm_bindgen]
extern "C" {
    fn milliseconds() -> f64;
    fn is_time_to_listen() -> bool;
    /// Suspends the engine while the worker reads its messages.
    fn wants_to_stop() -> bool;
    pub fn show_progress(share: f64);
    /// Throws, which ends the worker.
    fn run_out_of_memory();
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { on_shortage };

extern "C" fn on_shortage(_: Shortage) {
    run_out_of_memory();
}

static PRINTED: Mutex<VecDeque<String>> = Mutex::new(VecDeque::new());

pub static SETTINGS: LazyLock<Settings> = LazyLock::new(|| {
    memory::set_limit(MEMORY);
    let interrupt = Interrupt::asking(|| is_time_to_listen() && wants_to_stop());
    Settings {
        tuning: Tuning { threads: 1, ..Tuning::default() },
        limits: Limits { memory_in_use: memory::in_use, interrupt, ..Limits::with_memory(MEMORY) },
        printer: Some(Arc::new(print)),
    }
});

/// A document carries its own files, and can read no other.
pub fn access() -> Access {
    Access::none(SETTINGS.limits.clone())
}

fn print(line: &str) {
    if let Ok(mut lines) = PRINTED.lock() {
        if lines.len() == MOST_PRINTED_LINES {
            lines.pop_front();
        }
        lines.push_back(printable(&line[..line.floor_char_boundary(LONGEST_PRINTED_LINE)]));
    }
}

pub fn take_printed() -> Vec<String> {
    PRINTED.lock().map(|mut lines| lines.drain(..).collect()).unwrap_or_default()
}

/// For a world that the prompt loads. The page draws every other seed.
pub fn fresh_seed() -> u64 {
    (milliseconds() * 1000.0) as u64 % 1_000_000
}

pub struct Clock;

impl player::Host for Clock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}

//! What bounds a run: memory, work, and a request to stop.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::diagnostic::{Message, Result};
use crate::error::RunError;

/// A number of steps.
pub type Steps = u128;

/// The furthest step of any run. At light speed a coordinate then still fits an `i128`.
pub const MAX_STEPS: Steps = 1 << 120;
pub const MAX_STATES: usize = 256;
pub const MAX_RADIUS: u32 = 500;
/// How deep blocks and expressions may nest.
pub const MAX_NESTING: usize = 64;
pub const MAX_RULE_FILE: u64 = 16 << 20;
/// The most bytes in a pattern file, once unpacked.
pub const MAX_PATTERN_FILE: u64 = 1 << 30;
pub const MAX_PICTURE_SIDE: usize = 16_384;

/// The most bytes that a run may take.
#[derive(Clone, Copy, Debug)]
pub enum MemoryLimit {
    Bytes(u64),
    /// The system is asked only by work that may come near it, since asking takes as long as a small run does.
    FromSystem(&'static LazyLock<u64>),
}

impl MemoryLimit {
    pub fn bytes(self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::FromSystem(bytes) => self.at_least().max(**bytes),
        }
    }

    /// What is sure to be allowed, without asking the system.
    pub fn at_least(self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::FromSystem(_) => 16 << 20,
        }
    }
}

/// The bounds on one run. Clones share the interrupt.
#[derive(Clone, Debug)]
pub struct Limits {
    /// For the world, tables, hooks and history.
    pub memory: MemoryLimit,
    /// Work in one hook call, or one agent's step.
    pub operations: u64,
    /// Bytes that the process holds now, where an allocator counts them; otherwise 0.
    pub memory_in_use: fn() -> u64,
    pub interrupt: Interrupt,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            memory: MemoryLimit::Bytes(4 << 30),
            operations: 100_000_000,
            memory_in_use: || 0,
            interrupt: Interrupt::default(),
        }
    }
}

impl Limits {
    /// The usual limits, but for that on memory.
    pub fn with_memory(bytes: u64) -> Self {
        Self { memory: MemoryLimit::Bytes(bytes), ..Self::default() }
    }

    /// The bytes that are not yet in use.
    pub fn free_memory(&self) -> u64 {
        self.memory.bytes().saturating_sub((self.memory_in_use)())
    }

    /// Refuses to go on if `what`, about to take `bytes` more, would pass the memory limit.
    pub fn reserve(&self, bytes: u128, what: impl FnOnce() -> Message) -> Result<()> {
        let total = bytes.saturating_add((self.memory_in_use)().into());
        if total <= self.memory.at_least().into() || total <= self.memory.bytes().into() {
            return Ok(());
        }
        let limit = u128::from(self.memory.bytes());
        let error = if bytes > limit {
            error!("common-memory", what = what(), needed = byte_size(bytes), limit = byte_size(limit))
        } else {
            error!("common-memory-full", what = what(), limit = byte_size(limit))
        };
        Err(error.help(msg!("common-memory-help")))
    }
}

/// A size in the largest unit that keeps it above 1.
pub fn byte_size(bytes: u128) -> Message {
    let unit = (bytes.max(1).ilog2() / 10).min(6);
    let amount = bytes as f64 / (1u64 << (10 * unit)) as f64;
    msg!("common-bytes", amount = (amount * 10.0).round() / 10.0, unit = unit)
}

/// Whether the user wants the work to stop.
type Question = dyn Fn() -> bool + Send + Sync;

/// A host is asked at one poll in this many. Polls can be nanoseconds apart, or milliseconds.
const POLLS_A_QUESTION: u32 = 64;

/// A request to stop, raised by Ctrl-C or a timeout. Long work polls it.
#[derive(Clone, Default)]
pub struct Interrupt {
    flag: Arc<AtomicBool>,
    question: Option<Arc<Question>>,
}

impl Interrupt {
    /// For a host with no other thread to raise it from: it is raised once `wants_to_stop` says so.
    ///
    /// That is called on whichever thread polls, up to a million times a second, so it should look at a clock
    /// before it does anything slow.
    pub fn asking(wants_to_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { flag: Arc::default(), question: Some(Arc::new(wants_to_stop)) }
    }

    pub fn raise(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.flag.store(false, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.question.as_ref().is_some_and(|question| self.ask(question))
    }

    #[inline]
    pub fn check(&self) -> Result<(), RunError> {
        if self.is_raised() { Err(RunError::Interrupted) } else { Ok(()) }
    }

    #[cold]
    fn ask(&self, question: &Arc<Question>) -> bool {
        thread_local!(static POLLS: Cell<u32> = const { Cell::new(0) });
        POLLS.set((POLLS.get() + 1) % POLLS_A_QUESTION);
        let wants_to_stop = POLLS.get() == 0 && question();
        if wants_to_stop {
            self.raise();
        }
        wants_to_stop
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Interrupt").field(&self.flag).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_that_says_stop_once_raises_the_interrupt_until_it_is_cleared() {
        let wish = Arc::new(AtomicBool::new(false));
        let seen = wish.clone();
        let interrupt = Interrupt::asking(move || seen.swap(false, Ordering::Relaxed));
        let polls_raised = || (0..1000).filter(|_| interrupt.is_raised()).count();
        assert_eq!(polls_raised(), 0);
        wish.store(true, Ordering::Relaxed);
        assert!(polls_raised() > 900);
        assert_eq!(polls_raised(), 1000);
        interrupt.clear();
        assert_eq!(polls_raised(), 0);
    }
}

//! Counts the memory that the process holds, and ends it with a clear message before the system would.
//!
//! The engines ask [`crate::limits::Limits`] before they grow, and fail in good order. This is the net
//! under them, for what nobody foresaw.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use super::stop;

/// A thread adds to the shared count only once it owes this much, so threads do not fight over it.
const BATCH: i64 = 32 << 10;
/// Room above the limit to report an error and to finish outputs.
const SLACK: u64 = 96 << 20;

static IN_USE: AtomicI64 = AtomicI64::new(0);
static CEILING: AtomicI64 = AtomicI64::new(i64::MAX);

thread_local! {
    static OWED: Cell<i64> = const { Cell::new(0) };
}

/// The system's allocator, counted. The `lifescript` program installs it to enforce `--max-memory`.
pub struct Allocator;

/// Bytes held now, give or take a batch for each thread.
pub fn in_use() -> u64 {
    IN_USE.load(Relaxed).max(0) as u64
}

/// Ends the process if it ever holds well over `limit`.
pub fn enforce(limit: u64) {
    let ceiling = limit.saturating_add(limit / 2).saturating_add(SLACK);
    CEILING.store(ceiling.try_into().unwrap_or(i64::MAX), Relaxed);
}

/// Half of the machine's memory, or of its container's.
pub fn default_limit() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.total_memory().min(container) / 2).filter(|&half| half > 0)
}

#[inline]
fn count(change: i64) {
    let owed = OWED.get().saturating_add(change);
    if (-BATCH..BATCH).contains(&owed) {
        return OWED.set(owed);
    }
    OWED.set(0);
    if IN_USE.fetch_add(owed, Relaxed).saturating_add(owed) > CEILING.load(Relaxed) && change > 0 {
        give_up(false);
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        give_up(true);
    }
    block
}

/// Returns only while the process is already ending, so that the last message can allocate.
#[cold]
fn give_up(refused_by_system: bool) {
    static ENDING: AtomicBool = AtomicBool::new(false);
    if !ENDING.swap(true, Relaxed) {
        let error = if refused_by_system { error!("memory-refused") } else { error!("memory-passed") };
        stop::abandon(&error.help(msg!("memory-help")), super::Exit::Stopped);
    }
}

#[allow(unsafe_code)]
// SAFETY: each method passes its arguments to the system's allocator and returns its answer. None unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps the same contract, and the block came from the system's allocator.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64));
        // SAFETY: the caller keeps the same contract, and the block came from the system's allocator.
        unsafe { System.dealloc(block, layout) }
    }
}

//! Counts the memory that the process holds, and tells a front end when there is far too much.
//!
//! The engines ask [`crate::limits::Limits`] before they grow, and fail in good order. This is the net
//! under them, for what nobody foresaw.

#[cfg(target_os = "linux")]
mod large_pages;

#[cfg(not(target_os = "linux"))]
use std::alloc::System as Source;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

#[cfg(target_os = "linux")]
use large_pages::LargePages as Source;

use crate::limits::Limits;

/// A thread adds to the shared count only once it owes this much, so threads do not fight over it.
const BATCH: i64 = 32 << 10;
/// Room above the limit to report an error and to finish outputs.
const SLACK: u64 = 32 << 20;

static IN_USE: AtomicI64 = AtomicI64::new(0);
static CEILING: AtomicI64 = AtomicI64::new(i64::MAX);

thread_local! {
    static OWED: Cell<i64> = const { Cell::new(0) };
}

/// Why memory is short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Shortage {
    /// The process holds well over the limit given to [`set_limit`].
    PastLimit,
    /// The system refused an allocation.
    Refused,
}

/// The system's allocator, counted. A front end installs it to enforce a limit on memory.
pub struct Allocator {
    /// Is called from within an allocation, on any thread, and again if it allocates.
    /// It is `extern "C"` so that it cannot unwind. If it returns, the allocation goes on as the system decides.
    pub on_shortage: extern "C" fn(Shortage),
}

/// Bytes held now, give or take a batch for each thread.
pub fn in_use() -> u64 {
    IN_USE.load(Relaxed).max(0) as u64
}

/// Has a shortage reported if the process ever holds more than `limit` and a fixed slack.
pub fn set_limit(limit: u64) {
    let ceiling = limit.saturating_add(SLACK);
    CEILING.store(ceiling.try_into().unwrap_or(i64::MAX), Relaxed);
}

/// Whether more is held than the limit and that slack, for a host that must not be ended.
pub fn is_far_past(limits: &Limits) -> bool {
    (limits.memory_in_use)() > limits.memory.bytes().saturating_add(SLACK)
}

/// What a block takes, with the header and the padding that the system's allocator adds. They outweigh a small one.
#[inline]
fn footprint(size: usize) -> i64 {
    #[cfg(target_os = "linux")]
    let size = large_pages::mapped_size(size).unwrap_or(size);
    ((size as i64).saturating_add(23) & !15).max(32)
}

impl Allocator {
    #[inline]
    fn count(&self, change: i64) {
        let owed = OWED.get().saturating_add(change);
        if (-BATCH..BATCH).contains(&owed) {
            return OWED.set(owed);
        }
        OWED.set(0);
        if IN_USE.fetch_add(owed, Relaxed).saturating_add(owed) > CEILING.load(Relaxed) && change > 0 {
            (self.on_shortage)(Shortage::PastLimit);
        }
    }

    #[inline]
    fn granted(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            (self.on_shortage)(Shortage::Refused);
        }
        block
    }
}

#[allow(unsafe_code)]
// SAFETY: each method passes its arguments to the system's allocator and returns its answer. None unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: the caller keeps the same contract.
        self.granted(unsafe { Source.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: the caller keeps the same contract.
        self.granted(unsafe { Source.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.count(footprint(size) - footprint(layout.size()));
        // SAFETY: the caller keeps the same contract, and the block came from the system's allocator.
        self.granted(unsafe { Source.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.count(-footprint(layout.size()));
        // SAFETY: the caller keeps the same contract, and the block came from the system's allocator.
        unsafe { Source.dealloc(block, layout) }
    }
}

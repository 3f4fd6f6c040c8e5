//! Asks the processor for memory before it is read, so that several waits overlap.

use branches::prefetch_read_data;

/// Fetches the item at `index`, which may be past the end, as far as the second cache. Many more of these requests can be
/// under way than for the first, where the processor drops those past about sixteen.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    const SECOND_CACHE: i32 = 1;
    prefetch_read_data::<T, SECOND_CACHE>(items.as_ptr().wrapping_add(index));
}

//! The system's allocator, but for large blocks, which are mapped in pages of 2 MiB.
//!
//! Touching such a block for the first time costs one fault for each 2 MiB and not 512, and scattered reads cost as much less in
//! the processor's table of pages. Many Linux systems give those pages only when asked, and `malloc` touches a block before we
//! could ask, or puts it where they do not fit.
//!
//! New blocks start at different places in their first page. Arrays that all start at the same place compete for the same sets of
//! the cache, which makes a loop over four of them a third slower.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

const LARGE_PAGE: usize = 2 << 20;
/// The least alignment of a mapping.
const PAGE: usize = 4096;
/// Some ARM systems have no smaller page.
const LARGEST_SMALL_PAGE: usize = 64 << 10;
/// How much later in its page each block starts than the one before: an odd number of cache lines.
const STAGGER: usize = 9 * LINE;
const LINE: usize = 64;

pub struct LargePages;

/// The large pages that a block takes, if it is large.
#[inline]
pub fn mapped_size(size: usize) -> Option<usize> {
    (size >= LARGE_PAGE).then(|| size.next_multiple_of(LARGE_PAGE))
}

#[inline]
fn is_mapped(size: usize, layout: Layout) -> bool {
    mapped_size(size).is_some() && layout.align() <= LINE
}

/// The length of the mapping for a block that starts at `offset`. If that pushes it past its large pages, a small one follows.
fn length(offset: usize, size: usize) -> usize {
    size.next_multiple_of(LARGE_PAGE).max((offset + size).next_multiple_of(LARGEST_SMALL_PAGE))
}

/// The block at `offset` in the mapping that `make` gives for a length, or null.
///
/// Linux starts a mapping on a large page only if it is a whole number of them, so the spare end is unmapped afterwards.
#[cold]
fn block_in(offset: usize, size: usize, make: impl FnOnce(usize) -> *mut libc::c_void) -> *mut u8 {
    let length = length(offset, size);
    let whole = length.next_multiple_of(LARGE_PAGE);
    let start = make(whole);
    if start == libc::MAP_FAILED {
        return ptr::null_mut();
    }
    if length < whole {
        // SAFETY: this is the end of the new mapping, past the block.
        unsafe { libc::munmap(start.wrapping_byte_add(length), whole - length) };
    }
    start.wrapping_byte_add(offset).cast()
}

/// Zeroed memory, or null.
#[cold]
fn map(offset: usize, size: usize) -> *mut u8 {
    let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the system chooses an unused place, and the advice changes no content there.
    block_in(offset, size, |length| unsafe {
        let start = libc::mmap(ptr::null_mut(), length, access, sharing, -1, 0);
        if start != libc::MAP_FAILED {
            libc::madvise(start, length, libc::MADV_HUGEPAGE);
        }
        start
    })
}

#[inline]
fn map_if_large(layout: Layout) -> Option<*mut u8> {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    is_mapped(layout.size(), layout)
        .then(|| map(NEXT.fetch_add(STAGGER, Ordering::Relaxed) % PAGE, layout.size()))
}

/// The start and the length of a large block's mapping.
fn mapping_of(block: *mut u8, size: usize) -> (*mut libc::c_void, usize) {
    let offset = block.addr() % PAGE;
    (block.wrapping_sub(offset).cast(), length(offset, size))
}

// SAFETY: a block's layout alone says whether it has a mapping of its own, and with its address, where that is. Any other block goes
// to the system's allocator.
unsafe impl GlobalAlloc for LargePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        map_if_large(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        map_if_large(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block has this layout, and that `size` makes another with the same alignment.
        unsafe {
            let moved = match (is_mapped(layout.size(), layout), is_mapped(size, layout)) {
                (false, false) => return System.realloc(block, layout, size),
                (true, true) => {
                    let (start, old) = mapping_of(block, layout.size());
                    return block_in(block.addr() % PAGE, size, |new| {
                        libc::mremap(start, old, new, libc::MREMAP_MAYMOVE)
                    });
                }
                // A small page at the end of a block that goes on growing would keep a large one from that place.
                (false, true) => map(0, size),
                (true, false) => System.alloc(Layout::from_size_align_unchecked(size, layout.align())),
            };
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller promises that the block has this layout, so it came from the same place.
        unsafe {
            if is_mapped(layout.size(), layout) {
                let (start, length) = mapping_of(block, layout.size());
                libc::munmap(start, length);
            } else {
                System.dealloc(block, layout);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_of_whole_large_pages_start_apart_and_keep_their_ends_as_they_grow() {
        let [small, large] = [1, 2].map(|pages| Layout::array::<u8>(pages * LARGE_PAGE).unwrap());
        // SAFETY: each call is given the layout that the block has, and only its own bytes are touched.
        unsafe {
            let blocks = [(); 4].map(|()| LargePages.alloc_zeroed(small));
            assert!(blocks.array_windows().all(|[one, next]| one.addr() % PAGE != next.addr() % PAGE));
            for block in blocks {
                assert_eq!(block.add(small.size() - 1).replace(7), 0);
                let block = LargePages.realloc(block, small, large.size());
                block.add(large.size() - 1).write(8);
                assert_eq!(block.add(small.size() - 1).read(), 7);
                LargePages.dealloc(block, large);
            }
        }
    }

    #[test]
    fn a_block_keeps_its_bytes_as_it_grows_into_a_mapping_and_back() {
        let layout = |size| Layout::from_size_align(size, 64).unwrap();
        let sizes =
            [3 * LARGE_PAGE, 100, LARGE_PAGE - 1, LARGE_PAGE, LARGE_PAGE + 1, 9 * LARGE_PAGE, LARGE_PAGE, 7];
        // SAFETY: each call is given the layout that the block has, and only bytes that were written are read.
        unsafe {
            let mut block = LargePages.alloc_zeroed(layout(sizes[0]));
            for (mark, &[old, new]) in (0..).zip(sizes.array_windows()) {
                block = LargePages.realloc(block, layout(old), new);
                assert!(!block.is_null() && block.addr().is_multiple_of(64));
                assert!(std::slice::from_raw_parts(block, old.min(new)) == vec![mark; old.min(new)]);
                block.write_bytes(mark + 1, new);
            }
            LargePages.dealloc(block, layout(7));
            assert!(LargePages.alloc(layout(isize::MAX as usize / 2)).is_null());
        }
    }
}

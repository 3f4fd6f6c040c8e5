//! The system's allocator, but for large blocks, which are mapped in pages of 2 MiB.
//!
//! Touching such a block for the first time costs one fault for each 2 MiB and not 512, and scattered reads cost as much less in
//! the processor's table of pages. Many Linux systems give those pages only when asked, and `malloc` touches a block before we
//! could ask, or puts it where they do not fit.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

const LARGE_PAGE: usize = 2 << 20;
/// The least alignment of a mapping.
const PAGE: usize = 4096;

pub struct LargePages;

/// The length of the mapping for a block, if it is large. Linux starts one on a large page only if it is a whole number of them.
#[inline]
pub fn mapped_size(size: usize) -> Option<usize> {
    (size >= LARGE_PAGE).then(|| size.next_multiple_of(LARGE_PAGE))
}

#[inline]
fn mapping(size: usize, layout: Layout) -> Option<usize> {
    mapped_size(size).filter(|_| layout.align() <= PAGE)
}

fn checked(block: *mut libc::c_void) -> *mut u8 {
    if block == libc::MAP_FAILED { ptr::null_mut() } else { block.cast() }
}

/// Zeroed memory, or null.
#[cold]
fn map(length: usize) -> *mut u8 {
    let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the system chooses an unused place, and the advice changes no content there.
    unsafe {
        let block = checked(libc::mmap(ptr::null_mut(), length, access, sharing, -1, 0));
        if !block.is_null() {
            libc::madvise(block.cast(), length, libc::MADV_HUGEPAGE);
        }
        block
    }
}

// SAFETY: a block's layout alone says whether it is a mapping of its own, and how long. Any other goes to the system's allocator.
unsafe impl GlobalAlloc for LargePages {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        mapping(layout.size(), layout).map_or_else(|| unsafe { System.alloc(layout) }, map)
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        mapping(layout.size(), layout).map_or_else(|| unsafe { System.alloc_zeroed(layout) }, map)
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block has this layout, and that `size` makes another with the same alignment.
        unsafe {
            match (mapping(layout.size(), layout), mapping(size, layout)) {
                (None, None) => System.realloc(block, layout, size),
                (Some(old), Some(new)) => checked(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE)),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, layout.size().min(size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller promises that the block has this layout, so it came from the same place.
        unsafe {
            match mapping(layout.size(), layout) {
                Some(length) => _ = libc::munmap(block.cast(), length),
                None => System.dealloc(block, layout),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

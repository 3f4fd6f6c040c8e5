//! Memory that holds code. It is written first and made executable after, and is never both.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
pub struct Executable(memmap2::Mmap);

#[cfg(target_arch = "x86_64")]
impl Executable {
    /// `None` if the system refuses.
    pub fn new(code: &[u8]) -> Option<Self> {
        let mut memory = memmap2::MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(code);
        memory.make_exec().ok().map(Self)
    }

    /// # Safety
    /// The code is a whole System V function, the processor has its instructions, and it may touch all that it does for these
    /// arguments.
    #[inline]
    pub unsafe fn call(&self, [first, second, third, fourth]: [usize; 4]) {
        type Function = unsafe extern "sysv64" fn(usize, usize, usize, usize);
        // SAFETY: the caller's promise.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(self.0.as_ptr());
            function(first, second, third, fourth);
        }
    }
}

/// No code is written for other processors.
#[cfg(not(target_arch = "x86_64"))]
pub struct Executable(std::convert::Infallible);

#[cfg(not(target_arch = "x86_64"))]
impl Executable {
    pub fn new(_: &[u8]) -> Option<Self> {
        None
    }

    /// # Safety
    /// There is no value to call it on.
    pub unsafe fn call(&self, _: [usize; 4]) {
        match self.0 {}
    }
}

impl Executable {
    /// # Safety
    /// As for [`Self::call`], with a loop from `x86`, and some `words`.
    #[inline]
    pub unsafe fn call_loop(&self, slots: *mut u64, addresses: *const u64, words: std::ops::Range<usize>) {
        // SAFETY: the caller's promise.
        unsafe {
            self.call([
                slots.expose_provenance(),
                addresses.expose_provenance(),
                8 * words.end,
                8 * words.start,
            ])
        }
    }
}

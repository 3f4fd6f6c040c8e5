//! Writes a function that works on one number at a time, with branches and calls, in the instructions of SSE2.
//!
//! It is a System V function of a context and a frame, which it passes on to those that it calls. The frame starts with the
//! addresses of the arrays that it reads and writes.

use super::executable::Executable;
use crate::kernel::{Isa, Simd};

/// A stack frame of less than a page cannot step over the stack's guard.
const MOST_SLOTS: usize = 500;

/// Calls take their numbers in the first two, give theirs in the first, and keep none.
#[derive(Clone, Copy)]
pub enum Register {
    First,
    Second,
    Spare,
}

#[derive(Clone, Copy)]
pub enum Cell {
    /// On the function's own stack.
    Slot(usize),
    Item {
        array: usize,
        index: usize,
    },
}

/// Each has its opcode.
#[derive(Clone, Copy)]
pub enum Arithmetic {
    Add = 0x58,
    Multiply = 0x59,
    Subtract = 0x5c,
    /// Of two that are equal, this and `Max` give the second.
    Min = 0x5d,
    Divide = 0x5e,
    Max = 0x5f,
}

#[derive(Clone, Copy)]
pub struct Label(usize);

pub struct Writer {
    bytes: Vec<u8>,
    labels: Vec<usize>,
    /// The end of each jump, and where it leads.
    jumps: Vec<(usize, Label)>,
    slots: usize,
    /// For each array, the items that the function needs.
    lengths: Vec<usize>,
}

pub struct Function {
    code: Executable,
    pub lengths: Vec<usize>,
}

impl Writer {
    /// `None` if no code is written for this instruction set.
    pub fn new(isa: Isa, arrays: usize) -> Option<Self> {
        let (bytes, labels, jumps) = Default::default();
        matches!(isa.simd(), Simd::Avx2 | Simd::Avx512).then(|| Self {
            bytes,
            labels,
            jumps,
            slots: 0,
            lengths: vec![0; arrays],
        })
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    /// Has `label` lead to the next instruction.
    pub fn land(&mut self, label: Label) {
        self.labels[label.0] = self.bytes.len();
    }

    pub fn constant(&mut self, to: Register, value: f64) {
        if value.to_bits() == 0 {
            // xorps
            return self.between(&[0x0f, 0x57], to, to);
        }
        // mov rax, bits; movq to, rax
        self.bytes.extend([0x48, 0xb8].into_iter().chain(value.to_le_bytes()));
        self.between(&[0x66, 0x48, 0x0f, 0x6e], to, Register::First);
    }

    pub fn load(&mut self, to: Register, from: Cell) {
        self.with_cell(0x10, to, from);
    }

    pub fn store(&mut self, to: Cell, from: Register) {
        self.with_cell(0x11, from, to);
    }

    pub fn copy(&mut self, to: Register, from: Register) {
        self.between(&[0x0f, 0x28], to, from);
    }

    pub fn calculate(&mut self, op: Arithmetic, to: Register, other: Register) {
        self.between(&[0xf2, 0x0f, op as u8], to, other);
    }

    /// Makes the first register 1 if it stands to the second in one of `orders`, and else 0. Those have a bit for each of
    /// below, equal and above, and are neither all nor none.
    pub fn compare(&mut self, orders: u8) {
        // cmpsd; andps
        self.between(&[0xf2, 0x0f, 0xc2], Register::First, Register::Second);
        self.bytes.push([1, 0, 2, 6, 4, 5][usize::from(orders) - 1]);
        self.constant(Register::Second, 1.0);
        self.between(&[0x0f, 0x54], Register::First, Register::Second);
    }

    pub fn jump(&mut self, to: Label) {
        self.jump_by(&[0xe9], to);
    }

    /// Jumps where [`Self::compare`] would give 1.
    pub fn jump_if(&mut self, orders: u8, to: Label) {
        // ucomisd; jb, je, jbe, ja, jne or jae
        self.between(&[0x66, 0x0f, 0x2e], Register::First, Register::Second);
        self.jump_by(&[0x0f, [0x82, 0x84, 0x86, 0x87, 0x85, 0x83][usize::from(orders) - 1]], to);
    }

    /// Jumps if the first register is infinite or NaN.
    pub fn jump_unless_finite(&mut self, to: Label) {
        // movq rax, xmm0; add rax, rax; cmp rax, r12; jae
        self.jump_by(&[0x66, 0x48, 0x0f, 0x7e, 0xc0, 0x48, 0x01, 0xc0, 0x4c, 0x39, 0xe0, 0x0f, 0x83], to);
    }

    /// Jumps if the call just before gave this `bool`.
    pub fn jump_on_answer(&mut self, answer: bool, to: Label) {
        // test al, al; je or jne
        self.jump_by(&[0x84, 0xc0, 0x0f, 0x84 + u8::from(answer)], to);
    }

    /// Calls the function at an address with the context, the frame, `data` and two numbers.
    pub fn call(&mut self, function: usize, data: usize) {
        // mov rdi, rbx; mov rsi, rbp; mov rdx, data; mov rax, function; call rax
        self.bytes.extend([0x48, 0x89, 0xdf, 0x48, 0x89, 0xee, 0x48, 0xba]);
        self.bytes.extend((data as u64).to_le_bytes().into_iter().chain([0x48, 0xb8]));
        self.bytes.extend((function as u64).to_le_bytes().into_iter().chain([0xff, 0xd0]));
    }

    /// Ends the function after the last instruction. `None` if it is too large, or the system refuses new code.
    pub fn finish(mut self) -> Option<Function> {
        (self.slots <= MOST_SLOTS && self.lengths.iter().all(|&length| length < 1 << 28)).then_some(())?;
        for &(end, label) in &self.jumps {
            let distance = i32::try_from(self.labels[label.0]).ok()? - i32::try_from(end).ok()?;
            self.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
        }
        let stack = (8 * self.slots.next_multiple_of(2) as u32).to_le_bytes();
        let code = [
            // push rbx; push rbp; push r12; mov rbx, rdi; mov rbp, rsi; sub rsp, stack
            &[0x53, 0x55, 0x41, 0x54, 0x48, 0x89, 0xfb, 0x48, 0x89, 0xf5, 0x48, 0x81, 0xec][..],
            &stack,
            // mov r12, infinity without its sign
            &[0x49, 0xbc],
            &(f64::INFINITY.to_bits() << 1).to_le_bytes(),
            &self.bytes,
            // add rsp, stack; pop r12; pop rbp; pop rbx; ret
            &[0x48, 0x81, 0xc4],
            &stack,
            &[0x41, 0x5c, 0x5d, 0x5b, 0xc3],
        ];
        Some(Function { code: Executable::new(&code.concat())?, lengths: self.lengths })
    }

    fn between(&mut self, opcode: &[u8], to: Register, from: Register) {
        self.bytes.extend(opcode.iter().chain([&(0xc0 | (to as u8) << 3 | from as u8)]));
    }

    fn with_cell(&mut self, opcode: u8, register: Register, cell: Cell) {
        let register = (register as u8) << 3;
        let number = match cell {
            Cell::Slot(slot) => {
                self.slots = self.slots.max(slot + 1);
                self.bytes.extend([0xf2, 0x0f, opcode, 0x84 | register, 0x24]);
                slot
            }
            Cell::Item { array, index } => {
                self.lengths[array] = self.lengths[array].max(index + 1);
                // mov rax, [rbp + 8 * array], which is then the base
                self.bytes.extend([0x48, 0x8b, 0x45, 8 * array as u8, 0xf2, 0x0f, opcode, 0x80 | register]);
                index
            }
        };
        self.bytes.extend((number as u32).wrapping_mul(8).to_le_bytes());
    }

    fn jump_by(&mut self, opcode: &[u8], to: Label) {
        self.bytes.extend(opcode.iter().chain(&[0; 4]));
        self.jumps.push((self.bytes.len(), to));
    }
}

impl Function {
    /// # Safety
    /// Whenever the function is running, `frame` starts with the addresses of arrays of its [`lengths`](Self::lengths). What
    /// it calls is still there, is a System V function, and may be given these arguments.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub unsafe fn run(&self, context: *mut (), frame: *mut ()) {
        // SAFETY: the caller's promise. Every processor with AVX2 has these instructions.
        unsafe { self.code.call([context.expose_provenance(), frame.expose_provenance(), 0, 0]) }
    }
}

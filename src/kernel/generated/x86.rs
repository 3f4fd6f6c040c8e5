//! Writes the few instructions of AVX2 and AVX-512 that a routine is made of, as Intel's manual encodes them.
//!
//! The code is a System V function of its slots (`rdi`), the addresses of its streams (`rsi`), and in bytes the end
//! (`rdx`) and the start (`rcx`) of its range. It uses no stack, and only registers that its caller does not keep.

use super::graph::{Pair, Place, Single, Width};

/// The first streams have their addresses in `r8` to `r11`. The others pass through `rax`.
const HELD_STREAMS: usize = 4;

/// The streams of a loop over a list, after its one output: its records, and the arrays that it reads and writes.
const RECORDS: u8 = 1;
const READ: usize = 2;

/// The tables of opcodes, and the prefixes that choose among their instructions.
const TABLE_0F: u8 = 1;
const TABLE_0F38: u8 = 2;
const TABLE_0F3A: u8 = 3;
const PREFIX_66: u8 = 1;
const PREFIX_F3: u8 = 2;
const BROADCAST: [u8; 3] = [TABLE_0F38, PREFIX_66, 0x59];

#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Slot(usize),
    /// A stream, and the words after the loop's place in it.
    Stream(usize, usize),
    Listed(Place),
    /// One word, for every lane.
    Spread(Place),
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(usize),
    Memory(Memory),
}

pub struct Assembler {
    bytes: Vec<u8>,
    width: Width,
    /// The field of the round's record that is in `rax`.
    field: Option<usize>,
}

impl Assembler {
    pub fn new(streams: usize, width: Width) -> Self {
        // mov r8, [rsi]; mov r9, [rsi + 8]; …
        let held = 0..streams.min(HELD_STREAMS) as u8;
        let bytes = held.flat_map(|stream| [0x4c, 0x8b, 0x46 | stream << 3, 8 * stream]).collect();
        Self { bytes, width, field: None }
    }

    pub fn registers(&self) -> usize {
        4 * self.width.lanes()
    }

    pub fn place(&self) -> usize {
        self.bytes.len()
    }

    pub fn advance(&mut self, vectors: i8) {
        self.field = None;
        // add rcx, bytes
        self.bytes.extend([0x48, 0x83, 0xc1, (vectors * 8 * self.width.lanes() as i8) as u8]);
    }

    /// Closes the loop that starts at `top`, and the function.
    pub fn repeat_from(mut self, top: usize, vectors: i8) -> Vec<u8> {
        self.advance(vectors);
        // cmp rcx, rdx; jb top
        self.bytes.extend([0x48, 0x39, 0xd1, 0x0f, 0x82]);
        self.bytes.extend((top as i32 - (self.place() + 4) as i32).to_le_bytes());
        // vzeroupper; ret
        self.bytes.extend([0xc5, 0xf8, 0x77, 0xc3]);
        self.bytes
    }

    /// Whether any instruction can read `memory`, and not only a copy.
    pub fn is_operand(&self, memory: Memory) -> bool {
        self.width == Width::Wide || !matches!(memory, Memory::Spread(_))
    }

    pub fn copy(&mut self, to: usize, from: Operand) {
        let is_spread = matches!(from, Operand::Memory(Memory::Spread(_)));
        self.vector(if is_spread { BROADCAST } else { [TABLE_0F, PREFIX_F3, 0x6f] }, [to, 0], from);
    }

    pub fn store(&mut self, to: Memory, from: usize) {
        self.vector([TABLE_0F, PREFIX_F3, 0x7f], [from, 0], Operand::Memory(to));
    }

    pub fn pair(&mut self, op: Pair, to: usize, a: usize, b: Operand) {
        const COMPARE: u8 = 0xc2;
        let (table, opcode, last) = match op {
            Pair::And => (TABLE_0F, 0xdb, None),
            Pair::Or => (TABLE_0F, 0xeb, None),
            Pair::Xor => (TABLE_0F, 0xef, None),
            Pair::Outside => (TABLE_0F, 0xdf, None),
            Pair::Straddle => (TABLE_0F3A, 0x46, Some(0x21)),
            Pair::Align(lanes) if self.width == Width::Wide => (TABLE_0F3A, 0x03, Some(lanes)),
            Pair::Align(lanes) => (TABLE_0F3A, 0x0f, Some(8 * lanes)),
            Pair::Interleave => (TABLE_0F, 0x6c, None),
            Pair::Add => (TABLE_0F, 0x58, None),
            Pair::Multiply => (TABLE_0F, 0x59, None),
            Pair::Subtract => (TABLE_0F, 0x5c, None),
            Pair::Min => (TABLE_0F, 0x5d, None),
            Pair::Divide => (TABLE_0F, 0x5e, None),
            Pair::Max => (TABLE_0F, 0x5f, None),
            Pair::Equal => (TABLE_0F, COMPARE, Some(0)),
            Pair::Less => (TABLE_0F, COMPARE, Some(1)),
            Pair::AtMost => (TABLE_0F, COMPARE, Some(2)),
            Pair::Unequal => (TABLE_0F, COMPARE, Some(4)),
        };
        // AVX-512 compares into a mask register, `k1` here, which is then spread over the lanes.
        let mask = (opcode == COMPARE && self.width == Width::Wide).then_some(1);
        self.vector([table, PREFIX_66, opcode], [mask.unwrap_or(to), a], b);
        self.bytes.extend(last);
        if let Some(mask) = mask {
            self.vector([TABLE_0F38, PREFIX_F3, 0x38], [to, 0], Operand::Register(mask));
        }
    }

    /// `to` holds the first of the three inputs.
    pub fn logic(&mut self, table: u8, to: usize, b: usize, c: Operand) {
        self.vector([TABLE_0F3A, PREFIX_66, 0x25], [to, b], c);
        self.bytes.push(table);
    }

    pub fn single(&mut self, op: Single, to: usize, a: usize) {
        // A shift has part of its opcode where the others have their target.
        let (table, opcode, registers, last) = match op {
            Single::ShiftUp(bits) => (TABLE_0F, 0x73, [6, to], Some(bits)),
            Single::ShiftDown(bits) => (TABLE_0F, 0x73, [2, to], Some(bits)),
            Single::Sqrt => (TABLE_0F, 0x51, [to, 0], None),
            Single::Floor => (TABLE_0F3A, 0x09, [to, 0], Some(9)),
            Single::Ceil => (TABLE_0F3A, 0x09, [to, 0], Some(10)),
        };
        self.vector([table, PREFIX_66, opcode], registers, Operand::Register(a));
        self.bytes.extend(last);
    }

    /// An instruction on a whole vector, with the prefix VEX or EVEX. Both hold their registers' bits inverted.
    fn vector(&mut self, [table, prefix, opcode]: [u8; 3], registers: [usize; 2], third: Operand) {
        const RAX: usize = 0;
        const RCX: u8 = 1;
        const RDI: usize = 7;
        let base = match third {
            Operand::Register(register) => register,
            Operand::Memory(Memory::Slot(_)) => RDI,
            Operand::Memory(Memory::Stream(stream @ ..HELD_STREAMS, _)) => 8 + stream,
            Operand::Memory(Memory::Stream(stream, _)) => {
                // mov rax, [rsi + 8 * stream]
                self.bytes.extend([0x48, 0x8b, 0x86].into_iter().chain((8 * stream as u32).to_le_bytes()));
                self.field = None;
                RAX
            }
            Operand::Memory(
                Memory::Listed(Place { is_written, field, .. })
                | Memory::Spread(Place { is_written, field, .. }),
            ) => {
                if self.field.replace(field) != Some(field) {
                    // mov eax, [records + rcx + 4 * field]
                    self.bytes.extend([0x41, 0x8b, 0x44, RCX << 3 | RECORDS, 4 * field as u8]);
                }
                8 + READ + usize::from(is_written)
            }
        };
        let [first, second, base] = [registers[0], registers[1], base].map(|register| register as u8);
        let (high, middle) =
            ((!first & 8) << 4 | (!base & 24) << 2 | table, (!second & 15) << 3 | 4 | prefix);
        let is_spread = matches!(third, Operand::Memory(Memory::Spread(_)));
        let broadcasts = u8::from(is_spread && [table, prefix, opcode] != BROADCAST);
        match self.width {
            Width::Narrow => self.bytes.extend([0xc4, high, middle, opcode]),
            Width::Wide => self.bytes.extend([
                0x62,
                high | !first & 16,
                0x80 | middle,
                0x40 | broadcasts << 4 | (!second & 16) >> 1,
                opcode,
            ]),
        }
        let (first, base, vector) = ((first & 7) << 3, base & 7, 8 * self.width.lanes());
        let (form, index, bytes) = match third {
            Operand::Register(_) => return self.bytes.push(0xc0 | first | base),
            Operand::Memory(Memory::Slot(slot)) => (base, None, vector * slot),
            Operand::Memory(Memory::Stream(_, offset)) => (4, Some(RCX << 3 | base), 8 * offset),
            // The index is `rax` times 8.
            Operand::Memory(Memory::Listed(place) | Memory::Spread(place)) => {
                (4, Some(0xc0 | base), 8 * place.offset)
            }
        };
        // In AVX-512 a displacement of one byte counts in what the instruction reads: a word to spread, or else a vector.
        let unit = match self.width {
            Width::Narrow => 1,
            Width::Wide if is_spread => 8,
            Width::Wide => vector,
        };
        let (size, length, number) =
            if bytes % unit == 0 && bytes / unit < 128 { (0x40, 1, bytes / unit) } else { (0x80, 4, bytes) };
        self.bytes.extend([size | first | form].into_iter().chain(index));
        self.bytes.extend(&(number as u32).to_le_bytes()[..length]);
    }
}

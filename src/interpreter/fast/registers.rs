//! What register code works on: the registers, and how far an agent has got.

use super::code::Register;
use crate::agents::Herd;
use crate::ir::Strides;
use crate::random::Draws;

pub struct Registers(pub [f64; 256]);

impl std::ops::Index<Register> for Registers {
    type Output = f64;

    #[inline(always)]
    fn index(&self, register: Register) -> &f64 {
        &self.0[usize::from(register)]
    }
}

impl std::ops::IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut f64 {
        &mut self.0[usize::from(register)]
    }
}

impl Registers {
    /// Most kinds have one property, which is not worth a loop.
    #[inline(always)]
    pub fn load(&mut self, herd: &Herd, slot: usize) {
        match herd.stride {
            1 => self.0[0] = herd.values[slot],
            stride => {
                self.0[..stride].iter_mut().zip(herd.properties(slot)).for_each(|(to, from)| *to = *from)
            }
        }
    }

    #[inline(always)]
    pub fn store(&self, herd: &mut Herd, slot: usize) {
        match herd.stride {
            1 => herd.values[slot] = self.0[0],
            _ => herd.properties_mut(slot).iter_mut().zip(&self.0).for_each(|(to, from)| *to = *from),
        }
    }
}

/// How far one agent has got in its turn.
#[derive(Clone)]
pub struct Progress {
    /// The instruction to run.
    pub next: u32,
    pub at: [i32; 3],
    pub cell: usize,
}

impl Progress {
    /// Takes the stride of a `move random`, unless it meets an edge or the world is infinite. Then it changes nothing.
    #[inline(always)]
    pub fn stride(&mut self, from: &[i32; 3], offset: Option<&[i32; 3]>, size: [u32; 3]) -> bool {
        let Some(offset) = offset else { return false };
        let at = [
            from[0].wrapping_add(offset[0]),
            from[1].wrapping_add(offset[1]),
            from[2].wrapping_add(offset[2]),
        ];
        let is_inside = ((at[0] as u32) < size[0]) & ((at[1] as u32) < size[1]) & ((at[2] as u32) < size[2]);
        if is_inside {
            (self.at, self.cell) = (at, cell_at(at, size));
        }
        is_inside
    }
}

/// The direction of a `move random`. It is none of the neighbourhood's if the draw has to be left to the plain interpreter.
#[inline(always)]
pub fn draw_direction(draws: &Draws, strides: &Strides) -> u32 {
    let (direction, is_doubtful) = draws.clone().below_at_once(strides.offsets.len() as u32);
    if is_doubtful { u32::MAX } else { direction }
}

#[inline(always)]
pub fn cell_at([x, y, z]: [i32; 3], [width, height, _]: [u32; 3]) -> usize {
    (z as u32 as usize * height as usize + y as u32 as usize) * width as usize + x as u32 as usize
}

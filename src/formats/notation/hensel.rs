//! Hensel's letters, which name the shapes that live neighbours can form, up to turns and mirrors.

/// For 1 to 4 neighbours, each letter with one of its shapes: a bit for each neighbour, clockwise from north at the
/// lowest. With 5 to 7, a letter stands for the shape of the dead ones.
const SHAPES: [&[(u8, u8)]; 4] = [
    &[(b'c', 0b00000010), (b'e', 0b00000001)],
    &[
        (b'a', 0b00000011),
        (b'c', 0b00001010),
        (b'e', 0b00000101),
        (b'i', 0b00010001),
        (b'k', 0b00001001),
        (b'n', 0b00100010),
    ],
    &[
        (b'a', 0b00000111),
        (b'c', 0b00101010),
        (b'e', 0b00010101),
        (b'i', 0b00001110),
        (b'j', 0b00001101),
        (b'k', 0b00100101),
        (b'n', 0b00001011),
        (b'q', 0b00100011),
        (b'r', 0b00010011),
        (b'y', 0b00101001),
    ],
    &[
        (b'a', 0b00001111),
        (b'c', 0b10101010),
        (b'e', 0b01010101),
        (b'i', 0b00011011),
        (b'j', 0b00110101),
        (b'k', 0b00101101),
        (b'n', 0b00101110),
        (b'q', 0b00100111),
        (b'r', 0b00010111),
        (b't', 0b00111001),
        (b'w', 0b00110110),
        (b'y', 0b00101011),
        (b'z', 0b00110011),
    ],
];

fn shapes(count: u32) -> &'static [(u8, u8)] {
    (count.min(8u32.saturating_sub(count)) as usize).checked_sub(1).map_or(&[], |index| SHAPES[index])
}

/// The letters that can follow `count`, in alphabetical order.
pub fn letters(count: u32) -> impl Iterator<Item = char> {
    shapes(count).iter().map(|&(letter, _)| char::from(letter))
}

/// The letter for the live neighbours in `ring`, unless there are 0 or 8.
pub fn letter(ring: u8) -> Option<char> {
    let shape = if ring.count_ones() > 4 { !ring } else { ring };
    let mirrored = shape.reverse_bits().rotate_left(1);
    let is_turned = |known: u8| (0..4).any(|turns| [shape, mirrored].contains(&known.rotate_left(2 * turns)));
    shapes(ring.count_ones())
        .iter()
        .find(|&&(_, known)| is_turned(known))
        .map(|&(letter, _)| char::from(letter))
}

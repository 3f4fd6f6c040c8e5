//! Rules that give a bit for each neighbourhood: `MAP…` in base 64, and Wolfram's `W110` as a number.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::Context;
use super::family::Configurational;
use crate::diagnostic::Result;
use crate::formats::scan::{self, Scan};
use crate::limits::MAX_STATES;
use crate::rule::Definition;
use crate::space::{Neighbourhood, Pos, Shape};

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// The number of characters tells the neighbourhood.
const LENGTHS: [(usize, Shape); 3] = [(86, Shape::Moore), (22, Shape::Hex), (6, Shape::VonNeumann)];

pub fn is_one(body: &str) -> bool {
    // Base 64 has both cases, so `Maplewood` is a name.
    body.starts_with("MAP")
        || scan::after(body, "MAP").is_some_and(|data| data.len() > 20 || body.starts_with("map"))
}

pub fn is_wolfram(body: &str) -> bool {
    scan::after(body, "W").is_some_and(|number| !number.is_empty() && scan::split_digits(number).1.is_empty())
}

/// The cells whose bits make the number of a neighbourhood, the highest first: in reading order, except that
/// Golly 3.3 reads the rows of a hexagon from the bottom when the string gives no number of states.
fn order(neighbourhood: Neighbourhood, gives_states: bool) -> Vec<Pos> {
    let is_read = |&cell: &Pos| cell == Pos::ORIGIN || neighbourhood.contains(cell);
    let mut cells: Vec<Pos> = neighbourhood.window().positions().filter(is_read).collect();
    if neighbourhood.shape == Shape::Hex && !gives_states {
        cells.sort_by_key(|cell| -cell.y);
    }
    cells
}

fn index(order: &[Pos], alive: &dyn Fn(Pos) -> bool) -> usize {
    order.iter().fold(0, |index, &cell| index * 2 + usize::from(alive(cell)))
}

pub fn read(context: &Context, body: &str) -> Result<Definition> {
    // Base 64 uses `/` too, so the number of states is only what follows a whole map.
    let cut = |&(length, shape): &(usize, Shape)| {
        let (data, rest) = body[3..].split_at_checked(length)?;
        let rest = rest.strip_prefix("==").unwrap_or(rest);
        let states = rest.strip_prefix('/').filter(|states| states.len() <= 4);
        (rest.is_empty() || states.is_some()).then_some((data, shape, states))
    };
    let Some((data, shape, states)) = LENGTHS.iter().find_map(cut) else {
        return Err(
            error!("notation-map-length", found = body[3..].chars().count()).at(&context.string.of(body))
        );
    };
    let bytes = BASE_64.decode(data).ok().filter(|_| !data.contains('=')).ok_or_else(|| {
        let rest = data.trim_start_matches(|character: char| {
            character.is_ascii_alphanumeric() || "+/".contains(character)
        });
        context.unexpected(rest)
    })?;
    let neighbourhood = context.require(body, Neighbourhood { shape, radius: 1, dimensions: 2 })?;
    let order = order(neighbourhood, states.is_some());
    let states = states.map(|states| states.trim_start_matches(['C', 'c']));
    let states = states.map_or(Ok(2), |states| context.string.number(states, 2..=MAX_STATES as u16))?;
    let bit = |index: usize| bytes[index / 8] >> (7 - index % 8) & 1 == 1;
    Ok(Configurational::new(neighbourhood, states.into(), |alive| bit(index(&order, alive))).definition())
}

pub fn read_wolfram(context: &Context, body: &str) -> Result<Definition> {
    let number = context.string.number(&body[1..], 0..=u8::MAX)?;
    let line = Neighbourhood { shape: Shape::Moore, radius: 1, dimensions: 1 };
    let born = |alive: &dyn Fn(Pos) -> bool| number >> index(&order(line, false), alive) & 1 == 1;
    if context.as_golly && context.dimensions == Some(2) && number % 2 == 0 {
        // Golly has no 1D world: live cells stay, and each row is born from the one above.
        let thrives = |alive: &dyn Fn(Pos) -> bool| {
            alive(Pos::ORIGIN) || born(&|cell| alive(cell + Pos::new(0, -1, 0)))
        };
        return Ok(Configurational::new(Neighbourhood { dimensions: 2, ..line }, 2, thrives).definition());
    }
    let shape = context.declared.map_or(line.shape, |declared| declared.shape);
    Ok(Configurational::new(context.require(body, Neighbourhood { shape, ..line })?, 2, born).definition())
}

/// `MAP…` without the number of states; in 1D, `W…`.
pub fn write(rule: &Configurational) -> String {
    let (offsets, order) = (rule.neighbourhood.offsets(), order(rule.neighbourhood, rule.states > 2));
    let mut bytes = vec![0u8; 2 * rule.thrives[0].len() / 8];
    for (centre, table) in rule.thrives.iter().enumerate() {
        for bits in (0..table.len()).filter(|&bits| table[bits]) {
            let alive = |cell| {
                offsets.iter().position(|&offset| offset == cell).map_or(centre, |bit| bits >> bit & 1) == 1
            };
            let index = index(&order, &alive);
            bytes[index / 8] |= 0x80 >> (index % 8);
        }
    }
    match bytes[..] {
        [byte] => format!("W{}", byte.reverse_bits()),
        _ => format!("MAP{}", BASE_64.encode(bytes)),
    }
}

//! Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, and Kellie Evans's `5,34,45,34,58`.

use super::Context;
use super::family::Totalistic;
use crate::diagnostic::{Diagnostic, Result};
use crate::formats::scan::{self, Scan};
use crate::limits::{MAX_RADIUS, MAX_STATES};
use crate::rule::Definition;
use crate::space::{Neighbourhood, Shape, Space};

const SHAPES: [(&str, Shape); 4] =
    [("M", Shape::Moore), ("N", Shape::VonNeumann), ("C", Shape::Circle), ("H", Shape::Hex)];

pub fn is_one(body: &str) -> bool {
    let (digits, rest) = scan::split_digits(scan::after(body, "R").unwrap_or(body));
    let is_numbers = || body.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte));
    !digits.is_empty() && rest.trim_start().starts_with(',') && (body.starts_with(['R', 'r']) || is_numbers())
}

/// The values of a string, as it spells them.
struct Fields<'a> {
    radius: &'a str,
    states: &'a str,
    counts_centre: &'a str,
    /// Birth, then survival: the lowest count and the highest.
    ranges: [(&'a str, &'a str); 2],
    shape: &'a str,
}

fn split<'a>(context: &Context, body: &'a str) -> Result<Fields<'a>> {
    let words: Vec<&str> = body.splitn(7, ',').map(str::trim).collect();
    if let ([radius, a, b, c, d], false) = (&words[..], body.starts_with(['R', 'r'])) {
        return Ok(Fields { radius, states: "0", counts_centre: "1", ranges: [(a, b), (c, d)], shape: "M" });
    }
    let field = |index: usize, letter: &str| {
        let word = words.get(index).copied().unwrap_or(&body[body.len()..]);
        scan::after(word, letter).ok_or_else(|| context.unexpected(word))
    };
    let range = |index, letter| {
        field(index, letter)
            .map(|range| range.split_once("..").or(range.split_once('-')).unwrap_or((range, range)))
    };
    let (radius, states, counts_centre) = (field(0, "R")?, field(1, "C")?, field(2, "M")?);
    let (survival, birth, shape) = (range(3, "S")?, range(4, "B")?, field(5, "N")?);
    let fields = Fields { radius, states, counts_centre, ranges: [birth, survival], shape };
    words.get(6).map_or(Ok(fields), |extra| Err(context.unexpected(extra)))
}

pub fn read(context: &Context, body: &str) -> Result<Definition> {
    let with_help = |error: Diagnostic| error.help(msg!("notation-help-larger"));
    let (fields, string) = (split(context, body).map_err(with_help)?, context.string);
    let radius = string.number(fields.radius, 1..=MAX_RADIUS)?;
    let states = string.number(fields.states, 0..=MAX_STATES as u16)?.max(2).into();
    let counts_centre = string.number(fields.counts_centre, 0..=1u32)?;
    let shape = SHAPES.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(fields.shape));
    let &(_, shape) = shape.ok_or_else(|| with_help(context.unexpected(fields.shape)))?;
    let neighbourhood = context.require(body, Neighbourhood { shape, radius, dimensions: 2 })?;
    let neighbours = neighbourhood.size() as u32;
    let [birth, survival] = [0, 1].map(|centre| {
        let ends = fields.ranges[centre as usize];
        let (low, high) =
            (string.number(ends.0, 0..=neighbours + 1)?, string.number(ends.1, 0..=neighbours + 1)?);
        if low > high {
            return Err(error!("notation-backwards", low = low, high = high)
                .at(&string.of(ends.0).to(&string.of(ends.1))));
        }
        Ok((0..=neighbours).map(|count| (low..=high).contains(&(count + centre * counts_centre))).collect())
    });
    Ok(Totalistic { neighbourhood, states, thrives: [birth?, survival?] }.definition())
}

/// Golly makes each side of a bounded world at least twice the radius, an infinite side included.
pub fn enlarge(space: Space, radius: u32) -> Space {
    match space.size {
        [None, None, _] => space,
        [width, height, _] => {
            Space::bounded(&[width, height].map(|side| side.unwrap_or(0).max(2 * radius)), space.edges)
        }
    }
}

/// The string, if birth and survival are each one range or nothing.
pub fn write(rule: &Totalistic) -> Option<String> {
    let range = |counts: &[bool], shift: usize, impossible: usize| {
        let Some(low) = counts.iter().position(|&thrives| thrives) else {
            return Some(format!("{impossible}..{impossible}"));
        };
        let high = counts.iter().rposition(|&thrives| thrives)?;
        (!counts[low..high].contains(&false)).then(|| format!("{}..{}", low + shift, high + shift))
    };
    let (birth, survival) =
        (range(&rule.thrives[0], 0, rule.thrives[0].len())?, range(&rule.thrives[1], 1, 0)?);
    let (letter, _) = SHAPES.iter().find(|&&(_, shape)| shape == rule.neighbourhood.shape)?;
    let states = if rule.states == 2 { 0 } else { rule.states };
    Some(format!("R{},C{states},M1,S{survival},B{birth},N{letter}", rule.neighbourhood.radius))
}

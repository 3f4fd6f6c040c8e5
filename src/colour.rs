//! Colours, and the ones that states take when a file names none.

/// Red, green and blue.
pub type Rgb = [u8; 3];

const BACKGROUND: Rgb = [16, 18, 24];

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const DISTINCT: [Rgb; 8] = [
    [230, 159, 0],
    [86, 180, 233],
    [0, 158, 115],
    [240, 228, 66],
    [0, 114, 178],
    [213, 94, 0],
    [204, 121, 167],
    [240, 240, 240],
];

/// Stops of a ramp that rises steadily in lightness, for more states than distinct colours exist.
const RAMP: [Rgb; 5] = [[253, 231, 37], [94, 201, 98], [33, 145, 140], [59, 82, 139], [68, 1, 84]];

/// A CSS colour name, or `#rrggbb`.
pub fn parse(text: &str) -> Option<Rgb> {
    let is_name = names().any(|name| name.eq_ignore_ascii_case(text));
    let is_hex = text.starts_with('#') && matches!(text.len(), 4 | 7);
    let [red, green, blue, _] = csscolorparser::parse(text).ok().filter(|_| is_name || is_hex)?.to_rgba8();
    Some([red, green, blue])
}

/// The CSS colour names.
pub fn names() -> impl Iterator<Item = &'static str> {
    csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str())
}

/// The colour `share` of the way from one to the other.
pub fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8)
}

/// The `index`th of a few colours that are easy to tell apart.
pub fn distinct(index: usize) -> Rgb {
    DISTINCT[index % DISTINCT.len()]
}

/// The colour of `state` in a world of `states` states that names no colour for it.
pub fn of_state(state: usize, states: usize) -> Rgb {
    match state {
        0 => BACKGROUND,
        _ if states == 2 => DISTINCT[7],
        _ if states <= DISTINCT.len() + 1 => DISTINCT[state - 1],
        _ => {
            let along = (state - 1) as f64 / (states - 2) as f64 * (RAMP.len() - 1) as f64;
            let stop = (along as usize).min(RAMP.len() - 2);
            blend(RAMP[stop], RAMP[stop + 1], along - stop as f64)
        }
    }
}

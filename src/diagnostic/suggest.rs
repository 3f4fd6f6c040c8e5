//! Finds the word that a typo was meant to be.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer words are not typos of a name, and comparing them takes quadratic time.
const LONGEST_WORD: usize = 64;

/// The candidate nearest to `typed`, if it is near enough. Case and accents cost nothing.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let bare_typed = bare(typed);
    let length = bare_typed.chars().count();
    let allowed = if length > LONGEST_WORD { 0 } else { (length + 1) / 3 };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != typed && candidate.len() <= 4 * LONGEST_WORD)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed + 1)
        .filter_map(|candidate| Some((slips(&bare_typed, &bare(candidate), allowed)?, candidate)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// How many slips of the hand make `typed` of `meant`, if at most `allowed`, and unless it is rather a word of its own.
fn slips(typed: &str, meant: &str, allowed: usize) -> Option<usize> {
    let distance = Some(strsim::osa_distance(typed, meant)).filter(|&distance| distance <= allowed)?;
    // Names are made to differ by one part, as `min_age` and `max_age` do, so that part is judged alone.
    let [theirs, ours] = [typed, meant].map(|name| name.split('_').collect::<Vec<_>>());
    let parts = if theirs.len() == ours.len() { (theirs, ours) } else { (vec![typed], vec![meant]) };
    parts.0.into_iter().zip(parts.1).all(|(typed, meant)| is_slip(typed, meant)).then_some(distance)
}

fn is_slip(typed: &str, meant: &str) -> bool {
    let [length, other_length] = [typed, meant].map(|word| word.chars().count());
    let changed: Vec<_> = typed.chars().zip(meant.chars()).filter(|(a, b)| a != b).collect();
    match (strsim::osa_distance(typed, meant), &changed[..]) {
        (0, _) => true,
        // `vy` is not `vx`, nor `level2` `level1`.
        (1, [(a, b)]) if length == other_length => length > 2 && !(a.is_ascii_digit() && b.is_ascii_digit()),
        (1, _) => true,
        // Two slips in a short word give another word, as `kills` is to `kinds`. One that goes on is the same.
        (distance, _) => {
            let ends_alike = length != other_length && typed.chars().last() == meant.chars().last();
            let is_long = (length.max(other_length) >= 6 || ends_alike) && distance <= (length + 1) / 3;
            changed.is_empty() || is_long && typed.chars().next() == meant.chars().next()
        }
    }
}

/// Whether `c` can be part of a name or a number.
pub fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

/// `word` in lower case and without accents.
pub fn bare(word: &str) -> String {
    word.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_swapped_letters_and_missing_accents() {
        assert_eq!(closest("fier", ["empty", "tree", "fire"]), Some("fire"));
        assert_eq!(closest("règle", ["rule"]), Some("rule"));
        assert_eq!(closest("Brule", ["vide", "brûlé"]), Some("brûlé"));
    }

    #[test]
    fn offers_nothing_for_an_unrelated_word() {
        assert_eq!(closest("wolf", ["deer", "grass"]), None);
        for (typed, other) in
            [("vy", "vx"), ("max_age", "min_age"), ("green", "tree"), ("kills", "kinds"), ("p2x", "p1x")]
        {
            assert_eq!(closest(typed, [other]), None, "{typed}");
        }
        assert_eq!(closest("max_energie", ["min_energy", "max_energy"]), Some("max_energy"));
    }
}

//! Finds where a block of rhai code ends, past the braces in its comments and strings.

/// The number of bytes before the `}` that closes a block which opened just before `code`.
pub fn length(code: &str) -> Option<usize> {
    // For each open brace, whether it is the `${` of a string in backticks.
    let mut open = Vec::new();
    let mut rest = code.as_bytes();
    loop {
        rest = match rest {
            [] => return None,
            [b'/', b'/', tail @ ..] => &tail[tail.iter().position(|&byte| byte == b'\n')?..],
            [b'/', b'*', tail @ ..] => after_comment(tail)?,
            [b'"', tail @ ..] => after_string(tail),
            [b'\'', b'\\', _, b'\'', tail @ ..] | [b'\'', _, b'\'', tail @ ..] => tail,
            [b'#', ..] => after_hashes(rest)?,
            [b'`', tail @ ..] => after_template(tail, &mut open)?,
            [b'{', tail @ ..] => {
                open.push(false);
                tail
            }
            [b'}', tail @ ..] => match open.pop() {
                None => return Some(code.len() - rest.len()),
                Some(true) => after_template(tail, &mut open)?,
                Some(false) => tail,
            },
            [_, tail @ ..] => tail,
        };
    }
}

/// Block comments nest.
fn after_comment(mut rest: &[u8]) -> Option<&[u8]> {
    let mut depth = 1_usize;
    while depth > 0 {
        (rest, depth) = match rest {
            [] => return None,
            [b'/', b'*', tail @ ..] => (tail, depth + 1),
            [b'*', b'/', tail @ ..] => (tail, depth - 1),
            [_, tail @ ..] => (tail, depth),
        };
    }
    Some(rest)
}

/// A string that is not closed ends with its line, and rhai reports it.
fn after_string(mut rest: &[u8]) -> &[u8] {
    loop {
        rest = match rest {
            [] => return rest,
            [b'"' | b'\n', tail @ ..] => return tail,
            [b'\\', _, tail @ ..] | [_, tail @ ..] => tail,
        };
    }
}

/// Skips a run of `#`, and the raw string that it opens, if any.
fn after_hashes(rest: &[u8]) -> Option<&[u8]> {
    let count_hashes = |bytes: &[u8]| bytes.iter().take_while(|&&byte| byte == b'#').count();
    let hashes = count_hashes(rest);
    let [b'"', inside @ ..] = &rest[hashes..] else { return Some(&rest[hashes..]) };
    let end =
        (0..inside.len()).find(|&at| inside[at] == b'"' && count_hashes(&inside[at + 1..]) >= hashes)?;
    Some(&inside[end + 1 + hashes..])
}

/// Skips to the closing backtick, or into the next `${`.
fn after_template<'a>(mut rest: &'a [u8], open: &mut Vec<bool>) -> Option<&'a [u8]> {
    loop {
        rest = match rest {
            [] => return None,
            [b'`', tail @ ..] => return Some(tail),
            [b'$', b'{', tail @ ..] => {
                open.push(true);
                return Some(tail);
            }
            [b'\\', b'$', tail @ ..] | [_, tail @ ..] => tail,
        };
    }
}

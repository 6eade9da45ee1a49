//! Expands run lengths and turns every spelling of a cell into its XSB symbol.

pub const MAX_SIDE: usize = 100;
pub const ROW_END: u8 = b'|';
/// Leaves room for the floor that pads the outside of the largest board.
const MAX_SYMBOLS: usize = 4 * MAX_SIDE * MAX_SIDE;
const MAX_NESTING: usize = 16;

pub fn symbol(character: char) -> Option<u8> {
    Some(match character {
        '#' => b'#',
        '@' | 'p' => b'@',
        '+' | 'P' => b'+',
        '$' | 'b' => b'$',
        '*' | 'B' => b'*',
        '.' => b'.',
        // Boards copied from web pages have no-break spaces.
        ' ' | '-' | '_' | '\u{a0}' => b' ',
        _ => return None,
    })
}

pub fn too_large() -> String {
    format!("the board is over {MAX_SIDE}x{MAX_SIDE}")
}

/// Appends the rows of one line to a board's `symbols`, each closed by [`ROW_END`].
pub fn expand(line: &str, symbols: &mut Vec<u8>) -> Result<(), String> {
    let line_start = symbols.len();
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for (column, character) in (1..).zip(line.trim_end().chars()) {
        if let Some(digit) = character.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let bad_run = |cause| Err(format!("bad run length at column {column}: {cause}"));
        let (start, times) = match (character, count.take()) {
            (_, Some(0)) => return bad_run("a count of 0"),
            (')' | '|', Some(_)) => return bad_run("a count with nothing to repeat"),
            ('(', _) if groups.len() == MAX_NESTING => return bad_run("groups nest too deeply"),
            ('(', times) => {
                groups.push((symbols.len(), times.unwrap_or(1)));
                continue;
            }
            (')', None) => match groups.pop() {
                Some((start, _)) if start == symbols.len() => return bad_run("an empty group"),
                Some(group) => group,
                None => return bad_run("`)` closes no group"),
            },
            (_, times) => {
                let Some(symbol) = symbol(character).or((character == '|').then_some(ROW_END)) else {
                    return Err(format!("stray character {character:?} at column {column}"));
                };
                symbols.push(symbol);
                (symbols.len() - 1, times.unwrap_or(1))
            }
        };
        repeat_tail(symbols, start, times)?;
    }
    if count.is_some() {
        return Err("bad run length: the row ends in a count".into());
    }
    if !groups.is_empty() {
        return Err("bad run length: `(` is never closed".into());
    }
    if symbols[line_start..].last() != Some(&ROW_END) {
        symbols.push(ROW_END);
    }
    Ok(())
}

fn repeat_tail(symbols: &mut Vec<u8>, start: usize, times: usize) -> Result<(), String> {
    let end = symbols.len();
    if (end - start).saturating_mul(times).saturating_add(start) > MAX_SYMBOLS {
        return Err(too_large());
    }
    for _ in 1..times {
        symbols.extend_from_within(start..end);
    }
    Ok(())
}

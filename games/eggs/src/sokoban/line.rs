//! Tells the rows of a text collection from its prose.

use super::notes::key_and_value;
use super::runs::symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// A `::` line, or part of a `Comment:` block. Both may hold sample boards.
    Hidden,
    Text,
    /// Only `-` and `_`: an empty row inside a board, or a rule anywhere else.
    Floor,
    /// Includes rows with a mistake, which must fail their board instead of splitting it.
    Row,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub kind: Kind,
}

impl Line<'_> {
    pub fn symbols(&self) -> impl Iterator<Item = u8> {
        self.text.chars().filter_map(symbol)
    }

    /// Whether anything lies between the outer walls, as in the middle rows of a board.
    pub fn is_hollow(&self) -> bool {
        let inner = self.text.trim_matches(|character| symbol(character) == Some(b' '));
        inner.chars().filter_map(symbol).any(|symbol| symbol != b'#')
    }
}

pub fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut comment_start = None;
    for (index, text) in text.lines().enumerate() {
        // Joined files have byte order marks inside, and DOS ends a file with Ctrl-Z.
        let text = text.trim_matches(['\u{feff}', '\u{1a}']).trim_end();
        let kind = kind_of(text);
        lines.push(Line { number: index + 1, text, kind });
        if kind != Kind::Text {
            continue;
        }
        // A comment hides lines only once it is closed, so a one-line comment swallows no boards.
        let key = key_and_value(text).map_or(text.trim_start(), |(key, _)| key);
        if key.eq_ignore_ascii_case("comment") {
            comment_start = Some(index);
        } else if ["comment-end", "comment_end"].iter().any(|end| key.eq_ignore_ascii_case(end)) {
            let start = comment_start.take().unwrap_or(index);
            lines[start..].iter_mut().for_each(|line| line.kind = Kind::Hidden);
        }
    }
    lines
}

fn kind_of(text: &str) -> Kind {
    let text = text.trim_start();
    if text.is_empty() {
        Kind::Blank
    } else if text.starts_with("::") {
        Kind::Hidden
    } else if text.starts_with(';') || text.starts_with("//") {
        Kind::Text
    } else if is_floor(text) {
        Kind::Floor
    } else if is_row(text) {
        Kind::Row
    } else {
        Kind::Text
    }
}

fn is_floor(text: &str) -> bool {
    // A count may lead, as in `7-`, but `-7-` is a title.
    let run = text.trim_start_matches(|character: char| character.is_ascii_digit()).trim_end_matches('|');
    !run.is_empty() && run.chars().all(|character| symbol(character) == Some(b' '))
}

fn is_row(text: &str) -> bool {
    // Nearly every row is plain XSB, and needs none of the weighing below.
    if text.starts_with('#') && text.bytes().all(|byte| symbol(byte.into()) == Some(byte)) {
        return true;
    }
    let drawn = || text.chars().filter_map(symbol).filter(|&symbol| symbol != b' ');
    let walls = drawn().filter(|&symbol| symbol == b'#').count();
    let is_edge = |symbol| matches!(symbol, Some(b'#' | b'*'));
    let (starts_well, ends_well) = (is_edge(drawn().next()), is_edge(drawn().next_back()));
    let strays = text.chars().filter(|&character| is_stray(character)).count();
    if strays > 0 {
        let is_mostly_drawn = walls >= 2 && strays <= drawn().count();
        let is_prose = has_word(text) && !(text.contains('$') && text.contains(['@', '+']));
        return is_mostly_drawn && (starts_well || ends_well) && !is_prose;
    }
    let has_count = text.contains(|character: char| character.is_ascii_digit());
    match walls {
        // `B` and `2B` are likelier titles than rows of decoration.
        0 => {
            starts_well
                && ends_well
                && !is_numbered_heading(text)
                && text.trim_matches(char::is_numeric) != "B"
        }
        1 if has_count => starts_well && ends_well && !is_numbered_heading(text),
        _ => !is_numbered_heading(text),
    }
}

fn is_stray(character: char) -> bool {
    symbol(character).is_none() && !matches!(character, '0'..='9' | '(' | ')' | '|')
}

/// Three letters together that are not all SOK's, or the colon of a note.
fn has_word(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_alphabetic());
    text.contains(": ") || words.any(|word| word.chars().count() >= 3 && word.contains(is_stray))
}

/// `#12`, `## 12` or `*** 12 ***`, none of which is a sensible run length.
fn is_numbered_heading(text: &str) -> bool {
    let number = text.trim_matches(['#', '*', '-', ' ', '(', ')']);
    let Some((before, after)) = text.split_once(number) else { return false };
    let is_set_apart = before.ends_with(' ') && (after.is_empty() || after.starts_with(' '));
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number && (is_set_apart || (before.matches('#').count() == 1 && !after.contains(['#', '*'])))
}

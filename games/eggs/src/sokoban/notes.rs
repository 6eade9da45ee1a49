//! Reads the prose between boards: keys for the board above, and a title for the board below.

use super::line::{Kind, Line};

/// Splits `Author: Ann`, but not a title such as `Level 3: The Bend`.
pub fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(':')?;
    let key = key.trim();
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || matches!(c, '-' | '_'));
    let is_phrase = ["date ", "best ", "web "].iter().any(|start| starts_with(key, start));
    (is_word || is_phrase).then_some((key, value.trim()))
}

pub fn value<'a>(notes: &[Line<'a>], wanted: &str) -> Option<&'a str> {
    let pairs =
        notes.iter().filter(|line| line.kind == Kind::Text).filter_map(|line| key_and_value(line.text));
    pairs.filter(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value).find(|v| !v.is_empty())
}

/// The title in the last paragraph of `notes`, for the board that follows them.
pub fn title_before<'a>(notes: &[Line<'a>]) -> Option<&'a str> {
    let last = notes.iter().rposition(|line| line.kind == Kind::Text && !is_rule(line.text))?;
    let first = notes[..last].iter().rposition(|line| line.kind == Kind::Blank).map_or(0, |blank| blank + 1);
    let paragraph = notes[first..=last].iter().filter(|line| line.kind == Kind::Text && !is_rule(line.text));
    let texts: Vec<&str> = paragraph.map(|line| line.text.trim()).collect();
    if let Some(title) = texts.iter().rev().find_map(|text| marked_title(text)) {
        return Some(title);
    }
    match texts[..] {
        [text] if key_and_value(text).is_none() && !is_moves(text, &notes[..first]) => Some(text),
        _ => None,
    }
}

/// A title that is known by its form, so it need not stand alone.
fn marked_title(text: &str) -> Option<&str> {
    if let Some(comment) = text.strip_prefix(';').or(text.strip_prefix("//")) {
        let comment = comment.trim_start_matches(';').trim();
        return match key_and_value(comment) {
            Some((key, title)) if key.eq_ignore_ascii_case("title") => Some(title).filter(|t| !t.is_empty()),
            Some((key, _)) if !key.eq_ignore_ascii_case("level") => None,
            _ => Some(unquoted(comment).unwrap_or(comment)),
        };
    }
    let is_numbered = starts_with(text, "level")
        && text["level".len()..].trim_start_matches([' ', '#', ':']).starts_with(char::is_numeric);
    unquoted(text).or(is_numbered.then_some(text))
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('\'')?.strip_suffix('\'').filter(|name| !name.is_empty())
}

fn is_rule(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || ";/-_=*#~".contains(character))
}

/// LURD letters also spell titles such as "Dull", so short moves count only under their heading.
fn is_moves(text: &str, above: &[Line]) -> bool {
    let steps = text.matches(|c| "lurdLURD".contains(c)).count();
    let heading = above.iter().rfind(|line| line.kind == Kind::Text);
    let is_announced = heading.is_some_and(|line| {
        let text = line.text.trim();
        starts_with(text, "solution") && key_and_value(text).is_none_or(|(_, moves)| moves.is_empty())
    });
    text.chars().all(|c| "lurdLURD0123456789 *()[]{}".contains(c))
        && (steps > 6 || (steps > 0 && is_announced))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

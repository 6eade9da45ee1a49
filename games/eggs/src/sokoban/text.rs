//! Finds the boards of an XSB or SOK file, and gives each its notes.

use std::ops::Range;

use super::drawing::read_board;
use super::line::{self, Kind, Line};
use super::{Board, Entry, notes};

pub fn read(text: &str) -> Vec<Entry> {
    let lines = line::split(text);
    let mut boards = blocks(&lines);
    boards.retain(|block| is_board(&lines[block.clone()]));
    let header = &lines[..boards.first().map_or(0, |first| first.start)];
    let file_game = notes::value(header, "game");

    let mut entries = Vec::with_capacity(boards.len());
    let mut before = header;
    for (index, block) in boards.iter().enumerate() {
        let rows = &lines[block.clone()];
        let after = &lines[block.end..boards.get(index + 1).map_or(lines.len(), |next| next.start)];
        let title = notes::value(after, "title").or_else(|| notes::title_before(before));
        let board = board(rows, notes::value(after, "game").or(file_game));
        entries.push(Entry { title: title.map(String::from), line: rows[0].number, board });
        before = after;
    }
    entries
}

fn board(rows: &[Line], game: Option<&str>) -> Result<Board, String> {
    // A header's game is repeated for every board, so its length is bounded.
    let game = game.map(|game| &game[..game.floor_char_boundary(60)]);
    if let Some(game) = game.filter(|game| !game.to_lowercase().contains("sokoban")) {
        return Err(format!("the board is {game}, not Sokoban"));
    }
    if let Some(blank) = rows.iter().find(|row| row.kind == Kind::Blank) {
        return Err(format!(
            "line {}: a blank line inside the board; an empty row needs a `-`",
            blank.number
        ));
    }
    read_board(rows.iter().map(|row| (row.number, row.text)))
}

/// Runs of rows, joined where what lies between them is part of one board.
fn blocks(lines: &[Line]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut last_has_player = false;
    let mut end = 0;
    for run in lines.chunk_by(|a, b| a.kind == b.kind) {
        let start = end;
        end += run.len();
        if run[0].kind != Kind::Row {
            continue;
        }
        let has_player = draws(run, b"@+");
        match blocks.last_mut() {
            Some(last)
                if !(has_player && last_has_player)
                    && is_inside_board(&lines[last.end - 1], &lines[last.end..start], &run[0]) =>
            {
                last.end = end;
                last_has_player |= has_player;
            }
            _ => {
                blocks.push(start..end);
                last_has_player = has_player;
            }
        }
    }
    blocks
}

/// Whether `gap` is empty rows, or a mistake that would otherwise make two entries of one board.
fn is_inside_board(above: &Line, gap: &[Line], below: &Line) -> bool {
    if gap.iter().all(|line| line.kind == Kind::Floor) {
        return true;
    }
    let is_garbled_row = |line: &Line| line.kind == Kind::Text && line.text.trim_start().starts_with('#');
    let is_open = |row: &Line| row.is_hollow() && row.text.contains('#') && !row.text.contains('|');
    (gap.len() == 1 || gap.iter().all(is_garbled_row)) && is_open(above) && is_open(below)
}

/// Tells boards, however broken, from banners and rules drawn with `#` and `*`.
fn is_board(rows: &[Line]) -> bool {
    let height: usize = rows.iter().map(|row| row.text.split_terminator('|').count()).sum();
    if draws(rows, b"@+$.") {
        return height >= 2 || (draws(rows, b"@+") && draws(rows, b"$*."));
    }
    let is_solid = |row: Option<&Line>| row.is_some_and(|row| !row.is_hollow());
    let is_empty_room = is_solid(rows.first()) && is_solid(rows.last()) && rows.iter().any(Line::is_hollow);
    let is_packed = rows.iter().any(|row| row.text.contains('|'));
    height >= 3 && draws(rows, b"#") && (is_empty_room || is_packed || draws(rows, b"*"))
}

fn draws(rows: &[Line], wanted: &[u8]) -> bool {
    rows.iter().flat_map(Line::symbols).any(|symbol| wanted.contains(&symbol))
}

//! Finds the boards of an XSB or SOK file, and gives each its notes.

use std::ops::Range;

use super::drawing::read_board;
use super::line::{self, Kind, Line};
use super::{Board, Entry, notes};

const PLAYERS: &[u8] = b"@+";
/// What only a board's play area holds. Boxes on goals are also used as decoration.
const PIECES: &[u8] = b"@+$.";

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
    let (mut above_has_player, mut above_has_pieces) = (false, false);
    let mut end = 0;
    for run in lines.chunk_by(|a, b| a.kind == b.kind) {
        let start = end;
        end += run.len();
        if run[0].kind != Kind::Row {
            continue;
        }
        let (has_player, has_pieces) = (draws(run, PLAYERS), draws(run, PIECES));
        let continued = blocks.last_mut().filter(|above| {
            let gap = &lines[above.end..start];
            // An empty row can only set decoration apart. With pieces on both sides it is a rule.
            let is_empty_rows = gap.iter().all(|line| line.kind == Kind::Floor);
            (is_empty_rows && !(above_has_pieces && has_pieces))
                || (interrupts_board(&lines[above.end - 1], gap, &run[0])
                    && !(above_has_player && has_player))
        });
        if let Some(above) = continued {
            above.end = end;
            above_has_player |= has_player;
            above_has_pieces |= has_pieces;
        } else {
            blocks.push(start..end);
            (above_has_player, above_has_pieces) = (has_player, has_pieces);
        }
    }
    blocks
}

/// Whether `gap` is a mistake inside a board, which would otherwise make two entries of it.
fn interrupts_board(above: &Line, gap: &[Line], below: &Line) -> bool {
    let is_garbled_row = |line: &Line| line.kind == Kind::Text && line.text.trim_start().starts_with('#');
    let is_open = |row: &Line| row.is_hollow() && row.text.contains('#') && !row.text.contains('|');
    (gap.len() == 1 || gap.iter().all(is_garbled_row)) && is_open(above) && is_open(below)
}

/// Tells boards, however broken, from banners and rules drawn with `#` and `*`.
fn is_board(rows: &[Line]) -> bool {
    let is_packed = || rows.iter().any(|row| row.text.contains('|'));
    if draws(rows, PIECES) {
        return rows.len() >= 2 || is_packed() || (draws(rows, PLAYERS) && draws(rows, b"$*."));
    }
    let is_empty_room = matches!(rows, [top, .., bottom] if !top.is_hollow() && !bottom.is_hollow())
        && rows.iter().any(Line::is_hollow)
        && rows.iter().all(|row| row.kind == Kind::Row && !row.text.contains(char::is_alphabetic));
    draws(rows, b"#") && (is_empty_room || is_packed() || (rows.len() >= 3 && draws(rows, b"*")))
}

fn draws(lines: &[Line], wanted: &[u8]) -> bool {
    let rows = lines.iter().filter(|line| line.kind == Kind::Row);
    rows.flat_map(Line::symbols).any(|symbol| wanted.contains(&symbol))
}

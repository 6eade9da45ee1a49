//! The choice of puzzle: every one in a grid, and a picture of the one under the cursor.

use std::sync::Arc;

use mattock_draw::{Align, Canvas, Colour, Screen, Style, WIDTH};
use mattock_sim::{Game, Input};

use super::Solving;
use super::course::first_unsolved;
use super::endless::Ordering;
use super::grid::{COLUMNS, Grid, ROWS_IN_VIEW, Row};
use super::score::Measure;
use crate::controls::Press;
use crate::shell::page::{BODY, HEADING};
use crate::shell::repeat::Repeat;
use crate::shell::{Host, Mode, Next, Page, Title};
use crate::{Book, Control, Controls, Puzzle, Rewindable};

/// From one cell to the next, and the size of one.
const PITCH: (i32, i32) = (24, 19);
const CELL: (i32, i32) = (22, 15);
const PANEL_AT: (i32, i32) = (5, 5);
const PANEL: (i32, i32) = (COLUMNS as i32 * PITCH.0 + 16, 247);
const GRID_AT: (i32, i32) = (PANEL_AT.0 + 8, PANEL_AT.1 + 33);
/// The square that the picture fits.
const PICTURE_CENTRE: (i32, i32) = ((PANEL_AT.0 + PANEL.0 + WIDTH) / 2, 112);
const PICTURE_SIDE: i32 = 208;
const CAPTION_TOP: i32 = 220;

/// A puzzle as it begins.
struct Preview {
    game: Box<dyn Rewindable>,
    picture: Canvas,
}

pub(in crate::shell) struct Select {
    book: Arc<dyn Book>,
    grid: Grid,
    /// Of the last puzzle that the cursor was on.
    preview: Preview,
    moving: Repeat,
}

impl Select {
    /// With the cursor at this place, or else on the first puzzle that is unsolved.
    pub fn open(place: Option<usize>, host: &mut Host) -> Next {
        let book = host.open_book()?;
        let place = place.unwrap_or_else(|| first_unsolved(&*book, host));
        let (_, puzzle) = book.puzzles().take(place + 1).last()?;
        let preview = Preview::of(puzzle, &*book, host)?;
        host.music("title", false);
        Some(Box::new(Self { grid: Grid::new(&*book, place), book, preview, moving: Repeat::default() }))
    }

    pub(super) fn open_on_endless(host: &mut Host) -> Next {
        Self::open(Some(host.cartridge().book.as_ref()?.puzzles().count()), host)
    }

    /// None for the place that stands for the endless ones.
    fn puzzle(&self, place: usize) -> Option<&Puzzle> {
        self.book.puzzles().nth(place).map(|(_, puzzle)| puzzle)
    }

    fn move_cursor(&mut self, way: Input, held: Input, host: &mut Host) {
        let rows = if held.contains(Input::RUN) { ROWS_IN_VIEW as i32 } else { 1 };
        match way.dx() {
            0 => self.grid.move_down(way.dy() * rows),
            across => self.grid.move_across(across),
        }
        host.sound("menu-move");
        if let Some(preview) =
            self.puzzle(self.grid.cursor).and_then(|puzzle| Preview::of(puzzle, &*self.book, host))
        {
            self.preview = preview;
        }
    }

    fn draw_heading(&self, page: &mut Page<'_>, host: &Host) {
        let cartridge = host.cartridge();
        let solved =
            self.book.puzzles().filter(|(_, puzzle)| host.progress.is_solved(cartridge.name(), &puzzle.id));
        let (solved, count) = (solved.count() as i32, self.book.puzzles().count() as i32);
        let (left, wide) = (GRID_AT.0, COLUMNS as i32 * PITCH.0 - 2);
        page.write("Choose a room", (left, PANEL_AT.1 + 8), Style::new(Colour::PAPER));
        let tally = format!("{solved} of {count} solved");
        page.write(&tally, (left + wide, PANEL_AT.1 + 8), Style::new(Colour::GOLD).aligned(Align::Right));
        page.canvas.fill((left, PANEL_AT.1 + 21), (wide, 3), Colour::PANEL);
        page.canvas.fill((left, PANEL_AT.1 + 21), (wide * solved / count, 3), Colour::GOLD);
    }

    fn draw_row(&self, row: &Row, top: i32, page: &mut Page<'_>, host: &Host) {
        if let Some(title) = &row.title {
            let colour = if row.places.contains(&self.grid.cursor) { Colour::PAPER } else { Colour::FAINT };
            let title = page.clipped(title, row.first_column as i32 * PITCH.0 - 6);
            page.write(&title, (GRID_AT.0, top + 4), Style::new(colour));
        }
        for (column, place) in (row.first_column as i32..).zip(row.places.clone()) {
            let (label, wide, is_solved) = match self.puzzle(place) {
                Some(Puzzle { id, start, .. }) => {
                    (start.level.to_string(), CELL.0, host.progress.is_solved(host.cartridge().name(), id))
                }
                None => ("Endless".to_owned(), (COLUMNS as i32 - 1) * PITCH.0 + CELL.0, false),
            };
            let at = (GRID_AT.0 + column * PITCH.0, top);
            draw_cell(page, &label, at, wide, is_solved, place == self.grid.cursor);
        }
    }

    fn draw_scroll_bar(&self, page: &mut Page<'_>) {
        let (rows, tall) = (self.grid.rows.len() as i32, ROWS_IN_VIEW as i32 * PITCH.1 - 4);
        if let hidden @ 1.. = rows - ROWS_IN_VIEW as i32 {
            let (x, thumb) = (PANEL_AT.0 + PANEL.0 - 6, (tall * ROWS_IN_VIEW as i32 / rows).max(8));
            page.canvas.fill((x, GRID_AT.1), (2, tall), Colour::PANEL);
            let y = GRID_AT.1 + (tall - thumb) * self.grid.top as i32 / hidden;
            page.canvas.fill((x, y), (2, thumb), Colour::FAINT);
        }
    }

    fn draw_caption(&self, page: &mut Page<'_>, host: &Host) {
        let (game, middle) = (host.cartridge().name(), PICTURE_CENTRE.0);
        let (title, result) = match self.puzzle(self.grid.cursor) {
            None => ("Endless", "New rooms, made as you play".to_owned()),
            Some(Puzzle { id, title, .. }) => {
                let result = match host.progress.best(game, id, self.preview.game.fingerprint()) {
                    Some(best) => Measure::all(page.art)
                        .map(|measure| measure.titled(best))
                        .collect::<Vec<_>>()
                        .join("   "),
                    None if host.progress.is_solved(game, id) => "Solved, in another version".to_owned(),
                    None => "Not solved yet".to_owned(),
                };
                (title.as_str(), result)
            }
        };
        let height = PANEL_AT.1 + PANEL.1 - CAPTION_TOP;
        page.canvas.panel((middle - PICTURE_SIDE / 2, CAPTION_TOP), (PICTURE_SIDE, height));
        let title = page.clipped(title, PICTURE_SIDE - 12);
        page.write(&title, (middle, CAPTION_TOP + 6), Style { colour: Colour::GOLD, ..BODY });
        page.write(&result, (middle, CAPTION_TOP + 18), BODY);
    }
}

impl Preview {
    fn of(puzzle: &Puzzle, book: &dyn Book, host: &mut Host) -> Option<Self> {
        let game = host.or_tell(book.open(&puzzle.start))?;
        let seen = game.observe();
        let picture = Screen::new(&host.cartridge().art, &seen).preview(&seen, PICTURE_CENTRE, PICTURE_SIDE);
        Some(Self { game, picture })
    }
}

/// A solved one has a tick as well as a colour.
fn draw_cell(
    page: &mut Page<'_>,
    label: &str,
    (x, y): (i32, i32),
    wide: i32,
    is_solved: bool,
    is_picked: bool,
) {
    let (face, edge, ink) = if is_solved {
        (Colour::PANEL.towards(Colour::GOLD, 56), Colour::PANEL.towards(Colour::GOLD, 150), Colour::GOLD)
    } else {
        (Colour::PANEL, Colour::EDGE, Colour::FAINT)
    };
    page.canvas.fill((x + 1, y + 1), (wide - 2, CELL.1 - 2), if is_picked { Colour::EDGE } else { face });
    page.canvas.rim((x, y), (wide, CELL.1), if is_picked { Colour::PAPER } else { edge });
    if is_picked {
        let glow = if page.bob() == 0 { Colour::PAPER } else { Colour::GOLD };
        page.canvas.rim((x - 1, y - 1), (wide + 2, CELL.1 + 2), glow);
    }
    page.write(
        label,
        (x + wide / 2, y + 4),
        Style::new(if is_picked { Colour::PAPER } else { ink }).centred(),
    );
    if is_solved {
        for (grown, colour) in [(1, Colour::INK), (0, Colour::PAPER)] {
            for (dx, dy) in (0..).zip([2, 3, 2, 1, 0]) {
                let at = (x + wide - 6 + dx - grown, y - 2 + dy - grown);
                page.canvas.fill(at, (1 + 2 * grown, 2 + 2 * grown), colour);
            }
        }
    }
}

impl Mode for Select {
    fn press(&mut self, Press { control, with }: Press, host: &mut Host) -> Next {
        match control {
            Control::Pause => Some(Title::open(host)),
            Control::Confirm | Control::Play(Input::JUMP) => {
                host.sound("menu-pick");
                match self.puzzle(self.grid.cursor) {
                    Some(_) => Solving::in_book(Some(self.grid.cursor), host),
                    None => Ordering::open(&self.book, host),
                }
            }
            Control::Play(way) if (way.dx(), way.dy()) != (0, 0) => {
                self.moving = Repeat::of(way);
                self.move_cursor(way, with, host);
                None
            }
            _ => None,
        }
    }

    fn tick(&mut self, controls: &mut Controls, host: &mut Host) -> Next {
        let way = self.moving.due(controls.held())?;
        self.move_cursor(way, controls.held(), host);
        None
    }

    fn draw(&mut self, page: &mut Page<'_>, host: &Host) {
        page.canvas.copy(&self.preview.picture);
        if self.puzzle(self.grid.cursor).is_none() {
            page.dim(200);
            let (x, y) = PICTURE_CENTRE;
            page.write("?", (x, y - 28 + page.bob()), Style { colour: Colour::GOLD, ..HEADING.scaled(8) });
        }
        page.canvas.panel(PANEL_AT, PANEL);
        self.draw_heading(page, host);
        let in_view = self.grid.rows.iter().skip(self.grid.top).take(ROWS_IN_VIEW);
        for (row, top) in in_view.zip((GRID_AT.1..).step_by(PITCH.1 as usize)) {
            self.draw_row(row, top, page, host);
        }
        self.draw_scroll_bar(page);
        self.draw_caption(page, host);
        let mut keys = vec![("←↑↓→", "Choose"), ("{confirm}", "Play"), ("{pause}", "Title")];
        if self.grid.rows.len() > ROWS_IN_VIEW {
            keys.insert(1, ("{run} + ↑↓", "Page"));
        }
        page.footer(&keys);
    }

    fn game(&self) -> Option<&dyn Game> {
        Some(&*self.preview.game)
    }
}

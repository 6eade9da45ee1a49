//! Character grids: rooms, maps and sprites that look like what they make.

use crate::{Place, Problems, Value};

/// One line of a grid, without the space round it.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Row<'a> {
    /// The place of the character at a byte offset.
    pub fn place_at(&self, offset: usize) -> Place {
        self.part(offset, self.text[offset..].chars().next().map_or(0, char::len_utf8)).place
    }

    fn part(&self, offset: usize, len: usize) -> Self {
        let (start, exact) = (self.place.span.start + offset, self.place.span.len() == self.text.len());
        let span = if exact { start..start + len } else { self.place.span.clone() };
        Self {
            text: &self.text[offset..offset + len],
            place: Place { source: self.place.source.clone(), span },
        }
    }

    /// The stretches between spaces.
    fn words(&self) -> impl Iterator<Item = Row<'a>> {
        let mut end = 0;
        self.text.split_whitespace().map(move |word| {
            let start = end + self.text[end..].find(word).unwrap_or(0);
            end = start + word.len();
            self.part(start, word.len())
        })
    }
}

/// Rows that were checked to be of one length.
#[derive(Clone, Debug)]
pub struct Grid<'a> {
    pub rows: Vec<Row<'a>>,
    pub width: usize,
}

impl<'a> Grid<'a> {
    fn new(rows: Vec<Row<'a>>, width: Option<usize>, problems: &Problems) -> Option<Self> {
        let length = |row: &Row<'_>| row.text.chars().count();
        // Of a ragged grid, the middle length is the likeliest to be the one that was meant.
        let mut lengths: Vec<usize> = rows.iter().map(length).collect();
        lengths.sort_unstable();
        let width = width.or(lengths.get(lengths.len() / 2).copied())?;
        let wrong = rows.iter().filter(|row| length(row) != width).inspect(|row| {
            let (found, verb) = (length(row), if length(row) < width { "add" } else { "remove" });
            let help = format!("{verb} {}", found.abs_diff(width));
            problems.add(&row.place, format!("this row has {found} characters, not {width}"), Some(&help));
        });
        (wrong.count() == 0).then_some(Self { rows, width })
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Turns each character into a cell, in reading order. `explain` gives the message and the help
    /// for a character that `cell` does not know.
    pub fn decode<T: Default>(
        &self,
        problems: &Problems,
        cell: impl Fn(char) -> Option<T>,
        explain: impl Fn(char) -> (String, String),
    ) -> Vec<T> {
        let mut cells = Vec::with_capacity(self.width * self.height());
        for row in &self.rows {
            cells.extend(row.text.char_indices().map(|(offset, symbol)| {
                cell(symbol).unwrap_or_else(|| {
                    let (message, help) = explain(symbol);
                    problems.add(&row.place_at(offset), message, Some(&help));
                    T::default()
                })
            }));
        }
        cells
    }
}

impl<'a> Value<'a> {
    /// Every line of a text, blank ones too.
    pub fn rows(self) -> Vec<Row<'a>> {
        let (Some(text), Some(whole)) = (self.as_text(), self.place()) else { return Vec::new() };
        let mut rest = whole.clone();
        let locate = |line: &'a str| {
            let place = rest.narrowed_to(line.trim());
            if place.span.len() == line.trim().len() {
                rest.span.start = place.span.end;
            }
            Row { text: line.trim(), place }
        };
        text.lines().map(locate).collect()
    }

    /// One grid, of this width and height if they are given.
    pub fn grid(self, size: Option<(usize, usize)>) -> Option<Grid<'a>> {
        self.as_text()?;
        let rows: Vec<_> = self.rows().into_iter().filter(|row| !row.text.is_empty()).collect();
        let found = rows.len();
        let grid = Grid::new(rows, size.map(|size| size.0), self.problems());
        match size {
            Some((_, height)) if found != height => {
                self.complain(format!("this grid has {found} rows, not {height}"), None)
            }
            _ if found == 0 => self.complain("this grid is empty", None),
            _ => return grid,
        }
        None
    }

    /// Grids that stand side by side with spaces between, in bands parted by blank lines.
    pub fn grids(self) -> Vec<Grid<'a>> {
        let (rows, mut grids) = (self.rows(), Vec::new());
        for band in rows.split(|row| row.text.is_empty()).filter(|band| !band.is_empty()) {
            let mut columns: Vec<Vec<Row<'a>>> = band[0].words().map(|_| Vec::new()).collect();
            for row in band {
                let found = row.words().count();
                if found != columns.len() {
                    let message = format!(
                        "this line crosses {found} grids, but the first of its band crosses {}",
                        columns.len()
                    );
                    self.problems().add(
                        &row.place,
                        message,
                        Some("spaces only part grids; an empty cell is `.`"),
                    );
                    continue;
                }
                columns.iter_mut().zip(row.words()).for_each(|(column, word)| column.push(word));
            }
            grids.extend(columns.into_iter().filter_map(|rows| Grid::new(rows, None, self.problems())));
        }
        if rows.iter().all(|row| row.text.is_empty()) && self.as_text().is_some() {
            self.complain("there is no grid here", None);
        }
        grids
    }
}

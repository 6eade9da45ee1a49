//! Turns the rows of one board into a [`Board`], or into the reason they are not one.

use mattock_sim::Cell;

use super::Board;
use super::runs::{self, MAX_SIDE, ROW_END};

/// Reads rows, each given with its line number.
pub fn read_board<'a>(lines: impl IntoIterator<Item = (usize, &'a str)>) -> Result<Board, String> {
    let mut symbols = Vec::new();
    for (number, line) in lines {
        runs::expand(line, &mut symbols).map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Drawing::cropped(&symbols)?.into_board()
}

/// XSB symbols in reading order, not yet checked.
struct Drawing {
    width: usize,
    height: usize,
    symbols: Vec<u8>,
}

impl Drawing {
    fn cropped(symbols: &[u8]) -> Result<Self, String> {
        let rows: Vec<&[u8]> =
            symbols.split(|&symbol| symbol == ROW_END).map(<[u8]>::trim_ascii_end).collect();
        let top = rows.iter().position(|row| !row.is_empty()).ok_or("the board is empty")?;
        let bottom = rows.iter().rposition(|row| !row.is_empty()).unwrap_or(top);
        let rows = &rows[top..=bottom];
        let left =
            rows.iter().filter_map(|row| row.iter().position(|&symbol| symbol != b' ')).min().unwrap_or(0);
        let right = rows.iter().map(|row| row.len()).max().unwrap_or(left);
        let (width, height) = (right - left, rows.len());
        if width > MAX_SIDE || height > MAX_SIDE {
            return Err(format!("{}: it is {width}x{height}", runs::too_large()));
        }
        let mut symbols = Vec::with_capacity(width * height);
        for (y, row) in rows.iter().enumerate() {
            symbols.extend(row.get(left..).unwrap_or_default());
            symbols.resize((y + 1) * width, b' ');
        }
        Ok(Self { width, height, symbols })
    }

    fn into_board(self) -> Result<Board, String> {
        if self.is_hexagonal() {
            return Err("the board is Hexoban, not Sokoban".into());
        }
        let player = match self.cells_of(b"@+")[..] {
            [player] => player,
            [] => return Err("the board has no player".into()),
            ref players => return Err(format!("the board has {} players", players.len())),
        };
        let inside = self.flood(player).ok_or("the player is not enclosed by walls")?;
        let (boxes, goals) = (self.cells_of(b"$*"), self.cells_of(b".*+"));
        if boxes.is_empty() {
            return Err("the board has no box".into());
        }
        if boxes.len() != goals.len() {
            return Err(format!("box and goal counts differ: {} and {}", boxes.len(), goals.len()));
        }
        let is_wall = |(&symbol, inside): (&u8, bool)| symbol == b'#' || (symbol == b' ' && !inside);
        let walls = self.symbols.iter().zip(inside).map(is_wall).collect();
        Ok(Board { width: self.width as i32, height: self.height as i32, walls, goals, boxes, player })
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.width) as i32, (index / self.width) as i32)
    }

    fn cells_of(&self, wanted: &[u8]) -> Vec<Cell> {
        let found = self.symbols.iter().enumerate().filter(|(_, symbol)| wanted.contains(symbol));
        found.map(|(index, _)| self.cell(index)).collect()
    }

    /// Hexoban draws only on one colour of a chessboard, and often has no `Game:` key to say so.
    fn is_hexagonal(&self) -> bool {
        let drawn = self.symbols.iter().enumerate().filter(|&(_, &symbol)| symbol != b' ');
        let mut colours = drawn.map(|(index, _)| (index % self.width + index / self.width) % 2);
        let first = colours.next();
        self.height >= 3 && colours.all(|colour| Some(colour) == first)
    }

    /// The cells the player could walk with no box in the way, or `None` if they reach the edge.
    fn flood(&self, player: Cell) -> Option<Vec<bool>> {
        let mut inside = vec![false; self.symbols.len()];
        let mut open = vec![player.y as usize * self.width + player.x as usize];
        while let Some(index) = open.pop() {
            if inside[index] || self.symbols[index] == b'#' {
                continue;
            }
            let (x, y) = (index % self.width, index / self.width);
            if x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height {
                return None;
            }
            inside[index] = true;
            open.extend([index - 1, index + 1, index - self.width, index + self.width]);
        }
        Some(inside)
    }
}

//! A valid board, and how it is written.

use std::fmt::{self, Write};

use mattock_sim::{Cell, OutsideLevel, Start};

/// One enclosed player and as many goals as boxes, cropped to the walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub width: i32,
    pub height: i32,
    /// In reading order. Floor that is walled off from the player counts as wall, unless a box or a goal
    /// stands there.
    pub walls: Vec<bool>,
    pub goals: Vec<Cell>,
    pub boxes: Vec<Cell>,
    pub player: Cell,
}

impl Board {
    /// A start that carries the whole board.
    pub fn as_outside(&self, title: String, level: u32) -> Start {
        let outside = OutsideLevel { title, notation: super::NOTATION.to_owned(), text: self.to_string() };
        Start { outside: Some(outside), ..Start::new(0, level) }
    }
}

/// Plain XSB rows, which read back as an equal board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let index = |cell: Cell| (cell.y * self.width + cell.x) as usize;
        let mut symbols: Vec<char> = self.walls.iter().map(|&wall| if wall { '#' } else { ' ' }).collect();
        for &goal in &self.goals {
            symbols[index(goal)] = '.';
        }
        let pieces = self.boxes.iter().map(|&cell| (cell, '$', '*')).chain([(self.player, '@', '+')]);
        for (cell, on_floor, on_goal) in pieces {
            let symbol = &mut symbols[index(cell)];
            *symbol = if *symbol == '.' { on_goal } else { on_floor };
        }
        for (index, &symbol) in symbols.iter().enumerate() {
            if index > 0 && index.is_multiple_of(self.width as usize) {
                f.write_char('\n')?;
            }
            f.write_char(symbol)?;
        }
        Ok(())
    }
}

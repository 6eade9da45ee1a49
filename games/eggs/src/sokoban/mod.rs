//! Sokoban collections, read and solved: XSB and SOK text, and SLC's XML.
//!
//! Content decides the format, because extensions do not predict it. An invalid board keeps its place
//! and says why, so the others keep the numbers their author gave them.

mod board;
mod drawing;
mod line;
mod notes;
mod pieces;
mod runs;
mod slc;
mod solution;
#[cfg(test)]
mod tests;
mod text;

pub use board::Board;
pub(crate) use pieces::Pieces;
pub use solution::{Solution, solve};

/// The name of a board's text in an [`OutsideLevel`](mattock_sim::OutsideLevel).
pub(crate) const NOTATION: &str = "xsb";

/// One board of a collection, valid or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub title: Option<String>,
    /// The line of its first row or `Level` tag, from 1.
    pub line: usize,
    /// The board, or the reason it is invalid.
    pub board: Result<Board, String>,
}

/// Reads every board in file order. Fails only on broken XML or a file with no board at all.
pub fn read_collection(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let text = decode(bytes, encoding_rs::UTF_8);
    let entries = if slc::is_xml(&text) {
        slc::read(&decode(bytes, slc::declared_encoding(&text)))?
    } else {
        text::read(&text)
    };
    if entries.is_empty() {
        let last = text.lines().count().max(1);
        return Err(format!("line {last}: the file ends without a Sokoban board"));
    }
    Ok(entries)
}

/// The text with every line ending in `\n`. A byte order mark overrides `encoding`.
fn decode(bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> String {
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

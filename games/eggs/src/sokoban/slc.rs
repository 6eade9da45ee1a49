//! Reads SLC, the XML format. The parser only streams the file, so a DOCTYPE can make it open nothing.

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::Entry;
use super::drawing::read_board;

/// A text collection may open with a title such as `<Untitled>`, so a bracket is not enough.
pub fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    ["<?xml", "<!DOCTYPE", "<SokobanLevels"].iter().any(|start| text.starts_with(start))
        || (text.starts_with('<') && text.contains("</L>"))
}

pub fn declared_encoding(text: &str) -> &'static Encoding {
    let Ok(Event::Decl(declaration)) = Reader::from_str(text.trim_start()).read_event() else { return UTF_8 };
    let label = declaration.encoding().and_then(Result::ok);
    // Real UTF-16 is known by its byte order mark, so the label alone never selects it.
    label.and_then(|label| Encoding::for_label(&label)).map_or(UTF_8, Encoding::output_encoding)
}

pub fn read(text: &str) -> Result<Vec<Entry>, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let line_ends: Vec<u64> = text.match_indices('\n').map(|(offset, _)| offset as u64).collect();
    let line_at = |offset| line_ends.partition_point(|&end| end < offset) + 1;
    let mut collection = Collection::default();
    loop {
        let line = line_at(reader.buffer_position());
        let step = match reader.read_event() {
            Ok(Event::Eof) if collection.depth == 0 => return Ok(collection.entries),
            Ok(event) => collection.take(event, line),
            Err(error) => Err(error.to_string()),
        };
        step.map_err(|cause| format!("line {line}: broken XML: {cause}"))?;
    }
}

#[derive(Default)]
struct Collection {
    entries: Vec<Entry>,
    depth: usize,
    level: Option<Level>,
    /// The open `L` element: its line and its text so far.
    row: Option<(usize, String)>,
}

struct Level {
    title: Option<String>,
    line: usize,
    rows: Vec<(usize, String)>,
}

impl Collection {
    fn take(&mut self, event: Event, line: usize) -> Result<(), String> {
        match event {
            Event::Start(tag) => self.open(&tag, line)?,
            Event::End(tag) => self.close(tag.local_name().as_ref()),
            Event::Text(text) => self.extend_row(&String::from_utf8_lossy(&text)),
            Event::CData(text) => self.extend_row(&String::from_utf8_lossy(&text)),
            Event::GeneralRef(name) => {
                self.extend_row(&unescaped(&format!("&{};", String::from_utf8_lossy(&name))))
            }
            Event::Eof => return Err("the file ends inside an element".into()),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart, line: usize) -> Result<(), String> {
        self.depth += 1;
        match tag.local_name().as_ref() {
            b"Level" if self.level.is_some() => return Err("a `Level` inside another".into()),
            b"L" if self.row.is_some() => return Err("an `L` inside another".into()),
            b"Level" => {
                let id = tag.try_get_attribute("Id").map_err(|error| error.to_string())?;
                let title = id.map(|id| unescaped(String::from_utf8_lossy(&id.value).trim()));
                self.level = Some(Level { title: title.filter(|id| !id.is_empty()), line, rows: Vec::new() });
            }
            b"L" => self.row = Some((line, String::new())),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) {
        self.depth = self.depth.saturating_sub(1);
        if name == b"L" {
            let row = self.row.take();
            if let Some(level) = &mut self.level {
                level.rows.extend(row);
            }
        } else if name == b"Level"
            && let Some(Level { title, line, rows }) = self.level.take()
        {
            let board = read_board(rows.iter().map(|(line, row)| (*line, row.as_str())));
            self.entries.push(Entry { title, line, board });
        }
    }

    fn extend_row(&mut self, text: &str) {
        if let Some((_, row)) = &mut self.row {
            row.push_str(text);
        }
    }
}

/// An unknown entity stays as written: harmless in a title, and a stray character in a row.
fn unescaped(text: &str) -> String {
    escape::unescape(text).map_or_else(|_| text.into(), String::from)
}

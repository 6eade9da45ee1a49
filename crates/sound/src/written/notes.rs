//! Note text: `D4 - . F4+A4! | x? . x .`

use mattock_pack::{Problems, Row, Value};

use crate::synth::interval;

const MOST_BARS: usize = 256;
const LONGEST_RUN: usize = 128;
const MOST_IN_CHORD: usize = 8;
const ACCENT: f32 = 1.35;
const SOFT: f32 = 0.5;
const A4_HERTZ: f32 = 440.0;
const WORDS: &str = "write a note (C4, F#3, Bb5), a chord (C4+E4), `x` to hit, `-` to hold or `.` to rest";

/// Its times are in steps until it is [`timed`](Note::timed).
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub start: f64,
    pub end: f64,
    pub hertz: f32,
    pub gain: f32,
}

impl Note {
    pub const HIT: Self = Self { start: 0.0, end: 1.0, hertz: A4_HERTZ, gain: 1.0 };

    pub fn timed(self, seconds: impl Fn(f64) -> f64) -> Self {
        Self { start: seconds(self.start), end: seconds(self.end), ..self }
    }
}

/// What one instrument plays in one section.
#[derive(Debug)]
pub struct Part {
    pub notes: Vec<Note>,
    pub bars: usize,
}

/// Words of one step each, without bars.
pub fn read_run(text: Value<'_>) -> Vec<Note> {
    let (rows, mut writer) = (text.rows(), Writer::new(text.problems()));
    let mut all = rows.iter().flat_map(|row| words(row, row.text));
    all.by_ref().take(LONGEST_RUN).for_each(|word| writer.write(word, 1.0));
    if let Some(extra) = all.next() {
        extra.complain(text.problems(), &format!("a layer can have at most {LONGEST_RUN} steps"), None);
    }
    writer.notes
}

/// Bars, each ended by `|` or its line, and shared evenly among its words.
pub fn read_part(text: Value<'_>, steps_a_bar: usize) -> Part {
    let (rows, problems) = (text.rows(), text.problems());
    let bars =
        rows.iter().flat_map(|row| row.text.split('|').map(move |bar| words(row, bar).collect::<Vec<_>>()));
    let (mut writer, mut count) = (Writer::new(problems), 0);
    for bar in bars.filter(|bar| !bar.is_empty()) {
        if count == MOST_BARS {
            bar[0].complain(problems, &format!("a part can have at most {MOST_BARS} bars"), None);
            break;
        }
        count += 1;
        if !steps_a_bar.is_multiple_of(bar.len()) {
            let fits = (1..=steps_a_bar).filter(|&words| steps_a_bar.is_multiple_of(words));
            let help = format!("write one of these numbers of words: {:?}", fits.collect::<Vec<_>>());
            let message =
                format!("this bar has {} words, which do not share {steps_a_bar} steps evenly", bar.len());
            bar[0].complain(problems, &message, Some(&help));
        }
        bar.iter()
            .take(steps_a_bar)
            .for_each(|&word| writer.write(word, steps_a_bar as f64 / bar.len() as f64));
    }
    if count == 0 && text.as_text().is_some() {
        text.complain("there are no notes here", Some("a silent part is \".\""));
    }
    Part { notes: writer.notes, bars: count.max(1) }
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    row: &'a Row<'a>,
}

impl Word<'_> {
    fn complain(self, problems: &Problems, message: &str, help: Option<&str>) {
        // The same word may stand earlier in the row, so it is found by where it lies in memory.
        let offset = self.text.as_ptr().addr() - self.row.text.as_ptr().addr();
        problems.add(&self.row.place_at(offset), message, help);
    }
}

/// The words of a stretch of a row.
fn words<'a>(row: &'a Row<'a>, stretch: &'a str) -> impl Iterator<Item = Word<'a>> {
    stretch.split_whitespace().map(move |text| Word { text, row })
}

struct Writer<'a> {
    notes: Vec<Note>,
    /// The notes from this one on are still sounding.
    sounding: usize,
    now: f64,
    problems: &'a Problems,
}

impl<'a> Writer<'a> {
    fn new(problems: &'a Problems) -> Self {
        Self { notes: Vec::new(), sounding: 0, now: 0.0, problems }
    }

    fn write(&mut self, word: Word<'_>, steps: f64) {
        let (start, end) = (self.now, self.now + steps);
        self.now = end;
        if word.text == "-" {
            self.notes[self.sounding..].iter_mut().for_each(|note| note.end = end);
            return;
        }
        self.sounding = self.notes.len();
        if word.text == "." {
            return;
        }
        let marked = |mark, gain| word.text.strip_suffix(mark).map(|chord| (chord, gain));
        let (chord, gain) = marked('!', ACCENT).or(marked('?', SOFT)).unwrap_or((word.text, 1.0));
        match chord.split('+').map(hertz).collect::<Option<Vec<_>>>() {
            Some(pitches) if pitches.len() <= MOST_IN_CHORD => {
                self.notes.extend(pitches.into_iter().map(|hertz| Note { start, end, hertz, gain }));
            }
            Some(_) => {
                word.complain(self.problems, &format!("a chord can have at most {MOST_IN_CHORD} notes"), None)
            }
            None => word.complain(self.problems, &format!("`{}` is not a note", word.text), Some(WORDS)),
        }
    }
}

fn hertz(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [b'x'] => return Some(Note::HIT.hertz),
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let above_c = b"C D EF G A B".iter().position(|&known| known == letter)? as f32;
    let octave = char::from(octave).to_digit(9)? as f32;
    Some(A4_HERTZ * interval(12.0 * (octave - 4.0) + above_c - 9.0 + accidental))
}

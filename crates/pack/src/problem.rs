//! Mistakes in content, each with its place.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use miette::{Diagnostic, LabeledSpan, SourceCode};

/// Past this many, more only bury the first.
const MOST_SHOWN: usize = 50;
/// A longer line is not quoted.
const LONGEST_QUOTED: usize = 400;

/// Text from a file, made safe for a terminal: each byte of a control character becomes `?`.
pub fn plain(text: &str) -> String {
    let is_harmless = |c: char| !c.is_control() || c == '\n' || c == '\t';
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\r' => safe.push(' '),
            _ if is_harmless(c) => safe.push(c),
            _ => safe.extend(std::iter::repeat_n('?', c.len_utf8())),
        }
    }
    safe
}

/// Help for a word that is not among the known ones.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let nearest =
        known.iter().map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name)).min();
    match nearest {
        Some((edits, name)) if word.len() > 1 && edits <= (word.len() + 1) / 3 => {
            format!("did you mean `{name}`?")
        }
        None => "none is declared".to_owned(),
        Some(_) if known.len() > 24 => format!("the choices include: {}, ...", known[..24].join(", ")),
        Some(_) => format!("the choices are: {}", known.join(", ")),
    }
}

/// A file's name as the user knows it, and its text.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A stretch of a file.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn start_of(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), span: 0..0 }
    }

    /// Both from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let text = &self.source.text;
        let before = text[..text.floor_char_boundary(self.span.start)].trim_start_matches('\u{feff}');
        (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
    }

    /// The first `part` in this place, or all of it if escapes hide that.
    pub fn narrowed_to(&self, part: &str) -> Self {
        let found = self.source.text.get(self.span.clone()).and_then(|text| text.find(part));
        let span =
            found.map_or(self.span.clone(), |at| self.span.start + at..self.span.start + at + part.len());
        Self { source: self.source.clone(), span }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// Begins with the place.
    message: String,
    help: Option<String>,
    quoted: Option<(String, Range<usize>)>,
}

impl Problem {
    pub fn at(place: &Place, message: &str, help: Option<&str>) -> Self {
        let text = &place.source.text;
        let start = text.floor_char_boundary(place.span.start);
        let first_line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let span = start..text.floor_char_boundary(place.span.end).clamp(start, first_line_end);
        let nearby = text.lines().skip(place.line_and_column().0.saturating_sub(2)).take(3);
        let quotable = nearby.map(str::len).max().is_some_and(|longest| longest <= LONGEST_QUOTED);
        Self {
            message: plain(&format!("{place}: {message}")),
            help: help.map(plain),
            quoted: quotable.then(|| (plain(text), span)),
        }
    }

    /// A problem with a file or folder as a whole.
    pub fn with_file(name: impl Display, message: impl Display) -> Self {
        Self { message: plain(&format!("{name}: {message}")), help: None, quoted: None }
    }

    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl Diagnostic for Problem {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.help.as_ref().map(|help| Box::new(help) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.quoted.as_ref().map(|(text, _)| text as _)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (_, span) = self.quoted.as_ref()?;
        Some(Box::new(std::iter::once(LabeledSpan::underline(span.clone()))))
    }
}

/// Collects problems while reading goes on.
#[derive(Debug, Default)]
pub struct Problems(RefCell<Report>);

impl Problems {
    pub fn add(&self, place: &Place, message: impl AsRef<str>, help: Option<&str>) {
        let mut report = self.0.borrow_mut();
        if report.problems.len() == MOST_SHOWN {
            report.cut_short = true;
            return;
        }
        let problem = Problem::at(place, message.as_ref(), help);
        // A mistake in something inherited is met once for each heir.
        if report.problems.iter().all(|known| known.message != problem.message) {
            report.problems.push(problem);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().problems.is_empty()
    }

    pub fn finish(self) -> Result<(), Report> {
        if self.is_empty() { Ok(()) } else { Err(self.0.into_inner()) }
    }

    /// Runs a reader, which gives nothing only after noting why.
    pub fn during<T>(read: impl FnOnce(&Self) -> Option<T>) -> Result<T, Report> {
        let problems = Self::default();
        let value = read(&problems);
        problems.finish().and_then(|()| value.ok_or_else(Report::default))
    }
}

/// Everything that was wrong.
#[derive(Debug, Default, thiserror::Error)]
#[error("{}", self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Report {
    pub problems: Vec<Problem>,
    /// There were more.
    pub cut_short: bool,
}

impl From<Problem> for Report {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], cut_short: false }
    }
}

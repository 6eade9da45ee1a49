//! How a command ends.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use mattock_pack::{Problem, Report, plain};
use mattock_sim::StartError;
use miette::{GraphicalReportHandler, GraphicalTheme};

/// The exit status; the worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Success = 0,
    Finding = 1,
    BadInput = 2,
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        Self::from(verdict as u8)
    }
}

#[derive(Debug)]
pub enum Failure {
    /// One line.
    Message(Verdict, String),
    /// Problems with their places.
    Report(Verdict, Report),
    /// Whoever was reading the output has stopped, which is their right.
    PipeClosed,
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Message(Verdict::BadInput, message.to_string())
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::input(format!("{}: cannot be written: {error}", path.display()))
    }

    /// Without the quoted text.
    pub fn summary(&self) -> String {
        match self {
            Self::Message(_, message) => message.clone(),
            Self::Report(_, report) => report.to_string(),
            Self::PipeClosed => String::new(),
        }
    }

    /// Tells the user, on standard error.
    pub fn report(self) -> Verdict {
        let mut text = String::new();
        let verdict = match self {
            Self::PipeClosed => Verdict::Success,
            Self::Message(verdict, message) => {
                text = format!("error: {}\n", plain(&message).replace('\n', " "));
                verdict
            }
            Self::Report(verdict, report) => {
                let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
                let theme =
                    if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
                let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
                for problem in &report.problems {
                    _ = handler.render_report(&mut text, problem);
                    text.push('\n');
                }
                if report.cut_short {
                    text.push_str("There are more problems; mend these first.\n");
                }
                verdict
            }
        };
        _ = io::stderr().write_all(text.as_bytes());
        verdict
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Report(Verdict::BadInput, report)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Report::from(problem).into()
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Self {
        Self::input(error)
    }
}

/// For standard output; files have [`Failure::writing`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::input(format!("the output cannot be written: {error}")),
        }
    }
}

//! How a command ends, and how it tells a person why.

use alloc::boxed::Box;
use alloc::{format, string::String};
use core::fmt;

use ressort_core::Diagnostic;

use crate::text::lines;

/// The exit status of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// 0: it did what was asked.
    Done,
    /// 1: an input is unreadable or invalid, or an output cannot be written.
    Failed,
    /// 2: the command line is wrong.
    Usage,
    /// 90: the check ran and said no.
    CheckFailed,
}

impl Status {
    /// The number for the shell.
    pub const fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::Usage => 2,
            Self::CheckFailed => 90,
        }
    }

    /// The status of a check that `passed`, or did not.
    pub const fn of_check(passed: bool) -> Self {
        if passed { Self::Done } else { Self::CheckFailed }
    }

    /// The status of a command with two parts. An error outweighs a check's no.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Done, _) | (Self::CheckFailed, Self::Failed | Self::Usage) => other,
            _ => self,
        }
    }
}

/// A [`Diagnostic`] with the file that it is about, ready to be shown.
///
/// ```
/// use ressort_formats::{Failure, rml};
///
/// let text = "scene gravty=1900";
/// let failure = Failure::from(rml::parse(text).unwrap_err()).in_text("yard.rml", text);
/// assert_eq!(failure.to_string(), "\
/// yard.rml:1:7: unknown key `gravty`
///   | scene gravty=1900
///   |       ^
///   fix: did you mean `gravity`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Failure {
    status: Status,
    file: Option<String>,
    diagnostic: Box<Diagnostic>,
    /// Part of the line, and how many of its characters come before the place.
    excerpt: Option<(String, usize)>,
}

impl Failure {
    /// The most characters of a line that are shown.
    const EXCERPT: usize = 120;

    /// A failure with [`Status::Failed`].
    pub fn new(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Diagnostic::new(problem, fix).into()
    }

    /// Marks it as a mistake on the command line.
    #[must_use]
    pub fn usage(self) -> Self {
        Self { status: Status::Usage, ..self }
    }

    /// Names the file that it is about.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        Self { file: Some(format!("{file}")), ..self }
    }

    /// Names the file that it is about, and shows the line of its `text` that is at fault.
    #[must_use]
    pub fn in_text(self, file: impl fmt::Display, text: &str) -> Self {
        let excerpt = self.diagnostic.place.and_then(|place| {
            let line = lines(text).find(|line| line.place.line == place.line)?.text;
            let (at, length) = (place.column.saturating_sub(1) as usize, line.chars().count());
            let start =
                at.saturating_sub(Self::EXCERPT / 2).min(length.saturating_sub(Self::EXCERPT));
            let printable = |c: char| if c.is_control() { ' ' } else { c };
            Some((
                line.chars().skip(start).take(Self::EXCERPT).map(printable).collect(),
                at.min(length) - start,
            ))
        });
        Self { excerpt, ..self.in_file(file) }
    }

    /// What the command should exit with.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The place, the problem and the fix.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// `file:line:column: problem`, with as much of the place as is known.
    pub fn headline(&self) -> String {
        let problem = &self.diagnostic.problem;
        match (&self.file, self.diagnostic.place) {
            (Some(file), Some(place)) => format!("{file}:{place}: {problem}"),
            (Some(file), None) => format!("{file}: {problem}"),
            (None, Some(place)) => format!("{place}: {problem}"),
            (None, None) => problem.clone(),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { status: Status::Failed, file: None, diagnostic: Box::new(diagnostic), excerpt: None }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        if let Some((line, before)) = &self.excerpt {
            writeln!(f, "  | {line}\n  | {:before$}^", "")?;
        }
        write!(f, "  fix: {}", self.diagnostic.fix)
    }
}

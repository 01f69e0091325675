//! A command's two streams.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use ressort_formats::report::{ErrorReport, Report};
use ressort_formats::{Failure, Status};

/// Results go to standard output as JSON, and words for people go to standard error. A stream that
/// has been closed is an error to return, never a panic.
pub struct Console<'a> {
    out: BufWriter<&'a mut dyn Write>,
    err: &'a mut dyn Write,
    shows_progress: bool,
    progress_shown: bool,
    in_color: bool,
    /// The reader has gone, as `head` does, and that needs no explaining.
    pipe_closed: bool,
}

impl<'a> Console<'a> {
    /// A console on these streams that shows no progress.
    pub fn new(out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self {
            out: BufWriter::new(out),
            err,
            shows_progress: false,
            progress_shown: false,
            in_color: false,
            pipe_closed: false,
        }
    }

    /// The same, showing progress if `err` is a terminal.
    #[must_use]
    pub fn on_terminal(self, is_terminal: bool) -> Self {
        Self { shows_progress: is_terminal, ..self }
    }

    /// The same, saying whether standard output can show colour.
    #[must_use]
    pub fn in_color(self, in_color: bool) -> Self {
        Self { in_color, ..self }
    }

    /// Whether standard output is a terminal that wants colour.
    pub fn shows_color(&self) -> bool {
        self.in_color
    }

    /// Prints one line of JSON.
    ///
    /// # Errors
    /// If standard output cannot be written.
    pub fn report(&mut self, report: &impl Report) -> Result<(), Failure> {
        self.text(report.to_json())
    }

    /// Prints text between the lines of JSON, with a line ending.
    ///
    /// # Errors
    /// If standard output cannot be written.
    pub fn text(&mut self, text: impl Display) -> Result<(), Failure> {
        self.clear_progress();
        let written = writeln!(self.out, "{text}");
        self.checked(written)
    }

    /// Sends on what has been printed so far.
    ///
    /// # Errors
    /// If standard output cannot be written.
    pub fn flush(&mut self) -> Result<(), Failure> {
        let flushed = self.out.flush();
        self.checked(flushed)
    }

    /// Says how far a long job has got, over the last such line.
    pub fn progress(&mut self, words: impl Display) {
        if self.shows_progress {
            self.progress_shown = write!(self.err, "\r{words}\x1b[K").is_ok();
        }
    }

    /// Tells both people and programs about `failure`, and returns its status.
    pub fn fail(&mut self, failure: &Failure) -> Status {
        self.fail_saying(failure, format_args!("error: {failure}"))
    }

    pub(crate) fn fail_saying(&mut self, failure: &Failure, words: impl Display) -> Status {
        if !self.pipe_closed {
            // There is nowhere left to report a stream that fails here.
            let _ = self.report(&ErrorReport::new(failure)).and_then(|()| self.flush());
            let _ = writeln!(self.err, "{words}");
        }
        failure.status()
    }

    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.progress_shown) {
            let _ = write!(self.err, "\r\x1b[K");
        }
    }

    fn checked(&mut self, result: io::Result<()>) -> Result<(), Failure> {
        result.map_err(|error| {
            self.pipe_closed = error.kind() == ErrorKind::BrokenPipe;
            Failure::new(
                format!("cannot write to standard output: {error}"),
                "check where it is sent",
            )
        })
    }
}

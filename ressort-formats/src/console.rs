//! A command's two streams.

use alloc::{format, vec::Vec};
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use crate::report::{ErrorReport, Report};
use crate::{Failure, Status};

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

    /// Gives `run` the process's arguments, without the program's name, and its streams.
    pub fn main(run: impl FnOnce(Vec<OsString>, &mut Console<'_>) -> Status) -> ExitCode {
        let (mut out, mut err) = (io::stdout().lock(), io::stderr());
        let in_color =
            out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let shows_progress = err.is_terminal();
        let mut console = Console { shows_progress, in_color, ..Console::new(&mut out, &mut err) };
        run(std::env::args_os().skip(1).collect(), &mut console).code().into()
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

    /// Prints a line of JSON for each.
    ///
    /// # Errors
    /// If standard output cannot be written.
    pub fn reports(&mut self, reports: &[impl Report]) -> Result<(), Failure> {
        reports.iter().try_for_each(|report| self.report(report))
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

    /// Tells a person of something that does not stop the command.
    pub fn warn(&mut self, words: impl Display) {
        self.clear_progress();
        let _ = writeln!(self.err, "warning: {words}");
    }

    /// Tells both people and programs about `failure`, and returns its status.
    pub fn fail(&mut self, failure: &Failure) -> Status {
        self.fail_saying(failure, format_args!("error: {failure}"))
    }

    /// Ends a command: sends on what it printed, or tells of its failure.
    pub fn finish(&mut self, result: Result<Status, Failure>) -> Status {
        result
            .and_then(|status| self.flush().map(|()| status))
            .unwrap_or_else(|failure| self.fail(&failure))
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

impl core::fmt::Debug for Console<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Console").finish_non_exhaustive()
    }
}

//! `.ask`: what a sprite was asked to be.

use alloc::string::String;

use ressort_core::Diagnostic;
use ressort_core::studio::Request;

use crate::text::{Directive, Format, Quoted, Value, Writer, check_length, lines};

/// Reads a request.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Request, Diagnostic> {
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::REQUEST.open(lines)?;
    header.only(&["version", "text", "contract"])?;
    if let Some(extra) = Directive::next(lines)? {
        return Err(
            extra.refuse("a request is one line", r"keep it in text=, with \n for a new line")
        );
    }
    Ok(Request::new(
        header.need("text", "\"a medic\"")?.text()?,
        header.read("contract", Value::word)?,
    ))
}

/// The canonical text of a request.
pub fn write(request: &Request) -> String {
    let mut out = Writer::default();
    out.line(Format::REQUEST.keyword).version(Format::REQUEST);
    out.maybe("contract", request.contract.as_ref().map(|contract| Quoted(&contract.text)));
    out.pair("text", Quoted(&request.text));
    out.finish()
}

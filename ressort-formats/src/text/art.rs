//! The directives and values that sprites, silhouettes and projects have in common.

use alloc::{format, string::String, vec::Vec};

use ressort_core::art::{Ink, Light, Palette, Silhouette, Zone};
use ressort_core::math::Point;
use ressort_core::{Diagnostic, Excerpt};

use super::{Directive, Quoted, Value, Writer, is_blank};

/// Reads `color NAME COLOUR` into `palette`.
pub(crate) fn color(mut directive: Directive<'_>, palette: &mut Palette) -> Result<(), Diagnostic> {
    const USAGE: &str = "color a 255,200,80";
    let name = directive.word("name", USAGE)?;
    let ink = name.ink()?;
    if palette.get(ink).is_some() {
        return Err(name
            .refuse(format!("the colour `{}` is given twice", ink.symbol()), "keep one of them"));
    }
    palette.set(ink, directive.word("colour", USAGE)?.color()?);
    directive.only(&[])
}

/// Reads `zone SYMBOL MATERIAL` into `zones`.
pub(crate) fn zone(mut directive: Directive<'_>, zones: &mut Vec<Zone>) -> Result<(), Diagnostic> {
    const USAGE: &str = "zone @ glow";
    const MOST: usize = 256;
    let word = directive.word("symbol", USAGE)?;
    let usable = |&symbol: &char| {
        !is_blank(symbol) && !symbol.is_control() && ![Silhouette::CLEAR, ';'].contains(&symbol)
    };
    let symbol = word.item()?.text.parse().ok().filter(usable);
    let symbol = symbol.ok_or_else(|| {
        word.refuse(
            "a zone's symbol is one visible character, but not `.` or `;`",
            format!("write it as `{USAGE}`"),
        )
    })?;
    if zones.iter().any(|zone| zone.symbol == symbol) {
        return Err(word.refuse(
            format!("the zone `{}` is given twice", Excerpt(&String::from(symbol))),
            "keep one of them",
        ));
    } else if zones.len() == MOST {
        return Err(word.refuse("there are too many zones", format!("keep to {MOST}")));
    }
    zones.push(Zone { symbol, material: directive.word("material", USAGE)?.word()? });
    directive.only(&[])
}

impl Value<'_> {
    /// The name of one colour.
    pub(crate) fn ink(&self) -> Result<Ink, Diagnostic> {
        let ink = self
            .item()?
            .text
            .parse()
            .ok()
            .and_then(Ink::from_symbol)
            .filter(|&ink| ink != Ink::CLEAR);
        ink.ok_or_else(|| self.refuse("a colour's name is one character", "use 0 to 9 or a to v"))
    }

    pub(crate) fn light(&self) -> Result<Light, Diagnostic> {
        self.whole_pair(-9..=9).map(|[x, y]| Light(Point::new(x, y)))
    }
}

impl Writer {
    pub(crate) fn colors(&mut self, palette: &Palette) {
        for (ink, color) in palette.iter() {
            self.line("color").word(ink.symbol()).word(color);
        }
    }

    pub(crate) fn zones(&mut self, zones: &[Zone]) {
        for zone in zones {
            self.line("zone").word(zone.symbol).word(Quoted(&zone.material.text));
        }
    }
}

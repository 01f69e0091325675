//! The letters beyond ASCII that the font has: most are a plain one with a mark.

/// The rows of a mark, whose lowest bit is the leftmost dot, and whether it goes below the letter.
pub(super) type Accent = ([u8; 2], bool);

/// Each mark with the character that adds it to the one before, the letters that have it, and the plain ones.
const ACCENTS: [(Accent, char, &str, &str); 13] = [
    (([0b00010, 0b00100], false), '\u{300}', "ÀÈÌÒÙàèìòù", "AEIOUaeiou"),
    (
        ([0b01000, 0b00100], false),
        '\u{301}',
        "ÁÉÍÓÚÝĆĹŃŔŚŹáéíóúýćĺńŕśź",
        "AEIOUYCLNRSZaeiouyclnrsz",
    ),
    (
        ([0b00100, 0b01010], false),
        '\u{302}',
        "ÂÊÎÔÛĈĜĤĴŜŴŶâêîôûĉĝĥĵŝŵŷ",
        "AEIOUCGHJSWYaeioucghjswy",
    ),
    (([0b10110, 0b01101], false), '\u{303}', "ÃÑÕĨŨãñõĩũ", "ANOIUanoiu"),
    (([0b00000, 0b01110], false), '\u{304}', "ĀĒĪŌŪāēīōū", "AEIOUaeiou"),
    (([0b10001, 0b01110], false), '\u{306}', "ĂĔĞĬŎŬăĕğĭŏŭ", "AEGIOUaegiou"),
    (([0b00000, 0b00100], false), '\u{307}', "ĊĖĠİŻċėġż", "CEGIZcegz"),
    (([0b00000, 0b01010], false), '\u{308}', "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeiouy"),
    (([0b01110, 0b01110], false), '\u{30a}', "ÅŮåů", "AUau"),
    (([0b10100, 0b01010], false), '\u{30b}', "ŐŰőű", "OUou"),
    (([0b01010, 0b00100], false), '\u{30c}', "ČĎĚĽŇŘŠŤŽčďěľňřšťž", "CDELNRSTZcdelnrstz"),
    (([0b00100, 0b00110], true), '\u{327}', "ÇĢĶĻŅŖŞŢȘȚçģķļņŗşţșț", "CGKLNRSTSTcgklnrstst"),
    (([0b01000, 0b11000], true), '\u{328}', "ĄĘĮŲąęįų", "AEIUaeiu"),
];
/// Those that are drawn as another.
const TWINS: (&str, &str) = ("‘’‚“”„–—\u{a0}\u{202f}Ð", "'',\"\"\"--  Đ");

fn plain_of(character: char, letters: &str, plain: &str) -> Option<char> {
    letters.chars().zip(plain.chars()).find(|it| it.0 == character).map(|it| it.1)
}

/// The mark that a character is, if it takes no room of its own.
pub(super) fn combining(character: char) -> Option<Accent> {
    ACCENTS.iter().find(|it| it.1 == character).map(|it| it.0)
}

/// The glyph and the mark that make a character.
pub(super) fn split(character: char) -> (char, Option<Accent>) {
    if character.is_ascii() {
        return (character, None);
    }
    let marked = ACCENTS.iter().find_map(|it| Some((plain_of(character, it.2, it.3)?, Some(it.0))));
    marked.unwrap_or((plain_of(character, TWINS.0, TWINS.1).unwrap_or(character), None))
}

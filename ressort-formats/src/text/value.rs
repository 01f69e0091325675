//! Reading a value as the type that its key calls for.

use alloc::borrow::Cow;
use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use core::ops::RangeInclusive;

use nom::branch::alt;
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::{IResult, Parser};
use ressort_core::art::{Color, Sprite};
use ressort_core::math::{Digest, Fx, Point, Size, Vec2};
use ressort_core::sim::{Atom, Word};
use ressort_core::{Diagnostic, Excerpt, Place};

#[cfg(feature = "frontend")]
use super::{Line, lexer::Lexer};

/// One word or quoted text.
#[derive(Clone, Debug)]
pub(crate) struct Item<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) is_quoted: bool,
    pub(crate) place: Place,
}

/// One or more items with commas between them.
#[derive(Clone, Debug)]
pub(crate) struct Value<'a> {
    items: Vec<Item<'a>>,
    /// Its key, or what it is for.
    name: &'static str,
}

fn decimal(input: &str) -> IResult<&str, &str> {
    let digits =
        alt((recognize((digit1, opt((char('.'), digit0)))), recognize((char('.'), digit1))));
    recognize((opt(one_of("+-")), digits)).parse(input)
}

pub(crate) fn is_decimal(text: &str) -> bool {
    all_consuming(decimal).parse(text).is_ok()
}

impl Item<'_> {
    pub(crate) fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, fix).at(self.place)
    }

    pub(crate) fn word(&self) -> Word {
        Word { text: String::from(&*self.text), origin: self.place.into() }
    }

    /// The value among `choices` that this item names, in any letter case.
    pub(crate) fn choice<T: Copy>(
        &self,
        what: &str,
        choices: &[(&str, T)],
    ) -> Result<T, Diagnostic> {
        let found = choices.iter().find(|(name, _)| self.text.eq_ignore_ascii_case(name));
        let names = || choices.iter().map(|&(name, _)| name);
        found
            .map(|&(_, choice)| choice)
            .ok_or_else(|| Diagnostic::unknown(what, &self.text, names()).at(self.place))
    }

    /// A number if it is spelled as one, and otherwise text.
    pub(crate) fn atom(&self) -> Result<Atom, Diagnostic> {
        if self.is_quoted || !is_decimal(&self.text) {
            return Ok(Atom::Text(String::from(&*self.text)));
        }
        self.number("this", &(Fx::MIN..=Fx::MAX)).map(Atom::Number)
    }

    fn number(&self, name: &str, range: &RangeInclusive<Fx>) -> Result<Fx, Diagnostic> {
        self.in_range(name, "a number", range, self.text.parse().ok())
    }

    fn whole<T>(&self, name: &str, range: &RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let (digits, fraction) = self.text.split_once('.').unwrap_or((&self.text, ""));
        let is_whole = fraction.bytes().all(|digit| digit == b'0');
        let whole = if is_whole { digits.parse::<i128>().ok() } else { None };
        self.in_range(name, "a whole number", range, whole.and_then(|n| T::try_from(n).ok()))
    }

    fn in_range<T: PartialOrd + Display>(
        &self,
        name: &str,
        noun: &str,
        range: &RangeInclusive<T>,
        read: Option<T>,
    ) -> Result<T, Diagnostic> {
        read.filter(|number| is_decimal(&self.text) && range.contains(number)).ok_or_else(|| {
            let problem = format!("`{name}` cannot be `{}`", Excerpt(&self.text));
            self.refuse(problem, format!("write {noun} from {} to {}", range.start(), range.end()))
        })
    }
}

impl<'a> Value<'a> {
    pub(crate) fn new(items: Vec<Item<'a>>) -> Self {
        Self { items, name: "value" }
    }

    /// All of `text` as one value, as on a command line.
    #[cfg(feature = "frontend")]
    pub(crate) fn parse(name: &'static str, text: &'a str) -> Result<Self, Diagnostic> {
        let mut lexer =
            Lexer::new(Line { text, place: Place { line: 1, column: 1 }, finished: false })?;
        let value = Self { items: lexer.value()?, name };
        if lexer.is_done() {
            Ok(value)
        } else {
            Err(value.refuse(format!("`{name}` takes one value"), "remove what follows it"))
        }
    }

    /// A value of the same key with other items, of which there is at least one.
    pub(crate) fn with(&self, items: Vec<Item<'a>>) -> Self {
        Self { items, name: self.name }
    }

    pub(crate) fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// There is at least one.
    pub(crate) fn items(&self) -> &[Item<'a>] {
        &self.items
    }

    pub(crate) fn refuse(&self, problem: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        self.items[0].refuse(problem, fix)
    }

    /// Its items, if it has exactly `N`. `shape` describes them.
    fn exactly<const N: usize>(&self, shape: &str) -> Result<&[Item<'a>; N], Diagnostic> {
        self.items.as_slice().try_into().map_err(|_| {
            let digits = |item: &Item<'_>| !item.is_quoted && is_decimal(&item.text);
            let fix = match &self.items[..] {
                [whole, fraction] if N == 1 && digits(whole) && digits(fraction) => {
                    let (whole, fraction) = (Excerpt(&whole.text), Excerpt(&fraction.text));
                    format!("write a decimal with a point, as in {whole}.{fraction}, and no comma between thousands")
                }
                items if items.len() > N && items.iter().all(digits) => "write a decimal with a point, not a comma".into(),
                _ if N == 1 => "remove the comma, or put the text in double quotes".into(),
                _ => format!("write {shape}, with commas between them"),
            };
            self.refuse(format!("`{}` takes {shape}", self.name), fix)
        })
    }

    pub(crate) fn item(&self) -> Result<&Item<'a>, Diagnostic> {
        self.exactly("one word").map(|[item]| item)
    }

    pub(crate) fn word(&self) -> Result<Word, Diagnostic> {
        self.item().map(Item::word)
    }

    pub(crate) fn text(&self) -> Result<String, Diagnostic> {
        self.word().map(|word| word.text)
    }

    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        self.item()?.choice(self.name, choices)
    }

    pub(crate) fn flag(&self) -> Result<bool, Diagnostic> {
        self.choice(&[
            ("yes", true),
            ("no", false),
            ("true", true),
            ("false", false),
            ("1", true),
            ("0", false),
        ])
    }

    pub(crate) fn number(&self, range: RangeInclusive<Fx>) -> Result<Fx, Diagnostic> {
        self.exactly::<1>("one number")?[0].number(self.name, &range)
    }

    pub(crate) fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        self.exactly::<1>("one whole number")?[0].whole(self.name, &range)
    }

    pub(crate) fn pair(&self, range: RangeInclusive<Fx>) -> Result<Vec2, Diagnostic> {
        self.two(range.clone(), range).map(|[x, y]| Vec2::new(x, y))
    }

    /// Two numbers, each with a range of its own.
    pub(crate) fn two(
        &self,
        first: RangeInclusive<Fx>,
        second: RangeInclusive<Fx>,
    ) -> Result<[Fx; 2], Diagnostic> {
        let [a, b] = self.exactly("two numbers")?;
        Ok([a.number(self.name, &first)?, b.number(self.name, &second)?])
    }

    pub(crate) fn whole_pair(&self, range: RangeInclusive<i32>) -> Result<[i32; 2], Diagnostic> {
        let [x, y] = self.exactly("two whole numbers")?;
        Ok([x.whole(self.name, &range)?, y.whole(self.name, &range)?])
    }

    /// Any number of whole numbers.
    pub(crate) fn wholes(&self, range: RangeInclusive<i32>) -> Result<Vec<i32>, Diagnostic> {
        self.items.iter().map(|item| item.whole(self.name, &range)).collect()
    }

    /// A place on a sprite, or near it, such as its anchor.
    pub(crate) fn point(&self) -> Result<Point, Diagnostic> {
        self.whole_pair(-Sprite::ANCHOR_REACH..=Sprite::ANCHOR_REACH).map(|[x, y]| Point::new(x, y))
    }

    /// `red,green,blue`, or `#rrggbb`.
    pub(crate) fn color(&self) -> Result<Color, Diagnostic> {
        if let [item] = self.items()
            && let Some(rgb) = item.text.strip_prefix('#').and_then(|digits| hex(digits, 6))
        {
            let [.., r, g, b] = rgb.to_be_bytes();
            return Ok(Color::new(r, g, b));
        }
        let channels = self.exactly::<3>("red, green and blue").map_err(|error| {
            Diagnostic::new(
                error.problem,
                "write three numbers from 0 to 255, as in 255,200,80, or #ffc850",
            )
            .at(self.items[0].place)
        })?;
        let [r, g, b] = channels.each_ref().map(|channel| channel.whole(self.name, &(0..=u8::MAX)));
        Ok(Color::new(r?, g?, b?))
    }

    /// `64x92`, with `x`, `X` or `×`.
    pub(crate) fn size(&self, most: Size) -> Result<Size, Diagnostic> {
        let item = self.item()?;
        let sides: IResult<_, _> =
            all_consuming((digit1, one_of("xX×"), digit1)).parse(&*item.text);
        let side =
            |digits: &str, most: u16| digits.parse().ok().filter(|side| (1..=most).contains(side));
        let size = sides.ok().and_then(|(_, (w, _, h))| {
            Some(Size::new(side(w, most.width)?, side(h, most.height)?))
        });
        size.ok_or_else(|| {
            let problem = format!("`{}` cannot be `{}`", self.name, Excerpt(&item.text));
            item.refuse(problem, format!("write WIDTHxHEIGHT, from 1x1 to {most}"))
        })
    }

    pub(crate) fn digests<const N: usize>(&self) -> Result<[Digest; N], Diagnostic> {
        let digests: Option<Vec<Digest>> =
            self.items.iter().map(|item| hex(&item.text, 16).map(Digest)).collect();
        digests.and_then(|digests| digests.try_into().ok()).ok_or_else(|| {
            let each = if N == 1 { "" } else { " for each digest" };
            self.refuse(
                format!("`{}` takes 16 hex digits{each}", self.name),
                "restore it from the file as it was written",
            )
        })
    }

    pub(crate) fn digest(&self) -> Result<Digest, Diagnostic> {
        self.digests().map(|[digest]| digest)
    }
}

/// The number in `digits`, if they are exactly `count` hex digits.
pub(crate) fn hex(digits: &str, count: usize) -> Option<u64> {
    let well_formed =
        digits.len() == count && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    if well_formed { u64::from_str_radix(digits, 16).ok() } else { None }
}

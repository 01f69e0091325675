//! `.pref`: judgements of pairs of motions, a line for each.

use alloc::{string::String, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::math::{Fx, Seed};
use ressort_core::sim::Side;
use ressort_core::studio::taste::{
    Answer, Candidate, Features, Flaw, Judgement, Judgements, Style, Voter,
};

use crate::text::{Directive, Format, Writer, check_length, lines, name_of};

const VOTERS: [(&str, Voter); 2] = [("person", Voter::Person), ("auto", Voter::Auto)];
const PICKS: [(&str, Option<Side>); 3] =
    [("left", Some(Side::Left)), ("right", Some(Side::Right)), ("none", None)];
/// The keys of each side's style, base and features.
const SIDES: [[&str; 3]; 2] =
    [["left", "left_base", "left_features"], ["right", "right_base", "right_features"]];

/// Reads judgements.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Judgements, Diagnostic> {
    check_length(text.len() as u64)?;
    let (lines, mut judgements) = (&mut lines(text), Judgements::default());
    Format::JUDGEMENTS.open(lines)?.only(&["version"])?;
    while let Some(mut line) = Directive::next(lines)? {
        if line.keyword != "pair" {
            return Err(line.unknown(&["pair"]));
        }
        line.only(&[&["by", "pick", "tags", "seed", "diff"], SIDES.as_flattened()].concat())?;
        let flaws = line.read("tags", |tags| {
            tags.items().iter().map(|tag| tag.choice("tag", &Flaw::NAMES)).collect()
        })?;
        judgements.0.push(Judgement {
            answer: Answer {
                by: line.need("by", "person")?.choice(&VOTERS)?,
                pick: line.need("pick", "left")?.choice(&PICKS)?,
                flaws: flaws.unwrap_or_else(Vec::new),
            },
            seed: Seed(line.need("seed", "1")?.whole(0..=u64::MAX)?),
            difference: line.need("diff", "0.25")?.number(Fx::ZERO..=Fx::ONE)?,
            pair: [candidate(&mut line, SIDES[0])?, candidate(&mut line, SIDES[1])?],
        });
    }
    Ok(judgements)
}

fn candidate(
    line: &mut Directive<'_>,
    [style, base, features]: [&'static str; 3],
) -> Result<Candidate, Diagnostic> {
    let (style, features) = (line.need(style, "102111")?, line.need(features, "0,0,0,0,0,0")?);
    let measured = features.wholes(-100_000..=100_000)?.try_into();
    Ok(Candidate {
        base: line.need(base, "0123456789abcdef")?.digest()?,
        style: Style::parse(&style.text()?)
            .ok_or_else(|| style.refuse("this is not a style", "write six digits from 0 to 2"))?,
        features: Features(measured.map_err(|_| {
            features.refuse("there are six features", "write six whole numbers, with commas")
        })?),
    })
}

/// The canonical text of `judgements`.
pub fn write(judgements: &Judgements) -> String {
    let mut out = Writer::default();
    out.line(Format::JUDGEMENTS.keyword).version(Format::JUDGEMENTS);
    judgements.0.iter().fold(out.finish(), |text, judgement| text + &line(judgement))
}

/// The line to append for one more judgement.
pub fn line(Judgement { pair, seed, difference, answer }: &Judgement) -> String {
    let mut out = Writer::default();
    out.line("pair").pair("by", name_of(&VOTERS, answer.by));
    out.pair("pick", name_of(&PICKS, answer.pick));
    if !answer.flaws.is_empty() {
        out.list("tags", answer.flaws.iter().map(|&flaw| name_of(&Flaw::NAMES, flaw)));
    }
    out.pair("seed", seed.0).pair("diff", difference);
    for (candidate, [style, base, features]) in pair.iter().zip(SIDES) {
        out.pair(style, candidate.style).pair(base, candidate.base);
        out.list(features, candidate.features.0);
    }
    out.finish()
}

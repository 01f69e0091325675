//! Tasks and pictures in words, for a person or an agent that reads text.

use alloc::string::String;
use alloc::{format, vec::Vec};

use super::{Contract, Project, Rule};
use crate::art::{Ink, Sprite};

/// From dark to light. A space is transparent.
const TONES: [char; 9] = ['.', ':', '-', '=', '+', '*', '#', '%', '@'];

/// The first frame of `sprite`, with one character for each pixel's lightness, between rulers.
pub fn tone_map(sprite: &Sprite) -> String {
    let lumas = || sprite.palette().iter().map(|(_, color)| usize::from(color.luma()));
    let (darkest, lightest) = (lumas().min().unwrap_or(0), lumas().max().unwrap_or(0));
    let tone = |&ink: &Ink| {
        let above = sprite.palette().get(ink).map(|color| usize::from(color.luma()) - darkest);
        above.map_or(' ', |above| TONES[above * TONES.len() / (lightest - darkest + 1)])
    };
    let ruler = |digit: fn(u32) -> Option<char>| -> String {
        (0..sprite.size().width.into()).map(|x| digit(x).unwrap_or(' ')).collect()
    };
    let tens = ruler(|x| if x % 10 == 0 { char::from_digit(x / 10 % 10, 10) } else { None });
    let mut text = format!("     {tens}\n     {}\n", ruler(|x| char::from_digit(x % 10, 10)));
    for (y, row) in sprite.frames()[0].rows().enumerate() {
        text += &format!("{y:4} {}\n", String::from_iter(row.iter().map(tone)));
    }
    text
}

/// Blocks of text next to each other, aligned at the top.
pub fn side_by_side(blocks: &[String]) -> String {
    let width =
        |block: &String| block.lines().map(|line| line.chars().count()).max().unwrap_or(0) + 3;
    let mut columns: Vec<_> = blocks.iter().map(|block| (width(block), block.lines())).collect();
    let mut text = String::new();
    for _ in 0..blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0) {
        let mut row = String::new();
        for (width, lines) in &mut columns {
            let line = lines.next().unwrap_or("");
            row.extend(line.chars().chain(core::iter::repeat(' ')).take(*width));
        }
        text += row.trim_end();
        text.push('\n');
    }
    text
}

/// A sprite as tone, and one question. A `blind` one does not let on what it should be.
pub fn question(sprite: &Sprite, blind: bool) -> String {
    let question = if blind {
        "Name what you see, in five words or fewer."
    } else {
        "Does it read as what was asked? Name the one change that would help most. You know the answer\nalready, so for an honest reading give the output of --blind to somebody who does not."
    };
    format!(
        "A sprite as tone, from dark to light: {}\n\n{}\n{question}",
        String::from_iter(TONES),
        tone_map(sprite)
    )
}

/// All that somebody needs in order to draw a silhouette that passes `contract`.
pub fn drawing_brief(project: &Project, contract: &Contract) -> String {
    let (style, Contract { name, canvas, anchor, .. }) = (project.style(), contract);
    let mut text = format!(
        "THE FILE is a silhouette: flat zones, with no outline and no shading. Both are computed.\n\
         A line with a space inside is a directive, `;` starts a comment, and any other line is a row.\n\n  \
         sil version=1\n  contract {name}\n  zone s skin\n  zone c cloth\n  ..ss..\n  .cccc.\n\n\
         `.` is nothing. Every other symbol needs a `zone SYMBOL MATERIAL` line. `anchor X,Y` is optional.\n\
         Zones that need no line:"
    );
    text.extend(
        style.zones.iter().map(|zone| format!(" {} is {};", zone.symbol, zone.material.text)),
    );

    text += "\n\nMATERIALS, each with its main colour:\n";
    for material in &style.materials {
        let main =
            material.ramp.get(material.ramp.len() / 2).and_then(|&ink| style.palette.get(ink));
        let note = match material.ramp.len() {
            _ if material.glows => "glows, and has no outline",
            0 | 1 => "flat, for eyes and markings",
            2 => "two steps, calm on broad surfaces",
            _ => "",
        };
        text +=
            format!("  {:9} {:12} {note}", material.name, format!("{}", main.unwrap_or_default()))
                .trim_end();
        text.push('\n');
    }

    text += &format!(
        "\nRULES of the `{name}` contract, which `check` measures (rows and columns count from 0):\n"
    );
    text.extend(contract.rules.iter().map(|rule| {
        match rule {
            Rule::Canvas => format!(
                "  - Exactly {} rows of {} symbols. The anchor is {anchor}.\n",
                canvas.height, canvas.width
            ),
            Rule::Fits => {
                format!("  - At most {} rows of {} symbols.\n", canvas.height, canvas.width)
            }
            Rule::Mass => "  - One connected mass. A corner is enough of a touch.\n".into(),
            Rule::Feet if contract.rules.contains(&Rule::Canvas) => {
                format!("  - The feet end on row {}.\n", anchor.y - 1)
            }
            Rule::Feet => {
                "  - It stands on its anchor, which is the bottom edge unless you say otherwise.\n"
                    .into()
            }
            Rule::Legs => {
                "  - A gap of `.` between the legs, so that they can move apart.\n".into()
            }
        }
    }));
    let others: Vec<&str> =
        project.contracts.iter().map(|other| &*other.name).filter(|other| other != name).collect();
    if !others.is_empty() {
        text += &format!(
            "  For another kind of thing, ask again with --contract and one of: {}.\n",
            others.join(", ")
        );
    }

    if !contract.skeleton.is_empty() {
        text += "\nTHE HOUSE SKELETON. Keep to it, and the set's figures come out as siblings:\n";
        text.extend(contract.skeleton.iter().map(|joint| {
            format!("  {:9} column {}, row {}\n", joint.name, joint.at.x, joint.at.y)
        }));
    }
    text + &format!(
        "\nHOW IT IS SHADED, with the light at {}:\n  \
         - The outermost pixel all round becomes the outline. Draw limbs at least 4 wide, and keep faces\n    \
         and details one pixel in from the edge. A part 1 or 2 wide, such as a barrel, keeps its colour.\n  \
         - Each symbol is shaded as a form of its own. Give an arm another symbol than its coat, even in\n    \
         one material, or the two melt together.\n  \
         - Put light materials beside dark ones. Use solid patches, never dithering. Face right.",
        style.light.0
    )
}

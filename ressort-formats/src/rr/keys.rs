//! Input as text.
//!
//! ```text
//! run    = count ":" player { "/" player }
//! player = ( letters | "-" ) [ "~" right "," down ] [ "@" x "," y ]
//! ```

use alloc::{format, string::String};
use core::fmt::{self, Display, Write};

use nom::branch::alt;
use nom::character::complete::{alpha1, char, digit1, i32 as whole};
use nom::combinator::{opt, value, verify};
use nom::multi::fold_many_m_n;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};
use ressort_core::math::Point;
use ressort_core::replay::Tape;
use ressort_core::sim::{Axis, Buttons, Controls, Input, Inputs, MAX_PLAYERS, Tick};
use ressort_core::{Diagnostic, Excerpt};

use crate::text::{Directive, Line, blanks, is_blank, lines};

fn pair<'a>(
    mark: char,
) -> impl Parser<&'a str, Output = (i32, i32), Error = nom::error::Error<&'a str>> {
    preceded(char(mark), separated_pair(whole, (char(','), blanks), whole))
}

fn player(input: &str) -> IResult<&str, Input> {
    let letters = alpha1.map(|letters: &str| {
        letters.chars().filter_map(Buttons::from_letter).fold(Buttons::NONE, Buttons::union)
    });
    let leans = |&(right, down): &(i32, i32)| {
        [right, down].iter().all(|lean| (-Axis::FULL..=Axis::FULL).contains(lean))
    };
    (alt((letters, value(Buttons::NONE, char('-')))), opt(verify(pair('~'), leans)), opt(pair('@')))
        .map(|(buttons, axes, pointer)| {
            Input::from(buttons)
                .with_axes(<[i32; 2]>::from(axes.unwrap_or_default()).map(Axis::from_percent))
                .with_pointer(pointer.map_or(Point::ZERO, |(x, y)| Point::new(x, y)))
        })
        .parse(input)
}

fn run(input: &str) -> IResult<&str, (&str, Inputs)> {
    let (input, (count, first)) = separated_pair(digit1, char(':'), player).parse(input)?;
    let seat = |(mut inputs, taken): (Inputs, usize), input| {
        inputs[taken] = input;
        (inputs, taken + 1)
    };
    fold_many_m_n(0, MAX_PLAYERS - 1, preceded(char('/'), player), || (first.into(), 1), seat)
        .map(|(inputs, _)| (count, inputs))
        .parse(input)
}

/// Adds the runs on `line` to `tape`. With `controls`, they must be that game's.
pub(super) fn read_runs(
    mut line: Line<'_>,
    controls: Option<&Controls>,
    tape: &mut Tape,
) -> Result<(), Diagnostic> {
    let between = |c: char| is_blank(c) || c == ',';
    loop {
        line = line.skip_to(line.text.trim_start_matches(between));
        if line.is_silent(Directive::COMMENTS) {
            return Ok(());
        }
        let ends_here = |rest: &str| {
            rest.chars().next().is_none_or(|c| between(c) || Directive::COMMENTS.contains(&c))
        };
        let Some((rest, (count, inputs))) = run(line.text).ok().filter(|(rest, _)| ends_here(rest))
        else {
            let word = Excerpt(line.text.split(is_blank).next().unwrap_or_default());
            let fix = "write COUNT:BUTTONS as in 30:RJ, or 30:- for none; `~x,y` adds a stick from -100 to 100, \
                       `@x,y` a pointer, and `/` the next player, up to eight";
            return Err(
                Diagnostic::new(format!("`{word}` is not a run of input"), fix).at(line.place)
            );
        };
        let count = count.parse().map_or(Tick(u32::MAX), Tick);
        if tape.len() + count > Tick::LONGEST_RUN {
            return Err(too_long().at(line.place));
        }
        controls
            .map_or(Ok(()), |controls| controls.check(&inputs))
            .map_err(|error| error.at(line.place))?;
        tape.push(count, &inputs);
        line = line.skip_to(rest);
    }
}

pub(crate) fn too_long() -> Diagnostic {
    Diagnostic::new("a run lasts at most 24 hours", format!("keep to {} frames", Tick::LONGEST_RUN))
}

/// Reads runs of input for a game with these `controls`, as `--keys` takes them.
///
/// ```
/// use ressort_core::sim::{Button, Buttons, Controls, Tick};
/// use ressort_formats::rr::{parse_keys, write_keys};
///
/// const CONTROLS: Controls = Controls::new(&[
///     Button::new(Buttons::letter('R'), "right"),
///     Button::new(Buttons::letter('J'), "jump"),
/// ]);
/// let tape = parse_keys("60:R 1:jr 90:-", &CONTROLS)?;
/// assert_eq!(tape.len(), Tick(151));
/// assert_eq!(write_keys(&tape, &CONTROLS), "60:R 1:RJ 90:-");
/// # Ok::<(), ressort_core::Diagnostic>(())
/// ```
///
/// # Errors
/// At the first run that is misspelt, or that presses something that the game does not have.
pub fn parse_keys(text: &str, controls: &Controls) -> Result<Tape, Diagnostic> {
    let mut tape = Tape::default();
    for line in lines(text) {
        // Whoever types `5:R;5:L` means two runs, so there are no comments here.
        if let Some(index) = line.text.chars().position(|c| Directive::COMMENTS.contains(&c)) {
            return Err(Diagnostic::new("this is not a run of input", "put spaces between runs")
                .at(line.place_of(index)));
        }
        read_runs(line, Some(controls), &mut tape)?;
    }
    Ok(tape)
}

/// The runs of a whole tape on one line, with letters in the order of `controls`.
pub fn write_keys(tape: &Tape, controls: &Controls) -> String {
    let runs: alloc::vec::Vec<String> =
        tape.runs().map(|run| format!("{}", spell(run, |it| controls.spell(it)))).collect();
    runs.join(" ")
}

/// One run, with the `letters` of each player's buttons.
pub(crate) fn spell<Letters: Iterator<Item = char>>(
    (count, inputs): (Tick, &[Input]),
    letters: impl Fn(Buttons) -> Letters,
) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{count}")?;
        let inputs = if inputs.is_empty() { &[Input::IDLE] } else { inputs };
        for (player, input) in inputs.iter().enumerate() {
            f.write_char(if player == 0 { ':' } else { '/' })?;
            if input.buttons.is_empty() {
                f.write_char('-')?;
            }
            letters(input.buttons).try_for_each(|letter| f.write_char(letter))?;
            if input.axes != Input::IDLE.axes {
                write!(f, "~{},{}", input.axes[0].percent(), input.axes[1].percent())?;
            }
            if input.pointer != Input::IDLE.pointer {
                write!(f, "@{}", input.pointer)?;
            }
        }
        Ok(())
    })
}

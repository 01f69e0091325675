//! A tape as three streams, each of one kind of number, so that each deflates well.

use alloc::vec::Vec;

use ressort_core::Diagnostic;
use ressort_core::math::Point;
use ressort_core::replay::Tape;
use ressort_core::sim::{Axis, Buttons, Input, Inputs, MAX_PLAYERS, Tick};

use super::streams::{self, Stream, damaged, push_number};
use crate::{MAX_FILE_BYTES, rr};

/// Each run gives the buttons that have changed, and not those that are down.
const CHANGES: u8 = 1;
/// It gives how far the stick and the pointer have moved too.
const ANALOGUE: u8 = 2;

fn analogue(input: &Input) -> [i32; 4] {
    [input.axes[0].percent(), input.axes[1].percent(), input.pointer.x, input.pointer.y]
}

/// `buttons` are all that `tape` presses.
pub(super) fn encode(tape: &Tape, buttons: &[Buttons]) -> Vec<u8> {
    let has_moved = tape.runs().flat_map(|it| it.1).any(|it| analogue(it) != [0; 4]);
    let flags = if has_moved { ANALOGUE } else { 0 };
    let [held, changed] = [flags, flags | CHANGES].map(|it| encode_with(tape, buttons, it));
    if changed.len() < held.len() { changed } else { held }
}

fn encode_with(tape: &Tape, buttons: &[Buttons], flags: u8) -> Vec<u8> {
    let players = tape.runs().map(|it| it.1.len()).max().unwrap_or(0);
    let (mut counts, mut presses, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    let mut before = Inputs::IDLE;
    for (count, inputs) in tape.runs() {
        push_number(&mut counts, count.0);
        for (old, new) in before.iter_mut().zip(Inputs::new(inputs).iter()).take(players) {
            let base = if flags & CHANGES == 0 { Buttons::NONE } else { old.buttons };
            let differs = |it: &Buttons| base.has(*it) != new.buttons.has(*it);
            let bits = buttons.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(differs(it)));
            presses.extend(&bits.to_le_bytes()[..buttons.len().div_ceil(8)]);
            if flags & ANALOGUE != 0 {
                for (from, to) in analogue(old).into_iter().zip(analogue(new)) {
                    let by = to.wrapping_sub(from);
                    push_number(&mut moves, (by << 1 ^ by >> 31) as u32);
                }
            }
            *old = *new;
        }
    }
    let mut out = Vec::from([flags, players as u8, buttons.len() as u8]);
    out.extend(buttons.iter().flat_map(|it| it.letters()).map(|it| it as u8));
    for stream in [counts, presses, moves] {
        streams::push(&mut out, &stream);
    }
    out
}

/// The tape, and the buttons that it presses.
pub(super) fn decode(file: &mut Stream<'_>) -> Result<(Tape, Vec<Buttons>), Diagnostic> {
    let [flags, players, letters] = file.array()?;
    let buttons = file.bytes(letters.into())?.iter().map(|&it| Buttons::from_letter(it.into()));
    let buttons =
        buttons.collect::<Option<Vec<_>>>().filter(|it| it.len() <= 26).ok_or_else(damaged)?;
    let streams = [file.inflate()?, file.inflate()?, file.inflate()?];
    let [mut counts, mut presses, mut moves] = streams.each_ref().map(|it| Stream(it));
    // In a text, each player of each run takes two bytes or more.
    if usize::from(players) > MAX_PLAYERS
        || counts.0.len() as u64 * u64::from(players) > MAX_FILE_BYTES / 4
    {
        return Err(damaged());
    }
    let (mut tape, mut inputs) = (Tape::default(), Inputs::IDLE);
    while !counts.0.is_empty() {
        let count = Tick(counts.number()?);
        if count == Tick::ZERO {
            return Err(damaged());
        } else if tape.len() + count > Tick::LONGEST_RUN {
            return Err(rr::too_long());
        }
        for input in inputs.iter_mut().take(players.into()) {
            let bytes = presses.bytes(u32::from(letters).div_ceil(8))?;
            let mut held = if flags & CHANGES == 0 { 0 } else { input.buttons.bits() };
            for (bit, button) in buttons.iter().enumerate() {
                held ^= button.bits() * u32::from(bytes[bit / 8] >> (bit % 8) & 1);
            }
            let mut values = analogue(input);
            if flags & ANALOGUE != 0 {
                for value in &mut values {
                    let by = moves.number()?;
                    *value = value.wrapping_add((by >> 1) as i32 ^ -((by & 1) as i32));
                }
            }
            let [right, down, x, y] = values;
            *input = Input::from(Buttons::from_bits(held))
                .with_axes([right, down].map(Axis::from_percent))
                .with_pointer(Point::new(x, y));
        }
        tape.push(count, &inputs);
    }
    Ok((tape, buttons))
}

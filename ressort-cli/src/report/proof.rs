//! What `prove` prints.

use std::path::Path;

use ressort_core::replay::Tape;
use ressort_core::replay::lab::{Proof, Tally};
use ressort_core::sim::{Buttons, Controls, Inputs, Tick};
use ressort_formats::frontend::serde::{self, Serialize};
use ressort_formats::rr;

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct ProofReport {
    exhausted: bool,
    winnable: String,
    shortest: Option<u32>,
    states: Option<u32>,
    won_states: Option<u32>,
    dead_states: Option<u32>,
    first_dead: Option<u32>,
    searched: u64,
    buttons: String,
    move_lasts: &'static str,
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resumed_at: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wrote: Vec<String>,
}

impl ProofReport {
    /// `resumed` is how many states came from a checkpoint.
    pub(crate) fn new(
        proof: &Proof,
        tally: Tally,
        controls: &Controls,
        resumed: u64,
        wrote: &[&Path],
    ) -> Self {
        let spell = |inputs: &Inputs| {
            let keys = rr::write_keys(&Tape::from_iter([(Tick(1), &inputs[..])]), controls);
            keys.trim_start_matches("1:").to_owned()
        };
        let pressed = proof
            .moves
            .iter()
            .flat_map(|it| it.iter())
            .fold(Buttons::NONE, |all, it| all | it.buttons);
        Self {
            exhausted: proof.exhausted,
            winnable: proof.winnable.to_string(),
            shortest: proof.shortest,
            states: proof.states,
            won_states: proof.won_states,
            dead_states: proof.dead_states,
            first_dead: proof.first_dead,
            searched: tally.cells,
            buttons: controls.spell(pressed).collect(),
            move_lasts: if proof.are_declared { "until at rest" } else { "one frame" },
            moves: proof.moves.iter().map(spell).collect(),
            wrong: proof.wrong.clone(),
            message: proof.obstacle.as_ref().map(|it| format!("{}; {}", it.problem, it.fix)),
            resumed_at: (resumed > 1).then_some(resumed),
            wrote: wrote.iter().map(|path| path.display().to_string()).collect(),
        }
    }
}

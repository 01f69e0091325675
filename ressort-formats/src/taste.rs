//! `taste.json`: the weights that were fitted to somebody's judgements.

use alloc::{collections::BTreeMap, format, string::String};

use ressort_core::math::Fx;
use ressort_core::studio::taste::{Judgements, Taste, Trait};
use ressort_core::{Diagnostic, Place};
use serde::{Deserialize, Serialize};

use crate::report::Report;
use crate::text::{check_length, from_json};

const VERSION: u32 = 1;
const HEAVIEST: f64 = 100.0;
const FIX: &str = "write it as `ressort-evolve fit` does, with `weights`";

#[derive(Deserialize, Serialize)]
struct File {
    #[serde(default)]
    version: u32,
    #[serde(default)]
    judgements: usize,
    #[serde(default)]
    auto: usize,
    weights: BTreeMap<String, f64>,
}

/// Reads a taste. An axis that it leaves out has no weight.
///
/// # Errors
/// If it is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Taste, Diagnostic> {
    check_length(text.len() as u64)?;
    let file: File = from_json(text, Place { line: 1, column: 1 }, FIX)?;
    if file.version > VERSION {
        let problem = format!("this is a taste of version {}", file.version);
        return Err(Diagnostic::new(problem, "open it with a newer build"));
    }
    let mut taste = Taste::default();
    for (name, weight) in file.weights {
        let axis = Trait::ALL.into_iter().find(|axis| axis.name().eq_ignore_ascii_case(&name));
        let name: String = name.escape_debug().take(40).collect();
        let axis = axis.ok_or_else(|| {
            let names = Trait::ALL.map(Trait::name).join(", ");
            Diagnostic::new(format!("`{name}` is no axis"), format!("use one of: {names}"))
        })?;
        if !(-HEAVIEST..=HEAVIEST).contains(&weight) {
            let fix = format!("keep it from -{HEAVIEST} to {HEAVIEST}");
            return Err(Diagnostic::new(format!("the weight of `{name}` is too large"), fix));
        }
        taste.0[axis as usize] = Fx::from_bits((weight * 65536.0) as i64);
    }
    Ok(taste)
}

/// The taste that `judgements` show, with how many there are and how many are no person's.
pub fn write(judgements: &Judgements) -> String {
    let weights = judgements.fit().into_iter().map(|reading| {
        (reading.axis.name().into(), f64::from((reading.weight * 1000).round()) / 1000.0)
    });
    let (auto, judgements) = (judgements.automatic(), judgements.decided().count());
    File { version: VERSION, judgements, auto, weights: weights.collect() }.to_json() + "\n"
}

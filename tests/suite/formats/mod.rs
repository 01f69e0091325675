//! The text formats.

mod art;
mod manual;
mod refusals;
mod rigs;
mod round_trips;
mod spellings;

use ressort_core::Diagnostic;
use ressort_formats::{
    anm, ask, decode, directional, grid, mot, pref, proj, rig, rml, rr, save, sfx, sil, spr,
};
use ressort_tests::toy::Toy;

/// Reads `bytes` as the format with this extension, and writes that back.
pub(crate) fn canonical(extension: &str, bytes: impl AsRef<[u8]>) -> Result<String, Diagnostic> {
    let text = decode(bytes.as_ref())?;
    Ok(match extension {
        "rml" => rml::write(&rml::parse(&text)?),
        "art" => ressort_formats::art::write(&ressort_formats::art::parse(&text)?),
        "rules" => ressort_formats::maps::Conversion::parse(&text)?.write(),
        "save" => save::write(&save::parse(&text)?),
        "settings" => ressort_formats::settings::write(&ressort_formats::settings::parse(&text)?),
        "spr" => spr::write(&spr::parse(&text)?),
        "sil" => sil::write(&sil::parse(&text)?),
        "proj" => proj::write(&proj::parse(&text)?),
        "ask" => ask::write(&ask::parse(&text)?),
        "rig" => rig::write(&rig::parse(&text)?),
        "mot" => mot::write(&mot::parse(&text)?),
        "pref" => pref::write(&pref::parse(&text)?),
        "sfx" => sfx::write(&sfx::parse(&text)?),
        "anm" => anm::write(&anm::parse(&text)?),
        "rr" => rr::write(&rr::parse(&text)?, &<Toy as ressort_core::sim::Game>::CONTROLS),
        "ini" => directional::write(&directional::parse(&text)?),
        "jsonl" => grid::write(&grid::parse(&text)?),
        other => panic!("no format is called {other}"),
    })
}

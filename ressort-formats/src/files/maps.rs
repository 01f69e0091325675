//! Opening a map from another editor.

use alloc::string::{String, ToString};
use std::path::Path;

use super::{Source, in_any_case};
use crate::Failure;
use crate::maps::{Draft, ldtk, tmx};
use crate::text::{Format, is_blank};

/// The Tiled map or the LDtk project in a file, whatever its name ends in. `level` is as for
/// [`ldtk::parse`].
///
/// # Errors
/// If it, or a file that it names, is missing or invalid.
pub fn read_map(path: &Path, level: Option<&str>) -> Result<Draft, Failure> {
    let (source, refuse) =
        (Source::read(path)?, |problem, fix| Failure::new(problem, fix).in_file(path.display()));
    let beside = |named: &Path| -> Result<String, Failure> {
        let named = in_any_case(named);
        // A pipe or a device would never end.
        if !named.is_file() {
            let problem = alloc::format!("it names `{}`, which is not there", named.display());
            return Err(Failure::new(problem, "copy that file too, or embed it in the map")
                .in_file(path.display()));
        }
        Ok(Source::read(named)?.text().into())
    };
    let text = source.text();
    match text.chars().find(|&it| !is_blank(it)) {
        Some('<') if level.is_some() => {
            Err(refuse("a Tiled map has only one level", "leave out --level").usage())
        }
        Some('<') => tmx::parse(path, text, beside),
        Some('{') if text.contains("\"tiledversion\"") && !text.contains("\"defs\"") => {
            Err(refuse("this is Tiled's JSON", "save the map as a .tmx, and import that"))
        }
        Some('{') => ldtk::parse(&path.display().to_string(), text, level, |named| {
            beside(&path.with_file_name("").join(named))
        }),
        _ if Format::of_text(text) == Some(Format::SCENE) => {
            Err(refuse("this is a scene already", "give it to a game with --scene"))
        }
        _ => Err(refuse(
            "this is neither a Tiled map nor an LDtk project",
            "give a .tmx or an .ldtk",
        )),
    }
}

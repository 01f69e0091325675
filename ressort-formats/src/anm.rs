//! `.anm`: the recipe of an animation.

use alloc::string::String;
use alloc::vec::Vec;

use ressort_core::Diagnostic;
use ressort_core::art::{Ingredient, Method, Motion, Move, Poser, Proof, Recipe, Sprite};

use crate::text::{Directive, Format, Quoted, Value, Writer, check_length, lines};

const RESTORE: &str = "restore the file as it was written, or export it again";

/// Reads a recipe.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Recipe, Diagnostic> {
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::RECIPE.open(lines)?;
    let name = header.word("name", "anim scout box=30x42 anchor=15,42")?.text()?;
    header.only(&["version", "poser", "box", "anchor", "frames", "fps"])?;
    let mut first = Directive::next(lines)?
        .filter(|first| first.keyword == "sprite")
        .ok_or_else(|| header.refuse("the next line is not `sprite`", RESTORE))?;
    let mut recipe = Recipe::new(name, file(&mut first)?);
    recipe.poser = header.read("poser", |value| value.whole(1..=u16::MAX))?.unwrap_or(1);
    (recipe.size, recipe.anchor) = (
        header.need("box", "30x42")?.size(Sprite::MAX_SIZE)?,
        header.need("anchor", "15,42")?.point()?,
    );
    recipe.pacing.poser = Poser::numbered(recipe.poser).unwrap_or_default();
    recipe.pacing.frames =
        header.read("frames", |value| value.whole(1..=Sprite::MAX_FRAMES as u16))?;
    recipe.pacing.fps = header.read("fps", |value| value.number(Motion::RATES))?;

    let mut lines_read = 0;
    while let Some(mut directive) = Directive::next(lines)? {
        lines_read += 1;
        match (directive.keyword.as_str(), recipe.clips.last_mut()) {
            _ if lines_read > 2 * Sprite::MAX_FRAMES + 1 => {
                return Err(directive.refuse("there are more than 1,024 frames", RESTORE));
            }
            ("rig", None) if recipe.rig.is_none() => recipe.rig = Some(file(&mut directive)?),
            ("clip", _) => recipe.clips.push(clip(&mut directive)?),
            ("frame", Some(clip)) => {
                let digest = directive.word("digest", "frame 0123456789abcdef ms=83")?.digest()?;
                directive.only(&["ms"])?;
                clip.frames.push((digest, directive.need("ms", "83")?.whole(0..=u32::MAX)?));
            }
            ("sprite" | "rig" | "frame", _) => {
                return Err(directive.refuse("this line is out of place", RESTORE));
            }
            _ => return Err(directive.unknown(&["rig", "clip", "frame"])),
        }
    }
    if recipe.clips.is_empty() {
        return Err(header.refuse("the recipe has no `clip`", RESTORE));
    }
    Ok(recipe)
}

fn file(directive: &mut Directive<'_>) -> Result<Ingredient, Diagnostic> {
    let path = directive.word("path", "sprite scout.spr digest=0123456789abcdef")?;
    directive.only(&["digest"])?;
    ingredient(&path, directive)
}

fn ingredient(path: &Value<'_>, directive: &mut Directive<'_>) -> Result<Ingredient, Diagnostic> {
    let path = path.word()?;
    Ok(Ingredient {
        path: path.text,
        digest: directive.need("digest", "0123456789abcdef")?.digest()?,
        origin: path.origin,
    })
}

fn clip(directive: &mut Directive<'_>) -> Result<Proof, Diagnostic> {
    directive.only(&["kind", "mot", "digest", "fps", "loop"])?;
    let method = match directive.take("mot") {
        Some(path) => Method::Table(ingredient(&path, directive)?),
        None => Method::Move(directive.need("kind", "walk")?.choice(Move::NAMES)?),
    };
    let (fps, looped) = (
        directive.need("fps", "12")?.number(Motion::RATES)?,
        directive.need("loop", "yes")?.flag()?,
    );
    directive.only(&["fps", "loop"]).map(|()| Proof { method, fps, looped, frames: Vec::new() })
}

/// The canonical text of a recipe.
pub fn write(recipe: &Recipe) -> String {
    let mut out = Writer::default();
    out.line(Format::RECIPE.keyword)
        .word(Quoted(&recipe.name))
        .version(Format::RECIPE)
        .pair("poser", recipe.poser);
    out.pair("box", recipe.size)
        .pair("anchor", recipe.anchor)
        .maybe("frames", recipe.pacing.frames)
        .maybe("fps", recipe.pacing.fps);
    for (keyword, file) in
        [("sprite", &recipe.sprite)].into_iter().chain(recipe.rig.iter().map(|rig| ("rig", rig)))
    {
        out.line(keyword).word(Quoted(&file.path)).pair("digest", file.digest);
    }
    for clip in &recipe.clips {
        match &clip.method {
            Method::Move(kind) => out.line("clip").pair("kind", kind),
            Method::Table(file) => {
                out.line("clip").pair("mot", Quoted(&file.path)).pair("digest", file.digest)
            }
        };
        out.pair("fps", clip.fps).flag("loop", clip.looped);
        for (digest, milliseconds) in &clip.frames {
            out.line("frame").word(digest).pair("ms", milliseconds);
        }
    }
    out.finish()
}

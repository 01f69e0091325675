//! `ressort.proj`: what every sprite in a project inherits.

use alloc::{format, string::String, vec::Vec};

use ressort_core::art::{Ink, Material, Palette, Sprite};
use ressort_core::studio::{Contract, Joint, Project, Rule};
use ressort_core::{Diagnostic, Excerpt};

use crate::text::{
    Directive, Format, Quoted, Value, Writer, check_length, color, lines, name_of, zone,
};

/// What the file is called.
pub const FILE_NAME: &str = "ressort.proj";
/// The most contracts, materials, and joints of one contract.
const MOST: usize = 256;

/// Reads a project. With no `contract` it has the usual three.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Project, Diagnostic> {
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::PROJECT.open(lines)?;
    header.only(&["version", "name", "assets", "light", "palette"])?;
    let mut project = Project::new("untitled", Project::DEFAULT_CANVAS);
    header.set("name", &mut project.name, Value::text)?;
    header.set("assets", &mut project.assets, Value::text)?;
    header.set("light", &mut project.light, Value::light)?;
    let palettes: Vec<(&str, &str)> = Palette::names().map(|name| (name, name)).collect();
    header.set("palette", &mut project.palette, |value| value.choice(&palettes).map(Into::into))?;

    let mut contracts: Vec<Contract> = Vec::new();
    while let Some(mut directive) = Directive::next(lines)? {
        match directive.keyword.as_str() {
            "color" | "colour" => color(directive, &mut project.colors)?,
            "zone" => zone(directive, &mut project.zones)?,
            "material" => {
                add(material(&mut directive)?, &mut project.materials, |it| &it.name, &directive)?
            }
            "contract" => {
                add(contract(&mut directive)?, &mut contracts, |it| &it.name, &directive)?
            }
            "joint" => {
                let orphan = || {
                    directive
                        .refuse("this joint belongs to no contract", "put it under a `contract`")
                };
                let skeleton = &mut contracts.last_mut().ok_or_else(orphan)?.skeleton;
                add(joint(&mut directive)?, skeleton, |it| &it.name, &directive)?;
            }
            _ => return Err(directive.unknown(&["contract", "joint", "material", "color", "zone"])),
        }
    }
    if !contracts.is_empty() {
        project.contracts = contracts;
    }
    let style = project.style();
    project.zones.iter().try_for_each(|zone| style.material(&zone.material).map(drop))?;
    Ok(project)
}

/// Adds `item` to `list`, if its name is new there.
fn add<T>(
    item: T,
    list: &mut Vec<T>,
    name: fn(&T) -> &String,
    directive: &Directive<'_>,
) -> Result<(), Diagnostic> {
    let what = &directive.keyword;
    if list.iter().any(|earlier| name(earlier) == name(&item)) {
        return Err(directive.refuse(
            format!("the {what} `{}` is given twice", Excerpt(name(&item))),
            "keep one of them",
        ));
    } else if list.len() == MOST {
        return Err(
            directive.refuse(format!("there are too many {what}s"), format!("keep to {MOST}"))
        );
    }
    list.push(item);
    Ok(())
}

fn material(directive: &mut Directive<'_>) -> Result<Material, Diagnostic> {
    let name = directive.word("name", "material rust ramp=89a")?.text()?.to_lowercase();
    directive.only(&["ramp", "rim", "glow"])?;
    let steps = directive.need("ramp", "89a")?;
    let symbols = steps.items().iter().flat_map(|item| item.text.chars());
    let ramp: Option<Vec<Ink>> =
        symbols.map(|symbol| Ink::from_symbol(symbol).filter(|&ink| ink != Ink::CLEAR)).collect();
    let ramp = ramp.filter(|ramp| (1..=Palette::SLOTS).contains(&ramp.len()));
    Ok(Material::new(
        name,
        ramp.ok_or_else(|| {
            steps.refuse(
                "a ramp is 1 to 32 colours, from dark to light",
                "name them with 0 to 9 and a to v, as in ramp=89a",
            )
        })?,
        directive.read("rim", Value::ink)?,
        directive.read("glow", Value::flag)?.unwrap_or(false),
    ))
}

fn contract(directive: &mut Directive<'_>) -> Result<Contract, Diagnostic> {
    let name = directive.word("name", "contract person canvas=24x40")?.text()?;
    directive.only(&["canvas", "anchor", "rules"])?;
    let canvas = directive.need("canvas", "24x40")?.size(Sprite::MAX_SIZE)?;
    let mut contract = Contract::new(name, canvas, [Rule::Fits, Rule::Mass].into());
    directive.set("anchor", &mut contract.anchor, Value::point)?;
    directive.set("rules", &mut contract.rules, |rules| {
        let named = rules.items().iter().filter(|item| !item.text.eq_ignore_ascii_case("none"));
        named.map(|item| item.choice("rule", Rule::NAMES)).collect()
    })?;
    Ok(contract)
}

fn joint(directive: &mut Directive<'_>) -> Result<Joint, Diagnostic> {
    let name = directive.word("name", "joint neck at=12,10")?.text()?;
    directive.only(&["at"])?;
    Ok(Joint { name, at: directive.need("at", "12,10")?.point()? })
}

/// The canonical text of a project.
pub fn write(project: &Project) -> String {
    let mut out = Writer::default();
    out.line(Format::PROJECT.keyword).version(Format::PROJECT);
    out.pair("name", Quoted(&project.name)).pair("assets", Quoted(&project.assets));
    out.pair("light", project.light.0).pair("palette", Quoted(&project.palette));
    out.colors(&project.colors);
    for material in &project.materials {
        let ramp = String::from_iter(material.ramp.iter().map(|ink| ink.symbol()));
        out.line("material").word(Quoted(&material.name)).pair("ramp", ramp);
        out.maybe("rim", material.rim.map(Ink::symbol))
            .maybe("glow", material.glows.then_some("yes"));
    }
    out.zones(&project.zones);
    for contract in &project.contracts {
        out.line("contract")
            .word(Quoted(&contract.name))
            .pair("canvas", contract.canvas)
            .pair("anchor", contract.anchor);
        out.list("rules", contract.rules.iter().map(|&rule| name_of(Rule::NAMES, rule)));
        for joint in &contract.skeleton {
            out.line("  joint").word(Quoted(&joint.name)).pair("at", joint.at);
        }
    }
    out.finish()
}

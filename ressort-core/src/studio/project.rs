//! What makes a set of sprites cohere: what `ressort.proj` holds.

use alloc::{string::String, vec, vec::Vec};

use crate::Diagnostic;
use crate::art::{Light, Material, Palette, Silhouette, Sprite, Style, Zone};
use crate::math::{Point, Size};
use crate::sim::Word;

/// The light, colours, materials and contracts that every sprite in a folder inherits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Project {
    /// What it is called.
    pub name: String,
    /// The folder of its sprites, from the project's own.
    pub assets: String,
    /// Where the light is.
    pub light: Light,
    /// The built-in palette that it starts from.
    pub palette: String,
    /// Its own colours, over that palette.
    pub colors: Palette,
    /// Its own materials, over the built-in ones.
    pub materials: Vec<Material>,
    /// Zones that every silhouette has.
    pub zones: Vec<Zone>,
    /// The first is for a sprite that names none.
    pub contracts: Vec<Contract>,
}

/// What one kind of sprite is held to, so that a vehicle is not judged as a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contract {
    /// What `contract` in a silhouette calls it.
    pub name: String,
    /// The size that [`Rule::Canvas`] and [`Rule::Fits`] go by.
    pub canvas: Size,
    /// The anchor of a sprite on that canvas.
    pub anchor: Point,
    /// What is checked.
    pub rules: Vec<Rule>,
    /// The house skeleton: where a figure's joints go.
    pub skeleton: Vec<Joint>,
}

/// One thing that can be measured about a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// It has exactly the contract's canvas and anchor.
    Canvas,
    /// It is no larger than the contract's canvas.
    Fits,
    /// All its pixels hang together.
    Mass,
    /// Its lowest pixel is on the row above the anchor.
    Feet,
    /// There is a gap between its legs.
    Legs,
}

/// A landmark of the house skeleton.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joint {
    /// Such as `neck`.
    pub name: String,
    /// Its column and row.
    pub at: Point,
}

/// What a sprite was asked to be. It is kept apart, so that a critic need not see it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The sentence.
    pub text: String,
    /// The contract that it was asked under.
    pub contract: Option<Word>,
}

impl Rule {
    /// Each with its name in a file.
    pub const NAMES: &'static [(&'static str, Self)] = &[
        ("canvas", Self::Canvas),
        ("fits", Self::Fits),
        ("mass", Self::Mass),
        ("feet", Self::Feet),
        ("legs", Self::Legs),
    ];
}

impl Contract {
    /// A contract whose anchor is the middle of the canvas's bottom edge.
    pub fn new(name: impl Into<String>, canvas: Size, rules: Vec<Rule>) -> Self {
        let anchor = Point::new(canvas.corner().x / 2, canvas.corner().y);
        Self { name: name.into(), canvas, anchor, rules, skeleton: Vec::new() }
    }

    /// The contract for people, with a skeleton of about five heads, which reads at small sizes.
    pub fn person(canvas: Size) -> Self {
        const PERCENT_FROM_THE_TOP: [(&str, i32); 8] = [
            ("crown", 3),
            ("neck", 26),
            ("shoulder", 31),
            ("elbow", 44),
            ("wrist", 55),
            ("hip", 60),
            ("knee", 78),
            ("ankle", 93),
        ];
        let plain =
            Self::new("person", canvas, vec![Rule::Canvas, Rule::Mass, Rule::Feet, Rule::Legs]);
        let joint = |(name, percent): (&str, i32)| Joint {
            name: name.into(),
            at: Point::new(plain.anchor.x, plain.anchor.y * percent / 100),
        };
        Self { skeleton: PERCENT_FROM_THE_TOP.map(joint).into(), ..plain }
    }
}

impl Project {
    /// The canvas of a person in a project that names none.
    pub const DEFAULT_CANVAS: Size = Size::new(24, 40);

    /// A project with three contracts: `person` on `canvas`, and `prop` and `vehicle` in scale.
    pub fn new(name: impl Into<String>, canvas: Size) -> Self {
        let most = Sprite::MAX_SIZE;
        let times = |across: u16, down: u16| {
            let side = |factor: u16, most: u16| {
                canvas.width.max(canvas.height).saturating_mul(factor).min(most)
            };
            Size::new(side(across, most.width), side(down, most.height))
        };
        Self {
            name: name.into(),
            assets: "assets".into(),
            light: Light::default(),
            palette: Palette::names().next().unwrap_or_default().into(),
            colors: Palette::default(),
            materials: Vec::new(),
            zones: Vec::new(),
            contracts: vec![
                Contract::person(canvas),
                Contract::new("prop", times(1, 1), vec![Rule::Fits, Rule::Mass, Rule::Feet]),
                Contract::new("vehicle", times(4, 2), vec![Rule::Fits, Rule::Mass]),
            ],
        }
    }

    /// What stands in for a project where there is none: the usual contracts, on any canvas.
    pub fn loose() -> Self {
        let mut project = Self::new("", Self::DEFAULT_CANVAS);
        for contract in &mut project.contracts {
            contract.rules.retain(|rule| !matches!(rule, Rule::Canvas | Rule::Fits));
        }
        project
    }

    /// What its silhouettes are shaded with.
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.light = self.light;
        style.palette = self.colors.over(&Palette::named(&self.palette).unwrap_or(style.palette));
        style
            .materials
            .retain(|built_in| self.materials.iter().all(|own| own.name != built_in.name));
        style.materials.extend_from_slice(&self.materials);
        style.zones.retain(|built_in| self.zones.iter().all(|own| own.symbol != built_in.symbol));
        style.zones.extend_from_slice(&self.zones);
        style
    }

    /// The contract with this name, or the first for none.
    ///
    /// # Errors
    /// If there is no such contract. The error points at the name.
    pub fn contract(&self, name: Option<&Word>) -> Result<&Contract, Diagnostic> {
        let found = self
            .contracts
            .iter()
            .find(|contract| name.is_none_or(|name| name.text == contract.name));
        found.ok_or_else(|| {
            let (name, known) = (
                name.cloned().unwrap_or_default(),
                self.contracts.iter().map(|known| &*known.name),
            );
            Diagnostic::unknown("contract", &name.text, known).at(name.origin)
        })
    }

    /// `silhouette` in this project's style, or repainted in the built-in `palette`. On the canvas
    /// of `contract`, it has that one's anchor unless it gives its own.
    ///
    /// # Errors
    /// As for [`Silhouette::resolve`], and if there is no such palette.
    pub fn shade(
        &self,
        silhouette: &Silhouette,
        name: &str,
        contract: &Contract,
        palette: Option<&str>,
    ) -> Result<Sprite, Diagnostic> {
        let mut drawing = silhouette.resolve(&self.style())?;
        drawing.anchor = drawing
            .anchor
            .or((silhouette.rows.size() == contract.canvas).then_some(contract.anchor));
        if let Some(palette) = palette {
            drawing.palette = Palette::named(palette)?;
        }
        let mut sprite = drawing.shade(silhouette.name.as_deref().unwrap_or(name))?;
        sprite.source.iter_mut().for_each(|source| source.palette = palette.map(str::to_lowercase));
        Ok(sprite)
    }
}

impl Request {
    /// A request from its parts.
    pub const fn new(text: String, contract: Option<Word>) -> Self {
        Self { text, contract }
    }
}

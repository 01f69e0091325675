//! Which pixels move together, and about what: what a `.rig` file holds.

use alloc::{format, string::String, vec::Vec};

use super::{BoneRole, Gaze, Prop, Sprite, Stepping, Track};
use crate::math::{Digest, Fx, Point, Size, Vec2, digest};
use crate::sim::{Cell, Side, Word};
use crate::{Diagnostic, Excerpt, state};

state! {
    /// The moving parts of a drawing. Places are in its pixels, counted in edges from the top left.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Rig {
        /// What it is called.
        pub name: String,
        /// The size of the drawing.
        pub size: Size,
        /// The way that the figure was drawn facing.
        pub face: Side,
        /// Parts that share a role and a pivot are one bone.
        pub parts: Vec<Part>,
        /// With none, there are `legs`, which has the root too, and `arms`. `body` has the rest.
        pub tracks: Vec<Track>,
        /// How its feet step when it is live.
        pub stepping: Stepping,
        /// The sprites that its parts name. A `.rig` file holds only their names.
        pub props: Vec<Sprite>,
    }

    /// One piece of a drawing.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Part {
        /// It starts with its [`BoneRole`], if it has one.
        pub name: Word,
        /// The pixels that it claims. Of several parts that claim one, the highest has it.
        pub shape: Option<Shape>,
        /// Parts whose pixels it does not claim.
        pub minus: Vec<Word>,
        /// A part whose picture it borrows, darker, wherever it is hidden. A far arm is like the near one.
        pub like: Option<Word>,
        /// What it turns about.
        pub pivot: Vec2,
        /// Where it points, such as a muzzle. By default its child's pivot, or its far end.
        pub tip: Option<Vec2>,
        /// Higher is nearer the viewer. Of two that are level, the later is.
        pub z: i32,
        /// The part that it hangs from.
        pub parent: Option<Word>,
        /// The least and the most that it turns from how it was drawn, in degrees clockwise.
        pub limit: Option<[Fx; 2]>,
        /// How much of a built-in motion's swing it takes. An arm with a rifle takes about 0.3.
        pub gain: Option<Fx>,
        /// How many seconds its tip trails behind, as a coat's does. 0.1 is typical.
        pub lag: Option<Fx>,
        /// The part that its tip keeps hold of, as the far hand does a rifle.
        pub holds: Option<Word>,
        /// A picture of its own. A part with no picture of any kind is drawn as a plain bar.
        pub prop: Option<Prop>,
        /// It is never drawn, but what hangs from it follows it.
        pub is_virtual: bool,
        /// If not, it follows its parent's stretch with its pivot, and keeps its own size.
        pub inherits_scale: bool,
        /// Its rest pose: degrees clockwise from how it was drawn.
        pub angle: Fx,
        /// Its rest pose: a negative scale mirrors.
        pub scale: Vec2,
        /// What it points at when it is live.
        pub gaze: Option<Gaze>,
    }

    /// An area of a drawing.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Shape {
        /// From `min` up to but not including `max`.
        Box {
            /// The top left pixel.
            min: Point,
            /// Just past the bottom right pixel.
            max: Point,
        },
        /// The pixels whose centres are inside these corners.
        Polygon(Vec<Point>),
    }
}

impl Shape {
    /// The top left pixel of the box around it, and the one just past its bottom right.
    pub fn bounds(&self) -> [Point; 2] {
        match self {
            &Self::Box { min, max } => [min, max],
            Self::Polygon(corners) => [i32::min, i32::max].map(|pick| {
                corners
                    .iter()
                    .copied()
                    .reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
                    .unwrap_or_default()
            }),
        }
    }

    /// Whether it has this pixel. Two polygons that share an edge share no pixel, and leave none out.
    pub fn contains(&self, Cell { column, row }: Cell) -> bool {
        match self {
            Self::Box { min, max } => {
                (min.x..max.x).contains(&column) && (min.y..max.y).contains(&row)
            }
            Self::Polygon(corners) => {
                let crosses = |(&a, &b): (&Point, &Point)| {
                    let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
                    let [x, y, run, rise] =
                        [(column, top.x), (row, top.y), (bottom.x, top.x), (bottom.y, top.y)]
                            .map(|(to, from)| i128::from(to) - i128::from(from));
                    (0..rise).contains(&y) && (2 * x + 1) * rise < (2 * y + 1) * run
                };
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .filter(|&edge| crosses(edge))
                    .count()
                    % 2
                    == 1
            }
        }
    }
}

impl Part {
    /// A part with no parent, at height 0.
    pub fn new(name: &str, shape: Option<Shape>, pivot: Vec2) -> Self {
        Self {
            name: name.into(),
            shape,
            minus: Vec::new(),
            like: None,
            pivot,
            tip: None,
            z: 0,
            parent: None,
            limit: None,
            gain: None,
            lag: None,
            holds: None,
            prop: None,
            is_virtual: false,
            inherits_scale: true,
            angle: Fx::ZERO,
            scale: Vec2::int(1, 1),
            gaze: None,
        }
    }

    /// The role that its name starts with.
    pub fn role(&self) -> Option<BoneRole> {
        BoneRole::of(&self.name.text)
    }

    fn moves_with(&self, other: &Self) -> bool {
        self.pivot == other.pivot
            && (self.name == other.name || self.role().is_some() && self.role() == other.role())
    }
}

impl Rig {
    /// The most parts.
    pub const MAX_PARTS: usize = 256;

    /// The most tracks.
    pub const MAX_TRACKS: usize = 32;

    /// A rig with no parts yet, of a figure that faces right.
    pub fn new(name: impl Into<String>, size: Size) -> Self {
        Self {
            name: name.into(),
            size,
            face: Side::Right,
            parts: Vec::new(),
            tracks: Vec::new(),
            stepping: Stepping::default(),
            props: Vec::new(),
        }
    }

    /// The digest of all but its name.
    pub fn digest(&self) -> Digest {
        digest(&Self { name: String::new(), ..self.clone() })
    }

    /// The position of the first of the parts that are one bone with `part`.
    pub(crate) fn leader(&self, part: usize) -> usize {
        self.parts.iter().position(|other| other.moves_with(&self.parts[part])).unwrap_or(part)
    }

    /// The parts that are one bone with the part at `leader`.
    pub(crate) fn group(&self, leader: usize) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(move |part| part.moves_with(&self.parts[leader]))
    }

    /// The leader of the part called `name`, or else of the first whose role is called that.
    pub(crate) fn find(&self, name: &Word) -> Result<usize, Diagnostic> {
        let by_role = || {
            self.parts.iter().position(|part| {
                part.role().is_some_and(|role| name.text.eq_ignore_ascii_case(role.name()))
            })
        };
        let found = self.parts.iter().position(|part| part.name == *name).or_else(by_role);
        let unknown = || {
            Diagnostic::unknown("part", &name.text, self.parts.iter().map(|part| &*part.name.text))
                .at(name.origin)
        };
        found.map(|part| self.leader(part)).ok_or_else(unknown)
    }

    /// The leader of the bone that the rig says this one hangs from.
    pub(crate) fn parent(&self, leader: usize) -> Option<usize> {
        self.group(leader)
            .filter_map(|part| self.find(part.parent.as_ref()?).ok())
            .find(|&parent| parent != leader)
    }

    /// Checks that its parts make a tree, and that no two tracks share one.
    ///
    /// # Errors
    /// At a name that no part has, at one that two bones have, or at a parent cycle.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let refuse = |name: &Word, problem: &str, fix: &str| {
            Err(Diagnostic::new(format!("`{}` {problem}", Excerpt(&name.text)), fix)
                .at(name.origin))
        };
        if let Some(extra) = self.parts.get(Self::MAX_PARTS) {
            return refuse(
                &extra.name,
                "is one part too many",
                "keep to 256, with polygons instead of many boxes",
            );
        }
        for (number, part) in self.parts.iter().enumerate() {
            part.parent
                .iter()
                .chain(&part.minus)
                .chain(&part.holds)
                .chain(&part.like)
                .try_for_each(|name| self.find(name).map(drop))?;
            if self.parts[..number]
                .iter()
                .any(|earlier| earlier.name == part.name && earlier.pivot != part.pivot)
            {
                return refuse(
                    &part.name,
                    "is given twice, with different pivots",
                    "give both one pivot to make them one part, or rename one",
                );
            }
        }
        let parents: Vec<Option<usize>> = (0..self.parts.len())
            .map(|part| if self.leader(part) == part { self.parent(part) } else { None })
            .collect();
        for (number, part) in self.parts.iter().enumerate() {
            let (Some(named), leader) = (&part.parent, self.leader(number)) else { continue };
            let parent = self.find(named)?;
            let mut ancestors = core::iter::successors(parents[leader], |&above| parents[above])
                .take(self.parts.len());
            if *named == part.name || ancestors.any(|above| above == leader) {
                return refuse(
                    named,
                    &format!("makes a parent cycle through `{}`", Excerpt(&part.name.text)),
                    "remove one `parent`, so that the chain ends at a root",
                );
            } else if parent != leader && Some(parent) != parents[leader] {
                return refuse(
                    named,
                    "is a second parent of parts that share a role and a pivot",
                    "give them one `parent`, or different pivots",
                );
            }
        }
        self.check_tracks()
    }

    /// The leader of a part that a track lists, or `None` for the root.
    pub(crate) fn listed(&self, name: &Word) -> Result<Option<usize>, Diagnostic> {
        (name.text != "root").then(|| self.find(name)).transpose()
    }

    fn check_tracks(&self) -> Result<(), Diagnostic> {
        let refuse = |name: &Word, problem: &str, fix: &str| {
            Err(Diagnostic::new(format!("`{}` {problem}", Excerpt(&name.text)), fix)
                .at(name.origin))
        };
        let mut owned = Vec::new();
        for (number, track) in self.tracks.iter().enumerate() {
            if number == Self::MAX_TRACKS
                || self.tracks[..number].iter().any(|earlier| earlier.name == track.name)
            {
                return refuse(
                    &track.name,
                    "is given twice, or is one track too many",
                    "keep to 32, each with its own name",
                );
            }
            for name in &track.parts {
                if owned.contains(&self.listed(name)?) {
                    return refuse(
                        name,
                        "is in two tracks",
                        "keep it in one: tracks own disjoint bones",
                    );
                }
                owned.push(self.listed(name)?);
            }
        }
        Ok(())
    }
}

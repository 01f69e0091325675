//! The part of the world that a canvas shows.

use super::Rect;
use crate::math::{Aabb, Fx, Point, Size, Vec2};
use crate::sim::{Behaviours, EntityState, World};

/// Turns positions in the world into pixels on a canvas, and back.
///
/// The view's corner is rounded to a whole pixel first, so things that stand still in the world
/// never shimmer against each other.
///
/// ```
/// use ressort_core::{prelude::*, view::Camera};
///
/// let mut camera = Camera::new(Size::new(640, 360));
/// (camera.centre, camera.zoom) = (Vec2::int(1000, 500), fx!(2));
/// assert_eq!(camera.to_canvas(Vec2::int(1010, 500)), Point::new(340, 180));
/// assert_eq!(camera.to_world(Point::new(340, 180)), Vec2::int(1010, 500));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Camera {
    /// The position in the middle of the canvas.
    pub centre: Vec2,
    /// Pixels on the canvas for each pixel of the world.
    pub zoom: Fx,
    /// The size of the canvas.
    pub size: Size,
    /// How far its target can stray from the middle before it follows, in world pixels.
    pub slack: Vec2,
    /// The share of the remaining distance that it covers in each step, from 0 to 1.
    pub ease: Fx,
}

impl Camera {
    /// A camera that shows the world's top left corner, unzoomed.
    pub fn new(size: Size) -> Self {
        let centre = Vec2::from(size.corner()) / 2;
        Self { centre, zoom: Fx::ONE, size, slack: Vec2::int(16, 24), ease: Fx::ratio(1, 6) }
    }

    /// Moves one step toward `target`.
    pub fn follow(&mut self, target: Vec2) {
        let away = target - self.centre;
        self.centre += (away - away.zip(self.slack, Fx::within)) * self.ease;
    }

    /// Shows nothing outside `bounds`. Where they are smaller than the view, it is centred across
    /// them and shares their bottom edge.
    pub fn keep_within(&mut self, bounds: Aabb) {
        let half = self.half_view();
        let inner = bounds.grown(-half);
        let x = self.centre.x.clamp(inner.min.x, inner.max.x);
        self.centre.x = if inner.min.x <= inner.max.x { x } else { bounds.centre().x };
        self.centre.y = self.centre.y.max(inner.min.y).min(inner.max.y);
    }

    /// Follows the middle of the world's `camtarget` entities for one step, within its map.
    pub fn track<Role: EntityState>(&mut self, world: &World<Role>) {
        let targets = world.with(Behaviours::CAMTARGET).map(|target| target.bounds());
        if let Some(all) = targets.reduce(|all, next| all.union(&next)) {
            self.follow(all.centre());
        }
        if let Some(map) = world.map().bounds() {
            self.keep_within(map);
            if world.map().is_top_down() && map.size().y < self.half_view().y * 2 {
                self.centre.y = map.centre().y;
            }
        }
    }

    /// Goes at once to where [`track`](Self::track) is heading.
    pub fn snap<Role: EntityState>(&mut self, world: &World<Role>) {
        let mut rigid = Self { slack: Vec2::ZERO, ease: Fx::ONE, ..*self };
        rigid.track(world);
        self.centre = rigid.centre;
    }

    /// Shows all the height of `area` within the rows of `frame`, with its bottom on the frame's, and
    /// at a zoom of `closest` or less. Across, it follows the area's middle.
    ///
    /// It backs away at once, so nothing ever leaves the frame, and closes in at its `ease`.
    pub fn frame(&mut self, area: Aabb, frame: Rect, closest: Fx) {
        let fitting = (Fx::int(frame.extent().y) / area.size().y.max(Fx::ONE)).min(closest);
        self.zoom = self.zoom.lerp(fitting, self.ease).min(fitting).max(Fx::EPSILON);
        let below = Fx::int(frame.max.y) - Fx::ratio(self.size.corner().y, 2);
        self.centre = Vec2::new(area.centre().x, area.max.y - below / self.zoom);
    }

    /// The camera for scenery that stands behind the world, in true perspective at any zoom. `depth`
    /// is as a [`Layer`](crate::sim::Layer)'s, and what is infinitely far is at the row `horizon`.
    #[must_use]
    pub fn behind(&self, depth: Fx, horizon: i32) -> Self {
        let nearness = Fx::ONE - depth.clamp(Fx::ZERO, Fx::ratio(999, 1000));
        let zoom = self
            .zoom
            .mul_div(nearness, nearness + self.zoom * (Fx::ONE - nearness))
            .max(Fx::EPSILON);
        let below = Fx::int(horizon) - Fx::ratio(self.size.corner().y, 2);
        Self { centre: self.centre + Vec2::down(below / self.zoom - below / zoom), zoom, ..*self }
    }

    fn half_view(&self) -> Vec2 {
        Vec2::from(self.size.corner()) / (self.zoom * 2)
    }

    /// How far the canvas's top left corner is from the world's, in canvas pixels.
    pub fn scroll(&self) -> Point {
        ((self.centre - self.half_view()) * self.zoom).round()
    }

    /// The part of the world in view.
    pub fn visible(&self) -> Aabb {
        Aabb { min: self.to_world(Point::ZERO), max: self.to_world(self.size.corner()) }
    }

    /// Where a position in the world is on the canvas.
    pub fn to_canvas(&self, position: Vec2) -> Point {
        (position * self.zoom).round() - self.scroll()
    }

    /// Where a box in the world is on the canvas. Neighbouring boxes leave no gap.
    pub fn rect(&self, area: Aabb) -> Rect {
        Rect { min: self.to_canvas(area.min), max: self.to_canvas(area.max) }
    }

    /// The position in the world that a pixel of the canvas shows.
    pub fn to_world(&self, pixel: Point) -> Vec2 {
        Vec2::from(pixel + self.scroll()) / self.zoom
    }
}

#[cfg(feature = "audio")]
impl crate::audio::Listener {
    /// Hears all that `camera` shows in full, and fades out what is up to a screen beyond it.
    pub fn of(camera: &Camera) -> Self {
        let near = camera.visible().size().x / 2;
        Self::new(camera.centre, near, near * 3)
    }
}

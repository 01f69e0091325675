//! Measuring a character by playing it.

use super::{Effect, Intent, Legs, Platformer};
use crate::math::{Fx, Seed, Vec2};
use crate::sim::{Behaviours, EntityId, Events, Kind, Scene, Template, World};

/// Half the side of the block that it runs on, whose top right corner is at 0,0. Nothing past it is measured.
const BLOCK: i32 = 1024;
/// The most steps of a run-up, and of a flight.
const LONGEST: u32 = 1200;

/// What a [`Platformer`] can do at best, in whole pixels. A player needs some to spare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// The highest ledge that it gets onto, with no help from a wall.
    pub ledge: i32,
    /// How high its shortest tap of jump goes.
    pub hop: i32,
    /// The widest gap that it crosses between two floors of one height.
    pub gap: i32,
    /// It gains height by jumping from one wall again and again, so no wall is too high.
    pub climbs_walls: bool,
}

/// When it presses what, in steps from the one in which it would run off the block.
#[derive(Clone, Copy)]
struct Timing {
    jump: u32,
    /// From each jump to the next.
    again: u32,
    dash: u32,
}

#[derive(Clone)]
struct Trial {
    world: World<()>,
    body: EntityId,
    legs: Legs,
}

impl Trial {
    fn new(half: Vec2, feet: Vec2) -> Option<Self> {
        let mut world = World::new(&Scene::new(""), Seed(0)).ok()?;
        let block = Template::new(Kind(0), Vec2::int(BLOCK, BLOCK), Behaviours::SOLID);
        world.spawn(&block, Vec2::int(-BLOCK, BLOCK), ()).ok()?;
        let body = Template::new(Kind(1), half, Behaviours::GRAVITY | Behaviours::COLLIDER);
        let body = world.spawn(&body, feet - Vec2::down(half.y), ()).ok()?;
        Some(Self { world, body, legs: Legs::default() })
    }

    /// Where its feet are after one more step.
    fn step(&mut self, moves: &Platformer, intent: Intent) -> Vec2 {
        moves.step(
            &mut self.legs,
            &mut self.world,
            self.body,
            intent,
            &mut Events::<Effect>::new(),
        );
        self.world.move_bodies();
        self.world.get(self.body).map_or(Vec2::ZERO, |it| it.feet())
    }

    /// Runs right, and gives the farthest and the highest that its feet are while they are not below the block's top.
    fn leap(mut self, moves: &Platformer, timing: Timing, holds_jump: bool) -> Vec2 {
        let (mut best, mut intent) =
            (Vec2::int(-BLOCK, 0), Intent { holds_jump, ..Intent::default() });
        let last = timing.dash.max(timing.jump + timing.again * u32::from(moves.air_jumps));
        intent.way.x = 1;
        for step in 0..LONGEST {
            intent.jumps = step.checked_sub(timing.jump).is_some_and(|it| {
                it % timing.again == 0 && it / timing.again <= u32::from(moves.air_jumps)
            });
            (intent.dashes, intent.holds_jump) = (step == timing.dash, holds_jump || intent.jumps);
            let feet = self.step(moves, intent);
            if feet.y <= Fx::ZERO {
                best = Vec2::new(best.x.max(feet.x), best.y.min(feet.y));
            } else if step > last && self.legs.doing != super::legs::Doing::Rising {
                break;
            }
        }
        best
    }
}

impl Platformer {
    /// Plays a body of this `half` size through many timings of its moves, and gives the best that it did.
    pub fn reach(&self, half: Vec2) -> Reach {
        self.measure(half).unwrap_or_default()
    }

    fn measure(&self, half: Vec2) -> Option<Reach> {
        let (plain, mut right) =
            (Self { wall_jump: None, wall_slide: None, ..*self }, Intent::default());
        right.way.x = 1;
        let mut brink = Trial::new(half, Vec2::int(-BLOCK / 4, 0))?;
        for _ in 0..LONGEST {
            if brink.clone().step(&plain, right).x >= half.x {
                break;
            }
            brink.step(&plain, right);
        }
        let (flight, dashes) = (4 * u32::from(self.jump_time) + 8, self.dash.is_some());
        let leap = |timing| brink.clone().leap(&plain, timing, true);
        // Each press is moved through all its timings in turn, until none does better.
        let best = |score: &dyn Fn(Vec2) -> Fx| {
            let mut timing = Timing {
                jump: 0,
                again: self.jump_time.max(1).into(),
                dash: if dashes { self.jump_time.into() } else { 0 },
            };
            for _ in 0..3 {
                let jumps =
                    (0..=u32::from(self.coyote_time) + 2).map(|jump| Timing { jump, ..timing });
                timing = jumps.max_by_key(|&it| score(leap(it)))?;
                let agains = (1..=if self.air_jumps > 0 { flight } else { 1 })
                    .map(|again| Timing { again, ..timing });
                timing = agains.max_by_key(|&it| score(leap(it)))?;
                let dashes =
                    (0..=if dashes { 2 * flight } else { 0 }).map(|dash| Timing { dash, ..timing });
                timing = dashes.max_by_key(|&it| score(leap(it)))?;
            }
            Some(score(leap(timing)))
        };
        let tap = brink.clone().leap(
            &Self { air_jumps: 0, dash: None, ..plain },
            Timing { jump: 0, again: 1, dash: 0 },
            false,
        );
        Some(Reach {
            ledge: best(&|it| -it.y)?.floor(),
            hop: (-tap.y).floor(),
            // It has crossed once any of its box is over the far floor.
            gap: (best(&|it| it.x)? + half.x).ceil() - 1,
            climbs_walls: self.wall_jump.is_some() && self.climbs(half)?,
        })
    }

    /// Whether it ends up higher than it began, if it leans on the block's side and jumps whenever it has begun to slide.
    fn climbs(&self, half: Vec2) -> Option<bool> {
        let start = Vec2::new(half.x, Fx::int(BLOCK));
        let (mut trial, mut intent) =
            (Trial::new(half, start)?, Intent { holds_jump: true, ..Intent::default() });
        intent.way.x = -1;
        let mut feet = start;
        for _ in 0..LONGEST {
            intent.jumps = feet.x == half.x && trial.world.get(trial.body)?.velocity.y >= Fx::ZERO;
            feet = trial.step(self, intent);
        }
        Some(feet.y < start.y - self.jump_height * 2)
    }
}

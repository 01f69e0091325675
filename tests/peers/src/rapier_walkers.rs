//! rapier2d: its character controller for walking, and a world of bodies for rolling back.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::course::{Course, GRAVITY, HALF, MOST_FALL, SPEED, TILE, Work};
use crate::mixed::{DECK, HILL, Mixed, PACE, Platform};

/// The map, with each run of solid tiles in a row as one box.
pub fn map(course: &Course) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.length_unit = TILE;
    world.gravity = Vector::new(0.0, GRAVITY * 3600.0);
    for (row, cells) in course.solid.chunks(course.columns).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            let half = run.len() as f32 / 2.0;
            let middle = Vector::new(column as f32 + half, row as f32 + 0.5) * TILE;
            if run[0] {
                world.insert_collider(
                    ColliderBuilder::cuboid(half * TILE, TILE / 2.0).translation(middle),
                    None,
                );
            }
            column += run.len();
        }
    }
    world.step();
    world
}

struct Walker {
    at: Vector,
    velocity: Vector,
}

impl Walker {
    fn new(at: [f32; 2], right: bool) -> Self {
        Self {
            at: Vector::from(at),
            velocity: Vector::new(if right { SPEED } else { -SPEED }, 0.0),
        }
    }

    /// Walks a step along ground of this `gradient`, and returns whether it has turned at a wall.
    fn step(
        &mut self,
        controller: &KinematicCharacterController,
        queries: &QueryPipeline<'_>,
        gradient: f32,
    ) -> bool {
        let Self { at, velocity } = self;
        velocity.y = (velocity.y + GRAVITY).min(MOST_FALL);
        let (shape, mut is_walled) = (Cuboid::new(Vector::from(HALF)), false);
        let by = if gradient == 0.0 {
            *velocity
        } else {
            Vector::new(velocity.x, velocity.x * gradient)
        };
        let moved = controller.move_shape(
            1.0 / 60.0,
            queries,
            &shape,
            &Pose::from_translation(*at),
            by,
            |it| {
                is_walled |= it.hit.normal1.x * velocity.x.signum() < -0.9;
            },
        );
        *at += moved.translation;
        velocity.y = if moved.grounded || gradient != 0.0 { 0.0 } else { velocity.y };
        velocity.x = if is_walled { -velocity.x } else { velocity.x };
        is_walled
    }
}

fn controller() -> KinematicCharacterController {
    KinematicCharacterController {
        up: Vector::new(0.0, -1.0),
        offset: CharacterLength::Absolute(0.1),
        snap_to_ground: None,
        ..Default::default()
    }
}

fn work<'a>(turns: u64, walkers: impl Iterator<Item = &'a Walker>) -> Work {
    let depths = Vec::from_iter(walkers.map(|it| f64::from(it.at.y)));
    Work { turns, depth: depths.iter().sum::<f64>() / depths.len() as f64, hits: 0 }
}

/// The walkers hit only the map, so they need no bodies and the world needs no step.
pub fn walk(world: &PhysicsWorld, course: &Course, steps: usize) -> Work {
    let (controller, queries, mut turns) = (controller(), world.query_pipeline(), 0);
    let mut walkers =
        Vec::from_iter(course.walkers.iter().map(|it| Walker::new(Course::centre(it.0), it.1)));
    for _ in 0..steps {
        walkers.iter_mut().for_each(|it| turns += u64::from(it.step(&controller, &queries, 0.0)));
    }
    work(turns, walkers.iter())
}

/// Each hill is one triangle, and the platforms are bare colliders. The game takes each rider along itself, and steers each climber
/// along its slope, which it knows for nothing. It gives the work of those on plain floors, on hills and on platforms.
pub fn walk_mixed(mixed: &Mixed, steps: usize) -> [Work; 3] {
    let mut world = map(&mixed.course);
    for &[column, row] in &mixed.hills {
        let (foot, rise) =
            (Vector::new(column as f32, row as f32 + 1.0) * TILE, HILL as f32 * TILE);
        world.insert_collider(
            ColliderBuilder::triangle(
                foot,
                foot + Vector::new(rise, -rise),
                foot + Vector::new(2.0 * rise, 0.0),
            ),
            None,
        );
    }
    let deck = |it: &Platform| {
        ColliderBuilder::cuboid(DECK[0], DECK[1]).translation(Vector::from(it.centre(0)))
    };
    let decks =
        Vec::from_iter(mixed.platforms.iter().map(|it| world.insert_collider(deck(it), None)));
    let on_deck = |[x, y]: [f32; 2]| {
        Mixed::RIDERS.map(|off| Walker::new([x + off, y - DECK[1] - HALF[1] - 0.1], off < 0.0))
    };
    let mut riders = Vec::from_iter(mixed.platforms.iter().map(|it| on_deck(it.centre(0))));
    let [mut plain, mut climbers] = [&mixed.course.walkers, &mixed.climbers]
        .map(|all| Vec::from_iter(all.iter().map(|it| Walker::new(Course::centre(it.0), it.1))));
    let steep = 50_f32.to_radians();
    let hilly = KinematicCharacterController {
        max_slope_climb_angle: steep,
        min_slope_slide_angle: steep,
        snap_to_ground: Some(CharacterLength::Absolute(4.0)),
        ..controller()
    };
    let (level, mut turns) = (controller(), [0; 3]);
    for step in 0..steps {
        for ((platform, &deck), riders) in mixed.platforms.iter().zip(&decks).zip(&mut riders) {
            let [from, to] = [step, step + 1].map(|it| Vector::from(platform.centre(it)));
            world.colliders[deck].set_translation(to);
            riders.iter_mut().for_each(|it| it.at += to - from);
        }
        world.step();
        let queries = world.query_pipeline();
        plain.iter_mut().for_each(|it| turns[0] += u64::from(it.step(&level, &queries, 0.0)));
        for walker in &mut climbers {
            let gradient =
                Mixed::gradient(walker.at.x + walker.velocity.x / 2.0, walker.at.y + HALF[1]);
            turns[1] += u64::from(walker.step(&hilly, &queries, gradient));
        }
        for rider in riders.iter_mut().flatten() {
            rider.step(&level, &queries, 0.0);
            if (step + 1).is_multiple_of(PACE) {
                (rider.velocity.x, turns[2]) = (-rider.velocity.x, turns[2] + 1);
            }
        }
    }
    [
        work(turns[0], plain.iter()),
        work(turns[1], climbers.iter()),
        work(turns[2], riders.iter().flatten()),
    ]
}

/// All that a step of rapier reads. Its pipelines are only working memory.
#[derive(Clone)]
#[allow(dead_code, reason = "copying them is the work")]
pub struct Snapshot(IslandManager, BroadPhaseBvh, NarrowPhase, RigidBodySet, ColliderSet);

impl Snapshot {
    /// The walkers as bodies that have settled on the map.
    pub fn settled(course: &Course) -> Self {
        let mut world = map(course);
        let apart =
            InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(Group::GROUP_2);
        for &(cell, right) in &course.walkers {
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::from(Course::centre(cell)))
                .linvel(Vector::new(if right { SPEED } else { -SPEED } * 60.0, 0.0))
                .lock_rotations();
            world.insert(
                body,
                ColliderBuilder::cuboid(HALF[0], HALF[1]).friction(0.0).collision_groups(apart),
            );
        }
        (0..60).for_each(|_| world.step());
        Self(world.islands, world.broad_phase, world.narrow_phase, world.bodies, world.colliders)
    }

    /// Of the bodies' places and speeds alone, which is less than ours covers.
    pub fn checksum(&self, bytes: &mut Vec<u8>) -> u64 {
        bytes.clear();
        for (_, body) in self.3.iter() {
            let (at, velocity) = (body.translation(), body.linvel());
            bytes.extend([at.x, at.y, velocity.x, velocity.y].map(f32::to_le_bytes).as_flattened());
        }
        xxh3_64(bytes)
    }
}

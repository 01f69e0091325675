//! rapier2d: its character controller for walking, and a world of bodies for rolling back.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::course::{Course, GRAVITY, HALF, MOST_FALL, SPEED, TILE, Work};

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

/// The walkers hit only the map, so they need no bodies and the world needs no step.
pub fn walk(world: &PhysicsWorld, course: &Course, steps: usize) -> Work {
    let controller = KinematicCharacterController {
        up: Vector::new(0.0, -1.0),
        offset: CharacterLength::Absolute(0.1),
        snap_to_ground: None,
        ..Default::default()
    };
    let (shape, queries, mut turns) = (Cuboid::new(Vector::from(HALF)), world.query_pipeline(), 0);
    let start = |&(cell, right): &([usize; 2], bool)| {
        (Vector::from(Course::centre(cell)), Vector::new(if right { SPEED } else { -SPEED }, 0.0))
    };
    let mut walkers: Vec<(Vector, Vector)> = course.walkers.iter().map(start).collect();
    for _ in 0..steps {
        for (at, velocity) in &mut walkers {
            velocity.y = (velocity.y + GRAVITY).min(MOST_FALL);
            let mut is_walled = false;
            let moved = controller.move_shape(
                1.0 / 60.0,
                &queries,
                &shape,
                &Pose::from_translation(*at),
                *velocity,
                |it| {
                    is_walled |= it.hit.normal1.x * velocity.x.signum() < -0.9;
                },
            );
            *at += moved.translation;
            velocity.y = if moved.grounded { 0.0 } else { velocity.y };
            if is_walled {
                (velocity.x, turns) = (-velocity.x, turns + 1);
            }
        }
    }
    Work {
        turns,
        depth: walkers.iter().map(|it| f64::from(it.0.y)).sum::<f64>() / walkers.len() as f64,
    }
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

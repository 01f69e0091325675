//! Bullets, grenades and blasts, from the muzzle to whatever they meet.

use ressort_core::prelude::*;
use ressort_core::sim::EntityMut;

use super::cast::{self, ACTOR, BULLET, GRENADE, HURTBOX, NEST, PHOENIX, SHOT};
use super::tuning::{self, Gun};
use super::{Battlefield, Body, Event, Mood, Part, Player, Role, Weapon};

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Bullet {
        /// An enemy's has none.
        pub(crate) weapon: Option<Weapon>,
        pub(crate) age: u16,
        life: u16,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Grenade {
        pub(crate) fuse: u16,
        /// Its velocity before the mover stopped it, in quarters of a pixel a step.
        swing: Point,
    }
}

/// Shots start inside the shooter's own box, so none can start on the far side of a wall.
pub(crate) fn muzzle(shooter: &Body) -> Vec2 {
    shooter.centre() - Vec2::down(shooter.half().y / 2)
}

pub(super) fn fire(
    world: &mut Battlefield,
    shooter: &Body,
    gun: &Gun,
    aim: Angle,
    weapon: Option<Weapon>,
    events: &mut Events<Event>,
) {
    let from = muzzle(shooter);
    for &degrees in gun.spread {
        let mut velocity = Vec2::polar(aim + Angle::degrees(degrees), gun.speed);
        let (kind, flight, part) = if weapon == Some(Weapon::Grenade) {
            velocity.y -= tuning::LOB;
            let grenade = Grenade { fuse: gun.life, swing: (velocity * 4).round() };
            (GRENADE, Behaviours::GRAVITY, Part::Grenade(grenade))
        } else {
            (
                BULLET,
                Behaviours::PROJECTILE,
                Part::Bullet(Bullet { weapon, age: 0, life: gun.life }),
            )
        };
        let shape = Template::new(kind, tuning::BULLET_HALF, Behaviours::COLLIDER | flight | SHOT);
        if world.spawn(&shape.moving(velocity), from, Role(part)).is_err() {
            events.push(Event::Ricochet(from));
        }
    }
    if matches!(weapon, Some(Weapon::Shotgun | Weapon::Magnum)) {
        events.shake(1);
    }
    events.push(Event::Fired(from, aim, shooter.id(), weapon));
}

/// Lands the shots that have met something, and retires the spent ones. With no `player`, hostile
/// bullets fly on.
pub(super) fn resolve(
    world: &mut Battlefield,
    mut player: Option<&mut Player>,
    events: &mut Events<Event>,
) {
    world.sweep(SHOT, |world, shot| match shot.role.0 {
        Part::Bullet(bullet) => bullet.fly(world, &shot, player.as_deref_mut(), events),
        Part::Grenade(grenade) => grenade.fly(world, &shot, events),
        _ => {}
    });
}

/// A solid target stops a shot at its surface, so touching counts.
fn reach(shot: &Body) -> Aabb {
    shot.bounds().grown(Vec2::new(Fx::EPSILON, Fx::EPSILON))
}

fn is_target(body: &Body) -> bool {
    body.has(HURTBOX) && !body.has(ACTOR) && body.hp > 0
}

/// Calls `strike` on each target in `area`, in index order, until it says to stop.
fn for_targets(
    world: &mut Battlefield,
    area: Aabb,
    mut strike: impl FnMut(&mut EntityMut<Role>) -> bool,
) {
    let mut last = None;
    loop {
        let is_next = |other: &&Body| is_target(other) && Some(other.id()) > last;
        last = world.overlapping(area, HURTBOX).find(is_next).map(Body::id);
        if !last.and_then(|id| world.get_mut(id)).is_some_and(&mut strike) {
            return;
        }
    }
}

impl Bullet {
    fn fly(
        self,
        world: &mut Battlefield,
        shot: &Body,
        player: Option<&mut Player>,
        events: &mut Events<Event>,
    ) {
        let is_spent = match (self.weapon, player) {
            (Some(weapon), _) => self.strike(world, shot, weapon, events),
            (None, Some(player)) => {
                let hits =
                    world.get(player.id).is_some_and(|it| it.bounds().overlaps(&reach(shot)));
                if hits {
                    player.hurt(world, tuning::BULLET_DAMAGE, events);
                }
                hits
            }
            (None, None) => false,
        };
        let is_stopped = shot.touches(Contacts::BLOCKED);
        if is_stopped && !is_spent {
            events.push(Event::Ricochet(shot.centre()));
        }
        if is_spent || is_stopped || self.age + 1 >= self.life {
            world.despawn(shot.id());
        } else {
            cast::recast(world, shot.id(), Part::Bullet(Self { age: self.age + 1, ..self }));
        }
    }

    /// Returns whether the bullet is spent.
    fn strike(
        self,
        world: &mut Battlefield,
        shot: &Body,
        weapon: Weapon,
        events: &mut Events<Event>,
    ) -> bool {
        let (pierces, mut is_spent) = (weapon == Weapon::Magnum, false);
        for_targets(world, reach(shot), |target| {
            // What pierces hurts only on its way in.
            let before = reach(shot).shifted(target.velocity - shot.velocity);
            let is_inside =
                self.age > 0 && !target.has(Behaviours::SOLID) && before.overlaps(&target.bounds());
            if if pierces { is_inside } else { target.kind == NEST } {
                return true;
            }
            target.hp -= weapon.gun().damage;
            events.push(Event::Hurt(shot.centre(), target.id()));
            if let Part::Enemy(enemy) = &mut target.role.0
                && weapon == Weapon::Shotgun
                && target.kind != PHOENIX
            {
                enemy.feel(Mood::Stunned, tuning::STUN);
                target.velocity.x = tuning::KNOCKBACK * shot.velocity.x.signum();
            }
            is_spent = !pierces;
            pierces
        });
        is_spent
    }
}

impl Grenade {
    fn fly(self, world: &mut Battlefield, shot: &Body, events: &mut Events<Event>) {
        if self.fuse == 0 || world.overlapping(reach(shot), HURTBOX).any(is_target) {
            world.despawn(shot.id());
            return blast(world, shot.centre(), events);
        }
        let (before, mut velocity) = (Vec2::from(self.swing) / 4, shot.velocity);
        if shot.touches(Contacts::WALL) {
            velocity.x = -before.x * tuning::BOUNCE;
        }
        if shot.grounded() {
            velocity.x *= tuning::ROLL;
        }
        if shot.grounded() && before.y > tuning::LEAST_BOUNCE {
            velocity.y = -before.y * tuning::BOUNCE;
            events.push(Event::Ricochet(shot.centre()));
        }
        if let Some(row) = world.get_mut(shot.id()) {
            let grenade = Self { fuse: self.fuse - 1, swing: (velocity * 4).round() };
            (row.velocity, row.role) = (velocity, Role(Part::Grenade(grenade)));
        }
    }
}

pub(super) fn is_in_blast(centre: Vec2, body: &Body) -> bool {
    (body.bounds().nearest(centre) - centre).length() <= tuning::BLAST_RADIUS
}

/// Hurts every target around `centre`, whatever lies between.
pub(super) fn blast(world: &mut Battlefield, centre: Vec2, events: &mut Events<Event>) {
    events.push(Event::Blast(centre));
    events.shake(4);
    for_targets(world, Aabb::around(centre, Vec2::int(1, 1) * tuning::BLAST_RADIUS), |target| {
        if is_in_blast(centre, &target.copied()) {
            target.hp -= tuning::GRENADE.damage;
            events.push(Event::Hurt(target.centre(), target.id()));
        }
        true
    });
}

//! Every number that decides how the game feels. Speeds are in pixels a step, and times in steps.

use ressort_core::prelude::*;
use ressort_core::sim::JumpRules;

pub(crate) const LIVES: u8 = 3;
pub(crate) const MOST_LIVES: u8 = 99;
pub(crate) const CONTINUES: u8 = 2;
/// How long a continue is on offer, and how much of that passes before a press counts.
pub(crate) const OFFER: u16 = 600;
pub(crate) const OFFER_PAUSE: u16 = 30;

pub(crate) const RUN_SPEED: Fx = fx!(2.5);
pub(crate) const RUN_ACCELERATION: Fx = fx!(0.625);
pub(crate) const CLIMB_SPEED: Fx = fx!(1.75);
/// What leaning adds to a swing on a rope.
pub(crate) const SWING_ACCELERATION: Fx = fx!(0.0625);

/// The share of its height that the player has when it ducks.
pub(crate) const DUCKED: Fx = fx!(0.625);
/// A fall that is faster than this is heard.
pub(crate) const HARD_LANDING: Fx = fx!(5);
pub(crate) const ROPE_SLIDE: Fx = fx!(0.625);
pub(crate) const CHOPPER_LEAVING: Vec2 = Vec2::int(3, -2);
pub(crate) const CHOPPER_THRUST: Fx = fx!(0.03125);

/// In pixels a second squared, as a scene gives it.
pub(crate) const LEAST_GRAVITY: Fx = fx!(100);
/// Jumps are in tiles, so they hold whatever a scene's gravity.
pub(crate) const LEAP_HEIGHT: Fx = fx!(3.5);
pub(crate) const HOP_HEIGHT: Fx = fx!(1.375);
pub(crate) const HOP_LENGTH: Fx = fx!(3);
/// The jump is stiff on purpose. A leap steers just enough to get onto the ledge beside it.
pub(crate) const LEAP_STEERING: Fx = fx!(0.5);
pub(crate) const HOP_STEERING: Fx = fx!(0.125);
pub(crate) const JUMP_RULES: JumpRules = JumpRules::new(3, 4);

pub(crate) const BULLET_DAMAGE: i32 = 10;
pub(crate) const TOUCH_DAMAGE: i32 = 15;
pub(crate) const HAZARD_DAMAGE: i32 = 20;
pub(crate) const BARREL_DAMAGE: i32 = 30;
pub(crate) const MEDKIT: i32 = 40;
/// How long nothing can hurt the player after a hit, and after coming back.
pub(crate) const SAFE_AFTER_HIT: u16 = 60;
pub(crate) const SAFE_AFTER_RETURN: u16 = 120;
pub(crate) const TIME_DOWN: u16 = 90;
/// How many tiles upward the player looks for room to come back in, under rules 1.
pub(crate) const RETURN_HEADROOM: i32 = 8;

pub(crate) const BULLET_HALF: Vec2 = Vec2::int(2, 2);

/// What one pull of a trigger does.
pub(crate) struct Gun {
    /// Each bullet's angle from the aim, in degrees.
    pub(crate) spread: &'static [i32],
    pub(crate) speed: Fx,
    pub(crate) life: u16,
    pub(crate) reload: u16,
    /// To an enemy.
    pub(crate) damage: i32,
}

pub(crate) const PISTOL: Gun = Gun { spread: &[0], speed: fx!(9), life: 26, reload: 12, damage: 1 };
pub(crate) const SHOTGUN: Gun =
    Gun { spread: &[-10, -5, 0, 5, 10], speed: fx!(9), life: 14, reload: 30, ..PISTOL };
pub(crate) const MAGNUM: Gun = Gun { speed: fx!(14), life: 20, reload: 28, damage: 4, ..PISTOL };
pub(crate) const GRENADE: Gun = Gun { speed: fx!(4), life: 55, reload: 40, damage: 8, ..PISTOL };
const RIFLE: Gun = Gun { speed: fx!(3.5), life: 80, ..PISTOL };

pub(crate) const BOX_OF_SHELLS: u8 = 12;
pub(crate) const BOX_OF_ROUNDS: u8 = 8;
pub(crate) const BOX_OF_GRENADES: u8 = 4;
pub(crate) const MOST_AMMUNITION: u8 = 99;

/// What a throw adds upward, and what is kept of a grenade's speed in a bounce and in a step's roll.
pub(crate) const LOB: Fx = fx!(5.5);
pub(crate) const BOUNCE: Fx = fx!(0.4375);
pub(crate) const ROLL: Fx = fx!(0.75);
pub(crate) const LEAST_BOUNCE: Fx = fx!(2);
pub(crate) const BLAST_RADIUS: Fx = fx!(48);
pub(crate) const STUN: u16 = 36;
pub(crate) const KNOCKBACK: Fx = fx!(2.5);

/// How one kind of enemy fights.
pub(crate) struct Temper {
    /// How far it sees along its floor, and above or below it. None sees beyond the picture.
    pub(crate) sight: Vec2,
    /// How long it shows that it is about to attack.
    pub(crate) warning: u16,
    /// It rests for this long after an attack, or up to twice that.
    pub(crate) rest: u16,
    pub(crate) gun: Option<&'static Gun>,
}

pub(crate) const GUNNER: Temper =
    Temper { sight: Vec2::int(184, 100), warning: 36, rest: 50, gun: Some(&RIFLE) };
pub(crate) const CHARGER: Temper =
    Temper { sight: Vec2::int(168, 24), warning: 28, rest: 36, gun: None };
pub(crate) const DRONE: Temper = Temper {
    sight: Vec2::int(184, 116),
    warning: 44,
    rest: 70,
    gun: Some(&Gun { speed: fx!(2.5), ..RIFLE }),
};
pub(crate) const PHOENIX: Temper =
    Temper { warning: 30, rest: 30, gun: Some(&Gun { spread: &[-12, 0, 12], ..RIFLE }), ..GUNNER };

/// An enemy that is farther from the player than this stands still.
pub(crate) const AWAKE: Vec2 = Vec2::int(320, 200);
pub(crate) const PATROL_SPEED: Fx = fx!(0.75);
pub(crate) const ENEMY_ACCELERATION: Fx = fx!(0.5);
pub(crate) const CHARGE_SPEED: Fx = fx!(3.5);
pub(crate) const CHARGE: u16 = 70;
pub(crate) const BRAKING_ROOM: Fx = fx!(12);
pub(crate) const DRONE_SPEED: Fx = fx!(1.5);
pub(crate) const DRONE_THRUST: Fx = fx!(0.125);
/// How far above the player a drone keeps, and how far to the side.
pub(crate) const DRONE_PERCH: Fx = fx!(60);
pub(crate) const TAUNT: u16 = 100;
pub(crate) const PHOENIX_DISTANCE: Fx = fx!(130);
/// The longest that Phoenix runs, and then falls.
pub(crate) const FLIGHT: u16 = 180;
pub(crate) const DIVE_HEIGHT: Fx = fx!(56);

pub(crate) const NEST_CAP: u8 = 2;
pub(crate) const NEST_EVERY: u16 = 240;
pub(crate) const NEST_WARNING: u16 = 45;
/// A nest works while the player is within the first of these, and outside the second.
pub(crate) const NEST_RANGE: Vec2 = Vec2::int(240, 100);
pub(crate) const NEST_SHYNESS: Vec2 = Vec2::int(48, 40);

pub(crate) const KILL_SCORE: u32 = 100;
pub(crate) const NEST_SCORE: u32 = 300;
pub(crate) const PHOENIX_SCORE: u32 = 2000;
pub(crate) const HOSTAGE_SCORE: u32 = 500;
pub(crate) const SCORE_FOR_EACH_LIFE: u32 = 1000;

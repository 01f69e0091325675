//! The task of rigging, and a motion in words.

use alloc::string::String;
use alloc::{format, vec::Vec};

use super::tone_map;
use crate::Excerpt;
use crate::art::{BoneRole, Channel, MannerField, Motion, Move, Sprite};
use crate::math::Fx;

/// All that somebody needs in order to rig `sprite` for `kind`, or as a vehicle for none.
pub fn rigging_brief(sprite: &Sprite, kind: Option<Move>) -> String {
    let need = match kind {
        Some(Move::Walk | Move::Run | Move::Jump | Move::Crouch | Move::Land) => {
            "both legs, each from its hip, and any arm that is free to swing"
        }
        Some(Move::Idle) => "the torso, the head and the arms",
        Some(Move::Aim | Move::Recoil | Move::Attack) => {
            "arm_front, with a weapon as hand_front and its muzzle as that part's `tip`"
        }
        Some(Move::Climb | Move::Death | Move::Hurt | Move::Fall) => {
            "all four limbs, each with its lower half"
        }
        None => {
            "one part for the hull, whose pivot is where force is applied: a rotor head, or the wheels"
        }
    };
    format!(
        "THE SPRITE as tone, from dark to light: .:-=+*#%@  A space is clear.\n\n{}\n\
         YOUR TASK is a .rig file that says which pixels move together. For this you need {need}.\n\n  \
         rig NAME {}\n  \
         part NAME x=X0,X1 y=Y0,Y1 pivot=X,Y z=HEIGHT parent=PART\n  \
         part NAME poly=X,Y,X,Y,X,Y,… pivot=X,Y z=HEIGHT parent=PART minus=PART\n\n\
         Places are pixel edges, so x=2,5 is columns 2, 3 and 4. Add face=left to the first line if it faces left.\n\
         Every pixel needs a part. Of several that claim one, the highest z has it; `minus` gives way to a lower part.\n\
         A name starts with its role, and any other name just follows its parent:\n  \
         torso       about the middle of the hips\n  \
         head        about the neck; parent=torso\n  \
         arm_front   about the shoulder; parent=torso. Then arm_front_lower at the elbow, and hand_front\n  \
         leg_front   about the hip. Then leg_front_lower at the knee, and foot_front; both are added if missing\n  \
         and arm_back, leg_back and their lower parts. Front is nearer the viewer.\n\n\
         LESSONS\n  \
         - Legs stay roots, with no parent. Under the torso they would lift off the ground when it leans.\n  \
         - One box cannot hold a diagonal rifle without the chest behind it, and then swings the chest. Use a\n    \
         polygon, or several boxes: parts that share a role and a pivot move as one.\n  \
         - Let the head overlap the torso by a row, so that a lean opens no seam at the neck.\n  \
         - A lower limb needs its upper as parent, and its pivot on its own joint.\n  \
         - Let the torso's shape run behind the near arm. What the arm uncovers is filled from the torso's colours.\n    \
         A far arm that is hidden needs no shape: like=arm_front borrows the near one.\n  \
         - gain=0.3 calms an arm that carries something, holds=hand_front keeps the far hand on a rifle,\n    \
         lag=0.1 lets a coat or a sling trail, and limit=-20,20 bounds a part in degrees.\n  \
         - Full coverage does not make a rig right. Look at --overlay, and at the frames.",
        tone_map(sprite),
        sprite.size()
    )
}

/// A value in hundredths, as a decimal.
fn hundredths(value: i32) -> Fx {
    Fx::ratio(value, 100)
}

/// What each frame of `motion` does, a line for each frame and one for each bone that has moved.
pub fn motion_in_words(motion: &Motion) -> String {
    let mut targets: Vec<&str> = Vec::new();
    motion
        .rows()
        .iter()
        .for_each(|row| targets.extend((!targets.contains(&&*row.target)).then_some(&*row.target)));
    let mut text = String::from(if motion.is_mirrored() {
        "The figure is flipped, so forward is the other way.\n"
    } else {
        ""
    });
    for (frame, milliseconds) in motion.durations().into_iter().enumerate() {
        text += &format!(
            "frame {frame}: {milliseconds} ms, and the body goes {} px\n",
            hundredths(motion.travel()[frame].abs())
        );
        for &target in &targets {
            let rows = motion.rows().iter().filter(|row| row.target == target);
            let words: Vec<String> = rows
                .filter_map(|row| {
                    in_words(
                        BoneRole::of(target),
                        row.channel,
                        motion.forward(row, motion.frame(frame)).round(),
                    )
                })
                .collect();
            text.extend(
                (!words.is_empty())
                    .then(|| format!("  {}: {}\n", Excerpt(target), words.join(", "))),
            );
        }
    }
    text
}

fn in_words(role: Option<BoneRole>, channel: Channel, value: i32) -> Option<String> {
    let way = |less: &'static str, more: &'static str| if value < 0 { less } else { more };
    let degrees = (Fx::int(value.abs()) * 180 / 31_416).round();
    Some(match channel {
        Channel::Angle if degrees == 0 => return None,
        Channel::Angle => match role {
            Some(BoneRole::Shin(_)) => format!("{} {degrees}°", way("straightened", "bent")),
            Some(BoneRole::Forearm(_)) => format!("{} {degrees}°", way("bent", "straightened")),
            Some(BoneRole::Arm(_) | BoneRole::Leg(_)) => {
                format!("swung {degrees}° {}", way("forward", "back"))
            }
            Some(BoneRole::Hand(_) | BoneRole::Foot(_)) => {
                format!("tipped {degrees}° {}", way("up", "down"))
            }
            _ => format!("leaning {degrees}° {}", way("back", "forward")),
        },
        Channel::X | Channel::Y if value == 0 => return None,
        Channel::X => format!("{} px {}", hundredths(value.abs()), way("back", "forward")),
        Channel::Y => format!("{} px {}", hundredths(value.abs()), way("up", "down")),
        Channel::ScaleX | Channel::ScaleY if value == 100 => return None,
        Channel::ScaleX => format!("{value}% as wide"),
        Channel::ScaleY => format!("{value}% as high"),
        Channel::Manner(field) => {
            format!("with {value} more {}", MannerField::NAMES[field as usize].0)
        }
    })
}

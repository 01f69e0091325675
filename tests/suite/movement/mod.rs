//! The mover. Every case runs as written and mirrored.

mod animation;
mod cables;
mod carriers;
mod changes;
mod comebacks;
mod hitboxes;
mod invariants;
mod ladders;
mod properties;
mod short_cuts;
mod slopes;
mod solids;
mod tiles;

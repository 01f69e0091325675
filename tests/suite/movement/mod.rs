//! The mover. Every case runs as written and mirrored.

mod animation;
mod cables;
mod carriers;
mod hitboxes;
mod invariants;
mod ladders;
mod properties;
mod slopes;
mod solids;
mod tiles;

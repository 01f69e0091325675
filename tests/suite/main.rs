//! Every test that needs more than one module of one crate. A test's name is the rule that it holds.

mod bodies;
mod commands;
mod corpus;
mod demoman;
mod dusty;
mod entities;
mod evolving;
mod files;
mod formats;
mod golden;
mod grids;
mod lab;
mod math;
mod movement;
mod play_loop;
mod posing;
mod process;
mod queries;
mod replays;
mod skeletons;
mod soldier;
mod sound;
mod taste;
mod toolchain;
mod view;
mod window;

//! The top-down game.

mod netplay;
mod package;
mod rules;

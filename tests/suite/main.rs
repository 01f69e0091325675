//! Every test that needs more than one module of one crate. A test's name is the rule that it holds.

mod movement;

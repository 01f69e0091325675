//! Searching runs, and cutting them down. `docs/replays.md` is the manual.
//!
//! A [`Search`] is a value to configure, run in slices and ask. [`solve`] and [`hunt`] run one to its end. Each takes an [`Executor`](crate::jobs::Executor), and finds the same thing on any.
//!
//! `Dash` is a game whose `x` grows while `RIGHT` is down, and that is won at 20.
//!
//! ```
//! # use ressort_core::prelude::*;
//! # const RIGHT: Buttons = Buttons::letter('R');
//! # state! { #[derive(Clone)] struct Dash { x: i32 } }
//! # impl Game for Dash {
//! #     const ID: &str = "dash";
//! #     const CONTROLS: Controls = Controls::new(&[Button::new(RIGHT, "right")]);
//! #     type Role = ();
//! #     type Event = ();
//! #     fn start(_: &Scene, _: &mut World<()>) -> Result<Self, Diagnostic> { Ok(Self { x: 0 }) }
//! #     fn step(&mut self, _: &mut World<()>, inputs: &[Input], _: &mut Events<()>) { self.x += i32::from(inputs[0].buttons.has(RIGHT)); }
//! #     fn outcome(&self, _: &World<()>) -> Outcome { if self.x < 20 { Outcome::Running } else { Outcome::Won } }
//! # }
//! use core::ops::ControlFlow::Continue;
//! use ressort_core::jobs::Serial;
//! use ressort_core::replay::lab::{Budget, Goal, shrink, solve};
//!
//! let (start, budget) = (Sim::<Dash>::new(&Scene::new("track"), Seed(0))?, Budget::steps(100_000));
//! let win = solve(&start, budget, &Serial, |_| Continue(())).tape.expect("it can be won");
//! let least = shrink(&start, &win, &Goal::named("won"), budget, &Serial, |_| Continue(()));
//! assert_eq!(least.map(|tape| tape.len()), Some(Tick(20)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_sim;
mod audit;
mod budget;
mod column;
mod explorer;
mod goal;
mod graft;
mod graph;
mod hunt;
mod milestone;
mod proof;
mod rebase;
mod search;
mod shrink;
mod solve;
mod timing;

pub use audit::{Audit, Checks, Doubt, Notes, Share, Trouble, TroubleKind, audit};
pub use budget::{Budget, Tally};

pub use goal::Goal;
pub use hunt::{Finding, Hunt, Tactic, hunt};
pub use milestone::Milestone;
pub use proof::Proof;
pub use rebase::{Fit, Rebased, rebase, recheck};
pub use search::{Answer, Search};
pub use shrink::shrink;
pub use solve::{Solution, solve};
pub use timing::{Press, timing};

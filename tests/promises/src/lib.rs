//! The examples of the release's docs as doctests, and the changelog that alone can excuse a break.

mod changelog;

pub use changelog::Changelog;

#[cfg(doctest)]
#[doc = include_str!(concat!(env!("OUT_DIR"), "/examples.md"))]
struct TheReleasesExamplesStillWork;

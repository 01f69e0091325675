//! Giving one state some fields of another, to see what those do.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::any_sim::AnySim;
use crate::Origin;
use crate::math::Values;

/// Each path of a state, with its value.
pub(super) type Fields = Vec<(String, String)>;

pub(super) fn fields(sim: &AnySim) -> Fields {
    let mut all = Vec::new();
    sim.each_field(&mut |path, value| all.push((path.into(), value.to_string())));
    all
}

/// Where the field at `path` is among `fields`, with all its parts.
pub(super) fn span(fields: &[(String, String)], path: &str) -> core::ops::Range<usize> {
    let is_within = |it: &(String, String)| {
        it.0.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let start = fields.iter().position(is_within).unwrap_or_default();
    start..start + fields[start..].iter().take_while(|it| is_within(it)).count()
}

/// `sim`, with what `donor` has at these `paths`.
pub(super) fn graft(sim: &AnySim, donor: &[(String, String)], paths: &[String]) -> Option<AnySim> {
    let (mut all, mut values) = (fields(sim), Values::default());
    for path in paths {
        all.splice(span(&all, path), donor[span(donor, path)].iter().cloned());
    }
    all.iter().try_for_each(|(path, value)| values.push(path, value, Origin::default())).ok()?;
    sim.with_values(&values)
}

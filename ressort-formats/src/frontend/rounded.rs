//! A measurement in JSON.

use ressort_core::math::Fx;
use serde::{Serialize, Serializer};

/// A JSON number with at most three decimals, for a measurement.
#[derive(Clone, Copy, Debug)]
pub struct Rounded(pub Fx);

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0 * 1000).round() {
            thousandths if thousandths % 1000 == 0 => serializer.serialize_i32(thousandths / 1000),
            thousandths => serializer.serialize_f64(f64::from(thousandths) / 1000.0),
        }
    }
}

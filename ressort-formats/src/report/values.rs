//! The engine's values in JSON.

use alloc::string::ToString;

use ressort_core::math::Fx;
use ressort_core::sim::{Fact, Summary};
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A JSON number with every digit of an [`Fx`]. It never passes through a float.
#[derive(Clone, Copy, Debug)]
pub struct Exact(pub Fx);

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.exact().to_string())
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}

/// A [`Summary`] as a JSON object, which lets a game's own verb print facts without serde.
#[derive(Clone, Debug, Default)]
pub struct Facts(pub Summary);

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, fact)| (key, FactValue(fact))))
    }
}

struct FactValue<'a>(&'a Fact);

impl Serialize for FactValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Fact::Flag(flag) => flag.serialize(serializer),
            Fact::Whole(whole) => whole.serialize(serializer),
            Fact::Number(number) => Exact(*number).serialize(serializer),
            Fact::Text(text) => text.serialize(serializer),
            _ => serializer.serialize_none(),
        }
    }
}

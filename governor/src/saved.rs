//! What the saved forms of the controllers and the sizer share.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<T> {
    V1(T),
}

pub(crate) fn save<S: Serializer>(state: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    Versioned::V1(state).serialize(to)
}

pub(crate) fn load<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    Versioned::deserialize(from).map(|Versioned::V1(state)| state)
}

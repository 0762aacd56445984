//! Comparing a value with its fixtures.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str, to_value};

/// The fixtures open as `value`, and it is saved as they are.
#[track_caller]
pub fn assert_stored_as<T>(value: &T, json: &str, bincode: &[u8])
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    assert_eq!(&from_str::<T>(json).unwrap(), value);
    assert_eq!(&bincode::deserialize::<T>(bincode).unwrap(), value);
    assert_eq!(to_value(value).unwrap(), from_str::<Value>(json).unwrap());
    assert_eq!(bincode::serialize(value).unwrap(), bincode);
}

//! One module a command.

pub mod export;
pub mod find;
pub mod generate;
pub mod measure;
pub mod play;
pub mod prove;
pub mod solve;
pub mod stats;
pub mod trace;
pub mod verify;

/// A value as one line of JSON.
fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("output is plain data") + "\n"
}

//! Small packs go in, and the samples that come out are measured.

mod effects;
mod hearing;
mod listening;
mod mistakes;
mod music;

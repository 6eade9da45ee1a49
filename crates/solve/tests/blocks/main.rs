//! The block planner, judged by rules and a search that share no code with it.

mod agreement;
mod limits;
mod rules;

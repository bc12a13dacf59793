//! The timer and workloads of both benchmark programs. Each uses only a part.
#![allow(dead_code)]

pub mod bounded;
pub mod oriented_box;
#[path = "../../tests/common/outlines.rs"]
pub mod outlines;
pub mod posing;
#[path = "../../tests/common/random.rs"]
pub mod random;
pub mod sat;
pub mod timer;
pub mod workloads;

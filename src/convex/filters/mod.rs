//! Constant-time tests in rounded arithmetic, each of which is right or inconclusive.

pub(super) mod boxes;
pub(crate) mod filter;
pub(super) mod frame;
pub(super) mod proxy;
#[cfg(test)]
mod tests;

//! Sets `cfg(no_forced_inlining)` for builds without optimisation.
//!
//! Vector code must be inlined to be compiled for the instruction set of its caller, so that is the
//! default, and a build system that skips this script gets fast code. But with no optimiser every
//! inlined value keeps a stack slot of its own, and one kernel would take half a megabyte.
//! `debug_assertions` cannot tell the two apart, since games optimise their debug builds.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_forced_inlining)");
    if std::env::var("OPT_LEVEL").as_deref() == Ok("0") {
        println!("cargo::rustc-cfg=no_forced_inlining");
    }
}

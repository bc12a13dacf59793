//! A small seeded generator, shared by the tests and the benchmarks.

use std::cell::Cell;
use std::io::Write;
use std::sync::Once;

pub struct Random(pub u64);

impl Random {
    /// The `SplitMix64` sequence.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn whole(&mut self, low: i32, high: i32) -> f64 {
        f64::from(low) + self.below((high - low + 1) as usize) as f64
    }

    pub fn angle(&mut self) -> f64 {
        self.between(0.0, std::f64::consts::TAU)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Seeded generators, one for each test case. A panic during a case prints its seed.
///
/// The count is [`scaled`]. `POLYHIT_SEED=<seed>` replays that case alone. A loop over `cases` inside
/// another is part of the outer case, so a replay runs all of it.
pub fn cases(count: u64) -> impl Iterator<Item = Random> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(print_seed_on_panic);

    let tracker: Option<SeedTracker> = CURRENT_SEED.get().is_none().then(|| SeedTracker);
    let replayed: Option<u64> = setting("POLYHIT_SEED").filter(|_| tracker.is_some());
    let count: u64 = replayed.map_or(scaled(count as usize) as u64, |_| 1);
    let mut seeds = (0..count).map(move |index| replayed.unwrap_or_else(|| Random(index).bits()));
    std::iter::from_fn(move || {
        let seed: Option<u64> = seeds.next();
        if tracker.is_some() {
            CURRENT_SEED.set(seed);
        }
        seed.map(Random)
    })
}

/// The part of a full count of cases that this run uses: a tenth by default, all of it with
/// `POLYHIT_EFFORT=1`, and a hundred times as many with `POLYHIT_EFFORT=100`.
pub fn scaled(count: usize) -> usize {
    setting("POLYHIT_EFFORT").map_or(count.div_ceil(10), |effort| count * effort as usize)
}

/// Chooses between the quick form of a test, which is the default, and the full form, which runs
/// whenever `POLYHIT_EFFORT` is set.
pub fn quick_or_full<V>(quick: V, full: V) -> V {
    if setting("POLYHIT_EFFORT").is_some() { full } else { quick }
}

std::thread_local! {
    /// The seed of the case that this thread is running.
    static CURRENT_SEED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Clears the current seed when a loop over cases is dropped, even if the loop stopped early.
struct SeedTracker;

impl Drop for SeedTracker {
    fn drop(&mut self) {
        CURRENT_SEED.set(None);
    }
}

/// The number in an environment variable, if it is set.
fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}")))
}

/// This uses a panic hook because WebAssembly aborts on a panic, and so runs no destructors.
fn print_seed_on_panic() {
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(std::boxed::Box::new(move |panic| {
        previous_hook(panic);
        let note = match CURRENT_SEED.get() {
            Some(seed) => std::format!("To replay this case, run this test with POLYHIT_SEED={seed}"),
            None if std::env::var_os("POLYHIT_SEED").is_some() => {
                "This failure is outside the replayed case. A check that counts cases needs them all."
                    .into()
            }
            None => return,
        };
        if cfg!(panic = "abort") {
            // An abort discards the output that the test harness has captured.
            let _ = writeln!(std::io::stderr(), "{note}");
        } else {
            std::eprintln!("{note}");
        }
    }));
}

//! Times several ways to answer the same questions, interleaved, and prints one table row.

use std::hint::black_box;
use std::time::Instant;

use super::random::Random;

const ROUNDS: usize = 21;

/// A slow entrant answers only as many questions in a round as fit in this many nanoseconds.
const ROUND_BUDGET: f64 = 2e6;

/// The words on the command line that are not files. A row runs if its name has all of them.
pub fn is_selected(name: &str) -> bool {
    let mut words =
        std::env::args().skip(1).filter(|word| !word.starts_with('-') && !word.ends_with(".wkt"));
    words.all(|word| name.split([' ', ',']).any(|part| part == word))
}

/// Answers the numbered questions, and returns the last answer.
type Batch<'a> = Box<dyn FnMut(&[usize]) -> f64 + 'a>;

struct Entrant<'a> {
    name: &'static str,
    batch: Batch<'a>,
    times: Vec<f64>,
}

/// The name of the plain loop as an entrant.
pub const LOOP: &str = "loop";

/// The name of the test on a box's centre, axis and half sizes as an entrant.
pub const BOX_TEST: &str = "box test";

/// Rivals' median times, each divided by polyhit's.
#[derive(Clone, Copy)]
pub struct Ratios {
    pub fastest_rival: f64,
    /// The ratio of the plain loop, in a row where the box test is entered too.
    pub loop_on_boxes: Option<f64>,
}

/// The first entrant is polyhit, and the others are its rivals.
pub struct Comparison<'a> {
    name: String,
    questions: usize,
    entrants: Vec<Entrant<'a>>,
    expected: Vec<f64>,
    tolerance: f64,
}

impl<'a> Comparison<'a> {
    pub fn new(name: &str, questions: usize) -> Self {
        Self {
            name: name.to_owned(),
            questions,
            entrants: Vec::new(),
            expected: Vec::new(),
            tolerance: 0.0,
        }
    }

    pub fn enter<A: Into<f64>>(
        mut self,
        name: &'static str,
        mut answer: impl FnMut(usize) -> A + 'a,
    ) -> Self {
        let batch: Batch<'a> = Box::new(move |questions| {
            let mut last = None;
            for &question in questions {
                last = Some(black_box(answer(question)));
            }
            last.map_or(0.0, Into::into)
        });
        self.entrants.push(Entrant { name, batch, times: Vec::new() });
        self
    }

    pub fn enter_if<A: Into<f64>>(
        self,
        able: bool,
        name: &'static str,
        answer: impl FnMut(usize) -> A + 'a,
    ) -> Self {
        if able { self.enter(name, answer) } else { self }
    }

    /// Counts, for each entrant, the answers further than `tolerance` from these.
    pub fn expect<A: Into<f64>>(self, tolerance: f64, answer: impl Fn(usize) -> A) -> Self {
        Self {
            expected: (0..self.questions).map(|question| answer(question).into()).collect(),
            tolerance,
            ..self
        }
    }

    /// Prints the row, and returns its ratios.
    pub fn run(mut self) -> Ratios {
        let mut random = Random(1);
        let mut order: Vec<usize> = (0..self.questions).collect();
        let mut spent: f64 = 0.0;
        for round in 0..=ROUNDS {
            for entrant in &mut self.entrants {
                let affordable =
                    entrant.times.last().map_or(8.0, |time| (ROUND_BUDGET / time).max(4.0));
                let count = order.len().min(affordable as usize);
                // An untimed pass fills the caches. Its order differs, so no branch history carries over.
                random.shuffle(&mut order);
                if count > 4 {
                    (entrant.batch)(&order[..count]);
                    random.shuffle(&mut order[..count]);
                }
                let start = Instant::now();
                (entrant.batch)(&order[..count]);
                spent += start.elapsed().as_secs_f64();
                entrant.times.push(start.elapsed().as_nanos() as f64 / count as f64);
            }
            if round >= 3 && spent > 3.0 {
                break;
            }
        }
        let medians: Vec<f64> =
            self.entrants.iter_mut().map(|entrant| median(&mut entrant.times[1..])).collect();
        let ratio = medians[1..].iter().copied().fold(f64::INFINITY, f64::min) / medians[0];
        print!("| {:<46} |", self.name);
        if ratio.is_finite() {
            print!(" {ratio:6.2}x |");
        }
        let ratio_of = |name: &str| {
            let position = self.entrants.iter().position(|entrant| entrant.name == name)?;
            Some(medians[position] / medians[0])
        };
        let loop_on_boxes = ratio_of(BOX_TEST).and(ratio_of(LOOP));
        if let Some(loop_ratio) = ratio_of(LOOP).filter(|_| self.entrants.len() > 2) {
            print!(" {loop_ratio:.2}x the loop |");
        }
        for (entrant, time) in self.entrants.iter_mut().zip(medians) {
            let is_right = |&(question, expected): &(usize, &f64)| {
                let answer = (entrant.batch)(&[question]);
                answer == *expected || (answer - expected).abs() <= self.tolerance
            };
            let wrong =
                self.expected.len() - self.expected.iter().enumerate().filter(is_right).count();
            print!(" {} {}", entrant.name, duration(time));
            if wrong > 0 {
                print!(" ({wrong}/{} wrong)", self.questions);
            }
            print!(" |");
        }
        println!();
        Ratios { fastest_rival: ratio, loop_on_boxes }
    }
}

fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..100.0 => format!("{nanoseconds:.1} ns"),
        ..1e4 => format!("{nanoseconds:.0} ns"),
        ..1e7 => format!("{:.1} µs", nanoseconds / 1e3),
        _ => format!("{:.1} ms", nanoseconds / 1e6),
    }
}

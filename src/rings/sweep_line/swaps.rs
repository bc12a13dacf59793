//! Handles bundles that cross between two events, and so swap places on the sweep line.

use core::cmp::Reverse;

use super::status::Slot;
use super::{Event, FillRule, SweepLine};
use crate::error::Error;
use crate::predicate::{Crossing, cross_sign, segments_cross};
use crate::rings::trace::NONE;

impl SweepLine<'_> {
    /// Schedules a swap of two neighbouring bundles if they cross ahead of the line. Cancels any
    /// swap that was scheduled for `below`.
    pub(super) fn check_crossing(&mut self, below: Slot, above: Slot) -> Result<(), Error> {
        self.status[below].swap_at = NONE;
        let (lower, upper) = (&self.status[below], &self.status[above]);
        let do_cross =
            lower.y_range()[1] > upper.y_range()[0] && segments_cross(lower.ends, upper.ends);
        if do_cross { self.schedule_swap(below, above) } else { Ok(()) }
    }

    /// Schedules the swap of two crossing bundles for the first event past their crossing, unless
    /// they have already swapped.
    #[inline(never)]
    fn schedule_swap(&mut self, below: Slot, above: Slot) -> Result<(), Error> {
        let (lower, upper) = (self.status[below], self.status[above]);
        let have_swapped =
            cross_sign(lower.ends[0], lower.ends[1], upper.ends[0], upper.ends[1]).is_gt();
        if have_swapped {
            return Ok(());
        }
        if self.rule == FillRule::Nested {
            return Err(self.graph.make_crossing_error([lower.edge, upper.edge], None));
        }
        let crossing = Crossing::new(lower.ends, upper.ends);
        let is_before = |&(_, vertex): &Event| !crossing.precedes(self.graph.point(vertex));
        // Most crossings are only a few events ahead, so an exponential search bounds the range
        // first.
        let (ahead, mut span): (&[Event], usize) = (&self.events[self.passed..], 8);
        while ahead.get(span).is_some_and(is_before) {
            span *= 8;
        }
        let events_before = ahead[..span.min(ahead.len())].partition_point(is_before);
        let event = (self.passed + events_before) as u32;
        self.status[below].swap_at = event;
        self.swaps.push(Reverse((event, below)));
        Ok(())
    }

    /// Performs the swaps that are due, which puts the bundles in their order at the next event.
    pub(super) fn swap_crossed(&mut self) -> Result<(), Error> {
        while let Some(&Reverse((event, slot))) = self.swaps.peek()
            && event as usize <= self.passed
        {
            self.swaps.pop();
            // A cancelled swap stays in the heap, so check that this one is still scheduled.
            if self.status[slot].swap_at == event {
                self.swap_with_next(slot)?;
            }
        }
        Ok(())
    }

    fn swap_with_next(&mut self, slot: Slot) -> Result<(), Error> {
        let [below, next] = self.status.neighbours(slot);
        let (lower, upper) = (self.status[slot], self.status[next]);
        (self.status[slot], self.status[next]) = (upper, lower);
        (self.slots[upper.edge as usize], self.slots[lower.edge as usize]) = (slot, next);
        self.status[slot].swap_at = NONE;
        self.output.boundary = None;
        self.count_points(2)?;
        if lower.weight != 0 && upper.weight != 0 {
            (self.on_crossing)(lower.ends, upper.ends)?;
            let pieces = [lower.edge, upper.edge].map(|edge| self.pieces[edge as usize]);
            self.output.crossings.push(pieces);
        }
        self.check_crossing(below, slot)?;
        self.check_crossing(next, self.status.neighbours(next)[1])
    }
}

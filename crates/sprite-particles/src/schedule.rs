//! When an emitter's particles are born. Each time follows from a count, and never from a sum of steps, so it is the same at any frame
//! rate.

use crate::Emitter;

/// Steps that add up to a birth's time may miss it by their rounding.
pub(crate) const NANOSECOND: f64 = 1e-9;

/// Births that are evenly spaced. Those of a burst have no interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    /// Of the first.
    pub(crate) time: f64,
    pub(crate) interval: f64,
    pub(crate) count: u32,
}

impl Stream {
    pub(crate) fn time_of(self, birth: u32) -> f64 {
        self.time + f64::from(birth) * self.interval
    }

    /// How many are born by `time`.
    pub(crate) fn count_by(self, time: f64) -> u32 {
        let since = time + NANOSECOND - self.time;
        if since < 0.0 { 0 } else { ((since / self.interval.max(f64::MIN_POSITIVE) + 1.0) as u32).min(self.count) }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    rate: f64,
    /// A time, and how many the rate had given by then.
    anchor: (f64, f64),
    streamed: u64,
    /// In order, and inside the period.
    bursts: Vec<(f64, u32)>,
    period: Option<f64>,
    /// Counted on through every period.
    next_burst: u64,
    end: f64,
}

/// The `f32` 0.1 stands for a tenth, and not for the slightly later time that it is.
fn seconds(time: f32) -> f64 {
    (f64::from(time) * 1e6).round() / 1e6
}

impl Schedule {
    /// Follows `emitter` from `now` on, or with `None` from the start. The part of a birth that the old rate had got through is kept.
    pub(crate) fn set(&mut self, emitter: &Emitter, now: Option<f64>) {
        if self.rate != f64::from(emitter.rate) {
            self.anchor = now.map_or((0.0, 0.0), |now| (now, self.streamed_by(now.min(self.end))));
            self.rate = emitter.rate.into();
        }
        self.period = emitter.repeat_bursts.map(seconds);
        self.bursts.clear();
        self.bursts
            .extend(emitter.bursts.iter().filter(|burst| burst.1 > 0).map(|&(time, count)| (seconds(time), count)));
        self.bursts.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.next_burst = 0;
        // What an earlier end held back is not made up for.
        self.end = f64::INFINITY;
        now.into_iter().for_each(|now| _ = self.skip_to(now));
        self.end = emitter.duration.map_or(f64::INFINITY, seconds);
    }

    /// The most that can be born in so many seconds.
    pub(crate) fn most_within(&self, span: f64) -> u64 {
        let span = span.min(self.end);
        let rounds = self.period.map_or(1.0, |period| (span / period).floor() + 1.0);
        (self.rate * span + rounds * self.of_all_bursts() as f64).ceil() as u64
    }

    /// Whether any more will be born.
    pub(crate) fn has_more(&self) -> bool {
        self.stream_time().is_some() || self.burst().is_some()
    }

    /// Passes over those that are born by `time`, however many they are, and returns how many, less any multiple of 2^32.
    pub(crate) fn skip_to(&mut self, time: f64) -> u32 {
        let time = time + NANOSECOND;
        let mut skipped = self.take_stream(time).map_or(0, |stream| stream.count);
        if let Some((period, (next, _))) = self.period.zip(self.burst()) {
            let rounds = ((time.min(self.end - NANOSECOND) - next) / period) as u64;
            self.next_burst = self.next_burst.saturating_add(rounds.saturating_mul(self.bursts.len() as u64));
            skipped = skipped.wrapping_add(rounds.wrapping_mul(self.of_all_bursts()) as u32);
        }
        let rest = (0..=self.bursts.len()).map_while(|_| self.take_burst(time));
        rest.fold(skipped, |skipped, burst| skipped.wrapping_add(burst.count))
    }

    /// Gives those that are born by `time`, in order. Only a clock that has run out of precision would give more than `most`.
    pub(crate) fn take_until(&mut self, time: f64, mut most: u32, mut each: impl FnMut(Stream)) {
        let time = time + NANOSECOND;
        let next = |this: &mut Self| {
            this.take_stream(this.burst().map_or(time, |(next, _)| time.min(next))).or_else(|| this.take_burst(time))
        };
        while let Some(births) = next(self).filter(|births| (1..=most).contains(&births.count)) {
            most -= births.count;
            each(births);
        }
    }

    fn take_stream(&mut self, until: f64) -> Option<Stream> {
        let (time, before) = (self.stream_time().filter(|&next| next <= until)?, self.streamed);
        self.streamed = (self.streamed_by(until.min(self.end - NANOSECOND)) as u64).max(before).saturating_add(1);
        Some(Stream { time, interval: self.rate.recip(), count: (self.streamed - before) as u32 })
    }

    fn take_burst(&mut self, until: f64) -> Option<Stream> {
        let (time, count) = self.burst().filter(|&(next, _)| next <= until)?;
        self.next_burst = self.next_burst.saturating_add(1);
        Some(Stream { time, interval: 0.0, count })
    }

    fn streamed_by(&self, time: f64) -> f64 {
        self.anchor.1 + (time - self.anchor.0) * self.rate
    }

    fn stream_time(&self) -> Option<f64> {
        let time = self.anchor.0 + (self.streamed as f64 - self.anchor.1) / self.rate;
        (self.rate > 0.0 && time < self.end - NANOSECOND).then_some(time)
    }

    fn burst(&self) -> Option<(f64, u32)> {
        let round = self.next_burst.checked_div(self.bursts.len() as u64)?;
        let (time, count) = self.bursts[(self.next_burst % self.bursts.len() as u64) as usize];
        // One that was asked for at the very end comes, but a repeat there would be one too many.
        let (time, slack) =
            if round == 0 { (time, NANOSECOND) } else { (time + round as f64 * self.period?, -NANOSECOND) };
        (time < self.end + slack).then_some((time, count))
    }

    fn of_all_bursts(&self) -> u64 {
        self.bursts.iter().map(|&(_, count)| u64::from(count)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schedule(emitter: &Emitter) -> Schedule {
        let mut schedule = Schedule::default();
        schedule.set(emitter, None);
        schedule
    }

    fn births(schedule: &mut Schedule, time: f64) -> Vec<f64> {
        let mut times = Vec::new();
        schedule.take_until(time, u32::MAX, |births| {
            times.extend((0..births.count).map(|birth| (births.time_of(birth) * 1e8).round() / 1e8));
        });
        times
    }

    #[test]
    fn bursts_fall_among_the_stream_and_both_stop_at_the_end() {
        let mut plan =
            schedule(&Emitter::default().rate(2.0).burst(0.75, 2).burst(0.25, 1).repeat_bursts(1.0).duration(1.5));
        assert_eq!(births(&mut plan, 0.5), [0.0, 0.25, 0.5]);
        assert_eq!(births(&mut plan, 9.0), [0.75, 0.75, 1.0, 1.25]);
        assert!(!plan.has_more());
        assert_eq!(births(&mut schedule(&Emitter::default().burst(0.5, 1).duration(0.5)), 1.0), [0.5]);
    }

    #[test]
    fn skipping_counts_what_would_have_been_born() {
        let emitter = Emitter::default().rate(37.0).burst(0.1, 5).burst(0.0, 2).repeat_bursts(0.3).duration(20.0);
        for time in [0.0, 0.05, 0.3, 7.77, 20.0, 25.0] {
            let (mut walked, mut skipped) = (schedule(&emitter), schedule(&emitter));
            assert_eq!(births(&mut walked, time).len(), skipped.skip_to(time) as usize, "by {time}");
            assert_eq!(births(&mut walked, time + 1.0), births(&mut skipped, time + 1.0), "after {time}");
        }
    }

    #[test]
    fn a_rate_that_changes_in_every_step_loses_no_part_of_a_birth() {
        let (mut plan, mut count) = (schedule(&Emitter::default().rate(1.0)), 0);
        for step in 1..=1000 {
            count += births(&mut plan, f64::from(step) / 100.0).len();
            plan.set(&Emitter::default().rate([1.0, 3.1][step as usize % 2]), Some(f64::from(step) / 100.0));
        }
        // One at the start, and 20.5 in ten seconds at a mean of 2.05.
        assert_eq!(count, 21);
    }
}

//! An emitter that has been added: its clock, and the ring of its particles' births.

use std::{mem, time::Duration};

use spriggan_engine_core::glam::Vec3;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::{Pieces, RecordKind, Records, Slots};

use crate::{
    Emitter, ParticleError, ParticleSpace,
    error::MAX_PARTICLES,
    home::{Home, Stance},
    record::{Head, Reach, encode},
    schedule::Schedule,
};

#[derive(Debug)]
pub(crate) struct Live {
    pub(crate) handle: Handle,
    pub(crate) emitter: Emitter,
    is_emitting: bool,
    pub(crate) leader: Option<(Handle, Vec3)>,
    /// How it stood at its last step.
    pub(crate) stance: Stance,
    /// Until its first step, how it stood for the particles that it was added with.
    first_stance: Option<Stance>,
    /// Whether its end has been reported.
    pub(crate) has_finished: bool,
    seed: u32,
    head: Head,
    reach: Reach,
    schedule: Schedule,
    /// When it was added, on its store's clock.
    added_at: Duration,
    /// What its own clock read then.
    prewarm: f64,
    /// The time of its last step on that clock, once it has had one.
    stepped_to: Option<f64>,
    ring: Ring,
    /// Where it has stood since each of two times that are a life apart.
    tracks: [(f64, Track); 2],
}

/// The births of the particles that may still be alive, in a record.
#[derive(Clone, Copy, Debug, Default)]
struct Ring {
    /// In words.
    start: usize,
    stride: usize,
    /// A power of two.
    capacity: u32,
    /// The number of the oldest. Each is kept at its number, less any multiple of the capacity.
    first: u32,
    count: u32,
}

impl Ring {
    fn word_of(self, number: u32) -> usize {
        self.start + (number & (self.capacity - 1)) as usize * self.stride
    }

    fn drop_oldest(&mut self, count: u32) {
        (self.first, self.count) = (self.first.wrapping_add(count), self.count.saturating_sub(count));
    }
}

/// The box around some stances, and their greatest scale.
#[derive(Clone, Copy, Debug)]
struct Track(Vec3, Vec3, f32);

impl Track {
    const NONE: Self = Self(Vec3::INFINITY, Vec3::NEG_INFINITY, 0.0);

    fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1), self.2.max(other.2))
    }
}

/// The clock of `particles.wgsl`.
pub(crate) fn microseconds(time: Duration) -> u32 {
    time.as_micros() as u32
}

impl Live {
    /// `words` is scratch.
    pub(crate) fn new<F: Home>(
        (slots, slot): (&mut Slots<F>, usize),
        (handle, seed): (Handle, u32),
        emitter: Emitter,
        words: &mut Vec<u32>,
    ) -> Result<Self, ParticleError> {
        let mut this = Self {
            handle,
            emitter: Emitter::default(),
            is_emitting: true,
            leader: None,
            stance: F::stance(slots, slot),
            first_stance: None,
            has_finished: false,
            seed,
            head: bytemuck::Zeroable::zeroed(),
            reach: Reach::default(),
            schedule: Schedule::default(),
            added_at: slots.elapsed(),
            prewarm: 0.0,
            stepped_to: None,
            ring: Ring::default(),
            tracks: [(0.0, Track::NONE); 2],
        };
        this.set_emitter((slots, slot), emitter, words)?;
        Ok(this)
    }

    pub(crate) fn set_emitter<F: Home>(
        &mut self,
        (slots, slot): (&mut Slots<F>, usize),
        emitter: Emitter,
        words: &mut Vec<u32>,
    ) -> Result<(), ParticleError> {
        let (head, reach) = encode(&emitter, self.seed, slots, words)?;
        // Until its first step, it starts afresh.
        let since = self.stepped_to.filter(|_| self.first_stance.is_none());
        let mut schedule = if since.is_some() { self.schedule.clone() } else { Schedule::default() };
        schedule.set(&emitter, since);
        let most = schedule.most_within(emitter.lifetime.most().into());
        let most = u32::try_from(most).ok().filter(|&most| most < MAX_PARTICLES).ok_or(ParticleError::TooMany(most))?;

        let mut ring = Ring { start: words.len(), stride: head.birth_words as usize, ..self.ring };
        if since.is_none() {
            (ring.first, ring.count) = (0, 0);
        } else if ring.stride != self.ring.stride {
            ring.drop_oldest(ring.count);
        }
        ring.capacity = (most + 1).max(ring.count).next_power_of_two().max(ring.capacity);
        self.write_record((slots, slot), ring, (reach.own + reach.fall) * head.unit, words)?;
        if let Some(pieces) = slots.column_or_default::<Records>().pieces_mut(slot) {
            pieces.frames.clone_from(&emitter.frames);
        }
        (self.emitter, self.schedule, self.head, self.reach) = (emitter, schedule, head, reach);
        if since.is_none() {
            (self.prewarm, self.stepped_to, self.first_stance) = (self.emitter.prewarm.into(), None, None);
            (self.stance, self.tracks) = (F::stance(slots, slot), [(0.0, Track::NONE); 2]);
            self.step((slots, slot), words);
            self.first_stance = Some(self.stance);
            // One that only waits to be told to burst has nothing to finish yet.
            self.has_finished = !self.is_emitting || (self.emitter.rate == 0.0 && self.emitter.bursts.is_empty());
        }
        self.publish(slots, slot);
        Ok(())
    }

    /// The most that may still be alive.
    pub(crate) fn count(&self) -> u32 {
        self.ring.count
    }

    /// One that is stopped before its first step has never emitted.
    pub(crate) fn set_emitting<F: Home>(&mut self, (slots, slot): (&mut Slots<F>, usize), is_emitting: bool) {
        self.is_emitting = is_emitting;
        if !is_emitting && self.first_stance.is_some() {
            self.ring.drop_oldest(self.ring.count);
            self.has_finished = true;
            self.publish(slots, slot);
        }
    }

    /// It can be turned, scaled or put in a container only once it has been added. Until its first step, the particles that it was
    /// added with go along.
    pub(crate) fn settle<F: Home>(&mut self, (slots, slot): (&mut Slots<F>, usize), births: &mut Vec<u32>) {
        let Some(first) = self.first_stance else { return };
        let (now, is_held) =
            (F::stance(slots, slot), slots.links().get(slot).is_some_and(|link| link.parent().is_some()));
        self.stance = if is_held { now } else { Stance { axes: now.axes, ..self.stance } };
        if self.stance != first {
            let (words, ring) = (slots.record(slot, RecordKind::Emitter).unwrap_or_default(), self.ring);
            births.clear();
            for number in (0..ring.count).map(|place| ring.first.wrapping_add(place)) {
                push_birth::<F>(births, ring.stride, words[ring.word_of(number)], (self.stance, self.head.direction));
            }
            (self.ring.count, self.tracks[1].1, self.first_stance) = (0, Track::NONE, Some(self.stance));
            self.tracks[0].1 = Track::NONE;
            // They had room before.
            let _ = self.add_births((slots, slot), births, [self.stance; 2]);
            self.publish(slots, slot);
        }
    }

    /// Whether none is alive, and none is to come.
    pub(crate) fn is_spent(&self) -> bool {
        self.ring.count == 0 && !(self.is_emitting && self.schedule.has_more())
    }

    /// Catches up with its store's clock.
    pub(crate) fn step<F: Home>(&mut self, (slots, slot): (&mut Slots<F>, usize), births: &mut Vec<u32>) {
        let (now, life) = (self.clock(slots.elapsed()), f64::from(self.emitter.lifetime.most()));
        self.settle((slots, slot), births);
        self.first_stance = None;
        let (before, to) = (self.stepped_to.replace(now).unwrap_or(self.prewarm), F::stance(slots, slot));
        let mut from = Some(mem::replace(&mut self.stance, to)).filter(|from| from.position.is_finite()).unwrap_or(to);
        // Halfway through a flip or a half turn, it would have no size.
        if from.axes.x_axis.dot(to.axes.x_axis).min(from.axes.y_axis.dot(to.axes.y_axis)) <= 0.0 {
            from.axes = to.axes;
        }

        let dead = if now - before >= life { self.ring.count } else { self.count_dead(slots, slot, life) };
        self.ring.drop_oldest(dead);
        let skipped = self.schedule.skip_to(if self.is_emitting { now - life } else { now });
        if self.is_emitting {
            self.ring.drop_oldest(if skipped > 0 { self.ring.count.wrapping_add(skipped) } else { 0 });
            let (clock_zero, latest) = (self.added_at.as_secs_f64() - self.prewarm, slots.elapsed().as_micros() as i64);
            let (stride, direction, per_second) =
                (self.ring.stride, self.head.direction, (now - before).max(1e-12).recip());
            births.clear();
            self.schedule.each_birth(now, MAX_PARTICLES, |time| {
                let stamp = (((clock_zero + time) * 1e6 + 1e-3).floor() as i64).min(latest) as u32;
                let share = (((time - before) * per_second) as f32).clamp(0.0, 1.0);
                push_birth::<F>(births, stride, stamp, (from.lerp(to, share), direction));
            });
            // Only a machine that is out of memory refuses, and then these few are not born.
            let _ = self.add_births((slots, slot), births, [from, to]);
        }
        if now - self.tracks[1].0 > life {
            self.tracks = [self.tracks[1], (now, Track::NONE)];
        }
        self.publish(slots, slot);
    }

    /// Has so many born now.
    pub(crate) fn burst<F: Home>(
        &mut self,
        (slots, slot): (&mut Slots<F>, usize),
        count: u32,
        births: &mut Vec<u32>,
    ) -> Result<(), ParticleError> {
        self.settle((slots, slot), births);
        let total = u64::from(self.ring.count) + u64::from(count);
        if total > MAX_PARTICLES.into() {
            return Err(ParticleError::TooMany(total));
        }
        let (stance, stamp) = (F::stance(slots, slot), microseconds(slots.elapsed()));
        births.clear();
        (0..count).for_each(|_| push_birth::<F>(births, self.ring.stride, stamp, (stance, self.head.direction)));
        self.add_births((slots, slot), births, [stance; 2])?;
        self.first_stance = None;
        self.publish(slots, slot);
        Ok(())
    }

    fn clock(&self, elapsed: Duration) -> f64 {
        (elapsed - self.added_at).as_secs_f64() + self.prewarm
    }

    fn count_dead<F: Home>(&self, slots: &Slots<F>, slot: usize, life: f64) -> u32 {
        let (words, now) = (slots.record(slot, RecordKind::Emitter).unwrap_or_default(), microseconds(slots.elapsed()));
        let is_dead = |place: &u32| {
            let birth = words[self.ring.word_of(self.ring.first.wrapping_add(*place))];
            f64::from(now.wrapping_sub(birth)) >= (life * 1e6).round()
        };
        (0..self.ring.count).take_while(is_dead).count() as u32
    }

    fn add_births<F: Home>(
        &mut self,
        (slots, slot): (&mut Slots<F>, usize),
        births: &[u32],
        stances: [Stance; 2],
    ) -> Result<(), ParticleError> {
        let count = (births.len() / self.ring.stride) as u32;
        if count == 0 {
            return Ok(());
        }
        self.ring.drop_oldest((self.ring.count + count).saturating_sub(MAX_PARTICLES));
        if self.ring.count + count > self.ring.capacity {
            let mut words = slots.record(slot, RecordKind::Emitter).unwrap_or_default()[..self.ring.start].to_vec();
            let ring = Ring { capacity: (self.ring.count + count).next_power_of_two(), ..self.ring };
            self.write_record((slots, slot), ring, (self.reach.own + self.reach.fall) * self.head.unit, &mut words)?;
        }
        let (records, ring) = (slots.column_or_default::<Records>(), &mut self.ring);
        let next = ring.word_of(ring.first.wrapping_add(ring.count));
        let (before_end, wrapped) =
            births.split_at(births.len().min(ring.start + ring.capacity as usize * ring.stride - next));
        records.write(slot, next, before_end);
        records.write(slot, ring.start, wrapped);
        ring.count += count;
        let stood = stances.into_iter().filter(|stance| stance.position.is_finite());
        let track = &mut self.tracks[1].1;
        *track =
            stood.fold(*track, |track, stance| track.union(Track(stance.position, stance.position, stance.scale())));
        Ok(())
    }

    /// Makes its record `words` and then `ring`, with the births that it has.
    fn write_record<F: Home>(
        &mut self,
        (slots, slot): (&mut Slots<F>, usize),
        ring: Ring,
        extent: f32,
        words: &mut Vec<u32>,
    ) -> Result<(), ParticleError> {
        words[Head::RING_MASK_WORD] = ring.capacity - 1;
        if (ring.start, ring.stride, ring.capacity) == (self.ring.start, self.ring.stride, self.ring.capacity) {
            let records = slots.column_or_default::<Records>();
            records.write(slot, 0, words);
            records.set_extent(slot, extent);
            self.ring = ring;
            return Ok(());
        }
        words.resize(ring.start + ring.capacity as usize * ring.stride, 0);
        let old = slots.record(slot, RecordKind::Emitter).unwrap_or_default();
        for number in (0..ring.count).map(|place| ring.first.wrapping_add(place)) {
            words[ring.word_of(number)..][..ring.stride]
                .copy_from_slice(&old[self.ring.word_of(number)..][..ring.stride]);
        }
        slots.set_record(slot, (RecordKind::Emitter, words), extent, true)?;
        self.ring = ring;
        // As scratch, it would keep the room of the largest ring.
        drop(mem::take(words));
        Ok(())
    }

    /// Tells renderers which particles to draw, and where those can be.
    fn publish<F: Home>(&self, slots: &mut Slots<F>, slot: usize) {
        let Some(Pieces { first, count, loose, .. }) = slots.column_or_default::<Records>().pieces_mut(slot) else {
            return;
        };
        let Track(min, max, scale) = self.tracks[0].1.union(self.tracks[1].1);
        let radius = min.distance(max) / 2.0 + scale * self.reach.own + self.reach.fall;
        (*first, *count) = (self.ring.first, self.ring.count);
        *loose = (self.emitter.space == ParticleSpace::World && *count > 0).then_some((min.midpoint(max), radius));
    }
}

#[inline]
fn push_birth<F: Home>(births: &mut Vec<u32>, stride: usize, stamp: u32, (stance, direction): (Stance, Vec3)) {
    let mut words = [stamp; 8];
    if stride == F::BIRTH_WORDS {
        F::write_stance(stance, direction, &mut words[1..F::BIRTH_WORDS]);
        births.extend_from_slice(&words[..F::BIRTH_WORDS]);
    } else {
        births.push(stamp);
    }
}

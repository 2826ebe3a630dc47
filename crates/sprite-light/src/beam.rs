//! The CPU's twin of `light_shadow.wgsl`, for one point on the ground.

use spriggan_engine_core::Vec2;

use crate::blocker::Blocker;

/// The rays from a point to all of a light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beam {
    pub(crate) origin: Vec2,
    pub(crate) direction: Vec2,
    pub(crate) length: f32,
    /// Its half width at the far end.
    pub(crate) radius: f32,
    /// How much it climbs in a unit of its length.
    pub(crate) rise: f32,
    /// Whether shadows fade towards the far end.
    pub(crate) fades: bool,
}

impl Beam {
    /// How much of the light `blockers` leave.
    pub(crate) fn left_by(&self, blockers: &[Blocker]) -> f32 {
        let (mut sum, mut hull, mut bits) = (0.0, [1.0f32, 0.0], 0);
        for ([from, to], weight) in blockers.iter().filter_map(|blocker| self.hidden_by(blocker)) {
            sum += (to - from) * weight;
            hull = [hull[0].min(from), hull[1].max(to)];
            bits |= bits_of([from, to]);
        }
        let gaps = (bits_of(hull) & !bits).count_ones() as f32 / 32.0;
        (1.0 - sum.min((hull[1] - hull[0] - gaps).max(0.0)) * 1.001).clamp(0.0, 1.0)
    }

    fn half_width(&self, along: f32) -> f32 {
        // Even a hard light has a little, so that no ray slips between two edges.
        self.length * 1e-5 + self.radius * (along / self.length).max(0.0)
    }

    /// The interval of the light's width that a blocker hides, and how far it does.
    fn hidden_by(&self, blocker: &Blocker) -> Option<([f32; 2], f32)> {
        let own = |point: Vec2| {
            Vec2::new(self.direction.dot(point - self.origin), self.direction.perp_dot(point - self.origin))
        };
        let (center, radius) = (own(blocker.a), blocker.radius);
        let (mut a, mut b) = (center, own(blocker.b));
        if blocker.is_circle() {
            let outside = (1.0 - radius * radius / center.length_squared()).max(0.0);
            let half = center.perp() * (radius * (outside / center.length_squared()).sqrt());
            (a, b) = (center * outside + half, center * outside - half);
        }
        let step = b - a;
        let divisor = |value: f32| if value.abs() < 1e-20 { 1e-20 } else { value };
        let furthest = self.length + if self.fades { radius } else { 0.0 };
        let [near, far] = [0.0, furthest].map(|limit| ((limit - a.x) / divisor(step.x)).clamp(0.0, 1.0));
        let [start, end] = [near.max(far), near.min(far)]
            .map(|cut| a + step * cut)
            .map(|cut| smoothstep(cut.y / self.half_width(cut.x)));
        let reach = match blocker.is_circle() {
            true => center.x - (radius * radius - center.y * center.y).max(0.0).sqrt(),
            false => a.x + step.x * (-a.y / divisor(step.y)).clamp(0.0, 1.0),
        };
        let reach = reach.max(0.0).min(self.length);
        let mut weight =
            smoothstep((blocker.height - self.rise * reach) / (self.half_width(reach) * self.rise.hypot(1.0)));
        if self.fades {
            weight *= (4.0 - 4.0 * reach / self.length).min(1.0);
        }
        (start < end && weight > 0.0).then_some(([start, end], weight))
    }
}

/// From 0 at -1 to 1 at 1.
pub(crate) fn smoothstep(value: f32) -> f32 {
    let along = (0.5 + 0.5 * value).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn bits_of(interval: [f32; 2]) -> u32 {
    let [first, last] = interval.map(|end| (end * 31.999) as u32);
    u32::MAX << first & u32::MAX >> (31 - last)
}

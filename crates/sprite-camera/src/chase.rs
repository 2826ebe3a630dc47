//! How a camera closes on what it follows, along one axis.
//!
//! The camera's speed is in proportion to how far the target is outside the dead zone, and the target moves evenly during a step.
//! That has a closed form, so one long step ends where many short ones do.

use std::f64::consts::LN_2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chase {
    /// Half of the dead zone.
    pub(crate) slack: f64,
    /// In seconds.
    pub(crate) half_life: f64,
}

impl Chase {
    /// How far the target is ahead of the camera after `seconds`, if it was `lead` ahead and has moved by `travel`.
    pub(crate) fn lead_after(self, mut lead: f64, travel: f64, seconds: f64) -> f64 {
        let Self { slack, half_life } = self;
        if half_life == 0.0 {
            return (lead.clamp(-slack, slack) + travel).clamp(-slack, slack);
        } else if seconds == 0.0 {
            return lead + travel;
        } else if travel < 0.0 {
            return -self.lead_after(-lead, -travel, seconds);
        }
        let (speed, lag, mut left) = (travel.abs() / seconds, half_life / LN_2, seconds);
        // Past an edge of the dead zone, the excess tends to the distance that the target covers in `lag`.
        let excess_after = |excess: f64, time: f64| excess - (speed * lag - excess) * (-time / lag).exp_m1();

        // The target goes forwards: from behind the dead zone, through it, and out ahead.
        if lead < -slack {
            let to_edge = lag * ((-slack - lead) / (speed * lag)).ln_1p();
            if to_edge >= left {
                return excess_after(lead + slack, left) - slack;
            }
            (lead, left) = (-slack, left - to_edge);
        }
        if lead < slack {
            let to_edge = (slack - lead) / speed;
            if to_edge >= left {
                return lead + speed * left;
            }
            (lead, left) = (slack, left - to_edge);
        }
        excess_after(lead - slack, left) + slack
    }
}

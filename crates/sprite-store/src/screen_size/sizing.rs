//! Screen sizes on the CPU: the twin of their shader, and the bounds that culling and picking go by.

use std::f32::consts::SQRT_2;

use spriggan_engine_core::Vec2;
use spriggan_gpu_array::{BLOCK, Memo};

use super::rule::ScreenSize;
use crate::{Family, ParentLink, Slots};

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) shared: ScreenSize,
    pub(super) scale: f32,
    /// Of every rule that a sprite has been given. What `FIXED` asks for can change with the store's settings.
    own: Envelope,
    has_own_fixed: bool,
    has_own_active: bool,
    /// Whether its hook reads sprites' own rules, and records.
    pub(super) hooked_for: Option<[bool; 2]>,
}

impl Default for Settings {
    fn default() -> Self {
        let (own, has_own_fixed, has_own_active, hooked_for) = Default::default();
        Self { shared: ScreenSize::WORLD, scale: 1.0, own, has_own_fixed, has_own_active, hooked_for }
    }
}

impl Settings {
    pub(super) fn of<F: Family>(slots: &Slots<F>) -> Self {
        slots.extension().copied().unwrap_or_default()
    }

    /// Allows for a rule that a sprite has been given.
    pub(super) fn admit(&mut self, rule: ScreenSize) {
        self.own = self.own.with(rule, f32::INFINITY);
        self.has_own_fixed |= rule.is_fixed();
        self.has_own_active |= rule.is_active();
    }

    /// Without the rules that no sprite has any longer.
    pub(super) fn recounted<F: Family>(slots: &Slots<F>) -> Self {
        let Self { shared, scale, hooked_for, .. } = Self::of(slots);
        let mut this = Self { shared, scale, hooked_for, ..Self::default() };
        slots.attributes::<ScreenSize>().iter().filter_map(|rule| rule.get()).for_each(|rule| this.admit(rule));
        this
    }

    pub(super) fn is_active(&self) -> bool {
        self.has_own_active || self.shared.is_active()
    }
}

/// The most that any of some rules asks for, in pixels.
#[derive(Clone, Copy, Debug, Default)]
struct Envelope {
    /// The least and the greatest, for each unit.
    scales: Vec2,
    /// The least, where that is of a sprite's own side.
    side: f32,
    offset: f32,
}

impl Envelope {
    /// `unit` is how long a pixel of a picture is.
    fn with(self, rule: ScreenSize, unit: f32) -> Self {
        let (scales, side) = match rule.length {
            0.0 => (Vec2::new(0.0, f32::INFINITY), rule.least),
            length => (Vec2::new(rule.least, rule.greatest) / if rule.is_fixed() { unit } else { length }, 0.0),
        };
        Self {
            scales: self.scales.max(scales),
            side: self.side.max(side),
            offset: self.offset.max(rule.offset.length()),
        }
    }
}

pub(crate) fn has_screen_sizes<F: Family>(slots: &Slots<F>) -> bool {
    slots.extension().is_some_and(Settings::is_active)
}

pub(super) fn unit_of<F: Family>(slots: &Slots<F>) -> f32 {
    slots.family.pixel_size().unwrap_or(1.0)
}

pub(super) fn has_records<F: Family>(slots: &Slots<F>) -> bool {
    cfg_select! { feature = "records" => slots.column::<crate::Records>().is_some(), _ => { _ = slots; false } }
}

/// Gives the fields of a `Widening`, for the block that starts at a slot and has some reach.
pub(super) fn widenings<F: Family>(slots: &Slots<F>) -> Option<impl Fn(usize, f32) -> ([f32; 2], f32, f32)> {
    let settings = slots.extension::<Settings>().filter(|settings| settings.is_active())?;
    let mut all = settings.own.with(settings.shared, unit_of(slots));
    if settings.has_own_fixed {
        all = all.with(ScreenSize::FIXED, unit_of(slots));
    }
    let (scale, shake, has_records) = (settings.scale, 2.0 * slots.growth().absolute, has_records(slots));
    Some(move |first: usize, reach: f32| {
        // How many of its longer sides a sprite can reach. A shape can lie any way from its position.
        let sides = || match has_records {
            true => f32::INFINITY,
            false => {
                let squared =
                    slots.looks().block_most(first / BLOCK, Memo::Extent, |_, look| look.size().length_squared());
                SQRT_2 * reach / squared.sqrt().max(f32::MIN_POSITIVE)
            }
        };
        let pixels = all.offset + if all.side > 0.0 { all.side * sides() } else { 0.0 };
        ((all.scales * scale).into(), pixels * scale, shake)
    })
}

/// The twin of `screen_size_vertex`: the rule that applies to one slot.
pub(crate) struct Sizing {
    /// Where the slot that has it is, in the store's plane.
    pub(crate) anchor: Vec2,
    rule: ScreenSize,
    /// What its limits measure.
    units: f32,
    scale: f32,
}

impl Sizing {
    pub(crate) fn of<F: Family>(slots: &Slots<F>, slot: usize) -> Option<Self> {
        let (settings, links) = (slots.extension::<Settings>()?, slots.links());
        let rule_of = |slot: usize| {
            let is_root = links.get(slot).is_none_or(|link| link.parent().is_none());
            let rule = slots.attribute::<ScreenSize>(slot).get().or(is_root.then_some(settings.shared));
            Some((slot, rule.filter(|rule| rule.is_active())?))
        };
        let (owner, rule) = [slot].into_iter().chain(ParentLink::ancestors(links, slot)).filter_map(rule_of).last()?;
        let placed = slots.transform(owner);
        let units = match rule.length {
            0.0 => (picture_of(slots, owner) * Vec2::new(placed.x_axis.length(), placed.y_axis.length())).max_element(),
            _ if rule.is_fixed() => unit_of(slots),
            length => length,
        };
        Some(Self { anchor: placed.translation, rule, units, scale: settings.scale })
    }

    pub(crate) fn is_fixed(&self) -> bool {
        self.rule.is_fixed()
    }

    /// What it multiplies lengths by, where a physical pixel is `pixel` units long.
    pub(crate) fn factor(&self, pixel: f32) -> f32 {
        let (pixel, ScreenSize { least, greatest, .. }) = (pixel * self.scale, self.rule);
        if self.units > 0.0 { (self.units / pixel).clamp(least, greatest) * pixel / self.units } else { 1.0 }
    }

    /// In units, along the screen's axes.
    pub(crate) fn offset(&self, pixel: f32) -> Vec2 {
        self.rule.offset * pixel * self.scale
    }
}

/// The twin of `screen_size_picture`.
fn picture_of<F: Family>(slots: &Slots<F>, slot: usize) -> Vec2 {
    #[cfg(feature = "records")]
    if slots.has_record(slot) {
        use crate::{RecordKind, RecordPicture};
        let words = slots.record(slot, RecordKind::Shape).or_else(|| slots.record(slot, RecordKind::Mesh));
        return words.map_or(Vec2::ZERO, |words| RecordPicture::of(words).size);
    }
    if slots.looks()[slot].has_empty_frame() { Vec2::ZERO } else { Vec2::ONE }
}

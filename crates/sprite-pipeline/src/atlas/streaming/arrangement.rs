//! Where each picture of an atlas is on the GPU, as pictures come and go. It is arithmetic, and touches no device.

use spriggan_engine_core::UVec2;

use super::{
    layout::{Footprint, Layout},
    packing::{self, Usage},
};
use crate::atlas::texture::Spot;

/// Where a picture is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) texture: u32,
    pub(super) spot: Spot,
    pub(super) footprint: Footprint,
}

/// What the device allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) max_side: u32,
    pub(super) max_layers: u32,
    pub(super) most_textures: usize,
}

/// The ways in which a texture can grow with its pictures staying where they are.
#[derive(Clone, Copy)]
enum Growth {
    Taller,
    MoreLayers,
}

impl Growth {
    /// Grows by as little as makes room for a picture, or not at all.
    fn place(self, layout: &mut Layout, picture: Footprint, bounds: Bounds) -> Option<Spot> {
        match self {
            Self::Taller => {
                let height = layout.size.y;
                layout.size.y = packing::tallest(height, bounds.max_side);
                let spot = layout.place(picture);
                layout.set_height(height);
                spot
            }
            Self::MoreLayers => {
                let fits = picture.size.cmple(layout.size).all() && picture.top_level <= layout.top_level;
                (fits && layout.add_layers(1, bounds.max_layers)).then(|| layout.place(picture))?
            }
        }
    }

    /// Adds no more than so many texels.
    fn add(self, layout: &mut Layout, texels: u64, bounds: Bounds) {
        let (UVec2 { x: width, y: height }, area) = (layout.size, layout.area());
        match self {
            Self::Taller => {
                let wanted = (height + (texels / (area / u64::from(height))) as u32)
                    .min(packing::tallest(height, bounds.max_side));
                // A square one may need another layer.
                layout.set_height(wanted - u32::from(wanted == width));
            }
            Self::MoreLayers => {
                let count = (texels / (area / u64::from(layout.layers()))) as u32;
                layout.add_layers(count.saturating_sub(1), bounds.max_layers);
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Arrangement {
    pub(super) layouts: Vec<Layout>,
    /// By picture.
    placements: Vec<Option<Placement>>,
    usage: Usage,
    /// The pictures' area and the textures', when they were last packed.
    packed: [u64; 2],
}

/// The next arrangement. It takes effect once its textures have been made.
pub(super) struct Plan {
    pub(super) layouts: Vec<Layout>,
    pub(super) placements: Vec<(u32, Placement)>,
    /// Whether those are all of the pictures. Otherwise the rest stay where they are, though a texture may be larger.
    pub(super) is_repacked: bool,
}

impl Arrangement {
    pub(super) fn placement(&self, picture: usize) -> Option<Placement> {
        *self.placements.get(picture)?
    }

    pub(super) fn is_empty(&self) -> bool {
        self.usage.count == 0
    }

    pub(super) fn remove(&mut self, picture: usize) {
        if let Some(gone) = self.placements.get_mut(picture).and_then(Option::take) {
            self.usage.remove(gone.footprint);
        }
    }

    /// Finds room for the `wanted` pictures, which are new or have other footprints. They are in ascending order.
    pub(super) fn plan(&self, wanted: &[(u32, Footprint)], bounds: Bounds) -> Plan {
        let mut usage = self.usage.clone();
        let mut has_grown = false;
        for &(picture, footprint) in wanted {
            let old = self.placement(picture as usize).inspect(|_| has_grown = true);
            old.into_iter().for_each(|old| usage.remove(old.footprint));
            usage.add(footprint);
        }
        // Pixels cannot be copied within one texture, so a picture that has grown moves them all.
        let may_stay = !has_grown && (1..=bounds.most_textures).contains(&self.layouts.len());
        let mut growths = [Growth::Taller, Growth::MoreLayers].into_iter().filter(|_| may_stay);
        growths.find_map(|growth| self.extended(wanted, &usage, bounds, growth)).unwrap_or_else(|| {
            let mut all = Vec::with_capacity(self.placements.len() + wanted.len());
            let mut wanted = wanted.iter().peekable();
            for (picture, placed) in (0..).zip(&self.placements) {
                let is_wanted = wanted.next_if(|next| next.0 == picture).copied();
                all.extend(is_wanted.or(placed.map(|placed| (picture, placed.footprint))));
            }
            all.extend(wanted);
            repacked(all, &usage, bounds)
        })
    }

    /// Moves nothing, unless that wastes too much.
    fn extended(&self, wanted: &[(u32, Footprint)], usage: &Usage, bounds: Bounds, growth: Growth) -> Option<Plan> {
        let (mut layouts, mut placements) = (self.layouts.clone(), Vec::with_capacity(wanted.len()));
        for &(picture, footprint) in wanted {
            let mut place = |may_grow: bool| {
                (0..).zip(&mut layouts).find_map(|(texture, layout)| {
                    let spot = if may_grow { growth.place(layout, footprint, bounds) } else { layout.place(footprint) };
                    Some(Placement { texture, spot: spot?, footprint })
                })
            };
            placements.push((picture, place(false).or_else(|| place(true))?));
        }
        let mut spare = self.allowance(usage).checked_sub(layouts.iter().map(Layout::area).sum())?;
        // A texture that has to grow takes up to a quarter more, so that it is copied only now and then.
        for (layout, _) in layouts.iter_mut().zip(&self.layouts).filter(|(new, old)| new.area() != old.area()) {
            let area = layout.area();
            growth.add(layout, spare.min(area / 4), bounds);
            spare = spare.saturating_sub(layout.area().saturating_sub(area));
        }
        Some(Plan { layouts, placements, is_repacked: false })
    }

    /// The budget. Where packing could not keep to that, there is no point in trying again until much has changed.
    fn allowance(&self, usage: &Usage) -> u64 {
        let [pictures, textures] = self.packed;
        let is_much_the_same = usage.count > 1 && usage.area.abs_diff(pictures) <= pictures / 16;
        let was_over = textures > pictures * 13 / 10 && textures > usage.budget();
        if is_much_the_same && was_over { textures + textures / 16 } else { usage.budget() }
    }

    pub(super) fn adopt(&mut self, plan: Plan) {
        for (picture, placement) in plan.placements {
            let picture = picture as usize;
            self.remove(picture);
            self.placements.resize(self.placements.len().max(picture + 1), None);
            self.placements[picture] = Some(placement);
            self.usage.add(placement.footprint);
        }
        self.layouts = plan.layouts;
        if plan.is_repacked {
            self.packed = [self.usage.area, self.layouts.iter().map(Layout::area).sum()];
        }
    }
}

fn repacked(all: Vec<(u32, Footprint)>, usage: &Usage, bounds: Bounds) -> Plan {
    let mut plan = Plan { layouts: Vec::new(), placements: Vec::with_capacity(all.len()), is_repacked: true };
    for (texture, packed) in (0..).zip(packing::pack(all, usage.budget(), bounds.max_side, bounds.most_textures)) {
        for (&(picture, footprint), &spot) in packed.pictures.iter().zip(&packed.spots) {
            plan.placements.push((picture, Placement { texture, spot, footprint }));
        }
        plan.layouts.push(packed.layout);
    }
    plan
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use spriggan_engine_core::PixelRect;

    use super::*;

    const BOUNDS: Bounds = Bounds { max_side: 8192, max_layers: 256, most_textures: 4 };

    /// An arrangement, and how many pictures it has moved.
    #[derive(Default)]
    struct Model(Arrangement, usize);

    impl Model {
        fn add(&mut self, sizes: impl IntoIterator<Item = UVec2>, has_mipmaps: bool) {
            let footprint =
                |size: UVec2| Footprint::new(size, if has_mipmaps { size.min_element().ilog2().min(8) } else { 0 });
            let wanted: Vec<_> = (self.0.placements.len() as u32..).zip(sizes.into_iter().map(footprint)).collect();
            let plan = self.0.plan(&wanted, BOUNDS);
            self.1 += plan.placements.len() - wanted.len();
            self.0.adopt(plan);
        }

        fn placed(&self) -> impl Iterator<Item = Placement> {
            self.0.placements.iter().flatten().copied()
        }

        #[track_caller]
        fn assert_within_budget(&self, what: &str) {
            let areas = || self.placed().map(|placed| placed.footprint.area());
            let (area, taken) = (areas().sum::<u64>(), self.0.layouts.iter().map(Layout::area).sum::<u64>());
            let page = areas().max().unwrap_or(0).max(1024 * 1024);
            assert!(taken <= area * 13 / 10 + page, "{what}: {taken} texels for {area}, with a page of {page}");
        }

        #[track_caller]
        fn assert_apart(&self) {
            let rect = |placed: Placement| PixelRect::new(placed.spot.origin, placed.footprint.size);
            for (number, placed) in self.placed().enumerate() {
                let layout = &self.0.layouts[placed.texture as usize];
                assert!(rect(placed).fits_in(layout.size) && placed.spot.layer < layout.layers());
                assert!(layout.size.max_element() <= BOUNDS.max_side && placed.footprint.top_level <= layout.top_level);
                assert_eq!(layout.size % (1 << layout.top_level), UVec2::ZERO);
                assert_eq!(placed.spot.origin % (1 << placed.footprint.top_level), UVec2::ZERO);
                let layer = |placed: Placement| (placed.texture, placed.spot.layer);
                let mut beside = self.placed().take(number).filter(|&other| layer(other) == layer(placed));
                assert!(beside.all(|other| rect(other).intersection(rect(placed)).is_empty()));
            }
        }
    }

    /// Evenly up to a limit, or of any magnitude and so often slivers, or of the sizes that sheets have.
    fn random_size(random: &mut Rng, kind: u64) -> UVec2 {
        let mut side = || match kind % 6 {
            0 => random.u32(1..=64),
            1 => random.u32(1..=600),
            2 => random.u32(1..=2048),
            3 => random.u32(1..=4096),
            4 => (2.0_f32).powf(random.f32() * 13.0) as u32,
            _ => 64 << random.u32(0..6),
        };
        UVec2::new(side(), side())
    }

    #[test]
    fn random_mixes_keep_to_the_budget() {
        for seed in 0..600 {
            let (mut random, mut model) = (Rng::with_seed(seed), Model::default());
            let count = (2.0_f32).powf(random.f32() * 8.0) as usize;
            model.add((0..count).map(|_| random_size(&mut random, seed)).collect::<Vec<_>>(), false);
            model.assert_within_budget(&format!("seed {seed}"));
            model.assert_apart();
        }
    }

    #[test]
    fn pictures_that_come_and_go_keep_to_it_at_every_step_and_stay_apart() {
        for seed in 0..36 {
            let (mut random, mut model, has_mipmaps) = (Rng::with_seed(seed), Model::default(), seed >= 24);
            for step in 0..200 {
                if step > 0 && random.f32() < if step < 120 { 0.3 } else { 0.9 } {
                    (0..3).for_each(|_| model.0.remove(random.usize(..model.0.placements.len())));
                    model.add([], has_mipmaps);
                } else {
                    model.add([random_size(&mut random, seed)], has_mipmaps);
                }
                model.assert_within_budget(&format!("seed {seed}, step {step}"));
                model.assert_apart();
            }
        }
    }

    #[test]
    fn a_stream_of_pictures_moves_each_only_a_few_times() {
        for (kind, count) in [(None, 100_000), (Some(0), 20_000), (Some(1), 4000), (Some(2), 1000)] {
            let (mut random, mut model) = (Rng::with_seed(1), Model::default());
            (0..count)
                .for_each(|_| model.add([kind.map_or(UVec2::splat(16), |kind| random_size(&mut random, kind))], false));
            model.assert_within_budget("a stream");
            assert!(model.1 <= 6 * count, "{count} pictures of kind {kind:?} made {} moves", model.1);
        }
    }

    #[test]
    fn one_picture_gets_a_texture_of_its_own_size() {
        let mut model = Model::default();
        model.add([UVec2::new(1408, 192), UVec2::new(30, 30)], false);
        model.0.remove(1);
        model.add([], false);
        assert_eq!((model.0.layouts[0].size, model.0.layouts[0].layers()), (UVec2::new(1408, 192), 1));
    }
}

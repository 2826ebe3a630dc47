//! A world's occluders, and the search for those near a light.

use std::{collections::BTreeSet, hash::BuildHasher, sync::Arc};

use arrayvec::ArrayVec;
use foldhash::quality::FixedState;
use spriggan_engine_core::{Vec2, glam::Affine2};
use spriggan_sprite_2d::{Flat, Rect};
use spriggan_sprite_atlas::AtlasError;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::Quads;

use crate::{
    blocker::Blocker,
    bvh::{Bvh, NOWHERE},
    carrier::{Carrier, Sighting, Views},
    error::LARGEST,
    followers::Followers,
    occluder::{Edges, Occluder, Shape},
    outlines::Outlines,
    slab::Slab,
};

/// An occluder with no more edges than this gives them all, and is not searched.
const FEW_EDGES: usize = 8;
/// The tree is built anew once its occluders have moved so many times each.
const MOVES_A_BUILD: usize = 16;

#[derive(Debug)]
pub(crate) struct Placed {
    pub(crate) occluder: Occluder,
    carrier: Option<Carrier>,
    /// The outline that its sprite shows.
    traced: Option<Result<Arc<Edges>, AtlasError>>,
    to_world: Affine2,
    /// Its edges, already turned, if it has few. Most have, and a light then reads nothing else of them.
    few_edges: ArrayVec<[Vec2; 2], FEW_EDGES>,
    bounds: Rect,
    /// The set's revision when it last changed.
    stamp: u64,
}

/// Which occluders stop one light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Filter {
    pub(crate) mask: u16,
    /// The sprite that carries the light.
    pub(crate) carrier: Option<Handle>,
}

#[derive(Debug, Default)]
pub(crate) struct OccluderSet {
    pub(crate) slab: Slab<Placed>,
    /// It changes whenever any shadow may have.
    pub(crate) revision: u64,
    /// The shader leaves out what it has never had. They stay set, so that it does not change to and fro.
    pub(crate) has_had_circles: bool,
    pub(crate) has_had_partial_ones: bool,
    followers: BTreeSet<usize>,
    tree: Bvh,
    /// The revisions at which the tree was last built, and last fitted.
    indexed: [u64; 2],
    outlines: Outlines,
    /// These two are kept for their memory.
    slots: Vec<usize>,
    edges: Vec<u32>,
}

impl OccluderSet {
    pub(crate) fn add(&mut self, occluder: Occluder, views: Views) -> usize {
        let is_follower = occluder.follows.is_some();
        let slot = self.slab.insert(Placed {
            occluder,
            carrier: None,
            traced: None,
            to_world: Affine2::IDENTITY,
            few_edges: ArrayVec::new(),
            bounds: NOWHERE,
            stamp: 0,
        });
        self.followers.extend(is_follower.then_some(slot));
        self.place(slot, views);
        slot
    }

    pub(crate) fn set(&mut self, slot: usize, occluder: Occluder, views: Views) {
        let Some(placed) = self.slab.get_mut(slot).filter(|placed| placed.occluder != occluder) else { return };
        if placed.occluder.follows != occluder.follows {
            (placed.carrier, placed.traced) = (None, None);
            _ = if occluder.follows.is_some() { self.followers.insert(slot) } else { self.followers.remove(&slot) };
        }
        placed.occluder = occluder;
        self.place(slot, views);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.revision += 1;
        if self.followers.remove(&slot) && self.followers.is_empty() {
            self.outlines = Outlines::default();
        }
        self.slab.remove(slot);
    }

    /// Moves those that follow a sprite of one layer.
    pub(crate) fn follow(&mut self, quads: &Quads<'_, Flat>, views: Views) {
        self.each_follower(|this, slot| {
            let Some(placed) = this.slab.get_mut(slot) else { return };
            let (carrier, frame) = match placed.occluder.follows.map(|sprite| Sighting::of(sprite, quads)) {
                Some(Sighting::Shown(carrier, frame)) => (Some(carrier), frame),
                Some(Sighting::Hidden) => (None, None),
                Some(Sighting::Removed) => return this.remove(slot),
                Some(Sighting::Elsewhere) | None => return,
            };
            let traced = match (&placed.occluder.shape, frame) {
                (&Shape::Sprite(trace), Some(frame)) => Some(this.outlines.of(quads.slots().atlas(), frame, trace)),
                _ => None,
            };
            let address = |traced: &Option<Result<Arc<Edges>, _>>| {
                traced.as_ref().map(|traced| traced.as_ref().ok().map(Arc::as_ptr))
            };
            if placed.carrier != carrier || address(&placed.traced) != address(&traced) {
                (placed.carrier, placed.traced) = (carrier, traced);
                this.place(slot, views);
            }
        });
    }

    /// Why a sprite's outline could not be traced, if one could not.
    pub(crate) fn check(&self) -> Result<(), AtlasError> {
        let mut traced = self.followers.iter().filter_map(|&slot| self.slab.get(slot)?.traced.as_ref());
        traced.try_for_each(|traced| traced.as_ref().map(drop).map_err(Clone::clone))
    }

    /// Finds the occluders that touch `area`, for [`blockers`](Self::blockers). Returns a number that differs if they, or anything
    /// about them, do.
    pub(crate) fn search(&mut self, area: Rect, filter: Filter) -> u64 {
        self.index();
        let Self { slab, tree, slots, .. } = self;
        let mut signature = 0u64;
        slots.clear();
        tree.query(area, &mut |slot| {
            let Some(Placed { occluder, stamp, .. }) = slab.get(slot) else { return };
            if occluder.mask & filter.mask != 0 && (filter.carrier.is_none() || occluder.follows != filter.carrier) {
                signature = signature.wrapping_add(FixedState::default().hash_one(stamp));
                slots.push(slot);
            }
        });
        signature
    }

    /// The edges and circles of what was last found, at least those that touch `area`. They are measured from `origin`.
    pub(crate) fn blockers(&mut self, area: Rect, origin: Vec2, mut each: impl FnMut(Blocker)) {
        let Self { slab, slots, edges: near, .. } = self;
        for placed in slots.iter().filter_map(|&slot| slab.get(slot)) {
            let (offset, height) = (placed.to_world.translation - origin, placed.occluder.top());
            let owner = placed.carrier.map_or(0, |carrier| carrier.tag);
            let mut add =
                |[a, b]: [Vec2; 2]| each(Blocker { a: a + offset, b: b + offset, radius: 0.0, height, owner });
            if !placed.few_edges.is_empty() {
                // A loop starts at an edge that faces the origin, so that those which face away from it come together.
                let faces_origin = |&[a, b]: &[Vec2; 2]| (a + offset).perp_dot(b + offset) < 0.0;
                let (before, after) =
                    placed.few_edges.split_at(placed.few_edges.iter().position(faces_origin).unwrap_or(0));
                after.iter().for_each(|&ends| add(ends));
                before.iter().for_each(|&ends| add(ends));
                continue;
            }
            let Some(edges) = placed.edges() else {
                let Shape::Circle(radius) = placed.occluder.shape else { continue };
                let radius = radius * placed.to_world.matrix2.determinant().abs().sqrt();
                (radius > 0.0).then(|| each(Blocker { a: offset, b: offset, radius, height, owner }));
                continue;
            };
            let to_own = placed.to_world.inverse();
            near.clear();
            edges.tree.query(Rect::around(area.corners().map(|corner| to_own.transform_point2(corner))), &mut |edge| {
                near.push(edge as u32);
            });
            // Edges that follow one another make one shadow, which can be told only in their own order.
            near.sort_unstable();
            near.iter().for_each(|&edge| add(placed.turned(edges.ends[edge as usize])));
        }
    }

    fn index(&mut self) {
        let Self { slab, tree, revision, indexed: [built, fitted], .. } = self;
        let bounds_of = |slot| slab.get(slot).map_or(NOWHERE, |placed| placed.bounds);
        if tree.len() != slab.slot_count() || *revision - *built > (MOVES_A_BUILD * tree.len()) as u64 {
            tree.build((0..slab.slot_count()).map(bounds_of));
            *built = *revision;
        } else if fitted != revision {
            tree.refit(bounds_of);
        }
        *fitted = *revision;
    }
}

impl Followers for OccluderSet {
    fn followers(&self) -> &BTreeSet<usize> {
        &self.followers
    }

    fn carrier(&self, slot: usize) -> Option<Carrier> {
        self.slab.get(slot)?.carrier
    }

    fn place(&mut self, slot: usize, views: Views) {
        self.revision += 1;
        let Some(placed) = self.slab.get_mut(slot) else { return };
        let Occluder { ref shape, position, rotation, follows, .. } = placed.occluder;
        let own = Affine2::from_angle_translation(rotation, position);
        let to_world = match (follows, placed.carrier, shape) {
            (None, ..) => Some(own),
            (_, None, _) => None,
            (_, Some(carrier), Shape::Sprite(_)) => carrier.picture(views),
            (_, Some(carrier), _) => carrier.offsets(views).map(|carried| carried * own),
        };
        let own_bounds = match shape {
            Shape::Circle(radius) => Some(Rect::default().grown(*radius)),
            _ => placed.edges().filter(|edges| !edges.ends.is_empty()).map(|edges| edges.tree.bounds()),
        };
        let bounds = to_world
            .filter(|to_world| to_world.matrix2.determinant().is_normal())
            .zip(own_bounds)
            .map(|(to_world, own)| Rect::around(own.corners().map(|corner| to_world.transform_point2(corner))));
        placed.bounds =
            bounds.filter(|bounds| (bounds.max - bounds.min).max_element() <= 4.0 * LARGEST).unwrap_or(NOWHERE);
        (placed.to_world, placed.stamp) = (to_world.unwrap_or_default(), self.revision);
        let few = placed.edges().map(|edges| &edges.ends[..]).filter(|ends| ends.len() <= FEW_EDGES);
        placed.few_edges = few.unwrap_or_default().iter().map(|&ends| placed.turned(ends)).collect();
        self.has_had_circles |= matches!(placed.occluder.shape, Shape::Circle(_));
        self.has_had_partial_ones |= placed.occluder.top() < Occluder::TALLEST || follows.is_some();
    }
}

impl Placed {
    /// An edge of its shape, as it lies in the world about its own position.
    fn turned(&self, ends: [Vec2; 2]) -> [Vec2; 2] {
        let [a, b] = ends.map(|end| self.to_world.matrix2 * end);
        // A mirror puts the solid side on the left.
        if self.to_world.matrix2.determinant() < 0.0 { [b, a] } else { [a, b] }
    }

    fn edges(&self) -> Option<&Edges> {
        match &self.occluder.shape {
            Shape::Circle(_) => None,
            Shape::Edges(edges) => Some(edges),
            Shape::Sprite(_) => self.traced.as_ref()?.as_deref().ok(),
        }
    }
}

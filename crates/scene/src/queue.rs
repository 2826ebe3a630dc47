use std::ops::RangeBounds;

use spriggan_engine_core::{Frame, LendMut, wgpu};

use crate::{Bucket, DrawSlot, Renderable, SceneError, ViewInfo};

/// What a view has prepared.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    /// One for each item, as they were lent.
    slots: Vec<DrawSlot>,
    /// In the order that they are drawn.
    entries: Vec<Entry>,
    /// The orders of the items that write depth, ascending and with no repeats.
    solid_orders: Vec<i32>,
    /// The order of each that does not, ascending.
    transparent_orders: Vec<i32>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bucket: Bucket,
    order: i32,
    /// View-space z, which ascends from far to near.
    z: f64,
    item: usize,
    is_blended_part: bool,
}

impl Queue {
    /// With `is_pick`, it takes only what is pickable, and tells each item its id.
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &mut ViewInfo,
        items: &mut dyn LendMut<dyn Renderable>,
        is_pick: bool,
    ) -> Result<(), SceneError> {
        self.forget();
        self.survey(items);
        let (mut item, mut result) = (0, Ok(()));
        items.lend_mut(&mut |renderable| {
            if result.is_ok() {
                view.uniform.pick_id = if is_pick { item as u32 + 1 } else { 0 };
                result = self.add(frame, view, renderable, item);
                item += 1;
            }
        });
        self.slots.truncate(item);
        self.entries.sort_unstable_by(|a, b| {
            (a.bucket, a.order).cmp(&(b.bucket, b.order)).then(a.z.total_cmp(&b.z)).then(a.item.cmp(&b.item))
        });
        result.inspect_err(|_| self.forget())
    }

    /// It then renders nothing.
    pub(crate) fn forget(&mut self) {
        self.entries.clear();
    }

    fn survey(&mut self, items: &mut dyn LendMut<dyn Renderable>) {
        self.solid_orders.clear();
        self.transparent_orders.clear();
        items.lend_mut(&mut |renderable| renderable.move_nodes());
        items.lend_mut(&mut |renderable| {
            if renderable.also_blends() {
                self.transparent_orders.push(renderable.order());
            }
            match renderable.bucket() {
                Some(Bucket::Transparent) => self.transparent_orders.push(renderable.order()),
                Some(_) => self.solid_orders.push(renderable.order()),
                None => {}
            }
        });
        self.solid_orders.sort_unstable();
        self.solid_orders.dedup();
        self.transparent_orders.sort_unstable();
    }

    fn add(
        &mut self,
        frame: &mut Frame<'_>,
        view: &mut ViewInfo,
        renderable: &mut dyn Renderable,
        item: usize,
    ) -> Result<(), SceneError> {
        if item == self.slots.len() {
            self.slots.push(DrawSlot::default());
        }
        let suits_pass = |&bucket: &Bucket| match view.pick_id() {
            Some(_) => renderable.is_pickable(),
            None => view.pass().has_color() || bucket != Bucket::Transparent,
        };
        let Some(bucket) = renderable.bucket().filter(suits_pass) else {
            self.slots[item].clear();
            return Ok(());
        };
        let order = renderable.order();
        view.set_rank(self.solid_orders.partition_point(|&other| other < order));
        renderable.prepare(frame, view, &mut self.slots[item]).map_err(|source| SceneError::Item { item, source })?;

        let first = self.transparent_orders.partition_point(|&other| other < order);
        let mut entry = Entry { bucket, order, z: f64::INFINITY, item, is_blended_part: false };
        if bucket != Bucket::Transparent && renderable.also_blends() {
            self.entries.push(entry);
            (entry.bucket, entry.is_blended_part) = (Bucket::Transparent, true);
        }
        let has_rivals = entry.bucket == Bucket::Transparent && self.transparent_orders.get(first + 1) == Some(&order);
        let center = has_rivals.then(|| renderable.center()).flatten();
        self.entries.push(Entry { z: center.map_or(entry.z, |center| view.viewpoint().to_view(center).z), ..entry });
        Ok(())
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>, buckets: impl RangeBounds<Bucket>) {
        for entry in self.entries.iter().filter(|entry| buckets.contains(&entry.bucket)) {
            match self.slots[entry.item].draw() {
                Some(draw) if entry.is_blended_part => draw.render_blended(pass),
                Some(draw) => draw.render(pass),
                None => {}
            }
        }
    }
}

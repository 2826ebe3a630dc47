//! Random edits to a layer and to a naive model of it.
//!
//! The sprite with id `i` covers row `i` and column `i` of the target, and never moves far enough to leave them. So
//! pixel `(i, j)` shows which of two sprites is in front, and one picture gives the whole order.

use std::ops::Range;

use fastrand::Rng;
use spriggan::{DrawError, GpuError, SpriteError, SpriteKey, TreeError};

use super::{model::*, *};

const IDS: u32 = 20;
const CHILD_ORDERS: [ChildOrder; 5] = [ChildOrder::Added, ChildOrder::Z, ChildOrder::Y, ChildOrder::X, ChildOrder::Key];

struct Trial {
    random: Rng,
    method: SortMethod,
    uses_containers: bool,
    crosses: Vec<FrameId>,
    /// Each sprite's value is its id.
    layer: Layer<u32>,
    model: Model,
}

impl Trial {
    fn new(seed: u64, method: SortMethod, uses_containers: bool) -> Self {
        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let page = paint([IDS * IDS, IDS], |x, y| if [x % IDS, y].contains(&(x / IDS)) { WHITE } else { CLEAR });
        let cell = |id| AtlasFrame::new(PixelRect::new([id * IDS, 0], [IDS, IDS])).pivot(Vec2::ZERO);
        let crosses =
            atlas.add_sheet([page], (0..IDS).map(|id| (id.to_string(), cell(id)))).unwrap().frames().collect();
        let (random, layer) = (Rng::with_seed(seed), Layer::with_data(&atlas));
        Self { random, method, uses_containers, crosses, layer, model: Model::default() }
    }

    /// One of a few values, so that ties are common.
    fn level(&mut self) -> f32 {
        self.random.choice([-2.0, -1.0, -0.0, 0.0, 1.0, 2.0]).unwrap()
    }

    fn nudge(&mut self) -> f32 {
        self.level() / 256.0
    }

    fn any_container(&mut self) -> Option<usize> {
        let containers = (0..self.model.items.len()).filter(|&index| self.model.items[index].is_container);
        self.random.choice(containers.collect::<Vec<_>>())
    }

    fn edit(&mut self) -> Result {
        let len = self.model.items.len();
        match self.random.u32(..100) {
            0..28 => self.add(),
            28..33 => self.change_mode(),
            33 if self.random.u8(..4) == 0 => {
                self.layer.clear();
                self.model.remove(&Vec::from_iter(0..IDS), Vec::remove);
                Ok(())
            }
            34 => {
                let refused = [(); 3].map(|()| self.random.u32(..IDS));
                self.layer.retain(|sprite| !refused.contains(sprite.data()));
                self.model.remove(&refused, Vec::remove);
                Ok(())
            }
            _ if len == 0 => self.add(),
            _ => {
                let index = self.random.usize(..len);
                match self.model.items[index].handle.filter(|_| self.random.bool()) {
                    Some(handle) => self.edit_one(handle, index),
                    None => self.edit_one(index, index),
                }
            }
        }
    }

    fn add(&mut self) -> Result {
        let unused: Vec<_> = (0..IDS).filter(|&id| self.model.items.iter().all(|item| item.id != id)).collect();
        let Some(id) = self.random.choice(unused) else { return Ok(()) };
        let is_container = self.uses_containers && self.random.u8(..4) == 0;
        let (position, z) = (Vec2::new(self.nudge(), self.nudge()), self.level());
        let cross = Sprite::new(self.crosses[id as usize]).tint(numbered(id));
        let sprite = if is_container { Sprite::container() } else { cross }.at(position).z(z);

        let mut item = Item { id, is_container, position, z, ..Item::default() };
        if let Some(container) = self.any_container().filter(|_| self.random.bool()) {
            let handle = self.layer.spawn_child(container, sprite)?;
            *self.layer.edit(handle)?.data_mut() = id;
            (item.handle, item.parent) = (Some(handle), Some(self.model.items[container].id));
            self.model.has_used_containers = true;
        } else if self.random.bool() {
            item.handle = Some(self.layer.spawn_with(sprite, id)?);
        } else {
            self.layer.add_with(sprite, id)?;
        }
        self.model.add(item);
        Ok(())
    }

    fn change_mode(&mut self) -> Result {
        let mode = match self.random.u8(..8) {
            0..2 => Mode::ByIndex,
            2..4 => Mode::ByY(YSort::default().bias(self.nudge())),
            _ => Mode::ByZ(self.random.choice(Z_ORDERS).unwrap()),
        };
        let outcome = match mode {
            Mode::ByY(options) => self.layer.enable_y_sort(options),
            Mode::ByZ(order) => self.layer.enable_z_order(order),
            Mode::ByIndex => {
                assert_eq!(self.layer.disable_y_sort(), matches!(self.model.mode, Mode::ByY(_)));
                assert_eq!(self.layer.disable_z_order(), matches!(self.model.mode, Mode::ByZ(_)));
                Ok(())
            }
        };
        assert_eq!(outcome.is_ok(), self.model.set_mode(mode), "{outcome:?}");
        if self.model.mode != Mode::ByIndex {
            self.layer.set_sort_method(self.method)?;
        }
        Ok(())
    }

    fn edit_one(&mut self, key: impl SpriteKey, index: usize) -> Result {
        let (level, nudge, other_nudge) = (self.level(), self.nudge(), self.nudge());
        let Self { layer, model, random, .. } = self;
        let (id, item) = (model.items[index].id, &mut model.items[index]);
        match random.u8(..if self.uses_containers { 30 } else { 20 }) {
            0..4 => {
                item.position = Vec2::new(nudge, other_nudge);
                layer.edit(key)?.set_position(item.position);
            }
            4 => (item.position.y, layer.columns_mut().positions[index].y) = (nudge, nudge),
            5..9 => item.z = layer.edit(key)?.set_z(level).z(),
            9 => {
                item.is_hidden = random.u8(..3) == 0;
                layer.edit(key)?.set_visible(!item.is_hidden);
            }
            10..13 => {
                assert_eq!(layer.set_y_bias(key, nudge).is_ok(), matches!(model.mode, Mode::ByY(_)));
                item.bias = nudge;
            }
            13 => {
                let handle = layer.handle(key)?;
                assert_eq!(*item.handle.get_or_insert(handle), handle);
            }
            14..16 => {
                layer.bring_to_front(key)?;
                model.bring_to_front(index);
            }
            16 => {
                assert_eq!(layer.remove_ordered(key)?, id);
                model.remove(&[id], Vec::remove);
            }
            17..20 => {
                match item.handle.filter(|_| random.bool()) {
                    Some(handle) => assert_eq!(layer.despawn(handle)?, Some(id)),
                    None => assert_eq!(layer.remove(key)?, id),
                }
                model.remove(&[id], Vec::swap_remove);
            }
            _ => self.edit_nesting(key, index)?,
        }
        Ok(())
    }

    fn edit_nesting(&mut self, key: impl SpriteKey, index: usize) -> Result {
        let (Some(container), level) = (self.any_container(), self.level()) else { return Ok(()) };
        let Self { layer, model, random, .. } = self;
        match random.u8(..10) {
            0..4 if model.lineage(container).any(|item| item.id == model.items[index].id) => {
                assert_eq!(layer.set_parent(key, container), Err(TreeError::Cycle));
            }
            0..4 => {
                layer.set_parent(key, container)?;
                model.set_parent(index, Some(model.items[container].id));
                model.has_used_containers = true;
            }
            4 => {
                layer.remove_parent(key)?;
                model.set_parent(index, None);
            }
            5..8 => {
                let order = random.choice(CHILD_ORDERS).unwrap();
                layer.set_child_order(container, order)?;
                model.has_used_containers |= std::mem::replace(&mut model.items[container].child_order, order) != order;
            }
            _ => {
                layer.set_sort_key(key, level)?;
                model.has_used_containers |= std::mem::replace(&mut model.items[index].sort_key, level) != level;
            }
        }
        Ok(())
    }

    fn check_handles_and_links(&mut self, when: &str) -> Result {
        let Self { layer, model, .. } = self;
        for &dead in model.dead_handles.iter().rev().take(32) {
            assert_eq!((layer.index_of(dead), layer.despawn(dead)), (Err(SpriteError::DeadHandle), Ok(None)), "{when}");
        }
        assert_eq!(layer.len(), model.items.len(), "{when}");
        for (index, item) in model.items.iter().enumerate() {
            let sprite = layer.get(index)?;
            assert_eq!((*sprite.data(), sprite.handle(), sprite.z()), (item.id, item.handle, item.z), "{when}");
            assert!(item.handle.is_none_or(|handle| layer.index_of(handle) == Ok(index)), "{when}");
            assert_eq!(layer.parent(index)?, item.parent.map(|id| model.index_of(id)), "{when}");
            let children = model.sorted_children(Some(item.id), |child| (0.0, child.joined));
            assert_eq!(Vec::from_iter(layer.children(index)?), children, "{when}");
        }
        Ok(())
    }

    fn check_picks(&mut self, when: &str) -> Result {
        let (picker, model) = (Picker::in_layer_space(), &self.model);
        let with_handle = |index| (index, model.lineage(index).find_map(|item| item.handle));
        let expected: Vec<_> = model.back_to_front().into_iter().rev().map(with_handle).collect();
        let (x, y) = (self.random.u32(..IDS), self.random.u32(..IDS));

        let all = picker.pick_all(center_of(x, y), &self.layer)?;
        assert_eq!(Vec::from_iter(all.iter().map(|hit| (hit.index, hit.handle))), expected, "{when}");
        let top = picker.alpha(0.5).pick(center_of(x, y), &self.layer)?.map(|hit| (hit.index, hit.handle));
        assert_eq!(top, expected.into_iter().find(|&(index, _)| [x, y].contains(&model.items[index].id)), "{when}");
        Ok(())
    }

    fn expected_image(&self) -> Image {
        let ids: Vec<_> = self.model.back_to_front().into_iter().map(|index| self.model.items[index].id).collect();
        paint([IDS, IDS], |x, y| ids.iter().rfind(|id| [x, y].contains(id)).map_or(BLACK, |&id| numbered(id)))
    }
}

fn run_trials(method: SortMethod, seeds: Range<u64>) -> Result {
    let devices = [private_gpu(), private_gpu()];
    for seed in seeds {
        let mut trial = Trial::new(seed, method, seed % 3 != 0);
        let mut canvas = Canvas::new(&devices[0], [IDS, IDS]);
        for step in 0..600 {
            trial.edit()?;
            let when = format!("seed {seed}, step {step}, {:?}", trial.model.mode);
            trial.check_handles_and_links(&when)?;
            trial.check_picks(&when)?;

            match trial.random.u8(..100) {
                0..30 => {
                    assert_image(&canvas.draw(&mut trial.layer), &trial.expected_image(), 0, &when);
                    trial.check_picks(&when)?;
                }
                30 => {
                    let abandoned = canvas.gpu.render(&canvas.target, |frame| {
                        frame.draw(&mut canvas.renderer, &mut trial.layer)?;
                        Err(DrawError::Gpu(GpuError::NoTarget))
                    });
                    assert!(matches!(abandoned, Err(DrawError::Gpu(GpuError::NoTarget))), "{when}");
                }
                31 => canvas.gpu = devices[trial.random.usize(..2)].clone(),
                32..36 => {
                    trial.layer.set_visible(false);
                    for _ in 0..3 {
                        trial.edit()?;
                        assert_filled(&canvas.draw(&mut trial.layer), BLACK, 0, &when);
                    }
                    trial.layer.set_visible(true);
                }
                _ => {}
            }
        }
    }
    Ok(())
}

#[test]
fn order_handles_and_picks_match_a_naive_model_when_sorted_on_the_cpu() -> Result {
    run_trials(SortMethod::Cpu, 0..6)
}

#[test]
fn order_handles_and_picks_match_a_naive_model_when_sorted_on_the_gpu() -> Result {
    run_trials(SortMethod::Gpu, 6..9)
}

#[test]
fn a_handle_from_another_layer_touches_nothing() -> Result {
    let [mut home, mut away] = [(); 2].map(|()| y_sorted(shapes([]), SortMethod::Cpu));
    let (stranger, local) = (away.spawn(Sprite::container())?, home.spawn(dot(0, RED))?);
    assert_eq!(home.despawn(stranger), Err(SpriteError::ForeignHandle));
    assert_eq!(home.set_y_bias(stranger, 1.0), Err(SpriteError::ForeignHandle));
    assert_eq!(home.set_parent(local, stranger), Err(SpriteError::ForeignHandle.into()));
    assert_filled(&draw([1, 1], &mut home), RED, 0, "the local sprite");
    Ok(())
}

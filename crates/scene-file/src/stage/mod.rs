//! A scene that has passed its check.

mod actor;
mod assemble;
mod script;

use std::collections::HashMap;

use spriggan_billboard_scene::BillboardsInScene;
use spriggan_engine_core::{Color, LendMut, Tick, glam::DVec3};
use spriggan_scene::{Ambient, Camera, Fog, Light, Mesh, Node, Renderable, Scene};
use spriggan_source_file::Files;

use self::actor::{Actor, Cast};
pub use self::script::EntityMut;
use crate::{Code, Refusal, Refused, Warning, check::check, pictures::Pictures, refusal::suggestion};

/// What a scene file holds, ready to draw and to change by entity name. It needs no GPU to make.
///
/// All its sprites take two draw calls: one for the solid ones, and one for those that are see-through, which sort from
/// back to front whatever their picture or mode. Each mesh takes another.
#[derive(Debug)]
pub struct Stage {
    setting: Setting,
    entities: Vec<Entity>,
    numbers: HashMap<String, usize>,
    meshes: Vec<Mesh>,
    cast: Cast,
    warnings: Vec<Warning>,
}

#[derive(Debug)]
struct Setting {
    camera: Camera,
    focus: DVec3,
    background: Color,
    samples: u32,
    ambient: Ambient,
    lights: Vec<Light>,
    fog: Option<Fog>,
}

#[derive(Debug)]
struct Entity {
    name: Option<String>,
    node: Node,
    children: Vec<usize>,
    actor: Option<Actor>,
}

impl Stage {
    /// Reads the scene at `path`, and the files that it names from there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Refused> {
        Self::load_with(&path, &mut Files::beside(&path))
    }

    /// Like [`load`](Self::load), through `files`: to choose its root, or to learn which files to watch.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn load_with(path: impl AsRef<std::path::Path>, files: &mut Files<'_>) -> Result<Self, Refused> {
        let unreadable = |fault| Refused::unreadable(format_args!("{}: {fault}", path.as_ref().display()));
        Self::read(&Files::read_path(path.as_ref()).map_err(unreadable)?, files)
    }

    /// Reads the scene that `bytes` hold.
    pub fn read(bytes: &[u8], files: &mut Files<'_>) -> Result<Self, Refused> {
        files.as_one_load(bytes.len(), |files| {
            let mut pictures = Pictures::new(files);
            let (data, warnings) = check(bytes, &mut pictures)?;
            Ok(Self { warnings, ..assemble::assemble(data, pictures).map_err(Refused::unreadable)? })
        })
    }

    /// What was passed over in the file, such as a colour that is none.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// A new view with the file's camera, lights, fog and background, for the program to keep and to change.
    pub fn scene(&self) -> Scene {
        let Setting { camera, background, samples, ambient, ref lights, fog, .. } = self.setting;
        let scene = Scene::new(camera).with_background(background).with_samples(samples);
        lights.iter().copied().fold(scene.with_ambient(ambient).with_fog(fog), Scene::with_light)
    }

    /// The point that the file's camera looks at, to orbit about.
    pub fn focus(&self) -> DVec3 {
        self.setting.focus
    }

    /// Its meshes and sprites, to draw through a `Scene` or a `SceneView`, along with anything else.
    pub fn in_scene(&mut self) -> impl LendMut<dyn Renderable> {
        (&mut self.meshes, self.cast.systems.each_mut().map(|system| system.in_scene()))
    }

    /// Moves its animations on. Drawing never does.
    pub fn advance(&mut self, tick: impl Into<Tick>) {
        let tick = tick.into();
        let actors = self.entities.iter_mut().filter_map(|entity| entity.actor.as_mut());
        actors.for_each(|actor| actor.advance(tick, &mut self.cast));
    }

    /// The names of its entities, in the file's order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entities.iter().filter_map(|entity| entity.name.as_deref())
    }

    /// An entity, to read and change.
    pub fn entity(&mut self, name: &str) -> Result<EntityMut<'_>, Refusal> {
        match self.numbers.get(name) {
            Some(&number) => Ok(EntityMut { stage: self, number }),
            None => Err(Refusal {
                code: Code::ScriptEntityUnknown,
                entity: Some(name.to_owned()),
                path: "$.entities".into(),
                message: format!("there is no such entity{}", suggestion(name, self.names())),
            }),
        }
    }

    /// Brings the sprites of an entity and of all inside it to where its transform now puts them.
    fn place(&mut self, number: usize) {
        let Entity { node, actor, children, .. } = &mut self.entities[number];
        actor.iter_mut().for_each(|actor| actor.place(node, &mut self.cast));
        // The check has limited how deep this goes.
        (0..children.len()).for_each(|child| self.place(self.entities[number].children[child]));
    }
}

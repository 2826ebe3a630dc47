//! Replacing a mesh, on the CPU.

use criterion::{Criterion, criterion_group, criterion_main};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_mesh::{Mesh2d, Meshes2d, Rope};

fn meshes(criterion: &mut Criterion) {
    let (mut layer, mut mesh) = (Layer::new(&Atlas::new()), Mesh2d::new());
    let (rope, mut points) = (Rope::new(FrameId::SOLID, 4.0), (0..501).map(|x| [x as f32, 0.0]).collect::<Vec<_>>());
    let sprite = layer.spawn_mesh([0.0, 0.0], mesh.push_rope(&rope, &points)).unwrap();
    criterion.bench_function("meshes/replace 1,000 triangles", |bencher| {
        bencher.iter(|| {
            mesh.vertices_mut().iter_mut().for_each(|vertex| vertex.position.y = 1.0 - vertex.position.y);
            layer.set_mesh(sprite, &mesh)
        });
    });
    criterion.bench_function("meshes/bend a rope of 500 steps", |bencher| {
        bencher.iter(|| {
            points.iter_mut().step_by(2).for_each(|point| point[1] = 1.0 - point[1]);
            mesh.clear();
            layer.set_mesh(sprite, mesh.push_rope(&rope, &points))
        });
    });
}

criterion_group!(benches, meshes);
criterion_main!(benches);

use fastrand::Rng;
use spriggan::{Result, Vertex, prelude::*};

/// From the camp to the edge of the world, which the fog hides.
pub(crate) const REACH: f32 = 80.0;
const CELLS: u32 = 128;

/// The point of the ground over a point of the map. The camp is level, one knoll stands beside it, and the land rises
/// all around.
pub(crate) fn ground_at(point: Vec2) -> Vec3 {
    let from_camp = point.length();
    let rolling = (point.x * 0.21).sin() * (point.y * 0.17 + 1.0).cos() + 0.4 * (point.x * 0.11 - point.y * 0.37).sin();
    let knoll = 2.6 * (-point.distance_squared(Vec2::new(5.0, -4.5)) / 7.0).exp();
    let height = knoll + rolling * ((from_camp - 6.0) / 14.0).clamp(0.0, 1.6) + (from_camp - 26.0).max(0.0) * 0.09;
    Vec3::new(point.x, height, point.y)
}

pub(crate) fn mesh(rng: &mut Rng) -> Result<Mesh> {
    let corners = (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| Vec2::new(column as f32, row as f32)));
    let vertices: Vec<_> = corners
        .map(|corner| {
            // The cells shrink towards the camp, where the camera looks.
            let across = corner / CELLS as f32 * 2.0 - 1.0;
            let point = across * (0.25 + 0.75 * across.abs()) * REACH;
            let grass = Color::hex(0x4f9450).lerp(Color::hex(0x86b55a), 0.5 + 0.3 * ground_at(point * 2.7).y.sin());
            let trodden = (1.6 - point.length() / 2.2).clamp(0.0, 1.0);
            Vertex::at(ground_at(point)).uv(point / 5.0).color(grass.lerp(Color::hex(0xb08a5a), trodden))
        })
        .collect();
    let cells = (0..CELLS).flat_map(|row| (0..CELLS).map(move |column| row * (CELLS + 1) + column));
    let indices: Vec<_> =
        cells.flat_map(|first| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| first + step)).collect();
    let speckle = Image::from_fn([32, 32], |_, _| Color::WHITE.lerp(Color::BLACK, rng.f32() * 0.12))?;
    Ok(Mesh::new(vertices, indices)?.texture(speckle))
}

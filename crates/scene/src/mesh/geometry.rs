use std::sync::Arc;

use bytemuck::NoUninit;
use spriggan_engine_core::{Color, Gpu, GpuBuffer, GpuError, GpuId, Lock, Vec2, glam::Vec3, wgpu};

/// A corner of a mesh's triangles.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is in the mesh.
    pub position: Vec3,
    /// The way that the surface faces there.
    pub normal: Vec3,
    /// The point of the texture, in fractions from its top left.
    pub uv: Vec2,
    /// Its colour.
    pub color: Color,
}

impl Vertex {
    pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4];

    /// A white vertex with no normal.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), normal: Vec3::ZERO, uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// Sets [`normal`](field@Self::normal).
    #[must_use]
    pub fn normal(self, normal: impl Into<Vec3>) -> Self {
        Self { normal: normal.into(), ..self }
    }

    /// Sets [`uv`](field@Self::uv).
    #[must_use]
    pub fn uv(self, uv: impl Into<Vec2>) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// Sets [`color`](field@Self::color).
    #[must_use]
    pub fn color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }
}

/// Why vertices and indices make no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// The indices are not in threes.
    #[error("{0} indices do not make whole triangles")]
    PartialTriangle(usize),
    /// An index is past the last vertex.
    #[error("there is no vertex {index}: there are {len}")]
    NoSuchVertex {
        /// The index given.
        index: u32,
        /// How many vertices there are.
        len: usize,
    },
    /// A vertex has a NaN or an infinity.
    #[error("vertex {0} is not finite")]
    NotFinite(usize),
}

#[derive(Debug)]
pub(super) struct Geometry {
    vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    pub(super) center: Vec3,
    pub(super) is_opaque: bool,
    resident: Lock<Option<Arc<GeometryBuffers>>>,
}

#[derive(Debug)]
pub(super) struct GeometryBuffers {
    gpu: GpuId,
    pub(super) vertices: GpuBuffer,
    pub(super) indices: GpuBuffer,
    pub(super) index_count: u32,
}

impl Geometry {
    pub(super) fn checked(mut vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        let (triangles, []) = indices.as_chunks::<3>() else { return Err(MeshError::PartialTriangle(indices.len())) };
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(MeshError::NoSuchVertex { index, len: vertices.len() });
        }
        let is_finite =
            |vertex: &Vertex| vertex.position.is_finite() && vertex.normal.is_finite() && vertex.uv.is_finite();
        if let Some(bad) = vertices.iter().position(|vertex| !is_finite(vertex)) {
            return Err(MeshError::NotFinite(bad));
        }
        if vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO) {
            for corners in triangles {
                let [a, b, c] = corners.map(|corner| vertices[corner as usize].position);
                corners.iter().for_each(|&corner| vertices[corner as usize].normal += (b - a).cross(c - a));
            }
        }
        vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
        Ok(Self::new(vertices, indices))
    }

    pub(super) fn cuboid(size: Vec3) -> Self {
        let walls = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
        Self::of_faces(size, walls.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]))
    }

    pub(super) fn plane(size: Vec2) -> Self {
        Self::of_faces(Vec3::new(size.x, 0.0, size.y), [(Vec3::Y, Vec3::NEG_Z)].into_iter())
    }

    /// Sides of a box, each given by its normal and the direction of its texture's top.
    fn of_faces(size: Vec3, faces: impl Iterator<Item = (Vec3, Vec3)>) -> Self {
        let corners = |(normal, up): (Vec3, Vec3)| {
            [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|uv| {
                let on_unit_box = normal / 2.0 + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y);
                Vertex::at(on_unit_box * size.abs()).normal(normal).uv(uv)
            })
        };
        let vertices: Vec<_> = faces.flat_map(corners).collect();
        let firsts = (0..vertices.len() as u32).step_by(4);
        Self::new(vertices, firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect())
    }

    fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let positions = || vertices.iter().map(|vertex| vertex.position);
        let [min, max] = [Vec3::min, Vec3::max].map(|bound| positions().reduce(bound).unwrap_or_default());
        let is_opaque = vertices.iter().all(|vertex| vertex.color.a == u8::MAX);
        Self { center: min.midpoint(max), is_opaque, vertices, indices, resident: Lock::default() }
    }

    /// They are filled through the queue, so they stay good whichever frames are submitted.
    pub(super) fn buffers(&self, gpu: &Gpu) -> Result<Arc<GeometryBuffers>, GpuError> {
        let filled = |bytes: &[u8], usage| {
            let buffer = gpu.create_buffer("mesh", bytes.len() as u64, usage | wgpu::BufferUsages::COPY_DST)?;
            gpu.queue().write_buffer(&buffer, 0, bytes);
            Ok::<_, GpuError>(buffer)
        };
        match &mut *self.resident.lock() {
            Some(resident) if resident.gpu == gpu.id() => Ok(Arc::clone(resident)),
            stale => Ok(Arc::clone(stale.insert(Arc::new(GeometryBuffers {
                gpu: gpu.id(),
                vertices: filled(bytemuck::cast_slice(&self.vertices), wgpu::BufferUsages::VERTEX)?,
                indices: filled(bytemuck::cast_slice(&self.indices), wgpu::BufferUsages::INDEX)?,
                index_count: self.indices.len() as u32,
            })))),
        }
    }
}

//! The floor that all of Spriggan stands on: a [`Gpu`], things to draw into, and the [`Frame`] that drives any
//! [`RenderingContext`]s through one encoder and one submit. It does not know what a sprite is.
//!
//! ```
//! use spriggan_engine_core::{Color, Gpu, GpuError};
//!
//! let gpu = Gpu::new()?;
//! let image = gpu.render_image([4, 4], |frame| frame.clear(Color::hex(0xc87828)))?;
//! assert_eq!(image.pixel([2, 2]), Some(Color::rgb(200, 120, 40)));
//! # Ok::<(), GpuError>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `platform-backend` | Vulkan, Metal, DirectX 12 or WebGPU, whichever the target has |
//! | `vulkan`, `metal`, `dx12`, `gles`, `webgpu` | that one wgpu backend |
//! | `webgl2` | `gles`, WebGL2 in a browser, and [`Tier::Textures`] |
//! | `png`, `jpeg`, `webp` | that codec for [`Image`] |
//! | `serde` | `Serialize` and `Deserialize` for [`Color`], [`PixelRect`] and vectors |

#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync, reason = "wgpu is `Send` only natively"))]

mod bindings;
#[cfg(all(target_arch = "wasm32", feature = "webgpu"))]
mod browser_errors;
mod capabilities;
#[cfg(any(feature = "png", feature = "jpeg", feature = "webp", feature = "gif", feature = "bmp"))]
mod codec;
mod color;
mod compiled;
mod compute;
mod context;
mod error;
mod error_trap;
mod frame;
mod gpu;
mod image;
mod lend;
mod mapping;
mod memory;
mod multisample;
mod pass;
mod pipeline;
mod pixel_rect;
mod readback;
mod receipt;
mod render_texture;
mod request;
mod scissor;
mod staging;
mod stats;
mod surface;
mod swapchain;
mod sync;
mod target;
mod tick;
#[cfg(feature = "gpu-time")]
mod timer;
#[cfg(all(target_arch = "wasm32", feature = "webgl2"))]
mod webgl;

pub use glam::{self, UVec2, Vec2};
pub use wgpu;

pub use crate::{
    bindings::{Bindings, Bound, Uniforms},
    capabilities::{Capabilities, Tier},
    color::{Alpha, Color, ColorSpace},
    compiled::Compiled,
    compute::ComputeShader,
    context::{Draw, DrawSlot, PassOptions, RenderingContext},
    error::GpuError,
    frame::Frame,
    gpu::{DeviceStatus, Gpu, GpuId},
    image::{Image, ImageError},
    lend::{Lend, LendMut},
    memory::{Counted, GpuBuffer, GpuMemory, GpuTexture},
    pass::{DepthInfo, DepthUse, DrawState, PassInfo, PipelineParts},
    pipeline::{Pipeline, ShaderSource},
    pixel_rect::{PixelRect, PixelSize},
    receipt::Receipt,
    render_texture::RenderTexture,
    request::GpuOptions,
    stats::FrameStats,
    surface::Surface,
    swapchain::SurfaceOptions,
    sync::Resource,
    target::{AsTarget, Target},
    tick::{Tick, Timing},
};

// For Spriggan's other crates, and free to change.
#[doc(hidden)]
pub use crate::{error::Quoted, mapping::Recycled, multisample::Multisampling, scissor::Scissor, sync::Lock};

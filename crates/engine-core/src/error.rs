use std::fmt::{self, Write};

/// Gives an error type a `Debug` that prints its sentence. That is what a failed `unwrap` or `main` should show, and a
/// derived one would add a kilobyte or two to every program, for each type.
#[macro_export]
#[doc(hidden)]
macro_rules! debug_as_display {
    ($error:ty) => {
        impl ::std::fmt::Debug for $error {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// Prints a name in quotes, with its control characters escaped. `{:?}` would link 4 KB of Unicode tables to do that.
#[derive(Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|character| match character.is_control() || matches!(character, '"' | '\\') {
            true => character.escape_default().try_for_each(|part| f.write_char(part)),
            false => f.write_char(character),
        })?;
        f.write_char('"')
    }
}

/// Why the GPU could not be had, or could not do what was asked.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// None of the wanted wgpu backends is compiled into this program.
    #[error("no usable GPU backend is compiled in: turn on Spriggan's `{feature}` feature")]
    NoBackend {
        /// The Cargo feature that would add one.
        feature: &'static str,
    },
    /// The system offers no adapter; usually a driver is missing.
    #[cfg_attr(not(target_arch = "wasm32"), error("no GPU adapter was found: {0}"))]
    #[cfg_attr(
        all(target_arch = "wasm32", not(feature = "webgl2")),
        error("this page needs WebGPU, and the browser offers no GPU for it")
    )]
    #[cfg_attr(
        all(target_arch = "wasm32", feature = "webgl2"),
        error("this page needs WebGPU or WebGL2, and the browser offers no GPU for either")
    )]
    NoAdapter(#[source] wgpu::RequestAdapterError),
    /// The adapter would not make a device.
    #[error("the GPU adapter gave no device: {0}")]
    NoDevice(#[source] wgpu::RequestDeviceError),
    /// The window cannot be drawn to.
    #[cfg_attr(not(target_arch = "wasm32"), error("the window gave no surface: {0}"))]
    #[cfg_attr(
        all(target_arch = "wasm32", not(feature = "webgl2")),
        error("this page needs WebGPU, and the browser gave none for its canvas")
    )]
    #[cfg_attr(
        all(target_arch = "wasm32", feature = "webgl2"),
        error("this page needs WebGPU or WebGL2, and the browser gave neither for its canvas")
    )]
    NoSurface(#[source] wgpu::CreateSurfaceError),
    /// The device lacks something that is needed.
    #[error("this GPU cannot {0}")]
    Unsupported(&'static str),
    /// The device is gone. Everything draws again on a new [`Gpu`](crate::Gpu).
    #[error("the GPU device was lost")]
    DeviceLost,
    /// Something is larger than the device allows.
    #[error("{what} of {needed} is over the device's limit of {limit}")]
    OverLimit {
        /// What was measured.
        what: &'static str,
        /// How much was asked for.
        needed: u64,
        /// How much the device allows.
        limit: u64,
    },
    /// The frame records into a host's encoder and has no target of its own.
    #[error("this frame has no target: use `draw_to`, or call `prepare` and `render`")]
    NoTarget,
    /// A texture does not suit the use it was given to.
    #[error("the texture {0}")]
    UnsuitableTexture(&'static str),
    /// wgpu refused to make something, or ran out of memory.
    #[error("wgpu refused: {0}")]
    Refused(String),
    /// The shader compiler of this backend or browser refused a shader, in these words. A browser says so a frame or two
    /// after the first draw that needs the shader.
    #[error("the shader compiler refused: {0}")]
    ShaderRefused(String),
}

debug_as_display!(GpuError);

impl GpuError {
    /// `Ok` unless `needed` is over `limit`.
    #[doc(hidden)]
    pub fn check_limit(what: &'static str, needed: impl Into<u64>, limit: impl Into<u64>) -> Result<(), Self> {
        let (needed, limit) = (needed.into(), limit.into());
        if needed > limit { Err(Self::OverLimit { what, needed, limit }) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_name_is_as_debug_would_print_it() {
        let name = "l'épée \"剣\"\\\n\u{1b}[2J";
        assert_eq!(super::Quoted(name).to_string(), format!("{name:?}"));
    }
}

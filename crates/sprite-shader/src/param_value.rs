use spriggan_engine_core::{
    Color, ColorSpace,
    glam::{IVec2, IVec3, IVec4, Mat2, Mat3, Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4},
};

/// What a shader's parameter can be set to: a number, a `bool`, a vector, a matrix, a [`Color`], or an array or a slice of
/// those. It needs as many numbers as the parameter has, and a matrix goes column by column.
///
/// A colour is its four sRGB channels from 0 to 1, with straight alpha. Pass it through `from_srgb` in the shader.
pub trait ParamValue {
    /// Gives each of its numbers in turn.
    fn each_number(&self, each: &mut dyn FnMut(f64));
}

macro_rules! param_values {
    ($($($type:ty),+ => |$value:ident| $numbers:expr;)+) => {$($(
        impl ParamValue for $type {
            fn each_number(&self, each: &mut dyn FnMut(f64)) {
                let $value = *self;
                $numbers.into_iter().for_each(|number| each(number.into()));
            }
        }
    )+)+};
}

param_values! {
    f32, i32, u32, bool => |number| [number];
    Vec2, Vec3, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => |vector| vector.to_array();
    Mat2, Mat3, Mat4 => |matrix| matrix.to_cols_array();
    Color => |color| ColorSpace::Gamma.decode(color);
}

impl<T: ParamValue> ParamValue for &[T] {
    fn each_number(&self, each: &mut dyn FnMut(f64)) {
        self.iter().for_each(|element| element.each_number(each));
    }
}

impl<T: ParamValue, const N: usize> ParamValue for [T; N] {
    fn each_number(&self, each: &mut dyn FnMut(f64)) {
        self.as_slice().each_number(each);
    }
}

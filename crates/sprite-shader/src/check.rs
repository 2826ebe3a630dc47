use std::{error::Error, fmt::Write, iter, ops::Range};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::{
    ShaderError,
    dialect::Dialect,
    matrix_stores,
    namespace::{Namespaced, PREFIX, without_prefixes},
};

/// Has naga judge the shader beside stand-ins for what Spriggan provides. The shader comes first in that module, so
/// that an offset in it needs only its prefixes taken out. Returns the text to draw with, and what `read` finds in that module.
pub(crate) fn check<'a, R>(
    source: &str,
    (shader, dialect): (&Namespaced, &Dialect),
    textures: impl Iterator<Item = &'a str>,
    read: impl FnOnce(&naga::Module) -> R,
) -> Result<(String, R), ShaderError> {
    let &Dialect { input, provided: [interface, stand_ins], wrong_entry, .. } = dialect;
    let params = cfg_select! {
        feature = "params" => shader.params_type.as_ref().map(|name| format!(",{PREFIX}{name}()")).unwrap_or_default(),
        _ => String::new(),
    };
    let call = "@fragment fn check()->@location(0)vec4f{return user_fragment(";
    let mut module = [&shader.text, interface, stand_ins, call, input, "()", &params, ");}"].concat();
    for (number, name) in textures.enumerate() {
        let _ = writeln!(module, "@group(0) @binding({number}) var {PREFIX}{name}_texture: texture_2d<f32>;");
        let _ = writeln!(module, "@group(1) @binding({number}) var {PREFIX}{name}_sampler: sampler;");
        let _ = writeln!(module, "fn {PREFIX}{name}_sample(uv: vec2f) -> vec4f {{ return vec4f(0.0); }}");
    }

    let error = |own: Option<usize>, message: &str| {
        let message = without_prefixes(message);
        match own {
            Some(offset) => ShaderError::at(source, shader.original_offset(offset), message),
            None if shader.is_unfinished => {
                ShaderError::at(source, source.trim_end().len(), "the shader ends too soon")
            }
            None => ShaderError::at(source, shader.entry_offset, format!("{wrong_entry}: {message}")),
        }
    };

    let (parsed, info) = validate(&module, 0..shader.text.len()).map_err(|(own, message)| error(own, &message))?;
    matrix_stores::rewrite(&shader.text, &parsed, &info)
        .map(|text| (text, read(&parsed)))
        .map_err(|offset| error(Some(offset), matrix_stores::CANNOT_REWRITE))
}

/// Has naga judge a module. A fault comes with its offset in the part that is the user's `own`, if it lies there.
pub(crate) fn validate(module: &str, own: Range<usize>) -> Result<(naga::Module, ModuleInfo), (Option<usize>, String)> {
    let own_offset = |span: naga::Span| {
        Some(span.to_range()?.start).filter(|start| own.contains(start)).map(|start| start - own.start)
    };
    let parsed = naga::front::wgsl::parse_str(module)
        .map_err(|fault| (fault.labels().find_map(|(span, _)| own_offset(span)), fault.message().to_owned()))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&parsed).map_err(|fault| {
        let causes = iter::successors(Some(fault.as_inner() as &dyn Error), |&cause| cause.source());
        // The validator goes from the whole function in to the expression at fault.
        let innermost = fault.spans().filter_map(|&(span, _)| own_offset(span)).last();
        (innermost, causes.last().map(ToString::to_string).unwrap_or_default())
    })?;
    Ok((parsed, info))
}

//! What wgpu hands to the shader compilers of DirectX 12 and Metal, the mistakes that naga is known to make in it, and
//! what only WebGL refuses.

use naga::{
    Module, ShaderStage,
    back::{hlsl, msl},
    proc::{BoundsCheckPolicies, BoundsCheckPolicy},
    valid::ModuleInfo,
};

/// naga's helpers that write to a two-row matrix in a struct. Each takes the struct by value, and so does nothing.
const LOST_STORES: [&str; 3] = ["SetMat", "__set_col_of_mat", "__set_el_of_mat"];

/// The module, or one entry point, as wgpu's DirectX 12 backend writes it for FXC, and the entry points' names there. A
/// resource's register and space are its binding and group.
#[track_caller]
pub(crate) fn hlsl(
    module: &Module,
    info: &ModuleInfo,
    entry_point: Option<(ShaderStage, String)>,
) -> (String, Vec<String>) {
    let target = |space, register| hlsl::BindTarget { space, register, ..Default::default() };
    let bindings = module.global_variables.iter().filter_map(|(_, global)| global.binding);
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        binding_map: bindings.map(|bound| (bound, target(bound.group as u8, bound.binding))).collect(),
        special_constants_binding: Some(target(254, 0)),
        ..Default::default()
    };
    let mut text = String::new();
    let written =
        hlsl::Writer::new(&mut text, &options, &hlsl::PipelineOptions { entry_point }).write(module, info, None);
    let names = written.expect("naga cannot write it as HLSL").entry_point_names;
    (text, names.into_iter().map(|name| name.expect("naga cannot write an entry point as HLSL")).collect())
}

/// The module as wgpu's Metal backend writes it.
#[track_caller]
pub(crate) fn msl(module: &Module, info: &ModuleInfo) -> String {
    let restrict = BoundsCheckPolicy::Restrict;
    let options = msl::Options {
        lang_version: (2, 1),
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            image_load: restrict,
            ..Default::default()
        },
        ..Default::default()
    };
    let (text, written) =
        msl::write_string(module, info, &options, &Default::default()).expect("naga cannot write it as MSL");
    for name in written.entry_point_names {
        name.expect("naga cannot write an entry point as MSL");
    }
    text
}

/// The first statement that was meant to change something and does not.
pub(crate) fn lost_store(hlsl: &str) -> Option<&str> {
    hlsl.lines().map(str::trim_start).find(|line| LOST_STORES.iter().any(|helper| line.starts_with(helper)))
}

/// The first function that builds a struct straight from `a | b` or `a & b` of two booleans. In MSL that is an `int`,
/// which Metal's compiler refuses to narrow in a list of members.
pub(crate) fn narrowed_boolean<'a>(module: &'a Module, info: &ModuleInfo) -> Option<&'a str> {
    use naga::{BinaryOperator, Expression, Scalar, TypeInner};

    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entry_points = module.entry_points.iter().enumerate();
    let mut all = functions.chain(entry_points.map(|(index, entry)| (&entry.function, info.get_entry_point(index))));
    let (function, _) = all.find(|(function, info)| {
        let is_int_in_msl = |&part: &naga::Handle<Expression>| {
            use BinaryOperator::{And, InclusiveOr};
            matches!(function.expressions[part], Expression::Binary { op: And | InclusiveOr, .. })
                && *info[part].ty.inner_with(&module.types) == TypeInner::Scalar(Scalar::BOOL)
                && !function.named_expressions.contains_key(&part)
        };
        function.expressions.iter().any(|(_, expression)| match expression {
            Expression::Compose { ty, components } => {
                !matches!(module.types[*ty].inner, TypeInner::Vector { .. }) && components.iter().any(is_int_in_msl)
            }
            _ => false,
        })
    })?;
    function.name.as_deref()
}

/// The first uniform that has structs four deep. WebGL allows no more than that, and counts the block around them too.
pub(crate) fn too_deep_for_webgl(module: &Module) -> Option<&str> {
    fn depth(module: &Module, ty: naga::Handle<naga::Type>) -> u32 {
        match &module.types[ty].inner {
            naga::TypeInner::Struct { members, .. } => {
                1 + members.iter().map(|member| depth(module, member.ty)).max().unwrap_or(0)
            }
            naga::TypeInner::Array { base, .. } => depth(module, *base),
            _ => 0,
        }
    }
    let mut globals = module.global_variables.iter().map(|(_, global)| global);
    globals.find(|global| global.space == naga::AddressSpace::Uniform && depth(module, global.ty) > 3)?.name.as_deref()
}

//! Checks WGSL and its translations with naga, and compares its structs with Rust's.

mod translation;

use naga::{
    back::pipeline_constants::process_overrides,
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

/// A module that naga has accepted.
#[derive(Debug)]
pub struct Wgsl(naga::Module, ModuleInfo);

impl Wgsl {
    /// Panics unless `source` is valid, and becomes HLSL and MSL with none of the mistakes that naga is known to make.
    #[track_caller]
    pub fn validate(source: &str) -> Self {
        let Self(module, info) = Self::parse(source);
        let hlsl = translation::hlsl(&module, &info, None).0;
        assert_eq!(translation::lost_store(&hlsl), None, "DirectX 12 would lose this store");
        translation::msl(&module, &info);
        assert_eq!(translation::narrowed_boolean(&module, &info), None, "Metal would refuse this function");
        assert_eq!(translation::too_deep_for_webgl(&module), None, "WebGL would refuse this uniform");
        Self(module, info)
    }

    /// Panics with naga's report unless `source` is valid with the default capabilities.
    #[track_caller]
    pub fn parse(source: &str) -> Self {
        let module =
            naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        match Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module) {
            Ok(info) => Self(module, info),
            Err(error) => panic!("{}", error.emit_to_string(source)),
        }
    }

    /// Moves each resource for whose name there is a new binding.
    #[must_use]
    pub fn with_bindings(mut self, binding_of: impl Fn(&str) -> Option<u32>) -> Self {
        for (_, global) in self.0.global_variables.iter_mut() {
            if let (Some(bound), Some(binding)) = (&mut global.binding, global.name.as_deref().and_then(&binding_of)) {
                bound.binding = binding;
            }
        }
        self
    }

    /// The HLSL that DirectX 12 gets for one entry point, with its stage and its name there.
    #[track_caller]
    pub fn entry_point_as_hlsl(&self, name: &str) -> (String, naga::ShaderStage, String) {
        let stage = self.0.entry_points.iter().find(|entry| entry.name == name).expect("no such entry point").stage;
        let (module, info) = process_overrides(&self.0, &self.1, Some((stage, name)), &Default::default()).unwrap();
        let (text, mut names) = translation::hlsl(&module, &info, Some((stage, name.to_owned())));
        (text, stage, names.remove(0))
    }

    /// A struct's members with their offsets, and its size.
    #[track_caller]
    pub fn layout(&self, name: &str) -> (Vec<(String, usize)>, usize) {
        match self.0.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).map(|(_, ty)| &ty.inner) {
            Some(naga::TypeInner::Struct { members, span }) => {
                let named =
                    |member: &naga::StructMember| (member.name.clone().unwrap_or_default(), member.offset as usize);
                (members.iter().map(named).collect(), *span as usize)
            }
            _ => panic!("there is no struct {name}"),
        }
    }

    /// The value of a `u32` constant.
    #[track_caller]
    pub fn constant(&self, name: &str) -> u32 {
        let found = self.0.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name));
        match found.map(|(_, constant)| &self.0.global_expressions[constant.init]) {
            Some(naga::Expression::Literal(naga::Literal::U32(value))) => *value,
            _ => panic!("there is no u32 constant {name}"),
        }
    }
}

/// Asserts that a WGSL struct has exactly these members, at the offsets and of the size that the Rust one has.
#[macro_export]
macro_rules! assert_layout {
    ($wgsl:expr, $name:literal, $rust:ty { $($field:ident),+ }) => {
        let fields = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($rust, $field))),+];
        assert_eq!($wgsl.layout($name), (fields, size_of::<$rust>()));
    };
}

use spriggan_sprite_atlas::Atlas;

#[cfg(feature = "params")]
use crate::params::Params;
use crate::{ShaderError, check::check, dialect::Dialect, namespace::Namespaced};

pub(crate) const MAX_TEXTURES: usize = 8;

/// A program's own WGSL, checked, and ready to join one of Spriggan's modules.
#[derive(Clone, Debug)]
pub struct Program {
    /// It defines `run_program(in)`, and otherwise only names that begin with `user_`. One that has parameters reads them by
    /// calling `param_word(index)`.
    pub text: String,
    /// Its textures, by name.
    pub textures: Vec<(String, Atlas)>,
    /// Whether it may read its dialect's [`optional`](Dialect::optional) input.
    pub reads_optional: bool,
    /// Its parameters, at zero.
    #[cfg(feature = "params")]
    pub params: Params,
}

impl Program {
    /// Checks `source`, which can read these textures by name.
    #[inline]
    pub fn new<'a>(
        source: &str,
        textures: impl IntoIterator<Item = (&'a str, &'a Atlas)>,
        dialect: &Dialect,
    ) -> Result<Self, ShaderError> {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let (mut bound, mut provided) = (Vec::<(String, Atlas)>::new(), Vec::new());
        for (name, atlas) in textures {
            if let Some(problem) = texture_problem(name, atlas, &bound, dialect) {
                return Err(ShaderError::Texture { name: name.to_owned(), problem });
            }
            provided.extend(["sample", "texture", "sampler"].map(|part| format!("{name}_{part}")));
            bound.push((name.to_owned(), atlas.clone()));
        }

        let shader = Namespaced::new(source, &provided, dialect)?;
        let read = cfg_select! { feature = "params" => Params::of, _ => |_: &naga::Module| () };
        #[cfg_attr(not(feature = "params"), expect(unused_variables, reason = "there are no parameters to find"))]
        let (text, found) = check(source, (&shader, dialect), bound.iter().map(|(name, _)| name.as_str()), read)?;
        #[cfg(feature = "params")]
        let (params, argument) = found.map_err(|problem| ShaderError::at(source, shader.entry_offset, problem))?;
        #[cfg(not(feature = "params"))]
        let argument = String::new();
        let text =
            [&text, "fn run_program(in:", dialect.input, ")->vec4f{return user_fragment(in", &argument, ");}"].concat();
        Ok(Self {
            text,
            textures: bound,
            reads_optional: shader.mentions_optional,
            #[cfg(feature = "params")]
            params,
        })
    }
}

fn texture_problem(name: &str, atlas: &Atlas, earlier: &[(String, Atlas)], dialect: &Dialect) -> Option<&'static str> {
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        Some("needs a name of ASCII letters, digits and underscores that starts with a letter")
    } else if dialect.taken.contains(&name) || earlier.iter().any(|(other, _)| other == name) {
        Some("has a name that is taken")
    } else if !atlas.contents().has_one_page() {
        Some("must be an atlas of one page")
    } else if earlier.len() == MAX_TEXTURES {
        Some("is over the limit of eight")
    } else {
        None
    }
}

/// One use of a program's own WGSL, such as for sprites or for filters.
#[derive(Debug)]
pub struct Dialect {
    /// The struct that `fn fragment` takes.
    pub input: &'static str,
    /// The declaration of that struct, and a stand-in for each function that the shader may call.
    pub provided: [&'static str; 2],
    /// What to say of a shader whose `fn fragment` is missing or wrong.
    pub wrong_entry: &'static str,
    /// A member of the input that is worth supplying only to the shaders that name it.
    pub optional: &'static str,
    /// The names that a texture cannot have, since a function is called after each.
    pub taken: [&'static str; 2],
}

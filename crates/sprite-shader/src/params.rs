//! A shader's struct of parameters. Its numbers lie end to end, and the shader builds the struct from them, so WGSL's rules of
//! alignment never come into it.

use std::{fmt::Write, ops::Range, sync::Arc};

use naga::{ArraySize, Handle, Module, Scalar, Type, TypeInner};

use crate::{ParamValue, ShaderError};

const UNSUITABLE: &str = "the parameters must be a struct of numbers, `bool`s, vectors, matrices and arrays of those";
const TOO_MANY: &str = "the parameters have more than 256 numbers";

/// The values of one shader's parameters.
#[derive(Clone, Debug, Default)]
pub struct Params {
    members: Arc<[Member]>,
    words: Vec<u32>,
}

#[derive(Debug)]
struct Member {
    name: String,
    kind: Kind,
    words: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    F32,
    I32,
    U32,
    Bool,
}

impl Kind {
    fn of(scalar: Scalar) -> Result<Self, &'static str> {
        match scalar {
            Scalar::F32 => Ok(Self::F32),
            Scalar::I32 => Ok(Self::I32),
            Scalar::U32 => Ok(Self::U32),
            Scalar::BOOL => Ok(Self::Bool),
            _ => Err(UNSUITABLE),
        }
    }

    /// Its name in WGSL, and what makes one of a word.
    fn wgsl(self) -> [&'static str; 2] {
        match self {
            Self::F32 => ["f32", "bitcast<f32>"],
            Self::I32 => ["i32", "bitcast<i32>"],
            Self::U32 => ["u32", "u32"],
            Self::Bool => ["bool", "bool"],
        }
    }

    fn word(self, number: f64) -> Option<u32> {
        let (word, kept) = match self {
            Self::F32 => return number.is_finite().then_some((number as f32).to_bits()),
            Self::I32 => ((number as i32).cast_unsigned(), f64::from(number as i32)),
            Self::U32 => (number as u32, f64::from(number as u32)),
            Self::Bool => (u32::from(number != 0.0), f64::from(number != 0.0)),
        };
        (kept == number).then_some(word)
    }
}

impl Params {
    /// The most numbers that a shader's parameters can have.
    pub const MAX_NUMBERS: usize = 256;

    /// Those of a checked shader, and the WGSL for the argument that passes them. Without any, that is empty.
    pub(crate) fn of(module: &Module) -> Result<(Self, String), &'static str> {
        let entry = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some("user_fragment"));
        let Some(argument) = entry.and_then(|(_, entry)| entry.arguments.get(1)) else { return Ok(Default::default()) };
        let Type { name: Some(name), inner: TypeInner::Struct { members, .. } } = &module.types[argument.ty] else {
            return Err(UNSUITABLE);
        };
        let mut loader = Loader { module, text: format!(",{name}("), count: 0 };
        let members = members.iter().map(|member| {
            let start = loader.count;
            let kind = loader.load(member.ty)?;
            Ok(Member { name: member.name.clone().unwrap_or_default(), kind, words: start..loader.count })
        });
        let members = members.collect::<Result<_, _>>()?;
        Ok((Self { members, words: vec![0; loader.count] }, loader.text + ")"))
    }

    /// All the numbers, as `param_word` gives them.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Sets one member.
    pub fn set(&mut self, name: &str, value: &dyn ParamValue) -> Result<(), ShaderError> {
        let error = |problem: String| ShaderError::Param { name: name.to_owned(), problem };
        let Some(Member { kind, words, .. }) = self.members.iter().find(|member| member.name == name) else {
            let names: Vec<_> = self.members.iter().map(|member| member.name.as_str()).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(error(format!("is not one of the shader's, which are: {known}")));
        };
        let (mut count, mut misfit) = (0, None);
        value.each_number(&mut |number| {
            count += 1;
            misfit = misfit.or(kind.word(number).is_none().then_some(number));
        });
        if count != words.len() {
            return Err(error(format!("has {} numbers, and was given {count}", words.len())));
        } else if misfit.is_some() {
            return Err(error(format!("was given a number that is not a finite {}", kind.wgsl()[0])));
        }
        let mut words = self.words[words.clone()].iter_mut();
        value
            .each_number(&mut |number| words.next().into_iter().zip(kind.word(number)).for_each(|(to, new)| *to = new));
        Ok(())
    }

    /// These parameters, with the values of any in `earlier` that have the same name and type.
    #[must_use]
    pub fn carried_over_from(&self, earlier: &Self) -> Self {
        let mut this = self.clone();
        for new in self.members.iter() {
            let is_same =
                |old: &&Member| (&old.name, old.kind, old.words.len()) == (&new.name, new.kind, new.words.len());
            if let Some(old) = earlier.members.iter().find(is_same) {
                this.words[new.words.clone()].copy_from_slice(&earlier.words[old.words.clone()]);
            }
        }
        this
    }
}

/// Writes the expression that builds a struct from its words.
struct Loader<'a> {
    module: &'a Module,
    text: String,
    count: usize,
}

impl Loader<'_> {
    /// Appends a value and a comma.
    fn load(&mut self, ty: Handle<Type>) -> Result<Kind, &'static str> {
        let (constructor, scalar, count) = match self.module.types[ty].inner {
            TypeInner::Scalar(scalar) => return self.numbers(Kind::of(scalar)?, 1),
            TypeInner::Vector { size, scalar } => (format!("vec{}", size as u32), scalar, size as u32),
            TypeInner::Matrix { columns, rows, scalar } => {
                (format!("mat{}x{}", columns as u32, rows as u32), scalar, columns as u32 * rows as u32)
            }
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                self.text.push_str("array(");
                let kind = (0..length.get()).try_fold(Kind::F32, |_, _| self.load(base))?;
                self.text.push_str("),");
                return Ok(kind);
            }
            _ => return Err(UNSUITABLE),
        };
        let kind = Kind::of(scalar)?;
        let _ = write!(self.text, "{constructor}<{}>(", kind.wgsl()[0]);
        self.numbers(kind, count)?;
        self.text.push_str("),");
        Ok(kind)
    }

    fn numbers(&mut self, kind: Kind, count: u32) -> Result<Kind, &'static str> {
        for _ in 0..count {
            let _ = write!(self.text, "{}(param_word({}u)),", kind.wgsl()[1], self.count);
            self.count += 1;
        }
        if self.count > Params::MAX_NUMBERS { Err(TOO_MANY) } else { Ok(kind) }
    }
}

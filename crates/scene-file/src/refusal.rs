use std::fmt;

/// The kind of a [`Refusal`]. It prints as a name that never changes, such as `sprite-invalid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Code {
    /// The file cannot be read, or something outside any sprite is wrong.
    SceneInvalid,
    /// The file is of a newer version than this reads.
    SceneVersionUnsupported,
    /// A sprite has a value that the format does not allow, or a call would give it one.
    SpriteInvalid,
    /// A sprite's `animation` names no animation, or an animation names no frame.
    SpriteFrameMissing,
    /// A view's image, sheet, or frame of that sheet cannot be had.
    SpriteImageMissing,
    /// A frame has another number of views than 1, 4, 8 or 16.
    SpriteRotationCountInvalid,
    /// A call names a frame that the sprite does not have.
    SpriteFrameUnknown,
    /// A call names an animation that the sprite does not have.
    SpritePlayUnknown,
    /// A call for a sprite was made on an entity that has none.
    ScriptCallInapplicable,
    /// A call names an entity that the scene does not have.
    ScriptEntityUnknown,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::SceneInvalid => "scene-invalid",
            Self::SceneVersionUnsupported => "scene-version-unsupported",
            Self::SpriteInvalid => "sprite-invalid",
            Self::SpriteFrameMissing => "sprite-frame-missing",
            Self::SpriteImageMissing => "sprite-image-missing",
            Self::SpriteRotationCountInvalid => "sprite-rotation-count-invalid",
            Self::SpriteFrameUnknown => "sprite-frame-unknown",
            Self::SpritePlayUnknown => "sprite-play-unknown",
            Self::ScriptCallInapplicable => "script-call-inapplicable",
            Self::ScriptEntityUnknown => "script-entity-unknown",
        })
    }
}

/// One fault of a file, or why a call changed nothing.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {}: {message}", Whereabouts(path, entity))]
#[non_exhaustive]
pub struct Refusal {
    /// Its kind.
    pub code: Code,
    /// The name of the entity that it is in, if that has one.
    pub entity: Option<String>,
    /// Where it is in the file, such as `$.entities[2].components[0].opacity`.
    pub path: String,
    /// What is wrong there.
    pub message: String,
}

spriggan_engine_core::debug_as_display!(Refusal);

/// Something in a file that was passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The name of the entity that it is in, if that has one.
    pub entity: Option<String>,
    /// Where it is in the file.
    pub path: String,
    /// What was done about it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Whereabouts(&self.path, &self.entity), self.message)
    }
}

/// Why a file makes no scene. It prints a line for each fault.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", refusals.iter().map(Refusal::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct Refused {
    /// Every fault: those of the scene as a whole, and then by entity. There is at least one.
    pub refusals: Vec<Refusal>,
    /// What would have been passed over.
    pub warnings: Vec<Warning>,
}

spriggan_engine_core::debug_as_display!(Refused);

impl Refused {
    pub(crate) fn whole(code: Code, path: &str, message: impl fmt::Display) -> Self {
        let refusal = Refusal { code, entity: None, path: path.into(), message: message.to_string() };
        Self { refusals: vec![refusal], warnings: Vec::new() }
    }

    pub(crate) fn unreadable(message: impl fmt::Display) -> Self {
        Self::whole(Code::SceneInvalid, "$", message)
    }
}

struct Whereabouts<'a>(&'a str, &'a Option<String>);

impl fmt::Display for Whereabouts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        self.1.iter().try_for_each(|name| write!(f, " (entity {name:?})"))
    }
}

/// The end of a sentence that says `wrong` is unknown: the nearest of `known`, if any is near.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes the product of two lengths, and a file may hold many long names.
    const LONGEST: usize = 64;
    const MOST: usize = 256;

    let known = known.into_iter().take(MOST).filter(|name| name.len().max(wrong.len()) <= LONGEST);
    let scored = known.map(|name| (strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase()), name));
    let nearest = scored.filter(|(likeness, _)| *likeness > 0.7).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
    nearest.map(|(_, name)| format!("; did you mean {name:?}?")).unwrap_or_default()
}

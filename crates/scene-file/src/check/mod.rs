//! Finds all the faults of a file in one go. It works on plain JSON values, since typed ones would stop at the first.

mod entities;
mod json;
mod report;
mod setting;
mod shape;
mod spot;
mod sprites;

use spriggan_source_file::{Text, json::parse};

#[cfg(test)]
pub(crate) use self::shape::KEYWORDS;
use self::{json::Json, report::Report, spot::Spot};
use crate::{Code, Refused, VERSION, Warning, format::SceneData, pictures::Pictures};

/// Leaves in `pictures` every one that the scene shows.
pub(crate) fn check(bytes: &[u8], pictures: &mut Pictures<'_, '_>) -> Result<(SceneData, Vec<Warning>), Refused> {
    let text = Text::decode(bytes).map_err(Refused::unreadable)?;
    // A scene has no part that is passed over unread.
    text.check(&text).map_err(Refused::unreadable)?;
    let not_json = |(place, message)| Refused::unreadable(format_args!("{place}: this is not JSON: {message}"));
    let document: Json<'_> = parse(&text).map_err(not_json)?;
    // Nothing else can be said of a file whose rules are unknown.
    if let Some(version) = document["version"].number().filter(|&version| version >= f64::from(VERSION + 1)) {
        let message =
            format!("the file is version {version}, and this Spriggan reads up to {VERSION}: update Spriggan");
        return Err(Refused::whole(Code::SceneVersionUnsupported, "$.version", message));
    }

    let (root, report) = (Spot::root(&document), &mut Report::new(&document));
    shape::check(&root, report);
    setting::check(&root, report);
    entities::check(&root, pictures, report);
    let warnings = report.finish()?;
    drop(document);
    Ok((serde_json::from_str(&text).map_err(Refused::unreadable)?, warnings))
}

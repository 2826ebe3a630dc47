//! The picture of a tile set, a tile or an image layer.

use std::sync::Arc;

use spriggan_engine_core::{Color, Image};
use spriggan_source_file::xml;
use spriggan_sprite_sheet::decode_picture;

use super::{Element, Form, Reader, cells::base64};
use crate::MapFault;

impl Reader<'_, '_> {
    /// With its see-through colour taken out.
    pub(super) fn picture(&mut self, owner: &Element<'_>) -> Result<Option<Arc<Image>>, MapFault> {
        let element = owner.children("image", "").pop();
        let (image, [source, key]) = match &element {
            Some(image) => (image, ["source", "trans"]),
            None => (owner, ["image", "transparentcolor"]),
        };
        let (name, key) = (image.text(source)?, image.color(key, self.warnings).map(|key| Color { a: u8::MAX, ..key }));
        let mut picture = match element.as_ref().and_then(|image| image.child("data")) {
            _ if !name.is_empty() => {
                self.files.picture_with(&name, decode_picture).map_err(|error| image.place(error))?
            }
            Some(data @ Element { form: Form::Xml(node), .. }) => {
                let bytes = base64(&xml::content(node)).map_err(|message| data.fault(message))?;
                let decoded = decode_picture(self.files.budget(), &bytes);
                decoded.map_err(|fault| data.fault(format_args!("its embedded picture: {fault}")))?.into()
            }
            _ => return Ok(None),
        };
        let Some(key) = key else { return Ok(Some(picture)) };
        let shared = (!name.is_empty()).then_some((Arc::as_ptr(&picture), key));
        if let Some(known) = shared.and_then(|shared| self.keyed.get(&shared)) {
            return Ok(Some(Arc::clone(known)));
        }
        self.files.budget().spend(picture.pixels().len() as u64)?;
        let pixels = Arc::make_mut(&mut picture).pixels_mut();
        pixels.iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = Color::TRANSPARENT);
        self.keyed.extend(shared.map(|shared| (shared, Arc::clone(&picture))));
        Ok(Some(picture))
    }
}

//! Finds a sheet's images. The names that exporters write are often stale, wrong or missing.

use std::sync::Arc;

use spriggan_engine_core::{ColorSpace, Image, UVec2};
use spriggan_source_file::{FileError, FileFault, Files};
#[cfg(feature = "companions")]
use spriggan_sprite_atlas::{Companion, Page};

use crate::{
    SheetFault,
    description::{Description, PageRequest},
};

/// One of the image files of a [`SheetFile`](crate::SheetFile).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PageInfo {
    /// The name that it was found by, from the sheet's folder.
    pub name: String,
    /// Its size in pixels.
    pub size: UVec2,
    /// The scale that the exporter says it was made at. Tools disagree on what that means, so frames are always in the
    /// image's own pixels.
    pub scale: Option<f32>,
}

/// Fills the description's pages. Those that are the same picture become one.
pub(crate) fn fetch(
    description: &mut Description,
    file_name: &str,
    files: &mut Files<'_>,
    chosen: Option<(String, Image)>,
) -> Result<Vec<PageInfo>, SheetFault> {
    let Description { images: requests, parts, .. } = description;
    if chosen.is_some() && requests.len() != 1 {
        let count = requests.len();
        return Err(SheetFault::Inconsistent(format!("one image was chosen for it, and it names {count}")));
    }
    let mut extents = vec![UVec2::ZERO; requests.len()];
    for (_, frame) in &parts.frames {
        if let Some(extent) = extents.get_mut(frame.page) {
            *extent = extent.max(frame.rect.end());
        }
    }

    let (mut infos, mut page_numbers) = (Vec::new(), Vec::new());
    // Each page as it was fetched, and whether that was premultiplied.
    let mut fetched = Vec::<(Arc<Image>, bool)>::new();
    let mut chosen = chosen.map(|(name, image)| (name, Arc::new(image)));
    for (request, extent) in requests.iter().zip(extents) {
        let referrer = request.referrer.as_deref().unwrap_or(file_name);
        let (name, mut image) = match chosen.take() {
            Some(chosen) => chosen,
            None => Search { request, referrer, extent }.run(files, &mut parts.warnings).map_err(SheetFault::Image)?,
        };
        let size = image.size();
        if let Some(said) = request.declared_size.filter(|&said| said != size && said != UVec2::ZERO) {
            parts.warnings.push(format!("{name:?} is {}x{}, and the sheet says {}x{}", size.x, size.y, said.x, said.y));
        }
        files.budget().work(fetched.len() as u64)?;
        let earlier =
            fetched.iter().position(|page| Arc::ptr_eq(&page.0, &image) && page.1 == request.is_premultiplied);
        page_numbers.push(earlier.unwrap_or(fetched.len()));
        if earlier.is_some() {
            continue;
        }
        fetched.push((Arc::clone(&image), request.is_premultiplied));
        if request.is_premultiplied {
            files.budget().spend(image.pixels().len() as u64)?;
            let pixels = Arc::make_mut(&mut image).pixels_mut();
            pixels.iter_mut().for_each(|color| *color = ColorSpace::Gamma.unpremultiply(*color));
        }
        infos.push(PageInfo { name, size, scale: request.scale });
        let page = image.into();
        #[cfg(feature = "companions")]
        let page = with_normal_map(page, request, referrer, files, &mut parts.warnings).map_err(SheetFault::Image)?;
        parts.pages.push(page);
    }
    for (_, frame) in &mut parts.frames {
        frame.page = page_numbers.get(frame.page).copied().unwrap_or(frame.page);
    }
    Ok(infos)
}

/// One that is missing or does not fit is only a warning, since the sheet can be drawn without it. One that is damaged is
/// an error, like any other of its images.
#[cfg(feature = "companions")]
fn with_normal_map(
    page: Page,
    request: &PageRequest,
    referrer: &str,
    files: &mut Files<'_>,
    warnings: &mut Vec<String>,
) -> Result<Page, FileError> {
    let Some(given) = request.normal_map.as_deref().filter(|name| !name.is_empty()) else { return Ok(page) };
    let fault = match first_of(files, &[given, Files::bare(given)].map(|name| Files::join(referrer, name)))? {
        Ok((_, image)) => match page.clone().with_companion(Companion::Normal, image) {
            Ok(page) => return Ok(page),
            Err(error) => error.to_string(),
        },
        Err(error) => error.fault.to_string(),
    };
    warnings.push(format!("its normal map {given:?} is left out: {fault}"));
    Ok(page)
}

struct Search<'a> {
    request: &'a PageRequest,
    referrer: &'a str,
    /// How far the frames reach.
    extent: UVec2,
}

type Found = (String, Arc<Image>);

impl Search<'_> {
    fn run(&self, files: &mut Files<'_>, warnings: &mut Vec<String>) -> Result<Found, FileError> {
        let (given, namesakes) = (self.request.name.trim(), self.namesakes());
        if given.is_empty() {
            return first_of(files, &namesakes)?;
        }
        let written = Files::join(self.referrer, given);
        let named = first_of(
            files,
            &[written.clone(), Files::join(self.referrer, Files::bare(given)), format!("{written}.png")],
        );
        let (is_refused, named) = (named.is_err(), named.flatten());
        let is_settled = named.as_ref().is_ok_and(|(name, image)| {
            namesakes.iter().any(|namesake| namesake.eq_ignore_ascii_case(name))
                || (self.suits(image) && !files.is_on_disk())
        });
        if is_settled || self.request.is_one_of_many || (is_refused && written.to_ascii_lowercase().ends_with(".png")) {
            return named;
        }

        let Ok(Ok(namesake)) = first_of(files, &namesakes) else { return named };
        match named {
            Ok(named) if named.1 == namesake.1 || !self.suits(&namesake.1) => Ok(named),
            Ok(named) if self.suits(&named.1) => {
                let (named_as, other) = (&named.0, &namesake.0);
                warnings
                    .push(format!("it names the image {named_as:?}, which is used, but {other:?} would suit it too"));
                Ok(named)
            }
            unusable => {
                let why = match unusable.map_err(|error| error.fault) {
                    Ok(_) => "does not suit its frames",
                    Err(FileFault::Outside(_)) => "is outside the project's root",
                    Err(_) => "cannot be read",
                };
                warnings.push(format!("it names the image {given:?}, which {why}, so {:?} is used", namesake.0));
                Ok(namesake)
            }
        }
    }

    /// For `mobs.atlas.txt`, they are `mobs.atlas.png` and `mobs.png`.
    fn namesakes(&self) -> Vec<String> {
        let stem = |name| str::rsplit_once(name, '.').filter(|(_, last)| !last.contains('/')).map(|(stem, _)| stem);
        let first = stem(self.referrer).unwrap_or(self.referrer);
        let is_extension = |last: &str| [".atlas", ".json", ".xml", ".plist"].contains(&last);
        let second = stem(first).filter(|second| is_extension(&first[second.len()..]));
        [first].into_iter().chain(second).map(|stem| format!("{stem}.png")).collect()
    }

    fn suits(&self, image: &Image) -> bool {
        let declared = self.request.declared_size.filter(|&size| size != UVec2::ZERO);
        self.extent.cmple(image.size()).all() && declared.is_none_or(|declared| declared == image.size())
    }
}

/// The first that is there. If none is, the error is about the first name, and is the outer one if that is refused.
fn first_of(files: &mut Files<'_>, names: &[String]) -> Result<Result<Found, FileError>, FileError> {
    let first = files.picture_if_there(&names[0])?.map(|image| (names[0].clone(), image));
    for (number, name) in names.iter().enumerate().skip(1) {
        if first.is_err()
            && !names[..number].contains(name)
            && let Ok(image) = files.picture(name)
        {
            return Ok(Ok((name.clone(), image)));
        }
    }
    Ok(first)
}

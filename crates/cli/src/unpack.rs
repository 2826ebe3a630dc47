use std::path::{Path, PathBuf};

use clap::Args;
use spriggan::{Result, UVec2, prelude::*};

use crate::{
    file_names::{self, without_png},
    input::Kind,
    output::{self, counted, inert},
    source::Source,
    writes::Writes,
};

#[derive(Args)]
pub(crate) struct Unpack {
    #[command(flatten)]
    source: Source,
    /// The folder to write to, which is made if it is not there
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace pictures that are there already and differ
    #[arg(long)]
    force: bool,
}

impl Unpack {
    pub(crate) fn run(self) -> Result {
        self.source.input.check_kind("unpack", &[Kind::Sheet])?;
        let mut inputs = Vec::new();
        let loaded = self.source.load(&mut inputs)?;
        loaded.report_warnings();
        let (names, frames): (Vec<_>, Vec<_>) = loaded.sheet.named_frames().unzip();
        let relative = file_names::for_frames(&names);

        relative.iter().try_for_each(|path| self.check_no_link_on(path))?;

        let gpu = Gpu::new()?;
        let largest = UVec2::splat(gpu.limits().max_texture_dimension_2d);
        let sizes =
            frames.iter().map(|&frame| Ok(loaded.atlas.frame(frame)?.source_size)).collect::<Result<Vec<_>>>()?;
        if let Some((name, size)) = names.iter().zip(&sizes).find(|(_, size)| size.cmpgt(largest).any()) {
            let file = self.source.input.file.display();
            return Err(format!(
                "{file}: frame {name:?} is {}x{}, and this GPU draws at most {}",
                size.x, size.y, largest.x
            )
            .into());
        }

        // With no blending, the texels reach the target as they are: straight, and exact.
        let mut layer = Layer::new(&loaded.atlas).with_blend(Blend::Opaque);
        let mut renderer = SpriteRenderer::new().with_background(Color::TRANSPARENT);
        let mut writes = Writes::default();
        for (number, (name, frame)) in names.iter().zip(frames).enumerate() {
            if relative[number] != Path::new(&format!("{}.png", without_png(name))) {
                output::report("warning", format!("frame {name:?} is saved as {}", relative[number].display()));
            }
            if sizes[number].min_element() == 0 {
                output::report(
                    "warning",
                    format!("frame {name:?} has no size, which a PNG must, so it is one clear pixel"),
                );
            }
            layer.clear();
            layer.add(Sprite::new(frame).pivot(Vec2::ZERO))?;
            let target = RenderTexture::new(sizes[number].max(UVec2::ONE));
            gpu.render(&target, |frame| frame.draw(&mut renderer, &mut layer))?;
            writes.add_picture(self.output.join(&relative[number]), &gpu.read_straight_image(&target)?, self.force)?;
        }
        writes.commit(&inputs)?;
        std::fs::create_dir_all(&self.output).map_err(|error| format!("{}: {error}", self.output.display()))?;
        output::print(&inert(format!("Saved {} in {}", counted(names.len(), "frame"), self.output.display())))
    }

    /// A link that is in the folder already could lead out of it.
    fn check_no_link_on(&self, relative: &Path) -> Result {
        let inside =
            relative.ancestors().filter(|path| !path.as_os_str().is_empty()).map(|path| self.output.join(path));
        match inside.into_iter().find(|path| path.is_symlink()) {
            Some(link) => Err(format!("{} is a link, and no frame is written through one", link.display()).into()),
            None => Ok(()),
        }
    }
}

use std::path::PathBuf;

use clap::Args;
use spriggan::{Companion, Relief, Result, prelude::*};

use crate::{
    input::{self, Kind},
    output::{self, inert},
    source::Source,
    writes::Writes,
};

#[derive(Args)]
pub(crate) struct Normals {
    #[command(flatten)]
    source: Source,
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// How far in from an outline the rounding goes [default: half way to the middle]
    #[arg(long, value_name = "PIXELS")]
    bevel: Option<f32>,
    /// How much higher white is than black
    #[arg(long, value_name = "PIXELS", default_value_t = Relief::default().detail, allow_negative_numbers = true)]
    detail: f32,
    /// Shape each cell of a picture alone, such as 16x16
    #[arg(long, value_name = "WxH", value_parser = input::size)]
    grid: Option<[u32; 2]>,
    /// Which of a sheet's pages, from 0. It is needed if there are several
    #[arg(long, value_name = "N")]
    page: Option<usize>,
}

impl Normals {
    pub(crate) fn run(self) -> Result {
        let mut inputs = vec![self.source.input.file.clone()];
        let name = self.source.input.file.display();
        let bytes = Files::read_path(&self.source.input.file).unwrap_or_default();
        let (atlas, frames) = match Image::is_encoded_in(&bytes) {
            true => self.frames_of_picture(&bytes).map_err(|error| format!("{name}: {error}"))?,
            false => self.frames_of_sheet(&mut inputs)?,
        };
        let count = atlas.contents().pages().len();
        let Some(number) = self.page.or((count == 1).then_some(0)).filter(|&number| number < count) else {
            return Err(format!("{name} has {}: choose one with --page, from 0", output::counted(count, "page")).into());
        };
        let on_page = frames.into_iter().filter(|&frame| atlas.frame(frame).is_ok_and(|frame| frame.page == number));
        Relief::default().bevel(self.bevel).detail(self.detail).add_normals(&atlas, on_page)?;

        let (contents, mut writes) = (atlas.contents(), Writes::default());
        let normals = contents.pages()[number]
            .companion(Companion::Normal)
            .ok_or_else(|| format!("{name}: that page has no frame"))?;
        writes.add_picture(self.output.clone(), normals, true)?;
        writes.commit(&inputs)?;
        output::print(&inert(format!("Saved {}", self.output.display())))
    }

    fn frames_of_picture(&self, bytes: &[u8]) -> Result<(Atlas, Vec<FrameId>)> {
        self.source.check_has_no_image("a picture")?;
        let (atlas, picture) = (Atlas::new(), Image::decode(bytes)?);
        let grid = Grid::new(self.grid.map_or(picture.size(), UVec2::from));
        let frames = atlas.add_grid(picture, grid)?.frames().collect();
        Ok((atlas, frames))
    }

    fn frames_of_sheet(&self, inputs: &mut Vec<PathBuf>) -> Result<(Atlas, Vec<FrameId>)> {
        self.source.input.check_kind("normals", &[Kind::Sheet])?;
        if self.grid.is_some() {
            return Err("--grid is for a picture, and a sheet has frames of its own".into());
        }
        let loaded = self.source.load(inputs)?;
        loaded.report_warnings();
        Ok((loaded.atlas, loaded.sheet.frames().collect()))
    }
}

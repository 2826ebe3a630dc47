//! Cuts frames in nine, and lays the pieces out.

use std::collections::HashMap;

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Atlas, AtlasFrame, Borders, FrameId};
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{Panel, PanelError};

/// More would be a mistake, such as repeating one pixel over a whole screen.
const MOST_PIECES: usize = 65_536;

/// The nine frames of each picture and borders, by rows, and what they were cut from.
#[derive(Debug, Default)]
pub(crate) struct Cutter(HashMap<(FrameId, Borders), (AtlasFrame, Vec<FrameId>)>);

/// Part of one axis of a panel.
#[derive(Clone, Copy)]
struct Span {
    /// Which third of the picture it shows, and how much of that.
    third: usize,
    fraction: f32,
    start: f32,
    length: f32,
}

impl Cutter {
    pub(crate) fn pieces(&mut self, atlas: &Atlas, panel: &Panel) -> Result<Vec<Sprite>, PanelError> {
        SpriteError::check_finite(panel.size.is_finite() && panel.pivot.is_finite(), "panel's size or pivot")?;
        let whole = atlas.frame(panel.frame)?;
        let borders = panel.borders.or(whole.borders).ok_or(PanelError::NoBorders)?;
        whole.borders(borders).validate(UVec2::MAX)?;
        let (near, far) = (UVec2::new(borders.left, borders.top), UVec2::new(borders.right, borders.bottom));
        let thirds = [near, whole.source_size - near - far, far];
        let needed = (panel.size / thirds[1].max(UVec2::ONE).as_vec2()).max(Vec2::ONE).element_product() as usize;
        if panel.size.min_element() < 0.0 {
            return Err(SpriteError::OutOfRange("panel's size").into());
        } else if panel.tiled && needed > MOST_PIECES {
            return Err(SpriteError::NoRoom { needed, limit: MOST_PIECES }.into());
        }

        let frames = self.cut(atlas, (panel.frame, borders), whole, thirds)?;
        let [columns, rows] =
            [0, 1].map(|axis| spans(thirds.map(|third| third[axis] as f32), panel.size[axis], panel.tiled));
        let piece = |row: Span, column: Span| {
            let placed = Sprite::new(frames[3 * row.third + column.third])
                .at(Vec2::new(column.start, row.start) - panel.size * panel.pivot);
            placed.size([column.length, row.length]).pivot(Vec2::ZERO).tiling([column.fraction, row.fraction])
        };
        Ok(rows.iter().flat_map(|&row| columns.iter().map(move |&column| piece(row, column))).collect())
    }

    fn cut(
        &mut self,
        atlas: &Atlas,
        key: (FrameId, Borders),
        whole: AtlasFrame,
        thirds: [UVec2; 3],
    ) -> Result<&[FrameId], PanelError> {
        if self.0.get(&key).is_none_or(|(source, _)| *source != whole) {
            let starts = [UVec2::ZERO, thirds[0], thirds[0] + thirds[1]];
            let ninth = |number: usize| {
                let pick = |of: [UVec2; 3]| UVec2::new(of[number % 3].x, of[number / 3].y);
                // The frames that every atlas has are on no page, and are the same all over.
                if key.0.atlas().is_none() {
                    Ok(key.0)
                } else {
                    atlas.add_frame(whole.cropped(pick(starts).as_vec2(), pick(thirds)))
                }
            };
            self.0.insert(key, (whole, (0..9).map(ninth).collect::<Result<_, _>>()?));
        }
        Ok(&self.0[&key].1)
    }
}

fn spans([near, middle, far]: [f32; 3], length: f32, tiled: bool) -> Vec<Span> {
    let squeeze = if near + far > length { length / (near + far) } else { 1.0 };
    let (from, to) = (near * squeeze, length - far * squeeze);
    let step = if tiled && middle > 0.0 { middle } else { to - from };
    let mut spans = vec![Span { third: 0, fraction: 1.0, start: 0.0, length: from }];
    for start in (0..).map(|number| from + number as f32 * step).take_while(|&start| start < to - 1e-3) {
        let length = step.min(to - start);
        spans.push(Span { third: 1, fraction: length / step, start, length });
    }
    spans.push(Span { third: 2, fraction: 1.0, start: to, length: length - to });
    spans.retain(|span| span.length > 0.0);
    spans
}

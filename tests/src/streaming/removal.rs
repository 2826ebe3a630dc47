//! What leaves an atlas, when, and what is left behind.

use super::*;

#[test]
fn a_removed_frames_id_and_sprites_never_show_another_picture() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [3, 1]));
    let (old, cells) = (atlas.add_image(flat([4, 4], RED))?, atlas.add_grid(row(&[GREEN, BLUE]), Grid::new([1, 1]))?);
    let mut stale = swatches(&atlas, [old, cells.frame(0)?, FrameId::SOLID]);
    assert_eq!(colors(&mut canvas, &mut stale), [RED, GREEN, WHITE]);
    atlas.remove_image(old)?;
    atlas.remove_sheet(&cells)?;
    let newer = [YELLOW, MAGENTA, BLUE].map(|color| atlas.add_image(flat([4, 4], color)).unwrap());
    assert_eq!(colors(&mut canvas, &mut stale), [BLACK, BLACK, WHITE]);
    assert!(is_removed(stale.add(Sprite::new(old))) && is_removed(stale.edit(2)?.set_frame(cells.frame(1)?)));

    // Only once no sprite has them are their indices used again.
    drop(stale);
    let newest = atlas.add_image(flat([4, 4], GREEN))?;
    assert!(newest.index() == old.index() && newest != old);
    let mut layer = swatches(&atlas, [newest, newer[0]]);
    assert_eq!(colors(&mut canvas, &mut layer), [GREEN, YELLOW]);
    assert!(is_removed(layer.add(Sprite::new(old))));
    let refusals = [
        atlas.frame(old).map(drop),
        atlas.remove_image(old),
        atlas.remove_sheet(&cells),
        atlas.add_clip(Clip::new([old])).map(drop),
    ];
    assert_eq!(refusals, [const { Err(AtlasError::RemovedFrame) }; 4]);
    assert_eq!(colors(&mut canvas, &mut layer), [GREEN, YELLOW]);
    Ok(())
}

#[test]
fn a_part_of_something_cannot_be_removed_alone() -> Result {
    let (atlas, other) = (Atlas::new(), Atlas::new());
    let (cells, image) = (atlas.add_grid(row(&[GREEN]), Grid::new([1, 1]))?, atlas.add_image(row(&[RED, BLUE]))?);
    let cut = atlas.add_frame(atlas.frame(image)?.cropped([1.0, 0.0], [1, 1]))?;
    let (packed, lease) = (Packer::new(&atlas).add(&row(&[YELLOW]))?, atlas.lease());
    let leased = lease.add_image(row(&[WHITE]))?;
    for frame in [cells.frame(0)?, cut, packed, leased, FrameId::SOLID] {
        assert_eq!(atlas.remove_image(frame), Err(AtlasError::NotAddedAlone));
    }
    assert_eq!([other.remove_image(image), other.remove_sheet(&cells)], [const { Err(AtlasError::ForeignFrame) }; 2]);
    let frames = [cells.frame(0)?, cut, packed, leased];
    drop(cells);
    assert_eq!(colors(&mut Canvas::new(gpu(), [4, 1]), &mut swatches(&atlas, frames)), [GREEN, BLUE, YELLOW, WHITE]);
    Ok(())
}

#[test]
fn cuts_clips_and_views_go_with_their_page() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [4, 1]));
    let [gone, kept, moved] = [RED, GREEN, BLUE].map(|color| atlas.add_image(flat([2, 2], color)).unwrap());
    let cut = atlas.add_frame(atlas.frame(gone)?.cropped([0.0, 0.0], [1, 1]))?;
    atlas.replace_frame(moved, atlas.frame(gone)?)?;
    let (clip, turning) =
        (atlas.add_clip(Clip::new([kept, gone]))?, atlas.add_directional_frame([kept, gone, gone, gone])?);
    let mut layer = swatches(&atlas, [cut, moved, kept, turning]);
    layer.edit(2)?.play(Play::new(clip).keep_size())?;
    layer.edit(3)?.set_heading(0.0);
    assert_eq!(colors(&mut canvas, &mut layer), [RED, RED, GREEN, RED]);

    atlas.remove_image(gone)?;
    layer.advance(Duration::ZERO);
    let next = atlas.add_image(flat([2, 2], YELLOW))?;
    assert_eq!(atlas.clip(atlas.add_clip(Clip::new([next]))?)?.frames.len(), 1);
    layer.advance(Duration::from_millis(150));
    assert_eq!(colors(&mut canvas, &mut layer), [BLACK, BLACK, GREEN, GREEN]);
    assert_eq!((atlas.clip(clip), layer.get(2)?.playback()), (Err(AtlasError::RemovedClip), None));
    Ok(())
}

#[test]
fn leased_art_stays_for_as_long_as_anything_shows_it() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [2, 1]));
    let (lease, own) = (atlas.lease(), atlas.add_image(row(&[GREEN]))?);
    let frame = lease.add_image(row(&[RED]))?;
    let (mut layer, mut idle) = (swatches(&atlas, [frame, frame]), swatches(&atlas, [own]));
    drop(lease);
    assert_eq!(colors(&mut canvas, &mut layer), [RED, RED]);
    layer.edit(0)?.set_frame(own)?;
    assert_eq!(colors(&mut canvas, &mut layer), [GREEN, RED]);

    // As a program does that fills its layer anew for each frame.
    layer.clear();
    layer.add(dot(0, WHITE).frame(frame))?;
    assert_eq!((colors(&mut canvas, &mut layer), page_count(&atlas)), (vec![RED], 2));
    layer.remove(0)?;
    canvas.frame(&mut layer);
    assert!(page_count(&atlas) == 1 && is_removed(idle.add(Sprite::new(frame))));
    Ok(())
}

#[test]
fn a_queued_clip_and_a_dissolves_mask_keep_their_art() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(gpu(), [2, 1]));
    let (for_clip, for_mask, own) = (atlas.lease(), atlas.lease(), atlas.add_image(row(&[GREEN]))?);
    let (later, mask) =
        (atlas.add_clip(Clip::new([for_clip.add_image(row(&[RED]))?]))?, for_mask.add_image(row(&[WHITE]))?);
    let mut layer = swatches(&atlas, [own, own]);
    layer.edit(0)?.play(atlas.add_clip(Clip::new([own]))?)?.queue(later)?;
    layer.edit(1)?.dissolve(Dissolve::new(Pattern::Mask(mask)))?;
    drop((for_clip, for_mask));
    assert_eq!((colors(&mut canvas, &mut layer), page_count(&atlas)), (vec![GREEN, GREEN], 3));
    layer.advance(Duration::from_millis(150));
    layer.remove(1)?;
    assert_eq!((colors(&mut canvas, &mut layer), page_count(&atlas)), (vec![RED], 2));
    Ok(())
}

#[test]
fn a_batch_keeps_leased_art_while_it_shows_it_and_shows_nothing_of_what_has_gone() -> Result {
    let (atlas, mut batch, mut renderer) = (Atlas::new(), Batch::new(), BatchRenderer::new());
    batch.textures_mut().add_atlas(&atlas);
    let mut draw = |frames: &[FrameId]| -> Result<Vec<Color>> {
        batch.clear();
        batch.extend(frames.iter().zip(0..).map(|(&frame, x)| dot(x, WHITE).frame(frame)))?;
        Ok(gpu().render_image([2, 1], |frame| frame.draw(&mut renderer, &mut batch))?.pixels().to_vec())
    };
    let lease = atlas.lease();
    let (leased, image) = (lease.add_image(row(&[RED]))?, atlas.add_image(row(&[GREEN]))?);
    assert_eq!(draw(&[leased, image])?, [RED, GREEN]);
    drop(lease);
    atlas.remove_image(image)?;
    (0..3).for_each(|_| assert_eq!(draw(&[leased, image]).unwrap(), [RED, BLACK]));
    (0..2).try_for_each(|_| draw(&[]).map(drop))?;
    assert_eq!(page_count(&atlas), 0);
    let new = atlas.add_image(row(&[BLUE]))?;
    assert_eq!((new.index(), draw(&[new, leased])?), (leased.index(), vec![BLUE, BLACK]));
    Ok(())
}

#[test]
fn a_draw_that_was_recorded_before_a_removal_keeps_its_art() -> Result {
    let (atlas, mut renderer) = (Atlas::new(), SpriteRenderer::new());
    [[30, 30], [30, 31], [30, 32]].into_iter().try_for_each(|size| atlas.add_image(flat(size, BLUE)).map(drop))?;
    let old = atlas.add_image(row(&[RED]))?;
    let image = gpu().render_image([2, 1], |frame| -> Result {
        frame.draw(&mut renderer, &mut swatches(&atlas, [old]))?;
        atlas.remove_image(old)?;
        let new = atlas.add_image(row(&[GREEN]))?;
        assert_eq!(new.index(), old.index());
        Ok(frame.draw(&mut renderer, &mut swatches(&atlas, [FrameId::EMPTY, new]))?)
    })?;
    assert_image(&image, &row(&[RED, GREEN]), 0, "two draws");
    Ok(())
}

#[test]
fn billboards_keep_leased_art_and_let_it_go() -> Result {
    let atlas = Atlas::new();
    let (lease, mut system) = (atlas.lease(), Billboards::new(&atlas));
    system.add(Sprite::new(lease.add_image(row(&[RED]))?).size([1.0, 1.0]))?;
    drop(lease);
    system.advance(Duration::ZERO);
    assert_eq!(page_count(&atlas), 1);
    system.clear();
    system.advance(Duration::ZERO);
    assert_eq!(page_count(&atlas), 0);
    Ok(())
}

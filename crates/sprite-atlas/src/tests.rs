use spriggan_engine_core::{Color, Image, PixelRect, RenderTexture, UVec2};

use super::*;

fn blank(size: [u32; 2]) -> Image {
    Image::from_fn(size, |_, _| Color::WHITE).unwrap()
}

fn rect(origin: [u32; 2], size: [u32; 2]) -> AtlasFrame {
    AtlasFrame::new(PixelRect::new(origin, size))
}

#[test]
fn a_grid_skips_its_margin_and_spacing() {
    let atlas = Atlas::new();
    // Three columns need 2 + 8 + 1 + 8 + 1 + 8 + 2 = 30 pixels, and a third row is one short.
    let sheet = atlas.add_grid(blank([30, 17]), Grid::new([8, 4]).margin(2).spacing(1).pivot([0.5, 1.0])).unwrap();
    assert_eq!(sheet.len(), 6);
    assert_eq!(atlas.frame(sheet.frame(5).unwrap()), Ok(rect([20, 7], [8, 4]).pivot([0.5, 1.0])));
    assert_eq!(sheet.frame(6), Err(AtlasError::UnknownFrameNumber { number: 6, count: 6 }));
    assert_eq!(atlas.add_grid(blank([30, 17]), Grid::new([8, 4]).columns(2).rows(1)).unwrap().len(), 2);
}

#[test]
fn impossible_grids_are_refused() {
    let add = |grid| Atlas::new().add_grid(blank([16, 16]), grid).unwrap_err();
    assert!(matches!(add(Grid::new([0, 4])), AtlasError::BadGrid { .. }));
    assert!(matches!(add(Grid::new([17, 4])), AtlasError::BadGrid { .. }));
    assert!(matches!(add(Grid::new([4, 4]).margin(u32::MAX)), AtlasError::BadGrid { .. }));
    assert!(matches!(add(Grid::new([4, 4]).columns(5)), AtlasError::FrameOutsidePage { .. }));
    assert!(matches!(add(Grid::new([4, 4]).columns(u32::MAX).rows(u32::MAX)), AtlasError::TooManyFrames(_)));
}

#[test]
fn names_belong_to_their_sheet() {
    let atlas = Atlas::new();
    let heroes = atlas.add_sheet([blank([8, 8])], [("idle.png", rect([0, 0], [4, 4]))]).unwrap();
    let mobs = atlas.add_sheet([blank([2, 2]), blank([8, 8])], [("idle", rect([1, 1], [6, 6]).page(1))]).unwrap();
    assert_eq!(heroes.frame("idle"), heroes.frame("idle.png"));
    assert_eq!(atlas.frame(heroes.frame("idle").unwrap()).unwrap().page, 0);
    assert_eq!(atlas.frame(mobs.frame("idle").unwrap()).unwrap().page, 2);
    assert_eq!(mobs.frame("run"), Err(AtlasError::UnknownFrame("run".into())));
    assert_eq!(mobs.named_frames().collect::<Vec<_>>(), [("idle", mobs.frame(0).unwrap())]);
}

#[test]
fn a_bad_sheet_names_its_frame_and_changes_nothing() {
    let atlas = Atlas::new();
    let fine = rect([0, 0], [4, 4]);
    let add = |name, frame| atlas.add_sheet([blank([8, 8])], [("fine", fine), (name, frame)]).unwrap_err().to_string();
    assert_eq!(
        add("wide", rect([5, 0], [4, 4])),
        r#"frame "wide": a frame of 4x4 at (5, 0) does not fit its page of 8x8"#
    );
    assert_eq!(add("lost", fine.page(1)), r#"frame "lost": there is no page 1: there are 1"#);
    assert_eq!(add("fine", fine), r#"two frames are named "fine""#);
    assert!(add("huge", rect([u32::MAX, 0], [2, 2])).contains("does not fit"));
    assert!(add("nan", fine.pivot([f32::NAN, 0.0])).contains("not finite"));
    assert_eq!((atlas.contents().pages().len(), atlas.contents().frames().len()), (0, 2));
}

#[test]
fn frames_work_only_in_their_own_atlas() {
    let (ours, theirs) = (Atlas::new(), Atlas::new());
    ours.add_image(blank([2, 2])).unwrap();
    assert_eq!(ours.frame(theirs.add_image(blank([2, 2])).unwrap()), Err(AtlasError::ForeignFrame));
    assert_eq!(ours.frame_at(ours.index_of(FrameId::SOLID).unwrap()), FrameId::SOLID);
}

#[test]
fn a_texture_shares_an_atlas_only_with_streaming() {
    let texture = RenderTexture::new([4, 4]);
    let (of_image, of_texture) = (Atlas::new(), Atlas::new());
    of_image.add_image(blank([4, 4])).unwrap();
    of_texture.add_image(&texture).unwrap();
    let expected = (!cfg!(feature = "streaming")).then_some(AtlasError::TextureNotAlone);
    assert_eq!(of_image.add_image(&texture).err(), expected);
    assert_eq!(of_texture.add_image(blank([4, 4])).err(), expected);
    assert!(matches!(of_image.replace_page(0, blank([4, 5])), Err(AtlasError::PageSizeChanged { .. })));
}

#[test]
fn turned_frames_find_their_pixels() {
    // The top-right pixel of an upright 3x2 picture.
    let find = |turn: Turn| rect([10, 20], turn.apply([3, 2].into()).into()).turned(turn).page_pixel(UVec2::new(2, 0));
    let found = [Turn::Upright, Turn::Clockwise, Turn::Half, Turn::Anticlockwise].map(find);
    assert_eq!(found, [[12, 20], [11, 22], [10, 21], [10, 20]].map(UVec2::from));
    assert_eq!(rect([0, 0], [2, 3]).turned(Turn::Clockwise).source_size, UVec2::new(3, 2));
}

fn sheet_named(names: &[&str]) -> Sheet {
    let dot = AtlasFrame::new(PixelRect::new([0, 0], [1, 1]));
    Atlas::new().add_sheet([Image::from_rgba([1, 1], [0; 4]).unwrap()], names.iter().map(|&name| (name, dot))).unwrap()
}

#[test]
fn numbered_names_come_in_natural_order() {
    let huge = "walk_99999999999999999999999";
    let sheet = sheet_named(&[
        "walk_10.png",
        huge,
        "walk_2.PNG",
        "walk_left_1",
        "walk_003",
        "walk",
        "a 10001",
        "a 10000",
        "a 100000",
    ]);
    let numbers = |frames: &[FrameId]| frames.iter().map(|frame| frame.index() - 2).collect::<Vec<_>>();
    for (prefix, expected) in [("walk", &[2, 4, 0, 1][..]), ("walk_", &[2, 4, 0, 1]), ("a 1", &[7, 6]), ("a 10", &[8])]
    {
        assert_eq!(numbers(&sheet.numbered(prefix).unwrap()), expected, "{prefix}");
    }
    assert_eq!(sheet.numbered("wal"), Err(AtlasError::UnknownPrefix("wal".into())));
    let runs: Vec<_> = sheet.numbered_runs().into_iter().map(|(prefix, frames)| (prefix, numbers(&frames))).collect();
    assert_eq!(runs, [("a 1", vec![7, 6]), ("walk", vec![2, 4, 0])]);
}

#[test]
fn bad_clips_and_views_are_refused_and_add_nothing() {
    let (atlas, foreign) = (Atlas::new(), sheet_named(&["a"]).frame(0).unwrap());
    let [one, two] = [1, 2].map(|count| atlas.add_clip(Clip::new(vec![FrameId::SOLID; count])).unwrap());
    let turning = atlas.add_directional_frame([FrameId::SOLID; 4]).unwrap();
    let refusals = [
        (atlas.add_clip(Clip::new([])).err(), "no frames"),
        (atlas.add_clip(Clip::new([FrameId::SOLID]).fps(0.0)).err(), "over an hour"),
        (atlas.add_clip(Clip::new([FrameId::SOLID]).fps(f32::NAN)).err(), "no time"),
        (atlas.add_clip(Clip::new([foreign])).err(), "another atlas"),
        (Atlas::new().clip(one).err(), "another atlas"),
        (atlas.add_directional_frame([FrameId::SOLID; 3]).err(), "3 views"),
        (atlas.add_directional_frame([turning]).err(), "views of its own"),
        (atlas.add_directional_clip([one, one, two, one]).err(), "different numbers"),
    ];
    for (error, cause) in refusals {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?}");
    }
    assert_eq!(atlas.contents().frames().len(), 3);
}

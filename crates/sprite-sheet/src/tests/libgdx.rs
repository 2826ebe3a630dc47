use super::*;

const OLD: &str = "
C:\\art\\a.png
size: 32, 32
format: RGBA8888
filter: Nearest,Nearest
repeat: none
zoë walk
  rotate: true
  xy: 1, 2
  size: 10, 20
  orig: 32, 32
  offset: 4, 4
  index: 10
ui:panel
  rotate: false
  xy: 0, 16
  size: 8, 6
  split: 1, 3, 2, 0
  pad: 1, 1, 1, 1
  orig: 8, 6
  offset: 0, 0
  index: -1

b.png
format: RGBA8888
zoë walk
  rotate: false
  xy: 0, 0
  size: 0, 0
  orig: 5, 5
  offset: 0, 5
  index: 2
";

const NEW: &str = "exporter:ours
C:/art/a.png
size:32,32
zoë walk
index:10
bounds:1,2,10,20
origin:3,3
offsets:4,4,32,32
rotate:90
ui:panel
bounds:0,16,8,6
split:1,3,2,0

b.png
zoë walk
bounds:0,0,0,0
offsets:0,5,5,5
index:2";

#[test]
fn the_old_keys_and_the_new_are_the_same() {
    for text in [OLD, NEW] {
        let file = read(text);
        let frames = [
            ("zoë walk_10", turned(Turn::Anticlockwise)),
            ("ui:panel", rect(0, 16, 8, 6).borders(Borders { left: 1, top: 2, right: 3, bottom: 0 })),
            ("zoë walk_2", rect(0, 0, 0, 0).trimmed([5, 5], [0.0, 0.0]).page(1)),
        ];
        assert_frames(&file, &frames);
        assert_eq!(
            (file.format, &file.parts.clips[..]),
            (SheetFormat::Libgdx, &[("zoë walk".to_owned(), Clip::new([2, 0]))][..])
        );
        let sheet = file.add_to(&Atlas::new()).unwrap();
        assert_eq!(sheet.frame("zoë walk"), sheet.frame(2));
    }
}

#[test]
fn spine_turns_by_degrees_and_may_be_premultiplied() {
    for (degrees, turn) in [(0, Turn::Upright), (180, Turn::Half), (270, Turn::Clockwise)] {
        let file =
            read(&format!("a.png\n\tsize: 32, 32\n\tscale: 0.5\narm\n\tbounds: 1, 2, 3, 4\n\trotate: {degrees}\n"));
        assert_frames(
            &file,
            &[("arm", AtlasFrame::new(PixelRect::new([1, 2], turn.apply([3, 4].into()))).turned(turn))],
        );
        assert_eq!(file.images[0].scale, Some(0.5));
    }
    let mut files = Files::from_fn(|_| Image::from_rgba([1, 1], [51, 20, 0, 51]));
    let file = SheetFile::read("a.atlas", b"a.png\npma:true\ndot\nbounds:0,0,1,1", &mut files).unwrap();
    assert_eq!(picture_of(&file.parts, 0).pixels(), [Color::rgba(255, 100, 0, 51)]);
}

#[test]
fn faults_are_named_with_their_place() {
    for (change, cause) in [
        (
            ("bounds:1,2,10,20", "bounds:1,2,10"),
            "line 6, column 1: `bounds` of \"zoë walk\": it has 3 numbers, and needs 4",
        ),
        (("bounds:1,2,10,20", "bounds:1,2,-10,20"), "-10 is not a whole number"),
        (("bounds:0,0,0,0\n", ""), "line 15, column 1: \"zoë walk\" has neither"),
        (("rotate:90", "rotate:45"), "line 9, column 1: `rotate` of \"zoë walk\": 45 is not a quarter turn"),
        (("ui:panel\n", ""), "line 10, column 1: \"zoë walk\" has `bounds` twice"),
    ] {
        assert_refused(NEW, change, cause);
    }
}

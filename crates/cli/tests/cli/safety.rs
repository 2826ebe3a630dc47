//! What the command may read, and what it may replace.

use super::{maps::desk_with_a_map, *};

const GREY: Color = Color::rgb(9, 9, 9);

fn contents(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    files_in(desk.0.path()).into_iter().map(|(name, path)| (name, fs::read(path).unwrap())).collect()
}

#[track_caller]
fn assert_refused(desk: &Desk, command: &str, cause: &str) {
    let (before, outcome) = (contents(desk), desk.run(command.split(' ')));
    assert!(outcome.code == 1 && outcome.err.contains(cause) && contents(desk) == before, "{command}: {outcome:?}");
}

fn desk_with_frames() -> Desk {
    let desk = Desk::new();
    for name in ["frames/a.png", "frames/b.png"] {
        desk.save(name, &solid([30, 30], Color::WHITE));
    }
    desk
}

#[test]
fn pack_replaces_only_its_own_pages_unless_it_is_forced() {
    let desk = desk_with_frames();
    desk.save("hero.png", &solid([2, 2], GREY));
    assert_refused(&desk, "pack frames -o hero.json", "hero.png is there already");
    // A reader would fall back on that picture, but the old sheet does not name it.
    desk.write("hero.json", r#"{"frames": {}, "meta": {"image": "other.png"}}"#);
    assert_refused(&desk, "pack frames -o hero.json", "--force");
    desk.succeed(["pack", "frames", "-o", "hero.json", "--force"]);

    desk.write("hero-1.json", "my notes");
    assert_refused(&desk, "pack frames -o hero.json --max-size 32", "hero-1.json is there already");
    fs::remove_file(desk.path("hero-1.json")).unwrap();
    for color in [GREY, Color::BLACK] {
        desk.save("frames/b.png", &solid([30, 30], color));
        desk.succeed(["pack", "frames", "-o", "hero.json", "--max-size", "32"]);
        assert_eq!(Image::open(desk.path("hero-1.png")).unwrap(), solid([30, 30], color));
    }
    assert!(
        desk.succeed(["pack", "frames", "-o", "hero.json"]).err.contains("hero-1.png is no longer part of the sheet")
    );
}

#[test]
fn unpack_replaces_nothing_that_differs_unless_it_is_forced() {
    let desk = desk_with_frames();
    desk.succeed(["pack", "frames", "-o", "s.json"]);
    desk.save("out/b.png", &solid([2, 2], GREY));
    assert_refused(&desk, "unpack s.json -o out", "b.png is there already");
    desk.succeed(["unpack", "s.json", "-o", "out", "--force"]);
    assert_eq!(images_in(&desk.path("out")), images_in(&desk.path("frames")));

    // The same picture, saved by another program, is left as it is.
    image::open(desk.path("out/a.png")).unwrap().into_luma8().save(desk.path("out/a.png")).unwrap();
    let before = contents(&desk);
    desk.succeed(["unpack", "s.json", "-o", "out"]);
    assert!(contents(&desk) == before);
}

#[test]
fn no_picture_is_written_over_a_file_that_is_not_one() {
    let desk = desk_with_a_map();
    for name in ["b.tmx", "s.png", "out/tile.png"] {
        desk.write(name, "BMW <map/>");
    }
    desk.succeed(["pack", "art", "-o", "t.json"]);
    for command in ["render maps/road.tmx -o b.tmx", "pack art -o s.json --force", "unpack t.json -o out --force"] {
        assert_refused(&desk, command, "is not a picture");
    }
    assert_refused(&desk, "pack art -o new/", "is a folder");
    assert_refused(&desk, "unpack t.json -o b.tmx/deeper", "cannot be written");
    desk.succeed(["render", "maps/road.tmx", "-o", "t.png"]);
    assert_eq!(Image::open(desk.path("t.png")).unwrap().size().x, 3000);
}

#[test]
fn no_sheet_is_written_over_a_picture() {
    let desk = desk_with_frames();
    desk.save("photo.png", &solid([4, 4], GREY));
    fs::rename(desk.path("photo.png"), desk.path("photo.jpg")).unwrap();
    // What `pack -o *.jpg` comes to.
    for command in ["pack -o photo.jpg frames", "pack -o photo.jpg frames --force"] {
        assert_refused(&desk, command, "photo.jpg is a picture");
    }
}

#[test]
fn a_file_names_nothing_outside_its_project_unless_the_root_is_widened() {
    let desk = Desk::new();
    desk.save("private.png", &solid([1, 1], GREY));
    desk.write("game/Cargo.toml", "");
    for name in ["../../private.png".to_owned(), desk.path("private.png").display().to_string()] {
        desk.write("game/art/s.atlas", format!("{name}\nsize:1,1\na\nbounds:0,0,1,1\n"));
        let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
        desk.write("game/art/m.tmx", format!("{map}<imagelayer><image source={name:?}/></imagelayer></map>"));
        for command in ["unpack game/art/s.atlas -o out", "render game/art/m.tmx -o out/a.png"] {
            assert_refused(&desk, command, "--root");
            desk.succeed(command.split(' ').chain(["--root", "."]));
            assert_eq!(images_in(&desk.path("out"))["a.png"], solid([1, 1], GREY));
            fs::remove_dir_all(desk.path("out")).unwrap();
        }
    }
    desk.save("game/art/private.png", &solid([1, 1], Color::WHITE));
    for file in ["game/art/s.atlas", "game/art/m.tmx"] {
        assert!(desk.succeed(["inspect", file]).out.contains(r#"root, so "private.png" is used"#), "{file}");
    }
}

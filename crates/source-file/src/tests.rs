use std::fs;

use tempfile::TempDir;

use super::{disk::Root, *};

/// A folder in which each file holds its own name.
fn folder_of(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in names {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    folder
}

fn decoded(bytes: &[u8]) -> Result<String, NotText> {
    let text = Text::decode(bytes)?;
    text.check(&text).map(|()| text.to_string())
}

#[test]
#[cfg(feature = "encodings")]
fn every_encoding_gives_the_same_text() {
    let plain = "{ zoë 🦇\r\n";
    let marked = format!("\u{feff}{plain}");
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    for bytes in [plain.into(), marked.clone().into_bytes(), little, big] {
        assert_eq!(decoded(&bytes).unwrap(), plain);
    }
    for (declared, bytes, text) in [
        ("ISO-8859-1", &b"zo\xeb"[..], "zoë"),
        ("windows-1251", b"\xeb\xe5\xf1", "лес"),
        ("Shift_JIS", b"\x90\x58", "森"),
        ("UTF-16", "zoë".as_bytes(), "zoë"),
    ] {
        let file = [format!("\n<?xml version='1.0' encoding = \"{declared}\"?>").as_bytes(), bytes].concat();
        assert!(decoded(&file).unwrap().ends_with(text), "{declared}");
    }
}

#[test]
fn what_is_not_text_is_placed_and_matters_only_where_it_is_used() {
    assert_eq!(decoded(b"a\r\nb\rc\n\xc3\xabx\xeb"), Err(NotText(Place { line: 4, column: 3 })));
    assert!(decoded(b"\xff\xfe\0\0a\0\0\0").is_err() && decoded(b"{\0}\0").is_err());

    let text = Text::decode(b"face=\xb0\nfile=zo\xeb.png").unwrap();
    assert_eq!(text.check("file"), Ok(()));
    assert_eq!(text.check("zo\u{fffd}.png"), Err(NotText(Place { line: 2, column: 8 })));
}

#[test]
fn places_are_the_same_in_any_order() {
    let text = Text::decode("a\r\nëb\rc\n\nd".as_bytes()).unwrap();
    for offset in (0..=text.len()).chain([7, 2, 3, 0, 9]) {
        assert_eq!(text.place(offset), Text::decode(text.as_bytes()).unwrap().place(offset));
    }
    assert_eq!(text.place(5), Place { line: 2, column: 2 });
}

#[test]
#[cfg(all(feature = "json", feature = "xml"))]
fn only_the_outside_of_a_file_says_what_it_is() {
    let cut = Text::decode(b"<?xml?><!-- <map> --><!DOCTYPE a><TextureAtlas a='<map '").unwrap();
    assert_eq!(cut.xml_root(), Some("TextureAtlas"));
    assert_eq!(json::outer_keys(r#"{"a": {"infinite": 1}, "b": "\"c\":", "d": [1, "#), ["a", "b", "d"]);
    let named = Text::decode(b"<a><!-- <!ENTITY --><![CDATA[<!ENTITY]]></a>").unwrap();
    assert!(xml::parse(&named).is_ok());
}

#[test]
#[cfg(feature = "xml")]
fn bare_signs_in_values_come_back_and_move_no_place() {
    let mut text = Text::decode(br#"<a b="& <x> &amp; &#65; &no;" c='<'/>"#).unwrap();
    assert!(xml::mend(&mut text));
    let document = xml::parse(&text).unwrap();
    let value = |name| xml::restored(document.root_element().attribute(name).unwrap());
    assert_eq!([value("b"), value("c")], ["& <x> & A &no;", "<"]);

    let mut broken = Text::decode(br#"<a b="&<" =/>"#).unwrap();
    xml::mend(&mut broken);
    assert_eq!(xml::parse(&broken).unwrap_err().0, Place { line: 1, column: 11 });
}

#[test]
fn names_are_joined_and_tidied() {
    for (referrer, name, joined) in [
        ("map.tmx", r".\art\\a.png", "art/a.png"),
        (r"sets\a.tsx", "../../b/../c.png", "../c.png"),
        ("../a.tsx", "../c.png", "../../c.png"),
        ("sets/a.tsx", r"C:\art\c.png", "C:/art/c.png"),
        ("/sets/a.tsx", "c.png", "/sets/c.png"),
    ] {
        assert_eq!(Files::join(referrer, name), joined);
    }
}

#[test]
fn stale_paths_are_forgiven() {
    let folder = folder_of(&["maps/Art/Zoë.PNG", "maps/near.png", "far.png"]);
    let mut files = Files::beside(folder.path().join("maps/map.tmx"));
    assert_eq!(files.text(r"art\ZOË.png").unwrap(), "maps/Art/Zoë.PNG");
    assert_eq!(files.text("../far.png").unwrap(), "far.png");
    assert_eq!(files.text(folder.path().join("far.png").to_str().unwrap()).unwrap(), "far.png");
    assert_eq!(files.text(r"Q:\artist\near.png").unwrap(), "maps/near.png");
    assert_eq!(files.paths().len(), 4);
    for missing in ["gone.png", "Art", "", "near.png/x"] {
        assert_eq!(files.text(missing).unwrap_err().to_string(), format!("{missing:?}: there is no such file"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn letter_case_is_never_guessed() {
    let folder = folder_of(&["a.png", "A.png"]);
    let mut files = Files::beside(folder.path().join("map.tmx"));
    assert_eq!(files.text("A.png").unwrap(), "A.png");
    assert!(matches!(files.text("a.PNG").unwrap_err().fault, FileFault::Ambiguous(_)));
}

#[test]
#[cfg(unix)]
fn nothing_leads_out_of_a_confinement() {
    let folder = folder_of(&["mod/maps/a.png", "mod/b.png", "private.png"]);
    let (inside, private) = (folder.path().join("mod"), folder.path().join("private.png"));
    std::os::unix::fs::symlink(&private, inside.join("link.png")).unwrap();
    let mut files = Files::beside(inside.join("maps/map.tmx")).confined_to(&inside);
    assert_eq!(files.text("../b.png").unwrap(), "mod/b.png");
    for name in ["../../private.png", "../../absent.png", "../link.png", private.to_str().unwrap()] {
        assert!(matches!(files.text(name).unwrap_err().fault, FileFault::Outside(_)), "{name}");
    }
}

#[test]
fn the_root_is_the_nearest_project_and_never_the_home_folder_or_the_disk() {
    let top = folder_of(&["home/.git", "home/game/.git/HEAD", "home/game/tool/Cargo.toml", "home/sold/game.exe"]);
    let path = |name: &str| top.path().join(name);
    let root_of = |own: &str| Root::find(&path(own), Some(&path("home")), Some(&path("home/sold/game.exe")));
    for (own, expected) in [
        ("home/game/art/maps/town", "home/game"),
        ("home/game/tool/art/maps", "home/game/tool"),
        ("home/game", "home/game"),
        ("home/sold/art/maps", "home/sold"),
        ("home/downloads/pack/maps", "home/downloads/pack"),
        ("home/downloads", "home/downloads"),
    ] {
        let root = root_of(own);
        assert!(root.folder == path(expected) && root.holds(&path(expected).join("a/b.png")), "{own}: {root:?}");
    }
    let (home, disk) = (root_of("home"), Root::find("/".as_ref(), None, None));
    assert!(
        home.holds(&path("home/a.png")) && !home.holds(&path("home/game")) && !home.holds(&path("home/game/a.png"))
    );
    assert!(!disk.holds(&path("a.png")) && Root::find("/maps".as_ref(), None, None).folder.ends_with("maps"));
}

#[test]
fn a_name_that_leads_out_of_the_project_is_looked_for_beside_the_file() {
    let folder = folder_of(&[
        "game/Cargo.toml",
        "game/maps/both.png",
        "game/sets/a.tsx",
        "game/sets/own.png",
        "both.png",
        "own.png",
    ]);
    let (map, outside) = (folder.path().join("game/maps/map.tmx"), folder.path().join("both.png"));
    let mut files = Files::beside(&map);
    for name in ["../../both.png", outside.to_str().unwrap()] {
        assert_eq!(files.text(name).unwrap(), "game/maps/both.png");
    }
    let message = files.text("../../own.png").unwrap_err().to_string();
    assert!(message.contains("--root") && message.contains("confined_to"), "{message}");
    let from_set = files.as_one_load(0, |files| {
        let set = files.locate("../sets/a.tsx").unwrap();
        files.replace_referrer(set);
        files.text("../../own.png")
    });
    assert_eq!(from_set.unwrap(), "game/sets/own.png");
    assert!(matches!(
        Files::beside(&map).confined_to("typo").text("both.png").unwrap_err().fault,
        FileFault::NoRoot(_)
    ));
    assert_eq!(Files::beside(map).confined_to(folder.path()).text("../../own.png").unwrap(), "own.png");
}

#[test]
#[cfg(feature = "png")]
fn a_load_decodes_a_picture_once_and_keeps_nothing_for_the_next() {
    use std::sync::Arc;

    use spriggan_engine_core::{Color, Image};

    let folder = folder_of(&["art/page.png"]);
    let save =
        |color| Image::from_fn([1, 1], |_, _| color).unwrap().save_png(folder.path().join("art/page.png")).unwrap();
    let mut files = Files::beside(folder.path().join("art/map.tmx"));
    for color in [Color::WHITE, Color::BLACK] {
        save(color);
        let names = ["page.png", "PAGE.png", "../Art/page.PNG", "Q:/page.png"];
        let pictures = files.as_one_load(0, |files| names.map(|name| files.picture(name).unwrap()));
        assert!(pictures.iter().all(|picture| Arc::ptr_eq(picture, &pictures[0]) && picture.pixels() == [color]));
        assert!(
            files.as_one_load(0, |files| files.budget().spend(1 << 25).is_ok() && files.budget().spend(1).is_err())
        );
    }
    assert_eq!(files.paths().len(), 2);
}

#[test]
fn a_caller_answers_with_bytes_or_a_picture() {
    let picture = spriggan_engine_core::Image::from_rgba([1, 1], [1, 2, 3, 4]).unwrap();
    let mut files = Files::from_fn(|name| if name == "a/b.png" { Ok(picture.clone()) } else { Err("not embedded") });
    assert_eq!(files.image(r"a\b.png").unwrap(), picture);
    assert!(matches!(files.bytes("a/b.png").unwrap_err().fault, FileFault::NotBytes));
    assert_eq!(files.image("c.png").unwrap_err().to_string(), r#""c.png": not embedded"#);
}

#[test]
fn embedded_files_are_found_however_they_are_spelt() {
    let mut files = Files::embedded(&[("./sets/a.txt", b"lower"), ("sets/A.txt", b"UPPER"), ("b.txt", b"b")]);
    let found = [r"sets\a.txt", "sets/A.txt", "sets/../B.TXT"].map(|name| files.text(name).unwrap());
    assert_eq!(found, ["lower", "UPPER", "b"]);
    assert!(matches!(files.bytes("c.txt").unwrap_err().fault, FileFault::NotFound));
}

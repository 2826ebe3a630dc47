use std::fs;

use tempfile::TempDir;

use super::*;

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

#[test]
fn every_encoding_gives_the_same_text() {
    let plain = "{ zoë 🦇\r\n";
    for text in [plain.to_owned(), format!("\u{feff}{plain}")] {
        let [little, big] =
            [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect());
        for bytes in [text.into_bytes(), little, big] {
            assert_eq!(decode_text(&bytes).unwrap(), plain);
        }
    }
    assert!(decode_text(b"<?xml encoding='ISO-8859-1'?>zo\xeb").unwrap().ends_with("zoë"));
}

#[test]
fn what_is_not_text_is_placed() {
    assert_eq!(decode_text(b"a\r\nb\rc\n\xc3\xabx\xeb"), Err(NotText(Place { line: 4, column: 3 })));
    assert_eq!(decode_text(b"\xff\xfea\0b"), Err(NotText(Place { line: 1, column: 2 })));
    assert!(decode_text(b"\xff\xfe\0\0a\0\0\0").is_err());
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
        assert_eq!(join(referrer, name), joined);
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

use super::*;

fn plist(entries: &[(&str, &str)]) -> String {
    let value =
        |value: &str| if value.starts_with('<') { value.to_owned() } else { format!("<string>{value}</string>") };
    let entries: String = entries.iter().map(|(key, text)| format!("<key>{key}</key>{}\n", value(text))).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">
<plist version="1.0"><dict><key>frames</key><dict><key>zoë/a.png</key><dict>
{entries}</dict></dict>
<key>metadata</key><dict><key>realTextureFileName</key><string/><key>textureFileName</key><string>art\page.png</string></dict>
</dict></plist>"#
    )
}

fn format_2() -> String {
    plist(&[("frame", "{{1,2},{10,20}}"), ("offset", "{-7,-2}"), ("rotated", "<true/>"), ("sourceSize", "{32,32}")])
}

#[test]
fn offsets_are_between_centres_in_every_format() {
    let format_3 = |rect| {
        let sizes = [("spriteSize", "{10, 20}"), ("spriteSourceSize", "{32, 32}"), ("spriteOffset", "{ -7, -2 }")];
        plist(&[&sizes[..], &[("textureRect", rect), ("textureRotated", "true")]].concat())
    };
    for text in [format_2(), format_3("{{1, 2}, {10, 20}}"), format_3("{{1, 2}, {20, 10}}")] {
        let file = read(&text);
        assert_frames(&file, &[("zoë/a.png", turned(Turn::Clockwise))]);
        assert_eq!((file.format, &*file.images[0].name), (SheetFormat::Cocos, "art/page.png"));
    }

    let odd = rect(1, 2, 3, 4).trimmed([6, 7], [1.0, 2.0]);
    let sizes = [("x", "1"), ("y", "<integer>2</integer>"), ("width", "3"), ("height", "<real>4.0</real>")];
    let format_0 =
        [&sizes[..], &[("offsetX", "-0.5"), ("offsetY", "-0.5"), ("originalWidth", "-6"), ("originalHeight", "7")]];
    let rounded = [
        ("frame", "{{1,2},{3,4}}"),
        ("offset", "{0,0}"),
        ("sourceSize", "{6,7}"),
        ("sourceColorRect", "{{1,2},{3,4}}"),
    ];
    for text in [plist(&format_0.concat()), plist(&rounded)] {
        assert_frames(&read(&text), &[("zoë/a.png", odd)]);
    }
}

#[test]
fn aliases_anchors_and_polygons() {
    let file = read(&plist(&[
        ("textureRect", "{{8,4},{2,2}}"),
        ("aliases", "<array><string>twin.png</string></array>"),
        ("anchor", "{0.25,0}"),
        ("verticesUV", "8 4 10 4 8 6"),
        ("triangles", "0 1 2"),
    ]));
    assert_eq!(picture_of(&file.parts, 0).pixels().iter().map(|color| color.a).collect::<Vec<_>>(), [255, 255, 255, 0]);
    assert_eq!(file.parts.frames[0].1.pivot, [0.25, 1.0].into());
    let sheet = file.add_to(&Atlas::new()).unwrap();
    assert_eq!(sheet.frame("twin"), sheet.frame(0));
}

/// Objects by number, with one byte for each reference and offset.
fn binary(objects: &[&[u8]]) -> Vec<u8> {
    let (mut bytes, mut offsets) = (b"bplist00".to_vec(), Vec::new());
    for object in objects {
        offsets.push(bytes.len() as u8);
        bytes.extend(*object);
    }
    let trailer = [0x0101, objects.len() as u64, 0, bytes.len() as u64].map(u64::to_be_bytes);
    [&bytes, &offsets, trailer.as_flattened()].concat()
}

#[test]
fn a_binary_list_is_the_same_and_cannot_unfold_for_ever() {
    let bytes = binary(&[
        b"\xd1\x01\x02",
        b"\x56frames",
        b"\xd1\x03\x04",
        b"\x63\0z\0o\0\xeb",
        b"\xd4\x05\x06\x07\x08\x09\x0a\x0b\x0c",
        b"\x55frame",
        b"\x56offset",
        b"\x57rotated",
        b"\x5asourceSize",
        b"\x5f\x10\x0f{{1,2},{10,20}}",
        b"\x57{-7,-2}",
        b"\x09",
        b"\x57{32,32}",
    ]);
    assert_frames(&read_bytes(&bytes).unwrap(), &[("zoë", turned(Turn::Clockwise))]);
    survives_damage(&bytes, 3000);
    assert!(
        read_bytes(&binary(&[b"\xa2\x00\x00"]))
            .unwrap_err()
            .to_string()
            .contains("byte 8: the list is nested too deep")
    );
}

#[test]
fn faults_are_named_with_their_place() {
    for (change, cause) in [
        (("{-7,-2}", "{-7}"), "line 5, column 18: frame \"zoë/a.png\": `offset`: \"{-7}\" is not {x, y}"),
        (("{10,20}", "{10.5,20}"), "10.5 is not a whole number"),
        (("<key>frame</key>", "<key>fame</key>"), "it has no `frame`"),
        (("<true/>", ""), "line 6, column 1: a <key> and then its value"),
    ] {
        assert_refused(&format_2(), change, cause);
    }
}

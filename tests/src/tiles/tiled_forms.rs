//! One map, saved in every way.

use spriggan::map::{Properties, Property};

use super::*;

const XML: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.12" orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" backgroundcolor="#80102030">
 <properties>
  <property name="count" type="int" value="9007199254740993"/>
  <property name="door" type="object" value="0"/>
  <property name="glow" type="color" value="#ff102030"/>
  <property name="lines">zoë
says &lt;two&gt;</property>
  <property name="loot" type="list"><item type="int" value="3"/><item type="file" value="a.ogg"/></property>
  <property name="odd" type="int" value="many"/>
  <property name="speed" type="float" value="2"/>
  <property name="stats" type="class" propertytype="Stats">
   <properties><property name="flies" type="bool" value="true"/></properties>
  </property>
 </properties>
 <tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
  <tileoffset x="0" y="0"/>
  <image source="tiles.png" trans="00ff00"/>
  <tile id="2" type="water">
   <objectgroup><object id="1" x="0.5"><polygon points="0,0 1,0 1,1.5"/></object></objectgroup>
   <animation><frame tileid="3" duration="50"/></animation>
  </tile>
 </tileset>
 <group name="all" class="g" opacity="0.5">
  <layer name="ground" width="2" height="1" tintcolor="#ff8080" parallaxx="0.25">
   <data encoding="csv">
2,2147483651
</data>
  </layer>
  <objectgroup name="notes" visible="0" offsetx="1">
   <object id="4" name="sign" type="hint" x="1" y="2" width="3" height="4" rotation="90"><text wrap="1">Go on</text></object>
   <object id="5" x="1" y="2" width="3" height="4" visible="0"><capsule/></object>
  </objectgroup>
 </group>
</map>"##;

const JSON: &str = r##"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2.0, "tileheight": "2",
 "backgroundcolor": "#80102030", "infinite": false,
 "layers": [{"type": "group", "name": "all", "class": "g", "opacity": 5e-1, "layers": [
  {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "tintcolor": "#ff8080", "parallaxx": 0.25,
   "data": [2,
    2147483651]},
  {"type": "objectgroup", "name": "notes", "visible": false, "offsetx": 1, "objects": [
   {"id": 4, "name": "sign", "type": "hint", "x": 1, "y": 2, "width": 3, "height": 4, "rotation": 90, "text": {"text": "Go on"}},
   {"id": 5, "x": 1, "y": 2, "width": 3, "height": 4, "visible": false, "capsule": true, "ellipse": false, "gid": null}]}]}],
 "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "image": ".\/tiles.png", "transparentcolor": "#00ff00",
  "tiles": [{"id": 2, "class": "water", "animation": [{"tileid": 3, "duration": 50}], "objectgroup": {"objects": [
   {"id": 1, "x": 0.5, "polygon": [{"x": 0, "y": 0}, {"x": 1, "y": 0}, {"x": 1, "y": 1.5}]}]}}]}],
 "properties": [
  {"name": "count", "type": "int", "value": 9007199254740993}, {"name": "door", "type": "object", "value": 0},
  {"name": "glow", "type": "color", "value": "#ff102030"}, {"name": "lines", "type": "string", "value": "zo\u00eb\nsays <two>"},
  {"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "file", "value": "a.ogg"}]},
  {"name": "odd", "type": "int", "value": "many"}, {"name": "speed", "type": "float", "value": 2},
  {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"flies": true}}]}"##;

fn summary(bytes: &[u8]) -> (String, Image) {
    let mut file = read(&Atlas::with_sampling(Sampling::NEAREST), bytes, &[]).unwrap();
    let level = &mut file.levels[0];
    let layers =
        level.layers.iter().map(|it| (&it.name, &it.groups, it.parallax, it.sprites.is_visible(), &it.objects));
    let kinds = level
        .tile_set
        .kinds()
        .iter()
        .map(|kind| (&kind.class, &kind.shapes, kind.clip.as_ref().map(|clip| clip.duration())));
    let (layers, kinds): (Vec<_>, Vec<_>) = (layers.collect(), kinds.collect());
    (format!("{:?}", (&file.warnings, level.bounds, level.background, &level.properties, layers, kinds)), export(level))
}

#[test]
fn properties_have_their_types() {
    let text = |text: &str| Property::Text(text.into());
    let expected = [
        ("count", Property::Int((1 << 53) + 1)),
        ("door", Property::Null),
        ("glow", Property::Color(Color::hex(0x102030))),
        ("lines", text("zoë\nsays <two>")),
        ("loot", Property::List(vec![Property::Int(3), Property::File("a.ogg".into())])),
        ("odd", text("many")),
        ("speed", Property::Float(2.0)),
        ("stats", Property::Class([("flies".to_owned(), Property::Bool(true))].into())),
    ];
    assert_eq!(level_of(XML, &[]).properties, Properties::from(expected.map(|(name, value)| (name.to_owned(), value))));
}

#[test]
fn every_form_encoding_and_line_end_gives_the_same_level() {
    let clean = summary(XML.as_bytes());
    assert_image(&clean.1, &boxes([5, 2], &[(2..4, 0..2, Color::rgb(128, 64, 0))]), 1, "the map");
    let rewritten = [XML.replace('"', "'").replace("\n2,", "\n2,<!-- c --> "), XML.replace("\" ", "\"\n\t")];
    for text in [XML, JSON, &rewritten[0], &rewritten[1]] {
        for text in ["\n", "\r\n", "\r"].map(|end| format!("\u{feff}\n{text}\n").replace('\n', end)) {
            let [little, big] =
                [u16::to_le_bytes, u16::to_be_bytes].map(|order| text.encode_utf16().flat_map(order).collect());
            for bytes in [text[3..].into(), text.clone().into_bytes(), little, big] {
                assert_eq!(summary(&bytes), clean);
            }
        }
    }
}

#[test]
fn a_fault_is_placed_in_either_form() {
    for (text, from, to, cause) in [
        (
            XML,
            r#"rotation="90""#,
            r#"rotation="left""#,
            r#"layer "notes": line 31, column 4: `rotation` is "left", and must be a number"#,
        ),
        (
            JSON,
            r#"n": 90"#,
            r#"n": "left""#,
            r#"layer "notes": line 8, column 99: `rotation` is "left", and must be a number"#,
        ),
        (XML, "2,2147", "2,2,2147", r#"layer "ground": line 26, column 4: it has more cells where 2x1 are needed"#),
        (JSON, "[2,", "[", r#"layer "ground": line 5, column 12: it has 1 cells where 2x1 are needed"#),
        (JSON, "[2,", "[2", "line 6, column 5: expected `,` or `]`"),
    ] {
        assert_eq!(read(&Atlas::new(), text.replace(from, to), &[]).unwrap_err().to_string(), format!("map: {cause}"));
    }
}

#[test]
fn no_damage_or_depth_panics() {
    for text in [XML, JSON] {
        assert!((100..900).contains(&survivors_of_damage(text, &[])));
    }
    for (start, each, end) in
        [("", r#"{"type": "group", "layers": ["#, "]}"), (r#"{"type": "group", "properties": {"a":"#, "[", "]")]
    {
        let (inner, close) = (each.repeat(20_000) + &end.repeat(20_000), if start.is_empty() { "" } else { "}}" });
        let text = JSON.replacen(r#""layers": ["#, &format!(r#""layers": [{start}{inner}{close},"#), 1);
        assert!(read(&Atlas::new(), text, &[]).unwrap_err().to_string().contains("nested over 64 deep"));
    }
}

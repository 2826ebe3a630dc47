//! Writes the plan as a Tiled map. In the plan `.` is path, `~` is water, and letters are houses and props.

use super::{houses, props};
use crate::canvas::noise;

const PLAN: &str = include_str!("plan.txt");
const SIZE: [i32; 2] = [40, 24];
const FIRST_PROP: usize = 97;
const FIRST_HOUSE: usize = 113;

const ROUND: &str = "<ellipse/>";
const TREE: (&str, &str, [i32; 4]) = ("tree", ROUND, [15, 51, 18, 14]);
const STUMP: (&str, &str, [i32; 4]) = ("low", ROUND, [17, 53, 14, 12]);
/// In the order of their tiles.
const PROPS: [(&str, &str, [i32; 4]); 11] = [
    TREE,
    TREE,
    TREE,
    TREE,
    STUMP,
    STUMP,
    ("low", ROUND, [22, 55, 4, 4]),
    ("low", ROUND, [22, 55, 4, 4]),
    ("low", ROUND, [12, 50, 24, 15]),
    ("lamp", ROUND, [22, 55, 4, 4]),
    STUMP,
];

/// Each one's class, name, cell and what it says.
const CAST: [(&str, &str, [i32; 2], &str); 13] = [
    ("hero", "You", [20, 13], ""),
    (
        "baker",
        "The baker",
        [13, 10],
        "Those [foe]slimes[/] have had three of my loaves. [shake]Three![/] See them off, and [item]the next one[/] is yours.",
    ),
    (
        "farmer",
        "The farmer",
        [11, 14],
        "They come up from [place]the meadow[/] past the pond. My hens have stopped laying.",
    ),
    (
        "elder",
        "The elder",
        [22, 12],
        "Welcome to [wave]Mossbrook[/]! [foe]Slimes[/] have taken [place]the east meadow[/]. [item]Three good swings[/] will settle one.",
    ),
    ("hen", "A hen", [8, 13], "Cluck."),
    ("hen", "A hen", [8, 15], "Cluck?"),
    ("hen", "A hen", [16, 13], "Cluck!"),
    ("slime", "A slime", [27, 14], "Blub."),
    ("slime", "A slime", [30, 15], "Blub."),
    ("slime", "A slime", [33, 15], "Blub."),
    ("slime", "A slime", [29, 19], "Blub."),
    ("slime", "A slime", [34, 11], "Blub."),
    ("slime", "A slime", [24, 15], "Blub."),
];

fn at(x: i32, y: i32) -> char {
    let row = PLAN.lines().nth(y.clamp(0, SIZE[1] - 1) as usize).unwrap_or_default();
    row.chars().nth(x as usize).unwrap_or(' ')
}

/// Which corners of a tile touch cells of `letters`. Such layers are half a cell up and to the left.
fn corners(x: i32, y: i32, letters: &str) -> usize {
    (0..4).map(|bit| usize::from(letters.contains(at(x - 1 + bit % 2, y - 1 + bit / 2))) << bit).sum()
}

fn layer(name: &str, attributes: &str, gid: impl Fn(i32, i32) -> usize) -> String {
    let [width, height] = SIZE;
    let row = |y| (0..width).map(|x| gid(x, y).to_string()).collect::<Vec<_>>().join(",");
    let cells = (0..height).map(row).collect::<Vec<_>>().join(",\n");
    format!(
        " <layer name=\"{name}\" width=\"{width}\" height=\"{height}\"{attributes}><data encoding=\"csv\">\n{cells}\n</data></layer>\n"
    )
}

fn tile_set(name: &str, first: usize, [width, height]: [i32; 2], [columns, rows]: [i32; 2], inside: &str) -> String {
    format!(
        " <tileset firstgid=\"{first}\" name=\"{name}\" tilewidth=\"{width}\" tileheight=\"{height}\" tilecount=\"{}\" columns=\"{columns}\">\n  \
         <tileoffset x=\"{}\" y=\"0\"/>\n  <image source=\"{name}.png\" width=\"{}\" height=\"{}\"/>\n{inside} </tileset>\n",
        columns * rows,
        8 - width / 2,
        columns * width,
        rows * height,
    )
}

fn ripples(tile: i32) -> String {
    let frames: String =
        (0..4).map(|step| format!("<frame tileid=\"{}\" duration=\"260\"/>", tile + 16 * step)).collect();
    format!("  <tile id=\"{tile}\"><animation>{frames}</animation></tile>\n")
}

/// A tile set's emissive map, and for each of its tiles a class, and what it stands on: a shape and its place in the picture.
fn standing_tiles(name: &str, tiles: &[(&str, &str, [i32; 4])]) -> String {
    let tile = |((class, shape, [x, y, width, height]), id): (&(&str, &str, [i32; 4]), u32)| {
        format!(
            "  <tile id=\"{id}\" type=\"{class}\"><objectgroup>\
             <object id=\"1\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{shape}</object></objectgroup></tile>\n"
        )
    };
    let map = format!(
        "  <properties><property name=\"emissiveMap\" type=\"file\" value=\"{name}_glow.png\"/></properties>\n"
    );
    [map].into_iter().chain(tiles.iter().zip(0..).map(tile)).collect()
}

fn object((&(class, name, [x, y], says), id): (&(&str, &str, [i32; 2], &str), u32)) -> String {
    format!(
        "  <object id=\"{id}\" name=\"{name}\" type=\"{class}\" x=\"{}\" y=\"{}\">\
         <properties><property name=\"says\" value=\"{says}\"/></properties><point/></object>\n",
        x * 16 + 8,
        y * 16 + 8,
    )
}

pub(super) fn tmx() -> String {
    let grass = |x, y| {
        let is_meadow = noise(x / 3, y / 2, 2) < 0.3 && noise(x, y, 3) < 0.55;
        1 + if is_meadow {
            8 + 2 * (noise(x / 3, y / 2, 4) * 4.0) as usize + (x + y) as usize % 2
        } else {
            (noise(x, y, 1) * 8.0) as usize
        }
    };
    let paths = |x, y| match [corners(x, y, "~"), corners(x, y, ".W")] {
        [0, 0] => 0,
        [0, path] => 17 + path,
        [water, _] => 33 + water,
    };
    let standing = |x, y| {
        let number = |letters: &str, first| Some(first + letters.find(at(x, y))?);
        number(props::LETTERS, FIRST_PROP).or(number(houses::LETTERS, FIRST_HOUSE)).unwrap_or(0)
    };
    let is_under_house =
        |x: i32, y: i32| (0..15).any(|near| houses::LETTERS.contains(at(x + near % 5 - 2, y + near / 5)));
    let walls = |x, y| usize::from(!" .".contains(at(x, y)) || is_under_house(x, y));
    let [width, height] = SIZE;
    [
        format!("<map version=\"1.8\" orientation=\"orthogonal\" width=\"{width}\" height=\"{height}\" tilewidth=\"16\" tileheight=\"16\">\n"),
        tile_set("ground", 1, [16, 16], [16, 6], &(33..48).map(ripples).collect::<String>()),
        tile_set("props", FIRST_PROP, [48, 64], [8, 2], &standing_tiles("props", &PROPS)),
        tile_set("houses", FIRST_HOUSE, [96, 96], [3, 1], &standing_tiles("houses", &[("house", "", [10, 56, 76, 40]); 3])),
        layer("grass", "", grass),
        layer("paths", " offsetx=\"-8\" offsety=\"-8\"", paths),
        layer("standing", "", standing),
        layer("walls", " visible=\"0\"", walls),
        format!(" <objectgroup name=\"cast\">\n{} </objectgroup>\n</map>\n", CAST.iter().zip(1..).map(object).collect::<String>()),
    ]
    .concat()
}

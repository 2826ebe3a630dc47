//! From points to characters, and back.

use std::ops::Range;

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;

use super::text_layout::{Line, TextLayout};
use crate::character::{Character, Kind};

/// # Carets and selections
impl TextLayout {
    /// The bytes of the character at a point, if there is one. Spaces count, even at the end of a line.
    pub fn character_at(&self, point: impl Into<Vec2>) -> Option<Range<usize>> {
        let point = point.into();
        let line = self.line_at(point.y)?;
        let mut characters = self.characters_of(line).iter();
        characters.rfind(|character| box_of(line, character).contains(point)).map(|found| found.bytes.clone())
    }

    /// Where a click at a point puts the caret: the nearest index on the nearest line.
    pub fn index_at(&self, point: impl Into<Vec2>) -> usize {
        let point = point.into();
        let Some(line) = self.line_at(point.y) else { return 0 };
        let characters = self.characters_of(line);
        let before_each = characters.iter().map(|character| (character.bytes.start, edges_of(character)[0]));
        // The place after what ends a line is on the next.
        let is_last_line = line.characters.end == self.character_count();
        let last = characters.last().filter(|last| last.has_ink() || (is_last_line && last.kind != Kind::LineEnd));
        let places = before_each.chain(last.map(|last| (last.bytes.end, edges_of(last)[1])));
        let distance = |place: &(usize, f32)| (line.corner.x + place.1 - point.x).abs();
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(line.start, |(index, _)| index)
    }

    /// The caret before the character at `index`, as a rectangle with no width that is as tall as its line. An index at or
    /// past the end of what is shown gives the caret after that.
    pub fn caret(&self, index: usize) -> Rect {
        let number = self.lines.partition_point(|line| line.start <= index).saturating_sub(1);
        let Some(line) = self.lines.get(number) else { return Rect::default() };
        let characters = self.characters_of(line);
        let x = match characters.get(characters.partition_point(|character| character.bytes.end <= index)) {
            Some(next) => edges_of(next)[0],
            None => characters.last().map_or(0.0, |last| edges_of(last)[1]),
        };
        Rect::new(line.corner + Vec2::X * x, [0.0, line.size.y])
    }

    /// The rectangles that cover a range of bytes: one for each line, or more where its text runs both ways.
    pub fn selection(&self, range: Range<usize>) -> Vec<Rect> {
        let mut rectangles = Vec::new();
        for line in &self.lines {
            let is_selected = |character: &Character| range.contains(&character.bytes.start);
            let mut from_left: Vec<_> = self.characters_of(line).iter().filter(|next| next.advance != 0.0).collect();
            from_left.sort_by(|a, b| a.x.total_cmp(&b.x));
            let runs = from_left.split(|character| !is_selected(character));
            rectangles.extend(runs.filter_map(|run| run.iter().map(|next| box_of(line, next)).reduce(Rect::union)));
        }
        rectangles
    }

    fn line_at(&self, y: f32) -> Option<&Line> {
        let distance = |line: &Line| (line.corner.y - y).max(y - line.corner.y - line.size.y);
        self.lines.iter().rev().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// The edge that it is read from, and the other.
fn edges_of(character: &Character) -> [f32; 2] {
    let (left, right) = (character.x, character.x + character.advance);
    if character.is_right_to_left() { [right, left] } else { [left, right] }
}

fn box_of(line: &Line, character: &Character) -> Rect {
    Rect::new(line.corner + Vec2::X * character.x, [character.advance, line.size.y])
}

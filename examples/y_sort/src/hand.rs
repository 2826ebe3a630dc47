//! Hovering and dragging.

use spriggan::{Result, Screen, prelude::*, winit::window::CursorIcon};

use crate::glade::EVENING;

#[derive(Default)]
pub(crate) struct Hand {
    /// What is under the pointer, or being dragged.
    target: Option<Handle>,
    /// While dragging, the way from the pointer to the target's feet.
    grip: Option<Vec2>,
}

impl Hand {
    pub(crate) fn holds(&self, thing: Handle) -> bool {
        self.grip.is_some() && self.target == Some(thing)
    }

    pub(crate) fn update(&mut self, things: &mut Layer, frame: &WindowFrame<'_, '_>, screen: Screen) -> Result {
        let input = frame.input();
        if !input.is_down(MouseButton::Left) {
            self.grip = None;
        }
        if self.grip.is_none() {
            // Testing alpha lets the pointer reach past the corners of a tree's rectangle to whatever is behind.
            let picker = Picker::through(screen).alpha(0.5);
            let hit = input.pointer().map(|pointer| picker.pick(pointer, &*things)).transpose()?.flatten();
            self.highlight(things, hit.and_then(|hit| hit.handle))?;
        }
        if let (Some(target), Some(pointer)) = (self.target, input.pointer()) {
            let (mut target, pointer) = (things.edit(target)?, screen.to_world(pointer)?);
            if input.was_pressed(MouseButton::Left) {
                self.grip = Some(target.position() - pointer);
            } else if let Some(grip) = self.grip {
                target.set_position(pointer + grip);
            }
        }
        if let Some(window) = frame.window() {
            window.set_cursor(match (self.target, self.grip) {
                (None, _) => CursorIcon::Default,
                (_, None) => CursorIcon::Grab,
                _ => CursorIcon::Grabbing,
            });
        }
        Ok(())
    }

    /// A group's tint passes down, so lifting the evening from it brightens every part.
    fn highlight(&mut self, things: &mut Layer, target: Option<Handle>) -> Result {
        if target != self.target {
            if let Some(old) = self.target {
                things.edit(old)?.set_tint(EVENING);
            }
            if let Some(new) = target {
                things.edit(new)?.set_tint(Color::WHITE);
            }
            self.target = target;
        }
        Ok(())
    }
}

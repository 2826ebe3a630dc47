use spriggan_engine_core::{UVec2, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{Document, HtmlCanvasElement};

/// For each axis, the properties that give a box's length, and what lies before and after its content.
const ACROSS: [&str; 5] = ["width", "border-left-width", "padding-left", "border-right-width", "padding-right"];
const DOWN: [&str; 5] = ["height", "border-top-width", "padding-top", "border-bottom-width", "padding-bottom"];

/// Why the page gave no canvas.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanvasError {
    /// The selector is not one, nothing matches it, or this is a worker.
    #[error("the page has no element `{0}`")]
    NotFound(String),
}

spriggan_engine_core::debug_as_display!(CanvasError);

/// A canvas whose pixels follow its size on the page, which is up to CSS.
#[derive(Clone, Debug)]
pub struct Canvas(HtmlCanvasElement);

impl Canvas {
    /// The canvas that a CSS selector finds. If it finds another element, a new canvas that fills that.
    pub fn find(selector: &str) -> Result<Self, CanvasError> {
        let found = || {
            let document = document()?;
            let container = match document.query_selector(selector).ok()??.dyn_into::<HtmlCanvasElement>() {
                Ok(canvas) => return Some(Self::from(canvas)),
                Err(container) => container,
            };
            let canvas: HtmlCanvasElement = document.create_element("canvas").ok()?.unchecked_into();
            canvas.style().set_css_text("display:block;width:100%;height:100%;outline:none;touch-action:none");
            container.append_child(&canvas).ok()?;
            Some(Self(canvas))
        };
        found().ok_or_else(|| CanvasError::NotFound(selector.to_owned()))
    }

    /// The element, to listen to.
    pub fn element(&self) -> &HtmlCanvasElement {
        &self.0
    }

    /// Its size on the page, in physical pixels, inside any border and padding.
    pub fn size(&self) -> UVec2 {
        let size = || {
            let window = web_sys::window()?;
            let (style, place) = (window.get_computed_style(&self.0).ok()??, self.0.get_bounding_client_rect());
            let text = |property: &str| style.get_property_value(property).unwrap_or_default();
            let length = |property| js_sys::parse_float(&text(property));
            let has_insets = text("box-sizing") == "border-box";
            let pixels = |edge: f64, [side, insets @ ..]: [&'static str; 5]| {
                let [before, after] = [0, 2].map(|first| length(insets[first]) + length(insets[first + 1]));
                let start = edge + before;
                let end = start + length(side) - if has_insets { before + after } else { 0.0 };
                // A browser rounds each edge to a pixel, and not the length between them.
                let scale = window.device_pixel_ratio();
                ((end * scale + 0.5).floor() - (start * scale + 0.5).floor()) as u32
            };
            let has_box = place.width() > 0.0;
            has_box.then(|| UVec2::new(pixels(place.left(), ACROSS), pixels(place.top(), DOWN)))
        };
        size().unwrap_or_default()
    }

    /// Puts a message in its place, as text, and on the console.
    pub fn show_error(&self, message: &str) {
        web_sys::console::error_1(&message.into());
        if let Some(notice) = document().and_then(|document| document.create_element("p").ok()) {
            notice.set_text_content(Some(message));
            _ = notice.set_attribute("role", "alert");
            _ = self.0.replace_with_with_node_1(&notice);
        }
    }
}

impl From<HtmlCanvasElement> for Canvas {
    /// If no style gives it a size, it keeps the one that it has. It would otherwise grow with its pixels, without end.
    fn from(canvas: HtmlCanvasElement) -> Self {
        let (before, [width, height]) = (css_size(&canvas), [canvas.width(), canvas.height()]);
        let resize = |factor: u32| (canvas.set_width(width * factor), canvas.set_height(height * factor));
        resize(2);
        let follows_its_pixels = css_size(&canvas) != before;
        resize(1);
        if follows_its_pixels {
            _ = canvas.style().set_property("width", &format!("{}px", before.x as u32));
            _ = canvas.style().set_property("height", &format!("{}px", before.y as u32));
        }
        Self(canvas)
    }
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

fn css_size(canvas: &HtmlCanvasElement) -> Vec2 {
    Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32)
}

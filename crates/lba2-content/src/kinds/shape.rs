//! Shapes: the line drawings.

use lba2_formats::Namespace;

use super::{Kind, Layout, text_form};

pub(super) struct Shapes;

impl Kind for Shapes {
    fn layout(&self) -> Layout {
        Layout {
            namespace: Namespace::Shape,
            plural: "shapes",
            folder: "effects/shapes",
            extension: "toml",
        }
    }

    text_form!(shape);
}

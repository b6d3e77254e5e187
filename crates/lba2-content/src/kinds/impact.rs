//! Impacts: the effect scripts.

use lba2_formats::Namespace;

use super::{Kind, Layout, text_form};

pub(super) struct Impacts;

impl Kind for Impacts {
    fn layout(&self) -> Layout {
        Layout {
            namespace: Namespace::Impact,
            plural: "impacts",
            folder: "effects/impacts",
            extension: "imp",
        }
    }

    text_form!(impact);
}

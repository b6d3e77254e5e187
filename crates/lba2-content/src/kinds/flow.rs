//! Flows: the emitters.

use lba2_formats::Namespace;

use super::{Kind, Layout, text_form};

pub(super) struct Flows;

impl Kind for Flows {
    fn layout(&self) -> Layout {
        Layout {
            namespace: Namespace::Flow,
            plural: "flows",
            folder: "effects/flows",
            extension: "toml",
        }
    }

    text_form!(flow);
}

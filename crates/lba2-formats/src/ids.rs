//! The numbers by which assets refer to one another.

use std::fmt;

use crate::field::{Meaning, Value, Width};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident($int:ty) in $namespace:ident $noun:literal;)*) => {
        /// A set of numbered things that can be referred to, and so named.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Namespace {
            $(#[doc = concat!("See [`", stringify!($id), "`].")] $namespace,)*
        }

        impl Namespace {
            /// Every namespace.
            pub const ALL: &[Self] = &[$(Self::$namespace),*];

            /// What one member is called in messages and in `names.toml`.
            pub const fn noun(self) -> &'static str {
                match self {
                    $(Self::$namespace => $noun,)*
                }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(pub $int);

            impl fmt::Display for $id {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{} {}", $noun, self.0)
                }
            }

            impl Value for $id {
                const WIDTH: Width = <$int>::WIDTH;
                const MEANING: Meaning = Meaning::Reference(Namespace::$namespace);

                fn get(self) -> i64 {
                    self.0.get()
                }

                fn new(value: i64) -> Self {
                    Self(<$int>::new(value))
                }
            }
        )*
    };
}

ids! {
    /// An effect script: an item of `ress.hqr` entry 47.
    ImpactId(i16) in Impact "impact";
    /// An emitter: a record of `ress.hqr` entry 45.
    FlowId(u8) in Flow "flow";
    /// A line drawing: an item of `ress.hqr` entry 46.
    ShapeId(i16) in Shape "shape";
    /// A picture that effects use: an entry of `spriraw.hqr`.
    SpriteId(i16) in Sprite "sprite";
    /// A model with no skeleton, such as debris: an entry of `objfix.hqr`.
    FixedBodyId(i16) in FixedBody "body";
    /// A sound: an entry of `samples.hqr`.
    SampleId(i16) in Sample "sample";
    /// A scene, which the engine calls a cube: the entry after it in `scene.hqr`.
    SceneId(i16) in Scene "scene";
    /// One of the 256 variables that last for the whole game.
    GameVarId(u8) in GameVar "game_var";
}

impl fmt::Display for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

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
    /// The bodies and animations that an actor can have: an item of `ress.hqr` entry 44.
    EntityId(i16) in Entity "entity";
    /// A model with a skeleton: an entry of `body.hqr`.
    CharacterId(i16) in Character "character";
    /// An entry of `anim.hqr`.
    AnimationId(i16) in Animation "animation";
    /// A picture of a door, a prop or the interface: an entry of `sprites.hqr`.
    ActorSpriteId(i16) in ActorSprite "actor_sprite";
    /// One picture of an animated sprite: an entry of `anim3ds.hqr`.
    FrameId(i16) in Frame "frame";
    /// A full screen: a pair of entries of `screen.hqr`.
    PictureId(u8) in Picture "picture";
    /// An entry of `video/video.hqr`.
    VideoId(u8) in Video "video";
    /// An interior's grid of blocks, in `lba_bkg.hqr`.
    RoomId(u8) in Room "room";
    /// A piece of grid that a script can lay over a room.
    FragmentId(u16) in Fragment "fragment";
    /// The blocks that a room is built from.
    LibraryId(u8) in Library "library";
    /// The picture of one cell of a room, counted from 0.
    BrickId(u16) in Brick "brick";
    /// A line of text, by the id that it has in its bank.
    TextId(i16) in Text "text";
}

impl fmt::Display for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

//! Names for the values of an enumeration or the bits of a set of flags.

/// One named value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The number, or for a flag its bit's mask.
    pub value: i64,
    /// Its name in source files.
    pub name: &'static str,
    /// Its name in the engine, without [`Vocabulary::prefix`]; empty if it has none.
    pub engine_name: &'static str,
}

/// All the names of one type.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The names, in rising order of value.
    pub words: &'static [Word],
    /// What the engine's names start with.
    pub prefix: &'static str,
}

impl Vocabulary {
    /// The name of `value`.
    pub fn name(&self, value: i64) -> Option<&'static str> {
        let index = self.words.binary_search_by_key(&value, |word| word.value).ok()?;
        Some(self.words[index].name)
    }

    /// The value of one of our names or one of the engine's, in any letter case.
    pub fn value(&self, name: &str) -> Option<i64> {
        let prefixed = name.split_at_checked(self.prefix.len());
        let bare = prefixed
            .filter(|(start, _)| start.eq_ignore_ascii_case(self.prefix))
            .map_or(name, |(_, rest)| rest);
        let ours = self.words.iter().find(|word| word.name.eq_ignore_ascii_case(name));
        let theirs = || {
            self.words
                .iter()
                .find(|word| !bare.is_empty() && word.engine_name.eq_ignore_ascii_case(bare))
        };
        ours.or_else(theirs).map(|word| word.value)
    }
}

/// Declares an enumeration or a set of flags together with its [`Vocabulary`].
macro_rules! words {
    ($(#[$doc:meta])* enum $type:ident $prefix:literal {
        $($number:literal $variant:ident $name:literal $engine_name:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`.")] $variant = $number,)*
        }

        impl $type {
            words!(@vocabulary $prefix $($number, $name, $engine_name;)*);

            /// The member that a file's number stands for.
            pub const fn from_number(number: i64) -> Option<Self> {
                match number {
                    $($number => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its name in source files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
    ($(#[$doc:meta])* flags $type:ident $prefix:literal {
        $($bit:literal $flag:ident $name:literal $engine_name:literal,)*
    }) => {
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
            pub struct $type: u32 {
                $(#[doc = concat!("`", $name, "`.")] const $flag = 1 << $bit;)*
            }
        }

        impl $type {
            words!(@vocabulary $prefix $(1 << $bit, $name, $engine_name;)*);
        }
    };
    (@vocabulary $prefix:literal $($value:expr, $name:literal, $engine_name:literal;)*) => {
        /// The names.
        pub const VOCABULARY: &Vocabulary = &Vocabulary {
            words: &[$(Word { value: $value, name: $name, engine_name: $engine_name }),*],
            prefix: $prefix,
        };
    };
}
pub(super) use words;

//! The macro that declares state once.

/// Declares structs and enums and implements [`State`](crate::math::State) for them.
///
/// It takes structs with named fields (and plain type parameters), newtypes, and enums whose
/// variants are bare, hold one value or have named fields. Each must derive `Clone`. The digest
/// follows the order of fields and variants, so keep that as it was released.
///
/// ```
/// use ressort_core::{fx, math::{Fx, digest, fields}, state};
///
/// state! {
///     #[derive(Clone)]
///     struct Door { height: Fx, lock: Lock }
///
///     #[derive(Clone)]
///     enum Lock { Open, Keyed { key: u8 } }
/// }
///
/// let door = Door { height: fx!(1.5), lock: Lock::Keyed { key: 3 } };
/// let listed: Vec<String> = fields(&door).iter().map(|field| field.to_string()).collect();
/// assert_eq!(listed, ["height = 1.5", "lock = Keyed", "lock.key = 3"]);
/// assert_ne!(digest(&door), digest(&Door { lock: Lock::Open, ..door }));
/// ```
///
/// # Versions
///
/// A field or a variant can say which versions of [the game's rules](crate::sim::Game::RULES) have it. In
/// any other it is not digested, listed or saved, and after each step it is set to its `else`. A field with no
/// `else` gets its `Default`, and a variant with none stays as it is. A variant's tag counts only the variants
/// of its version, so a new one can go anywhere in the list.
///
/// ```
/// ressort_core::state! {
///     #[derive(Clone)]
///     struct Hero {
///         stamina: u8 [added in 2, else 100],
///         shield: bool [removed after 3],
///         charms: Vec<u8> [added in 2, removed after 4],
///         mood: Mood,
///     }
///
///     #[derive(Clone)]
///     enum Mood { Calm, Dazed(u8) [added in 3], Proud [removed after 1, else Self::Calm] }
/// }
/// ```
///
/// # What cannot matter
///
/// `[ignored]` marks a field that never changes how a run goes on or ends, such as a score. It is digested and saved
/// as any other. A [`Search`](crate::replay::lab::Search) takes states that differ only there for the same, and tests that.
///
/// ```
/// ressort_core::state! {
///     #[derive(Clone)]
///     struct Tally { score: u32 [ignored], deaths: u32 [ignored, added in 2] }
/// }
/// ```
///
/// # What does not compile
///
/// No field can be left out of the digest. One that cannot be digested does not compile:
///
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: f32 } }
/// ```
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: usize } }
/// ```
/// ```compile_fail,E0277
/// ressort_core::state! { #[derive(Clone)] struct Door { height: core::cell::Cell<u32> } }
/// ```
/// ```
/// ressort_core::state! { #[derive(Clone)] struct Door { height: u32 } }
/// ```
#[macro_export]
macro_rules! state {
    () => {};
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$($parameter:ident),+>)? {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty $([$($when:tt)+])?),* $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis struct $name $(<$($parameter),+>)? {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        impl $(<$($parameter: $crate::math::State),+>)? $crate::math::State
            for $name $(<$($parameter),+>)?
        {
            const STATE_HAS_MEMBERS: bool = true;

            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, _visitor: &mut StateVisitor) {
                $($crate::state_member!(visit _visitor, $field, &self.$field; $($($when)+)?);)*
            }

            fn restore(&mut self, _saved: &Self) {
                $($crate::math::State::restore(&mut self.$field, &_saved.$field);)*
            }

            #[inline]
            fn read(_reader: &mut $crate::math::Reader<'_>) -> ::core::result::Result<Self, $crate::Diagnostic> {
                ::core::result::Result::Ok(Self {
                    $($field: $crate::state_member!(read _reader, $field; $($($when)+)?)),*
                })
            }

            #[inline]
            fn conform(&mut self, _version: u16) {
                $($crate::state_member!(conform _version, self.$field; $($($when)+)?);)*
            }

            #[inline]
            fn describe(schema: &mut $crate::math::schema::Schema) -> $crate::math::schema::Shape {
                schema.add::<Self>(module_path!(), stringify!($name), false, &[
                    $($crate::state_member!(describe $field, $type; $($($when)+)?)),*
                ])
            }
        }

        $crate::state! { $($rest)* }
    };
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($inner_vis:vis $inner:ty);
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis struct $name($inner_vis $inner);

        impl $crate::math::State for $name {
            const STATE_HAS_MEMBERS: bool = true;

            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, visitor: &mut StateVisitor) {
                $crate::math::State::visit(&self.0, visitor);
            }

            fn restore(&mut self, saved: &Self) {
                $crate::math::State::restore(&mut self.0, &saved.0);
            }

            #[inline]
            fn read(reader: &mut $crate::math::Reader<'_>) -> ::core::result::Result<Self, $crate::Diagnostic> {
                $crate::math::State::read(reader).map(Self)
            }

            #[inline]
            fn conform(&mut self, version: u16) {
                $crate::math::State::conform(&mut self.0, version);
            }

            #[inline]
            fn describe(schema: &mut $crate::math::schema::Schema) -> $crate::math::schema::Shape {
                schema.add::<Self>(module_path!(), stringify!($name), false, &[
                    $crate::state_member!(describe 0, $inner;)
                ])
            }
        }

        $crate::state! { $($rest)* }
    };
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {
            $(
                $(#[$variant_meta:meta])*
                $variant:ident
                $(($inner:ty))?
                $({ $($(#[$field_meta:meta])* $field:ident: $type:ty $([$($when:tt)+])?),* $(,)? })?
                $([$($variant_when:tt)+])?
            ),+ $(,)?
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $vis enum $name {
            $(
                $(#[$variant_meta])*
                $variant $(($inner))? $({ $($(#[$field_meta])* $field: $type),* })?
            ),+
        }

        impl $crate::math::State for $name {
            const STATE_HAS_MEMBERS: bool = true;
            const STATE_VARIANTS: &'static [$crate::math::schema::Variant] = &[$(
                (stringify!($variant), $crate::state_member!(versions $($($variant_when)+)?))
            ),+];

            #[inline(always)]
            fn visit<StateVisitor: $crate::math::Visitor>(&self, visitor: &mut StateVisitor) {
                #[repr(u8)]
                enum StateTag { $($variant),+ }
                match self {
                    $(Self::$variant $(($crate::state_member!(name inner $inner)))? $({ $($field),* })? => {
                        let tag = $crate::math::schema::tag::<Self>(StateTag::$variant as u8, visitor);
                        visitor.typed($crate::math::schema::Leaf::Variant, [tag], stringify!($variant));
                        $($crate::state_member!(visit visitor, $variant, $crate::state_member!(name inner $inner););)?
                        $($($crate::state_member!(visit visitor, $field, $field; $($($when)+)?);)*)?
                    })+
                }
            }

            #[inline]
            fn read(reader: &mut $crate::math::Reader<'_>) -> ::core::result::Result<Self, $crate::Diagnostic> {
                let name = reader.variant(<Self as $crate::math::State>::STATE_VARIANTS)?;
                ::core::result::Result::Ok($(if name == stringify!($variant) {
                    Self::$variant
                    $((reader.part::<$inner>($crate::math::Member::Field(stringify!($variant)))?))?
                    $({ $($field: $crate::state_member!(read reader, $field; $($($when)+)?)),* })?
                } else)+ {
                    unreachable!("the reader gives one of the names that it was given")
                })
            }

            #[inline]
            fn conform(&mut self, _version: u16) {
                match self {
                    $(Self::$variant $(($crate::state_member!(name inner $inner)))? $({ $($field),* })? => {
                        $($crate::state_member!(conform _version, *$crate::state_member!(name inner $inner););)?
                        $($($crate::state_member!(conform _version, *$field; $($($when)+)?);)*)?
                        $(if !$crate::state_member!(versions $($variant_when)+).has(_version) {
                            *self = $crate::state_member!(otherwise [::core::clone::Clone::clone(self)] $($variant_when)+);
                        })?
                    })+
                }
            }

            #[inline]
            fn describe(schema: &mut $crate::math::schema::Schema) -> $crate::math::schema::Shape {
                schema.add::<Self>(module_path!(), stringify!($name), true, &[$($crate::math::schema::Part {
                    name: stringify!($variant),
                    declared: concat!(stringify!($variant) $(, "(", stringify!($inner), ")")?),
                    versions: $crate::state_member!(versions $($($variant_when)+)?),
                    describe: |_schema| $crate::math::schema::Shape::NONE
                        $(.of(<$inner as $crate::math::State>::describe(_schema)))?
                        $(.of(_schema.add::<Self>(
                            module_path!(),
                            concat!(stringify!($name), "::", stringify!($variant)),
                            false,
                            &[$($crate::state_member!(describe $field, $type; $($($when)+)?)),*],
                        )))?,
                }),+])
            }
        }

        $crate::state! { $($rest)* }
    };
}

/// What `state!` does with one member, by the clause that follows it.
///
/// The engine's own types have no versions. They grow by `[unless is_empty]`: a field that leaves no trace
/// while that method of it says so.
#[doc(hidden)]
#[macro_export]
macro_rules! state_member {
    // Names a variant's one value only where the variant has one.
    (name $binding:ident $type:ty) => { $binding };

    (versions $(unless $test:ident)?) => { $crate::math::schema::Versions::ALL };
    (versions ignored $(, $($when:tt)+)?) => { $crate::state_member!(versions $($($when)+)?) };
    (versions added in $first:expr, removed after $last:expr $(, else $value:expr)?) => {
        $crate::math::schema::Versions { first: $first, last: $last }
    };
    (versions added in $first:expr $(, else $value:expr)?) => {
        $crate::math::schema::Versions { first: $first, last: u16::MAX }
    };
    (versions removed after $last:expr $(, else $value:expr)?) => {
        $crate::math::schema::Versions { first: 0, last: $last }
    };
    (versions $($other:tt)+) => {
        compile_error!("write `[added in 2]`, `[removed after 3]`, `[added in 2, else VALUE]`, `[ignored]` or `[ignored, added in 2]`")
    };

    (otherwise [$usual:expr]) => { $usual };
    (otherwise [$usual:expr] else $value:expr) => { $value };
    (otherwise [$usual:expr] $word:tt $($rest:tt)*) => {
        $crate::state_member!(otherwise [$usual] $($rest)*)
    };

    (visit $visitor:ident, $name:ident, $value:expr;) => {
        $visitor.part($crate::math::Member::Field(stringify!($name)), $value)
    };
    (visit $visitor:ident, $name:ident, $value:expr; unless $test:ident) => {
        $visitor.optional($crate::math::Member::Field(stringify!($name)), (!$value.$test()).then_some($value))
    };
    (visit $visitor:ident, $name:ident, $value:expr; ignored $(, $($when:tt)+)?) => {
        if $crate::state_member!(versions $($($when)+)?).has($visitor.version()) {
            $visitor.ignored($crate::math::Member::Field(stringify!($name)), $value);
        }
    };
    (visit $visitor:ident, $name:ident, $value:expr; $($when:tt)+) => {
        if $crate::state_member!(versions $($when)+).has($visitor.version()) {
            $crate::state_member!(visit $visitor, $name, $value;);
        }
    };

    (read $reader:ident, $name:ident;) => {
        $reader.part($crate::math::Member::Field(stringify!($name)))?
    };
    (read $reader:ident, $name:ident; unless $test:ident) => {
        $reader.optional($crate::math::Member::Field(stringify!($name)))?.unwrap_or_default()
    };
    (read $reader:ident, $name:ident; ignored $(, $($when:tt)+)?) => {
        $crate::state_member!(read $reader, $name; $($($when)+)?)
    };
    (read $reader:ident, $name:ident; $($when:tt)+) => {
        if $crate::state_member!(versions $($when)+).has($reader.version()) {
            $crate::state_member!(read $reader, $name;)
        } else {
            $crate::state_member!(otherwise [::core::default::Default::default()] $($when)+)
        }
    };

    (conform $version:ident, $place:expr; $(unless $test:ident)?) => {
        $crate::math::State::conform(&mut $place, $version)
    };
    (conform $version:ident, $place:expr; ignored $(, $($when:tt)+)?) => {
        $crate::state_member!(conform $version, $place; $($($when)+)?)
    };
    (conform $version:ident, $place:expr; $($when:tt)+) => {
        if !$crate::state_member!(versions $($when)+).has($version) {
            $place = $crate::state_member!(otherwise [::core::default::Default::default()] $($when)+);
        }
        $crate::math::State::conform(&mut $place, $version)
    };

    (describe $name:tt, $type:ty; $($when:tt)*) => {
        $crate::math::schema::Part {
            name: stringify!($name),
            declared: concat!(stringify!($name), ": ", stringify!($type)),
            versions: $crate::state_member!(versions $($when)*),
            describe: <$type as $crate::math::State>::describe,
        }
    };
}

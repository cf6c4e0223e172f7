//! What a fogmap file holds, field by field.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::map::Light;
use crate::sight::{Eye, Role, Shape, WallKind};

type Place = [f64; 2];

/// The picture's index, the opacity, the corners in the world and the corners in the picture.
pub type QuadEntry = (usize, f32, [Place; 4], [[f32; 2]; 4]);

#[derive(Deserialize)]
pub struct Version {
    pub fogmap: u64,
}

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Head {
    pub fogmap: u64,
    pub bounds: [Place; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub degrees_about: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub projected: Option<String>,
    #[serde(default = "white")]
    pub ambient: [f32; 3],
    #[serde(default)]
    pub smooth_art: bool,
    #[serde(default)]
    pub lit_art: bool,
}

/// The lists. The head's fields are named too, so that a misspelt one is refused and not lost.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    fogmap: IgnoredAny,
    bounds: IgnoredAny,
    grid: IgnoredAny,
    degrees_about: IgnoredAny,
    projected: IgnoredAny,
    ambient: IgnoredAny,
    smooth_art: IgnoredAny,
    lit_art: IgnoredAny,
    pub shapes: Vec<ShapeEntry>,
    pub viewers: Vec<ViewerEntry>,
    pub lights: Vec<LightEntry>,
    pub quads: Vec<QuadEntry>,
    pub pictures: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShapeEntry {
    kind: Kind,
    points: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Vec<Place>>,
}

/// Declares `Kind` and both its conversions from one list of the kinds of thin wall.
macro_rules! kinds {
    ($($name:ident = $wall:ident),*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum Kind { Floor, Solid, $($name),* }

        impl From<Role> for Kind {
            fn from(role: Role) -> Self {
                match role {
                    Role::Floor => Self::Floor,
                    Role::Solid => Self::Solid,
                    $(Role::Wall(WallKind::$wall) => Self::$name),*
                }
            }
        }

        impl From<Kind> for Role {
            fn from(kind: Kind) -> Self {
                match kind {
                    Kind::Floor => Self::Floor,
                    Kind::Solid => Self::Solid,
                    $(Kind::$name => Self::Wall(WallKind::$wall)),*
                }
            }
        }
    };
}

kinds!(
    Wall = Plain,
    ShutDoor = ShutDoor,
    OpenDoor = OpenDoor,
    Window = Window,
    Curtain = Curtain,
    OneWay = OneWay,
    Low = Low
);

impl From<&Shape> for ShapeEntry {
    fn from(shape: &Shape) -> Self {
        let mut rings = shape.rings().iter().map(|ring| ring.iter().map(|point| point.to_array()).collect());
        Self { kind: shape.role().into(), points: rings.next().unwrap_or_default(), holes: rings.collect() }
    }
}

impl From<ShapeEntry> for Shape {
    fn from(ShapeEntry { kind, points, holes }: ShapeEntry) -> Self {
        holes.into_iter().fold(Self::new(kind.into(), points), Self::with_hole)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ViewerEntry {
    at: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<f64>,
    #[serde(default)]
    facing: f64,
    #[serde(default = "full_turn")]
    fov: f64,
}

impl From<&Eye> for ViewerEntry {
    fn from(&Eye { position, range, facing, fov, .. }: &Eye) -> Self {
        Self { at: position.into(), range: range.is_finite().then_some(range), facing, fov }
    }
}

impl ViewerEntry {
    pub fn eye(self) -> Eye {
        Eye::at(self.at).with_range(self.range.unwrap_or(f64::INFINITY)).with_cone(self.facing, self.fov)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightEntry {
    at: Place,
    range: f64,
    #[serde(default = "white")]
    color: [f32; 3],
    #[serde(default = "one")]
    intensity: f32,
    #[serde(default)]
    facing: f64,
    #[serde(default = "full_turn")]
    fov: f64,
}

impl From<&Light> for LightEntry {
    fn from(&Light { position, range, color, intensity, facing, fov }: &Light) -> Self {
        Self { at: position.into(), range, color, intensity, facing, fov }
    }
}

impl LightEntry {
    pub fn light(self) -> Light {
        let Self { at, range, color, intensity, facing, fov } = self;
        Light { position: at.into(), range, color, intensity, facing, fov }
    }
}

fn white() -> [f32; 3] {
    [1.0; 3]
}

fn one() -> f32 {
    1.0
}

fn full_turn() -> f64 {
    360.0
}

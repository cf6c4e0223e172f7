//! What a fogmap file holds, field by field.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::map::Light;
use crate::sight::{Eye, Role, Shape};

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
    #[serde(serialize_with = "write_role", deserialize_with = "read_role")]
    kind: Role,
    points: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Vec<Place>>,
}

fn write_role<S: Serializer>(role: &Role, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(role.name())
}

fn read_role<'a, D: Deserializer<'a>>(input: D) -> Result<Role, D::Error> {
    let name = String::deserialize(input)?;
    Role::named(&name).ok_or_else(|| {
        let names: Vec<_> = Role::ALL.iter().map(|role| role.name()).collect();
        D::Error::custom(format!("unknown kind `{name}`; the kinds are {}", names.join(", ")))
    })
}

impl From<&Shape> for ShapeEntry {
    fn from(shape: &Shape) -> Self {
        let mut rings = shape.rings().iter().map(|ring| ring.iter().map(|point| point.to_array()).collect());
        Self { kind: shape.role(), points: rings.next().unwrap_or_default(), holes: rings.collect() }
    }
}

impl From<ShapeEntry> for Shape {
    fn from(ShapeEntry { kind, points, holes }: ShapeEntry) -> Self {
        Self::of_rings(kind, [points].into_iter().chain(holes))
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

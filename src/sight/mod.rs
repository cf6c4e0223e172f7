//! Walls in; visibility polygons, line of sight and ray casts out. No GPU, files or clock.
//!
//! ```
//! use fogline::geometry::Rect;
//! use fogline::sight::{Eye, Shape, World};
//!
//! let world = World::new([
//!     Shape::floor(Rect::new([-10.0, -10.0], [10.0, 10.0]).corners()),
//!     Shape::solid(Rect::new([4.0, -1.0], [6.0, 1.0]).corners()),
//! ])?;
//! assert_eq!(world.see(&Eye::at([0.0, 0.0]))?.area(), 379.0);
//! assert!(!world.can_see([0.0, 0.0], [8.0, 0.0])?);
//! # Ok::<(), fogline::sight::SightError>(())
//! ```

mod bake;
mod changes;
mod edit;
mod error;
mod eye;
mod lights;
mod locate;
mod mesh;
mod movement;
mod occluders;
mod processor;
mod query;
mod shape;
mod survey;
mod team;
mod visibility;
mod world;

pub use bake::Baked;
pub use changes::Moment;
pub use error::{MAX_COORDINATE, MAX_CROSSINGS, MAX_NEAR_PAIRS, SightError};
pub use eye::{Eye, Method};
pub use lights::{Light, Lights};
pub use query::{Hit, Struck};
pub use shape::{Role, Shape, ShapeId, WallKind};
#[cfg(feature = "fog")]
pub(crate) use survey::Ground;
pub use team::Team;
pub use visibility::{Border, Face, Side, Visibility};
pub use world::World;

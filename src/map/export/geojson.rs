//! Visibility polygons as GeoJSON.

use serde_json::json;

use crate::map::{Coordinates, Map};
use crate::sight::Visibility;

impl Map {
    /// A feature collection in the map file's own coordinates, with one feature a line for each
    /// polygon, in order. Each has the properties `x`, `y` and `area`, which is in the world's units.
    /// An eye that sees nothing has a null geometry.
    pub fn visibility_geojson(&self, polygons: &[Visibility]) -> String {
        let feature = |seen: &Visibility| {
            let (eye, outline) = (self.to_file(seen.eye().position), seen.outline());
            let ring: Vec<_> = outline
                .iter()
                .chain(outline.first())
                .map(|&corner| self.to_file(corner).to_array())
                .collect();
            let geometry = (outline.len() >= 3).then(|| json!({ "type": "Polygon", "coordinates": [ring] }));
            let properties = json!({ "x": eye.x, "y": eye.y, "area": seen.area() });
            format!("\n{}", json!({ "type": "Feature", "properties": properties, "geometry": geometry }))
        };
        let crs = match &self.coordinates {
            Coordinates::Projected { crs: Some(name) } => {
                format!(r#""crs":{},"#, json!({ "type": "name", "properties": { "name": name } }))
            }
            _ => String::new(),
        };
        let features = polygons.iter().map(feature).collect::<Vec<_>>().join(",");
        format!("{{\"type\":\"FeatureCollection\",{crs}\"features\":[{features}\n]}}\n")
    }
}

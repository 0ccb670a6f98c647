//! Reads GeoJSON. Its points become a table of places, with a column for each property. Its lines
//! and polygons are grouped by the word that says what they are, such as `river`.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use geojson::{Feature, GeoJson, Geometry, JsonObject, Value};
use glam::DVec2;
use indexmap::{IndexMap, IndexSet};

use super::outline::polygon;
use super::role::{Role, TableKind};
use super::words::Meaning;
use crate::campaign::theatre::MAX_PLACES;
use crate::import::ReadError;
use crate::import::limits::{MAX_COLUMNS, MAX_COORDINATES, MAX_FEATURES};
use crate::import::table::{Sheet, heading_key};
use crate::text::{folded, shortened};

/// The properties that may say what a shape is, the likeliest first.
const KIND_PROPERTIES: [&str; 13] = [
    "going",
    "kind",
    "type",
    "terrain",
    "featurecla",
    "natural",
    "landuse",
    "waterway",
    "highway",
    "fclass",
    "class",
    "category",
    "place",
];

type Properties = BTreeMap<String, String>;

/// A line, or a polygon with its holes.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The number of its feature in the file, from 1.
    pub feature: usize,
    pub lines: Vec<Vec<DVec2>>,
    /// The length that a line's properties give, with its unit: `14 km`.
    pub length: Option<String>,
}

/// The lines, or the polygons, that have the same word for what they are.
#[derive(Clone, Debug)]
pub struct ShapeGroup {
    /// What the user knows it by, such as `river lines`.
    pub label: String,
    pub are_polygons: bool,
    pub guess: Meaning,
    pub shapes: Vec<Shape>,
}

/// All that a GeoJSON file holds.
#[derive(Default)]
pub struct Geography {
    /// Each point, with the number of its feature and that feature's properties.
    points: Vec<(usize, DVec2, Rc<Properties>)>,
    pub groups: IndexMap<String, ShapeGroup>,
}

/// Whether text looks like GeoJSON, sound or not.
pub fn is_geojson(text: &str) -> bool {
    let marks = ["\"FeatureCollection\"", "\"coordinates\"", "\"Topology\""];
    text.trim_start().starts_with('{') && marks.iter().any(|mark| text.contains(mark))
}

/// One feature while it is being read.
struct Reading<'a> {
    number: usize,
    properties: Rc<Properties>,
    /// The name of the file, which may say what its shapes are.
    file_name: &'a str,
    length: Option<String>,
    /// What its lines are, and what its polygons are, once that has been worked out.
    kinds: [OnceCell<(String, Meaning)>; 2],
}

impl Geography {
    pub fn read(text: &str, file_name: &str) -> Result<Self, ReadError> {
        let mut geography = Self::default();
        for (feature, number) in features(text)?.into_iter().zip(1..) {
            let mut properties = as_text(feature.properties.unwrap_or_default());
            if let Some(id) = feature.id {
                properties.entry("id".to_owned()).or_insert(match id {
                    geojson::feature::Id::String(id) => id,
                    geojson::feature::Id::Number(id) => id.to_string(),
                });
            }
            if let Some(geometry) = &feature.geometry {
                let reading = Reading {
                    number,
                    length: length_in(&properties),
                    properties: Rc::new(properties),
                    file_name,
                    kinds: Default::default(),
                };
                geography.add(geometry, &reading)?;
            }
        }
        Ok(geography)
    }

    fn add(&mut self, geometry: &Geometry, feature: &Reading) -> Result<(), ReadError> {
        let position = |numbers: &Vec<f64>| match numbers[..] {
            [x, y, ..] if x.abs() <= 360.0 && y.abs() <= 90.001 => Ok(DVec2::new(x, y)),
            _ => Err(ReadError::NotDegrees(feature.number)),
        };
        let line = |line: &Vec<Vec<f64>>| line.iter().map(position).collect::<Result<Vec<_>, _>>();
        let lines = |lines: &[Vec<Vec<f64>>]| lines.iter().map(line).collect::<Result<Vec<_>, _>>();

        match &geometry.value {
            Value::Point(point) => self.add_points(&[position(point)?], feature)?,
            Value::MultiPoint(points) => self.add_points(&line(points)?, feature)?,
            Value::LineString(points) => self.add_shape(vec![line(points)?], false, feature),
            Value::MultiLineString(reaches) => self.add_shape(lines(reaches)?, false, feature),
            Value::Polygon(rings) => self.add_shape(polygon(lines(rings)?), true, feature),
            Value::MultiPolygon(polygons) => {
                for rings in polygons {
                    self.add_shape(polygon(lines(rings)?), true, feature);
                }
            }
            Value::GeometryCollection(geometries) => {
                for geometry in geometries {
                    self.add(geometry, feature)?;
                }
            }
        }
        Ok(())
    }

    fn add_points(&mut self, points: &[DVec2], feature: &Reading) -> Result<(), ReadError> {
        if self.points.len() + points.len() > MAX_PLACES {
            return Err(ReadError::TooManyPoints);
        }
        for &point in points {
            self.points
                .push((feature.number, point, feature.properties.clone()));
        }
        Ok(())
    }

    fn add_shape(&mut self, lines: Vec<Vec<DVec2>>, is_a_polygon: bool, feature: &Reading) {
        let (word, guess) =
            feature.kinds[usize::from(is_a_polygon)].get_or_init(|| feature.kind(is_a_polygon));
        let noun = if is_a_polygon { "polygons" } else { "lines" };
        let label = format!("{} {noun}", shortened(word, 40)).trim().to_owned();

        let group = self.groups.entry(folded(&label)).or_insert(ShapeGroup {
            label,
            are_polygons: is_a_polygon,
            guess: *guess,
            shapes: Vec::new(),
        });
        group.shapes.push(Shape {
            feature: feature.number,
            lines,
            length: feature.length.clone(),
        });
    }

    /// The points as a table, whose line numbers are the numbers of the features.
    pub fn table_of_points(&self) -> Result<Option<Sheet>, ReadError> {
        if self.points.is_empty() {
            return Ok(None);
        }

        // The properties that can be used come first, in case there are too many to keep.
        let keys: IndexSet<&String> = self
            .points
            .iter()
            .flat_map(|(.., all)| all.keys())
            .collect();
        let mut keys: Vec<&String> = keys.into_iter().collect();
        keys.sort_by_cached_key(|key| TableKind::Places.role_suggested_by(key).is_none());
        keys.truncate(MAX_COLUMNS - 2);

        let mut sheet = Sheet::default();
        let headings = keys.iter().map(|key| key.as_str());
        sheet.push(0, ["Longitude", "Latitude"].into_iter().chain(headings))?;
        for (feature, at, properties) in &self.points {
            let longitude = if at.x > 180.0 { at.x - 360.0 } else { at.x };
            let values = keys
                .iter()
                .map(|&key| properties.get(key).cloned().unwrap_or_default());
            sheet.push(
                *feature,
                [longitude.to_string(), at.y.to_string()]
                    .into_iter()
                    .chain(values),
            )?;
        }
        Ok(Some(sheet))
    }
}

/// The features in some GeoJSON. Those of a collection are read one by one, so that an error can
/// say which is wrong.
fn features(text: &str) -> Result<Vec<Feature>, ReadError> {
    // Each pair stands in square brackets, so they can be counted before any memory is taken.
    if text.matches('[').count() > MAX_COORDINATES {
        return Err(ReadError::TooManyCoordinates);
    }

    let unsound = |reason: String| ReadError::NotGeoJson(shortened(&reason, 160));
    let mut json: serde_json::Value =
        serde_json::from_str(text).map_err(|error| unsound(error.to_string()))?;

    let Some(all) = json.get_mut("features").and_then(|all| all.as_array_mut()) else {
        return match GeoJson::from_json_value(json).map_err(|error| unsound(error.to_string()))? {
            GeoJson::FeatureCollection(collection) => Ok(collection.features),
            GeoJson::Feature(feature) => Ok(vec![feature]),
            GeoJson::Geometry(geometry) => Ok(vec![Feature::from(geometry)]),
        };
    };
    if all.len() > MAX_FEATURES {
        return Err(ReadError::TooManyFeatures);
    }

    let read = |(json, number): (_, usize)| {
        Feature::from_json_value(json)
            .map_err(|error| unsound(format!("feature {number}: {error}")))
    };
    all.drain(..).zip(1..).map(read).collect()
}

/// The properties that are single values, as text.
fn as_text(properties: JsonObject) -> Properties {
    const LONGEST_VALUE: usize = 300;

    let texts = properties
        .into_iter()
        .filter_map(|(key, value)| match value {
            serde_json::Value::String(text) => Some((key, shortened(&text, LONGEST_VALUE))),
            serde_json::Value::Number(_) | serde_json::Value::Bool(_) => {
                Some((key, value.to_string()))
            }
            _ => None,
        });
    texts.take(MAX_COLUMNS).collect()
}

/// The length that some properties give, with its unit.
fn length_in(properties: &Properties) -> Option<String> {
    let units = [Role::Days, Role::Hours, Role::Km, Role::Miles];
    units.into_iter().find_map(|unit| {
        let (_, value) = properties
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(unit.key()))?;
        Some(format!("{value} {unit}"))
    })
}

impl Reading<'_> {
    /// The word that says what a shape is, and what that seems to mean. A line of no known kind is
    /// a road, and a polygon land.
    fn kind(&self, is_a_polygon: bool) -> (String, Meaning) {
        let joins_places = ["from", "source"]
            .iter()
            .any(|key| self.properties.contains_key(*key))
            && ["to", "target"]
                .iter()
                .any(|key| self.properties.contains_key(*key));
        let (guess, usual): (fn(&str) -> Option<Meaning>, _) = match is_a_polygon {
            true => (Meaning::of_polygon, Meaning::for_polygons()[0]),
            false if joins_places => (Meaning::of_going, Meaning::for_goings()[0]),
            false => (Meaning::of_line, Meaning::for_goings()[0]),
        };

        let mut kinds: Vec<(usize, &str, &str)> = Vec::new();
        for (key, value) in self.properties.iter() {
            let plain_key = heading_key(key);
            if let Some(rank) = KIND_PROPERTIES.iter().position(|&known| known == plain_key) {
                kinds.push((rank, key, value));
            }
        }
        kinds.sort_unstable();

        let values = kinds.iter().map(|&(.., value)| value);
        let keys = kinds.iter().map(|&(_, key, _)| key);
        let known = values
            .chain(keys)
            .find_map(|word| Some((word, guess(word)?)));
        let (word, meaning) = known.unwrap_or_else(|| {
            let word = kinds.first().map_or("", |&(.., value)| value);
            (word, guess(self.file_name).unwrap_or(usual))
        });

        let suffix = if joins_places && !is_a_polygon {
            " route"
        } else {
            ""
        };
        (format!("{word}{suffix}"), meaning)
    }
}

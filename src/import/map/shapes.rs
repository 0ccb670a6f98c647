//! Sorts the lines and polygons of an import into those that become routes and those that are
//! only drawn, by what each group of them is taken to mean.

use super::geometry::Shape;
use super::notes::{Notes, Origin, Remark};
use super::part::{Content, Part};
use super::words::Meaning;
use crate::campaign::theatre::FeatureKind;
use crate::rules::operations::Going;
use crate::text::shortened;

/// A shape, with what it is and the part that it came from.
pub struct Sorted<'a, Kind> {
    pub kind: Kind,
    pub shape: &'a Shape,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Shapes<'a> {
    pub routes: Vec<Sorted<'a, Going>>,
    pub landscape: Vec<Sorted<'a, FeatureKind>>,
}

pub fn sort<'a>(parts: &'a [Part], notes: &mut Notes) -> Shapes<'a> {
    let mut sorted = Shapes::default();
    for (index, part) in parts.iter().enumerate() {
        let Content::Shapes(groups) = &part.content else {
            continue;
        };

        let origin = Origin::of_part(index);
        let mut readings = Vec::new();
        for (group, word) in groups.iter().zip(part.words()) {
            let meaning = word.meaning.unwrap_or(Meaning::LeftOut);
            readings.push(format!(
                "{}, {}",
                group.label,
                meaning.to_string().to_lowercase()
            ));
            for shape in &group.shapes {
                match meaning {
                    Meaning::Going(kind) => sorted.routes.push(Sorted {
                        kind,
                        shape,
                        origin,
                    }),
                    Meaning::Landscape(kind) => sorted.landscape.push(Sorted {
                        kind,
                        shape,
                        origin,
                    }),
                    Meaning::Ground(_) | Meaning::LeftOut => {}
                }
            }
        }
        notes.remark(origin, Remark::Shapes(shortened(&readings.join("; "), 400)));
    }
    sorted
}

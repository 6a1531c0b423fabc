//! Adding and removing a shape's hand work, so that it lies in the order in which it was made.

use crate::ground_path::GroundPath;
use crate::shape::Shape;
use crate::stamp::Stamp;
use crate::stroke::Stroke;

impl Shape {
    /// Puts it over every stroke so far, and returns its index.
    pub fn add_stamp(&mut self, stamp: Stamp) -> usize {
        self.settle_strokes();
        self.stamps.push(Stamp {
            over_strokes: self.strokes.len() as u32,
            ..stamp
        });
        self.stamps.len() - 1
    }

    /// Puts it over every stroke so far, and returns its index.
    pub fn add_path(&mut self, path: GroundPath) -> usize {
        self.settle_strokes();
        self.paths.push(GroundPath {
            over_strokes: self.strokes.len() as u32,
            ..path
        });
        self.paths.len() - 1
    }

    /// Puts it over everything, and returns its index. It is fresh on a weathered planet, so that it
    /// changes only the ground that it touches.
    pub fn add_stroke(&mut self, stroke: Stroke) -> usize {
        let fresh = self.is_weathered();
        if !fresh {
            self.settle_strokes();
        }
        self.strokes.push(Stroke { fresh, ..stroke });
        self.strokes.len() - 1
    }

    /// Puts the fresh strokes under the erosion, where rivers and moisture take account of them.
    pub fn settle_strokes(&mut self) {
        for index in 0..self.strokes.len() {
            if self.strokes[index].fresh {
                self.strokes[index].fresh = false;
            }
        }
    }

    /// Stamps and paths keep their place among the strokes that are left.
    pub fn remove_strokes(&mut self, is_removed: impl Fn(&Stroke) -> bool) {
        let stamps = self.stamps.iter_mut().map(|stamp| &mut stamp.over_strokes);
        let paths = self.paths.iter_mut().map(|path| &mut path.over_strokes);
        for over_strokes in stamps.chain(paths) {
            let under = self.strokes.iter().take(*over_strokes as usize);
            *over_strokes = under.filter(|stroke| !is_removed(stroke)).count() as u32;
        }
        self.strokes = self
            .strokes
            .iter()
            .filter(|stroke| !is_removed(stroke))
            .cloned()
            .collect();
    }

    /// Changes the radius, and every size of the hand work with it.
    pub fn resize(&mut self, radius: f32) {
        let scale = radius / self.radius;
        self.radius = radius;
        for stamp in &mut self.stamps {
            stamp.radius *= scale;
            stamp.height *= scale;
        }
        for path in &mut self.paths {
            path.width *= scale;
            path.height *= scale;
        }
        for stroke in self.strokes.iter_mut() {
            stroke.radius *= scale;
            stroke.height *= scale;
            stroke.level *= scale;
        }
        if self.climate.on {
            self.climate.sea_reach *= scale;
            self.climate.river_reach *= scale;
            self.climate.cooling /= scale;
        }
    }
}

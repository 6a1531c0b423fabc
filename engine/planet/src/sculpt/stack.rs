//! A planet's hand work in the order that it was made, and what an edit to it changes.

use super::bounds_list::BoundsList;
use super::line::Line;
use super::paths::PlacedPath;
use super::stamps::PlacedStamp;
use super::strokes::PlacedStroke;
use crate::globe::Bounds;
use crate::ground_path::{GroundPath, PathKind};
use crate::samples::Samples;
use crate::shape::Shape;
use crate::stamp::{Stamp, StampKind};
use crate::stroke::{Brush, Stroke};
use glam::Vec3;
use std::sync::Arc;

/// The parameters of a feature.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Stamp(&'a Stamp),
    Path(&'a GroundPath),
    Stroke(&'a Stroke),
}

impl PartialEq for Source<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stamp(ours), Self::Stamp(theirs)) => ours == theirs,
            (Self::Path(ours), Self::Path(theirs)) => ours == theirs,
            (Self::Stroke(ours), Self::Stroke(theirs)) => is_same_stroke(ours, theirs),
            _ => false,
        }
    }
}

/// The same as `==`, which calls `memcmp` even for empty names. With AVX-512 that is so slow on an
/// empty string's dangling pointer that comparing every stroke would take most of an edit's time.
fn is_same_stroke(ours: &Stroke, theirs: &Stroke) -> bool {
    let Stroke {
        brush,
        radius,
        height,
        level,
        strength,
        biome,
        scenery,
        fresh,
        points,
    } = ours;
    (*brush, *fresh) == (theirs.brush, theirs.fresh)
        && [*radius, *height] == [theirs.radius, theirs.height]
        && [*level, *strength] == [theirs.level, theirs.strength]
        && biome.bytes().eq(theirs.biome.bytes())
        && scenery.bytes().eq(theirs.scenery.bytes())
        && *points == theirs.points
}

impl<'a> Source<'a> {
    /// Everything that lies under the erosion, from the bottom up.
    pub fn settled(shape: &'a Shape) -> Vec<Self> {
        // Between two strokes, what raises the ground comes first, and what levels it last.
        let mut landforms = Vec::new();
        for path in &shape.paths {
            let rank = match path.kind {
                PathKind::Land => 0,
                PathKind::Ridge => 1,
                PathKind::Canyon => 3,
                PathKind::River => continue,
            };
            landforms.push((path.over_strokes as usize, rank, Self::Path(path)));
        }
        for stamp in &shape.stamps {
            let levels = matches!(stamp.kind, StampKind::Lake | StampKind::Flat);
            landforms.push((
                stamp.over_strokes as usize,
                if levels { 4 } else { 2 },
                Self::Stamp(stamp),
            ));
        }
        landforms
            .sort_by_key(|&(over_strokes, rank, _)| (over_strokes.min(shape.strokes.len()), rank));

        let mut sources = Vec::with_capacity(landforms.len() + shape.strokes.len());
        let mut landforms = landforms.into_iter().peekable();
        for (index, stroke) in shape.strokes.iter().enumerate() {
            while let Some((_, _, source)) = landforms.next_if(|landform| landform.0 <= index) {
                sources.push(source);
            }
            if !stroke.fresh {
                sources.push(Self::Stroke(stroke));
            }
        }
        sources.extend(landforms.map(|(_, _, source)| source));
        sources
    }

    /// The strokes that lie over the erosion.
    pub fn fresh(shape: &'a Shape) -> Vec<Self> {
        let fresh = shape.strokes.iter().filter(|stroke| stroke.fresh);
        fresh.map(Self::Stroke).collect()
    }

    /// Whether its shape depends on the ground beneath it.
    fn reads_ground(self) -> bool {
        match self {
            Self::Stamp(_) => true,
            Self::Path(_) => false,
            Self::Stroke(stroke) => stroke.brush == Brush::Smooth,
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Feature {
    Stamp(PlacedStamp),
    Path(PlacedPath),
    Stroke(PlacedStroke),
}

impl Feature {
    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Stamp(placed) => Source::Stamp(&placed.stamp),
            Self::Path(placed) => Source::Path(&placed.path),
            Self::Stroke(placed) => Source::Stroke(&placed.stroke),
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Stamp(placed) => placed.bounds,
            Self::Path(placed) => placed.line.bounds(),
            Self::Stroke(placed) => placed.line.bounds(),
        }
    }

    /// Bounds that together cover all the ground that it changes.
    pub fn footprint(&self) -> Vec<Bounds> {
        match self {
            Self::Stamp(placed) => vec![placed.bounds],
            Self::Path(placed) => segments_from(&placed.line, 0),
            Self::Stroke(placed) => segments_from(&placed.line, 0),
        }
    }
}

fn segments_from(line: &Line, first: usize) -> Vec<Bounds> {
    (first..line.nodes.len())
        .map(|node| line.segment_bounds(node))
        .collect()
}

/// What a stack is built on.
pub(crate) struct Foundation<'a> {
    pub planet_radius: f32,
    pub sea_radius: f32,
    pub sample: &'a dyn Fn(Vec<Vec3>) -> Samples,
}

#[derive(Debug, Default)]
pub(crate) struct Stack {
    features: Vec<Arc<Feature>>,
    /// One for each feature.
    bounds: BoundsList,
}

impl Stack {
    pub fn new(sources: &[Source<'_>], foundation: &Foundation<'_>) -> Self {
        let mut stack = Self::default();
        for &source in sources {
            stack.push(stack.place(source, foundation, None));
        }
        stack
    }

    /// The stack of other sources, which shares every feature that is as it was. `changed` comes with
    /// the bounds of any change to the foundation, and gains those of the ground that differs.
    pub fn edited(
        &self,
        sources: &[Source<'_>],
        foundation: &Foundation<'_>,
        changed: &mut Vec<Bounds>,
    ) -> Self {
        let is_same =
            |(feature, source): &(&Arc<Feature>, &Source<'_>)| feature.source() == **source;
        let head = self
            .features
            .iter()
            .zip(sources)
            .take_while(is_same)
            .count();
        let from_the_top = self.features[head..]
            .iter()
            .rev()
            .zip(sources[head..].iter().rev());
        let tail = from_the_top.take_while(is_same).count();
        let removed = &self.features[head..self.features.len() - tail];
        let added = &sources[head..sources.len() - tail];

        let mut stack = Self::default();
        for index in 0..head {
            stack.keep(self, index, foundation, changed);
        }
        if let ([old], [source @ Source::Stroke(stroke)]) = (removed, added)
            && let Feature::Stroke(shorter) = &**old
            && changed.is_empty()
            && stroke.extends(&shorter.stroke)
        {
            let longer = stack.place(*source, foundation, Some(shorter));
            changed.extend(&longer.footprint()[shorter.line.nodes.len()..]);
            stack.push(longer);
        } else {
            changed.extend(removed.iter().flat_map(|feature| feature.footprint()));
            for &source in added {
                let feature = stack.place(source, foundation, None);
                changed.extend(feature.footprint());
                stack.push(feature);
            }
        }
        for index in self.features.len() - tail..self.features.len() {
            stack.keep(self, index, foundation, changed);
        }
        stack
    }

    /// Adds a feature of another stack, placed afresh if the ground that it reads has changed.
    fn keep(
        &mut self,
        old: &Self,
        index: usize,
        foundation: &Foundation<'_>,
        changed: &mut Vec<Bounds>,
    ) {
        let feature = &old.features[index];
        let bounds = old.bounds.get(index);
        if feature.source().reads_ground()
            && changed.iter().any(|change| change.overlaps(&bounds))
            && let Some(replaced) = self.replace(feature, foundation, changed)
        {
            self.push(replaced);
        } else {
            self.features.push(feature.clone());
            self.bounds.push(bounds);
        }
    }

    /// A feature on top of this stack, or `None` if it would lie as it did.
    fn replace(
        &self,
        feature: &Feature,
        foundation: &Foundation<'_>,
        changed: &mut Vec<Bounds>,
    ) -> Option<Feature> {
        if let Feature::Stroke(stroke) = feature {
            let beneath = |directions| self.radii(foundation, directions);
            return stroke.refitted(&beneath, changed).map(Feature::Stroke);
        }
        let replaced = self.place(feature.source(), foundation, None);
        if replaced == *feature {
            return None;
        }
        changed.extend(replaced.footprint());
        Some(replaced)
    }

    /// The ground on top of this stack.
    fn radii(&self, foundation: &Foundation<'_>, directions: Vec<Vec3>) -> Vec<f32> {
        let mut samples = (foundation.sample)(directions);
        self.apply(&mut samples);
        samples.radii
    }

    fn push(&mut self, feature: Feature) {
        self.bounds.push(feature.bounds());
        self.features.push(Arc::new(feature));
    }

    /// A feature on top of this stack.
    fn place(
        &self,
        source: Source<'_>,
        foundation: &Foundation<'_>,
        shorter: Option<&PlacedStroke>,
    ) -> Feature {
        let Foundation {
            planet_radius,
            sea_radius,
            ..
        } = *foundation;
        let beneath = |directions| self.radii(foundation, directions);
        match source {
            Source::Stamp(stamp) => {
                Feature::Stamp(PlacedStamp::new(stamp, planet_radius, sea_radius, &beneath))
            }
            Source::Path(path) => Feature::Path(PlacedPath::new(path, planet_radius, sea_radius)),
            Source::Stroke(stroke) => {
                Feature::Stroke(PlacedStroke::new(stroke, planet_radius, &beneath, shorter))
            }
        }
    }

    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().map(|feature| &**feature)
    }

    /// The features that may reach into some bounds, from the bottom up.
    pub fn near(&self, bounds: Bounds) -> impl Iterator<Item = &Feature> {
        let indices = self.bounds.overlapping(bounds).into_iter();
        indices.map(|index| &*self.features[index])
    }

    pub fn apply(&self, samples: &mut Samples) {
        for feature in self.near(samples.bounds) {
            match feature {
                Feature::Stamp(stamp) => stamp.apply(samples),
                Feature::Path(path) => path.apply(samples),
                Feature::Stroke(stroke) => stroke.apply(samples),
            }
        }
    }
}

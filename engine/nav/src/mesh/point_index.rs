//! A uniform grid over points, for finding those near a place.

use glam::Vec3;

/// The width of a cell, in spacings of the points.
const CELL_SPACINGS: f32 = 2.0;

pub(crate) struct PointIndex {
    cell_size: f32,
    /// Sorted, so that each row of cells along Z is one run.
    entries: Vec<Entry>,
}

struct Entry {
    cell: [i32; 3],
    index: u32,
    point: Vec3,
}

impl PointIndex {
    /// `spacing` is about how many metres apart the points are.
    pub fn new(points: impl Iterator<Item = Vec3>, spacing: f32) -> Self {
        let mut grid = Self {
            cell_size: CELL_SPACINGS * spacing,
            entries: Vec::new(),
        };
        for (index, point) in (0..).zip(points) {
            grid.entries.push(Entry {
                cell: grid.cell_of(point),
                index,
                point,
            });
        }
        grid.entries
            .sort_unstable_by_key(|entry| (entry.cell, entry.index));
        grid
    }

    fn cell_of(&self, point: Vec3) -> [i32; 3] {
        (point / self.cell_size).floor().as_ivec3().to_array()
    }

    /// The indices of the points.
    pub fn within(&self, center: Vec3, radius: f32) -> impl Iterator<Item = u32> {
        let [min_x, min_y, min_z] = self.cell_of(center - radius);
        let [max_x, max_y, max_z] = self.cell_of(center + radius);
        (min_x..=max_x)
            .flat_map(move |x| (min_y..=max_y).map(move |y| (x, y)))
            .flat_map(move |(x, y)| self.in_row([x, y, min_z], [x, y, max_z]))
            .filter(move |entry| entry.point.distance_squared(center) <= radius * radius)
            .map(|entry| entry.index)
    }

    /// From one cell to another of the same row, inclusive.
    fn in_row(&self, first: [i32; 3], last: [i32; 3]) -> impl Iterator<Item = &Entry> {
        let start = self.entries.partition_point(|entry| entry.cell < first);
        self.entries[start..]
            .iter()
            .take_while(move |entry| entry.cell <= last)
    }
}

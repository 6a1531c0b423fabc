//! The findings at one moment, indexed off the UI thread so that a frame costs only what it shows.

use super::culling::CullingGrid;
use super::findings::Findings;
use super::hop::{FeelEffect, ShownHop};
use apsis_lab::{Flaw, FlawKind};
use apsis_scene::Sphere;
use apsis_sim::Solid;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// With more hops than these, on the route and off it, a column of the chart stands for the worst of several.
const MAX_ROUTE_COLUMNS: usize = 120;
const MAX_OTHER_COLUMNS: usize = 48;
/// If they are grouped, they get no more than a short route has, but at least these.
const MIN_OTHER_COLUMNS: usize = 8;

pub struct Snapshot {
    pub findings: Findings,
    /// Those of the route in its order, and then the others.
    pub hops: Vec<Arc<ShownHop>>,
    pub hop_grid: CullingGrid<Arc<ShownHop>>,
    pub flaw_grid: CullingGrid<Arc<Flaw>>,
    /// Indices of `hops`, by the solid that they land on. `None` is the goal.
    pub hops_onto: BTreeMap<Option<Solid>, Vec<usize>>,
    pub columns: Vec<Column>,
    pub broken: Vec<Arc<ShownHop>>,
    pub mended: Vec<Arc<ShownHop>>,
    pub unreached: Vec<Arc<Flaw>>,
    pub dead_ends: Vec<Arc<Flaw>>,
    pub shortcuts: Vec<Arc<Flaw>>,
}

pub struct Column {
    /// `None` until it is measured.
    pub hop: Option<Arc<ShownHop>>,
    pub is_on_route: bool,
    /// It is the worst of several.
    pub is_group: bool,
}

impl Snapshot {
    pub fn new(findings: Findings) -> Self {
        let on_route = BTreeSet::from_iter(&findings.route);
        let mut order = findings.route.clone();
        order.extend(findings.listed.iter().filter(|hop| !on_route.contains(hop)));
        let (route, others) = order.split_at(findings.route.len());
        let other_columns = if route.is_empty() || others.len() <= MAX_OTHER_COLUMNS {
            MAX_OTHER_COLUMNS
        } else {
            route.len().clamp(MIN_OTHER_COLUMNS, MAX_OTHER_COLUMNS)
        };
        let mut columns = Vec::new();
        for (hops, max_columns, is_on_route) in [
            (route, MAX_ROUTE_COLUMNS, true),
            (others, other_columns, false),
        ] {
            for group in hops.chunks(hops.len().div_ceil(max_columns).max(1)) {
                let measured = group.iter().filter_map(|hop| findings.hops.get(hop));
                let worst = measured.max_by(|a, b| severity(a).total_cmp(&severity(b)));
                columns.push(Column {
                    hop: worst.cloned(),
                    is_on_route,
                    is_group: group.len() > 1,
                });
            }
        }
        let mut seen = BTreeSet::new();
        order.retain(|hop| seen.insert(*hop));
        let hops = Vec::from_iter(
            order
                .iter()
                .filter_map(|hop| findings.hops.get(hop).cloned()),
        );
        let mut hops_onto = BTreeMap::<_, Vec<_>>::new();
        for (index, shown) in hops.iter().enumerate() {
            hops_onto.entry(shown.target).or_default().push(index);
        }
        let hops_with = |effect| {
            let changed = hops.iter().filter(|shown| shown.effect() == Some(effect));
            changed.cloned().collect()
        };
        let flaws_of = |kind| {
            let flaws = findings.flaws.iter().filter(|flaw| flaw.kind == kind);
            flaws.cloned().collect()
        };
        let flaws = findings.flaws.iter().map(|flaw| {
            let point = Sphere {
                center: flaw.position,
                radius: 0.0,
            };
            (point, flaw.clone())
        });
        Self {
            hop_grid: CullingGrid::new(hops.iter().map(|shown| (shown.bounds, shown.clone()))),
            flaw_grid: CullingGrid::new(flaws),
            hops_onto,
            columns,
            broken: hops_with(FeelEffect::Breaks),
            mended: hops_with(FeelEffect::Mends),
            unreached: flaws_of(FlawKind::Unreached),
            dead_ends: flaws_of(FlawKind::DeadEnd),
            shortcuts: flaws_of(FlawKind::Shortcut),
            hops,
            findings,
        }
    }
}

/// A hop that the change of feel breaks or mends counts for more than any difficulty.
fn severity(shown: &ShownHop) -> f32 {
    let effect = match shown.effect() {
        Some(FeelEffect::Breaks) => 2.0,
        Some(FeelEffect::Mends) => 1.0,
        None => 0.0,
    };
    shown.report.difficulty().unwrap_or(0.0) + effect * apsis_lab::MAX_DIFFICULTY
}

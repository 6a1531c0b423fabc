//! `apsis reach` says which hops a feel can make, and whether the goal can be reached.

use super::models::load_level;
use super::output::{Output, json_number};
use super::overrides::ScenarioArgs;
use crate::storage::Library;
use anyhow::Result;
use apsis_lab::{HopReport, Reach};
use apsis_sim::Level;
use apsis_sim::nav::PlatformGraph;
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};

#[derive(Args)]
pub struct ReachArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl ReachArgs {
    pub fn run(&self, library: &Library) -> Result<()> {
        let rules = load_level(&self.scenario.load(library)?)?.rules;
        let level = Level::new(rules.layout.clone(), rules.meshes.clone(), None);
        let graph = PlatformGraph::new(&level);
        let reach = Reach {
            level: &level,
            feel: &rules.feel,
            graph: &graph,
            is_cancelled: &|| false,
        };
        let links: Vec<_> = graph.hops(&level).collect();
        let measure_hops = || -> Vec<HopReport> {
            links
                .par_iter()
                .map(|link| reach.with_margin(reach.check_hop(link)))
                .collect()
        };
        let (route, hops) = rayon::join(|| reach.route(), measure_hops);

        let json = json!({
            "finishable": route.reaches_goal,
            "hops": hops.iter().map(hop_json).collect::<Vec<_>>(),
        });
        let names = hops.iter().flat_map(|hop| [&hop.from, &hop.to]);
        let name_width = names.map(|name| name.chars().count()).max().unwrap_or(0);
        let mut lines: Vec<_> = hops.iter().map(|hop| hop_line(hop, name_width)).collect();
        lines.push(reach.describe_route(&route));
        self.output.print(&json, &lines.join("\n"))
    }
}

fn hop_json(hop: &HopReport) -> Value {
    json!({
        "from": hop.from,
        "to": hop.to,
        "margin": hop.margin.map(json_number),
        "needs": hop.needs(),
    })
}

fn hop_line(hop: &HopReport, width: usize) -> String {
    let needs = if hop.proof.is_some() {
        hop.needs().join(", ")
    } else {
        "short".to_owned()
    };
    let margin = hop.margin_label();
    let line = format!(
        "{:<width$} -> {:<width$} {margin:>10}  {needs}",
        hop.from, hop.to
    );
    line.trim_end().to_owned()
}

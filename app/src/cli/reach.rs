//! `apsis reach` says which hops a feel can make, and whether the goal can be reached.

use super::models::load_level;
use super::output::{Output, json_number};
use super::overrides::ScenarioArgs;
use crate::storage::Library;
use anyhow::Result;
use apsis_lab::{Judged, Reach};
use apsis_sim::Level;
use apsis_sim::nav::Graph;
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
        let graph = Graph::new(&level);
        let reach = Reach {
            level: &level,
            feel: &rules.feel,
            graph: &graph,
            stop: &|| false,
        };
        let links: Vec<_> = graph.hops(&level).collect();
        let measure_hops = || -> Vec<Judged> {
            links
                .par_iter()
                .map(|link| reach.measure(reach.judge(link)))
                .collect()
        };
        let (route, hops) = rayon::join(|| reach.route(), measure_hops);

        let json = json!({
            "finishable": route.finishes,
            "hops": hops.iter().map(hop_json).collect::<Vec<_>>(),
        });
        let names = hops.iter().flat_map(|hop| [&hop.from, &hop.to]);
        let name_width = names.map(|name| name.chars().count()).max().unwrap_or(0);
        let mut lines: Vec<_> = hops.iter().map(|hop| hop_line(hop, name_width)).collect();
        lines.push(reach.in_words(&route));
        self.output.print(&json, &lines.join("\n"))
    }
}

fn hop_json(hop: &Judged) -> Value {
    json!({
        "from": hop.from,
        "to": hop.to,
        "margin": hop.margin.map(json_number),
        "needs": hop.needs(),
    })
}

fn hop_line(hop: &Judged, width: usize) -> String {
    let needs = if hop.proof.is_some() {
        hop.needs().join(", ")
    } else {
        "short".to_owned()
    };
    let margin = hop.margin_in_words();
    let line = format!(
        "{:<width$} -> {:<width$} {margin:>10}  {needs}",
        hop.from, hop.to
    );
    line.trim_end().to_owned()
}

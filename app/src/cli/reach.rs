//! `apsis reach`

use super::output::{Output, number};
use super::overrides::{ScenarioArgs, with_models};
use crate::storage::Library;
use anyhow::Result;
use apsis_lab::{Judged, Reach};
use apsis_sim::Level;
use apsis_sim::nav::Graph;
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

#[derive(Args)]
pub struct Survey {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    output: Output,
}

impl Survey {
    pub fn run(&self, library: &Library) -> Result<()> {
        let (rules, _) = with_models(&self.scenario.load(library)?)?;
        let level = Level::new(rules.layout.clone(), rules.meshes.clone(), None);
        let graph = Graph::new(&level);
        let reach = Reach {
            level: &level,
            feel: &rules.feel,
            graph: &graph,
            stop: &|| false,
        };
        let links: Vec<_> = graph.hops(&level).collect();
        let (route, hops): (_, Vec<_>) = rayon::join(
            || reach.route(),
            || {
                links
                    .par_iter()
                    .map(|link| reach.measure(reach.judge(link)))
                    .collect()
            },
        );

        let entry = |hop: &Judged| json!({ "from": hop.from, "to": hop.to, "margin": hop.margin.map(number), "needs": hop.needs() });
        self.output.print(
            json!({ "finishable": route.finishes, "hops": hops.iter().map(entry).collect::<Vec<_>>() }),
            || {
                let width = hops
                    .iter()
                    .flat_map(|hop| [&hop.from, &hop.to])
                    .map(|name| name.chars().count())
                    .max()
                    .unwrap_or(0);
                let line = |hop: &Judged| {
                    let needs = if hop.proof.is_some() { hop.needs().join(", ") } else { "short".to_owned() };
                    format!("{:<width$} -> {:<width$} {:>10}  {needs}", hop.from, hop.to, hop.margin_in_words())
                        .trim_end()
                        .to_owned()
                };
                hops.iter().map(line).chain([reach.in_words(&route)]).collect::<Vec<_>>().join("\n")
            },
        )
    }
}

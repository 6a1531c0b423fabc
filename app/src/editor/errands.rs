//! One-off slow work, such as an export, that ends by doing something in the editor.

use super::Studio;
use crate::worker::{Job, Reporter};

pub type Ending = Box<dyn FnOnce(&mut Studio) + Send>;

pub struct Errand {
    pub name: &'static str,
    pub job: Job<Ending>,
}

impl Studio {
    pub(crate) fn run_errand<End: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&Reporter<Ending>) -> End + Send + 'static,
    ) {
        let job = Job::<Ending>::start(&self.ctx, move |reporter| {
            reporter.send(Box::new(work(reporter)));
        });
        self.errands.push(Errand { name, job });
    }

    pub(super) fn end_errands(&mut self) {
        let endings: Vec<_> = self
            .errands
            .iter_mut()
            .filter_map(|errand| errand.job.latest())
            .collect();
        self.errands.retain(|errand| !errand.job.is_finished());
        for ending in endings {
            ending(self);
        }
    }
}

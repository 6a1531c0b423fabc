//! Instances that are the same from frame to frame, so that the renderer can keep its work on them.

use crate::instance::Instance;
use std::sync::Arc;

/// It is drawn as if its instances were among the scene's own, except that where one of each has a
/// face at exactly the same depth, the batch's is seen.
#[derive(Clone, Debug, Default)]
pub struct StaticBatch {
    /// All are opaque. The renderer knows them by their address.
    pub instances: Arc<[Instance]>,
    /// The indices of a few instances that are not drawn. Hiding one costs no work on the rest.
    pub hidden: Vec<usize>,
}

//! How an object is organised in the editor.

use apsis_params::Params;

/// None of these changes play.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Tags {
    /// Objects with the same group are listed, selected and moved together.
    #[param(sparse)]
    pub group: String,
    /// The Level workspace neither draws nor picks it. It is still there in play.
    #[param(sparse)]
    pub hidden: bool,
    /// The viewport does not pick it, and it cannot be moved or deleted.
    #[param(sparse)]
    pub locked: bool,
}

impl Tags {
    pub const KEYS: [&str; 3] = ["group", "hidden", "locked"];
}

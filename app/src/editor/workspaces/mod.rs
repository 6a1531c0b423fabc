//! The workspaces. Each is a folder that implements `Workspace`, and none imports another.

mod cast;
mod collision;
mod jump;
mod level;
mod look;
mod planet;

use super::workspace::WorkspaceInfo;

/// In the order of their tabs, and of their shortcuts from Ctrl+1 on.
pub const WORKSPACES: &[WorkspaceInfo] = &[
    jump::INFO,
    level::INFO,
    planet::INFO,
    look::INFO,
    cast::INFO,
    collision::INFO,
];

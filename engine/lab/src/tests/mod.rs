//! Tests of the lab, against closed forms, brute force and the game itself.

mod autopilot;
mod fixtures;
mod history;
mod jumps;
mod pitfalls;
mod reach;
mod what_if;

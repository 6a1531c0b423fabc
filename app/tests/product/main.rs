//! The product as a whole: what ships, the command line, the panels, and the real window.

mod best_times;
mod budgets;
mod building;
mod command_line;
mod fights;
mod frames;
mod games;
mod hardship;
mod lab;
mod menus;
mod models;
mod outputs;
mod panels;
mod playing;
mod released;
mod results;
mod rig;
mod saving;
mod shipped;
mod solving;
mod storing;
mod turf;
mod unused;
mod window;
mod workshop;

//! The product as a whole: what ships, the command line, the panels, and the real window.

mod best_times;
mod building;
mod command_line;
mod expedition;
mod fights;
mod frames;
mod hardship;
mod lab;
mod limits;
mod menus;
mod meshes;
mod outputs;
mod panels;
mod playing;
mod released;
mod results;
mod rig;
mod saving;
mod shipped;
mod solving;
mod sound;
mod storing;
mod turf;
mod unused;
mod window;
mod workshop;

mod models;
mod paths;
mod presets;

mod models;
mod presets;

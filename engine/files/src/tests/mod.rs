mod course_id;
mod in_place;
mod models;
mod paths;
mod presets;

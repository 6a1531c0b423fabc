mod best_run;
mod reading;
mod samples;
mod writing;

//! The staged moments, through the window and the command line.

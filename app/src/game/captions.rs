//! A cutscene's letterbox, captions and skip prompt.

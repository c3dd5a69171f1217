//! One file for each output format. Each only consumes events.

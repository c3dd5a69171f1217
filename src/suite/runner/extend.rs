//! Goes on with a task that has ended, by steps that are written as it runs.

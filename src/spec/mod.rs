//! Task, verifier and config files, read into typed values with their line numbers.

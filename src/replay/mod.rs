//! Lock files: record, match, drift.

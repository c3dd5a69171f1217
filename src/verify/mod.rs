//! Checks against evidence. Pure.

//! `jev-run mcp`.

//! Checks on places, states and order, and on what lies outside the page.

mod elements;
mod outside;
mod screenshots;

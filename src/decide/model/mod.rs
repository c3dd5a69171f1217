//! Deciders that ask a model.

mod settings;

pub(crate) use settings::{Env, KEY_VARIABLES, Server, Settings, SettingsError};

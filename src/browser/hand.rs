//! What a person does in the browser's window, and what they would see of a target.

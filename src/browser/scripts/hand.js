// What a person does in the browser's window.

"""The features of `App` other than input and reading the screen, one module each."""

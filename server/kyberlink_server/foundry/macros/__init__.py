"""What Foundry's macros and other modules can ask and hear. docs/macros.md promises every shape."""

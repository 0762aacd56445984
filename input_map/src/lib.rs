//! An action map that loses no press under a fixed step

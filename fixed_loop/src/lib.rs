//! An exact fixed-step game loop with render interpolation

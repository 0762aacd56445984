//! Per-object signals with no Rc or RefCell

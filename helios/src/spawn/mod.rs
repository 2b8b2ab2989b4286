//! Pools, spawn rules and the systems that carry them out.

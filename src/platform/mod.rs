//! Each platform translates in and out, and knows nothing of rules or SQL.

"""Names and sentences. Each language is a folder of TOML files with the same keys."""

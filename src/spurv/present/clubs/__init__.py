"""A club as JSON and as files, with everything worked out."""

"""The files that let the site work with no server. `docs/offline.md` lays them out."""

"""The data folder: who may use it, its key, its backups, and whether its journal is sound."""

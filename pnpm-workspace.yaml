packages:
  - packages/*
  - apps/*
  - examples/*
  - tests

allowBuilds:
  node: true
  esbuild: false

# It has an install script, and only speeds up what BullMQ does as well without it.
overrides:
  msgpackr>msgpackr-extract: "-"

catalog:
  "@valibot/to-json-schema": ^1.8.1
  better-sqlite3: ^13.2.0
  kysely: ^0.29.10
  openai: ^7.79.0
  pg: ^8.23.1
  smol-toml: ^1.9.1
  valibot: ^1.6.0

packages:
  - packages/*
  - apps/*
  - examples
  - tooling/released

engineStrict: true
nodeVersion: 20.19.0
updateNotifier: false
skills:
  dirs: []
allowBuilds:
  esbuild: false
overrides:
  # knip pins 5.1.0, which needs Node 22.
  knip>strip-json-comments: 5.0.3
  # The benchmark's peer would otherwise load a second, older copy of itself.
  "@chat-adapter/state-memory>chat": 4.45.0
  "@chat-adapter/slack>chat": 4.45.0
  "@chat-adapter/shared>chat": 4.45.0

version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, nilerr, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]

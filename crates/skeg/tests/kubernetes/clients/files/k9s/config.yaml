k9s:
  skipLatestRevCheck: true
  imageScans: {enable: false}
  ui: {splashless: true, noIcons: true}

# Lists that entries share. A rule names one as "@secret-files", and `lists` in a rule file adds to it.

# Files that hold credentials.
secret-files: [.env, .env.*, "*.env", .dev.vars, .dev.vars.*, id_rsa, id_ed25519, id_ecdsa, "*/.ssh/id_*", "*/.ssh[/]", "*.key", "*key.pem",
  "*.p12", "*.pfx", "*.tfstate", "*/.aws/credentials", "*/.aws[/]", "*/.config/gcloud/*credentials*",
  "*/.azure/*token*", "*/.kube/config", "*/.docker/config.json", "*/gh/hosts.yml", "*/.codex/auth.json",
  "*/.cargo/credentials*", "*/.gnupg/private*", .credentials.json, credentials.json, service-account*.json,
  ~/.npmrc, .pypirc, .netrc, .git-credentials, .vault-token, .pgpass, //etc/shadow, //proc/*/environ]

# Files that are named like those, and hold none.
public-files: ["*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema", "*.pub",
  ".env.{example,sample,template}*", "{,*[._-]}{example,sample,template,test}.env"]

# The names of what a build or a test run makes again.
build-output: [node_modules, dist, build, _build, target, out, obj, coverage, htmlcov, .next, .nuxt, .output,
  .svelte-kit, .astro, .turbo, .vite, .parcel-cache, .angular, .docusaurus, .*cache, "*-dist", .gradle, .build,
  .dart_tool, .terraform, .venv, venv, .tox, .nox, __pycache__, .hypothesis, .eggs, "*.egg-info",
  .nyc_output, .playwright-mcp, test-results, playwright-report, storybook-static, _site, Pods,
  DerivedData, cmake-build-*, "*.pyc", "*.o", "*.class", "*.log", "*.tmp",
  "*.orig", "*.bak", "*.rej", "*.tsbuildinfo", .coverage, coverage.*, .DS_Store]

# Folders whose content nobody misses.
scratch-folders: [tmp, .tmp, temp, scratch, ./tmp/*, ./.tmp/*, ./scratch/*]

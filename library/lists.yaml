# Lists that entries share. A rule names one as "@secret-files", and `lists` in a rule file adds to it.

# Files that hold credentials.
secret-files: [.env, .env.*, "*.env", .dev.vars, .dev.vars.*, id_rsa, id_ed25519, id_ecdsa, "*/.ssh/id_*", "*/.ssh[/]", "*.key", "*key.pem",
  "*.p12", "*.pfx", "*.tfstate", "*/.aws/credentials", "*/.aws[/]", "*/.config/gcloud/*credentials*",
  "*/.azure/*token*", "*/.kube/config", "*/.docker/config.json", "*/gh/hosts.yml", "*/.codex/auth.json",
  "*/.cargo/credentials*", "*/.gnupg/private*", .credentials.json, credentials.json, service-account*.json,
  "*/.gem/credentials", credentials.tfrc.json, .my.cnf, ~/.npmrc, .pypirc, .netrc, .git-credentials, .vault-token, .pgpass, //etc/shadow, //proc/*/environ]

# Files that are named like those, and hold none.
public-files: ["*.example", "*.sample", "*.template", "*.dist", "*.defaults", "*.schema", "*.pub",
  ".env.{example,sample,template}*", "{,*[._-]}{example,sample,template,test}.env"]

# The names of what a build, a test run or a package manager makes again.
build-output: [node_modules, dist, build, _build, target, out, obj, ./bin, gen, generated, __generated__, vendor, deps,
  coverage, htmlcov, .next, .nuxt, .output, .svelte-kit, .astro, .turbo, .vite, .parcel-cache, .angular, .docusaurus,
  .*cache, "*-dist", .gradle, .build, "*/build/lib", .dart_tool, .terraform, .venv, venv, .tox, .nox, __pycache__,
  .hypothesis, .eggs, "*.egg-info", .ipynb_checkpoints, .nyc_output, .playwright-mcp, test-results, playwright-report,
  storybook-static, _site, Pods, DerivedData, ~/Library/Caches, cmake-build-*, "*.pyc", "*.o", "*.class", "*.log",
  "*.tmp", "*.pid", "*.sock", "*.orig", "*.bak", "*.rej", "*.tsbuildinfo", .coverage, "coverage.{out,xml,json,html,txt,info}",
  lcov.info, nohup.out, .DS_Store, package-lock.json, pnpm-lock.yaml, yarn.lock, "bun.lock{,b}", Cargo.lock, uv.lock,
  poetry.lock, go.sum, Gemfile.lock, Podfile.lock, composer.lock, mix.lock, pubspec.lock, Pipfile.lock, pdm.lock, pixi.lock,
  deno.lock, .terraform.lock.hcl, .expo, .cxx, .kotlin, .stryker-tmp, .stack-work, dist-newstyle, zig-out, cdk.out, .serverless,
  .aws-sam, "**/.vercel/output", TestResults, "**/bootstrap/cache", "**/storage/framework/{cache,views}", ~/.m2/repository,
  ~/.gradle/caches, "~/.npm/_{npx,cacache}", ~/.nuget/packages, ~/.cargo/registry, ~/go/pkg/mod]

# Folders whose content nobody misses.
scratch-folders: [tmp, .tmp, temp, scratch]

# What is missed although git ignores it.
local-data: ["upload{,s}", data, "dataset{,s}", media, storage, "backup{,s}", secrets, private, notes, checkpoints,
  .env, .env.*, "*.env", .envrc, .dev.vars, "*.local", "*.local.*", PG_VERSION,
  "*.{db-wal,duckdb,rdb,dump,jsonl,tsv,md,pdf,png,jpg,jpeg,heic,mp4,mov,wav,mp3,pth,pkl,npy,h5,gguf,onnx}",
  "*.{pem,key,p12,jks,keystore,tfstate,tfvars}"]
